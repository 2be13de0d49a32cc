"""The package in a host that has threads, signals and child processes of its own."""

from __future__ import annotations

import gc
import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest
from support import BALL, QUICK, ROOT, ball, impacts, values

import impactfit

# Each takes minutes if nothing stops it.
LONG: dict[str, Any] = {**BALL, "uncertainty": "bootstrap", "replicates": 10000, "model": "bw-shc"}
LONG_SHAKE: dict[str, Any] = {"cor": 0.5, "lambda_": 1, "tau_corr": 2, "flights": 1e9}


def fit_on_threads(seed: int) -> impactfit.Result:
    return impactfit.fit(impacts(seed), **BALL, uncertainty="linear", threads=2)


def test_pools_fit_after_the_parent_has() -> None:
    seeds = [1, 2, 3]
    expected = [values(fit_on_threads(seed)) for seed in seeds]
    with multiprocessing.get_context("fork").Pool(2) as children:
        assert list(map(values, children.map_async(fit_on_threads, seeds).get(120))) == expected
    with ThreadPoolExecutor(3) as threads:
        assert list(map(values, threads.map(fit_on_threads, seeds))) == expected


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_child_fits_while_the_parent_does() -> None:
    found = []

    def fork_and_stop(stage: str, fraction: float) -> bool:
        with multiprocessing.get_context("fork").Pool(1) as child:
            found.append(child.apply_async(fit_on_threads, [1]).get(120))
        return False

    assert impactfit.shake(**LONG_SHAKE, progress=fork_and_stop).unfinished
    assert values(found[0]) == values(fit_on_threads(1))


def test_ctrl_c_stops_a_fit_and_leaves_nothing_running() -> None:
    def interrupt(stage: str, fraction: float) -> None:
        os.kill(os.getpid(), signal.SIGINT)

    before, threads = (
        signal.signal(signal.SIGINT, signal.default_int_handler),
        threading.active_count(),
    )
    try:
        with pytest.raises(KeyboardInterrupt):
            impactfit.fit(ROOT / "datasets/cart.csv", **LONG, progress=interrupt, out="a")
    finally:
        signal.signal(signal.SIGINT, before)
    assert threading.active_count() == threads and not os.path.exists("a")


def test_other_threads_run_during_a_call() -> None:
    """Only Python code in a third thread can end this call."""
    begun, answered = threading.Event(), threading.Event()

    def go_on(stage: str, fraction: float) -> bool:
        if fraction > 0 or stage:
            begun.set()
        return not answered.is_set()

    def answer() -> None:
        begun.wait(120)
        answered.set()

    with ThreadPoolExecutor(1) as threads:
        threads.submit(answer)
        assert impactfit.shake(**LONG_SHAKE, progress=go_on).unfinished


def test_progress_is_shown_and_wiped_or_kept_quiet(capsys: pytest.CaptureFixture[str]) -> None:
    impactfit.fit(impacts(), **QUICK)
    assert capsys.readouterr() == ("", "")
    impactfit.fit(impacts(), **QUICK, progress=True)
    *_, last, wiped, _ = capsys.readouterr().err.split("\r")
    assert last.endswith("100%") and wiped.isspace()


def test_a_host_without_threads_still_fits(monkeypatch: pytest.MonkeyPatch) -> None:
    def refuse(thread: threading.Thread) -> None:
        raise RuntimeError("can't start new thread")

    expected = values(fit_on_threads(1))
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert values(fit_on_threads(1)) == expected


def test_an_array_outlives_its_table() -> None:
    speeds = np.linspace(1, 5, 5000)
    cor = ball().predict(speeds, bands=False).cor[::2]
    expected = cor.copy()
    gc.collect()
    ball().predict(speeds[::-1], bands=False)
    assert np.array_equal(cor, expected)


def test_every_handle_is_released_at_once() -> None:
    """Without the collector, which does not feel the library's memory and so may come late."""
    handle = impactfit._library.Handle

    def living() -> int:
        return sum(type(one) is handle for one in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = living()
        result = pickle.loads(pickle.dumps(impactfit.fit(impacts(), **QUICK)))
        result.predict(np.linspace(1, 2, 600))
        impactfit.bounce(result, height=0.1, contacts=2)
        del result
        assert living() == before
    finally:
        gc.enable()
