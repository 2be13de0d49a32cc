"""The size of a report of long records, and what a report adds to a quick fit. The records are simulated."""
import tempfile
from pathlib import Path

from measure import COMMAND, ROOT, print_header, print_row, quickest, run
from records import RECORDS, write

# Unlike a record, a table of impacts keeps every row in its result.
TABLE = ("speed,cor,duration", "print 0.5 + 4 * i / n, 0.777 + noise(0.02), 0.0315 + noise(0.001)", [])


def sizes() -> None:
    print_header("The report of 5 million rows", "Kind", "report.html (kB)", "Its figures' files (kB)")
    for kind, (header, rule, flags) in {**RECORDS, "impacts": TABLE}.items():
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write(folder / "simulated.csv", header, rule, 5_000_000)
            run([COMMAND, "fit", folder / "simulated.csv", "--model", "damper", "--mass", 1, *flags, "--out", folder])
            print_row(kind, (folder / "report.html").stat().st_size // 1000,
                      sum(path.stat().st_size for path in folder.glob("figure-*")) // 1000)


def costs() -> None:
    print_header("Reading a result and writing all its files, on one thread", "Study", "CPU over the fit's", "CPU (ms)")
    for study in ("damper", "sphere", "cart", "baseball"):
        with tempfile.TemporaryDirectory() as folder:
            fit = quickest(lambda: run([COMMAND, "fit", ROOT / "fits" / f"{study}.yaml", "--threads", 1, "--out", folder]))
            report = quickest(lambda: run([COMMAND, "report", f"{folder}/result.json", "--threads", 1]), 9)
            print_row(study, f"{report.cpu / fit.cpu:.2f}", f"{1000 * report.cpu:.0f}")


if __name__ == "__main__":
    costs()
    sizes()
