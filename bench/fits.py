"""Six fits and a comparison on measured data against peer_fit.py, the gain from threads, and memory."""
import json
import os
import random
import re
import sys
import tempfile
from pathlib import Path

from measure import COMMAND, ROOT, one_and_two_threads, print_header, print_row, run, run_afresh, two_processes_gain

DATA = Path(os.environ.get("IMPACTFIT_DATA", ROOT.parent / "shared" / "data"))
PEER = DATA.parent / "peers" / "peer_fit.py"
CASES: dict[str, list[object]] = {
    "pingpong": [DATA / "pingpong/cor_vs_speed.csv"],
    "drops": [DATA / "drops/cor_and_duration.csv"],
    "crash": [DATA / "crash/loop.csv", "--mass", 1719, "--speed", "57.09 km/h"],
}
LAWS = ("bw-shc", "bw-maxwell")
REPEATS = 15
PEER_STARTS = 16  # its default
PEER_REPEATS = 3
# The peer prints its times to one decimal, which is too coarse for the crash, so its clock counts milliseconds.
IN_MILLISECONDS = ("import runpy, sys, time; clock = time.process_time; time.process_time = lambda: 1000 * clock(); "
                   "del sys.argv[0]; runpy.run_path(sys.argv[0], run_name='__main__')")
PeerFits = dict[tuple[str, str], tuple[list[float], float]]


def run_peer(*cases: str) -> PeerFits:
    """Each fit's errors and CPU seconds, as the peer reports them, without its compilation."""
    output = run([sys.executable, "-B", "-c", IN_MILLISECONDS, PEER, PEER_STARTS, *cases],
                 OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1").output
    rows = re.findall(r"(\S+) (\S+) rmse \[(.*?)\].*?, ([\d.]+) s", output)
    return {(law, case): ([float(e) for e in errors.split()], float(cpu) / 1000) for law, case, errors, cpu in rows}


def quickest_peer(case: str) -> PeerFits:
    """For a fit so short that one disturbance would flatter us."""
    runs = [run_peer(case) for _ in range(PEER_REPEATS)]
    return {fit: min((each[fit] for each in runs), key=lambda found: found[1]) for fit in runs[0]}


def product(errors: list[float]) -> str:
    return f"{errors[0] * (errors[1] if len(errors) > 1 else 1):.4g}"


def measured_fits(peer: PeerFits) -> None:
    print_header("Fits to measured data, as whole processes; for drops the error is cor's times duration's",
                 "Law", "Data", "Error", "CPU (s)", "Peer's error", "Peer's CPU (s)", "Ratio",
                 "CPU with profiles (s)", "Ratio", "Gain from two threads", "From two processes", "Same numbers")
    linear_total = ours_total = peer_total = one_total = two_total = 0.0
    for law in LAWS:
        for case, arguments in CASES.items():
            command = [COMMAND, "fit", *arguments, "--model", law, "--json"]
            one, two = one_and_two_threads(command, REPEATS, run_afresh)
            linear = min(run_afresh([*command, "--uncertainty", "linear", "--threads", 1]).cpu for _ in range(REPEATS))
            linear_total += linear
            errors = list(json.loads(one.output)["experiments"][0]["rmse"].values())
            peer_errors, peer_cpu = peer.get((law, case), ([float("nan")], float("nan")))
            print_row(law, case, product(errors), f"{linear:.2f}", product(peer_errors), f"{peer_cpu:.3g}",
                      f"{peer_cpu / linear:.0f}", f"{one.cpu:.3f}",
                      f"{peer_cpu / one.cpu:.1f}", f"{one.wall / two.wall:.2f}",
                      f"{two_processes_gain(command, one):.2f}", one.output == two.output)
            ours_total, peer_total = ours_total + one.cpu, peer_total + peer_cpu
            one_total, two_total = one_total + one.wall, two_total + two.wall
    print_row("**all**", "", "", f"{linear_total:.2f}", "", f"{peer_total:.0f}",
              f"**{peer_total / linear_total:.0f}**", f"{ours_total:.2f}",
              f"**{peer_total / ours_total:.0f}**", f"{one_total / two_total:.2f}", "", "")


def comparison(peer: PeerFits) -> None:
    print_header("All laws compared on the drops, with default intervals, against the peer's two fits of them",
                 "Laws", "CPU (s)", "Peer's CPU (s)", "Ratio", "Gain from two threads", "From two processes", "Same numbers")
    command = [COMMAND, "compare", *CASES["drops"], "--json"]
    one, two = one_and_two_threads(command, REPEATS // 2, run_afresh)
    peer_cpu = sum(peer[law, "drops"][1] for law in LAWS) if peer else float("nan")
    print_row(len(json.loads(one.output)["ranking"]), f"{one.cpu:.2f}", f"{peer_cpu:.1f}",
              f"**{peer_cpu / one.cpu:.0f}**", f"{one.wall / two.wall:.2f}",
                      f"{two_processes_gain(command, one):.2f}", one.output == two.output)


def long_tables(folder: str) -> None:
    print_header("A simulated table of speed, cor and duration, fitted with bw-shc", "Rows", "CPU (s)",
                 "Peak memory (MB)", "Gain from two threads")
    noise = random.Random(1)
    law = ["--model", "bw-shc", "--set", "T_b=0.01,sigma_b=0.1,kappa=0.5,B_b=1.2,Gamma_b=-0.6,n=1.4,p=1.5"]
    for rows in (10000, 100000):
        table = Path(folder) / "simulated.csv"
        exact = run([COMMAND, "simulate", *law, "--speed", f"0.1:6:{rows}"]).output.splitlines()[1:]
        table.write_text("speed,cor,duration\n" + "".join(
            f"{c[0]},{float(c[2]) + noise.gauss(0, 0.005):.5f},{float(c[3]) + noise.gauss(0, 3e-4):.6f}\n"
            for c in (line.split(",") for line in exact)))
        del exact
        one, two = one_and_two_threads([COMMAND, "fit", table], 5, run_afresh)
        print_row(rows, f"{one.cpu:.2f}", f"{max(one.megabytes, two.megabytes):.0f}", f"{one.wall / two.wall:.2f}")


def main() -> None:
    """--no-peer skips the peer, and --compare everything but the comparison."""
    everything = "--compare" not in sys.argv
    with tempfile.TemporaryDirectory() as folder:
        if everything:
            long_tables(folder)
        if not DATA.is_dir():
            print(f"\nskipped: no measured data in {DATA}")
            return
        with_peer = PEER.is_file() and "--no-peer" not in sys.argv
        peer = run_peer("drops", *(["pingpong"] if everything else [])) if with_peer else {}
        if everything:
            peer |= quickest_peer("crash") if with_peer else {}
            measured_fits(peer)
        comparison(peer)


if __name__ == "__main__":
    main()
