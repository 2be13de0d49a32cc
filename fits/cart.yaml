# Gravity makes slow impacts last longer, and the durations give the stiffness.
title: Spring cart on an incline (simulated data)
model: bw-shc
mass: 506 g
incline: 2 deg
friction: 0.02 m/s^2
fix: {n: 1}
experiments:
  - file: ../datasets/cart.csv
