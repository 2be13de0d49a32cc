# Restitution alone shows how energy is lost, but cannot give a stiffness: k comes out undetermined.
title: Sphere on a metal plate (simulated data)
model: bw-shc
mass: 0.26 g
fix: {p: 1.5, n: 1} # Hertz contact
experiments:
  - file: ../datasets/sphere.csv
