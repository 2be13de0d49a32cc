#!/usr/bin/env python3
"""Fits the laws that have no tuned kernel back from noisy simulated data of each kind that can determine them.

The data come from small fixed steps here, with none of the library. Usage: new_laws.py IMPACTFIT [SEEDS [LAW...]]
"""
import json
import math
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator

MASS, GRAVITY, STEP = 0.25, 9.81, 4e-6

# Each loses a tenth to a half of its speed at 2 m/s, in a contact of about 20 ms.
TRUTHS = {
    "walton-braun": {"k": 5e3, "k2": 8e3},
    "luding": {"k": 5e3, "k2": 7e3, "kc": 1e3, "c": 2},
    "jkr": {"k": 6e4, "c": 25, "f_pull": 6},
    "zener": {"k": 4e4, "k1": 3e4, "p": 1.5, "tau": 3e-3},
    "jankowski": {"k": 6e4, "c": 40, "p": 1.5},
    "hertzdamp": {"k": 6e4, "a": 0.35, "p": 1.5},
}

Rows = list[tuple[float, ...]]


class Contact:
    """One contact, from first touch."""

    def __init__(self, law: str, speed: float) -> None:
        self.law, self.q, self.speed = law, TRUTHS[law], speed
        self.deepest = self.relaxed = 0.0
        self.reach = 4 / 3 * math.sqrt(self.q.get("f_pull", 0) / self.q["k"])
        self.end = -3 * (self.reach / 4) ** (4 / 3)
        self.pulls = law in ("luding", "jkr")

    def jkr(self, x: float, v: float) -> float:
        root = self.reach ** (1 / 3) + max(x, 0) ** 0.25
        step, x = root, max(x, self.end * (1 - 1e-9))
        while step > 1e-10 * root:
            step = (root**4 - self.reach * root - x) / (4 * root**3 - self.reach)
            root -= step
        return self.q["k"] * (root**6 - 1.5 * self.reach * root**3) + self.q["c"] * root**2 * v

    def force(self, x: float, v: float) -> float:
        q = self.q
        if self.law == "jkr":
            return self.jkr(x, v)
        if "k2" in q:
            spring = min(q["k"] * x, q["k"] * self.deepest + q["k2"] * (x - self.deepest)) if x < self.deepest else q["k"] * x
            return max(spring, -q["kc"] * x) + q["c"] * v if self.pulls else spring
        power = max(x, 0) ** q["p"]
        if self.law == "zener":
            return (q["k"] + q["k1"]) * power - q["k1"] * self.relaxed
        if self.law == "jankowski":
            return q["k"] * power + q["c"] * max(x, 0) ** ((q["p"] - 1) / 2) * max(v, 0)
        return q["k"] * power * (1 + q["a"] * v / self.speed)

    def follow(self, middle: float, x: float, step: float) -> None:
        self.deepest = max(self.deepest, x)
        if self.law == "zener":
            self.relaxed += (max(middle, 0) ** self.q["p"] - self.relaxed) * -math.expm1(-step / self.q["tau"])


@dataclass
class Moment:
    time: float
    x: float
    v: float
    force: float


def impact(law: str, speed: float, gravity: float = 0) -> list[Moment]:
    """Every step, up to release or until the body turns back in."""
    contact, x, v = Contact(law, speed), 0.0, speed
    course = [Moment(0, x, v, contact.force(x, v))]
    while True:
        middle, mean = x + STEP / 2 * v, v + STEP / 2 * (gravity - course[-1].force / MASS)
        contact.follow(middle, x, STEP / 2)
        x, v = x + STEP * mean, v + STEP * (gravity - contact.force(middle, mean) / MASS)
        contact.follow(middle, x, STEP / 2)
        course.append(Moment(course[-1].time + STEP, x, v, contact.force(x, v)))
        free = x <= contact.end or (not contact.pulls and course[-1].force <= 0)
        if (v < 0 and free) or course[-2].v < 0 <= v:
            return course


def bounces(law: str, height: float, count: int) -> Iterator[tuple[float, list[Moment]]]:
    """The time of each touch, and the contact that follows."""
    time, speed = math.sqrt(2 * height / GRAVITY), math.sqrt(2 * height * GRAVITY)
    for _ in range(count):
        course = impact(law, speed, GRAVITY)
        yield time, course
        last = course[-1]
        speed = math.sqrt(last.v**2 - 2 * GRAVITY * last.x)
        time += last.time + (speed - last.v) / GRAVITY


def table_of_impacts(law: str) -> Rows:
    courses = [impact(law, 0.6 * 1.15**i) for i in range(20)]
    return [(c[0].v, -c[-1].v / c[0].v, c[-1].time, max(m.x for m in c), max(m.force for m in c)) for c in courses]


def loop(law: str) -> Rows:
    return [(m.x, m.force) for m in impact(law, 2)[10::25]]


def pulse(law: str) -> Rows:
    course = impact(law, 2)
    return [(i * STEP, course[i].force if 0 <= i < len(course) else 0) for i in range(-1995, 9000, 10)]


def cycle(law: str) -> Rows:
    """One stroke in and out at 1 m/s."""
    contact, rows, gap, depth, touching = Contact(law, 1), [], 0.003, 0.012, False
    for i in range(round(2 * (gap + depth) / STEP)):
        x = depth - abs(i * STEP - gap - depth)
        v = 1 if i * STEP < gap + depth else -1
        touching = x > 0 if v > 0 else touching and x > contact.end
        contact.follow(x - v * STEP / 2, x, STEP)
        force = contact.force(x, v) if touching else 0
        touching &= contact.pulls or v > 0 or force > 0
        if i % 10 == 5:
            rows.append((i * STEP, x + gap, force if touching else 0))
    return rows


def track(law: str) -> Rows:
    contacts, rows = list(bounces(law, 0.5, 4)), []
    for time in (i * 1e-3 for i in range(int(contacts[-1][0] * 1e3))):
        begun = [(time - touch, course) for touch, course in contacts if touch <= time]
        since, course = begun[-1] if begun else (time, [Moment(0, -0.5, 0, 0)])
        last = course[min(int(since / STEP), len(course) - 1)]
        flown = since - last.time
        rows.append((time, -(last.x + last.v * flown + GRAVITY * flown**2 / 2)))
    return rows


def bounce_times(law: str) -> Rows:
    return [(touch,) for touch, _ in bounces(law, 20, 8)]


@dataclass
class Kind:
    simulate: Callable[[str], Rows]
    header: str
    noise: tuple[float, ...]  # of each column, as a share of its largest value
    flags: str = ""
    only_loss: bool = False  # it shows one number, so the rest is fixed


KINDS = {
    "impacts": Kind(table_of_impacts, "speed,cor,duration,max_compression,peak_force", (0, 2e-3, 2e-3, 5e-4, 5e-4)),
    "loop": Kind(loop, "displacement,force", (0, 5e-3), "--speed 2"),
    "pulse": Kind(pulse, "time,force", (0, 5e-3), "--speed 2"),
    "cycle": Kind(cycle, "time,displacement,force", (0, 0, 5e-3)),
    "track": Kind(track, "time,position", (0, 1e-4)),
    "bounce-times": Kind(bounce_times, "time", (1e-5,), f"--gravity {GRAVITY}", only_loss=True),
}


def fit(command: str, law: str, name: str, rows: Rows, seed: int, folder: Path) -> str:
    kind, draw, truth = KINDS[name], random.Random(seed), TRUTHS[law]
    sizes = [share * max(abs(row[i]) for row in rows) for i, share in enumerate(kind.noise)]
    lines = [",".join(repr(value + draw.gauss(0, size)) for value, size in zip(row, sizes)) for row in rows]
    (folder / "simulated.csv").write_text("\n".join([kind.header, *lines, ""]))
    free = list(truth)[1:2] if kind.only_loss else list(truth)
    fixed = [f"--fix={key}={value}" for key, value in truth.items() if key not in free]
    run = subprocess.run([command, "fit", "simulated.csv", "--kind", name, "--model", law, "--mass", str(MASS), "--json",
                          "--threads", "1", *kind.flags.split(), *fixed], cwd=folder, capture_output=True, text=True,
                         check=False)
    if run.returncode:
        return f"fails: {run.stderr.strip()}"
    found = json.loads(run.stdout)["parameters"]
    notes = []
    for key in free:
        low, high = found[key]["interval"]
        held = (low is None or low <= truth[key]) and (high is None or truth[key] <= high)
        notes.append(f"{key} {100 * (found[key]['value'] / truth[key] - 1):+.2f}%{'' if held else ' (missed)'}"
                     f"{'' if found[key]['status'] == 'determined' else ' (' + found[key]['status'] + ')'}")
    return ", ".join(notes)


def main() -> None:
    command, seeds = str(Path(sys.argv[1]).resolve()), int(sys.argv[2]) if len(sys.argv) > 2 else 1
    with tempfile.TemporaryDirectory() as folder:
        for law in sys.argv[3:] or TRUTHS:
            for name, kind in KINDS.items():
                rows = kind.simulate(law)
                for seed in range(seeds):
                    print(f"{law:13} {name:13} {fit(command, law, name, rows, seed, Path(folder))}", flush=True)


if __name__ == "__main__":
    main()
