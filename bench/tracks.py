"""How well simulated tracks and bounce times give back a damper, and how often the 95% intervals hold it.

Usage: tracks.py [RECORDS], by default 40 of each design.
"""
import csv
import json
import math
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

from measure import COMMAND, print_header, print_row, run

Truth = dict[str, float]
BALL: Truth = {"k": 2000, "c": 15}
CART: Truth = {"k": 200, "c": 0.6}
# The law, the height of the drop, and what the fit is told.
BODIES: dict[str, tuple[Truth, float, list[object]]] = {
    "ball": (BALL, 20, ["--mass", 1, "--gravity", 9.81]),
    "cart": (CART, 0.3, ["--mass", 0.25, "--gravity", 0.93, "--friction", 0.04]),
}
NOISE = 0.01  # of the drop, or of the longest interval


def bounce(truth: Truth, *flags: object) -> list[list[str]]:
    law = ["--model", "damper", "--set", f"k={truth['k']},c={truth['c']},k3=0"]
    lines = run([COMMAND, "bounce", *law, *flags]).output.splitlines()
    return list(csv.reader(line for line in lines if not line.startswith("#")))


def column(table: list[list[str]], name: str) -> list[float]:
    index = next(i for i, heading in enumerate(table[0]) if heading.startswith(name))
    return [float(row[index]) for row in table[1:]]


def fit(header: str, lines: list[str], *flags: object) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "simulated.csv"
        path.write_text("\n".join([header, *lines, ""]))
        output = run([COMMAND, "fit", path, "--model", "damper", *flags, "--json", "--out", Path(folder) / "out"]).output
    parameters: dict[str, Any] = json.loads(output)["parameters"]
    return parameters


def holds(estimate: dict[str, Any], truth: float) -> bool:
    low, high = estimate["interval"]
    return (low is None or low <= truth) and (high is None or truth <= high)


def rms_error(fits: list[dict[str, Any]], name: str, truth: float) -> str:
    return f"{math.sqrt(sum((f[name]['value'] / truth - 1) ** 2 for f in fits) / len(fits)):.1%}"


def tracks(records: int) -> None:
    print_header("Tracks of 12 s", "Body", "Rate (Hz)", "Rms error of k", "Of c", "Intervals that hold the truth")
    for body, (truth, height, flags) in BODIES.items():
        for rate in (20, 100, 1000):
            table = bounce(truth, *flags, "--height", height, "--until", 12, "--trace", "--time-step", 1 / rate)
            path = list(zip(column(table, "time"), column(table, "position")))
            noise = random.Random(rate)
            fits = [fit("time,position", [f"{t},{x + noise.gauss(0, NOISE * height):.6f}" for t, x in path], *flags)
                    for _ in range(records)]
            held = sum(holds(f[name], value) for f in fits for name, value in truth.items())
            print_row(body, rate, *(rms_error(fits, name, value) for name, value in truth.items()),
                      f"{held} of {2 * records}")


def bounce_times(records: int) -> None:
    print_header("Twenty bounce times", "Rms error of c, with k fixed", "Held", "k undetermined when free")
    truth: Truth = {"k": 1e6, "c": 40}
    times = column(bounce(truth, "--height", 1, "--contacts", 20), "touch_down")
    noise, fixed, free = random.Random(1), [], []
    for _ in range(records):
        lines = [f"{t + noise.gauss(0, NOISE * (times[1] - times[0])):.6f}" for t in times]
        fixed.append(fit("time", lines, "--mass", 1, "--fix", f"k={truth['k']},k3=0"))
        free.append(fit("time", lines, "--mass", 1, "--fix", "k3=0"))
    print_row(rms_error(fixed, "c", truth["c"]), f"{sum(holds(f['c'], truth['c']) for f in fixed)} of {records}",
              f"{sum(f['k']['status'] == 'undetermined' for f in free)} of {records}")


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 40
    tracks(count)
    bounce_times(count)
