"""marks.csv: a row for each student, and the marks that the lecturer adds for written answers."""

import csv
import hashlib
import json
from pathlib import Path

from netmodels.checks import InputError

from ..material.steps import Step
from . import sheets
from .files import Homework
from .results import Result
from .sheets import Sheet, quoted

_CODE = "row code"

Row = list[str | float]


def write(path: Path, homework: Homework, results: list[Result]) -> None:
    rows = [row_of(homework, result) for result in results]
    sheets.write(path, [_titles(homework), *rows], "utf-8-sig", quoting=csv.QUOTE_NONNUMERIC)


def _titles(homework: Homework) -> Row:
    titles: Row = ["id", "name", "total", "out of"]
    for step in homework.questions:
        if step.kind == "written":
            titles += [f"{step.title} (answer)", _mark_title(step)]
        else:
            titles.append(step.title)
    titles += ["file", "saved", "notes"]
    if _written_steps(homework):
        titles.append(_CODE)
    return titles


def row_of(homework: Homework, result: Result) -> Row:
    row: Row = [result.hand_in.typed_id, result.hand_in.name, _cell(result.total), homework.marks]
    for step in homework.questions:
        if step.kind == "written":
            row.append(result.written.get(step.title, ""))
        row.append(_cell(result.marks[step.title]))
    row += [result.file, result.hand_in.saved, " ".join(result.notes)]
    if _written_steps(homework):
        row.append(_code(result))
    return row


def add_written_marks(sheet: Sheet, homework: Homework, results: list[Result]) -> list[str]:
    """Give the results the marks typed into an earlier sheet. Return remarks on what is unused."""
    if not _written_steps(homework):
        raise InputError(f"“{homework.title}” has no written answers, so leave out --marked.")
    code_column = _column(sheet, _CODE)
    columns = [(step, _column(sheet, _mark_title(step))) for step in _written_steps(homework)]
    by_code = {_code(result): result for result in results}
    first_rows: dict[str, int] = {}
    remarks = []
    for number, row in sheet.rows.items():
        where = f"{sheet.path}, row {number}"
        code = row[code_column].strip()
        if (result := by_code.get(code)) is None:
            remarks.append(f"Not used: {where}: no hand-in now has its ID and written answers.")
            continue
        if (first := first_rows.setdefault(code, number)) != number:
            raise InputError(f"{where} is for the same student as row {first}. Delete one.")
        for step, column in columns:
            if row[column].strip():
                result.marks[step.title] = _checked_mark(row[column], step, where)
        for difference in _differences(dict(zip(sheet.titles, row, strict=True)), result):
            remarks.append(f"Not used: {where}: {difference}. Only written marks are read.")
    return remarks


def _checked_mark(cell: str, step: Step, where: str) -> float:
    mark = sheets.number_in(cell)
    if mark is None or not 0 <= mark <= step.marks:
        raise InputError(
            f"{where} has {quoted(cell)} for “{step.title}”. "
            f"Give a mark from 0 to {step.marks:g}, or leave the cell empty."
        )
    return round(mark, 2)


def _differences(cells: dict[str, str], result: Result) -> list[str]:
    """Where a row has another number than the marking gives, as if it had been changed by hand."""
    differences = []
    for title, mark in (result.marks | {"total": result.total}).items():
        typed = sheets.number_in(cells.get(title, ""))
        if typed is not None and mark is not None and round(typed, 2) != mark:
            student = result.hand_in.typed_id
            differences.append(f"{student} has {typed:g} for “{title}”, and earns {mark:g}")
    return differences


def _column(sheet: Sheet, title: str) -> int:
    # A spreadsheet may keep or drop the apostrophe before a formula.
    titles = [each.replace("'", "").strip() for each in sheet.titles]
    if (wanted := title.replace("'", "").strip()) not in titles:
        raise InputError(
            f"{sheet.path} has no column “{title}”. "
            "Give --marked a sheet that `netmodels grade` wrote for this homework."
        )
    return titles.index(wanted)


def _code(result: Result) -> str:
    """What a row is known by, since a spreadsheet may change an ID.

    It covers the written answers, so that a mark never passes to a text that was not read.
    """
    content = json.dumps([result.hand_in.student, result.written], sort_keys=True)
    return "r" + hashlib.sha256(content.encode()).hexdigest()[:16]  # the letter keeps it text


def _mark_title(step: Step) -> str:
    return f"{step.title} (mark out of {step.marks:g})"


def _written_steps(homework: Homework) -> list[Step]:
    return [step for step in homework.questions if step.kind == "written"]


def _cell(mark: float | None) -> str | float:
    return "" if mark is None else mark
