"""The posterior of bw-shc on the measured drops, against emcee over the integrator of peer_fit.py.

Usage: posterior.py [EMCEE_CPU_SECONDS [SEED...]]. The data and the peer lie in ../shared.

The peer's density is written here from the manual: the default priors, and two unknown noise levels.
emcee has every advantage: its walkers start at our draws, so nothing is spent on a search or a
burn-in, and its compilation is not counted. Our time is that of the whole command.
"""
import json
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

import emcee
import numpy as np

from measure import COMMAND, ROOT, print_header, print_row, run

DATA = Path(os.environ.get("IMPACTFIT_DATA", ROOT.parent / "shared" / "data"))
TABLE = DATA / "drops" / "cor_and_duration.csv"
WALKERS = 32
KNEE = 0.01  # an amount's prior is flat in log(1 + amount / KNEE)

# The coordinates in which the prior is flat, all dimensionless at the reference speed. The range of
# the time scale is too wide to matter.
NAMES = ["log(1 + (B + Gamma) / 0.01)", "log(1 + (B - Gamma) / 0.01)", "kappa", "log(1 + sigma / 0.01)",
         "n", "p", "log T_c"]
LOW = np.array([0, 0, 0, 0, 1, 1, -np.inf])
HIGH = np.array([np.log1p(1e3 / KNEE), np.log1p(1e5 / KNEE), 1, np.log1p(100 / KNEE), 5, 5, np.inf])
AMOUNTS = [0, 1, 3]


def coordinates(draws: dict[str, np.ndarray], speed: float) -> np.ndarray:
    n, p = draws["n"], draws["p"]
    growth = speed ** (2 * n / (p + 1))
    points = np.stack([(draws["B_b"] + draws["Gamma_b"]) * growth, (draws["B_b"] - draws["Gamma_b"]) * growth,
                       draws["kappa"], draws["sigma_b"] * speed, n, p,
                       np.log(draws["T_b"] * speed ** ((1 - p) / (p + 1)))], axis=1)
    points[:, AMOUNTS] = np.log1p(np.maximum(points[:, AMOUNTS], 0) / KNEE)
    return points


def ours(seed: int) -> tuple[np.ndarray, float, float, float]:
    """The draws, the least effective sample size, the CPU time and the reference speed."""
    with tempfile.TemporaryDirectory() as folder:
        done = run([COMMAND, "fit", TABLE, "--uncertainty", "posterior", "--seed", seed, "--threads", 1,
                    "--json", "--out", folder])
    inference = json.loads(done.output)["inference"]
    columns = inference["draws"]["parameters"]
    draws = {name: np.array(column["values"]) for name, column in columns.items()}
    speed = inference["reference_speed"]
    return coordinates(draws, speed), min(c["effective"] for c in columns.values()), done.cpu, speed


def peer_density(reference_speed: float) -> Callable[[np.ndarray], float]:
    sys.path.insert(0, str(DATA.parent / "peers"))
    from peer_fit import table

    drops = np.loadtxt(TABLE, delimiter=",", skiprows=1).T.copy()

    def log_density(point: np.ndarray) -> float:
        if np.any(point <= LOW) or np.any(point >= HIGH):
            return -np.inf
        x = point.copy()
        x[AMOUNTS] = np.log(KNEE * np.expm1(point[AMOUNTS]))
        squares = ((table(False, x, drops[0], drops[3], reference_speed) - drops[1:3]) ** 2).sum(axis=1)
        value = -drops.shape[1] / 2 * np.log(squares).sum()
        return value if np.isfinite(value) else -np.inf

    return log_density


def theirs(start: np.ndarray, reference_speed: float, seconds: float) -> tuple[np.ndarray, float]:
    """The chain, by step, walker and coordinate, and its CPU time."""
    log_density = peer_density(reference_speed)
    log_density(start[0])
    sampler = emcee.EnsembleSampler(WALKERS, len(NAMES), log_density)
    state = emcee.State(start, random_state=np.random.RandomState(1).get_state())
    begin = time.process_time()
    while time.process_time() - begin < seconds:
        state = sampler.run_mcmc(state, 20)
    return sampler.get_chain(), time.process_time() - begin


def main() -> None:
    if not TABLE.exists():
        print(f"skipped: {TABLE} is missing")
        return
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 600
    seeds = [int(seed) for seed in sys.argv[2:]] or [1, 11, 12, 13]
    runs = [ours(seed) for seed in seeds]
    chain, cpu = theirs(runs[0][0][:WALKERS], runs[0][3], seconds)
    effective = len(chain) * WALKERS / emcee.autocorr.integrated_time(chain, tol=0)
    rate = effective.min() / cpu
    print_header("Effective draws of the worst parameter", "Sampler", "Effective draws", "CPU (s)", "Per second",
                 "Over emcee")
    print_row(f"emcee, {len(chain)} steps of {WALKERS} walkers", f"{effective.min():.0f}", f"{cpu:.0f}",
              f"{rate:.2f}", 1)
    for seed, (_, least, own, _) in zip(seeds, runs):
        print_row(f"impactfit, seed {seed}", f"{least:.0f}", f"{own:.1f}", f"{least / own:.0f}",
                  f"{least / own / rate:.0f}")
    # The first quarter is left out, so that the walkers have forgotten our draws.
    peer, points = chain[len(chain) // 4:].reshape(-1, len(NAMES)), np.concatenate([r[0] for r in runs])
    error = np.sqrt(peer.var(axis=0) / (0.75 * effective) + points.var(axis=0) / sum(r[1] for r in runs))
    print_header("Mean ± standard deviation", "Coordinate", "impactfit", "emcee", "Difference over its error")
    for j, name in enumerate(NAMES):
        a, b = points[:, j], peer[:, j]
        print_row(name, f"{a.mean():.3f} ± {a.std():.3f}", f"{b.mean():.3f} ± {b.std():.3f}",
                  f"{(a.mean() - b.mean()) / error[j]:+.1f}")


if __name__ == "__main__":
    main()
