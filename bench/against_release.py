#!/usr/bin/env python3
"""Runs the same cases with an older and a newer impactfit, and reports how their outputs differ.

It compares exit statuses, stdout, stderr and every file written. JSON is compared parsed, and keys
that the newer adds pass. A case is "identical", "close" (within the solver's tolerance) or
"DIFFERENT", which makes the exit status 1. Cases on measured data are skipped unless the data are
in $IMPACTFIT_DATA or ../shared/data.
"""
import argparse
import hashlib
import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from release_cases import FILES, Case, all_cases
from release_differences import compare

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("IMPACTFIT_DATA", ROOT.parent / "shared" / "data")).resolve()
CASES = {case.name: case for case in all_cases(ROOT, DATA)}
COPIED = {"fits": "fits", "datasets": "datasets", "tables": "tests/fixtures/tables", "v1": "tests/compatibility/v1"}
STORED = re.compile(r"stored/([\w-]+/[\w-]+)/")
# One thread makes the order of messages, and the CPU time, repeatable.
ENVIRONMENT = {**os.environ, "OMP_NUM_THREADS": "1", "OMP_WAIT_POLICY": "passive"}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def cache_key(case: Case) -> str:
    """It changes with the case, and with the cases whose outputs it reads."""
    earlier = [name for name in (*STORED.findall(case.commands), case.resumes) if name]
    return digest(repr((case, FILES, *(cache_key(CASES[name]) for name in earlier))).encode())


def files_in(folder: Path) -> list[Path]:
    """Links to folders are not followed."""
    return sorted(Path(parent, name) for parent, _, names in os.walk(folder) for name in names)


def needs_measured_data(case: Case) -> bool:
    studies = [(ROOT / path).read_text() for path in re.findall(r"fits/\w+\.yaml", case.commands)]
    return any(re.search(r"\bdata/", text) for text in (case.commands, *studies))


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Runner:
    """Runs cases, and keeps the older binary's outputs in a cache that several runners may share."""

    def __init__(self, older: Path, cache: Path) -> None:
        self.older = older
        self.cache = cache / digest(older.read_bytes())
        self.cache.mkdir(parents=True, exist_ok=True)

    def lay_out_inputs(self, case: Case, folder: Path) -> None:
        for name, source in COPIED.items():
            shutil.copytree(ROOT / source, folder / name)
        for name, text in FILES.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        (folder / "data").symlink_to(DATA)
        for name in set(STORED.findall(case.commands)):
            shutil.copytree(self.older_outputs(CASES[name]), folder / "stored" / name)

    def run(self, binary: Path, case: Case, outputs: Path) -> float:
        """Leaves in outputs the files written, and N.status, N.stdout and N.stderr for the Nth
        command. Returns the CPU seconds."""
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            self.lay_out_inputs(case, folder)
            inputs = set(files_in(folder))
            if case.resumes:
                shutil.copytree(self.older_outputs(CASES[case.resumes]) / "out", folder / "out")
            outputs.mkdir(parents=True, exist_ok=True)
            start = children_cpu()
            for n, command in enumerate(case.commands.split(" ; "), 1):
                done = subprocess.run(["impactfit", *shlex.split(command)], executable=binary, cwd=folder,
                                      env=ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True, check=False)
                (outputs / f"{n}.status").write_text(str(done.returncode))
                (outputs / f"{n}.stdout").write_bytes(done.stdout)
                (outputs / f"{n}.stderr").write_bytes(done.stderr)
            seconds = children_cpu() - start
            for path in set(files_in(folder)) - inputs:
                target = outputs / path.relative_to(folder)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(path, target)
            return seconds

    def older_outputs(self, case: Case) -> Path:
        kept = self.cache / f"{case.name.replace('/', '-')}-{cache_key(case)}"
        if not kept.is_dir():
            with tempfile.TemporaryDirectory(dir=self.cache) as staging:
                self.run(self.older, case, Path(staging, "outputs"))
                try:
                    Path(staging, "outputs").rename(kept)
                except OSError:
                    if not kept.is_dir():  # or another runner was first
                        raise
        return kept


def read_output(path: Path) -> str:
    """A batch's record holds the digest of the result beside it, which only has to be right."""
    text, result = path.read_bytes().decode(errors="backslashreplace"), path.with_name("result.json")
    if path.name == "batch.json" and result.is_file():
        return text.replace(hashlib.sha256(result.read_bytes()).hexdigest(), "that of result.json")
    return text


def read_outputs(folder: Path) -> dict[str, str]:
    return {str(path.relative_to(folder)): read_output(path) for path in files_in(folder)}


def compare_outputs(runner: Runner, newer: Path, cases: list[Case], keep: Path, most: int) -> int:
    verdicts: Counter[str] = Counter()
    for case in cases:
        before, after = runner.older_outputs(case), keep / case.name
        shutil.rmtree(after, ignore_errors=True)
        runner.run(newer, case, after)
        found = compare(read_outputs(before), read_outputs(after))
        verdict = "DIFFERENT" if found.beyond else "close" if found.within else "identical"
        verdicts[verdict] += 1
        if verdict != "identical":
            lines = found.beyond or found.within
            print(f"{verdict} {case.name}, in {len(lines)} places; the older's outputs are in {before}")
            print("".join(f"    {line}\n" for line in lines[:most]), end="", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()))
    return 1 if verdicts["DIFFERENT"] else 0


def compare_times(runner: Runner, newer: Path, cases: list[Case], scratch: Path, repeats: int) -> None:
    """The binaries take turns, so that both meet the same disturbances; the quickest run of each counts."""
    print("| Case | Older (CPU s) | Newer (CPU s) | Ratio |\n|---|---|---|---|")
    old_total = new_total = 0.0
    for case in cases:
        rounds = [[runner.run(binary, case, scratch) for binary in (runner.older, newer)] for _ in range(repeats)]
        old, new = (min(column) for column in zip(*rounds))
        print(f"| {case.name} | {old:.3f} | {new:.3f} | {new / old:.2f} |", flush=True)
        old_total, new_total = old_total + old, new_total + new
    print(f"| **all** | {old_total:.2f} | {new_total:.2f} | **{new_total / old_total:.3f}** |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("older", type=Path)
    parser.add_argument("newer", type=Path)
    parser.add_argument("pattern", nargs="?", default="", help="a regular expression that picks cases by name")
    parser.add_argument("--list", action="store_true", help="print the cases and their commands instead")
    parser.add_argument("--cache", type=Path, metavar="DIR",
                        help="keep the older's outputs there between runs; empty it if a data file changes")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the newer's outputs in DIR/CASE")
    parser.add_argument("--show", type=int, default=4, metavar="N", help="differences shown for a case (default 4)")
    parser.add_argument("--time", type=int, metavar="N", help="compare CPU times instead, over N runs of each")
    arguments = parser.parse_intermixed_args()

    for binary in (arguments.older, arguments.newer):
        if not binary.is_file() or not os.access(binary, os.X_OK):
            parser.error(f"{binary} is not a program")
    picked = [case for case in CASES.values() if re.search(arguments.pattern, case.name)]
    cases = [case for case in picked if DATA.is_dir() or not needs_measured_data(case)]
    if len(cases) < len(picked):
        print(f"skipped {len(picked) - len(cases)} cases: no measured data in {DATA}")
    if not cases:
        parser.error("no case to run; see --list")
    if arguments.list:
        print("\n".join(f"{case.name}: {case.commands}" for case in cases))
        return 0
    with tempfile.TemporaryDirectory() as scratch:
        runner = Runner(arguments.older.resolve(), arguments.cache or Path(scratch, "older"))
        newer, outputs = arguments.newer.resolve(), Path(scratch, "newer")
        if arguments.time:
            compare_times(runner, newer, cases, outputs, arguments.time)
            return 0
        return compare_outputs(runner, newer, cases, arguments.keep or outputs, arguments.show)


if __name__ == "__main__":
    sys.exit(main())
