"""Each student's marks, from the files that were handed in."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from netmodels.checks import InputError

from . import hand_ins, inbox, marking, mysteries
from .files import Homework
from .hand_ins import HandIn, one_line

LONGEST_WRITTEN = 5_000
# The platform's own number for whoever uploaded a file. Moodle names a folder or a file
# NAME_NUMBER_assignsubmission_…, and Canvas names a file NAME_NUMBER_FILENUMBER_….
_SENDER = re.compile(r"_(\d+)_(?:assignsubmission|\d+_)")


@dataclass
class Result:
    hand_in: HandIn
    file: str
    # Both are by the step's title. A written answer has the mark None until it is marked.
    marks: dict[str, float | None] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_partly_unmarked: bool = False  # as when the homework has changed since
    is_contested: bool = False  # whether someone else also handed in answers under this ID

    @property
    def so_far(self) -> float:
        return round(math.fsum(mark or 0 for mark in self.marks.values()), 2)

    @property
    def total(self) -> float | None:
        return None if None in self.marks.values() else self.so_far

    @property
    def sender(self) -> str:
        found = _SENDER.search(self.file)
        return found[1] if found else ""

    def leave_unmarked(self, why: str) -> None:
        self.notes.append(why)
        self.is_partly_unmarked = True

    def __str__(self) -> str:
        total = f"total {self.so_far:g}"
        if self.total is None:
            total += " so far"
        return f"{self.file} ({self.hand_in.name or 'no name'}, {total})"


def of_class(homework: Homework, source: Path) -> tuple[list[Result], list[str]]:
    """A result for each student, and a remark on each file that was not simply marked."""
    remarks = []
    found = defaultdict(list)
    for name, start, problem in inbox.files_in(source):
        if problem:
            remarks.append(f"Unreadable: {name}: {problem}")
            continue
        try:
            hand_in = hand_ins.read(start, homework)
        except hand_ins.Foreign as error:
            remarks.append(f"Foreign: {name}: {error}.")
        except InputError as error:
            meant = hand_ins.FORMAT.encode() in start or name.lower().endswith(".json")
            remarks.append(f"Damaged: {name}: {error}." if meant else f"Not a hand-in: {name}")
        else:
            found[hand_in.student].append(_marked(homework, hand_in, name))
    results = []
    for _, copies in sorted(found.items()):
        # An empty file, as from another computer, never replaces one with answers.
        copies.sort(key=lambda copy: (bool(copy.hand_in.answers), copy.hand_in.saved, copy.file))
        *others, last = copies
        remarks += [f"Check: {last.file}: {note}" for note in last.notes]
        for other in others:
            student = last.hand_in.typed_id
            remarks.append(f"Duplicate: {other}: {student} also handed in {last}, which counts.")
            last.notes.append(f"Also handed in {other}.")
        last.is_contested = _come_from_several_people(copies)
        results.append(last)
    return results, sorted(remarks)


def _come_from_several_people(copies: list[Result]) -> bool:
    answered = [copy for copy in copies if copy.hand_in.answers]
    names = {copy.hand_in.name.casefold() for copy in answered} - {""}
    senders = {copy.sender for copy in answered} - {""}
    return len(names) > 1 or len(senders) > 1


def _marked(homework: Homework, hand_in: HandIn, file: str) -> Result:
    mystery = cache(partial(mysteries.mystery, homework, student=hand_in.student))
    result = Result(hand_in, file)
    for step in homework.questions:
        result.marks[step.title] = 0.0
        if not (answer := hand_in.answers.get(step.title)):
            continue
        try:
            if answer.get("network") != mystery(step.network).digest:
                note = f"“{step.title}” was answered on another network than this ID's."
                result.leave_unmarked(note)
            elif step.kind == "written":
                _keep_written(result, step.title, answer.get("value"))
            else:
                share = marking.share(step, mystery(step.network), answer.get("value"))
                result.marks[step.title] = round(share * step.marks, 2)
        except InputError as error:
            result.leave_unmarked(f"“{step.title}” cannot be marked: {error}")
    if unknown := hand_in.answers.keys() - result.marks.keys():
        result.leave_unmarked(f"No question is now called “{one_line(min(unknown))}”.")
    return result


def _keep_written(result: Result, title: str, value: object) -> None:
    if value is None:
        return
    if not isinstance(value, str):
        raise InputError("it is not text.")
    if len(value) > LONGEST_WRITTEN:
        result.notes.append(f"“{title}” is cut to its first {LONGEST_WRITTEN:,} characters.")
    lines = [one_line(line, LONGEST_WRITTEN) for line in value[:LONGEST_WRITTEN].splitlines()]
    if text := "\n".join(lines).strip():
        result.written[title] = text
        result.marks[title] = None
