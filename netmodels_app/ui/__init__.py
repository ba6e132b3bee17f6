"""What a page is built from. docs/architecture.md shows how a page uses it."""

from ..work.sweep import Runs
from .address import notice, update
from .canvas import (
    Canvas,
    cells_text,
    clickable,
    clicked_groups,
    draggable,
    dragged_points,
    groups_text,
    paintable,
    painted_cells,
)
from .chart_rows import charts
from .computing import cached, call, given, pooled, step
from .exercises import exercise, fixed_exercises
from .extras import fold, intake, page_link, part, widgets, working
from .frame import Exercise
from .grids import matrix, vector
from .inputs import button, choice, hidden_choice, hidden_number, note, seed, slider, text, toggle
from .page import Page, Presets, View
from .panels import controls, more, toolbar
from .prose import caption, findings, passage, plain, remark, warning
from .sources import SIMULATED, YOURS, network_choice, own_network, real_network, visitor
from .sweeps import grouped, sweep

__all__ = [
    "SIMULATED",
    "YOURS",
    "Canvas",
    "Exercise",
    "Page",
    "Presets",
    "Runs",
    "View",
    "button",
    "cached",
    "call",
    "caption",
    "cells_text",
    "charts",
    "choice",
    "clickable",
    "clicked_groups",
    "controls",
    "draggable",
    "dragged_points",
    "exercise",
    "findings",
    "fixed_exercises",
    "fold",
    "given",
    "grouped",
    "groups_text",
    "hidden_choice",
    "hidden_number",
    "intake",
    "matrix",
    "more",
    "network_choice",
    "note",
    "notice",
    "own_network",
    "page_link",
    "paintable",
    "painted_cells",
    "part",
    "passage",
    "plain",
    "pooled",
    "real_network",
    "remark",
    "seed",
    "slider",
    "step",
    "sweep",
    "text",
    "toggle",
    "toolbar",
    "update",
    "vector",
    "visitor",
    "warning",
    "widgets",
    "working",
]
