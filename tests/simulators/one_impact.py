"""Replays one impact of an exported law in each simulator, and compares it with `simulate`.

An exact mapping must come within EXACT, and any other within the error that its export states.
"""

import csv
import os
import shlex
from dataclasses import replace
from functools import partial
from pathlib import Path

from common import BOUC_WEN, HERE, OUTPUTS, ROOT, Case, Check, Impactfit, Json, Misses, Numbers, Verdict
from common import lammps, printed, program, run

EXACT = {"cor": 0.001, "duration": 0.001, "peak_force": 0.001}
PREDICTED = dict.fromkeys(OUTPUTS, 0.005)
AWKWARD = 'a """ $x ${y} --> */ <b> é \\\nquit 1 &'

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
    Case("tsuji", "tsuji k=2e6,c=200,p=1.5", "lammps"),
    Case("tsuji, heavy", "tsuji k=2e6,c=1200,p=1.5", "lammps", only="lammps"),
    Case("tsuji, pair", "tsuji k=2e6,c=200,p=1.5", "lammps", second=(0.3, 0.08), only="lammps"),
    Case("walton-braun", "walton-braun k=1e4,k2=3e4"),
    Case("luding", "luding k=1e4,k2=3e4,kc=2e3,c=5"),
    Case("jkr", "jkr k=2e6,f_pull=10,c=300"),
    Case("jkr, pair", "jkr k=2e6,f_pull=10,c=0", second=(0.3, 0.08), only="lammps"),
    Case("zener", "zener k=2e6,k1=3e6,tau=1e-3,p=1.5"),
    Case("jankowski", "jankowski k=2e6,c=500,p=1.5"),
    Case("hertzdamp", "hertzdamp k=2e6,a=0.6,p=1.5"),
    Case("foam.yaml", "foam.yaml k=2e4,f_plateau=60,d=0.02,n=3,h=0.4,c=0.1"),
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


def cases_for(simulator: str) -> list[Case]:
    if simulator == "modelica":  # It is slow to compile, so it gets one case a law.
        return list({case.law.split()[0]: case for case in reversed(CASES) if " " in case.law}.values())
    cases = [case for case in CASES if simulator.removesuffix("-older") in case.only]
    if simulator == "lammps-older":
        # It lacks coeff_restitution, and its JKR wall fails.
        forms = {"tsuji": "tsuji", "tsuji, heavy": "tsuji", "tsuji, pair": "tsuji", "jkr": "hertz"}
        return [replace(case, form=forms.get(case.name, case.form)) for case in cases]
    return cases


class Replay:
    def __init__(self, ifit: Impactfit) -> None:
        self.ifit, self.folder = ifit, ifit.folder
        self.simbody: list[object] = []

    def prepare(self, simulators: list[str]) -> None:
        for simulator in {"mujoco", "mujoco-older"} & set(simulators):
            prefix = os.environ["MUJOCO_PREFIX"] if simulator == "mujoco" else "/usr"
            where = [f"-I{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib"]
            for job in ("impact", "scene"):
                run("cc", HERE / f"mujoco_{job}.c", *where, "-lmujoco", "-lm", "-o", self.folder / f"{simulator}_{job}")
        if "simbody" in simulators:
            # Precompiled, Simbody's header costs each law little.
            (self.folder / "all.h").write_text("#include <Simbody.h>\n")
            self.simbody = ["c++", "-w", "-fPIC", *shlex.split(run("pkg-config", "--cflags", "simbody")), "-I", self.folder]
            run(*self.simbody, "-x", "c++-header", self.folder / "all.h")
            self.simbody += ["-include", "all.h"]
            libraries = ["-lSimTKsimbody", "-lSimTKmath", "-lSimTKcommon", "-ldl"]
            run(*self.simbody, HERE / "simbody_impact.cpp", *libraries, "-o", self.folder / "simbody_impact")
        for study in {case.law for simulator in simulators for case in cases_for(simulator) if " " not in case.law}:
            more = ["--title", AWKWARD, "--uncertainty", "none", "--out", self.folder / study]
            run(self.ifit.command, "fit", ROOT / "fits" / f"{study}.yaml", *more)

    def export(self, case: Case, simulator: str, speed: float) -> Json:
        more: list[object] = ["--radius2", case.second[1]] if case.second else []
        if " " in case.law:
            more += ["--speed-range", f"{case.speeds[0]}:{case.speeds[-1]}"]
        return self.ifit.export(case, simulator, "--speed", speed, "--radius", case.radius, *more)

    def in_mujoco(self, simulator: str, export: Json, folder: Path, *gravity: float) -> Numbers:
        (folder / "impact.xml").write_text(export["text"])
        return printed(run(self.folder / f"{simulator}_impact", "impact.xml", *gravity, folder=folder))

    def in_simbody(self, case: Case, export: Json, folder: Path) -> Numbers:
        # The header is the same at every speed.
        if not (folder / "law.so").exists():
            (folder / "fitted_contact.h").write_text(export["text"])
            run(*self.simbody, "-I", folder, "-shared", HERE / "simbody_law.cpp", "-o", folder / "law.so")
        impact = [export["ours"]["speed"], export["expected"]["duration"], case.mass, case.radius, *(case.second or ())]
        return printed(run(self.folder / "simbody_impact", folder / "law.so", *impact))

    def in_modelica(self, _: Case, export: Json, folder: Path) -> Numbers:
        (folder / "FittedContact.mo").write_text(export["text"])
        script = 'loadFile("FittedContact.mo"); simulate(FittedContact.Impact, outputFormat="csv"); getErrorString();'
        (folder / "impact.mos").write_text(script)
        said = run(*program("OMC", "omc"), "impact.mos", folder=folder)
        if "The simulation finished successfully" not in said:
            raise RuntimeError(said)
        with open(folder / "FittedContact.Impact_res.csv", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        peak = max(float(row["contact.force"]) for row in rows)
        return {"cor": float(rows[-1]["cor"]), "duration": float(rows[-1]["duration"]), "peak_force": peak}

    def replay(self, case: Case, simulator: str, export: Json, folder: Path) -> Numbers:
        if simulator.startswith("lammps"):
            return printed(lammps(simulator, folder, export["text"]))
        if simulator.startswith("mujoco"):
            return self.in_mujoco(simulator, export, folder)
        return (self.in_simbody if simulator == "simbody" else self.in_modelica)(case, export, folder)

    def check(self, case: Case, simulator: str) -> Verdict:
        folder, misses, from_prediction = self.ifit.place(simulator, case.name), Misses(), Misses()
        exact = simulator.removesuffix("-older") in case.exact_in or simulator == "modelica"
        for speed in case.speeds:
            export = self.export(case, simulator, speed)
            theirs = self.replay(case, simulator, export, folder)
            misses.add(theirs, self.ifit.ours(case, speed), EXACT if exact else export["errors"])
            # A refit's stated error is wide enough to hide a wrong mapping; its own prediction is not.
            from_prediction.add(theirs, export["expected"], PREDICTED)
            misses.good &= export["exact"] == exact and from_prediction.good
        return misses.verdict(simulator, case.name, "exact" if exact else "stated")

    def check_gravity(self, simulator: str) -> Verdict:
        """At this speed gravity lengthens the contact markedly, if it acts during the contact."""
        case, speed, misses = CASES[0], 0.5, Misses()
        folder = self.ifit.place(simulator, "under gravity")
        theirs = self.in_mujoco(simulator, self.export(case, simulator, speed), folder, 9.81)
        misses.add(theirs, self.ifit.ours(case, speed, "--gravity", 9.81), PREDICTED)
        return misses.verdict(simulator, "under gravity", "exact")

    def checks(self, simulator: str) -> list[Check]:
        gravity = [partial(self.check_gravity, simulator)] if simulator.startswith("mujoco") else []
        return [*(partial(self.check, case, simulator) for case in cases_for(simulator)), *gravity]
