"""The images that a lesson's words show from its folder."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from netmodels.checks import InputError

from ..material import lessons
from ..material.parsing import Lesson
from ..material.steps import Step
from .markup import pictures_in, to_html

FOLDER = "pictures"  # beside the browser code, where web/prose.js looks
MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}
_LEFT_AS_TEXT = re.compile(r"!\[[^]]*\]\(|&lt;img ")
_CODE = re.compile(r"<code.*?</code>", re.DOTALL)


def of_step(step: Step) -> list[str]:
    return [name for text in _words_of(step) for name in pictures_in(text)]


def _words_of(step: Step) -> list[str]:
    """Those that the class sees, which the speaker's notes are not."""
    feedback = [*step.choices.values(), *step.mistakes.values()]
    return [step.title, step.text, step.ask, step.hint, step.explain, *step.choices, *feedback]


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


def mistakes_of(step: Step) -> Iterator[str]:
    yield from mistakes_in(of_step(step))
    if any(_LEFT_AS_TEXT.search(_CODE.sub("", to_html(text))) for text in _words_of(step)):
        yield "an image would show as text; write ![words](fig.png), or ![words](<my figure.png>)."
