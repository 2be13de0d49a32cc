# Liquid drops that rebound from a solid: one law for 935 impacts, whose damper follows the viscosity.
# Get the workbook with `./run data`.
#
# Source:  Gabbard et al., "Drop rebound at low Weber number", arXiv 2505.00902;
#          https://github.com/harrislab-brown/LowWeberDropRebound,
#          commit 3cb0ec976caad67db5837307c6a84d0b84e57ef2
# Licence: MIT
#
# The data are dimensionless, as in drops.yaml. Oh is the Ohnesorge number, which measures viscosity
# against inertia and surface tension. The damper of bw-maxwell is in series with its spring, so a
# more viscous drop has a smaller c, and the exponent comes out below 0.
title: Drops of every viscosity (Oh from 0.014 to 0.79)
model: bw-maxwell
mass: 1
link: c = c0 * Oh^a
experiments:
  - file: ../data/drops/LowWeberDropRebound - Data.xlsx
    sheet: Figure 5(a)
    columns: {speed: sqrt(B), cor: D, cor_sd: none, speed_sd: none, gravity: G}
