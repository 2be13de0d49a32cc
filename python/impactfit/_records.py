"""The library's JSON as attributes and arrays. A key that it gains needs no change here."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


class Record(dict[str, Any]):
    """A dict whose keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        raise AttributeError(f"there is no {name!r} here, only: {', '.join(self) or 'nothing'}")

    def __dir__(self) -> Iterable[str]:
        return [*super().__dir__(), *filter(str.isidentifier, self)]


class Parameter(Record):
    """A fitted value in SI. An open end of its interval is infinite."""

    value: float
    interval: tuple[float, float]
    status: str
    unit: str

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        low, high = self.interval
        value = f"{self.value:.6g} {self.unit}".rstrip()
        return f"<{value}, {low:.6g} to {high:.6g}, {self.status}>"


class Rows(list[Any]):
    """A list of records. An attribute gives a column, and a name in brackets gives a row."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        cells = [getattr(row, name) for row in self]
        if all(map(_is_number, cells)):
            return np.array(cells, dtype=float)
        return np.array(cells) if all(type(cell) is bool for cell in cells) else cells

    @overload
    def __getitem__(self, key: SupportsIndex | str) -> Any: ...

    @overload
    def __getitem__(self, key: slice) -> Rows: ...

    def __getitem__(self, key: SupportsIndex | str | slice) -> Any:
        if isinstance(key, slice):
            return Rows(super().__getitem__(key))
        if not isinstance(key, str):
            return super().__getitem__(key)
        names = [getattr(row, "label", None) or getattr(row, "name", None) for row in self]
        if names.count(key) != 1:
            raise KeyError(f"{names.count(key)} are named {key!r}; pick by number from {names}")
        return self[names.index(key)]


def _is_number(value: object) -> bool:
    return value is None or type(value) in (int, float)


def _interval(low: float | None, high: float | None) -> tuple[float, float]:
    return -math.inf if low is None else float(low), math.inf if high is None else float(high)


def _convert_list(items: list[Any]) -> Any:
    if items and all(map(_is_number, items)):
        return np.array(items, dtype=float)
    cells = [_convert_list(item) if type(item) is list else item for item in items]
    if cells and all(isinstance(c, np.ndarray) and c.shape == cells[0].shape for c in cells):
        return np.array(cells)
    return Rows(cells) if all(isinstance(cell, Record) for cell in cells) else cells


def _convert_map(pairs: list[tuple[str, Any]]) -> Record:
    record = Record(pairs)
    for key, value in pairs:
        if type(value) is list:
            is_interval = key == "interval" and len(value) == 2 and all(map(_is_number, value))
            record[key] = _interval(*value) if is_interval else _convert_list(value)
    if not record.keys() >= {"value", "interval", "status", "unit"}:
        return record
    return Parameter(record, value=math.nan if record.value is None else float(record.value))


def parse(text: str) -> Record:
    """Maps become records, and lists of numbers become arrays with NaN for null."""
    record: Record = json.loads(text, object_pairs_hook=_convert_map)
    return record
