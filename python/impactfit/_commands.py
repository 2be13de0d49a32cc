"""A function for each command. Its flags are keyword arguments, with `_` for `-`."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Callable, Literal, TypeVar, Union, overload

from numpy.typing import ArrayLike

from ._data import Columns, is_path, make_study
from ._errors import InputError
from ._job import Job, Progress
from ._library import CSV, JSON, TEXT, Handle, call, encode, text
from ._options import make_options
from ._outputs import Bouncing, Export, Impacts, Inspection, Shaking, Suggestion, Table
from ._predictions import predict
from ._records import Rows, parse
from ._results import Comparison, Result, Stored, json_of

Path = Union[str, os.PathLike[str]]
Law = Union[Path, Mapping[str, Any], Stored, None]
Values = Union[Mapping[str, Any], str, None]
Function = TypeVar("Function", bound=Callable[..., Any])
Kind = TypeVar("Kind", bound=Stored)


def _with_flags(function: Function) -> Function:
    """Adds the library's own list of the flags to a function's help."""
    flags = text("options_help", encode(function.__name__)).replace("  --", "      --")
    function.__doc__ = f"{function.__doc__}\n\n    Each flag is a keyword argument:\n\n{flags}"
    return function


def _study(
    command: str, kind: type[Kind], data: Sequence[Any], progress: Progress, options: dict[str, Any]
) -> Kind:
    study, job = make_study(data), Job(options)
    handle = job.run(partial(Handle, "result", command, study, job.options), progress)
    result = kind(json_of(handle), handle)
    if options.get("out") is not None:
        result.save(options["out"], options.get("force", False))
    return result


@_with_flags
def fit(*data: Any, progress: Progress = None, **options: Any) -> Result:
    """Fits one law. Nothing is written unless `out` names a folder.

    Each of `data` is a data file, a study file, a DataFrame, columns by name, an array, an
    `Experiment`, or a list of these. `model` is a law's name, or its definition as a dict.
    `progress` is True, False, or a function of the stage and the fraction done, which may return
    False to stop early.
    """
    return _study("fit", Result, data, progress, options)


@_with_flags
def compare(*data: Any, progress: Progress = None, **options: Any) -> Comparison:
    """Fits and ranks several laws. It takes what `fit` does."""
    return _study("compare", Comparison, data, progress, options)


def load(path: Path) -> Any:
    """Reads a result.json, or the one in a folder, as a `Result` or a `Comparison`."""
    handle = Handle("result", "result_read", encode(path))
    result = Result(json_of(handle), handle)
    return Comparison(result.to_json(), handle) if "ranking" in result else result


def _flag_for(law: Law) -> str:
    """A path is known by its spelling, so that a folder cannot hide a law of the same name."""
    if not isinstance(law, (str, os.PathLike)):
        return "from" if isinstance(law, Stored) else "model"
    name = os.fspath(law).lower()
    if name.endswith((".yaml", ".yml")):
        return "law"
    is_name = isinstance(law, str) and "/" not in name and not name.endswith(".json")
    return "model" if is_name else "from"


def _take_law(law: Law, parameters: Values, options: dict[str, Any]) -> Handle | None:
    """Puts the law among the options, and returns any result in memory that it comes from."""
    given = [("set", parameters), ("from", options.pop("from_", None))]
    given += [(_flag_for(one), one) for one in (law, options.pop("model", None))]
    for flag, value in given:
        if value is not None and options.get(flag) is not None:
            raise InputError(f"--{flag} is given twice; give it once")
        if value is not None:
            options[flag] = value
    return options.pop("from")._native() if isinstance(options.get("from"), Stored) else None


@overload
def simulate(
    law: Law = ...,
    /,
    parameters: Values = ...,
    *,
    speed: ArrayLike | str,
    trace: Literal[False] = ...,
    **options: Any,
) -> Impacts: ...


@overload
def simulate(
    law: Law = ...,
    /,
    parameters: Values = ...,
    *,
    speed: ArrayLike | str,
    trace: bool,
    **options: Any,
) -> Table: ...


@_with_flags
def simulate(
    law: Law = None,
    /,
    parameters: Values = None,
    *,
    speed: ArrayLike | str,
    trace: bool = False,
    **options: Any,
) -> Table:
    """Simulates an impact at each speed, or with `trace` the course of one.

    `law` is a name, a definition as a dict or a .yaml file, or a result or its path.
    """
    source = _take_law(law, parameters, options)
    if not trace:
        return predict(speed, options, source)
    options.pop("progress", None)
    job = Job({**options, "speed": speed}, source)
    details = parse(job.run_here(partial(text, "trace", job.options, JSON)))
    return Table(details.pop("trace"), details)


@_with_flags
def bounce(
    law: Law = None,
    /,
    parameters: Values = None,
    *,
    trace: bool = False,
    progress: Progress = None,
    **options: Any,
) -> Bouncing:
    """Drops a body on a fixed surface. The law is given as for `simulate`.

    `trace` adds each run's trajectory.
    """
    source = _take_law(law, parameters, options)
    job = Job(options, source)

    def work() -> Bouncing:
        drops = Handle("bouncing", "bounce", job.options)
        if options.get("out") is not None:
            call("bouncing_write", drops, encode(options["out"]))
        record = parse(text("bouncing_format", drops, JSON))
        if trace:
            for run, traced in zip(record.runs, parse(text("bouncing_trace", drops, JSON)).runs):
                run["trace"] = Table(traced.trace)
        return Bouncing(record, text("bouncing_format", drops, TEXT))

    return job.run(work, progress)


@_with_flags
def shake(
    law: Law = None, /, parameters: Values = None, *, progress: Progress = None, **options: Any
) -> Shaking:
    """Bounces a ball on a randomly vibrating plate. `--lambda` is spelt `lambda_`.

    The ball has a restitution `cor`, or a law that is given as for `simulate`.
    """
    source = _take_law(law, parameters, options)
    job = Job(options, source)

    def work() -> Shaking:
        runs = Handle("shaking", "shake", job.options)
        if options.get("out") is not None:
            call("shaking_write", runs, encode(options["out"]))
        return Shaking(parse(text("shaking_format", runs, JSON)), text("shaking_format", runs, CSV))

    return job.run(work, progress)


@_with_flags
def suggest(result: Stored | Path, **options: Any) -> Suggestion:
    """Says what to measure next, from a fit or a comparison."""
    handle = (result if isinstance(result, Stored) else load(result))._native()
    job, unheard = Job(options), make_options(options)

    def work() -> Suggestion:
        record = parse(text("suggest", handle, job.options, JSON))
        return Suggestion(record, text("suggest", handle, unheard, TEXT))

    return job.run(work)


@_with_flags
def export(law: Law = None, /, parameters: Values = None, *, to: str, **options: Any) -> Export:
    """A law for a simulator, or as source code. The law is given as for `simulate`.

    `out` also writes the file.
    """
    if to == "fmu" and options.get("out") is None:
        raise InputError("an FMU is an archive, which is no text; name its file with `out`")
    source = _take_law(law, parameters, options)
    job = Job({**options, "to": to}, source)
    details = parse(job.run(partial(text, "export", None, job.options, JSON)))
    exported = Export(details.text)
    exported.details = details
    return exported


def _inspect(data: Any, options: Handle, form: int) -> str:
    if is_path(data):
        return text("inspect", encode(data), options, form)
    return text("inspect_data", Columns(data, "data"), options, form)


def _inspect_unheard(data: Any, keywords: Mapping[str, Any], form: int) -> str:
    return _inspect(data, make_options({**keywords, "out": None}), form)


@_with_flags
def inspect(data: Any, **options: Any) -> Inspection:
    """Shows how one file or table is read, and the impacts in it."""
    job, again = Job(options), partial(_inspect_unheard, data, options)

    def work() -> Inspection:
        return Inspection(
            parse(_inspect(data, job.options, JSON)), again(TEXT), partial(again, CSV)
        )

    return job.run(work)


def models(**options: Any) -> Rows:
    """The laws, each with its `name`, `equations` and `parameters`. `law` adds one of your own."""
    laws: Rows = parse(text("describe_laws", None, make_options(options), JSON)).models
    return laws
