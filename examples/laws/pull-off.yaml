name: pull-off
title: A Hertz contact with a constant pull, as Derjaguin, Muller and Toporov have it
parameters:
  k: N/m^1.5
  f_pull: {unit: N, meaning: pull-off force}
force: k * x^1.5 - f_pull
release: compression
material:
  E: {value: 3 / 4 * k / sqrt(R), meaning: effective modulus}
  work_of_adhesion: {value: f_pull / (2 * pi * R), meaning: energy that parts a unit of area}
