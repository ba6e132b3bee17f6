"""Editable rows and symmetric matrices of numbers, kept in the address."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from netmodels.checks import Floats

from . import address
from .gathering import current_frame
from .panels import add

_LARGEST = 1e9


def matrix(
    key: str,
    label: str,
    default: ArrayLike,
    *,
    low: float = 0,
    high: float = 1,
    step: float = 0.05,
    blame: Sequence[str] = (),
) -> list[list[float]]:
    """A symmetric matrix as large as `default`, which also fills the gaps when that size grows.

    When the size falls, the address keeps the entries that are left out, for when it grows again.
    `low` and `high` guide the arrow keys and the shading. A typed value may pass them, so that
    the library can say why it is impossible.
    """
    start = np.asarray(default, dtype=float)
    value = address.read(key, start, partial(_decode, start), label)[: len(start), : len(start)]
    _draw(key, label, value, (low, high, step), blame)
    return value.tolist()


def vector(
    key: str,
    label: str,
    default: ArrayLike,
    *,
    low: float,
    high: float,
    step: float = 1,
    blame: Sequence[str] = (),
) -> list[float]:
    """A row of numbers as long as `default`, held between low and high; ints if `step` is one."""
    start = np.asarray(default, dtype=float)
    given = address.read(key, start, partial(_decode, start), label)
    whole = isinstance(step, int)
    value = np.clip(np.rint(given) if whole else given, low, high)
    if not np.array_equal(value, given):
        kind = "whole numbers" if whole else "numbers"
        address.notice(f"“{label}” takes {kind} from {low:g} to {high:g}.")
        address.state()[key] = address.encode(value)
    value = value[: len(start)]
    _draw(key, label, value, (low, high, step), blame)
    return (value.astype(int) if whole else value).tolist()


def _decode(default: Floats, text: str) -> Floats:
    given = address.rows(text)
    if np.abs(given).max() > _LARGEST or (default.ndim == 1 and len(given) > 1):
        raise ValueError(text)
    size = given.size if default.ndim == 1 else min(given.shape)
    value = np.pad(default, (0, max(size - len(default), 0)))
    cells = np.atleast_2d(value)  # a view of it
    rows, columns = np.minimum(cells.shape, given.shape)
    cells[:rows, :columns] = given[:rows, :columns]
    return value


def _draw(
    key: str, label: str, value: Floats, limits: tuple[float, float, float], blame: Sequence[str]
) -> None:
    current_frame().extremes[key] = [address.encode(np.full_like(value, end)) for end in limits[:2]]
    ends = dict(zip(("low", "high", "step"), limits, strict=True))
    add("grid", key, label, [key, *blame], square=value.ndim > 1, size=len(value), **ends)
