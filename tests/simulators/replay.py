"""replay.py IMPACTFIT FOLDER [SIMULATOR...] replays exported laws in the real simulators."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import one_impact
import scenes
import whole_laws
from common import OUTPUTS, Impactfit, program

# Each simulator, and the variable that must name it; Debian's need none.
NEEDS = {
    "lammps": "LMP",
    "lammps-older": "",
    "mujoco": "MUJOCO_PREFIX",
    "mujoco-older": "",
    "simbody": "",
    "fmu": "FMPY_PYTHON",
    "matlab": "OCTAVE",
    "modelica": "OMC",
}


def is_at_hand(simulator: str) -> bool:
    return not NEEDS[simulator] or bool(program(NEEDS[simulator])) or (simulator == "modelica" and bool(shutil.which("omc")))


def main() -> int:
    ifit = Impactfit(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
    asked = sys.argv[3:] or list(NEEDS)
    if not set(asked) <= set(NEEDS):
        sys.exit(f"The simulators are: {' '.join(NEEDS)}")
    simulators = [simulator for simulator in asked if is_at_hand(simulator)]
    impacts = one_impact.Replay(ifit)
    impacts.prepare(simulators)
    checks = [
        check
        for simulator in simulators
        for check in (*impacts.checks(simulator), *scenes.checks(ifit, simulator), *whole_laws.checks(ifit, simulator))
    ]
    print("The largest error, and its limit: absolute for cor, and relative for the others.")
    print(" " * 66 + "".join(f"{name:22}" for name in OUTPUTS).rstrip())
    failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for good, line in pool.map(lambda check: check(), checks):
            failures += not good
            print(line, flush=True)
    missing = [simulator for simulator in asked if simulator not in simulators]
    for simulator in missing:
        print(f"{simulator} was not replayed: it is not installed, and {NEEDS[simulator]} does not name it.")
    print(f"{len(checks) - failures} of {len(checks)} passed.")
    return 1 if failures or (missing and sys.argv[3:]) else 0


if __name__ == "__main__":
    sys.exit(main())
