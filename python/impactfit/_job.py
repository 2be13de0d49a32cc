"""One call of the library, with its progress, its warnings and Ctrl-C.

Python handles signals only in its main thread, and only between instructions. So the call runs in
another thread while this one polls the library's monitor. The library never calls into Python.
"""

from __future__ import annotations

import ctypes
import sys
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, wait
from typing import Any, Callable, Optional, TypeVar, Union

from ._errors import InputError, warn
from ._library import Handle, call, decode
from ._options import make_options

Answer = TypeVar("Answer")
Listener = Callable[[str, float], Optional[bool]]
Progress = Union[bool, Listener, None]

_POLL_SECONDS = 0.05
_QUIET_SECONDS = 1.0  # before a bar appears unasked
_BAR_WIDTH = 30
_LONGEST_STAGE = 64


class _Bar:
    """A line on standard error, which is wiped at the end."""

    def __init__(self, delay: float) -> None:
        self._start = time.monotonic() + delay
        self._line = ""

    def __call__(self, stage: str, fraction: float) -> None:
        bar = "#" * int(fraction * _BAR_WIDTH)
        line = f"{stage:<10} [{bar:<{_BAR_WIDTH}}] {fraction:4.0%}"
        if stage and line != self._line and time.monotonic() >= self._start:
            print(f"\r{line:<{len(self._line)}}", end="", file=sys.stderr, flush=True)
            self._line = line

    def wipe(self) -> None:
        if self._line:
            print(f"\r{' ' * len(self._line)}\r", end="", file=sys.stderr, flush=True)


def _in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _has_audience() -> bool:
    """Whether someone watches this thread's output, as nobody does a pool's worker."""
    pools = sys.modules.get("multiprocessing")
    if not _in_main_thread() or (pools and pools.parent_process()) or not sys.stderr:
        return False
    return "ipykernel" in sys.modules or sys.stderr.isatty()


def _listener_for(progress: Progress) -> Listener | None:
    if progress is None:
        return _Bar(_QUIET_SECONDS) if _has_audience() else None
    if isinstance(progress, bool):
        return _Bar(0) if progress else None
    if not callable(progress):
        raise InputError("progress: give True, False or a function of the stage and the fraction")
    return progress


class Job:
    """The options of a call, and the monitor that follows it."""

    def __init__(self, keywords: Mapping[str, Any], source: Handle | None = None) -> None:
        self.options = make_options(keywords)
        self._monitor = Handle("monitor", "monitor_new", self.options)
        self._source = source  # the options only point to it
        if source:
            call("options_use_result", self.options, source)

    def run(self, work: Callable[[], Answer], progress: Progress = False) -> Answer:
        """Does work that may be long, and then gives its warnings."""
        listener = _listener_for(progress)
        if not (listener or _in_main_thread()):
            return self.run_here(work)
        future: Future[Answer] = Future()
        thread = threading.Thread(target=self._fulfil, args=(future, work), daemon=True)
        try:
            if not _start(thread):
                return self.run_here(work)
            self._follow(future, listener)
        except BaseException:
            call("monitor_stop", self._monitor)
            raise
        finally:
            # A second Ctrl-C ends this wait. The thread then keeps all that it still uses.
            if thread.ident:
                thread.join()
            if isinstance(listener, _Bar):
                listener.wipe()
        return self.run_here(future.result)

    def run_here(self, work: Callable[[], Answer]) -> Answer:
        """The same in this thread, for work that is brief."""
        answer = work()
        code, message, index = ctypes.c_char_p(), ctypes.c_char_p(), 0
        while call("monitor_warning", self._monitor, index, code, message):
            warn(decode(code.value), decode(message.value))
            index += 1
        return answer

    def _fulfil(self, future: Future[Answer], work: Callable[[], Answer]) -> None:
        try:
            future.set_result(work())
        except BaseException as problem:
            future.set_exception(problem)

    def _follow(self, future: Future[Answer], listener: Listener | None) -> None:
        stage = ctypes.create_string_buffer(_LONGEST_STAGE)
        stopped = False
        while wait([future], _POLL_SECONDS).not_done:
            fraction = call("monitor_progress", self._monitor, stage, len(stage))
            if listener and not stopped and listener(decode(stage.value), fraction) is False:
                stopped = True
                call("monitor_stop", self._monitor)
        if listener and not stopped and not future.exception():
            listener("done", 1.0)


def _start(thread: threading.Thread) -> bool:
    """False if the system has no thread to spare."""
    try:
        thread.start()
    except RuntimeError:
        return False
    return True
