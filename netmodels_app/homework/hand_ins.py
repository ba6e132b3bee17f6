"""Reading a hand-in, which web/homework.js writes."""

import json
import re
from dataclasses import dataclass
from typing import Any

from netmodels.checks import InputError

from .files import Homework
from .mysteries import fingerprint, student_id

FORMAT, VERSION = "netmodels hand-in", 1
LARGEST = 1_000_000  # bytes
_LONGEST_TEXT = 200


class Foreign(InputError):
    """A sound hand-in, but for another homework."""


@dataclass(frozen=True)
class HandIn:
    student: str  # as `student_id` gives it
    typed_id: str
    name: str
    saved: str  # by the student's clock, in a form that sorts by time
    answers: dict[str, dict[str, Any]]  # by the step's title: its "value", and its "network"


def read(content: bytes, homework: Homework) -> HandIn:
    if len(content) > LARGEST:
        raise InputError("it is too large to be a hand-in")
    try:
        table = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError("it is cut short, or is not the JSON that was saved") from error
    if not isinstance(table, dict) or table.get("format") != FORMAT:
        raise InputError("it is not a hand-in")
    if table.get("version") != VERSION:
        raise InputError(f"its format is not version {VERSION}; a newer netmodels may read it")
    answers = table.get("answers")
    if not isinstance(answers, dict) or not all(isinstance(a, dict) for a in answers.values()):
        raise InputError("its answers are missing")
    if table.get("fingerprint") != fingerprint(homework):
        raise Foreign(f"it is for another homework or secret (“{one_line(table.get('homework'))}”)")
    try:
        student = student_id(table.get("id"))
    except InputError as error:
        raise InputError("its ID is missing") from error
    typed_id, name, saved = (one_line(table.get(key)) for key in ("id", "name", "saved"))
    return HandIn(student, typed_id, name, saved, answers)


def one_line(text: object, longest: int = _LONGEST_TEXT) -> str:
    """Text that is safe to print or to put in a cell."""
    start = text[:longest] if isinstance(text, str) else ""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", start).strip()
