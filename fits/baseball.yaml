# Two loops are fitted, and the fastest is predicted.
title: Baseball on a wall (simulated data)
model: bw-shc
mass: 146 g
fix: {n: 1}
bounds: {p: [1, 2]}
constraints: ["cor(40) >= 0.4"]
experiments:
  - {file: ../datasets/baseball_15.csv, speed: 15 m/s}
  - {file: ../datasets/baseball_25.csv, speed: 25 m/s}
  - {file: ../datasets/baseball_35.csv, speed: 35 m/s, role: validate}
