"""Fits simulated impacts from NumPy arrays, ranks three laws, and predicts a faster impact.

Usage: python3 fit.py [FOLDER], which gets the report and, with matplotlib, a plot.
"""

import sys
from importlib.util import find_spec

import numpy as np

import impactfit

# SIMULATED, not measured: a 58 g ball, with 0.5% of noise.
speed = np.linspace(0.5, 6, 12)
truth = impactfit.simulate("hunt-crossley", {"k": 1e6, "c": 2e5, "p": 1.5}, speed=speed, mass=0.058)
noise = np.random.default_rng(1).normal(1, 0.005, (2, len(speed)))
data = {"speed": speed, "cor": truth.cor * noise[0], "duration": truth.duration * noise[1]}

laws = impactfit.compare(data, models=["tsuji", "hunt-crossley", "thornton"], mass="58 g")
result = laws.best
print(*result.verdict, sep="\n")
for name, parameter in result.parameters.items():
    low, high = parameter.interval
    print(f"{name} = {parameter.value:.4g} {parameter.unit} ({low:.4g} to {high:.4g})")

# This warns, since 8 m/s is beyond the data.
fast = result.predict([8.0])
print(f"cor at 8 m/s: {fast.cor[0]:.3f} ({fast.cor_low[0]:.3f} to {fast.cor_high[0]:.3f})")

if len(sys.argv) > 1:
    result.save(sys.argv[1])
    if find_spec("matplotlib"):
        result.plot(quantity="cor").figure.savefig(f"{sys.argv[1]}/plot.png")
