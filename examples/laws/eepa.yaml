# The Edinburgh elasto-plastic adhesion law. With f0 = kc = c = 0 it is a plastic power spring.
name: eepa
title: Edinburgh elasto-plastic adhesion, for cohesive powders
parameters:
  k: {unit: N/m^n, meaning: stiffness of loading}
  L: {range: [0, 0.99], meaning: plastic share}
  n: {range: [1, 3], meaning: exponent of the spring}
  kc: {unit: N/m^n, meaning: stiffness of adhesion, optional: yes, starts: [0.002, 1]}
  f0: {unit: N, meaning: constant pull-off force, optional: yes, starts: [0.002, 0.5]}
  c: {unit: N s/m, meaning: damping, optional: yes, starts: [0.002, 1]}
let:
  k2: k / (1 - L)
  spring: min(k * x^n, k2 * (x^n - L * X^n))
force: max(spring, -kc * x^n) - f0 + c * v
release: compression
