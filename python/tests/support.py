"""What the tests share. All their data are simulated."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import impactfit

ROOT = Path(__file__).resolve().parents[2]
DAMPER = ROOT / "datasets" / "damper.csv"
TRUTH = {"k": 1e6, "c": 2e5, "p": 1.5}
BALL: dict[str, Any] = {"model": "hunt-crossley", "mass": "58 g"}
QUICK: dict[str, Any] = {**BALL, "uncertainty": "linear", "threads": 1}


def command(line: str) -> Any:
    """What the command prints with --json."""
    words = [os.environ["IMPACTFIT_COMMAND"], *shlex.split(line), "--json"]
    return json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout)


def impacts(seed: int = 1) -> dict[str, Any]:
    speed = np.linspace(0.5, 6, 12)
    exact = impactfit.simulate("hunt-crossley", TRUTH, speed=speed, mass=0.058)
    noise = np.random.default_rng(seed).normal(1, 0.005, (2, len(speed)))
    milliseconds = 1e3 * exact.duration * noise[1]
    return {"speed": speed, "cor": exact.cor * noise[0], "duration (ms)": milliseconds}


@cache
def ball() -> impactfit.Result:
    return impactfit.fit(impacts(), **BALL)


def values(result: impactfit.Result) -> dict[str, tuple[float, tuple[float, float]]]:
    return {name: (one.value, one.interval) for name, one in result.parameters.items()}


def write_csv(path: str, columns: dict[str, Any]) -> None:
    rows = [columns, *zip(*(np.asarray(column).tolist() for column in columns.values()))]
    Path(path).write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
