"""Figures that cost nothing to make until Python looks inside them.

Building Plotly's objects takes longer than sampling a network, and a page only sends their JSON.
"""

import base64
from typing import Any

import numpy as np
import orjson
import plotly.graph_objects as go

_PACKED_FROM = 50


class DeferredFigure(go.Figure):
    """Holds a figure's plain dicts, and turns into an ordinary `go.Figure` on first use."""

    def __init__(self, parts: dict[str, Any]) -> None:
        self.__dict__["parts"] = parts

    def __getattr__(self, name: str) -> Any:
        parts = self.__dict__.pop("parts")
        self.__dict__.pop("json", None)
        self.__class__ = go.Figure
        go.Figure.__init__(self, parts)
        return getattr(self, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return DeferredFigure, (self.parts,)


def parts_of(figure: go.Figure) -> dict[str, Any]:
    """A figure's plain dicts, to build another from. They are its own, so copy what you change."""
    return figure.parts if isinstance(figure, DeferredFigure) else figure.to_dict()


def serialised(figure: go.Figure) -> bytes:
    """A figure as one line of JSON for plotly.js."""
    if not isinstance(figure, DeferredFigure):
        return trimmed(orjson.dumps(figure.to_dict(), _packed))
    if "json" not in vars(figure):  # the cache measures a figure by it, and every run sends it
        figure.__dict__["json"] = trimmed(orjson.dumps(figure.parts, _packed))
    return bytes(vars(figure)["json"])


def trimmed(json: bytes) -> bytes:
    """A copy to keep. What orjson returns holds on to as much as ten times its length."""
    return bytes(memoryview(json))


def _packed(value: Any) -> Any:
    """Long arrays of numbers travel as plotly.js's typed arrays, and the rest as plain JSON."""
    array = np.asarray(value)
    if array.size < _PACKED_FROM or array.dtype.kind not in "iuf":
        return array.tolist()
    if array.dtype.kind != "f" and array.itemsize == 8:  # the browser has no such integers
        array = array.astype(float)
    packed = {"dtype": array.dtype.str[1:], "bdata": base64.b64encode(array.tobytes()).decode()}
    return packed | ({"shape": ",".join(map(str, array.shape))} if array.ndim > 1 else {})
