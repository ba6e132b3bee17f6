"""The settings of a lesson file. A homework is one with a secret; docs/lessons.md has both."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

Table = dict[str, Any]
Test = Callable[[Any], bool]

_PERCENTAGE = re.compile(r"\d+(\.\d+)? ?%")
_FUNCTION = re.compile(r".+\.py:\w+")


class Kind(NamedTuple):
    description: str
    fits: Test


class Settings(NamedTuple):
    """Some need a verdict on the screen, which homework never gives, and others need a secret."""

    of_both: dict[str, Kind]
    of_a_lesson: dict[str, Kind]
    of_a_homework: dict[str, Kind]

    def allowed(self, is_homework: bool) -> dict[str, Kind]:
        return self.of_both | (self.of_a_homework if is_homework else self.of_a_lesson)


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e100  # which NaN is not


def is_text(value: Any) -> bool:
    return isinstance(value, str)


def is_function(value: Any) -> bool:
    """Whether it names a function in the folder, as ring.py:spectrum does."""
    return is_text(value) and bool(_FUNCTION.fullmatch(value))


def list_of(test: Test, fewest: int = 0) -> Test:
    return lambda whole: isinstance(whole, list) and len(whole) >= fewest and all(map(test, whole))


def table_of(test: Test) -> Test:
    return lambda whole: isinstance(whole, dict) and all(map(test, whole.values()))


def _any_of(*tests: Test) -> Test:
    return lambda value: any(test(value) for test in tests)


def _is_table(value: Any) -> bool:
    return isinstance(value, dict)


def _is_positive(value: Any) -> bool:
    return is_number(value) and value > 0


def _is_tolerance(value: Any) -> bool:
    if is_text(value):
        return bool(_PERCENTAGE.fullmatch(value))
    return is_number(value) and value >= 0


TEXT = Kind("text", is_text)
SWITCH = Kind("true or false", lambda value: isinstance(value, bool))
FUNCTION = Kind('a function, such as "ring.py:spectrum"', is_function)
STEPS = Kind("tables headed [[step]]", list_of(_is_table, fewest=1))
_NAMES = Kind('a list of names, such as ["matrix"]', list_of(is_text))
_TEXTS = Kind("a table of text", table_of(is_text))

FILE = Settings(
    of_both={"title": TEXT, "summary": TEXT, "shuffle": SWITCH},
    of_a_lesson={
        "numbered": _NAMES,
        "glossary": _TEXTS,
        "data": Kind('tables headed [data."FILE"]', table_of(_is_table)),
    },
    of_a_homework={
        "secret": TEXT,
        "network": Kind("tables headed [network.NAME]", table_of(_is_table)),
    },
)
STEP = Settings(
    of_both={
        **dict.fromkeys(["title", "text", "link", "formula", "ask", "hint"], TEXT),
        "view": FUNCTION,
        "show": _NAMES,
        "answer": Kind(
            "a number, text or a list of choices",
            _any_of(is_number, is_text, list_of(is_text, fewest=1)),
        ),
        "choices": Kind(
            "a list or a table of text, each in quotes", _any_of(_NAMES.fits, _TEXTS.fits)
        ),
        "tolerance": Kind('a number of at least 0, or a percentage such as "2%"', _is_tolerance),
        "shuffle": SWITCH,
        "poll": SWITCH,
    },
    of_a_lesson={
        **dict.fromkeys(["name", "then", "solution", "explain", "notes"], TEXT),
        "reveal": _NAMES,
        "controls": _NAMES,
        "mistakes": _TEXTS,
        "caption": SWITCH,
        "optional": SWITCH,
    },
    of_a_homework={
        "network": TEXT,
        "marks": Kind("a positive number", _is_positive),
        "diagonal": Kind("a table of nodes and positive factors", table_of(_is_positive)),
        "written": SWITCH,
    },
)


def faults(table: Table, settings: Settings, is_homework: bool, required: list[str]) -> list[str]:
    allowed = settings.allowed(is_homework)
    elsewhere = settings.allowed(not is_homework).keys() - allowed.keys()
    owner = "a lesson, which has no secret" if is_homework else "a homework, which has a secret"
    misplaced = [f"{name} belongs in {owner}." for name in table if name in elsewhere]
    others = {name: value for name, value in table.items() if name not in elsewhere}
    return misplaced + misfits(others, allowed, required)


def misfits(table: Table, kinds: Mapping[str, Kind], required: list[str]) -> list[str]:
    found = [f"{name} is missing." for name in required if name not in table]
    for name, value in table.items():
        if name not in kinds:
            found.append(f"“{name}” is not a setting here; use {', '.join(kinds)}.")
        elif not kinds[name].fits(value):
            found.append(f"{name} must be {kinds[name].description}.")
    return found


def stray_settings(step: Table, is_homework: bool) -> Iterator[str]:
    """TOML gives each line below [step.choices] to that table, even one meant for the step."""
    settings = STEP.allowed(is_homework)
    for heading, table in step.items():
        for name in table if isinstance(table, dict) else ():
            if name in settings and name not in step and name != step.get("answer"):
                yield f"move {name} above [step.{heading}], which takes every line below it."
