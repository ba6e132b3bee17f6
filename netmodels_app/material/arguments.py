"""The controls that a function's defaults declare."""

import math
from decimal import ROUND_DOWN, Context
from typing import Any, NamedTuple

import numpy as np

from ..sitemap import FRAME_KEYS
from .functions import Function, result_in

MOST_OPTIONS = 200
_DIGITS = 12  # of a number in an address
_DECIMALS_BEYOND_A_STEP = 7
_TAKEN = ("view", "preset", *FRAME_KEYS)


class Slider(NamedTuple):
    low: float
    high: float
    first: float
    step: float

    def nearest(self, value: float) -> float:
        """The one of its values that is closest. An address may hold any."""
        steps = round((value - self.low) / self.step)
        return _without_noise(self.low + steps * self.step, self.step)


class Menu(NamedTuple):
    options: dict[str, str | float]  # by their labels

    @property
    def first(self) -> str | float:
        return next(iter(self.options.values()))


class Switch(NamedTuple):
    first: bool


class Seed(NamedTuple):
    first: int = 0


class NetworkMenu(NamedTuple):
    first: str


Argument = Slider | Menu | Switch | Seed | NetworkMenu


def declared_by(function: Function) -> dict[str, Argument]:
    """An argument with any other default keeps it."""
    found: dict[str, Argument] = {}
    for name, default in function.parameters().items():
        if (argument := _declared(function, name, default)) is not None:
            found[name] = argument
    if taken := [name for name in found if name in _TAKEN]:
        raise function.fault(f"has an argument {taken[0]}, which addresses use; rename it")
    return found


def _declared(function: Function, name: str, default: Any) -> Argument | None:
    if name == "seed":
        return Seed()
    if name == "network":
        return NetworkMenu(default if isinstance(default, str) else "")
    if isinstance(default, bool):
        return Switch(default)
    if isinstance(default, range) and len(default) > 1:
        ends = default[0], default[-1]
        return Slider(min(ends), max(ends), default[0], abs(default.step))
    if not isinstance(default, range | list | np.ndarray):
        return None
    values: list[Any] = [each if isinstance(each, str) else result_in(each) for each in default]
    if not values or None in values:
        raise function.fault(f"must list some numbers or words as the default of {name}")
    if slider := _slider_over(values):
        return slider
    if len(values) > MOST_OPTIONS:
        raise function.fault(f"lists over {MOST_OPTIONS} values of {name}; space them evenly")
    return Menu({each if isinstance(each, str) else f"{each:.6g}": each for each in values})


def _slider_over(values: list[Any]) -> Slider | None:
    """If they are evenly spaced numbers."""
    if len(values) < 2 or any(isinstance(each, str | bool) for each in values):
        return None
    gaps = np.diff(values)
    if not gaps[0] or not np.allclose(gaps, gaps[0], atol=0):
        return None
    low, high = min(values), max(values)
    step = abs(values[1] - values[0])
    low, high, first = (_without_noise(each, step) for each in (low, high, values[0]))
    if isinstance(step, float):
        # Cut short, since with a step that is a hair too long a browser never reaches the end.
        step = float(Context(_DIGITS, ROUND_DOWN).create_decimal(f"{step:.{_DIGITS + 1}g}"))
    return Slider(low, high, first, step)


def _without_noise(value: float, step: float) -> float:
    """So that three steps of 0.1 give 0.3."""
    return round(value, _DECIMALS_BEYOND_A_STEP - math.floor(math.log10(step)))
