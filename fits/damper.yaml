# Heights imply gravity, and the _sd columns weight the rows.
title: Calibrating a damper from drops (simulated data)
model: damper
mass: 1 kg
experiments:
  - file: ../datasets/damper.csv
