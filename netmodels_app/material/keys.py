"""Working out a key, and which numbers count as equal to it, in lessons and homework alike."""

import math
import re
from collections.abc import Mapping

import numpy as np

from netmodels.checks import InputError
from netmodels.graphons.formula import Formula

USUAL_SHARE = 0.01  # of a key that is not whole
DENSITY = re.compile(r"\bt\(\s*([\w-]+)\s*,\s*([GW])\s*\)")
_ROUNDING = 1e-9  # as a share of the key
_NEARLY_ZERO = 1e-11
_WORD = re.compile(r"(?<![\w.])[A-Za-z]\w*(?!\w|\s*\()")

Tolerance = str | float | None  # a percentage, the largest error, or nothing for the usual


def margin(tolerance: Tolerance, scale: float, usual: float) -> float:
    """The largest error allowed, where a percentage is a share of `scale`."""
    if isinstance(tolerance, str):
        return abs(scale) * float(tolerance.rstrip("% ")) / 100
    return usual if tolerance is None else tolerance


def accepted(key: float, tolerance: Tolerance) -> tuple[float, float]:
    """The least and the greatest right answer. Only an int must be met exactly."""
    usual = 0 if isinstance(key, int) else USUAL_SHARE * abs(key)
    reach = margin(tolerance, key, usual) + _ROUNDING * abs(key)
    ends = [key - reach, key + reach]
    if abs(key) < _NEARLY_ZERO:  # an eigenvalue of 0 is computed as 3e-16
        ends.append(0)
    return min(ends), max(ends)


def filled(formula: str, values: Mapping[str, float]) -> str:
    def value(word: re.Match[str]) -> str:
        return f"({values[word[0]]:.12g})" if word[0] in values else word[0]

    return _WORD.sub(value, formula)


def evaluate(formula: str, values: Mapping[str, float]) -> float:
    """The value of a formula in these names. A whole number is an int."""
    no_position = np.array(np.nan)
    with np.errstate(all="ignore"):
        number = float(Formula(filled(formula, values))(no_position, no_position))
    if not math.isfinite(number):
        raise InputError(f"“{formula}” has no value.")
    return int(number) if number.is_integer() else number


def value_of(formula: str, values: Mapping[str, float]) -> float:
    """A key. One that comes from a real number stays a float, even where it happens to be whole."""
    number = evaluate(formula, values)
    if formula in values:
        return values[formula]
    is_real = any(isinstance(values.get(word), float) for word in _WORD.findall(formula))
    return float(number) if is_real else number


def is_formula(text: str) -> bool:
    """Whether it could be worked out, if each word in it named a number."""
    text = DENSITY.sub("density", text)
    words = set(_WORD.findall(text)) - {"and", "or"}
    try:
        with np.errstate(all="ignore"):
            Formula(filled(text, dict.fromkeys(words, 1)))(np.array(0), np.array(0))
    except InputError:
        return False
    return True
