# Every key of a format 1 study. The data are simulated from one law, which predicts each
# validating experiment only if that experiment's keys keep their meaning.
title: Every key (simulated data)
model: damper
models: [damper, "hunt-crossley:p=1"]
mass: 1000 g
fix: {k3: 0}
bounds: {k: [1e3, 1e5], c: [0, ~]}
start: {k: 8e3}
constraints: ["cor(2) >= 0.4"]
solver: bobyqa
loss: huber
uncertainty: bootstrap
replicates: 40
seed: 7
threads: 1
out: written
experiments:
  - impacts.csv
  - {file: impacts.csv, weight: 0.5, kind: impacts}
  - {file: pressed.csv, role: validate, gravity: 4.905 m/s^2}
  - {file: pressed.csv, role: validate, push: 4.905 N}
  - {file: pressed.csv, role: validate, push_table: push.csv}
  - {file: rolling.csv, role: validate, incline: 30 deg, friction: 0.5}
  - {file: pair.csv, role: validate, mass2: 1 kg}
  - {file: drops.csv, role: validate, diameter: 50 cm, drag-coefficient: 0.4}
  - {file: book.xlsx, role: validate, sheet: Simulated damper}
  - file: rig.txt
    role: validate
    encoding: ISO-8859-1
    delimiter: bar
    decimal: comma
    header: 2
    lines: "2:6"
    columns: {speed: 1 km/h, cor: Halbe Stoßzahl}
    scale: {cor: 2}
    rows: {Serie: [1, 1]}
  - file: pulse.csv
    role: validate
    speed: 1 m/s
    time-step: 2 kHz
    time-start: -5.25 ms
    onset: 0
    filter: 180
  - {file: cycles.csv, role: validate, run: 2, contact-point: 1 mm}
