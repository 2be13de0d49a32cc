"""Impacts a second against the GSL baselines, on one thread and at equal error in cor."""
import math
import shlex
from typing import Callable, Sequence

from measure import BUILD, COMMAND, one_and_two_threads, print_header, print_row, quickest, run

Parameters = Sequence[float]  # B_b, Gamma_b, kappa, sigma_b, n, p
Norm = Callable[[Sequence[float]], float]

CASES: dict[str, Parameters] = {
    "typical": (1.2, -0.6, 0.5, 0.1, 1.4, 1.5),
    "strong hysteresis": (8, 2, 0.2, 0.05, 2.2, 1.8),
    "beta = 0": (0, 0, 0.5, 0.2, 1.5, 1.5),
    "gamma = -beta, n = 1": (1.4, -1.4, 0.6, 0.02, 1, 1.5),
    "gamma = beta": (0.7, 0.7, 0.4, 0.1, 1.7, 1.3),
    "alpha = 0": (0.8, 0.2, 0, 0.1, 1.5, 2.5),
    "alpha = 1": (1, 0.5, 1, 0.1, 1.5, 1.5),
    "n = p = 1": (1, -0.3, 0.5, 0.1, 1, 1),
}
BASELINES = {"bw-shc": "gsl_shc", "bw-maxwell": "gsl_maxwell"}


def speeds(count: int) -> str:
    return "".join(f"{0.1 + 5.9 * i / (count - 1)!r}\n" for i in range(count))


def numbers(text: str) -> list[float]:
    return [float(word) for word in text.split()]


def largest(errors: Sequence[float]) -> float:
    return max(abs(e) for e in errors)


def rms(errors: Sequence[float]) -> float:
    return math.sqrt(sum(e * e for e in errors) / len(errors))


def matching_tolerance(law: str, case: Parameters, exact: list[float], error: float, norm: Norm,
                       **environment: str) -> float:
    """The loosest baseline tolerance, in quarter decades, whose error is near or below ours."""
    for quarter in range(20, 49):
        tolerance = 10 ** (-quarter / 4)
        cor = numbers(run([BUILD / "bench" / BASELINES[law], *case, tolerance], speeds(len(exact)),
                          **environment).output)
        if norm([a - b for a, b in zip(cor, exact)]) <= 1.3 * error:
            break
    return tolerance


def compare(law: str, case: Parameters) -> tuple[float, float, float, float]:
    """Our largest error and time, the baseline's time, and its time with GSL's 8th-order stepper."""
    baseline, ours = BUILD / "bench" / BASELINES[law], [BUILD / "bench" / "impact_time", law, *case, 1e-6]
    exact = numbers(run([baseline, *case, 1e-13], speeds(300)).output)
    errors = [a - b for a, b in zip(numbers(run(ours, speeds(300)).output), exact)]
    lines = []
    for environment in ({}, {"RK8": "1"}):
        # Whichever measure of error is kinder to the baseline.
        tolerance = max(matching_tolerance(law, case, exact, norm(errors), norm, **environment)
                        for norm in (largest, rms))
        lines.append(([baseline, *case, tolerance], environment))
    # Many short runs in turn, so that each side meets a quiet moment. Start-up is not counted.
    many, few, start_up = speeds(6000), speeds(500), quickest(lambda: run([baseline, *case, 1]), 9).cpu
    rounds = [[numbers(run(ours, many).output)[-1] / 6000,
               *((run(line, few, **environment).cpu - start_up) / 500 for line, environment in lines)]
              for _ in range(25)]
    our_time, plain, high_order = (min(column) for column in zip(*rounds))
    return largest(errors), our_time, plain, high_order


def whole_process(law: str) -> None:
    case, count = CASES["typical"], 60000
    values = ",".join(f"{n}={v}" for n, v in zip(("B_b", "Gamma_b", "kappa", "sigma_b", "n", "p"), case))
    line = [COMMAND, "simulate", "--model", law, "--set", f"T_b=1,{values}", "--speed", f"0.1:6:{count}"]
    ours, both = one_and_two_threads(line, 40)
    # What the machine itself gives for twice the work on two cores.
    alone = shlex.join(str(word) for word in [*line, "--threads", 1])
    pair = quickest(lambda: run(["sh", "-c", f"{alone} >/dev/null & {alone}; wait"]), 40).wall
    baseline = quickest(lambda: run([BUILD / "bench" / BASELINES[law], *case, 1e-8], speeds(count)), 2)
    print_row(law, f"{baseline.wall / ours.wall:.1f}", f"{ours.wall / both.wall:.2f}",
              f"{2 * ours.wall / pair:.2f}", both.output == ours.output)


def main() -> None:
    print_header("One impact, at the default tolerance", "Law", "Case", "Largest error", "Ours (us)",
                 "Baseline (us)", "Ratio", "Ratio to rk8pd")
    for law in BASELINES:
        results = []
        for name, case in CASES.items():
            error, ours, baseline, high_order = compare(law, case)
            results.append((ours, baseline, high_order))
            print_row(law, name, f"{error:.0e}", f"{1e6 * ours:.2f}", f"{1e6 * baseline:.0f}",
                      f"{baseline / ours:.1f}", f"{high_order / ours:.1f}")
        ours, baseline, high_order = (sum(column) / len(results) for column in zip(*results))
        print_row(law, "**mean**", "", f"{1e6 * ours:.2f}", f"{1e6 * baseline:.0f}",
                  f"**{baseline / ours:.1f}**", f"{high_order / ours:.1f}")
    print_header("simulate over 60,000 speeds, as a whole process; the baseline at tolerance 1e-8", "Law",
                 "Ratio, one thread", "Gain from two threads", "From two processes", "Same output")
    for law in BASELINES:
        whole_process(law)


if __name__ == "__main__":
    main()
