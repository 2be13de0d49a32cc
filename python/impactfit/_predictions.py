"""Impacts at an array of speeds, which pass to the library and back without text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ._job import Job
from ._library import Handle
from ._options import check_no_unit
from ._outputs import Impacts, impacts_of

_MOST_BRIEF_IMPACTS = 512  # take about a millisecond, so a thread to watch them is a waste


def _numbers(speed: Any) -> np.ndarray[Any, Any] | None:
    """None for what only the library can read or reject, such as "1:5:9" or ["10 km/h"]."""
    check_no_unit(speed, "speed")
    try:
        array = np.ma.asarray(speed)
    except ValueError:
        return None
    if array.dtype.kind not in "fiu":
        return None
    return np.ascontiguousarray(np.ma.filled(array.astype(float, copy=False), np.nan))


def predict(speed: Any, options: Mapping[str, Any], source: Handle | None) -> Impacts:
    keywords = dict(options)
    progress = keywords.pop("progress", None)
    speeds = _numbers(speed)
    job = Job(keywords if speeds is not None else {**keywords, "speed": speed}, source)

    def work() -> Handle:
        array = (None, 0) if speeds is None else (speeds.ctypes.data, speeds.size)
        return Handle("prediction", "predict", job.options, *array)

    is_brief = speeds is not None and speeds.size <= _MOST_BRIEF_IMPACTS and not progress
    prediction = job.run_here(work) if is_brief else job.run(work, progress)
    return impacts_of(prediction, (-1,) if speeds is None else speeds.shape)
