"""How often 95% intervals hold the truth in simulated tables of heights and of rounded values, and how often a
column that does not matter is said to.

Usage: rough_tables.py [STUDIES [DESIGN...]], by default 200 of every design.
"""
import json
import math
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import COMMAND, print_header, print_row

HUNT_CROSSLEY = ["--model", "hunt-crossley", "--mass", "0.058"]
DASHPOT = ["--model", "spring-dashpot", "--mass", "1"]


def ask(*arguments: str) -> dict:
    return json.loads(subprocess.run([COMMAND, *arguments, "--json"], capture_output=True, check=True).stdout)


def setting(truth: dict) -> list:
    return ["--set", ",".join(f"{name}={value}" for name, value in truth.items())]


def heights(generator: random.Random, relative: bool) -> tuple:
    """A soft ball from 7 or 21 drops. The noise is 0.2 to 2 mm, or 0.1% to 1% of each height."""
    truth = {"k": generator.uniform(1500, 4000), "c": generator.uniform(10, 20)}
    drops = [0.2, 0.4, 0.6, 0.8, 1, 1.5, 2]
    runs = ask("bounce", *DASHPOT, *setting(truth), "--contacts", "1", "--threads", "1",
               "--sweep", "height=" + ",".join(map(str, drops)))["runs"]
    apexes = [run["contacts"][0]["apex"] for run in runs]
    noise = 1e-3 * 10 ** generator.random()
    rows = [(drop, apex + generator.gauss(0, noise * (apex if relative else 0.2)))
            for drop, apex in list(zip(drops, apexes)) * generator.choice([1, 3])]
    return DASHPOT, truth, "drop height,rebound height", rows


def impacts(generator: random.Random, speeds: list) -> tuple:
    k = 5e5 * generator.uniform(0.7, 1.4)
    truth = {"k": k, "c": k * generator.uniform(0.07, 0.13), "p": 1.5}
    return truth, ask("simulate", *HUNT_CROSSLEY, *setting(truth), "--speed", ",".join(map(str, speeds)))["impacts"]


def rounded(generator: random.Random, speeds: list, noise: float) -> tuple:
    """cor to 0.01 and the duration to 0.1 ms, after a noise of so many steps."""
    truth, exact = impacts(generator, speeds)
    rows = [(row["speed"], f"{row['cor'] + generator.gauss(0, noise * 0.01):.2f}",
             f"{row['duration'] + generator.gauss(0, noise * 1e-4):.4f}") for row in exact]
    return HUNT_CROSSLEY, truth, "speed,cor,duration", rows


def repeats(generator: random.Random, noise: float, jitter: float = 0) -> tuple:
    speeds = [speed * generator.uniform(0.9, 1.1) for speed in (1.1, 1.9, 3.4, 5.1, 7.5)]
    return rounded(generator, [speed * generator.gauss(1, jitter) for speed in speeds for _ in range(8)], noise)


def idle_columns(generator: random.Random) -> tuple:
    """Beside the measurements: noise, a count, a word, and functions of the speed and of cor."""
    truth, exact = impacts(generator, [math.exp(generator.uniform(0, 2)) for _ in range(generator.randint(10, 80))])
    rows = []
    for number, row in enumerate(exact):
        speed, cor = row["speed"], round(row["cor"] + generator.gauss(0, 0.01), 4)
        rows.append((speed, cor, row["duration"] * generator.gauss(1, 0.01), generator.gauss(20, 2), number + 1,
                     generator.choice(["red", "green", "blue"]), 30 * speed**2, 1 - cor**2, (1 - cor**2) * speed**2))
    return HUNT_CROSSLEY, truth, "speed,cor,duration,humidity,trial,colour,We,loss,heat", rows


DESIGNS = {
    "heights": lambda generator: heights(generator, False),
    "heights-relative": lambda generator: heights(generator, True),
    "repeats-0.05": lambda generator: repeats(generator, 0.05),
    "repeats-0.2": lambda generator: repeats(generator, 0.2),
    "repeats-0.4": lambda generator: repeats(generator, 0.4),
    "repeats-jittered": lambda generator: repeats(generator, 0.1, 0.01),
    "staircase": lambda generator: rounded(generator, [1 + i / 5 for i in range(30)], 0.1),
    "idle-columns": idle_columns,
}


def study(design: str, count: int, folder: Path) -> None:
    held, widths, warned = [], [], {"rounded": 0, "unused-column-matters": 0}
    for seed in range(count):
        law, truth, header, rows = DESIGNS[design](random.Random(seed))
        table = folder / "simulated.csv"
        table.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows), ""]))
        result = ask("fit", str(table), *law, "--threads", "1", "--out", str(folder / "fit"))
        intervals = {name: result["parameters"][name]["interval"] for name in truth}
        held += [(low is None or low <= truth[name]) and (high is None or truth[name] <= high)
                 for name, (low, high) in intervals.items()]
        low, high = intervals["k"]
        widths.append((high - low) / 2 / truth["k"] if low and high else math.inf)
        for code in warned:
            warned[code] += any(warning["code"] == code for warning in result["warnings"])
    print_row(design, f"{statistics.mean(held):.1%} of {len(held)}", f"{statistics.median(widths):.1%}",
              *(f"{number} of {count}" for number in warned.values()))


def main() -> None:
    print_header("Simulated tables", "Design", "Intervals that hold the truth", "Median half-width of k", "`rounded`",
                 "`unused-column-matters`")
    with tempfile.TemporaryDirectory() as folder:
        for design in sys.argv[2:] or DESIGNS:
            study(design, int(sys.argv[1]) if len(sys.argv) > 1 else 200, Path(folder))


if __name__ == "__main__":
    main()
