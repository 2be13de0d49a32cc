name: pull-off
title: A Hertz contact with a constant pull, as Derjaguin, Muller and Toporov have it
parameters:
  k: N/m^1.5
  f_pull: {unit: N, meaning: pull-off force}
force: k * x^1.5 - f_pull
release: compression
