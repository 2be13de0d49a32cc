"""How often the intervals of material constants, of links' coefficients and of rescaled predictions hold the truth.

Usage: materials.py [STUDIES [FIRST_SEED [DESIGN...]]], by default 200 simulated studies of each design. The physical
parameters of each size and condition are worked out here, apart from the library's own scaling.
"""
import json
import math
import random
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

from measure import COMMAND, print_header, print_row, run

Values = dict[str, float]
DENSITY = 4000.0
SPEEDS = "0.5,1,1.5,2,3,4,5,6"
COR_NOISE, DURATION_NOISE = 0.004, 0.01


@dataclass(frozen=True)
class Design:
    model: str
    typical: Values  # each study draws its truth within 30% of these
    physical: Callable[[Values, float, float], Values]  # of the truth, the radius and the temperature
    radii: tuple[float, ...] = (1e-3, 2e-3, 4e-3)
    temperatures: tuple[float, ...] = (300.0,)
    flags: tuple[str, ...] = ()
    clock: float = 0  # the noise of a duration in seconds, in place of a share of it


def mass_of(radius: float) -> float:
    return DENSITY * 4 / 3 * math.pi * radius**3


def hertz(modulus: float, radius: float) -> float:
    return 4 / 3 * modulus * math.sqrt(radius)


def plastic(t: Values, radius: float, _: float) -> Values:
    modulus = t["E"] if "E" in t else 1 / ((1 - 0.25**2) / t["E1"] + (1 - 0.3**2) / 200e9)
    return {"k": hertz(modulus, radius), "x_yield": radius * (math.pi * t["p_yield"] / (2 * modulus)) ** 2}


def viscous(t: Values, radius: float, _: float) -> Values:
    k = hertz(t["E"], radius)
    return {"k": k, "c": k * t.get("dissipation", t.get("viscous_time", 0)), "p": 1.5}


def damped(t: Values, radius: float, _: float) -> Values:
    k = 4 / 3 * t["E"] * radius
    return {"k": k, "c": 2 * t["damping_ratio"] * math.sqrt(mass_of(radius) * k)}


def adhesive(t: Values, radius: float, _: float) -> Values:
    k = hertz(t["E"], radius)
    return {"k": k, "c": k * t["viscous_time"], "f_pull": 1.5 * math.pi * radius * t["work_of_adhesion"]}


def relaxing(t: Values, radius: float, _: float) -> Values:
    return {"k": hertz(t["E"], radius), "k1": hertz(t["E_relaxing"], radius), "tau": t["tau"], "p": 1.5}


def arrhenius(t: Values, _: float, temperature: float) -> Values:
    return {"k": t["k0"] * math.exp(t["b"] * temperature), "c": t["c0"] * math.exp(t["Q"] / temperature), "p": 1.5}


def power(t: Values, _: float, temperature: float) -> Values:
    return {"k": t["k"], "c": t["c0"] * (temperature / 300) ** t["a"], "p": 1.5}


def softening(t: Values, radius: float, temperature: float) -> Values:
    return plastic({"E": t["E"], "p_yield": t["p0"] + t["slope"] * (temperature - 300)}, radius, temperature)


WARM = (260.0, 280.0, 320.0, 340.0)
DESIGNS = {
    "plastic": Design("thornton", {"E": 65e9, "p_yield": 1e9}, plastic),
    "clock": Design("thornton", {"E": 65e9, "p_yield": 1e9}, plastic, clock=2e-7),
    "one body": Design("thornton", {"E1": 90e9, "p_yield": 1e9}, plastic, (2e-3,),
                       flags=("--fix", "E2=200GPa,nu2=0.3,nu1=0.25")),
    "free exponent": Design("hunt-crossley", {"E": 1e8, "dissipation": 0.1}, viscous),
    "viscous": Design("kuwabara-kono", {"E": 1e8, "viscous_time": 5e-6}, viscous),
    "linear": Design("spring-dashpot", {"E": 1e7, "damping_ratio": 0.1}, damped),
    "adhesive": Design("jkr", {"E": 1e6, "viscous_time": 2e-5, "work_of_adhesion": 1.0}, adhesive),
    "relaxing": Design("zener", {"E": 1e8, "E_relaxing": 1e8, "tau": 4e-5}, relaxing, flags=("--fix", "p=1.5")),
    "Arrhenius": Design("hunt-crossley", {"k0": 2e8, "b": -0.01, "c0": 6e3, "Q": 1500}, arrhenius, (1e-2,), WARM,
                        ("--fix", "p=1.5", "--link", "k = k0 * exp(b * T)", "--link", "c = c0 * exp(Q / T)")),
    "power": Design("hunt-crossley", {"k": 1e7, "c0": 1e6, "a": -3}, power, (1e-2,), WARM,
                    ("--link", "c = c0 * (T / 300)^a")),
    "softening": Design("thornton", {"E": 65e9, "p0": 1e9, "slope": -3e6}, softening, (1e-3, 3e-3), (260.0, 340.0),
                        ("--link", "p_yield = p0 + slope * (T - 300)")),
}


def output_of(*arguments: object) -> Any:
    return json.loads(run([COMMAND, *arguments, "--json", "--threads", 1]).output)


def impacts(design: Design, truth: Values, radius: float, temperature: float, speeds: str) -> list[Values]:
    values = ",".join(f"{name}={value!r}" for name, value in design.physical(truth, radius, temperature).items())
    return output_of("simulate", "--model", design.model, "--set", values, "--mass", mass_of(radius),
                     "--speed", speeds)["impacts"]


def study(design: Design, seed: int, folder: Path) -> dict[str, bool]:
    """Whether each determined quantity is held. The prediction is at a size and temperature that were not measured."""
    generator = random.Random(seed)
    truth = {name: value * generator.uniform(0.7, 1.3) for name, value in design.typical.items()}
    rows = [f"{row['speed']},{row['cor'] + generator.gauss(0, COR_NOISE)},"
            f"{generator.gauss(row['duration'], design.clock or DURATION_NOISE * row['duration'])},"
            f"{mass_of(radius)},{radius},{temperature}"
            for radius in design.radii for temperature in design.temperatures
            for row in impacts(design, truth, radius, temperature, SPEEDS)]
    table = folder / "simulated.csv"
    table.write_text("\n".join(["speed,cor,duration,mass,radius,T (K)", *rows, ""]))
    fit = output_of("fit", table, "--model", design.model, *design.flags, "--out", folder / "fit")
    entries = fit["parameters"] | fit["material"]
    held = {name: entries[name]["interval"][0] <= value <= entries[name]["interval"][1]
            for name, value in truth.items() if entries[name]["status"] == "determined"}
    linked = len(design.temperatures) > 1
    radius = design.radii[-1] * (1 if linked else 2)
    predicted = output_of("simulate", "--from", folder / "fit" / "result.json", "--speed", 2, "--radius", radius,
                          "--mass", mass_of(radius), *(("--condition", "T=310") if linked else ()))["impacts"][0]
    true = impacts(design, truth, radius, 310, "2")[0]
    return held | {f"predicted {name}": predicted["band"][name][0] <= true[name] <= predicted["band"][name][1]
                   for name in ("cor", "duration")}


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    first = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    print_header("Held by the 95% interval, of the simulated studies that determine it", "Design", "Law", "Held")
    for name in sys.argv[3:] or DESIGNS:
        with tempfile.TemporaryDirectory() as folder:
            studies = [study(DESIGNS[name], seed, Path(folder)) for seed in range(first, first + count)]
        quantities = dict.fromkeys(quantity for held in studies for quantity in held)
        counts = {q: [held[q] for held in studies if q in held] for q in quantities}
        print_row(name, DESIGNS[name].model, ", ".join(f"{q} {sum(c)}/{len(c)}" for q, c in counts.items()))


if __name__ == "__main__":
    main()
