"""Questions to answer before looking: predict, then reveal."""

from collections.abc import Callable
from functools import cache, partial
from typing import ParamSpec

from .. import sitemap
from ..material import parsing
from .frame import Exercise
from .gathering import CURRENT, current_frame

P = ParamSpec("P")

_FILE = "exercises.toml"
_QUESTION_ALONE = {"text": "", "show": []}


def exercise(build: Callable[P, Exercise | None], *args: P.args, **kwargs: P.kwargs) -> None:
    """Add an exercise that follows the state. It is built only while the exercises are open.

    `build` returns None in a state that has no clear answer, and the question is then not asked.
    """
    CURRENT.get().exercises[build.__name__] = partial(build, *args, **kwargs)


def fixed_exercises(*titles: str) -> None:
    """Add these steps of the page's exercises.toml, which is in the format of a lesson."""
    for title in titles:
        CURRENT.get().exercises[title] = partial(fixed_on(current_frame().path).__getitem__, title)


@cache
def fixed_on(path: str) -> dict[str, Exercise]:
    text = (sitemap.FOLDERS[path] / _FILE).read_text(encoding="utf-8")
    reading = parsing.parse(_FILE, text, _QUESTION_ALONE)
    assert reading.lesson, reading.problems
    return {
        step.title: Exercise(step.ask, step.choices, str(step.answer), ordered=not step.shuffle)
        for step in reading.lesson.steps
    }
