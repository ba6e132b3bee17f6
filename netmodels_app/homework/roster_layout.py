"""Where a platform's export has its students, their IDs, a homework's column and its maximum."""

import re
from collections.abc import Iterable
from contextlib import suppress

from netmodels.checks import InputError

from .hand_ins import one_line
from .mysteries import student_id
from .sheets import Sheet, number_in, quoted

# Canvas's two rows under the titles, which it does not translate.
_POINTS_POSSIBLE = "points possible"
_POSTING_POLICY = re.compile(r"(muted|manual posting.*)?")
# Columns of Moodle's grading worksheet.
_GRADE = "grade"
_MAXIMUM_GRADE = "maximum grade"
_IDENTIFIER = "identifier"
_ROUNDED = re.compile(r"\d([.,]\d+)?e\+\d+")
_EXPORT_AGAIN = "Export the roster again, and do not save it from a spreadsheet."


def student_rows(sheet: Sheet) -> dict[int, list[str]]:
    return {
        number: row
        for number, row in sheet.rows.items()
        if not _gives_points(row) and not _gives_posting_policy(row)
    }


def _gives_points(row: list[str]) -> bool:
    return _POINTS_POSSIBLE in map(_plain, row)


def _gives_posting_policy(row: list[str]) -> bool:
    return all(_POSTING_POLICY.fullmatch(_plain(cell)) for cell in row)


def ids_in(sheet: Sheet, column: int) -> dict[int, str]:
    """By row, each cell that can be an ID, in the form that `student_id` gives."""
    ids = {}
    for number, row in sheet.rows.items():
        with suppress(InputError):
            ids[number] = student_id(row[column])
    return ids


def id_column(sheet: Sheet, students: set[str], asked: str | None) -> int:
    """The column that was asked for, or else the one that clearly holds these students' IDs."""
    if asked:
        column = _only(sheet, _called(sheet, asked), quoted(asked), "--id-column")
    else:
        column = _column_with(sheet, students)
    _refuse_rounded_ids(sheet, column)
    return column


def _column_with(sheet: Sheet, students: set[str]) -> int:
    columns = range(len(sheet.titles))
    ids = [ids_in(sheet, column) for column in columns]
    matches = [{(row, id_) for row, id_ in each.items() if id_ in students} for each in ids]
    counts = [len({id_ for _, id_ in each}) for each in matches]
    best = counts.index(max(counts))
    if 2 * counts[best] < len(students):
        for column in columns:
            _refuse_rounded_ids(sheet, column)
            _refuse_lost_zeros(sheet, column, students)
        raise InputError(
            f"No column of {sheet.path} holds even half of the hand-ins' IDs, such as "
            f"{quoted(min(students - set(ids[best].values())))}. If it is the right roster, "
            f"choose with --id-column: {_choices(sheet, columns)}."
        )
    # A column that only repeats the best one's matches would change no mark.
    rivals = [
        column
        for column in columns
        if 2 * counts[column] >= counts[best] and not matches[column] <= matches[best]
    ]
    if rivals:
        raise InputError(
            f"Several columns of {sheet.path} hold the hand-ins' IDs. "
            f"Choose with --id-column: {_choices(sheet, sorted([best, *rivals]))}."
        )
    return best


def _refuse_rounded_ids(sheet: Sheet, column: int) -> None:
    for number, id_ in ids_in(sheet, column).items():
        if _ROUNDED.fullmatch(id_):
            cell = quoted(sheet.rows[number][column])
            raise InputError(
                f"Row {number} of {sheet.path} has {cell} under {quoted(sheet.titles[column])}: "
                f"a spreadsheet has rounded the IDs. {_EXPORT_AGAIN}"
            )


def _refuse_lost_zeros(sheet: Sheet, column: int, students: set[str]) -> None:
    ids = set(ids_in(sheet, column).values())
    shortened = [id_ for id_ in students - ids if id_.lstrip("0") in ids]
    if 2 * len(shortened) >= len(students - ids):
        raise InputError(
            f"The IDs under {quoted(sheet.titles[column])} in {sheet.path} have lost their "
            f"leading zeros, as in {quoted(min(shortened))}. {_EXPORT_AGAIN}"
        )


def mark_column(sheet: Sheet, homework_title: str, asked: str | None) -> int:
    """The column that was asked for, or a worksheet's grade, or the one named as the homework."""
    if asked:
        return _only(sheet, _called(sheet, asked), quoted(asked), "--column")
    name = _GRADE if _MAXIMUM_GRADE in _plain_titles(sheet) else homework_title
    return _only(sheet, _named(sheet, name), quoted(name), "--column")


def maximum(sheet: Sheet, column: int) -> str:
    """The cell that says what a column is out of, or "" if the export has none."""
    titles = _plain_titles(sheet)
    if points := next(filter(_gives_points, sheet.rows.values()), None):
        if number_in(points[column]) is None and points[column].strip():
            title = quoted(sheet.titles[column])
            raise InputError(f"{title} takes no marks: it is {one_line(points[column])}.")
        return points[column]
    if titles[column] == _GRADE and _MAXIMUM_GRADE in titles:
        cells = (row[titles.index(_MAXIMUM_GRADE)] for row in sheet.rows.values())
        return next(filter(number_in, cells), "")
    return ""


def rows_by_sender(sheet: Sheet) -> dict[str, int]:
    """Each row, by the number that the platform puts in the names of that student's files."""
    titles = _plain_titles(sheet)
    is_from_canvas = any(map(_gives_points, sheet.rows.values()))
    title = "id" if is_from_canvas else _IDENTIFIER
    if title not in titles:
        return {}
    ids = ids_in(sheet, titles.index(title))
    return {id_.removeprefix("participant"): number for number, id_ in ids.items()}


def _called(sheet: Sheet, asked: str) -> list[int]:
    """The columns that an option means: by title, or else by number, or else by name."""
    wanted = _plain(asked)
    by_title = [column for column, title in enumerate(_plain_titles(sheet)) if title == wanted]
    by_number = [column for column in range(len(sheet.titles)) if str(column + 1) == wanted]
    return by_title or by_number or _named(sheet, asked)


def _named(sheet: Sheet, name: str) -> list[int]:
    """Canvas titles a column "NAME (123)", and Moodle's gradebook "Assignment: NAME (Real)"."""
    name = re.escape(_plain(name))
    title = re.compile(rf"{name}( \(\d+\))?|(assignment: )?{name} \(real\)")
    return [column for column, each in enumerate(_plain_titles(sheet)) if title.fullmatch(each)]


def _only(sheet: Sheet, columns: list[int], name: str, option: str) -> int:
    if len(columns) == 1:
        return columns[0]
    how_many = "More than one" if columns else "No"
    choices = _choices(sheet, columns or range(len(sheet.titles)))
    raise InputError(
        f"{how_many} column of {sheet.path} is called {name}. Choose with {option}: {choices}."
    )


def _choices(sheet: Sheet, columns: Iterable[int]) -> str:
    return ", ".join(f"{column + 1} {quoted(sheet.titles[column])}" for column in columns)


def _plain_titles(sheet: Sheet) -> list[str]:
    return [_plain(title) for title in sheet.titles]


def _plain(cell: str) -> str:
    return " ".join(cell.split()).casefold()
