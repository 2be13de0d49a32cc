# Slow impacts stick and fast ones yield. The spring is Thornton's. Once it is slack, a neck holds
# with the pull-off force, and takes as much work to break as a JKR contact does.
name: sticky-yield
title: A Hertz contact that yields, and adheres as the bodies part
parameters:
  k: N/m^1.5
  x_yield: {unit: m, meaning: compression at first yield, starts: [0.003, 1]}
  f_pull: {unit: N, meaning: pull-off force, starts: [0.002, 0.5]}
let:
  Xp: max(X, x_yield)
  r: sqrt(x_yield / Xp) * (Xp + (Xp - x_yield) / 2)
  squeeze: x - (Xp - r)
  neck: 0.6486414 * (f_pull / k)^(2 / 3)
force: if(squeeze < 0, -f_pull, k * sqrt(Xp / r) * squeeze^1.5)
release: squeeze + neck
material:
  E: {value: 3 / 4 * k / sqrt(R), meaning: effective modulus}
  p_yield: {value: 3 / (2 * pi) * k * sqrt(x_yield) / R, meaning: contact pressure at first yield}
  work_of_adhesion: {value: f_pull / (1.5 * pi * R), meaning: energy that parts a unit of area}
