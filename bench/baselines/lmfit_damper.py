import lmfit
import numpy as np
from scipy.integrate import solve_ivp

g = 9.81
drop, rebound, rebound_sd, ms, ms_sd = np.loadtxt("datasets/damper.csv", delimiter=",", skiprows=3).T

def leaves(t, y):
    return y[0]
leaves.terminal, leaves.direction = True, -1

def impact(height, k, k3, c):
    def motion(t, y):
        return y[1], g - k * y[0] - k3 * y[0] ** 3 - c * y[1]
    start = 0, np.sqrt(2 * g * height)
    end = solve_ivp(motion, (0, 1), start, "DOP853", events=leaves, rtol=1e-6, atol=1e-9)
    return end.y[1, -1] ** 2 / (2 * g), 1e3 * end.t[-1]

def residuals(guess):
    height, duration = np.transpose([impact(h, **guess.valuesdict()) for h in drop])
    return np.concatenate([(height - rebound) / rebound_sd, (duration - ms) / ms_sd])

guess = lmfit.Parameters()
guess.add_many(("k", 1500, True, 0), ("k3", 3e4, True, 0), ("c", 10, True, 0))
result = lmfit.minimize(residuals, guess)
