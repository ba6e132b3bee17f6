"""What a lesson's function draws, as charts in our look, results and words."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import orjson
import plotly.graph_objects as go
import plotly.io

from netmodels.plots import style
from netmodels.plots.deferred import DeferredFigure, parts_of
from netmodels.plots.parts import BESIDE

from .functions import Function, result_in

_OURS = parts_of(style.figure([], "", ""))["layout"]["template"]["layout"]
# Plotly's own ink for a shape would not follow the dark theme.
_TEMPLATE = {"layout": _OURS | {"shapedefaults": {"line": {"color": style.INK}}}}
_ROOM_FOR_TITLES = 30  # pixels
_TEMPLATE_NAME = "netmodels"


@dataclass
class Drawing:
    charts: dict[str, go.Figure] = field(default_factory=dict)
    results: dict[str, float | bool] = field(default_factory=dict)
    passages: dict[str, str] = field(default_factory=dict)
    caption: str = ""


def drawn_by(function: Function, offered: Mapping[str, Any]) -> Drawing:
    with _our_colours():
        returned = function.call(offered)
    if returned is None:
        raise function.fault("returns nothing; end it with return and its figure")
    drawing = Drawing()
    for name, value in _by_name(returned).items():
        if isinstance(value, go.Figure):
            drawing.charts[name] = _in_our_look(value, name)
        elif isinstance(value, str) and name == "caption":
            drawing.caption = value
        elif isinstance(value, str):
            drawing.passages[name] = value
        elif (result := result_in(value)) is not None:
            drawing.results[name] = result
        else:
            kinds = "return Plotly figures, numbers and text, in a dict by their names"
            raise function.fault(f"gave a {type(value).__name__} as “{name}”; {kinds}")
    return drawing


def _by_name(returned: Any) -> dict[str, Any]:
    if isinstance(returned, dict):
        return {str(name): value for name, value in returned.items()}
    if isinstance(returned, list | tuple):
        return {f"chart-{number}": value for number, value in enumerate(returned, 1)}
    return {"chart": returned}


@contextmanager
def _our_colours() -> Iterator[None]:
    """Plotly Express writes its colours into a figure as it makes it."""
    templates = plotly.io.templates
    if _TEMPLATE_NAME not in templates:
        templates[_TEMPLATE_NAME] = _TEMPLATE
    before = templates.default
    templates.default = _TEMPLATE_NAME
    try:
        yield
    finally:
        templates.default = before


def _in_our_look(figure: go.Figure, name: str) -> go.Figure:
    if isinstance(figure, DeferredFigure):  # one of nm.plots, untouched
        return figure
    parts = orjson.loads(plotly.io.to_json(figure, validate=False))
    layout = parts["layout"]
    title = (
        layout.get("title", {}).get("text")
        or style.as_text([re.sub("[-_]", " ", name).capitalize()])[0]
    )
    given = layout.get("meta")
    description = given.get("description") if isinstance(given, dict) else given
    for size in ("width", "height"):
        layout.pop(size, None)
    layout.get("margin", {}).pop("t", None)  # the title is written above the picture
    if layout.get("annotations"):  # such as subplots' titles, which take the legend's usual place
        layout["margin"] = layout.get("margin", {}) | {"t": _ROOM_FOR_TITLES}
        layout["legend"] = BESIDE | layout.get("legend", {})
    layout["template"] = _TEMPLATE
    layout["title"] = {"text": title}
    # It may use any of Plotly's settings, and web/sketch.js knows only those that ours do.
    layout["meta"] = {"description": str(description or title), "needsPlotly": True}
    return DeferredFigure(parts)
