"""Reports, plots, and the manual's code."""

from __future__ import annotations

import html
import os
import re
import runpy
import sys
from typing import Any

import numpy as np
import pytest
from support import QUICK, ROOT, ball, impacts

import impactfit


def test_a_notebook_gets_the_whole_report_and_a_title_stays_text() -> None:
    result = impactfit.fit(impacts(), **QUICK, title='"><script>alert(1)</script>')
    (page,) = re.findall('srcdoc="([^"]*)"></iframe></div>$', result._repr_html_())
    assert "<svg" in html.unescape(page) and "<script>alert" not in html.unescape(page)
    assert result.verdict[0] in repr(result)


def test_plots_draw_the_numbers_on_the_axes_that_they_are_given() -> None:
    figure = pytest.importorskip("matplotlib.figure").Figure()
    fit, predicted, drops = figure.subplots(3)
    assert ball().plot(fit, "duration") is fit
    law, data = fit.lines
    assert np.array_equal(law.get_ydata(), ball().bands["duration"].value)
    assert np.array_equal(data.get_ydata(), ball().curves["duration"].measured)
    assert fit.get_ylabel() == "duration (s)" and len(fit.collections) == 1
    table = ball().predict([1, 2, 3])
    assert np.array_equal(table.plot(predicted).lines[0].get_ydata(), table.cor)
    assert len(impactfit.bounce(ball(), height=1, contacts=3).plot(drops).lines[0].get_ydata()) == 3
    with pytest.raises(impactfit.InputError, match="cor, duration"):
        ball().plot(fit, "force")


def test_a_plot_without_matplotlib_says_so(monkeypatch: pytest.MonkeyPatch) -> None:
    modules: dict[str, Any] = sys.modules
    monkeypatch.setitem(modules, "matplotlib", None)
    with pytest.raises(ImportError, match="pip install matplotlib"):
        ball().plot()


def test_the_example_finds_its_truth(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sys, "argv", ["fit.py"])
    result = runpy.run_path(str(ROOT / "examples/fit.py"))["result"]
    assert result.model == "hunt-crossley"
    assert result.parameters["p"].value == pytest.approx(1.5, abs=0.03)


def test_the_manual_runs_and_shows_what_the_benchmark_times() -> None:
    manual = (ROOT / "docs/python.md").read_text()
    blocks = re.findall("```python\n(.*?)```", manual, re.DOTALL)
    timed = [path.read_text() for path in sorted(ROOT.glob("bench/baselines/*_damper.py"))]
    assert blocks[-2:] == timed
    os.symlink(ROOT / "datasets", "datasets")
    exec("".join(blocks[:-1]), {})
