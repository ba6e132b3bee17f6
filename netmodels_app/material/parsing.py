"""A lesson file's text as a lesson, or as a list of its faults."""

import inspect
import re
import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from . import schema, steps
from .schema import Table
from .steps import CUSTOM_PAGE, Step

# What marks a homework whose TOML cannot be parsed.
_HOMEWORK_SETTING = re.compile(r"^\s*(secret\s*[=:]|marks\s*=|\[network\.)", re.MULTILINE)
_QUOTING_ADVICE = (
    "Put text between straight quotes, and between ''' marks if it has several lines or a "
    "backslash."
)
HOMEWORK_NETWORK = "homework."  # in an address, and then the file's name and the network's
SHORTEST_SECRET = 20


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    steps: list[Step]
    numbered: tuple[str, ...]  # the names that the numbers 1, 2, … stand for in an address
    glossary: dict[str, str] = field(default_factory=dict)
    data: dict[str, Table] = field(default_factory=dict)  # how to read each network file

    # Only in a homework.
    secret: str = field(default="", repr=False)
    networks: dict[str, Table] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Reading:
    """What a file holds: its lesson if nothing is wrong, and in any case its readable steps."""

    lesson: Lesson | None = None
    steps: dict[int, Step] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    is_homework: bool = False

    @property
    def data(self) -> dict[str, Table]:
        return self.lesson.data if self.lesson else {}

    @cached_property
    def networks(self) -> list[str]:
        """The network files that it names. Unlike a bundled network, each has a dot in its name."""
        named = (name for step in self.steps.values() for name in step.values_of("network"))
        files = (name for name in named if "." in name and not name.startswith(HOMEWORK_NETWORK))
        return list(dict.fromkeys([*files, *self.data]))

    @cached_property
    def functions(self) -> list[str]:
        """Those that its steps show as views."""
        custom = (step for step in self.steps.values() if step.path == CUSTOM_PAGE)
        named = (name for step in custom for name in step.values_of("view"))
        return list(dict.fromkeys(filter(schema.is_function, named)))


def read(file: Path) -> Reading:
    try:
        return parse(file.name, file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        return Reading(problems=[f"{file.name} is not UTF-8 text; save it as UTF-8."])
    except OSError as error:
        return Reading(problems=[f"cannot read {file.name}: {error.strerror}."])


def parse(name: str, text: str, defaults: Table | None = None) -> Reading:
    """`defaults` has settings that a step may leave out."""
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        problem = f"{name} is not valid TOML: {error}. {_QUOTING_ADVICE}"
        return Reading(problems=[problem], is_homework=bool(_HOMEWORK_SETTING.search(text)))
    tables = table.pop("step", None)
    is_homework = bool({"secret", "network"} & table.keys()) or _has_marks(tables)
    required = ["title", "secret"] if is_homework else ["title"]
    found = [f"{name}: {each}" for each in schema.faults(table, schema.FILE, is_homework, required)]
    if not schema.STEPS.fits(tables):
        found.append(f"{name} has no steps; start each with a line [[step]].")
        return Reading(None, {}, found, is_homework)

    readable: dict[int, Step] = {}
    inherited = {"shuffle": table.get("shuffle") is True} | (defaults or {})
    for number, settings in enumerate(tables, 1):
        taken = [step.name for step in readable.values()]
        step, wrong = steps.read(inherited | settings, taken, is_homework)
        found += [f"{name}, step {number}: {problem}" for problem in wrong]
        if step and not wrong:
            readable[number] = step
    if found:
        return Reading(None, readable, found, is_homework)

    lesson = _lesson(table, list(readable.values()))
    found = [f"{name}: {problem}" for problem in _faults_of_file(lesson, text)]
    return Reading(None if found else lesson, readable, found, is_homework)


def _has_marks(tables: object) -> bool:
    """A homework whose secret is mistyped must not be served as a lesson, with its keys."""
    return isinstance(tables, list) and any(isinstance(t, dict) and "marks" in t for t in tables)


def _lesson(table: Table, in_order: list[Step]) -> Lesson:
    return Lesson(
        table["title"],
        inspect.cleandoc(table.get("summary", "")),
        in_order,
        numbered=tuple(table.get("numbered", [step.name for step in in_order])),
        glossary=steps.tidy(table.get("glossary", {})),
        data=table.get("data", {}),
        secret=table.get("secret", "").strip(),
        networks=table.get("network", {}),
    )


def _faults_of_file(lesson: Lesson, text: str) -> list[str]:
    names = {step.name for step in lesson.steps}
    unknown = [name for name in lesson.numbered if name and name not in names]
    found = [f"in numbered, no step is named “{name}”." for name in unknown[:1]]
    for name in lesson.data:
        if "." not in name:
            found.append(f'give the whole name of the file in quotes, as in [data."{name}.csv"].')
        elif name.startswith(HOMEWORK_NETWORK):
            found.append(f"rename {name}, since addresses keep “{HOMEWORK_NETWORK}” for homework.")
    if len(lesson.secret) >= SHORTEST_SECRET and text.count(lesson.secret) > 1:
        found.append("the secret is written twice, and students might see it; keep only its line.")
    return found
