"""Replays the targets that take the law itself: an FMU in FMPy, and a MATLAB function in Octave."""

import json
from functools import partial

from common import BOUC_WEN, HERE, OUTPUTS, Case, Check, Impactfit, Misses, Verdict, printed, program, run

SPEED = 1.5
CLOSE = dict.fromkeys(OUTPUTS, 1e-4)

# Driven along a trace, the force must come within this share of its peak.
DRIVEN = 1e-4

LAWS = [
    f"bw-shc {BOUC_WEN},c=3e5,A=1.7",
    f"bw-maxwell {BOUC_WEN},c=2000",
    "degrading.yaml k=2e4,alpha=0.2,x_yield=2e-3,lean=0.6,n=2,d_strength=0.02,d_stiffness=0.1,slip=0.3,width=0.2,centre=0.1",
    "sticky-yield.yaml k=2e6,x_yield=5e-4,f_pull=15",
    "foam.yaml k=2e4,f_plateau=60,d=0.02,n=3,h=0.4,c=0.1",
    "damper k=2000,k3=5e6,c=15",
    "thornton k=2e6,x_yield=3e-4",
    "walton-braun k=1e4,k2=3e4",
    "luding k=1e4,k2=3e4,kc=2e3,c=5",
    "jkr k=2e6,f_pull=40,c=300",
    "zener k=2e6,k1=3e6,tau=1e-3,p=1.5",
    "jankowski k=2e6,c=500,p=1.5",
    "hertzdamp k=2e6,a=0.6,p=1.5",
]


def in_fmpy(ifit: Impactfit, case: Case) -> Verdict:
    folder, misses = ifit.place("fmu", case.name), Misses()
    ifit.export(case, "fmu", "--speed", SPEED, "--out", folder / "contact.fmu")
    (folder / "trace.json").write_text(json.dumps(ifit.ours(case, SPEED, "--trace")["trace"]))
    theirs = json.loads(run(*program("FMPY_PYTHON"), HERE / "run_fmu.py", "contact.fmu", "trace.json", folder=folder))
    for impact in theirs["impacts"]:
        misses.add(impact, ifit.ours(case, SPEED), CLOSE)
    misses.good &= not theirs["problems"] and max(theirs["force_misses"]) < DRIVEN
    good, line = misses.verdict("fmu", case.name, "exact")
    return good, f"{line}; driven {max(theirs['force_misses']):.1e} {' '.join(theirs['problems'])}".rstrip()


def in_octave(ifit: Impactfit, case: Case) -> Verdict:
    folder, misses = ifit.place("matlab", case.name), Misses()
    ifit.export(case, "matlab", "--out", folder / "fitted.m")
    prints = "".join(f"printf('{name} = %.12g\\n', outcome.{name});" for name in OUTPUTS)
    # Whatever is not MATLAB's own language becomes an error.
    script = f"warning('error', 'Octave:language-extension'); nargin('fitted'); warning('off', 'all'); outcome = fitted({SPEED}); {prints}"
    misses.add(printed(run(*program("OCTAVE"), "--eval", script, folder=folder)), ifit.ours(case, SPEED), CLOSE)
    return misses.verdict("matlab", case.name, "exact")


def checks(ifit: Impactfit, simulator: str) -> list[Check]:
    replay = {"fmu": in_fmpy, "matlab": in_octave}.get(simulator)
    return [partial(replay, ifit, Case(law.split()[0], law)) for law in LAWS] if replay else []
