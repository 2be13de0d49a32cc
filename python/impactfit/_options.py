"""Keyword arguments as the library's options. The library knows the keys and their shapes."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from ctypes import c_char_p
from typing import Any, SupportsFloat

import numpy as np

from ._errors import InputError
from ._library import Handle, call, encode

_LARGEST_WHOLE_NUMBER = 2**53  # that a float holds exactly


def check_no_unit(value: object, what: str) -> None:
    """NumPy would strip the unit of a pint, astropy or unyt quantity, and leave a wrong number."""
    if hasattr(type(value), "to") and (hasattr(value, "units") or hasattr(value, "unit")):
        raise InputError(f"{what}: give plain numbers in SI, or the unit as text, not a quantity")


def _plain(value: object) -> object:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise InputError(f"law: {value!r} is neither text nor a number")


def _spell(key: str, value: object) -> bytes:
    """One value as a flag has it. None is the open end of a range."""
    check_no_unit(value, key)
    if value is None:
        return b""
    if isinstance(value, (str, os.PathLike)):
        return encode(value)
    if isinstance(value, (bool, np.bool_)):
        return b"yes" if value else b"no"
    if key in ("law", "laws") and isinstance(value, Mapping):
        return encode(json.dumps(_plain(value), default=_plain, ensure_ascii=False))
    is_other = isinstance(value, (complex, np.timedelta64, np.datetime64))
    if is_other or not isinstance(value, SupportsFloat) or getattr(value, "ndim", 0) > 0:
        raise InputError(f"{key}: {value!r} is neither text nor a real number")
    number = float(value)
    is_whole = number.is_integer() and abs(number) <= _LARGEST_WHOLE_NUMBER
    return encode(repr(int(number) if is_whole else number))


def items_of(value: object) -> list[Any]:
    """The items of a list or an array, or else the value alone."""
    is_single = isinstance(value, (str, bytes, Mapping)) or getattr(value, "ndim", 1) == 0
    return list(value) if isinstance(value, Iterable) and not is_single else [value]


def _set(options: Handle, key: str, name: str | None, value: object) -> None:
    check_no_unit(value, key)
    items = [_spell(key, item) for item in items_of(value)]
    entry = None if name is None else encode(name)
    array = (c_char_p * len(items))(*items)
    call("options_set_items", options, encode(key), entry, array, len(items))


def _name_typed_laws(keywords: dict[str, Any]) -> None:
    """A definition that stands for a model is offered as a law, and then called by its name."""
    for key in ("model", "models"):
        items = items_of(keywords.get(key))
        typed = [item for item in items if isinstance(item, Mapping)]
        if typed:
            keywords["law"] = items_of(keywords.get("law", [])) + typed
            keywords[key] = [i.get("name") if isinstance(i, Mapping) else i for i in items]


def make_options(given: Mapping[str, Any]) -> Handle:
    """A final underscore, as in `lambda_`, is dropped, and so is a keyword that is None."""
    keywords = {key: value for key, value in given.items() if value is not None}
    _name_typed_laws(keywords)
    options = Handle("options", "options_new")
    for keyword in sorted(keywords, key=lambda key: key != "law"):
        key, value = keyword.removesuffix("_"), keywords[keyword]
        if isinstance(value, Mapping) and key not in ("law", "laws") and not _is_fitted(value):
            for name, entry in value.items():
                _set(options, key, str(name), entry)
        else:
            _set(options, key, None, value)
    return options


def _is_fitted(value: object) -> bool:
    """A fitted parameter is a mapping too, but stands for its value."""
    return isinstance(value, SupportsFloat)
