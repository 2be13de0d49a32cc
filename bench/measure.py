"""Running a program and measuring it."""
import os
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("IMPACTFIT_BUILD", ROOT / "build-bench"))
COMMAND = BUILD / "impactfit"


@dataclass(frozen=True)
class Run:
    output: str
    cpu: float  # seconds
    wall: float
    megabytes: float  # at the peak


def run(arguments: Sequence[object], text: str = "", **environment: str) -> Run:
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as sink:
        source.write(text)
        source.seek(0)
        start = time.perf_counter()
        child = subprocess.Popen([str(a) for a in arguments], stdin=source, stdout=sink,
                                 stderr=subprocess.DEVNULL, env={**os.environ, **environment})
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            raise RuntimeError(f"status {child.returncode} from {arguments}")
        sink.seek(0)
        return Run(sink.read(), usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def peak_megabytes(arguments: Sequence[object]) -> float:
    """From the process's own high-water mark: a child's rusage starts from the script's size."""
    child = subprocess.Popen([str(a) for a in arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0.0
    while child.poll() is None:
        for line in Path(f"/proc/{child.pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                peak = int(line.split()[1]) / 1024
        time.sleep(0.02)
    assert child.returncode == 0
    return peak


def quickest(attempt: Callable[[], Run], repeats: int = 3) -> Run:
    """The least disturbed of several runs."""
    return min((attempt() for _ in range(repeats)), key=lambda r: r.wall)


def run_afresh(arguments: Sequence[object]) -> Run:
    """With a new output folder, so that the time is not that of deleting the last run's files."""
    with tempfile.TemporaryDirectory() as folder:
        return run([*arguments, "--out", folder])


def one_and_two_threads(arguments: Sequence[object], repeats: int,
                        runner: Callable[[Sequence[object]], Run] = run) -> tuple[Run, Run]:
    """The quickest run with each, taken in turn so that both meet the same disturbances."""
    rounds = [[runner([*arguments, "--threads", n]) for n in (1, 2)] for _ in range(repeats)]
    one, two = (min(column, key=lambda r: r.wall) for column in zip(*rounds))
    return one, two


def two_processes_gain(arguments: Sequence[object], alone: Run) -> float:
    """What the machine gives two one-thread runs at once, which two threads cannot be expected to beat."""
    with ThreadPoolExecutor(2) as pool:
        pairs = [max(r.wall for r in pool.map(run_afresh, [[*arguments, "--threads", 1]] * 2)) for _ in range(7)]
    return 2 * alone.wall / min(pairs)


def print_row(*cells: object) -> None:
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def print_header(title: str, *cells: str) -> None:
    print(f"\n{title}\n")
    print_row(*cells)
    print("|" + "---|" * len(cells))
