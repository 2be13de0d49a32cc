"""run_fmu.py FMU TRACE validates an FMU in FMPy, compiles it, and prints what it gives as JSON.

TRACE is the JSON of `impactfit simulate --trace` for the FMU's own speed. Both interfaces run that
impact by themselves, and are then driven along the trace as a force element.
"""

import contextlib
import json
import sys
from pathlib import Path
from typing import Any

import fmpy
import numpy
from fmpy.sundials import CVodeSolver
from fmpy.util import compile_platform_binary
from fmpy.validation import validate_fmu


def keep_inputs_current() -> None:
    """FMPy's solver for model exchange sets inputs only after its steps, so they lag by one."""
    rates = CVodeSolver.f

    def with_inputs(solver: CVodeSolver, time: float, *rest: Any) -> Any:
        solver.input.apply(time)
        return rates(solver, time, *rest)

    CVodeSolver.f = with_inputs


def main() -> None:
    keep_inputs_current()
    source, trace = sys.argv[1], json.loads(Path(sys.argv[2]).read_text())
    built = source.replace(".fmu", "-built.fmu")
    answer = {"problems": validate_fmu(source), "impacts": [], "force_misses": []}
    with contextlib.redirect_stdout(sys.stderr):
        compile_platform_binary(source, built)
    time, force = numpy.array(trace["time"]), numpy.array(trace["force"])
    rows = list(zip(time, trace["compression"], trace["velocity"]))
    inputs = numpy.array(rows, dtype=[("time", float), ("x", float), ("v", float)])
    for interface in ("CoSimulation", "ModelExchange"):
        own = fmpy.simulate_fmu(built, fmi_type=interface, output_interval=time[-1] / 4000)
        outputs = {"cor": own["cor"][-1], "duration": own["duration"][-1], "peak_force": own["force"].max()}
        answer["impacts"].append(outputs)
        driven = fmpy.simulate_fmu(
            built, fmi_type=interface, start_values={"speed": 0}, input=inputs, stop_time=time[-2],
            output_interval=time[1], record_events=False,
        )  # fmt: skip
        # The first rows are left out: a force may jump at the touch.
        misses = numpy.interp(time[2:-2], driven["time"], driven["force"]) - force[2:-2]
        answer["force_misses"].append(abs(misses).max() / force.max())
    print(json.dumps(answer, default=float))


if __name__ == "__main__":
    main()
