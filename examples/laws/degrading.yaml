# Bouc-Wen hysteresis whose strength and stiffness fall with the work that it has absorbed, and
# whose loops pinch as a slip opens around z = 0. For cycles in tension and compression, use
# --attached.
name: degrading
title: A Bouc-Wen spring that degrades and pinches
parameters:
  k: {unit: N/m, meaning: initial stiffness}
  alpha: {range: [0, 1], meaning: elastic share}
  x_yield: {unit: m, meaning: compression at yield, starts: [0.05, 2]}
  lean: {range: [0, 1], meaning: how much stiffer unloading is than loading}
  n: {range: [1, 5], meaning: sharpness of yielding}
  d_strength: {meaning: loss of strength, starts: [0.001, 0.1]}
  d_stiffness: {meaning: loss of stiffness, starts: [0.001, 0.3]}
  slip: {meaning: growth of the slip, starts: [0.002, 1]}
  width: {range: [0.02, 1], meaning: "force at which the slip closes, over that of yield"}
states:
  z: {meaning: hysteretic force over that of yield}
  e: {meaning: absorbed work over that of yield}
let:
  slope: 1 - (1 + d_strength * e) * (lean * sign(v) * z^n + (1 - lean) * abs(z)^n)
  give: 1 + d_stiffness * e + slip * e * exp(-(z / width)^2) * abs(slope)
rates:
  z: slope * v / (give * x_yield)
  e: abs(z * (1 - slope)) * abs(v) / x_yield
force: k * (alpha * x + (1 - alpha) * x_yield * z)
