"""Charts that take input: nodes to drag, nodes to click and cells to paint (web/canvas.js).

Each kind has a function that reads its key from the address, and one that lays it over a figure.
The figure gives the title, the axes, which need fixed ranges, and whatever lies underneath.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from netmodels.checks import Floats, Ints
from netmodels.plots.style import PALETTE, SYMBOLS

from . import address
from .gathering import current_frame

LEVELS = 10  # a painted cell is a whole number of tenths
_DIGITS = "0123456789a"
_UNASSIGNED = "_"
_DRAWN_SYMBOLS = 4  # those that web/symbols.js has outlines for


class Canvas(NamedTuple):
    figure: go.Figure
    settings: dict[str, Any]


def dragged_points(key: str, default: ArrayLike, low: float, high: float) -> Floats:
    """As many points in the plane as `default` has, each coordinate from low to high."""
    start = np.asarray(default, dtype=float).round(3)

    def decode(text: str) -> Floats:
        given = address.rows(text)[: len(start)]
        # When the number of nodes changes, those that remain stay put.
        points = np.vstack([given, start[len(given) :]])
        if not np.all((low <= points) & (points <= high)):
            address.notice(f"The nodes' coordinates run from {low:g} to {high:g} here.")
        return points.clip(low, high)

    current_frame().extremes[key] = [
        address.encode(np.full_like(start, end)) for end in (low, high)
    ]
    return address.read(key, start, decode, "Positions")


def draggable(
    figure: go.Figure,
    key: str,
    points: Floats,
    low: float,
    high: float,
    *,
    groups: ArrayLike | None = None,
    edges: ArrayLike = (),
    names: Sequence[str] = (),
    arrows: bool = False,
) -> Canvas:
    """Nodes that follow the pointer or the arrow keys, with `edges` (pairs) attached to them.

    `points` may differ from those that were read, as where the page moves them into a valid
    region. `arrows` draws each as a vector from the origin.
    """
    nodes = _nodes(points, groups, edges, names)
    kind = {"kind": "drag", "key": key, "low": low, "high": high, "arrows": arrows}
    return Canvas(figure, nodes | kind)


def clicked_groups(key: str, n: int, k: int, default: ArrayLike | None = None) -> Ints:
    """Each node's group, from 0 to k − 1, or −1 where it has none yet."""
    start = groups_text(np.full(n, -1) if default is None else default)
    current_frame().extremes[key] = [_UNASSIGNED * n, str(k - 1) * n]
    text = _digits(key, start, _UNASSIGNED + _DIGITS[:k], "Groups")
    return np.array([_DIGITS.find(digit) for digit in text])


def groups_text(groups: ArrayLike) -> str:
    """Groups as the address holds them, for a button to set."""
    return "".join(map(_group_digit, np.asarray(groups)))


def clickable(
    figure: go.Figure,
    key: str,
    points: Floats,
    k: int,
    *,
    edges: ArrayLike = (),
    names: Sequence[str] = (),
    ringed: ArrayLike = (),
) -> Canvas:
    """Nodes that go to the next of k groups on a click, a tap, Enter or Space."""
    kind = {"kind": "click", "key": key, "k": k, "ringed": np.asarray(ringed).tolist()}
    spelling = {"digits": _DIGITS, "unassigned": _UNASSIGNED}
    return Canvas(figure, _nodes(points, None, edges, names) | kind | spelling)


def painted_cells(key: str, default: ArrayLike) -> Floats:
    """A symmetric matrix of tenths, as large as `default`, read from its upper triangle."""
    start = cells_text(default)
    current_frame().extremes[key] = [digit * len(start) for digit in (_DIGITS[0], _DIGITS[-1])]
    levels = [_DIGITS.index(digit) for digit in _digits(key, start, _DIGITS, "Painting")]
    cells = np.zeros(np.shape(default))
    i, j = np.triu_indices(len(cells))
    cells[i, j] = cells[j, i] = levels
    return cells / LEVELS


def cells_text(cells: ArrayLike) -> str:
    """A symmetric matrix, rounded to tenths, as the address holds it."""
    levels = np.rint(np.asarray(cells) * LEVELS).astype(int)
    return "".join(_DIGITS[level] for level in levels[np.triu_indices(len(levels))])


def paintable(figure: go.Figure, key: str, side: int, brush: str) -> Canvas:
    """A heatmap of side × side cells on the unit square, painted by the pointer or the keys.

    `brush` is the key of the control that holds the value to paint, from 0 to 1.
    """
    kind = {"kind": "paint", "key": key, "side": side, "brush": brush}
    return Canvas(figure, kind | {"digits": _DIGITS, "levels": LEVELS})


def _group_digit(group: int) -> str:
    return _UNASSIGNED if group < 0 else _DIGITS[group]


def _digits(key: str, default: str, allowed: str, label: str) -> str:
    def decode(text: str) -> str:
        if len(text) != len(default) or not set(text) <= set(allowed):
            raise ValueError(text)
        return text

    return address.read(key, default, decode, label)


def _nodes(
    points: Floats, groups: ArrayLike | None, edges: ArrayLike, names: Sequence[str]
) -> dict[str, Any]:
    return {
        "points": points.round(3).tolist(),
        "groups": [0] * len(points) if groups is None else np.asarray(groups).tolist(),
        "edges": np.asarray(edges).tolist(),
        "names": list(names) or [str(node) for node in range(len(points))],
        "colours": PALETTE,
        "symbols": SYMBOLS[:_DRAWN_SYMBOLS],
    }
