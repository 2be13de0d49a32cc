"""replay.py IMPACTFIT FOLDER [TARGET...] replays exported laws in the real simulators.

Each impact is compared with `impactfit simulate`. An exact mapping must come within EXACT, and a
refit within the error that its export states.
"""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
OUTPUTS = ("cor", "duration", "peak_force")
EXACT = dict.fromkeys(OUTPUTS, 0.005)
BOUC_WEN = "k=2e6,alpha=0.3,beta=300,gamma=-200,n=1.2,p=1.5"
AWKWARD = 'a """ $x ${y} --> */ <b> é \\\nquit 1 &'
OMC = shlex.split(os.environ.get("OMC", "omc"))

Numbers = dict[str, float]


@dataclass
class Case:
    name: str
    law: str  # --model and --set, or the name of a study in fits/
    exact_in: str = ""
    mass: float = 0.2
    speeds: tuple[float, ...] = (0.5, 1.3, 3)
    radius: float = 0.05
    second: tuple[float, float] | None = None  # its mass and radius
    only: str = "lammps mujoco simbody"
    form: str = ""


CASES = [
    Case("spring-dashpot", "spring-dashpot k=1e4,c=51.0551", "lammps mujoco", 1),
    Case("spring-dashpot, heavy", "spring-dashpot k=1e4,c=400", "lammps mujoco", 1, only="lammps mujoco"),
    Case("spring-dashpot, pair", "spring-dashpot k=1e5,c=40", "lammps mujoco", second=(0.3, 0.08)),
    Case("spring-dashpot, dust", "spring-dashpot k=1e3,c=1e-3", "mujoco", 1e-8, radius=1e-4, only="mujoco"),
    Case("damper, linear", "damper k=1e4,c=43.0907", "lammps", 1),
    Case("hunt-crossley", "hunt-crossley k=2e6,c=6e5,p=1.5", "simbody"),
    Case("hunt-crossley, pair", "hunt-crossley k=2e6,c=6e5,p=1.5", "simbody", second=(0.3, 0.08)),
    Case("kuwabara-kono", "kuwabara-kono k=2e6,c=1e3,p=1.5", "lammps"),
    Case("kuwabara-kono, pair", "kuwabara-kono k=2e6,c=1e3,p=1.5", "lammps", second=(0.3, 0.08)),
    Case("kuwabara-kono, grain", "kuwabara-kono k=3e9,c=2e3,p=1.5", "lammps", 3e-5, radius=1e-3),
    Case("tsuji", "tsuji k=2e6,c=200,p=1.5"),
    Case("thornton", "thornton k=2e6,x_yield=3e-4"),
    Case("bw-shc", f"bw-shc {BOUC_WEN},c=3e5"),
    Case("bw-shc, beta = 0", "bw-shc k=2e6,c=3e5,alpha=0.3,beta=0,gamma=0,n=1,p=1.5,A=2", "simbody"),
    Case("bw-maxwell", f"bw-maxwell {BOUC_WEN},c=2000"),
    *[
        Case(form, f"bw-shc {BOUC_WEN},c=3e5", only="lammps", form=form)
        for form in ("hertz, damping velocity", "hertz, damping viscoelastic")
    ],
    Case("damper, hertz", "damper k=2e3,k3=5e5,c=15", mass=1, radius=0.2, only="lammps", form="hertz"),
    Case("fits/baseball.yaml", "baseball", mass=0.146, speeds=(15, 24, 35), radius=0.037),
    Case("fits/cart.yaml", "cart", mass=0.506, speeds=(0.2, 0.4, 0.8), radius=0.1),
    Case("fits/damper.yaml", "damper", mass=1, speeds=(2.1, 5, 10), radius=0.3),
]


def cases_for(target: str) -> list[Case]:
    if target == "modelica":  # It is slow to compile, so it gets one case a law.
        return list({case.law.split()[0]: case for case in reversed(CASES) if " " in case.law}.values())
    return [case for case in CASES if target in case.only]


def run(*words: object, folder: Path | None = None) -> str:
    line = [str(word) for word in words]
    done = subprocess.run(line, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{shlex.join(line)} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def printed(text: str) -> Numbers:
    return {name: float(re.findall(rf"^{name} = (\S+)$", text, re.M)[0]) for name in OUTPUTS}


def flags(*queries: str) -> list[str]:
    return shlex.split(run("pkg-config", *queries))


class Replay:
    def __init__(self, command: Path, folder: Path) -> None:
        self.command, self.folder = command, folder
        self.simbody = ["c++", "-w", *flags("--cflags", "simbody"), "-I", str(folder)]

    def prepare(self, targets: list[str]) -> None:
        if "mujoco" in targets:
            prefix = os.environ.get("MUJOCO_PREFIX")
            where = [f"-I{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib"] if prefix else []
            run("cc", HERE / "mujoco_impact.c", *where, "-lmujoco", "-lm", "-o", self.folder / "mujoco_impact")
        if "simbody" in targets:
            # Precompiled, Simbody's header costs each law little.
            (self.folder / "all.h").write_text("#include <Simbody.h>\n")
            self.simbody.append("-fPIC")
            run(*self.simbody, "-x", "c++-header", self.folder / "all.h")
            self.simbody += ["-include", "all.h"]
            libraries = ["-lSimTKsimbody", "-lSimTKmath", "-lSimTKcommon", "-ldl"]
            run(*self.simbody, HERE / "simbody_impact.cpp", *libraries, "-o", self.folder / "simbody_impact")
        for case in CASES:
            if " " not in case.law:
                study = HERE.parents[1] / "fits" / f"{case.law}.yaml"
                more = ["--title", AWKWARD, "--uncertainty", "none"]
                run(self.command, "fit", study, *more, "--out", self.folder / case.law)

    def law(self, case: Case) -> list[object]:
        if " " not in case.law:
            return ["--from", self.folder / case.law / "result.json"]
        model, values = case.law.split()
        second = ["--mass2", case.second[0]] if case.second else []
        return ["--model", model, "--set", values, "--mass", case.mass, *second]

    def export(self, case: Case, target: str, speed: float) -> dict:
        more: list[object] = ["--radius2", case.second[1]] if case.second else []
        more += ["--form", case.form] if case.form else []
        if " " in case.law:
            more += ["--speed-range", f"{case.speeds[0]}:{case.speeds[-1]}"]
        line = ["export", *self.law(case), "--to", target, "--speed", speed, "--radius", case.radius, *more]
        return json.loads(run(self.command, *line, "--json"))

    def ours(self, case: Case, speed: float, *more: object) -> Numbers:
        answer = run(self.command, "simulate", *self.law(case), "--speed", speed, *more, "--json")
        return json.loads(answer)["impacts"][0]

    def in_lammps(self, _: Case, export: dict, folder: Path) -> Numbers:
        (folder / "in.impact").write_text(export["text"])
        return printed(run(os.environ.get("LMP", "lmp"), "-log", "none", "-in", "in.impact", folder=folder))

    def in_mujoco(self, _: Case, export: dict, folder: Path, *gravity: float) -> Numbers:
        (folder / "impact.xml").write_text(export["text"])
        return printed(run(self.folder / "mujoco_impact", "impact.xml", *gravity, folder=folder))

    def in_simbody(self, case: Case, export: dict, folder: Path) -> Numbers:
        # The header is the same at every speed.
        if not (folder / "law.so").exists():
            (folder / "fitted_contact.h").write_text(export["text"])
            run(*self.simbody, "-I", folder, "-shared", HERE / "simbody_law.cpp", "-o", folder / "law.so")
        impact = [export["ours"]["speed"], export["expected"]["duration"], case.mass, case.radius, *(case.second or ())]
        return printed(run(self.folder / "simbody_impact", folder / "law.so", *impact))

    def in_modelica(self, _: Case, export: dict, folder: Path) -> Numbers:
        (folder / "FittedContact.mo").write_text(export["text"])
        script = 'loadFile("FittedContact.mo"); simulate(FittedContact.Impact, outputFormat="csv"); getErrorString();'
        (folder / "impact.mos").write_text(script)
        said = run(*OMC, "impact.mos", folder=folder)
        if "The simulation finished successfully" not in said:
            raise RuntimeError(said)
        with open(folder / "FittedContact.Impact_res.csv", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        peak = max(float(row["contact.force"]) for row in rows)
        return {"cor": float(rows[-1]["cor"]), "duration": float(rows[-1]["duration"]), "peak_force": peak}

    def check(self, case: Case, target: str) -> tuple[bool, str]:
        folder = self.folder / target / re.sub(r"\W+", "_", case.name)
        folder.mkdir(parents=True)
        worst, good = dict.fromkeys(OUTPUTS, 0.0), True
        for speed in case.speeds:
            export = self.export(case, target, speed)
            theirs = getattr(self, f"in_{target}")(case, export, folder)
            allowed = EXACT if export["exact"] else export["errors"]
            good &= export["exact"] == (target in case.exact_in or target == "modelica")
            good &= compare(theirs, self.ours(case, speed), allowed, worst)
            # A refit's stated error is wide enough to hide a wrong mapping; its own prediction is not.
            good &= compare(theirs, export["expected"], EXACT, dict(worst))
        return good, row(target, case.name, export["exact"], worst, allowed, good)

    def check_gravity(self) -> tuple[bool, str]:
        """At this speed gravity lengthens the contact markedly, if it acts during the contact."""
        case, speed, worst = CASES[0], 0.5, dict.fromkeys(OUTPUTS, 0.0)
        theirs = self.in_mujoco(case, self.export(case, "mujoco", speed), self.folder, 9.81)
        good = compare(theirs, self.ours(case, speed, "--gravity", 9.81), EXACT, worst)
        return good, row("mujoco", "under gravity", True, worst, EXACT, good)


def compare(theirs: Numbers, ours: Numbers, allowed: Numbers, worst: Numbers) -> bool:
    misses = {name: abs(theirs[name] - ours[name]) / (1 if name == "cor" else ours[name]) for name in OUTPUTS}
    worst.update({name: max(worst[name], misses[name]) for name in OUTPUTS})
    return all(misses[name] <= allowed[name] for name in OUTPUTS)


def row(target: str, name: str, exact: bool, worst: Numbers, allowed: Numbers, good: bool) -> str:
    cells = "".join(f"{worst[output]:10.5f} of {allowed[output]:<7g}" for output in OUTPUTS)
    return f"{target:9}{name:29}{'exact' if exact else 'refit'}{cells}{'ok' if good else 'FAILED'}"


def main() -> int:
    command, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
    targets = sys.argv[3:] or ["lammps", "mujoco", "simbody", *(["modelica"] if shutil.which(OMC[0]) else [])]
    replay = Replay(command, folder)
    replay.prepare(targets)
    print("The largest error at three speeds, and the limit: absolute for cor, relative for the others.")
    print(" " * 46 + "".join(f"{name:21}" for name in OUTPUTS).rstrip())
    failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        checks = [pool.submit(replay.check, case, to) for to in targets for case in cases_for(to)]
        checks += [pool.submit(replay.check_gravity)] if "mujoco" in targets else []
        for check in checks:
            good, line = check.result()
            failures += not good
            print(line, flush=True)
    if not sys.argv[3:] and "modelica" not in targets:
        print("Modelica was not replayed: OpenModelica's omc is not on the PATH, and OMC names no other.")
    print(f"{len(checks) - failures} of {len(checks)} passed.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
