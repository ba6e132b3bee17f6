"""One step of a lesson or a homework, from its table in the file."""

import inspect
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from netmodels.checks import InputError

from . import keys, links, schema
from .schema import Table

CUSTOM_PAGE = "custom"  # where the folder's own functions are views
EXPLORING_PAGE = "your-network"  # where a homework's network opens
MOST_TICKED_CHOICES = 30  # a set of them travels as the bits of one number

# Digits alone would be taken for a step's number.
_NAME = re.compile(r"(?!\d+$)[\w-]+")
_NEEDS_A_QUESTION = ("choices", "hint", "mistakes", "poll", "written")


@dataclass(frozen=True)
class Step:
    name: str  # what addresses and saved progress know it by
    title: str  # what a hand-in files its answer under
    text: str
    path: str
    query: dict[str, str]
    formula: str | None = None  # None stands for the view's own
    show: tuple[str, ...] | None = None  # None stands for the usual charts

    kind: str = ""  # of its question: choice, several, number, partition, twin or written
    ask: str = ""
    hint: str = ""
    choices: dict[str, str] = field(default_factory=dict)  # each with its feedback
    conditions: dict[str, str] = field(default_factory=dict)  # under which each choice is right
    shuffle: bool = False
    # A choice, several of them, a number, a formula in the results, or a function.
    answer: str | float | tuple[str, ...] | None = None
    tolerance: keys.Tolerance = None
    poll: bool = False

    # Only in a lesson.
    reveal: tuple[str, ...] = ()
    controls: tuple[str, ...] | None = None
    caption: bool = True
    mistakes: dict[float, str] = field(default_factory=dict)
    then: dict[str, str] = field(default_factory=dict)
    solution: dict[str, str] = field(default_factory=dict)
    explain: str = ""
    notes: str = ""
    optional: bool = False

    # Only in a homework.
    network: str = ""
    view: str = ""  # a function that draws the network
    diagonal: dict[str, float] = field(default_factory=dict)  # a twin's P_ii over the given one
    marks: float = 1

    @property
    def is_note(self) -> bool:
        """Whether it only adds words to the whole page."""
        narrows = self.show is not None or self.controls is not None
        return not (narrows or self.ask or self.then or self.reveal or self.explain)

    @property
    def asks_for_a_finding(self) -> bool:
        """Whether its key depends on the view's results."""
        return bool(self.conditions) or (self.kind == "number" and isinstance(self.answer, str))

    @property
    def needs_view(self) -> bool:
        return self.show != () or bool(self.reveal or self.controls) or self.asks_for_a_finding

    @property
    def fits_any_page(self) -> bool:
        return not (self.needs_view or self.query)

    def values_of(self, key: str) -> list[str]:
        """Those that the step gives this key of the address, at first or later."""
        return [each[key] for each in (self.query, self.then, self.solution) if key in each]


def read(table: Table, taken: list[str], is_homework: bool) -> tuple[Step | None, list[str]]:
    """The step, if it can be made, and its faults. `taken` has the names of the earlier steps."""
    needs_link = not (is_homework or "view" in table or table.get("show") == [])
    required = ["title", "text", "link"] if needs_link else ["title", "text"]
    strays = list(schema.stray_settings(table, is_homework))
    if wrong := strays or schema.faults(table, schema.STEP, is_homework, required):
        return None, wrong
    settings = {name: tidy(value) for name, value in table.items()}
    try:
        settings["path"], settings["query"] = _take_address(settings, is_homework)
        settings["name"] = _name_of(settings, taken)
        settings["mistakes"] = _by_number(settings.get("mistakes", {}))
    except InputError as error:
        return None, [str(error)]
    for name in ("then", "solution"):
        settings[name] = links.settings_in(table.get(name, ""))
    has_parts = "answer" in table or any(table.get(name) for name in _NEEDS_A_QUESTION)
    if has_parts and not settings.get("ask"):
        return None, ['an answer, choices or a hint needs a question; add ask = "…".']
    settings["choices"], settings["conditions"] = _choices_in(settings, is_homework)
    settings["kind"] = _kind_of(settings, is_homework)
    settings.pop("written", None)
    step = Step(**settings)
    return step, list(_faults_of_question(step, is_homework))


def tidy(value: Any) -> Any:
    """Text without the file's indentation, wherever it is in a value."""
    if isinstance(value, dict):
        return {tidy(key): tidy(text) for key, text in value.items()}
    if isinstance(value, list):
        return tuple(map(tidy, value))
    return inspect.cleandoc(value).strip() if isinstance(value, str) else value


def _take_address(settings: Table, is_homework: bool) -> tuple[str, dict[str, str]]:
    link = settings.pop("link", None)
    if is_homework:
        return links.parse(link or EXPLORING_PAGE)
    if "view" not in settings:
        return links.parse("/course" if link is None else link)
    page, _, query = (link or "").partition("?")
    if page and links.parse(page)[0] != CUSTOM_PAGE:
        raise InputError('beside a view, the link holds only its settings, as in "?n=12".')
    return CUSTOM_PAGE, links.settings_in(query) | {"view": settings.pop("view")}


def _name_of(settings: Table, taken: list[str]) -> str:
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


def number_in(text: str) -> float:
    """A decimal or a fraction."""
    top, _, bottom = text.replace("−", "-").partition("/")
    return float(top) / float(bottom or 1)


def _by_number(mistakes: dict[str, str]) -> dict[float, str]:
    try:
        return {number_in(key): feedback for key, feedback in mistakes.items()}
    except (ValueError, ZeroDivisionError):
        raise InputError('each of the mistakes must be a number, such as "0.5" or "1/8".') from None


def _choices_in(settings: Table, is_homework: bool) -> tuple[dict[str, str], dict[str, str]]:
    """Each choice's feedback and condition. A table holds one or the other."""
    given = settings.get("choices", {})
    if isinstance(given, tuple):
        return dict.fromkeys(given, ""), {}
    answer = settings.get("answer")
    shows_feedback = isinstance(answer, tuple) or (answer is not None and not is_homework)
    if shows_feedback or settings.get("poll") or not all(map(keys.is_formula, given.values())):
        return given, {}
    return dict.fromkeys(given, ""), given


def _kind_of(settings: Table, is_homework: bool) -> str:
    answer = settings.get("answer")
    if not settings.get("ask"):
        return ""
    if settings.get("written"):
        return "written"
    if isinstance(answer, tuple):
        return "several"
    if settings["choices"]:
        return "choice"
    return answer if is_homework and answer in ("partition", "twin") else "number"


def _faults_of_question(step: Step, is_homework: bool) -> Iterator[str]:
    if not step.kind:
        return
    if step.kind == "written" and (step.choices or step.poll or step.answer is not None):
        yield "a written answer has no choices and no key, since you mark it yourself."
    elif step.poll and (step.answer is not None or step.mistakes):
        yield "a poll has no answer and no mistakes."
    elif step.answer is None and not (step.poll or step.conditions or step.kind == "written"):
        yield "the question has no answer; add answer = …, or poll = true."
    elif step.kind in ("choice", "several"):
        yield from _faults_of_choices(step, is_homework)


def _faults_of_choices(step: Step, is_homework: bool) -> Iterator[str]:
    is_computed = step.conditions or (is_homework and schema.is_function(step.answer))
    right = step.answer if isinstance(step.answer, tuple) else [step.answer]
    unknown = [] if is_computed or step.poll else [a for a in right if a not in step.choices]
    if unknown:
        listed = ", ".join(f"“{choice}”" for choice in step.choices) or "none"
        yield f"the answer “{unknown[0]}” is not among the choices; give one of them: {listed}."
    elif len(step.choices) < 2:
        yield "a question needs at least two choices."
    elif step.kind == "several" and len(step.choices) > MOST_TICKED_CHOICES:
        yield f"a question with several answers has at most {MOST_TICKED_CHOICES} choices."
