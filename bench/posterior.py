"""The posterior of bw-shc on the measured drops, against emcee over the integrator of peer_fit.py.

Usage: posterior.py [EMCEE_CPU_SECONDS [SEED...]]. 0 seconds leave emcee out. The data and the peer lie in ../shared.

The peer's density is written here from the manual: the default priors, and two unknown noise levels.
emcee has every advantage: its walkers start at our draws, so nothing is spent on a search or a
burn-in, and its compilation is not counted. Our time is that of the whole command.

emcee's walkers seldom cross between this posterior's two modes, so its means err by more than its
autocorrelation time says. The peer's density is therefore also integrated by importance sampling,
which needs no mixing.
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
from scipy.special import logsumexp
from scipy.stats import multivariate_t

from measure import COMMAND, ROOT, print_header, print_row, run

DATA = Path(os.environ.get("IMPACTFIT_DATA", ROOT.parent / "shared" / "data"))
TABLE = DATA / "drops" / "cor_and_duration.csv"
WALKERS = 32
WEIGHED = 9000  # points of the importance sampling
KNEE = 0.01  # an amount's prior is flat in log(1 + amount / KNEE)

# The coordinates in which the prior is flat, all dimensionless at the reference speed. The range of
# the time scale is too wide to matter.
NAMES = ["log(1 + (B + Gamma) / 0.01)", "log(1 + (B - Gamma) / 0.01)", "kappa", "log(1 + sigma / 0.01)",
         "n", "p", "log T_c"]
LOW = np.array([0, 0, 0, 0, 1, 1, -np.inf])
HIGH = np.array([np.log1p(1e3 / KNEE), np.log1p(1e5 / KNEE), 1, np.log1p(100 / KNEE), 5, 5, np.inf])
AMOUNTS = [0, 1, 3]

# The draws, the least effective sample size, the CPU time and the reference speed.
Ours = tuple[np.ndarray, float, float, float]


def coordinates(draws: dict[str, np.ndarray], speed: float) -> np.ndarray:
    n, p = draws["n"], draws["p"]
    growth = speed ** (2 * n / (p + 1))
    points = np.stack([(draws["B_b"] + draws["Gamma_b"]) * growth, (draws["B_b"] - draws["Gamma_b"]) * growth,
                       draws["kappa"], draws["sigma_b"] * speed, n, p,
                       np.log(draws["T_b"] * speed ** ((1 - p) / (p + 1)))], axis=1)
    points[:, AMOUNTS] = np.log1p(np.maximum(points[:, AMOUNTS], 0) / KNEE)
    return points


def ours(seed: int) -> Ours:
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


def weighed(points: np.ndarray, reference_speed: float) -> tuple[np.ndarray, np.ndarray]:
    """Points and their weights under the peer's density. They come from Student's distributions around
    some of our draws, each wider than its neighbourhood, so our draws affect only the error."""
    centres, neighbours, random = 150, 70, np.random.default_rng(1)
    scaled = points / points.std(axis=0)
    parts = []
    for centre in scaled[:centres]:
        near = points[np.argsort(((scaled - centre) ** 2).sum(axis=1))[:neighbours]]
        parts.append(multivariate_t(near.mean(axis=0), 1.2 * np.cov(near.T), df=5, seed=random))
    tried = np.concatenate([part.rvs(WEIGHED // centres) for part in parts])
    log_density = peer_density(reference_speed)
    logs = np.array([log_density(x) for x in tried]) - logsumexp([part.logpdf(tried) for part in parts], axis=0)
    return tried, np.exp(logs - logsumexp(logs))


def figures(points: np.ndarray) -> np.ndarray:
    """The coordinates, and whether each point lies in the mode with little hysteresis of unloading."""
    return np.column_stack([points, points[:, 1] < 6])


def print_agreement(title: str, runs: list[Ours], mean: np.ndarray, sd: np.ndarray, error: np.ndarray) -> None:
    own = figures(np.concatenate([r[0] for r in runs]))
    error = np.sqrt(error ** 2 + own.var(axis=0) / sum(r[1] for r in runs))
    print_header(title, "Mean ± standard deviation", "impactfit", "Peer", "Difference over its error")
    for j, name in enumerate([*NAMES, "weight of the lesser mode"]):
        print_row(name, f"{own[:, j].mean():.3f} ± {own[:, j].std():.3f}", f"{mean[j]:.3f} ± {sd[j]:.3f}",
                  f"{(own[:, j].mean() - mean[j]) / error[j]:+.1f}")


def against_emcee(seeds: list[int], runs: list[Ours], seconds: float) -> None:
    chain, cpu = theirs(runs[0][0][:WALKERS], runs[0][3], seconds)
    effective = len(chain) * WALKERS / emcee.autocorr.integrated_time(chain, tol=0).max()
    print_header("Effective draws of the worst parameter", "Sampler", "Effective draws", "CPU (s)", "Per second",
                 "Over emcee")
    print_row(f"emcee, {len(chain)} steps of {WALKERS} walkers", f"{effective:.0f}", f"{cpu:.0f}",
              f"{effective / cpu:.2f}", 1)
    for seed, (_, least, own, _) in zip(seeds, runs):
        print_row(f"impactfit, seed {seed}", f"{least:.0f}", f"{own:.1f}", f"{least / own:.0f}",
                  f"{least / own / (effective / cpu):.0f}")
    # The first quarter is left out, so that the walkers have moved on from our draws.
    peer = figures(chain[len(chain) // 4:].reshape(-1, len(NAMES)))
    walkers = peer.reshape(-1, WALKERS, peer.shape[1]).mean(axis=0)
    print_agreement("emcee, with errors from the scatter between its walkers", runs, peer.mean(axis=0),
                    peer.std(axis=0), walkers.std(axis=0, ddof=1) / np.sqrt(WALKERS))


def main() -> None:
    if not TABLE.exists():
        print(f"skipped: {TABLE} is missing")
        return
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 420
    seeds = [int(seed) for seed in sys.argv[2:]] or [1, 11, 12]
    runs = [ours(seed) for seed in seeds]
    if seconds > 0:
        against_emcee(seeds, runs, seconds)
    points, weights = weighed(np.concatenate([r[0] for r in runs]), runs[0][3])
    mean = weights @ figures(points)
    squares = (figures(points) - mean) ** 2
    print_agreement(f"Importance sampling, worth {1 / (weights @ weights):.0f} draws", runs, mean,
                    np.sqrt(weights @ squares), np.sqrt(weights ** 2 @ squares))


if __name__ == "__main__":
    main()
