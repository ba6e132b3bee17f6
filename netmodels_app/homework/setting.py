"""Setting homework: copying the examples, and trying a file on made-up students."""

import itertools
import math
import secrets
from collections.abc import Iterator
from pathlib import Path

import netmodels as nm
from netmodels.checks import InputError

from ..course import pictures
from ..course.checking import lost_backslashes
from ..material import lessons
from ..material.functions import Function
from ..material.schema import is_function
from ..material.steps import EXPLORING_PAGE, Step
from ..paths import ASSETS
from ..ui import viewing
from . import files, made, marking, mysteries, student
from .files import Homework
from .mysteries import Mystery

EXAMPLES = ASSETS / "homework"
_TRIAL_IDS, _MOST_CORNERS = 20, 32
_USE_RNG = "Give its function an argument rng, and draw only with that."


def copy_examples(folder: Path) -> list[Path]:
    copies = {folder / file.name: file for file in sorted(EXAMPLES.glob("[!._]*"))}
    if taken := [copy for copy in copies if copy.exists()]:
        raise InputError(
            f"{taken[0]} exists, and its secret is needed to mark; choose another folder."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for copy, file in copies.items():
            text = file.read_text(encoding="utf-8")
            copy.write_text(text.replace(files.EXAMPLE_SECRET, secrets.token_hex(16)), "utf-8")
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}.") from error
    return list(copies)


def mistakes_in(folder: Path) -> Iterator[str]:
    with lessons.serving(folder):
        for file, (homework, problems) in files.read_all().items():
            yield from problems
            if homework:
                yield from lost_backslashes(file)
                yield from (f"{file.name}, {each}" for each in _mistakes_of_homework(homework))


def _mistakes_of_homework(homework: Homework) -> Iterator[str]:
    yield from pictures.mistakes_in(pictures.around_steps(homework))
    for number, step in enumerate(homework.steps, 1):
        found = [*pictures.mistakes_of(step), *_mistakes_of_link(homework, step)]
        yield from (f"step {number}: {mistake}" for mistake in found)
    for name in ["", *homework.networks]:
        yield from _mistakes_of(homework, name)


def _mistakes_of_link(homework: Homework, step: Step) -> Iterator[str]:
    explored = homework.is_explored(step.network)
    source = {"network": student.source_of("", step.network)} if explored else {}
    if step.query or step.path != EXPLORING_PAGE:
        frame = viewing.gather(step.path, step.query | source)
        yield from frame.notices
        if explored and "network" not in frame.used:
            yield "the link's view has no Network menu, so it cannot show the student's network."


def _mistakes_of(homework: Homework, name: str) -> Iterator[str]:
    """The first mistake of each step about this network, over the trials."""
    steps = {number: step for number, step in enumerate(homework.steps, 1) if step.network == name}
    try:
        if len({mysteries.mystery(homework, name, "0").digest for _ in range(2)}) > 1:
            yield f"network {name}: it differs each time for one student. {_USE_RNG}"
        for mystery in _trials(homework, name):
            for number, step in list(steps.items()):
                if mistake := _mistake_of(step, mystery):
                    drawn = ", ".join(
                        f"{key} = {value:.4g}" for key, value in mystery.values.items()
                    )
                    yield f"step {number}: {mistake}" + f" (With {drawn}.)" * bool(drawn)
                    del steps[number]
    except InputError as error:
        yield f"network {name}: {error}"


def _trials(homework: Homework, name: str) -> Iterator[Mystery]:
    """Some students' networks, and those at the ends of the ranges, where most faults lie."""
    for number in range(_TRIAL_IDS):
        yield mysteries.mystery(homework, name, str(number))
    if ranges := homework.networks.get(name, {}).get("draw"):
        corners = itertools.islice(itertools.product(*ranges.values()), _MOST_CORNERS)
        for seed, ends in enumerate([*corners, [high for _, high in ranges.values()]]):
            yield mysteries.built(
                homework.networks[name], dict(zip(ranges, ends, strict=True)), seed, homework.folder
            )


def _mistake_of(step: Step, mystery: Mystery) -> str:
    try:
        if step.view and mystery.G:
            drawing = made.drawing(Function(mystery.folder, step.view), mystery.G)
            known = [*files.PICTURES, *drawing.charts, *drawing.passages]
            if unknown := [name for name in step.show or () if name not in known]:
                return f"there is no chart “{unknown[0]}” here. Choose from: {', '.join(known)}."
        if step.poll:
            return ""
        if is_function(step.answer) and _varies(str(step.answer), mystery):
            return f"the key differs each time for one student. {_USE_RNG}"
        if step.kind == "number":
            marking.number_key(step, mystery)
        elif step.kind == "choice" and (right := len(marking.right_choices(step, mystery))) != 1:
            return f"{right} of the choices are right, and one should be."
        elif step.kind == "twin" and mystery.shown and not nm.identifiability(mystery.shown).twin:
            return "the model is identified, so it has no twin."
        elif step.kind == "partition":
            full, none = marking.partition_bounds(step, mystery)
            assert mystery.G is not None and mystery.labels is not None
            found = nm.cluster(mystery.G, mystery.labels.max() + 1, rng=0)
            if max(full, nm.misclassified(found, mystery.labels)) >= none:
                return "a good method does little better than a guess; make the blocks clearer."
    except InputError as error:
        return str(error)
    return ""


def _varies(answer: str, mystery: Mystery) -> bool:
    first, second = mystery.key(answer), mystery.key(answer)
    if isinstance(first, str) or isinstance(second, str):
        return first != second
    return not math.isclose(first, second, rel_tol=1e-6, abs_tol=1e-9)
