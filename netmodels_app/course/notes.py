"""The speaker's notes, for whoever has the key that the server printed (web/notes.js).

The presenter's screen is the class's too, so no step carries them.
"""

import os
import secrets
from typing import Any

from ..material.parsing import Lesson
from . import stepping
from .markup import to_html

KEY_VARIABLE = "NETMODELS_NOTES_KEY"


def key() -> str:
    """The one that the host chose, or else a new one."""
    if not os.environ.get(KEY_VARIABLE):
        os.environ[KEY_VARIABLE] = secrets.token_urlsafe(12)
    return os.environ[KEY_VARIABLE]


def is_key(text: str) -> bool:
    return secrets.compare_digest(text.encode(errors="replace"), key().encode())


def has_any(lesson: Lesson) -> bool:
    return any(step.notes for step in lesson.steps)


def of_course(course: dict[str, Lesson]) -> list[dict[str, Any]]:
    return [
        {"title": lesson.title, "steps": list(map(_of_step, stepping.places(slug, lesson)))}
        for slug, lesson in course.items()
        if has_any(lesson)
    ]


def _of_step(place: stepping.Place) -> dict[str, Any]:
    step = place.step
    return {
        "name": place.name,
        "title": to_html(step.title, inline=True, terms=False),
        "notes": to_html(step.notes, terms=False),
        "optional": step.optional,
    }
