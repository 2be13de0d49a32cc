"""Fits contact laws to collision measurements. All the work is done by the C library.

    result = impactfit.fit({"speed": v, "cor": e}, model="hunt-crossley", mass="58 g")
    result.parameters["k"].interval
    result.predict([1.0, 2.0]).cor

Each flag of the command is a keyword argument, and all bare numbers are SI.
"""

from ._commands import bounce, compare, export, fit, inspect, load, models, shake, simulate, suggest
from ._data import Experiment
from ._errors import Error, ImpactfitWarning, InputError
from ._library import VERSION as _VERSION
from ._outputs import Bouncing, Export, Impacts, Inspection, Shaking, Suggestion, Table
from ._records import Parameter, Record, Rows
from ._results import Band, Comparison, Curve, Result

__version__ = _VERSION

__all__ = [
    "Band",
    "Bouncing",
    "Comparison",
    "Curve",
    "Error",
    "Experiment",
    "Export",
    "ImpactfitWarning",
    "Impacts",
    "InputError",
    "Inspection",
    "Parameter",
    "Record",
    "Result",
    "Rows",
    "Shaking",
    "Suggestion",
    "Table",
    "bounce",
    "compare",
    "export",
    "fit",
    "inspect",
    "load",
    "models",
    "shake",
    "simulate",
    "suggest",
]
