"""Lesson files: TOML that a lecturer can copy and edit. docs/lessons.md gives the format."""

import hashlib
import inspect
import itertools
import math
import os
import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from netmodels.checks import InputError

from ..paths import ASSETS
from . import links

FOLDER_VARIABLE = "NETMODELS_LESSONS"
BUILT_IN = ASSETS / "lessons"

# What marks a homework whose TOML cannot be parsed.
_HOMEWORK_SETTING = re.compile(r"^\s*(secret\s*[=:]|marks\s*=|\[network\.)", re.MULTILINE)
# Digits alone would be taken for a step's number.
_NAME = re.compile(r"(?!\d+$)[\w-]+")

_TEXT, _NAMES, _TABLE, _SWITCH = "text", "a list of names", "a table of text", "true or false"
_FILE_SETTINGS = {"title": _TEXT, "summary": _TEXT, "shuffle": _SWITCH, "numbered": _NAMES}
_STEP_SETTINGS = {
    **dict.fromkeys(["title", "name", "link", "text", "formula"], _TEXT),
    **dict.fromkeys(["show", "reveal", "controls"], _NAMES),
    **dict.fromkeys(["caption", "shuffle"], _SWITCH),
    **dict.fromkeys(["ask", "hint", "then", "solution", "explain"], _TEXT),
    **dict.fromkeys(["choices", "mistakes"], _TABLE),
    "answer": "text or a number",
    "tolerance": "a number",
}


@dataclass(frozen=True)
class Step:
    name: str  # what addresses and saved progress know it by
    title: str
    text: str
    path: str
    query: dict[str, str]
    formula: str | None = None  # None stands for the view's own
    show: tuple[str, ...] | None = None  # None stands for everything
    reveal: tuple[str, ...] = ()
    controls: tuple[str, ...] | None = None
    caption: bool = True
    ask: str = ""
    choices: dict[str, str] = field(default_factory=dict)
    shuffle: bool = False
    answer: str | float | None = None  # a choice, a number, or the name of one of the findings
    tolerance: float | None = None
    mistakes: dict[float, str] = field(default_factory=dict)
    hint: str = ""
    then: dict[str, str] = field(default_factory=dict)
    solution: dict[str, str] = field(default_factory=dict)
    explain: str = ""

    @property
    def is_note(self) -> bool:
        """Whether it only adds words to the whole page."""
        narrows = self.show is not None or self.controls is not None
        return not (narrows or self.ask or self.then or self.reveal or self.explain)

    @property
    def asks_for_a_finding(self) -> bool:
        return isinstance(self.answer, str) and not self.choices

    @property
    def needs_view(self) -> bool:
        return self.show != () or bool(self.reveal or self.controls) or self.asks_for_a_finding


class Lesson(NamedTuple):
    title: str
    summary: str
    steps: list[Step]
    numbered: tuple[str, ...]  # the names that the numbers 1, 2, … stand for in an address


class Reading(NamedTuple):
    """What a file holds: its lesson if nothing is wrong, and in any case its readable steps."""

    lesson: Lesson | None
    steps: dict[int, Step]
    problems: list[str]
    is_homework: bool = False  # which homework/files.py reads, and which has no steps here


_HOMEWORK = Reading(None, {}, [], is_homework=True)


def folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE, BUILT_IN))


def read_all(place: Path | None = None) -> dict[Path, Reading]:
    """Each file's reading, in the order of their names. An edited file is read again."""
    place = place or folder()
    files = _files_in(place)
    if not files:
        raise InputError(
            f"There are no .toml lesson files in the folder “{place.name}”. "
            "Run `netmodels lessons FOLDER` to copy the built-in ones there."
        )
    return {file: _read(file, file.stat().st_mtime_ns) for file in files}


def edition() -> str:
    """A text that changes whenever a lesson file does."""
    stamps = [(str(file), file.stat().st_mtime_ns) for file in _files_in(folder())]
    return hashlib.blake2b(repr(stamps).encode(), digest_size=8).hexdigest()


def load(place: Path | None = None) -> dict[str, Lesson]:
    """The lessons by file name. A file with a mistake is left out, and spoils no other."""
    return {file.stem: each.lesson for file, each in read_all(place).items() if each.lesson}


def problems(place: Path | None = None) -> list[str]:
    return [problem for each in read_all(place).values() for problem in each.problems]


def number_in(text: str) -> float:
    """A decimal or a fraction."""
    top, _, bottom = text.replace("−", "-").partition("/")
    return float(top) / float(bottom or 1)


def stray_settings(step: dict[str, Any], settings: Collection[str]) -> Iterator[str]:
    """TOML gives each line below [step.choices] to that table, even one meant for the step."""
    for heading, table in step.items():
        for name in table if isinstance(table, dict) else ():
            if name in settings and name not in step and name != step.get("answer"):
                yield f"move {name} above [step.{heading}], which takes every line below it."


def _files_in(place: Path) -> list[Path]:
    return sorted(place.glob("[!.]*.toml"))


@lru_cache(256)
def _read(file: Path, changed: int) -> Reading:
    try:
        table = tomllib.loads(text := file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        return Reading(None, {}, [f"{file.name} is not UTF-8 text; save it as UTF-8."])
    except tomllib.TOMLDecodeError as error:
        if _HOMEWORK_SETTING.search(text):
            return _HOMEWORK
        advice = (
            "Put text between straight quotes, and between ''' marks if it has several lines or a "
            "backslash."
        )
        return Reading(None, {}, [f"{file.name} is not valid TOML: {error}. {advice}"])
    if {"secret", "network"} & table.keys() or _has_marks(table.get("step")):
        return _HOMEWORK
    tables = table.pop("step", None)
    wrong = _misfits(table, _FILE_SETTINGS, ["title"])
    found = [f"{file.name}: {problem}" for problem in wrong]
    if not (isinstance(tables, list) and tables and all(isinstance(t, dict) for t in tables)):
        found.append(f"{file.name} has no steps; start each with a line [[step]].")
        return Reading(None, {}, found)
    steps: dict[int, Step] = {}
    for number, settings in enumerate(tables, 1):
        taken = [step.name for step in steps.values()]
        step, wrong = _step({"shuffle": table.get("shuffle") is True} | settings, taken)
        found += [f"{file.name}, step {number}: {problem}" for problem in wrong]
        if step:
            steps[number] = step
    if found:
        return Reading(None, steps, found)
    names = [step.name for step in steps.values()]
    numbered = tuple(table.get("numbered", names))
    if unknown := [name for name in numbered if name and name not in names]:
        return Reading(None, steps, [f"{file.name}: in numbered, no step is named “{unknown[0]}”."])
    lesson = Lesson(table["title"], table.get("summary", ""), [*steps.values()], numbered)
    return Reading(lesson, steps, [])


def _has_marks(steps: Any) -> bool:
    """A homework whose secret is mistyped must not be served as a lesson, with its keys."""
    return isinstance(steps, list) and any(isinstance(s, dict) and "marks" in s for s in steps)


def _step(table: dict[str, Any], taken: list[str]) -> tuple[Step | None, list[str]]:
    required = ["title", "text"] if table.get("show") == [] else ["title", "text", "link"]
    strays = list(stray_settings(table, _STEP_SETTINGS))
    if wrong := strays or _misfits(table, _STEP_SETTINGS, required):
        return None, wrong
    settings = {name: _tidy(value) for name, value in table.items()}
    try:
        path, query = links.parse(settings.pop("link", "/course"))
        settings["name"] = _name_of(settings, taken)
    except InputError as error:
        return None, [str(error)]
    try:
        mistakes = {number_in(key): text for key, text in settings.get("mistakes", {}).items()}
    except (ValueError, ZeroDivisionError):
        return None, ['each of the mistakes must be a number, such as "0.5" or "1/8".']
    settings |= {name: links.settings_in(table.get(name, "")) for name in ("then", "solution")}
    settings["mistakes"] = mistakes
    step = Step(path=path, query=query, **settings)
    return step, _faults_of_question(step)


def _name_of(settings: dict[str, Any], taken: list[str]) -> str:
    """The name that the file gives a step, or else one made from its title."""
    if "name" in settings:
        if not _NAME.fullmatch(settings["name"]):
            raise InputError("a step's name has only letters, digits and -, and is not a number.")
        if settings["name"] in taken:
            raise InputError(f"an earlier step is also named “{settings['name']}”.")
        return settings["name"]
    words = "-".join(re.findall(r"\w+", settings["title"].lower()))
    stem = words if _NAME.fullmatch(words) else f"step-{words}"
    repeats = (f"{stem}-{count}" for count in itertools.count(2))
    return next(name for name in itertools.chain([stem], repeats) if name not in taken)


def _faults_of_question(step: Step) -> list[str]:
    if not step.ask:
        loose = step.choices or step.answer is not None or step.hint or step.mistakes
        return ['an answer, choices or a hint needs a question; add ask = "…".'] if loose else []
    if step.answer is None:
        return ["the question has no answer; add answer = …."]
    if step.choices and step.answer not in step.choices:
        listed = ", ".join(f"“{choice}”" for choice in step.choices)
        return [f"the answer “{step.answer}” is not among the choices: {listed}."]
    if len(step.choices) == 1:
        return ["a question needs at least two choices."]
    return ["the tolerance cannot be negative."] if (step.tolerance or 0) < 0 else []


def _tidy(value: Any) -> Any:
    if isinstance(value, dict):
        return {_tidy(key): _tidy(text) for key, text in value.items()}
    if isinstance(value, list):
        return tuple(value)
    return inspect.cleandoc(value).strip() if isinstance(value, str) else value


def _misfits(table: dict[str, Any], kinds: dict[str, str], required: list[str]) -> list[str]:
    unknown = [name for name in table if name not in kinds]
    return [f"“{name}” is not a setting here; use {', '.join(kinds)}." for name in unknown] + [
        f"{name} is missing or is not {kind}."
        for name, kind in kinds.items()
        if (name in table or name in required) and not _is(table.get(name), kind)
    ]


def _is(value: Any, kind: str) -> bool:
    if isinstance(value, bool):
        return kind == _SWITCH
    if isinstance(value, int | float):
        return "number" in kind and math.isfinite(value)
    if isinstance(value, list | dict):
        parts = value.values() if isinstance(value, dict) else value
        wanted = _TABLE if isinstance(value, dict) else _NAMES
        return kind == wanted and all(isinstance(part, str) for part in parts)
    return isinstance(value, str) and kind.startswith(_TEXT)
