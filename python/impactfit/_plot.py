"""Drawing on matplotlib's axes. matplotlib is imported only to make axes that were not given."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ._errors import InputError
from ._records import Array, Record, Rows

Axes = Any  # matplotlib is optional, and its older releases have no types

_PANEL_INCHES = (4.8, 3.6)
_MOST_ACROSS = 3
_MOST_IN_LEGEND = 12
_MOST_LARGE_MARKS = 200
# Rows that differ in one of these do not lie on the law's line, which is for the middle value.
_OWN_LOADINGS = {"conditions", "mass", "gravity"}
_UNITS = {
    "speed": "m/s",
    "velocity": "m/s",
    "time": "s",
    "duration": "s",
    "compression": "m",
    "max_compression": "m",
    "force": "N",
    "peak_force": "N",
}


def _new_axes(count: int) -> list[Axes]:
    try:
        from matplotlib import pyplot
    except ImportError as problem:
        raise ImportError("plots need matplotlib: pip install matplotlib") from problem
    across = min(count, _MOST_ACROSS)
    down = -(-count // across)
    size = (_PANEL_INCHES[0] * across, _PANEL_INCHES[1] * down)
    figure = pyplot.figure(figsize=size, constrained_layout=True)
    return [figure.add_subplot(down, across, i + 1) for i in range(count)]


def _literal(text: str) -> str:
    """matplotlib would read what lies between two dollar signs as mathematics."""
    return text.replace("$", r"\$")


def _label(name: str, unit: str | None) -> str:
    return _literal(name.replace("_", " ") + (f" ({unit})" if unit else ""))


def _legend(ax: Axes) -> None:
    if 0 < len(ax.get_legend_handles_labels()[1]) <= _MOST_IN_LEGEND:
        ax.legend(fontsize="small")


def _band(ax: Axes, at: Array, low: Array, high: Array, colour: object) -> None:
    """Strip by strip, since the axis of a loop runs both ways. Open ends leave a gap."""
    turns = np.flatnonzero(np.diff(np.sign(np.diff(at)))) + 1
    for start, end in zip([0, *turns], [*turns, len(at) - 1]):
        part = slice(start, end + 1)
        ax.fill_between(at[part], low[part], high[part], color=colour, alpha=0.2, linewidth=0)


def _draw_curve(ax: Axes, curve: Record, label: str | None) -> object:
    law = curve.curve
    (line,) = ax.plot(law.at, law.value, label=label)
    if "low" in law:
        _band(ax, law.at, law.low, law.high, line.get_color())
    if curve.keys() & _OWN_LOADINGS:
        own = label and f"{label}, at each row's conditions"
        ax.plot(curve.at, curve.fitted, "_", markersize=12, color=line.get_color(), label=own)
    return line.get_color()


def _draw_data(ax: Axes, curve: Record, label: str | None, colour: object) -> None:
    ax.errorbar(
        curve.at,
        curve.measured,
        curve.get("sd"),
        fmt="o" if curve.role == "fit" else "x",
        markersize=4 if len(curve.at) <= _MOST_LARGE_MARKS else 1.5,
        color=colour,
        label=label,
    )
    ax.set(xlabel=_label(curve.axis, curve.axis_unit), ylabel=_label(curve.name, curve.unit))


def _draw_panel(ax: Axes, laws: Mapping[str, list[Record]]) -> None:
    """One law has a colour for each experiment, and several have a colour each."""
    (name, leading), *others = laws.items()
    if not others:
        for curve in leading:
            is_alone = len(leading) == 1
            colour = _draw_curve(ax, curve, _literal(name) if is_alone else None)
            _draw_data(
                ax, curve, _literal(curve.specimen or curve.file), "black" if is_alone else colour
            )
    else:
        for name, curves in laws.items():
            at = np.concatenate([[*curve.curve.at, np.nan] for curve in curves])
            value = np.concatenate([[*curve.curve.value, np.nan] for curve in curves])
            ax.plot(at, value, label=_literal(name))
        for curve in leading:
            _draw_data(ax, curve, None, "black")
    _legend(ax)


def plot_fits(ax: Axes | Sequence[Axes], laws: Mapping[str, Rows], quantity: str | None) -> Any:
    """A panel for each quantity, for as many as there are axes."""
    panels = list(dict.fromkeys((c.name, c.axis) for c in next(iter(laws.values()))))
    chosen = [panel for panel in panels if quantity in (None, panel[0])]
    if not chosen:
        known = ", ".join(name for name, _ in panels)
        raise InputError(f"the result has no quantity {quantity!r}; it has: {known}")
    axes = _new_axes(len(chosen)) if ax is None else list(np.ravel(ax))
    for one, panel in zip(axes, chosen):
        curves = {law: [c for c in all_ if (c.name, c.axis) == panel] for law, all_ in laws.items()}
        _draw_panel(one, {law: found for law, found in curves.items() if found})
    return axes[0] if len(axes) == 1 else np.array(axes)


def plot_table(ax: Axes | None, table: Mapping[str, Array], x: str, y: str) -> Axes:
    ax = ax or _new_axes(1)[0]
    at = table[x].ravel()
    (line,) = ax.plot(at, table[y].ravel(), marker="o" if len(at) == 1 else None)
    if f"{y}_low" in table:
        _band(ax, at, table[f"{y}_low"].ravel(), table[f"{y}_high"].ravel(), line.get_color())
    ax.set(xlabel=_label(x, _UNITS.get(x)), ylabel=_label(y, _UNITS.get(y)))
    return ax


def plot_drops(ax: Axes | None, runs: Rows) -> Axes:
    ax = ax or _new_axes(1)[0]
    for run in runs:
        label = ", ".join(f"{name} = {value:.4g}" for name, value in run.sweep.items()) or None
        if "trace" in run:
            ax.plot(run.trace.time, run.trace.position, label=label)
            ax.set(xlabel="time (s)", ylabel="position (m)")
        else:
            ax.plot(run.contacts.contact, run.contacts.apex, "o-", label=label)
            ax.set(xlabel="contact", ylabel="apex (m)")
    _legend(ax)
    return ax


def plot_statistic(ax: Axes | None, runs: Rows, x: str, y: str) -> Axes:
    ax = ax or _new_axes(1)[0]
    ax.errorbar(getattr(runs, x), getattr(runs, y), getattr(runs, f"{y}_se", None), fmt="o")
    ax.set(xlabel=_label(x, None), ylabel=_label(y, None))
    return ax
