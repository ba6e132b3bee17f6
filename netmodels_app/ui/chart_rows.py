"""Rows of charts that are updated in place (web/charts.js), so they keep their zoom and camera."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from .canvas import Canvas
from .frame import ChartRow
from .gathering import current_frame


def charts(
    named: Mapping[str, go.Figure | Canvas | str],
    *,
    height: int = 360,
    widths: Sequence[float] = (),
    clicks: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Show {name: figure} side by side, stacked on a phone.

    A string is a `passage` of Markdown, which goes to the right of the figures.

    `clicks` gives, by a chart's name, the keys of the address that a click on it sets to the
    point's `customdata`. Read them back with a control.
    """
    frame = current_frame()
    for name, each in named.items():
        if isinstance(each, str):
            frame.passages[name] = each
        else:
            keep_chart(name, each)
    frame.clicks |= clicks or {}
    shares = dict(zip(named, widths or [1] * len(named), strict=True))
    frame.blocks.append(ChartRow(shares, height))


def keep_chart(name: str, picture: go.Figure | Canvas) -> None:
    frame = current_frame()
    if isinstance(picture, Canvas):
        frame.canvases[name] = picture.settings
        picture = picture.figure
    frame.charts[name] = picture
