# A car into a rigid barrier: two accelerometers, 10,000 samples a second, in g.
# Get the files with `./run data`.
#
# Source:  test 10146 of the US National Highway Traffic Safety Administration, as kept in
#          https://github.com/joe-cormier/pycrash, commit 0356228b020317fbbd5266470d8cc52c28aca5cd
# Licence: none stated; a test by the US government
title: A car into a rigid barrier (NHTSA test 10146)
model: bw-shc
mass: 1719 kg
speed: 57.09 km/h
onset: 0
filter: 60
columns: {time: 1, acceleration: 2 g}
experiments:
  - file: ../data/crash/v10146.093
  - file: ../data/crash/v10146.094
