"""A frame: all that a view shows in one state. Whoever wants to draw a view draws its frame."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypedDict

import plotly.graph_objects as go

from .script import Script

# Its "kind", "key", "label" and "panel", and the settings of its kind (web/controls.js).
Control = dict[str, Any]


class Problem(TypedDict):
    key: str  # of the control to blame, if any
    message: str


@dataclass(frozen=True)
class Exercise:
    """`choices` maps each answer to what a student who picks it should read.

    `answer` is the right one. It follows from theory or from what is on screen, never from luck.
    The choices are shown shuffled, unless they are `ordered`, as numbers or the steps of a scale.
    """

    question: str
    choices: Mapping[str, str]
    answer: str
    ordered: bool = False


class Toolbar(NamedTuple):
    controls: list[Control]


class ChartRow(NamedTuple):
    """Charts and passages side by side, each with its share of the width."""

    widths: dict[str, float]
    height: int


class Prose(NamedTuple):
    kind: Literal["caption", "passage", "remark", "warning"]
    markdown: str


class Link(NamedTuple):
    markdown: str
    address: str


class Part(NamedTuple):
    """Data for a function of the browser code that has a layout of its own (web/blocks.js)."""

    name: str
    data: dict[str, Any]
    charts: list[str]


class Widgets(NamedTuple):
    """Streamlit's own widgets, which only a whole page draws."""

    draw: Callable[[], None]


class Fold(NamedTuple):
    key: str
    label: str
    icon: str  # a Material symbol
    fill: Callable[[], None]


Block = Toolbar | ChartRow | Prose | Link | Part | Widgets


@dataclass
class Frame:
    path: str = ""
    view: str = ""

    state: dict[str, str] = field(default_factory=dict)  # with defaults, and bad values reset
    used: set[str] = field(default_factory=set)  # the keys that were read
    changes: dict[str, str] = field(default_factory=dict)  # to make to the address
    presets: dict[str, dict[str, str]] = field(default_factory=dict)
    # For each key, the values at its control's ends, as they are written in an address.
    extremes: dict[str, list[str]] = field(default_factory=dict)

    blocks: list[Block] = field(default_factory=list)  # from the top of the page down
    controls: list[Control] = field(default_factory=list)
    charts: dict[str, go.Figure] = field(default_factory=dict)
    canvases: dict[str, dict[str, Any]] = field(default_factory=dict)
    clicks: dict[str, Sequence[str]] = field(default_factory=dict)
    passages: dict[str, str] = field(default_factory=dict)  # in Markdown
    findings: dict[str, float | bool | str] = field(default_factory=dict)
    # Only while they are open. One that has no clear answer in this state is None.
    exercises: dict[str, Exercise | None] = field(default_factory=dict)
    folds: list[Fold] = field(default_factory=list)
    script: Script = field(default_factory=Script)

    notices: list[str] = field(default_factory=list)
    error: Problem | None = None  # why the view stopped
    sweeps: dict[str, bool] = field(default_factory=dict)  # whether each that it shows is done
    progress: tuple[int, int] | None = None  # the runs done and in all, while one is running

    @property
    def captions(self) -> list[str]:
        prose = (block for block in self.blocks if isinstance(block, Prose))
        return [block.markdown for block in prose if block.kind == "caption"]


def name_of(control: Control) -> str:
    """What a lesson calls a control: its key, or a button's label."""
    return control["key"] or control["label"]
