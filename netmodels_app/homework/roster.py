"""Putting the totals into one column of a platform's export. A cell in doubt stays as it was."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from netmodels.checks import InputError

from . import roster_layout, sheets
from .files import Homework
from .hand_ins import one_line
from .results import Result
from .sheets import Sheet, number_in, quoted

_NO_MARK = ("", "-")  # Moodle's gradebook has a dash


@dataclass(frozen=True)
class Options:
    id_column: str | None = None
    column: str | None = None
    out_of: float | None = None
    replace: bool = False


@dataclass(frozen=True)
class Filling:
    column: int
    out_of: float
    cells: dict[int, str]  # the new ones, by row
    remarks: list[str]


def filling(sheet: Sheet, homework: Homework, results: list[Result], options: Options) -> Filling:
    students = {result.hand_in.student for result in results}
    id_column = roster_layout.id_column(sheet, students, options.id_column)
    column = roster_layout.mark_column(sheet, homework.title, options.column)
    title = quoted(sheet.titles[column])
    if column == id_column:
        raise InputError(f"{title} holds the IDs. Choose another --column for the marks.")
    maximum = roster_layout.maximum(sheet, column)
    out_of = _out_of(title, number_in(maximum), homework.marks, options.out_of)
    decimal_mark = _decimal_mark([maximum, *(row[column] for row in sheet.rows.values())])
    totals, remarks = _totals_by_row(sheet, id_column, results)
    cells = {}
    for number, total in totals.items():
        mark = round(total * out_of / homework.marks, 2)
        old = sheet.rows[number][column].strip()
        if number_in(old) == mark:
            continue
        # Words such as Canvas's EX, for an excused student, are never replaced.
        is_replaced = options.replace and number_in(old) is not None
        if old in _NO_MARK or is_replaced:
            cells[number] = f"{mark:g}".replace(".", decimal_mark)
        if old not in _NO_MARK:
            verb = "Replaced" if is_replaced else "Kept"
            who = _described(sheet, number, id_column)
            remarks.append(f"{verb}: {who} had {quoted(old)}, and earns {mark:g}.")
    if number_in(maximum) is None and options.out_of is None:
        remarks.append(
            f"Check: {sheet.path} does not say what {title} is out of. "
            f"If that is not {out_of:g}, give it with --out-of."
        )
    return Filling(column, out_of, cells, sorted(remarks) + _formulas(sheet))


def write(path: Path, sheet: Sheet, filled: Filling) -> None:
    rows = {number: list(row) for number, row in sheet.rows.items()}
    for number, cell in filled.cells.items():
        rows[number][filled.column] = cell
    separator = ";" if sheet.separator == ";" else ","  # Canvas reads no other
    sheets.write(path, [sheet.titles, *rows.values()], sheet.encoding, delimiter=separator)


def _out_of(title: str, maximum: float | None, marks: float, asked: float | None) -> float:
    """What full marks become. If the column has another maximum, the lecturer must say."""
    if asked is not None and not 0 < asked < 10_000:
        raise InputError(f"--out-of is {asked:g}; give a number above 0 and below 10,000.")
    marks = round(marks, 2)
    if maximum is None:
        return asked or marks
    if asked in (maximum, marks) or (asked is None and maximum == marks):
        return asked or marks
    raise InputError(
        f"{title} is out of {maximum:g}, and the homework is out of {marks:g}. Give "
        f"--out-of {maximum:g} to scale the totals, or --out-of {marks:g} to keep them as they are."
    )


def _decimal_mark(cells: list[str]) -> str:
    numbers = [cell for cell in cells if number_in(cell) is not None]
    has_comma = any(cell.rfind(",") > cell.rfind(".") for cell in numbers)
    return "," if has_comma else "."


def _totals_by_row(
    sheet: Sheet, id_column: int, results: list[Result]
) -> tuple[dict[int, float], list[str]]:
    """The final totals that surely belong to a row, and a remark on everyone else."""
    ids = roster_layout.ids_in(sheet, id_column)
    rows_by_id = defaultdict(list)
    for number, id_ in ids.items():
        rows_by_id[id_].append(number)
    students = {result.hand_in.student for result in results}
    unknown = students - rows_by_id.keys()
    unknown_by_digits = {id_.lstrip("0"): id_ for id_ in unknown}
    known_by_digits = {id_.lstrip("0"): id_ for id_ in rows_by_id}
    rows_by_sender = roster_layout.rows_by_sender(sheet)

    def doubt(result: Result, rows: list[int]) -> str:
        if len(rows) > 1:
            return f"rows {' and '.join(map(str, rows))} have this ID"
        if other := unknown_by_digits.get(result.hand_in.student.lstrip("0")):
            return f"the row may be that of {other}, since the IDs differ only in leading zeros"
        if result.is_partly_unmarked:
            return "an answer could not be marked, as its Check line says"
        if result.is_contested:
            return "several people handed in under this ID"
        if (sender_row := rows_by_sender.get(result.sender, rows[0])) != rows[0]:
            return f"the file was uploaded by {_described(sheet, sender_row, id_column)}"
        return ""

    totals = {}
    remarks = []
    for result in results:
        student = result.hand_in.student
        who = f"{result.hand_in.typed_id} in {result}"
        if student in unknown:
            remark = f"Unknown: {who} is not under {quoted(sheet.titles[id_column])}."
            if alike := known_by_digits.get(student.lstrip("0")):
                remark += f" The roster has {alike}, so one of them has lost its leading zeros."
            remarks.append(remark)
        elif reason := doubt(result, rows_by_id[student]):
            remarks.append(f"Not filled: {who}: {reason}.")
        elif result.total is None:
            remarks.append(f"Not filled: {who}: a written answer has no mark yet.")
        else:
            totals[rows_by_id[student][0]] = result.total
    for number in roster_layout.student_rows(sheet):
        if ids.get(number) not in students:
            remarks.append(f"Missing: {_described(sheet, number, id_column)}")
    return totals, remarks


def _described(sheet: Sheet, number: int, id_column: int) -> str:
    """A student's ID, with the first other cells of the row, where every export has the name."""
    others = list(sheet.rows[number])
    id_ = one_line(others.pop(id_column)) or "no ID"
    return f"{id_} (row {number}: {one_line(' '.join(others[:2]))})"


def _formulas(sheet: Sheet) -> list[str]:
    """An export may hold students' own text, such as their names or Moodle's online text."""
    return [
        f"Check: row {number} of the roster gets an apostrophe under {quoted(title)}, "
        "where a spreadsheet would run a formula."
        for number, row in ({1: sheet.titles} | sheet.rows).items()
        for title, cell in zip(sheet.titles, row, strict=True)
        if sheets.as_text(cell) != cell
    ]
