# Cells buckle at a plateau force, and stiffen without limit as they close at the compression d.
name: foam
title: A foam that crushes at a plateau, and then densifies
parameters:
  k: {unit: N/m, meaning: stiffness before crushing}
  f_plateau: {unit: N, meaning: crushing force, starts: [0.05, 2]}
  d: {unit: m, meaning: compression at which the cells have closed, starts: [1, 20]}
  n: {range: [1, 8], meaning: sharpness of densifying}
  h: {range: [0, 1], meaning: share of the force that unloading keeps}
  c: {unit: s/m, meaning: growth of the force with speed, starts: [0.002, 1]}
let:
  room: max(d - x, 0.001 * d)
  crushing: f_plateau * (tanh(k * x / f_plateau) + (x / room)^n)
  kept: h + (1 - h) * if(x < X, (x / X)^4, 1)
force: crushing * kept * (1 + c * v)
