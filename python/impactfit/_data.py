"""Paths, arrays and DataFrames as the library's experiments."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Mapping, Sequence
from ctypes import POINTER, c_char_p, c_void_p
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError
from ._library import Data, Handle, call, encode
from ._options import check_no_unit, make_options

_HOW_TO_GIVE = 'give a path, a DataFrame, or columns by name as in {"speed": v, "cor": e}'


class Experiment:
    """Data with settings of their own, such as `speed` or `role`, among several experiments.

    `name` stands in for a file name, where the data are in memory.
    """

    def __init__(self, data: Any, name: str | None = None, **options: Any) -> None:
        self.data, self.name, self.options = data, name, options


def is_path(data: object) -> bool:
    return isinstance(data, (str, os.PathLike))


def _index_columns(data: Any) -> list[tuple[Any, Any]]:
    """An index with a name, such as the time, is a column too."""
    index, columns = data.index, getattr(data, "columns", ())
    names = [name for name in index.names if name is not None and name not in columns]
    return [(name, index.get_level_values(name)) for name in names]


def _named_columns(data: Any) -> list[tuple[Any, Any]]:
    if isinstance(data, Mapping):
        return list(data.items())
    if hasattr(data, "iloc"):  # from pandas
        own = list(data.items()) if data.ndim == 2 else [(data.name, data)]
        return _index_columns(data) + own
    if hasattr(data, "columns"):
        return [(name, data[name]) for name in getattr(data, "column_names", data.columns)]
    if not isinstance(data, np.ndarray) or not 1 <= data.ndim <= 2:
        raise InputError(f"data of the type {type(data).__name__} cannot be read; {_HOW_TO_GIVE}")
    if data.dtype.names:
        return [(name, data[name]) for name in data.dtype.names]
    return [(None, column) for column in data.reshape(len(data), -1).T]


def _header(name: object) -> str:
    """pandas numbers the columns that have no names, and holds a row of units in a tuple."""
    if isinstance(name, tuple):
        first, *rest = (str(part) for part in name)
        return " ".join([first, *(f"({part})" for part in rest if part)])
    return "" if name is None or isinstance(name, (int, np.integer)) else str(name)


def _is_missing(cell: object) -> bool:
    is_nan = isinstance(cell, (float, np.floating)) and np.isnan(cell)
    return cell is None or bool(is_nan) or type(cell).__name__ in ("NAType", "NaTType")


def _cell_text(cell: object) -> str:
    if _is_missing(cell):
        return ""
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def _column(header: str, values: Any) -> tuple[str, NDArray[Any]]:
    """Floats with NaN for an empty cell, or else an array of objects that are texts."""
    what = f'the column "{header}"'
    check_no_unit(values, what)
    cells = np.ma.asarray(values, dtype=object if isinstance(values, (list, tuple)) else None)
    if cells.ndim > 1 or cells.dtype.kind == "c":
        raise InputError(f"{what} must be one list of real numbers or of texts")
    if cells.dtype.kind == "m":
        if any(mark in header for mark in "([/"):
            raise InputError(f"{what} holds spans of time, so leave the unit out of its name")
        header, cells = f"{header} (s)", cells / np.timedelta64(1, "s")
    if cells.dtype.kind in "fiu":
        return header, np.ma.filled(cells.astype(float), np.nan)
    items = np.ma.ravel(cells).tolist() if cells.dtype.kind != "M" else list(cells.astype(str).flat)
    if all(_is_missing(c) or (isinstance(c, Real) and not isinstance(c, bool)) for c in items):
        numbers = [np.nan if _is_missing(cell) else cell for cell in items]
        return header, np.array(numbers, dtype=float).reshape(cells.shape)
    if any(np.ndim(cell) > 0 for cell in items if not isinstance(cell, str)):
        raise InputError(f"{what} must be one list of real numbers or of texts")
    return header, np.array([_cell_text(cell) for cell in items], dtype=object).reshape(cells.shape)


class Columns:
    """A table in memory, which ctypes takes as an ifit_data. A single value fills its column."""

    def __init__(self, data: Any, name: str) -> None:
        columns = [_column(_header(header), values) for header, values in _named_columns(data)]
        lengths = {header: len(cells) for header, cells in columns if cells.ndim > 0}
        if not lengths:
            raise InputError(f"{name} has no column with several rows; {_HOW_TO_GIVE}")
        if len(set(lengths.values())) > 1:
            listed = ", ".join(f'"{header}" has {length}' for header, length in lengths.items())
            raise InputError(f"the columns of {name} differ in length: {listed}")
        count, rows = len(columns), max(lengths.values())
        self._cells = [np.ascontiguousarray(np.broadcast_to(cells, rows)) for _, cells in columns]
        numbers, texts = (c_void_p * count)(), (POINTER(c_char_p) * count)()
        for i, cells in enumerate(self._cells):
            if cells.dtype == object:
                strings: Any = (c_char_p * rows)(*(encode(cell.strip()) for cell in cells))
                texts[i] = strings
            else:
                numbers[i] = cells.ctypes.data
        headers = (c_char_p * count)(*(encode(header) for header, _ in columns))
        table = Data(ctypes.sizeof(Data), encode(name), count, rows, headers, numbers, texts)
        self._as_parameter_ = ctypes.pointer(table)


def _experiments(inputs: Sequence[Any]) -> list[Experiment]:
    found = [
        one for data in inputs for one in (data if isinstance(data, (list, tuple)) else [data])
    ]
    bare = (isinstance(one, np.ndarray) and one.ndim == 1 and not one.dtype.names for one in found)
    if len(found) > 1 and all(bare):
        raise InputError(f"arrays without names could be anything; {_HOW_TO_GIVE}")
    return [one if isinstance(one, Experiment) else Experiment(one) for one in found]


def make_study(inputs: Sequence[Any]) -> Handle:
    study = Handle("study", "study_new")
    experiments = _experiments(inputs)
    for number, experiment in enumerate(experiments, 1):
        options = make_options(experiment.options)
        if is_path(experiment.data):
            call("study_add_file", study, encode(experiment.data), options)
        else:
            name = experiment.name or ("data" if len(experiments) == 1 else f"data {number}")
            call("study_add_data", study, Columns(experiment.data, name), options)
    return study
