# One indentation of steel, 160 nm deep: an approach, loading, a hold and unloading.
# Get the file with `./run data`.
#
# Source:  examples/Hysitron in https://github.com/micromechanics/micromechanics,
#          commit d15824d929d9cb64c35aa70ecb182a20fe9c57bf
# Licence: MIT
title: Nanoindentation of steel
model: bw-shc
experiments:
  - file: ../data/cycles/RobinSteel0000LC.txt
