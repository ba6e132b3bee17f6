"""Homework files: lessons with a secret. docs/homework.md gives what they add to the format.

What is wrong with one may quote its keys, so a page says only which file is left out.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from netmodels.checks import InputError

from ..material import lessons, schema
from ..material.parsing import SHORTEST_SECRET, Lesson
from ..material.schema import FUNCTION, SWITCH, TEXT, Kind, Table, is_number, list_of, table_of
from ..material.steps import Step

EXAMPLE_SECRET = "replaced by a new secret in each copy"
PICTURES = ("network", "matrix", "degrees", "counts", "eigenvalues")
_FEWEST_SYMBOLS = 8
_NAME = re.compile(r"[A-Za-z][\w-]{0,39}", re.ASCII)
_PARAMETER = re.compile(r"(?!(?:[uvtne]|pi|edges|and|or)$)[A-Za-z]\w*", re.ASCII)


def _is_value(value: Any) -> bool:
    return is_number(value) or schema.is_text(value)


def _is_range(ends: Any) -> bool:
    return list_of(is_number)(ends) and len(ends) == 2 and ends[0] <= ends[1]


_VALUE = Kind("a number, or a formula in quotes", _is_value)
_ROW = Kind("a list of numbers or formulas", list_of(_is_value, fewest=1))
_MATRIX = Kind("a list of rows", list_of(_ROW.fits, fewest=1))
_OF_ANY_NETWORK = {"draw": Kind("a table of [low, high]", table_of(_is_range)), "explore": SWITCH}
# Each kind of network, by the setting that marks it: what it needs, and what it may also have.
_NETWORKS: dict[str, tuple[dict[str, Kind], dict[str, Kind]]] = {
    "make": ({"make": FUNCTION}, {}),
    "graphon": ({"n": _VALUE, "graphon": TEXT}, {}),
    "labels": ({"labels": _ROW, "theta": _ROW, "B": _MATRIX}, {}),
    "B": ({"n": _VALUE, "B": _MATRIX}, {"sizes": _ROW, "degree_ratio": _VALUE}),
    "k": (dict.fromkeys(["n", "k", "inside", "across"], _VALUE), {"degree_ratio": _VALUE}),
}


@dataclass(frozen=True, repr=False)
class Homework(Lesson):
    folder: Path = Path()  # where its functions are

    @property
    def questions(self) -> list[Step]:
        return [step for step in self.steps if step.kind]

    def is_explored(self, network: str) -> bool:
        """Whether the pages may show this network."""
        recipe = self.networks.get(network, {})
        return _has_edges(recipe) and recipe.get("explore", True)

    @property
    def marks(self) -> float:
        return math.fsum(step.marks for step in self.questions)


class Reading(NamedTuple):
    homework: Homework | None
    problems: list[str]


def read_all(place: Path | None = None) -> dict[Path, Reading]:
    """The homework among a folder's lessons. Hand-ins are told apart by the secret."""
    found = {
        file: read(file) for file, lesson in lessons.read_all(place).items() if lesson.is_homework
    }
    uses = Counter(each.homework.secret for each in found.values() if each.homework)
    for file, (homework, _) in found.items():
        if homework and uses[homework.secret] > 1:
            problem = f"{file.name} has the same secret as another file; give each its own."
            found[file] = Reading(None, [problem])
    return found


def load(place: Path | None = None) -> dict[str, Homework]:
    try:
        return {file.stem: each.homework for file, each in read_all(place).items() if each.homework}
    except InputError:  # an empty folder
        return {}


def read(file: Path) -> Reading:
    reading = lessons.read(file)
    if not (lesson := reading.lesson):
        return Reading(None, reading.problems)
    if not reading.is_homework:
        return Reading(None, [f"{file.name} has no secret, so it is a lesson and not a homework."])
    found = [f"{file.name}: {problem}" for problem in _faults_of_secret(lesson.secret)]
    for name, recipe in lesson.networks.items():
        found += [f"{file.name}, network {name}: {f}" for f in _faults_of_network(name, recipe)]
    for number, step in enumerate(lesson.steps, 1):
        wrong = _faults_of_step(step, lesson.steps[: number - 1], lesson.networks)
        found += [f"{file.name}, step {number}: {problem}" for problem in wrong]
    if not any(step.kind for step in lesson.steps):
        found.append(f'{file.name} has no question; add ask = "…" to a step.')
    return Reading(None if found else Homework(**vars(lesson), folder=file.parent), found)


def _has_edges(recipe: Table) -> bool:
    """Whether it gives the student a network, rather than a model."""
    return "n" in recipe or "make" in recipe


def _faults_of_secret(secret: str) -> Iterator[str]:
    advice = "`netmodels homework FOLDER` writes examples with new secrets."
    if secret == EXAMPLE_SECRET:
        yield f"the secret is the example's, which anyone can read. {advice}"
    elif len(secret) < SHORTEST_SECRET or len(set(secret)) < _FEWEST_SYMBOLS:
        yield f"the secret needs at least {SHORTEST_SECRET} random characters. {advice}"


def _faults_of_network(name: str, recipe: Table) -> Iterator[str]:
    if not _NAME.fullmatch(name):
        yield "start its name with a letter, and use only letters, digits, - and _."
    if not (kind := next((kind for kind in _NETWORKS if kind in recipe), None)):
        yield "give it a graphon, a matrix B, k with inside and across, or a function to make it."
        return
    needed, optional = _NETWORKS[kind]
    if wrong := schema.misfits(recipe, needed | optional | _OF_ANY_NETWORK, list(needed)):
        yield from wrong
        return
    for parameter in recipe.get("draw", {}):
        if not _PARAMETER.fullmatch(parameter):
            yield f"a drawn parameter cannot be called “{parameter}”; try a, p or theta1."


def _faults_of_step(step: Step, earlier: list[Step], networks: dict[str, Table]) -> Iterator[str]:
    if any(other.title == step.title for other in earlier):
        yield "an earlier step has the same title, and a hand-in files each answer under its title."
    if step.network and step.network not in networks:
        yield f"there is no [network.{step.network}]."
    recipe = networks.get(step.network, {})
    if step.view and not _has_edges(recipe):
        yield "a view draws the student's network, so name a network that has edges."
    if not step.view and set(step.show or ()) - set(PICTURES):
        yield f"show must be a list from {', '.join(PICTURES)}."
    nodes = map(str, range(len(recipe["labels"]))) if isinstance(recipe.get("labels"), list) else ()
    if step.diagonal and (step.kind != "twin" or step.diagonal.keys() - nodes):
        yield "diagonal belongs to a twin, and names nodes of its model, as in { 0 = 4 }."
    if step.kind == "twin" and "labels" not in recipe:
        yield "a twin needs a network that is given by labels, theta and B."
    if step.kind == "partition" and (not _has_edges(recipe) or "graphon" in recipe):
        yield "a partition needs a network that is a block model, or that a function makes."
