"""The Python package: its cost over the C call, its memory, and one fit beside lmfit's.

All data are simulated. Usage: python_package.py [simulate] [memory] [lmfit]
"""

import ctypes
import gc
import importlib
import os
import pickle
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from measure import BUILD, ROOT, print_header, print_row

os.environ["IMPACTFIT_LIBRARY"] = str(BUILD / "libimpactfit.so")
sys.path.insert(0, str(ROOT / "python"))
impactfit = importlib.import_module("impactfit")

IMPACT_BYTES = 40  # sizeof(ifit_impact)
NO_MALLOC_CACHE = "glibc.malloc.tcache_count=0"  # malloc counts what it caches as in use
LAWS = {
    "spring-dashpot": "k=1e5,c=20",
    "tsuji": "k=1e6,c=30,p=1.5",
    "bw-shc": "T_b=1e-3,sigma_b=0.1,kappa=0.5,B_b=0.8,Gamma_b=-0.6,n=1,p=1.5",
}


def least_cpu(*works: Callable[[], object], repeats: int = 5) -> list[float]:
    """Taken in turn, so that all meet the same disturbances."""
    least = [np.inf] * len(works)
    for _ in range(repeats):
        for i, work in enumerate(works):
            start = time.process_time()
            work()
            least[i] = min(least[i], time.process_time() - start)
    return least


def time_simulate(law: str, values: str, speeds: np.ndarray) -> list[float]:
    """The C call has its model ready, and writes to memory that it has used before."""
    c = ctypes.CDLL(os.environ["IMPACTFIT_LIBRARY"])
    c.ifit_options_new.restype = c.ifit_model_new.restype = ctypes.c_void_p
    options = ctypes.c_void_p(c.ifit_options_new())
    settings = {"model": law, "set": values, "mass": "0.1", "threads": "1"}
    for key, value in settings.items():
        c.ifit_options_set(options, key.encode(), value.encode(), None)
    model = ctypes.c_void_p(c.ifit_model_new(options, None))
    impacts = np.ones((len(speeds), IMPACT_BYTES // 8))
    count = ctypes.c_size_t(len(speeds))
    times = least_cpu(
        lambda: c.ifit_model_impacts(model, speeds.ctypes, count, impacts.ctypes, None),
        lambda: impactfit.simulate(speed=speeds, **settings),
    )
    assert np.array_equal(impacts[:, 1], impactfit.simulate(speed=speeds, **settings).cor)
    return times


def simulate() -> None:
    print_header("A million impacts on one thread", "Law", "C (s)", "Python (s)", "Ratio")
    speeds = np.random.default_rng(1).uniform(0.1, 6, 1_000_000)
    for law, values in LAWS.items():
        in_c, in_python = time_simulate(law, values, speeds)
        print_row(f"`{law}`", f"{in_c:.3f}", f"{in_python:.3f}", f"{in_python / in_c:.2f}")


class Mallinfo(ctypes.Structure):
    names = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"
    _fields_ = tuple((name, ctypes.c_size_t) for name in names.split())


def holdings() -> np.ndarray:
    """Bytes from malloc, Python's blocks, open files and threads."""
    sys._clear_type_cache()
    gc.collect()
    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = Mallinfo
    heap = mallinfo2()
    counts = [len(os.listdir(f"/proc/self/{part}")) for part in ("fd", "task")]
    return np.array([heap.uordblks + heap.hblkhd, sys.getallocatedblocks(), *counts])


def memory() -> None:
    if os.environ.get("GLIBC_TUNABLES") != NO_MALLOC_CACHE:
        environment = {**os.environ, "GLIBC_TUNABLES": NO_MALLOC_CACHE}
        subprocess.run([sys.executable, "-B", __file__, "memory"], env=environment, check=True)
        return
    rng, speed = np.random.default_rng(2), np.linspace(0.5, 6, 12)
    truth = impactfit.simulate("hunt-crossley", "k=1e6,c=2e5,p=1.5", speed=speed, mass=0.058)

    def fit(count: int) -> np.ndarray:
        for _ in range(count):
            noisy = {name: truth[name] * rng.normal(1, 0.005, 12) for name in ("cor", "duration")}
            result = impactfit.fit({"speed": speed, **noisy}, model="hunt-crossley", mass=0.058)
            pickle.loads(pickle.dumps(result)).predict(speed)
        return holdings()

    title = "Growth, with a pickle and a prediction for each fit"
    print_header(title, "Fits", "Heap (bytes)", "Python blocks", "Files", "Threads")
    before = fit(100)
    print_row("101 to 1100", *(fit(1000) - before))


def beside_lmfit() -> None:
    os.chdir(ROOT)
    names = ("impactfit", "lmfit")
    scripts = [(ROOT / f"bench/baselines/{name}_damper.py").read_text() for name in names]
    ours: dict[str, Any] = {}
    theirs: dict[str, Any] = {}
    times = least_cpu(lambda: exec(scripts[0], ours), lambda: exec(scripts[1], theirs))
    found = ours["result"].parameters, theirs["result"].params
    print_header("One fit, after the imports", "With", "Lines", "CPU (s)", "k", "k3", "c")
    for name, script, seconds, parameters in zip(names, scripts, times, found):
        lines = sum(map(bool, script.splitlines()))
        values = (f"{parameters[key].value:.5g}" for key in ("k", "k3", "c"))
        print_row(name, lines, f"{seconds:.3f}", *values)


if __name__ == "__main__":
    warnings.simplefilter("ignore", impactfit.ImpactfitWarning)
    parts = {"simulate": simulate, "memory": memory, "lmfit": beside_lmfit}
    for part in sys.argv[1:] or parts:
        parts[part]()
