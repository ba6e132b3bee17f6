"""Tables that a platform exports or a spreadsheet saves, read as text and written as CSV."""

import codecs
import csv
import io
import itertools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import webencodings

from netmodels.checks import InputError
from netmodels.files import grid, numbers
from netmodels.files.choices import FileError, Limits, Reader
from netmodels.files.sources import is_zip

from .hand_ins import one_line

# A spreadsheet that expects another separator ignores the quotation marks. It then starts a cell
# after each separator or line break in the text.
_BEFORE_A_FORMULA = re.compile(r'(^|[;\t\r\n])([^\S\t\r\n]|")*(?=[=+\-@＝＋－＠])')
_SIGNED_NUMBER_OR_DASH = re.compile(r"\s*[-+][\d.,]* ?%?\s*")
_QUOTED = re.compile(r'"[^"]*"')
_SAVE_AGAIN = "Save it as “CSV UTF-8” or as xlsx."


@dataclass(frozen=True)
class Sheet:
    path: Path
    titles: list[str]
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows; each as long as `titles`
    separator: str
    encoding: str  # for a copy: UTF-8, with a byte-order mark if the file had one


def read(path: Path) -> Sheet:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}.") from error
    if is_zip(content):
        separator = ","
        rows = _workbook_rows(path, content)
    else:
        text = _decoded(path, content)
        separator = grid.likely_separator(_QUOTED.sub("_", text))[0]
        rows = _text_rows(path, text, separator)
    titles = rows.pop(min(rows, default=0), [])
    if separator == " " or sum(map(bool, titles)) < 2:
        raise InputError(
            f"The first row of {path} must hold the titles of its columns, with commas, "
            "semicolons or tabs between them. Delete any rows above the titles."
        )
    for number, row in rows.items():
        if any(row[len(titles) :]):
            raise InputError(f"Row {number} of {path} has more cells than the first has titles.")
        rows[number] = (row + [""] * len(titles))[: len(titles)]
    encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
    return Sheet(path, titles, rows, separator, encoding)


def _decoded(path: Path, content: bytes) -> str:
    try:
        text: str = webencodings.decode(content, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. {_SAVE_AGAIN}") from error
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text. {_SAVE_AGAIN}")
    return text


def _text_rows(path: Path, text: str, separator: str) -> dict[int, list[str]]:
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    try:
        return {number: row for number, row in enumerate(lines, 1) if "".join(row).strip()}
    except csv.Error as error:
        where = f"Line {lines.line_num} of {path}"
        raise InputError(f"{where} cannot be read ({error}). Check its quotation marks.") from error


def _workbook_rows(path: Path, content: bytes) -> dict[int, list[str]]:
    reader = Reader({}, Limits())
    try:
        cells = grid.from_workbook(content, reader, ())
    except FileError as error:
        raise InputError(f"{path} cannot be read as an xlsx workbook. {_SAVE_AGAIN}") from error
    if reader.doubts:
        raise InputError(f"Several sheets of {path} hold a table. Save the right one alone.")
    return {int(number): cells.row(place) for place, number in enumerate(cells.lines)}


def number_in(cell: str) -> float | None:
    """The number in a cell, whose decimal mark may be a point or a comma."""
    return numbers.value(cell.strip()) if numbers.is_number(cell.strip()) else None


def quoted(cell: str) -> str:
    return f"“{one_line(cell)}”"


def as_text(cell: str) -> str:
    """The cell, with an apostrophe before whatever a spreadsheet would run as a formula."""
    if _SIGNED_NUMBER_OR_DASH.fullmatch(cell):
        return cell
    return _BEFORE_A_FORMULA.sub(r"\g<0>'", cell)


def free_name(path: Path) -> Path:
    """The path, or else the first of NAME-2, NAME-3 and so on that does not exist."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], numbered) if not name.exists())


def write(
    path: Path,
    rows: Iterable[Sequence[str | float]],
    encoding: str,
    **dialect: Any,
) -> None:
    """Write a new file, in which no text runs as a formula."""
    try:
        with path.open("x", encoding=encoding, newline="") as file:
            writer = csv.writer(file, **dialect)
            for row in rows:
                writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}.") from error
