"""The forms that data and settings take, and those that are refused."""

from __future__ import annotations

import pickle
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support import QUICK, ball, impacts, values

import impactfit


def fitted(*data: Any, **options: Any) -> Any:
    return values(impactfit.fit(*data, **QUICK, **options))


class Quantity(np.ndarray):  # type: ignore[type-arg]
    """As pint, astropy and unyt have them."""

    unit = "km/h"

    def to(self) -> None:
        pass


def test_every_form_of_a_table_gives_the_same_fit() -> None:
    data = impacts()
    expected, matrix = fitted(data), np.column_stack(list(data.values()))
    assert fitted({name: column.tolist() for name, column in data.items()}) == expected
    assert (
        fitted({name: list(map(str, column.tolist())) for name, column in data.items()}) == expected
    )
    assert fitted(matrix.view([(name, float) for name in data]).ravel()) == expected
    assert fitted(matrix, column={"speed": 1, "cor": 2, "duration": "3 ms"}) == expected


def test_every_form_of_a_gap_is_an_empty_cell() -> None:
    data = impacts()
    gap = np.arange(12) == 4
    expected = fitted({**data, "cor": np.where(gap, np.nan, data["cor"])})
    assert expected != fitted(data)
    assert fitted({**data, "cor": np.ma.masked_array(data["cor"], gap)}) == expected
    assert fitted({**data, "cor": [None if g else e for g, e in zip(gap, data["cor"])]}) == expected


def test_a_data_frame_brings_its_index_its_texts_and_its_spans_of_time() -> None:
    pandas = pytest.importorskip("pandas")
    data = impacts()
    nanoseconds = np.round(data.pop("duration (ms)") * 1e6)
    frame = pandas.DataFrame({**data, "duration": pandas.to_timedelta(nanoseconds)})
    frame["material"] = pandas.Categorical(["steel", "glass"] * 6)
    frame["cor"] = frame["cor"].astype("Float64")
    frame.loc[2, "cor"] = pandas.NA
    data["cor"][2] = np.nan
    steel = {name: column[::2] for name, column in {**data, "duration": nanoseconds / 1e9}.items()}
    assert fitted(frame.set_index("speed"), rows={"material": "steel"}) == fitted(steel)
    assert list(pandas.DataFrame(ball().predict([1, 2]))["speed"]) == [1, 2]


def test_experiments_have_settings_of_their_own() -> None:
    check = impactfit.Experiment(impacts(2), "check", role="validate")
    result = impactfit.fit([impacts(), check], **QUICK)
    assert result.experiments.file == ["data 1", "check"]
    assert result.parameters["k"].value == pytest.approx(fitted(impacts())["k"][0], rel=1e-4)
    with pytest.raises(KeyError, match="2 are named 'cor'"):
        result.curves["cor"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cor": [0.5, 0.4]}, 'differ in length: "speed" has 12, "cor" has 2'),
        ({"cor": np.ones((12, 2))}, "one list of real numbers"),
        ({"cor": [[1], [1, 2]] * 6}, "one list of real numbers"),
        ({"cor": np.ones(12, complex)}, "one list of real numbers"),
        ({"cor": [0.5] * 11 + ["0.5O"]}, "line 12.*0.5O"),
        ({"cor": np.full(12, np.inf)}, "infinite"),
        ({"speed": np.ones(12).view(Quantity)}, "not a quantity"),
        ({"duration (ms)": np.ones(12, "m8[ms]")}, "leave the unit out"),
        ({"a\0b": np.ones(12)}, "null character"),
    ],
)
def test_a_wrong_column_is_named(change: dict[str, Any], message: str) -> None:
    with pytest.raises(impactfit.InputError, match=message):
        fitted({**impacts(), **change})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mas": 1}, 'nearest known one is "mass"'),
        ({"mass": [1, 5]}, "not a list of 2"),
        ({"mass": {"a": 1}}, "no entry named"),
        ({"mass": float("nan")}, "--mass"),
        ({"mass": object()}, "neither text nor a real number"),
        ({"mass": np.ones(()).view(Quantity)}, "not a quantity"),
        ({"fix": {"p": (1, 5)}}, "not a list of 2"),
        ({"lines": (1, 5)}, "part of a file"),
        ({"flights": 5}, "does not apply"),
        ({"model": {"name": "a", "parameters": {"k": "N/m"}, "force": "k * y"}}, '"y"'),
        ({"progress": "yes"}, "progress"),
    ],
)
def test_a_wrong_setting_is_named(options: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message) as caught:
        impactfit.fit(impacts(), **options)
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), impactfit.InputError)


@pytest.mark.parametrize("data", [None, {}, "absent.csv", [[1, 0.5], [2, 0.4]], [np.ones(3)] * 2])
def test_what_is_no_table_is_refused(data: Any) -> None:
    with pytest.raises(impactfit.InputError):
        impactfit.fit(data)


@pytest.mark.parametrize("speed", [[], [1, -1], [np.nan], [1, None], [1j], np.ma.masked_all(2)])
def test_what_is_no_speed_is_refused(speed: Any) -> None:
    with pytest.raises(impactfit.InputError, match="speed"):
        ball().predict(speed)


def test_a_foreign_file_is_replaced_only_by_force() -> None:
    Path("report.html").write_text("mine")
    with pytest.raises(impactfit.InputError, match="force"):
        ball().save(".")
    assert Path("report.html").read_text() == "mine"
    ball().save(".", force=True)
    assert impactfit.load("result.json").model == "hunt-crossley"


def test_warnings_have_a_code_and_point_at_the_caller() -> None:
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        ball().predict([50.0])
        impactfit.fit(impacts(), model="spring-dashpot", uncertainty="linear")
    codes = {
        one.message.code for one in heard if isinstance(one.message, impactfit.ImpactfitWarning)
    }
    assert codes >= {"extrapolation", "poor-fit"}
    assert {one.filename for one in heard} == {__file__}
