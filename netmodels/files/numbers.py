"""Numbers as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import chain

import numpy as np

from ..checks import Floats
from .choices import FileError, Reader, shown

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", ".", "-", "–", "—", "?"}
# Only these spellings may stand for a missing node, since Nan and Na are also names.
NO_NAME = MISSING - {"", "na"} | {"NA", "N/A", "#N/A", "NaN", "NULL", "None", "<NA>"}
_TICKS = {"true": 1.0, "yes": 1.0, "x": 1.0, "false": 0.0, "no": 0.0}
_NUMBER = re.compile(r"[-+−]?(\d+([ .,'’\xa0\u202f]\d{3})*([.．]\d*|,\d+)?|\.\d+)([eE][-+]?\d+)?")
_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:\{0}\d{{3}})"
_ROUND = re.compile(r"[1-9][0-9]{0,2}([.,])000")  # a thousand, or a whole number with decimals
_DIGITS = re.compile(r"-?[0-9]+")
_FLOAT = re.compile(r"-?(0|[1-9][0-9]{0,20})(\.[0-9]{0,30})?([eE][-+]?[0-9]{1,2})?")
_TIDY = str.maketrans("−．", "-.", " '’\xa0\u202f")


def is_number(text: str) -> bool:
    return len(text) < 400 and _NUMBER.fullmatch(text) is not None


def is_value(text: str) -> bool:
    """Whether a cell could stand in a matrix or a column of weights."""
    return is_number(text) or text.lower() in MISSING or text.lower() in _TICKS


def _digits(text: str) -> str | None:
    """A whole number such as 7.0 or 1e+05 in digits alone, a missing value as it is, or None."""
    if _DIGITS.fullmatch(short := text.removesuffix(".0")):
        return short
    plain = unicodedata.normalize("NFKC", re.sub("[\xa0\u202f]", "", text)).replace(",", ".")
    if _FLOAT.fullmatch(plain) and (number := Decimal(plain)) == int(number):
        return str(int(number))
    return text if text.lower() in MISSING else None


def are_whole(texts: Iterable[str]) -> bool:
    return None not in map(_digits, texts)


def as_whole_numbers(texts: list[str], mark: str = "") -> list[str]:
    """One spelling for each number if all the texts are whole numbers, and else the texts.

    1,000 is 1 only if the comma is known to be the decimal mark, and otherwise stays as typed.
    """
    mark = mark or _mark_throughout(texts)
    spelt = []
    for text in texts:
        if (number := _digits(text)) is None:
            return texts
        is_thousand = (round_ := _ROUND.fullmatch(text)) and round_[1] != mark
        spelt.append(text if is_thousand else number)
    return spelt


def _mark_throughout(texts: Iterable[str]) -> str:
    """The decimal mark if every number ends in .000 or in ,000, as none could be below 1,000."""
    endings = {text[-4:] for text in texts if text.lower() not in MISSING}
    return endings.pop()[0] if endings in ({".000"}, {",000"}) else ""


def decimal_mark_of_ids(columns: list[list[str]], reader: Reader) -> str:
    """Ask for the decimal mark if it decides whether an id such as 1,000 is node 1."""
    rounds = (next(filter(_ROUND.fullmatch, ids), "") for ids in columns)
    doubtful = [text for text, ids in zip(rounds, columns, strict=True) if text and are_whole(ids)]
    if not doubtful or _mark_throughout(chain(*columns)):
        return ""
    guess = "," if reader.chosen("separator") == ";" else "."
    doubt = f"The {doubtful[0][-4]!r} in {shown(doubtful[0])} could mark decimals or thousands."
    return reader.choose("decimal", guess, doubt)


def value(text: str, mark: str = "") -> float:
    """The number, NaN if it is missing, or infinity if it is none. Any mark will do by default."""
    if text.lower() in MISSING:
        return np.nan
    if text.startswith("<"):  # Gephi's values over time, such as <[2020, 1.5]; [2021, 2]>
        values = [value(part, ".") for part in re.findall(r", *([^,<\])]+)[\])]", text)]
        return sum(values) / len(values) if values else np.inf
    if re.fullmatch(r"-?0x[\da-f]\.?[\da-f]*p[-+]\d{1,3}", text):  # as graph-tool writes them
        return float.fromhex(text)
    if not is_number(text):
        return _TICKS.get(text.lower(), np.inf)
    mark = mark or ("," if text.rfind(",") > text.rfind(".") else ".")
    text, other = text.translate(_TIDY), "," if mark == "." else "."
    if other in text and not re.fullmatch(_GROUPED.format(other) + rf"+(\{mark}\d*)?", text):
        return np.inf
    return float(text.replace(other, "").replace(mark, ".")) if text.count(mark) < 2 else np.inf


def parse(texts: Sequence[str], reader: Reader, where: Callable[[int], str]) -> Floats:
    """The value of each text, with NaN for a missing one. `where` places a text in the file."""
    mark = _decimal_mark(texts, reader)
    try:
        values = np.fromiter(map(float, texts), float, len(texts)) if mark == "." else None
    except ValueError:
        values = None
    if values is None:
        values = np.array([value(text, mark) for text in texts], dtype=float)
        if any(text.startswith("<") for text in texts):
            reader.note("Took the mean of each weight that varies in time.")
    if np.isinf(values).any():
        at = int(np.isinf(values).argmax())
        cause = f"{where(at)} holds {shown(texts[at])} where a finite number should be. Correct it."
        raise FileError(cause, "weight" if "weight" in reader.choices else None)
    return values


def _decimal_mark(texts: Sequence[str], reader: Reader) -> str:
    """A point or a comma. Only 1,234 and 1.234 can be read both ways."""
    separator, guess, doubt = reader.chosen("separator"), ".", ""
    if separator != ";" and "," not in "".join(texts) and not reader.given("decimal"):
        return "."
    for text in texts:
        marks = re.findall("[.,]", text) if is_number(text) else []
        if len(marks) == 1 and re.fullmatch(_GROUPED.format(marks[0]), text.translate(_TIDY)):
            guess = "." if separator == "," else marks[0]
            doubt = f"The {marks[0]!r} in {shown(text)} could mark decimals or thousands."
        elif marks:
            repeated = marks.count(marks[-1]) > 1
            guess, doubt = ".,".replace(marks[-1], "") if repeated else marks[-1], ""
            break
    if (mark := reader.choose("decimal", guess, doubt)) == ",":
        reader.note("Read commas in numbers as decimal marks.")
    return mark
