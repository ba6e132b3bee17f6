"""Questions to answer before looking: predict, then reveal."""

from collections.abc import Callable
from functools import partial
from typing import ParamSpec

from .frame import Exercise
from .gathering import CURRENT

P = ParamSpec("P")


def exercise(build: Callable[P, Exercise | None], *args: P.args, **kwargs: P.kwargs) -> None:
    """Add an exercise to the view. It is built only while the exercises are open.

    `build` returns None in a state that has no clear answer, and the question is then not asked.
    """
    CURRENT.get().exercises[build.__name__] = partial(build, *args, **kwargs)
