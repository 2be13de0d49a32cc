"""A batch of simulated specimens: its memory, its resumption after a kill, and two MPI ranks against one.

Usage: specimens.py [COUNT], by default 1,000.
"""
import csv
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import COMMAND, ROOT, Run, peak_megabytes, print_header, print_row, run

STUDY = ROOT / "fits" / "cart.yaml"


def write_specimens(folder: Path, count: int) -> None:
    """The cart's data, each time with another stiffness and fresh noise."""
    lines = (ROOT / "datasets" / "cart.csv").read_text().splitlines()
    header, *rows = csv.reader(line for line in lines if not line.startswith("#"))
    generator = random.Random(1)
    folder.mkdir()
    for number in range(count):
        stretch = generator.uniform(0.9, 1.1)
        table = [f"{speed},{float(cor) + generator.gauss(0, 0.001):.5f},"
                 f"{float(duration) * stretch * generator.gauss(1, 0.002):.6g}" for speed, cor, duration in rows]
        (folder / f"{number}.csv").write_text("\n".join(["# SIMULATED", ",".join(header), *table, ""]))


def batch(specimens: Path, out: Path, threads: int = 1) -> list[object]:
    return [COMMAND, "batch", specimens, "--study", STUDY, "--uncertainty", "linear", "--threads", threads,
            "--out", out]


def summary(out: Path) -> bytes:
    return (out / "summary.csv").read_bytes()


def stamps(out: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in out.glob("*/result.json")}


def measure_memory(work: Path, count: int) -> None:
    write_specimens(work / "few", count // 10)
    few, all_of_them = (peak_megabytes(batch(work / name, work / f"{name}-out", 2)) for name in ("few", "lot"))
    print_header("Peak memory on two threads", f"{count // 10} specimens (MB)", f"{count} specimens (MB)", "Ratio")
    print_row(f"{few:.1f}", f"{all_of_them:.1f}", f"{all_of_them / few:.2f}")


def measure_resumption(work: Path, count: int, kills: int = 9) -> None:
    out = work / "killed"
    arguments = batch(work / "lot", out, 2)
    finished: dict[Path, int] = {}
    for kill in range(1, kills + 1):
        child = subprocess.Popen([str(a) for a in arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while child.poll() is None and len(stamps(out)) < count * kill // (kills + 1):
            time.sleep(0.2)
        child.kill()
        child.wait()
        finished = stamps(out) | finished
    run(arguments)
    now = stamps(out)
    same = subprocess.run(["diff", "-rq", out, work / "lot-out"], check=False).returncode == 0
    print_header("Resuming after kill -9", "Kills", "Finished fits redone", "Every file as without the kills")
    print_row(kills, sum(now[path] != stamp for path, stamp in finished.items()), "yes" if same else "NO")


def measure_ranks(work: Path) -> None:
    if not shutil.which("mpirun") or b"MPI_Init" not in COMMAND.read_bytes():
        print("\nThis build has no MPI; install libopenmpi-dev and openmpi-bin to compare ranks.")
        return
    runs: list[Run] = [run(["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", n,
                            *batch(work / "lot", work / f"ranks-{n}")]) for n in (1, 2)]
    same = all(summary(work / f"ranks-{n}") == summary(work / "lot-out") for n in (1, 2))
    print_header("MPI ranks of one thread each", "One (s)", "Two (s)", "Speed-up", "CPU of two over one",
                 "Same summary")
    print_row(f"{runs[0].wall:.1f}", f"{runs[1].wall:.1f}", f"{runs[0].wall / runs[1].wall:.2f}",
              f"{runs[1].cpu / runs[0].cpu:.2f}", "yes" if same else "NO")


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        write_specimens(work / "lot", count)
        measure_memory(work, count)
        measure_resumption(work, count)
        measure_ranks(work)


if __name__ == "__main__":
    main()
