"""What only a whole page shows of a view: links, folds, and parts that others draw."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

import plotly.graph_objects as go

from .. import sitemap
from .canvas import Canvas
from .chart_rows import keep_chart
from .frame import Fold, Link, Part, Widgets
from .gathering import CURRENT, current_frame


def page_link(path: str, markdown: str) -> None:
    """A link to the page at /path."""
    current_frame().blocks.append(Link(markdown, sitemap.link(path)))


def fold(key: str, label: str, icon: str, fill: Callable[[], None]) -> None:
    """A fold below the charts. `fill` draws in it with Streamlit, and only while it is open."""
    current_frame().folds.append(Fold(key, label, icon, fill))


def widgets(draw: Callable[[], None]) -> None:
    """Let `draw` put Streamlit's own widgets here, such as a download. The frame is not shared."""
    current_frame().blocks.append(Widgets(draw))


def part(
    name: str, data: dict[str, Any], charts: Mapping[str, go.Figure | Canvas] | None = None
) -> None:
    """Hand these to the function of this name in web/blocks.js."""
    for chart, picture in (charts or {}).items():
        keep_chart(chart, picture)
    current_frame().blocks.append(Part(name, data, list(charts or {})))


def working(label: str) -> AbstractContextManager[Any]:
    """Say what a personal page is waiting for, while the block lasts."""
    return CURRENT.get().request.announce(label)


def intake() -> Any:
    """What the page's `intake` returned, or None in a lesson's step."""
    return CURRENT.get().request.intake
