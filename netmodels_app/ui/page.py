"""What a page's folder declares, as `PAGE` in its page.py."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

# {slug: (label, {key: value})}. The first one gives whatever a link leaves out.
Presets = Mapping[str, tuple[str, Mapping[str, object]]]


@dataclass(frozen=True)
class View:
    """One point of a page. `show` gives its controls, charts, caption and exercises.

    An introduction, formula or presets given here take the place of the page's.
    """

    label: str
    show: Callable[[], None]
    introduction: str = ""
    formula: str = ""
    presets: Presets = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Page:
    """A question, its introduction in Markdown, its formula in LaTeX, and its views by slug.

    The menu lists it as `title` under `group`, at the place that `order` gives it. It opens on
    `opening_view`, or else on its first view.

    The views of a `personal` page see their visitor, so its frames are never shared. Its `intake`
    takes in what the address cannot hold, with Streamlit's own widgets. That runs above the view,
    and is given the container beside the charts.
    """

    title: str
    group: str
    order: float
    question: str
    introduction: str
    formula: str = ""
    presets: Presets = field(default_factory=dict)
    views: Mapping[str, View]
    opening_view: str = ""
    is_listed: Callable[[], bool] = lambda: True  # whether the menu has it now
    personal: bool = False
    intake: Callable[[Any], Any] | None = None
