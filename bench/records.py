"""How the cost of a fit grows with the length of a record. The records are simulated."""
import json
import subprocess
import tempfile
from pathlib import Path

from measure import COMMAND, print_header, print_row, quickest, run

# Each awk rule prints row i of n. The law is a damper with k = 10 kN/m on 1 kg.
IMPACT = "s = t - 0.02; on = s > 0 && s < 0.0315; e = exp(-8 * s); x = on * e * sin(99.68 * s) / 99.68; " \
         "v = on * e * cos(99.68 * s) - 8 * x; "
RECORDS: dict[str, tuple[str, str, list[str]]] = {
    "pulse": ("time,force", "t = 0.07 * i / n; " + IMPACT + "print t, 1e4 * x + 16 * v + noise(0.9)",
              ["--speed", "1"]),
    "loop": ("displacement,force", "t = 0.02 + 0.0315 * i / n; " + IMPACT + "print x, 1e4 * x + 16 * v + noise(0.9)",
             ["--speed", "1"]),
    "cycle": ("time,displacement,force", "t = 5 * i / n; x = 0.004 - 0.005 * cos(6.283 * t); "
              "print t, x, (x > 0) * (1e4 * x + 6.28 * sin(6.283 * t)) + noise(0.9)", []),
    "track": ("time,position", "t = 4 * i / n; u = 6; while (t > u / 4.905) { t -= u / 4.905; u *= 0.85 } "
              "print 4 * i / n, u * t - 4.905 * t * t + noise(0.002)", []),
}


def write(path: Path, header: str, rule: str, rows: int) -> None:
    program = f'function noise(sd) {{ return 3.46 * sd * (rand() - 0.5) }} BEGIN {{ OFS = ","; OFMT = "%.9g"; ' \
              f'print "{header}"; for (i = 1; i < n; i++) {{ {rule} }} }}'
    with path.open("w") as file:
        subprocess.run(["awk", "-v", f"n={rows}", program], stdout=file, check=True)


def main() -> None:
    print_header("Fitting damper to 5 million rows, as a whole process on one thread", "Kind",
                 "CPU over that for 500,000 rows", "CPU (s)", "Peak memory (MB)", "result.json (kB)")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "simulated.csv"
        for kind, (header, rule, flags) in RECORDS.items():
            runs = []
            for rows in (500_000, 5_000_000):
                write(path, header, rule, rows)
                runs.append(quickest(lambda: run([COMMAND, "fit", path, "--model", "damper", "--mass", 1, *flags,
                                                  "--threads", 1, "--json", "--out", folder]), 2))
            short, long = runs
            assert json.loads(long.output)["experiments"][0]["kind"] == kind
            print_row(kind, f"{long.cpu / short.cpu:.1f}", f"{long.cpu:.1f}", f"{long.megabytes:.0f}",
                      len(long.output) // 1000)


if __name__ == "__main__":
    main()
