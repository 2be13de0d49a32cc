title: A lot (simulated data)
model: damper
mass: 1 kg
fix: {k3: 0}
