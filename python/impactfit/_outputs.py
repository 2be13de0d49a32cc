"""What the commands other than `fit` and `compare` return."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Iterable, Mapping
from ctypes import sizeof
from functools import cached_property
from typing import TYPE_CHECKING, Any, Callable

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _plot
from ._library import Handle, Impact, PredictionView, call, text
from ._records import Array, Record, Rows, parse

if TYPE_CHECKING:
    from ._plot import Axes

_QUANTITIES = ("cor", "duration", "max_compression", "peak_force")


class Table(Record):
    """Arrays of one length, by name, as pandas.DataFrame takes them.

    `details` holds what belongs to the whole table, and its keys are attributes too.
    """

    def __init__(self, columns: Mapping[str, Any], details: Record | None = None) -> None:
        super().__init__(columns)
        self.details = details or Record()

    def __getattr__(self, name: str) -> Any:
        details = vars(self).get("details", {})
        return details[name] if name in details and name not in self else super().__getattr__(name)

    def plot(self, ax: Axes | None = None, y: str | None = None, x: str | None = None) -> Axes:
        """Draws one column, with any band, against another: by default the first two."""
        first, second, *_ = self
        return _plot.plot_table(ax, self, x or first, y or second)


class Impacts(Table):
    """One impact at each speed. Where the bodies stay together, the four outputs are NaN.

    A fit with intervals adds `cor_low`, `cor_high` and so on.
    """

    speed: Array
    cor: Array
    duration: Array
    max_compression: Array
    peak_force: Array
    separated: NDArray[np.bool_]


class _Memory:
    """Lends NumPy an array of the library's, and keeps its owner alive meanwhile."""

    def __init__(self, owner: Handle, address: int, size: int) -> None:
        self._owner = owner
        self.__array_interface__ = {
            "version": 3,
            "data": (address, False),
            "shape": (size,),
            "typestr": "|u1",
        }


def _borrow(owner: Handle, address: int, count: int, item: DTypeLike) -> NDArray[Any]:
    return np.asarray(_Memory(owner, address, count * np.dtype(item).itemsize)).view(item)


def impacts_of(prediction: Handle, shape: tuple[int, ...]) -> Impacts:
    """Nothing is copied."""
    view = PredictionView(sizeof(PredictionView))
    call("view_prediction", prediction, view)
    impacts = _borrow(prediction, view.impacts, view.count, np.dtype(Impact))
    columns = {"speed": _borrow(prediction, view.speeds, view.count, float)}
    columns.update((name, impacts[name]) for name in (*_QUANTITIES, "separated"))
    if view.bands:
        ends = [f"{name}_{end}" for name in _QUANTITIES for end in ("low", "high")]
        bands = _borrow(prediction, view.bands, view.count * len(ends), float)
        columns.update(zip(ends, bands.reshape(-1, len(ends)).T))
    shaped = {name: column.reshape(shape) for name, column in columns.items()}
    return Impacts(shaped, parse(text("prediction_law", prediction)))


class _Told(Record):
    """A record that prints as the command's text."""

    def __init__(self, record: Record, told: str) -> None:
        super().__init__(record)
        self._told = told

    def __repr__(self) -> str:
        return self._told.rstrip()


class Suggestion(_Told):
    """What to measure next: `suggestions.speed`, `suggestions.repeats`, `advice` and more."""

    suggestions: Rows
    advice: list[str]


class Inspection(_Told):
    """How data are read: `kind`, `rows`, `columns`, `impacts` and more."""

    def __init__(self, record: Record, told: str, read_csv: Callable[[], str]) -> None:
        super().__init__(record, told)
        self._read_csv = read_csv

    @cached_property
    def table(self) -> Table:
        """The data in SI, under the standard names. They are read again for this."""
        header, *rows = csv.reader(io.StringIO(self._read_csv()))
        return Table({name: _csv_column(cells) for name, *cells in zip(header, *rows)})


def _csv_column(cells: list[str]) -> NDArray[Any]:
    try:
        return np.array([float(cell) if cell else math.nan for cell in cells])
    except ValueError:
        return np.array(cells)


class _Runs(_Told):
    """A key of the runs is an attribute too: of the only run, or else as a column."""

    runs: Rows

    def __getattr__(self, name: str) -> Any:
        runs = self.get("runs")
        if name in self or not runs or name not in runs[0]:
            return super().__getattr__(name)
        return runs[0][name] if len(runs) == 1 else getattr(runs, name)


class Bouncing(_Runs):
    """Drops: each run has `bounces`, `rest_time`, `contacts`, its `sweep`, and any `trace`."""

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws the trajectories if they were traced, and else the apex after each contact."""
        return _plot.plot_drops(ax, self.runs)


class Shaking(_Runs):
    """Statistics of a ball on a vibrating plate, such as `speed_over_v_wb`."""

    def plot(self, ax: Axes | None = None, y: str = "speed_over_v_wb", x: str = "control") -> Axes:
        """Draws a statistic of the runs, with its standard errors."""
        return _plot.plot_statistic(ax, self.runs, x, y)


class Export(str):
    """The text for a target. The keys of `details`, such as `settings`, are attributes too."""

    details: Record

    def __getattr__(self, name: str) -> Any:
        return vars(self).get("details", Record()).__getattr__(name)

    def __dir__(self) -> Iterable[str]:
        return [*super().__dir__(), *self.details]
