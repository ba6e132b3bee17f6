"""The images that a lesson's words show from its folder."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from netmodels.checks import InputError

from ..material import lessons
from ..material.parsing import Lesson
from ..material.steps import Step
from .markup import pictures_in

FOLDER = "pictures"  # beside the browser code, where web/prose.js looks
MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}


def of_step(step: Step) -> list[str]:
    """Those that the class sees. The speaker's notes show none."""
    feedback = [*step.choices.values(), *step.mistakes.values()]
    words = [step.title, step.text, step.ask, step.hint, step.explain, *step.choices, *feedback]
    return [name for text in words for name in pictures_in(text)]


def around_steps(lesson: Lesson) -> list[str]:
    words = [lesson.summary, *lesson.glossary.values()]
    return [name for text in words for name in pictures_in(text)]


def of_lesson(lesson: Lesson) -> list[str]:
    return around_steps(lesson) + [name for step in lesson.steps for name in of_step(step)]


def file_of(name: str) -> Path:
    if ".." in PurePosixPath(name).parts:
        raise InputError(f"give “{name}” by its path inside the lesson's folder, with no “..”.")
    file = lessons.file_named(name)
    if file.suffix.lower() not in MEDIA_TYPES:
        raise InputError(f"“{name}” cannot be shown; save it as one of {', '.join(MEDIA_TYPES)}.")
    return file


def mistakes_in(names: list[str]) -> Iterator[str]:
    for name in dict.fromkeys(names):
        try:
            file_of(name)
        except InputError as error:
            yield str(error)
