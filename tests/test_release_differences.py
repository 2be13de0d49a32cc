"""bench/against_release.py tells a harmless difference from one that matters."""
import json
import sys
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "bench"))

from release_differences import compare  # noqa: E402

RESULT = (ROOT / "tests/compatibility/v1_kinds/results/impacts/result.json").read_text()
OLD = {"1.status": "0", "1.stdout": "k 10003.2 determined\n", "result.json": RESULT}


def verdict(new: dict[str, str]) -> str:
    found = compare(OLD, new)
    return "different" if found.beyond else "close" if found.within else "identical"


def with_value(path: str, value: Any) -> dict[str, str]:
    """OLD with one value of its result replaced, or with None removed."""
    document = place = json.loads(RESULT)
    *parents, key = path.split("/")
    for parent in parents:
        place = place[int(parent) if parent.isdigit() else parent]
    place[key] = value
    if value is None:
        del place[key]
    return {**OLD, "result.json": json.dumps(document, sort_keys=True)}


class Verdicts(unittest.TestCase):
    def test_results(self) -> None:
        # The stored k is 10003.19, from 9958.2 to 10048.5, and the rmse of cor 0.0019328.
        for path, value, expected in [
            ("new_key", 1, "identical"),
            ("seed", None, "different"),
            ("title", "another", "different"),
            ("parameters/k/value", 10005, "close"),
            ("parameters/k/value", 10030, "different"),
            ("parameters/k/interval", [9958.2, None], "different"),
            ("parameters/k/status", "at-bound", "different"),
            ("experiments/0/rmse/cor", 0.001933, "close"),
            ("experiments/0/rmse/cor", 0.00194, "different"),
            ("warnings", [{"code": "undetermined"}], "different"),
        ]:
            with self.subTest(path=path, value=value):
                self.assertEqual(verdict(with_value(path, value)), expected)

    def test_other_outputs(self) -> None:
        for name, text, expected in [
            ("1.status", "2", "different"),
            ("1.stdout", "k 10003.3 determined\n", "close"),
            ("1.stdout", "k 10103.2 determined\n", "different"),
            ("1.stdout", "k 10003.2 undetermined\n", "different"),
            ("extra.csv", "", "different"),
        ]:
            with self.subTest(name=name, text=text):
                self.assertEqual(verdict({**OLD, name: text}), expected)


if __name__ == "__main__":
    unittest.main()
