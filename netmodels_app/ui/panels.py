"""Where controls appear: beside the charts, or in a row among them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .frame import Control, Toolbar
from .gathering import CURRENT, current_frame

SIDE = "side"
ROW = "row"


@contextmanager
def controls() -> Iterator[None]:
    """The panel beside the charts, which starts with the presets. On a phone it is below them."""
    CURRENT.get().has_side = True
    with panel(SIDE):
        yield


@contextmanager
def toolbar(name: str = ROW) -> Iterator[None]:
    """A row of controls at this place in the page."""
    with panel(name) as items:
        current_frame().blocks.append(Toolbar(items))
        yield


@contextmanager
def more() -> Iterator[None]:
    """A fold, at the end of the panel, for the controls that few people need."""
    items = _open_panel()
    first = len(items)
    try:
        yield
    finally:
        for control in items[first:]:
            control["folded"] = True


def add(kind: str, key: str, label: str, blame: Sequence[str] = (), **settings: Any) -> None:
    """Put a control in the open panel. An error that blames one of `blame` appears beside it."""
    CURRENT.get().blamed |= dict.fromkeys(blame, key)
    _open_panel().append({"kind": kind, "key": key, "label": label} | settings)


@contextmanager
def panel(name: str) -> Iterator[list[Control]]:
    gathering = CURRENT.get()
    assert gathering.panel is None, "Panels cannot be nested."
    items: list[Control] = []
    gathering.panel = items
    try:
        yield items
    finally:  # after an error too, since the controls so far let the visitor mend it
        gathering.panel = None
        for item in items:
            item["panel"] = name
        gathering.frame.controls += items


def _open_panel() -> list[Control]:
    items = CURRENT.get().panel
    assert items is not None, "A control belongs in `with ui.controls():` or `with ui.toolbar():`."
    return items
