"""What the package raises and warns with."""

from __future__ import annotations

import sys
import warnings
from types import FrameType


class Error(Exception):
    """The work could not be done. The command would exit with 1."""


class InputError(Error, ValueError):
    """The data or the settings are wrong. The command would exit with 2."""


class ImpactfitWarning(UserWarning):
    """Something to know about work that succeeded. `code` is short and fixed, as "poor-fit"."""

    code: str = ""


def warn(code: str, message: str) -> None:
    """Warns in the name of the nearest caller outside the package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warning = ImpactfitWarning(message)
    warning.code = code
    warnings.warn(warning, stacklevel=level)
