# Bouc-Wen hysteresis whose strength falls with the work that it has absorbed. Its stiffness falls
# with the furthest that it has gone beyond yield, and that also opens a slip which pinches the
# loops. For cycles in tension and compression, use --attached.
name: degrading
title: A Bouc-Wen spring that degrades and pinches
parameters:
  k: {unit: N/m, meaning: initial stiffness}
  alpha: {range: [0, 1], meaning: elastic share}
  x_yield: {unit: m, meaning: compression at yield, starts: [0.05, 2]}
  lean: {range: [0, 1], meaning: how much stiffer unloading is than loading}
  n: {range: [1, 5], meaning: sharpness of yielding}
  d_strength: {meaning: loss of strength, starts: [0.001, 0.1]}
  d_stiffness: {meaning: loss of stiffness, starts: [0.01, 0.5]}
  slip: {meaning: growth of the slip, starts: [0.02, 2]}
  width: {range: [0.02, 1], meaning: "force at which the slip closes, over that of yield"}
  centre: {range: [0, 1], meaning: "force in the middle of the slip, over that of yield"}
states:
  z: {meaning: hysteretic force over that of yield}
  e: {meaning: absorbed work over that of yield}
  reach: {meaning: "furthest travel beyond yield, over that of yield"}
let:
  slope: 1 - (1 + d_strength * e) * (lean * sign(v) * z^n + (1 - lean) * abs(z)^n)
  pinch: exp(-((z * sign(v) - centre) / width)^2)
  give: 1 + reach * (d_stiffness + slip * pinch)
rates:
  z: slope * v / (give * x_yield)
  e: abs(z * (1 - slope)) * abs(v) / x_yield
  reach: min(1, abs(x) / ((1 + reach) * x_yield))^10 * max(sign(x) * v, 0) / x_yield
force: k * (alpha * x + (1 - alpha) * x_yield * z)
