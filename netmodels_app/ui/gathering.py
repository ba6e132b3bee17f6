"""A frame while its view is filling it. Only this package sees it."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field

from .frame import Control, Exercise, Frame
from .request import Request
from .script import Variable


@dataclass
class Gathering:
    request: Request = field(default_factory=Request)
    frame: Frame = field(default_factory=Frame)
    panel: list[Control] | None = None  # the controls of the one that is open
    has_side: bool = False  # whether the view has opened the panel beside its charts
    # The key of the control to show an error beside, by the argument that the error blames.
    blamed: dict[str, str] = field(default_factory=dict)
    results: dict[int, Variable] = field(default_factory=dict)  # of computations, by id
    has_outside_value: bool = False  # such as an upload or a lesson's network
    is_private: bool = False  # whether it has used something of the visitor's own
    exercises: dict[str, Callable[[], Exercise | None]] = field(default_factory=dict)


CURRENT: ContextVar[Gathering] = ContextVar("gathering")


def current_frame() -> Frame:
    return CURRENT.get().frame
