"""Fits and comparisons. Each is its result.json, with the library's handle for further work."""

from __future__ import annotations

import html
import json
import os
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from . import _plot, _predictions
from ._job import Job
from ._library import JSON, TEXT, Handle, call, encode, text
from ._outputs import Impacts, Table
from ._records import Array, Parameter, Record, Rows, parse

if TYPE_CHECKING:
    from ._plot import Axes

_FRAME_STYLE = "width:100%;height:44em;border:1px solid #8884;resize:vertical"


class Curve(Record):
    """One measured quantity of one experiment, beside the law. `curve` is the law's own line."""

    name: str
    file: str
    specimen: str | None
    experiment: int
    at: Array
    measured: Array
    fitted: Array
    residual: Array
    curve: Record


class Band(Record):
    """The law's line for one quantity, with its band. An open or unknown end is NaN."""

    name: str
    experiment: int
    at: Array
    value: Array
    low: Array
    high: Array


class Stored:
    """Every key of result.json is an attribute, and an item."""

    verdict: list[str]
    warnings: Rows
    unfinished: bool

    def __init__(self, json_text: str, handle: Handle | None = None) -> None:
        self._json = json_text
        self._handle = handle

    def __reduce__(self) -> tuple[type[Stored], tuple[str]]:
        return type(self), (self._json,)

    @cached_property
    def _record(self) -> Record:
        return parse(self._json)

    def _native(self) -> Handle:
        if not self._handle:
            self._handle = Handle("result", "result_parse", encode(self._json))
        return self._handle

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._record.__getattr__(name)

    def __getitem__(self, key: str) -> Any:
        return self._record[key]

    def __contains__(self, key: str) -> bool:
        return key in self._record

    def __dir__(self) -> Iterable[str]:
        return {*super().__dir__(), *self._record}

    def __repr__(self) -> str:
        return text("result_format", self._native(), TEXT).rstrip()

    def _repr_html_(self) -> str:
        """A frame keeps the report's styles and script apart from the notebook's."""
        page = self.to_html().replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (
            f'<div><iframe title="impactfit report" sandbox="allow-scripts" style="{_FRAME_STYLE}" '
            f'srcdoc="{html.escape(page)}"></iframe></div>'
        )

    def to_json(self) -> str:
        """The text of result.json."""
        return self._json

    def to_html(self) -> str:
        """The report, as one page that needs no other file."""
        return text("result_html", self._native())

    def save(self, folder: str | os.PathLike[str], force: bool = False) -> None:
        """Writes what the command would: result.json, report.html, the figures and the tables."""
        job = Job({"out": folder, "force": force})
        job.run_here(partial(call, "result_save", self._native(), job.options))

    def predict(self, speed: ArrayLike | str, **options: Any) -> Impacts:
        """The fitted law's impacts at these speeds, with bands. It takes `simulate`'s flags."""
        return _predictions.predict(speed, options, self._native())


class Result(Stored):
    """One fitted law. It prints as the command's summary, and shows its report in a notebook."""

    model: str
    quality: str
    parameters: dict[str, Parameter]
    base: dict[str, Parameter]
    experiments: Rows

    def _inferred(self, key: str) -> Record:
        return self._record.get("inference", {}).get(key) or Record()

    @property
    def material(self) -> dict[str, Parameter]:
        """The constants of the material, which need a radius."""
        return self._record.get("material") or Record()

    @property
    def groups(self) -> Rows:
        """The specimens, each with `name` and `parameters`."""
        return self._record.get("groups") or Rows()

    @property
    def links(self) -> Record:
        """The linked parameters, by name."""
        return self._record.get("links") or Record()

    @property
    def covariance_names(self) -> list[str]:
        """The free parameters, in the order of `covariance` and `correlation`."""
        return list(self._inferred("correlation").get("names", []))

    @property
    def covariance(self) -> Array | None:
        """In the linear view, with NaN where the data give none. None without intervals."""
        return self._inferred("covariance").get("matrix") if self.covariance_names else None

    @property
    def correlation(self) -> Array | None:
        return self._inferred("correlation").get("matrix") if self.covariance_names else None

    @cached_property
    def draws(self) -> Table | None:
        """An array for each parameter, from the posterior or the bootstrap; otherwise None."""
        columns = self._inferred("draws").get("parameters", {})
        return Table({name: one["values"] for name, one in columns.items()}) if columns else None

    @cached_property
    def curves(self) -> Rows:
        """A `Curve` for each quantity of each experiment, by number or as `curves["cor"]`."""
        specimens = {
            group.first_experiment + i: group.name
            for group in self.groups
            for i in range(group.experiment_count)
        }
        curves = Rows()
        for i, one in enumerate(self.experiments):
            whose = {
                "experiment": i,
                "file": one.file,
                "role": one.role,
                "specimen": specimens.get(i),
            }
            curves += (Curve(q, **whose, residual=q.measured - q.fitted) for q in one.quantities)
        return curves

    @cached_property
    def bands(self) -> Rows:
        """A `Band` for each curve that has one."""
        banded = (curve for curve in self.curves if "low" in curve.curve)
        return Rows(Band(c.curve, name=c.name, experiment=c.experiment) for c in banded)

    def plot(self, ax: Axes | Sequence[Axes] | None = None, quantity: str | None = None) -> Any:
        """Draws the data, the law and its band, with one quantity on each of the axes."""
        return _plot.plot_fits(ax, {self.model: self.curves}, quantity)


class Comparison(Stored):
    """Several fitted laws. Its predictions are the leader's, with bands that span its rivals."""

    @cached_property
    def ranking(self) -> Rows:
        """A `Result` for each law, best first, which also has `label`, `aicc` and `tied`."""
        return Rows(Result(json.dumps(fit)) for fit in json.loads(self._json)["ranking"])

    @property
    def best(self) -> Result:
        leader: Result = self.ranking[0]
        return leader

    def plot(self, ax: Axes | Sequence[Axes] | None = None, quantity: str | None = None) -> Any:
        """Draws every law over the data, with one quantity on each of the axes."""
        return _plot.plot_fits(ax, {fit.label: fit.curves for fit in self.ranking}, quantity)


def json_of(result: Handle) -> str:
    return text("result_format", result, JSON)
