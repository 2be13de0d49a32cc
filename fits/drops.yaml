# Liquid drops that rebound from a solid: restitution and contact time at one viscosity.
# Get the workbook with `./run data`.
#
# Source:  Gabbard et al., "Drop rebound at low Weber number", arXiv 2505.00902;
#          https://github.com/harrislab-brown/LowWeberDropRebound,
#          commit 3cb0ec976caad67db5837307c6a84d0b84e57ef2
# Licence: MIT
#
# The data are dimensionless, so the units in the result are nominal: the mass is 1, the speed is
# the root of the Weber number and gravity is the Bond number. Only columns B to G are measured.
# The stated uncertainties are smaller than what a law misses, so the fit estimates the noise itself.
title: Drops at low Weber number (Oh from 0.026 to 0.036)
model: bw-shc
mass: 1
experiments:
  - file: ../data/drops/LowWeberDropRebound - Data.xlsx
    sheet: Figure 5(a)
    columns: {speed: sqrt(B), cor: D, cor_sd: none, speed_sd: none, gravity: G}
    rows: {F: [0.026, 0.036]}
  - file: ../data/drops/LowWeberDropRebound - Data.xlsx
    sheet: Figure 5(b)
    columns: {speed: sqrt(B), duration: D, duration_sd: none, speed_sd: none, gravity: G}
    rows: {F: [0.026, 0.036]}
