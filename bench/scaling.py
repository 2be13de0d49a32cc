"""How the cost of a whole default fit grows with its data, and what large outputs take. The data are simulated.

Usage: scaling.py [NAME...], where a name is that of a study below, or "simulate".
"""
import random
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from measure import COMMAND, ROOT, peak_megabytes, print_header, print_row, run
from records import write

# Long tables get the default law. Experiments share no impacts, so with it a thousand would take minutes.
RICH, PLAIN = "bw-shc", "hunt-crossley"
VALUES = {RICH: "k=1e5,c=300,alpha=0.5,beta=60,gamma=-30,n=1.4,p=1.5", PLAIN: "k=1e5,c=5000,p=1.5"}

# Writes a study of some size into a folder, and returns the arguments that name it.
Writer = Callable[[Path, int, random.Random], list[object]]


def simulate(law: str, *flags: object) -> list[list[str]]:
    table = run([COMMAND, "simulate", "--model", law, "--set", VALUES[law], *flags]).output
    return [line.split(",") for line in table.splitlines()[1:]]


def measured(impact: list[str], noise: random.Random, stretch: float = 1) -> str:
    speed, _, cor, duration = impact[:4]
    return f"{speed},{float(cor) + noise.gauss(0, 0.005):.5f},{stretch * float(duration) + noise.gauss(0, 3e-4):.6f}"


def save(path: Path, header: str, lines: list[str]) -> Path:
    path.write_text("\n".join(["# SIMULATED", header, *lines, ""]))
    return path


def rows(folder: Path, count: int, noise: random.Random) -> list[object]:
    lines = [measured(impact, noise) for impact in simulate(RICH, "--mass", 1, "--speed", f"0.1:6:{count}")]
    return [save(folder / "rows.csv", "speed,cor,duration", lines), "--mass", 1]


def masses(folder: Path, count: int, noise: random.Random) -> list[object]:
    """Each of 200 masses is weighed again for each row, so hardly two rows agree."""
    lines = []
    for _ in range(200):
        mass, speeds = noise.uniform(0.5, 2), [f"{noise.uniform(0.1, 6):.5f}" for _ in range(count // 200)]
        lines += [f"{measured(impact, noise)},{mass * noise.gauss(1, 1e-4):.9f}"
                  for impact in simulate(RICH, "--mass", mass, "--speed", ",".join(speeds))]
    noise.shuffle(lines)
    return [save(folder / "masses.csv", "speed,cor,duration,mass", lines)]


def cycles(folder: Path, count: int, _: random.Random) -> list[object]:
    rule = "t = i / 200; x = 0.004 - 0.005 * cos(6.283 * t); " \
           "print t, x, (x > 0 ? 1e5 * x ^ 1.5 * (1 + 6 * 0.0314 * sin(6.283 * t)) : 0) + noise(0.9)"
    write(folder / "cycles.csv", "time,displacement,force", rule, 200 * count)
    return [folder / "cycles.csv", "--mass", 1]


def tables(folder: Path, count: int, noise: random.Random) -> list[object]:
    impacts = simulate(PLAIN, "--mass", 1, "--speed", "0.1:6:2000")
    return [*(save(folder / f"table{i}.csv", "speed,cor,duration", [measured(m, noise) for m in noise.sample(impacts, 8)])
              for i in range(count)), "--mass", 1]


def specimens(folder: Path, count: int, noise: random.Random) -> list[object]:
    impacts, lines = simulate(PLAIN, "--mass", 1, "--speed", "0.1:6:2000"), []
    for i in range(count):
        stretch = noise.gauss(1, 0.03)
        lines += [f"{measured(impact, noise, stretch)},S{i}" for impact in noise.sample(impacts, 8)]
    return [save(folder / "specimens.csv", "speed,cor,duration,specimen", lines), "--mass", 1]


def pulses(folder: Path, count: int, noise: random.Random) -> list[object]:
    """Each has 50 samples in contact, and an onset of its own."""
    traces = {speed: simulate(PLAIN, "--mass", 1, "--speed", speed, "--trace") for speed in (0.5, 1, 1.5, 2, 3)}
    study = ["mass: 1", "experiments:"]
    for i in range(count):
        speed = list(traces)[i % len(traces)]
        trace, first = traces[speed], noise.randrange(-600, -400)
        lines = [f"{(j - first) * float(trace[1][0]):.7f},"
                 f"{(float(trace[j][3]) if 0 <= j < len(trace) else 0) + noise.gauss(0, 2 * speed):.3f}"
                 for j in range(first, first + 2000, 20)]
        study.append(f"  - {{file: {save(folder / f'pulse{i}.csv', 'time,force', lines).name}, speed: {speed}}}")
    (folder / "pulses.yaml").write_text("\n".join(study) + "\n")
    return [folder / "pulses.yaml"]


@dataclass(frozen=True)
class Study:
    words: str
    write: Writer
    law: str
    size: int  # the larger one


STUDIES = {
    "rows": Study("rows of `cor` and duration", rows, RICH, 100_000),
    "masses": Study("rows, each with its own mass", masses, RICH, 100_000),
    "cycles": Study("cycles of 200 samples", cycles, PLAIN, 1000),
    "tables": Study("tables of 8 rows", tables, PLAIN, 1000),
    "pulses": Study("pulses of 100 samples", pulses, PLAIN, 1000),
    "rich": Study("tables of 8 rows", tables, RICH, 100),
    "specimens": Study("specimens of 8 rows", specimens, PLAIN, 1000),
}


def megabytes(paths: list[Path]) -> str:
    return f"{sum(path.stat().st_size for path in paths) / 1e6:.1f}"


def measure_study(study: Study) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, out = Path(name), Path(name) / "out"
        small, large = (run([COMMAND, "fit", *study.write(folder, size, random.Random(1)), "--model", study.law,
                             "--threads", 1, "--out", out])
                        for size in (study.size // 10, study.size))
        files = list(out.iterdir())
        report = [path for path in files if path.name not in ("result.json", "curves.csv")]
        print_row(f"{study.size:,} {study.words}", f"`{study.law}`", f"{large.cpu:.1f}", f"{large.cpu / small.cpu:.1f}",
                  megabytes([out / "report.html"]), megabytes(report), megabytes(files), len(files))


def measure_simulate() -> None:
    print_header("Peak memory of `simulate`", "Speeds", "Bands", "CSV (MB)", "JSON (MB)", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        run([COMMAND, "fit", ROOT / "fits" / "damper.yaml", "--out", folder])
        for count, bands in ((1_000_000, "no"), (100_000, "yes")):
            arguments = [COMMAND, "simulate", "--from", folder, "--speed", f"1:4:{count}", "--bands", bands]
            csv, json = peak_megabytes(arguments), peak_megabytes([*arguments, "--json"])
            print_row(f"{count:,}", bands, f"{csv:.0f}", f"{json:.0f}", f"{json / csv:.2f}")


def main() -> None:
    names = sys.argv[1:] or [*STUDIES, "simulate"]
    print_header("Default fits, as whole processes on one thread", "Study", "Law", "CPU (s)", "Over that for a tenth",
                 "`report.html` (MB)", "With its figures and tables (MB)", "Whole folder (MB)", "Files")
    for name in names:
        if name in STUDIES:
            measure_study(STUDIES[name])
    if "simulate" in names:
        measure_simulate()


if __name__ == "__main__":
    main()
