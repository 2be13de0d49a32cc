"""What the replays share: the laws, running programs, and judging what they print."""

import json
import os
import re
import shlex
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
OUTPUTS = ("cor", "duration", "peak_force")
PATIENCE = 900  # seconds, after which a simulator is taken to hang
BOUC_WEN = "k=2e6,alpha=0.3,beta=300,gamma=-200,n=1.2,p=1.5"

Numbers = dict[str, float]
Json = dict[str, Any]
Verdict = tuple[bool, str]
Check = Callable[[], Verdict]


@dataclass
class Case:
    name: str
    law: str  # a built-in law or a file in examples/laws/, and its values; or a study in fits/
    exact_in: str = ""
    mass: float = 0.2
    speeds: tuple[float, ...] = (0.5, 1.3, 3)
    radius: float = 0.05
    second: tuple[float, float] | None = None  # its mass and radius
    only: str = "lammps mujoco simbody"
    form: str = ""


def run(*words: object, folder: Path | None = None) -> str:
    line = [str(word) for word in words]
    done = subprocess.run(line, cwd=folder, capture_output=True, text=True, check=False, timeout=PATIENCE)
    if done.returncode != 0:
        raise RuntimeError(f"{shlex.join(line)} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def program(variable: str, default: str = "") -> list[str]:
    """The command line that an environment variable holds."""
    return shlex.split(os.environ.get(variable, default))


def lammps(simulator: str, folder: Path, script: str) -> str:
    (folder / "in.replay").write_text(script)
    line = program("OLDER_LMP", "lmp") if simulator.endswith("older") else program("LMP")
    return run(*line, "-log", "none", "-in", "in.replay", folder=folder)


def all_printed(text: str, name: str) -> list[float]:
    return [float(value) for value in re.findall(rf"^{name} = (\S+)$", text, re.M)]


def printed(text: str) -> Numbers:
    return {name: all_printed(text, name)[0] for name in OUTPUTS}


class Impactfit:
    def __init__(self, command: Path, folder: Path) -> None:
        self.command, self.folder = command, folder

    def place(self, simulator: str, name: str) -> Path:
        folder = self.folder / simulator / re.sub(r"\W+", "_", name)
        folder.mkdir(parents=True)
        return folder

    def law(self, case: Case) -> list[object]:
        if " " not in case.law:
            return ["--from", self.folder / case.law / "result.json"]
        model, values = case.law.split()
        which = ["--law", ROOT / "examples/laws" / model] if model.endswith(".yaml") else ["--model", model]
        second = ["--mass2", case.second[0]] if case.second else []
        return [*which, "--set", values, "--mass", case.mass, *second]

    def export(self, case: Case, simulator: str, *more: object) -> Json:
        form = ["--form", case.form] if case.form else []
        target = simulator.removesuffix("-older")
        answer: Json = json.loads(run(self.command, "export", *self.law(case), "--to", target, *form, *more, "--json"))
        return answer

    def ours(self, case: Case, speed: float, *more: object) -> Json:
        answer = run(self.command, "simulate", *self.law(case), "--speed", speed, *more, "--json")
        parsed: Json = json.loads(answer)
        return parsed if "--trace" in more else parsed["impacts"][0]


class Misses:
    """The largest differences so far: absolute for cor, and relative for the others."""

    def __init__(self) -> None:
        self.worst: Numbers = {}
        self.allowed: Numbers = {}
        self.good = True

    def add(self, theirs: Numbers, ours: Numbers, allowed: Numbers) -> None:
        for name in (name for name in OUTPUTS if name in allowed):
            miss = abs(theirs[name] - ours[name]) / (1 if name == "cor" else ours[name])
            self.good &= miss <= allowed[name]
            self.worst[name] = max(self.worst.get(name, 0), miss)
            self.allowed[name] = max(self.allowed.get(name, 0), allowed[name])

    def verdict(self, simulator: str, name: str, kind: str) -> Verdict:
        cells = "".join(
            f"{self.worst[output]:11.6f} of {self.allowed[output]:<7g}" if output in self.worst else " " * 22
            for output in OUTPUTS
        )
        return self.good, f"{simulator:13}{name:40}{kind:9}{cells}{'ok' if self.good else 'FAILED'}"
