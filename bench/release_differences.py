"""How the outputs of two binaries differ: not at all, within the solver's tolerance, or more."""
import json
import math
import re
from dataclasses import dataclass, field
from typing import Any

# A search stops at a small change of the cost, which is flat there: so errors agree more closely than values.
ERROR_TOLERANCE = 1e-3  # relative, of an rmse
INTERVAL_TOLERANCE = 0.05  # of a value or an interval's end, as a share of the interval's width
VALUE_TOLERANCE = 1e-3  # relative, of a value without a closed interval, and of numbers outside a fit
NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
EXCERPT = 70  # characters shown on either side of a difference


@dataclass
class Differences:
    beyond: list[str] = field(default_factory=list)  # the tolerance, or not in a number
    within: list[str] = field(default_factory=list)

    def add(self, tolerable: bool, text: str) -> None:
        (self.within if tolerable else self.beyond).append(text)


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def changed_leaves(old: Any, new: Any, path: str) -> list[tuple[str, Any, Any]]:
    """Every place where new lacks or changes something of old. Keys that new adds pass."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [leaf for key in old for leaf in changed_leaves(old[key], new.get(key, "<absent>"), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            return [(path, f"<{len(old)} items>", f"<{len(new)} items>")]
        return [leaf for i, (a, b) in enumerate(zip(old, new)) for leaf in changed_leaves(a, b, f"{path}/{i}")]
    return [] if old == new and is_number(old) == is_number(new) else [(path, old, new)]


def describe(path: str, old: Any, new: Any) -> str:
    return f"{path}: {str(old)[:2 * EXCERPT]} -> {str(new)[:2 * EXCERPT]}"


def fits_in(document: Any, path: str) -> dict[str, Any]:
    """The fits in a document, by path: itself, or those of a comparison."""
    if isinstance(document, dict) and {"parameters", "experiments", "solver"} <= document.keys():
        return {path: document}
    if not isinstance(document, (dict, list)):
        return {}
    children = document.items() if isinstance(document, dict) else enumerate(document)
    return {place: fit for key, child in children for place, fit in fits_in(child, f"{path}/{key}").items()}


def estimates_agree(old: dict[str, Any], new: dict[str, Any]) -> bool:
    if old["status"] != new.get("status"):
        return False
    if old["status"] == "undetermined":
        return True
    low, high = old.get("interval") or (None, None)
    width = 0 if low is None or high is None else high - low
    for a, b in zip((old["value"], low, high), (new.get("value"), *(new.get("interval") or (None, None)))):
        if not (is_number(a) and is_number(b)):
            if a != b:
                return False
        elif not math.isclose(a, b, rel_tol=VALUE_TOLERANCE, abs_tol=INTERVAL_TOLERANCE * width):
            return False
    return True


def disagreements(old: dict[str, Any], new: dict[str, Any], path: str) -> list[str]:
    """Where two fits differ in their warnings, errors, statuses, or determined values and intervals."""
    found = []
    codes = [[warning["code"] for warning in fit.get("warnings", [])] for fit in (old, new)]
    if codes[0] != codes[1]:
        found.append(describe(f"{path}/warnings", *codes))
    for i, (before, after) in enumerate(zip(old["experiments"], new["experiments"])):
        for place, a, b in changed_leaves(before.get("rmse"), after.get("rmse"), f"{path}/experiments/{i}/rmse"):
            if not (is_number(a) and is_number(b) and math.isclose(a, b, rel_tol=ERROR_TOLERANCE)):
                found.append(describe(place, a, b))
    for group in ("parameters", "base"):
        for name, estimate in old.get(group, {}).items():
            other = new.get(group, {}).get(name, {})
            if not estimates_agree(estimate, other):
                shown = ([e.get(key) for key in ("status", "value", "interval")] for e in (estimate, other))
                found.append(describe(f"{path}/{group}/{name}", *shown))
    return found


def compare_json(old: Any, new: Any, name: str, found: Differences, fit_moved: bool) -> None:
    old_fits, new_fits = fits_in(old, name), fits_in(new, name)
    for path in old_fits.keys() & new_fits.keys():
        found.beyond += disagreements(old_fits[path], new_fits[path], path)
    for path, a, b in changed_leaves(old, new, name):
        close = is_number(a) and is_number(b) and math.isclose(a, b, rel_tol=VALUE_TOLERANCE)
        found.add(close or (fit_moved and b != "<absent>"), describe(path, a, b))


def first_difference(old: str, new: str, name: str) -> str:
    at = next((i for i, (a, b) in enumerate(zip(old, new)) if a != b), min(len(old), len(new)))
    excerpt = slice(max(at - EXCERPT, old.rfind("\n", 0, at) + 1), at + EXCERPT)
    return f"{name}:{old.count(chr(10), 0, at) + 1}:\n      - {old[excerpt]!r}\n      + {new[excerpt]!r}"


def compare_text(old: str, new: str, name: str, found: Differences, fit_moved: bool) -> None:
    pairs = zip(NUMBER.findall(old), NUMBER.findall(new))
    close = NUMBER.sub("#", old) == NUMBER.sub("#", new) and all(
        math.isclose(float(a), float(b), rel_tol=VALUE_TOLERANCE) for a, b in pairs)
    found.add(close or fit_moved, first_difference(old, new, name))


def parsed(text: str) -> Any:
    """The JSON object in a text, or None."""
    try:
        return json.loads(text) if text.startswith("{") else None
    except ValueError:
        return None


def has_moved_fit(old: Any, new: Any) -> bool:
    """Whether a search ended elsewhere, or the intervals around it did."""
    new_fits = fits_in(new, "")
    return any(is_number(a) and is_number(b)
               for path, fit in fits_in(old, "").items() if path in new_fits
               for _, a, b in changed_leaves(fit["parameters"], new_fits[path]["parameters"], ""))


def compare(old: dict[str, str], new: dict[str, str]) -> Differences:
    """Compares outputs by name. Once a fit has moved, all that is drawn from it moves too, and only
    the exit statuses, the set of files and keys, and the fit's disagreements() are held."""
    found = Differences()
    found.beyond += [f"{name}: only from the {'older' if name in old else 'newer'}"
                     for name in sorted(old.keys() ^ new.keys())]
    changed = {name: (parsed(old[name]), parsed(new[name])) for name in old if name in new and old[name] != new[name]}
    fit_moved = any(has_moved_fit(*documents) for documents in changed.values())
    for name, (before, after) in changed.items():
        if name.endswith(".status"):
            found.beyond.append(describe(name, old[name], new[name]))
        elif before is not None and after is not None:
            compare_json(before, after, name, found, fit_moved)
        else:
            compare_text(old[name], new[name], name, found, fit_moved)
    return found
