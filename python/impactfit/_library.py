"""The C library's public API, through ctypes, which releases the GIL during each call."""

from __future__ import annotations

import ctypes
import os
from ctypes import POINTER, c_bool, c_char, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any, Callable

from ._errors import Error, InputError

TEXT, JSON, CSV = range(3)  # ifit_format
_BAD_INPUT = 2  # ifit_status


class _Error(ctypes.Structure):
    _fields_ = (("status", c_int), ("message", c_char * 1020))


class Data(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("name", c_char_p),
        ("column_count", c_size_t),
        ("row_count", c_size_t),
        ("headers", POINTER(c_char_p)),
        ("numbers", POINTER(c_void_p)),
        ("texts", POINTER(POINTER(c_char_p))),
    )


class Impact(ctypes.Structure):
    _fields_ = (
        ("separated", c_bool),
        ("cor", c_double),
        ("duration", c_double),
        ("max_compression", c_double),
        ("peak_force", c_double),
    )


class PredictionView(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("count", c_size_t),
        ("speeds", c_void_p),
        ("impacts", c_void_p),
        ("bands", c_void_p),
    )


_HANDLE = _TEXT = c_void_p
_ERROR, _DATA, _STRINGS = POINTER(_Error), POINTER(Data), POINTER(c_char_p)

# What each function returns, and then what it takes.
_PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "options_new": (_HANDLE,),
    "options_set_items": (c_bool, _HANDLE, c_char_p, c_char_p, _STRINGS, c_size_t, _ERROR),
    "options_use_result": (c_bool, _HANDLE, _HANDLE, _ERROR),
    "options_help": (_TEXT, c_char_p, _ERROR),
    "monitor_new": (_HANDLE, _HANDLE),
    "monitor_progress": (c_double, _HANDLE, c_char_p, c_size_t),
    "monitor_stop": (None, _HANDLE),
    "monitor_warning": (c_bool, _HANDLE, c_size_t, _STRINGS, _STRINGS),
    "describe_laws": (_TEXT, c_char_p, _HANDLE, c_int, _ERROR),
    "inspect": (_TEXT, c_char_p, _HANDLE, c_int, _ERROR),
    "inspect_data": (_TEXT, _DATA, _HANDLE, c_int, _ERROR),
    "study_new": (_HANDLE,),
    "study_add_file": (c_bool, _HANDLE, c_char_p, _HANDLE, _ERROR),
    "study_add_data": (c_bool, _HANDLE, _DATA, _HANDLE, _ERROR),
    "fit": (_HANDLE, _HANDLE, _HANDLE, _ERROR),
    "compare": (_HANDLE, _HANDLE, _HANDLE, _ERROR),
    "result_read": (_HANDLE, c_char_p, _ERROR),
    "result_parse": (_HANDLE, c_char_p, _ERROR),
    "result_format": (_TEXT, _HANDLE, c_int, _ERROR),
    "result_html": (_TEXT, _HANDLE, _ERROR),
    "result_save": (c_bool, _HANDLE, _HANDLE, _ERROR),
    "predict": (_HANDLE, _HANDLE, c_void_p, c_size_t, _ERROR),
    "view_prediction": (c_bool, _HANDLE, POINTER(PredictionView)),
    "prediction_law": (_TEXT, _HANDLE, _ERROR),
    "trace": (_TEXT, _HANDLE, c_int, _ERROR),
    "suggest": (_TEXT, _HANDLE, _HANDLE, c_int, _ERROR),
    "export": (_TEXT, _HANDLE, _HANDLE, c_int, _ERROR),
    "bounce": (_HANDLE, _HANDLE, _ERROR),
    "bouncing_format": (_TEXT, _HANDLE, c_int, _ERROR),
    "bouncing_trace": (_TEXT, _HANDLE, c_int, _ERROR),
    "bouncing_write": (c_bool, _HANDLE, c_char_p, _ERROR),
    "shake": (_HANDLE, _HANDLE, _ERROR),
    "shaking_format": (_TEXT, _HANDLE, c_int, _ERROR),
    "shaking_write": (c_bool, _HANDLE, c_char_p, _ERROR),
    **{
        f"{kind}_free": (None, _HANDLE)
        for kind in ("options", "monitor", "study", "result", "prediction", "bouncing", "shaking")
    },
}


def _open() -> ctypes.CDLL:
    path = os.environ.get("IMPACTFIT_LIBRARY") or str(Path(__file__).with_name("libimpactfit.so"))
    try:
        return ctypes.CDLL(path)
    except OSError as problem:
        raise ImportError(
            f"impactfit cannot load its C library: {problem}. Install the package with pip, on a "
            "system that has the libraries it was built with, or set IMPACTFIT_LIBRARY."
        ) from None


def _declare(library: ctypes.CDLL, name: str) -> Callable[..., Any]:
    function = library[f"ifit_{name}"]
    function.restype, *arguments = _PROTOTYPES[name]
    function.argtypes = arguments
    return function


_library = _open()
_functions = {name: _declare(_library, name) for name in _PROTOTYPES}
_free = ctypes.CDLL(None).free
_free.restype, _free.argtypes = None, [c_void_p]


def call(name: str, *arguments: object) -> Any:
    """Calls ifit_`name`. If that takes an ifit_error, its failure is raised."""
    if _PROTOTYPES[name][-1] is not _ERROR:
        return _functions[name](*arguments)
    error = _Error()
    answer = _functions[name](*arguments, error)
    if answer:
        return answer
    raise (InputError if error.status == _BAD_INPUT else Error)(decode(error.message))


def text(name: str, *arguments: object) -> str:
    """Calls a function that returns text for the caller to free."""
    pointer = call(name, *arguments)
    try:
        return decode(ctypes.string_at(pointer))
    finally:
        _free(pointer)


def decode(string: bytes | None) -> str:
    return (string or b"").decode(errors="replace")


def encode(string: str | os.PathLike[str]) -> bytes:
    """A path in the file system's encoding, and other text in UTF-8."""
    if isinstance(string, str):
        encoded = string.encode(errors="surrogateescape")
    else:
        encoded = os.fsencode(string)
    if b"\0" in encoded:
        raise InputError(f"{string!r} holds a null character")
    return encoded


class Handle:
    """Owns an object of the library, such as a "result", which ctypes takes in its place."""

    def __init__(self, kind: str, maker: str, *arguments: object) -> None:
        self._as_parameter_ = c_void_p()
        self._free = _functions[f"{kind}_free"]
        self._as_parameter_.value = call(maker, *arguments)
        if not self._as_parameter_:
            raise MemoryError

    def __del__(self) -> None:
        self._free(self._as_parameter_)


VERSION = decode(call("version"))
