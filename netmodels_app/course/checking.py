"""`netmodels lessons --check`: open every step, and report each mistake."""

import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from netmodels.checks import InputError

from .. import sitemap
from ..material import lessons, networks
from ..material.parsing import Lesson
from ..material.steps import CUSTOM_PAGE, Step
from ..ui import execution, viewing
from ..ui.frame import Frame, name_of
from ..ui.request import Request
from . import pictures, questions, stepping

_TOKEN = re.compile(
    r"""(?P<step>\[\[\s*step\s*\]\])|\#[^\n]*|'''.*?'{3,5}|'[^'\n]*'"""
    r'''|(?P<escaped>"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\\n])*")''',
    re.DOTALL,
)
_DECLARING = "An argument is a control only if its default is a range, a list, or True or False."
_LOST_COMMAND = re.compile(r"(?<!\\)(?:\\\\)*(\\[btnfre][a-zA-Z]+)")


def mistakes_in(folder: Path) -> Iterator[str]:
    with lessons.serving(folder):
        for file, reading in lessons.read_all().items():
            yield from reading.problems
            if reading.steps:
                yield from lost_backslashes(file)
            if reading.lesson:
                yield from (f"{file.name}: {each}" for each in _mistakes_of_file(reading.lesson))
            for number, step in reading.steps.items():
                found = [*pictures.mistakes_of(step), *_mistakes_of(step)]
                for mistake in dict.fromkeys(found):
                    yield f"{file.name}, step {number}: {mistake}"


def _mistakes_of_file(lesson: Lesson) -> Iterator[str]:
    yield from pictures.mistakes_in(pictures.around_steps(lesson))
    for name in lesson.data:
        try:
            networks.named()[name].load()
        except InputError as error:
            yield str(error)


def misspelling(step: Step, frame: Frame, request: Request) -> str:
    """What is wrong with a step, if this frame lacks something that it names.

    The lack may be rightful, as after a change of menu, so the full check decides.
    """
    found = {*frame.charts, *frame.passages, *map(name_of, frame.controls)}
    charts = step.reveal if frame.state.get("revealed") == "1" else step.show
    named = {*(charts or ()), *(step.controls or ())}
    if named <= found and not frame.notices:
        return ""
    work = partial(_first_mistake, step)
    return execution.result_for(request, repr(step), work, in_pool=True)


def _first_mistake(step: Step) -> str:
    return next(_mistakes_of(step), "")


def lost_backslashes(file: Path) -> Iterator[str]:
    """Between double quotes TOML reads the start of \\theta as a tab, and of \\nu as a new line."""
    number = 0
    for token in _TOKEN.finditer(file.read_text(encoding="utf-8-sig")):
        number += bool(token["step"])
        line = token.string[token.string.rfind("\n", 0, token.start()) + 1 : token.start()]
        text = token["escaped"] or ""
        maths = [text] if line.lstrip().startswith("formula") else re.split(r"\$+", text)[1::2]
        for command in dict.fromkeys(_LOST_COMMAND.findall(" ".join(maths))):
            where = f"{file.name}, step {number}" if number else file.name
            yield (
                f"{where}: between double quotes, {command} turns into a control character such "
                "as a tab. Put that text between single quotes."
            )


def _mistakes_of(step: Step) -> Iterator[str]:
    if not step.needs_view:
        return
    page = sitemap.page_at(step.path)
    for key, known in [("preset", _presets(step.path)), ("view", list(page.views))]:
        for settings in (step.query, step.then, step.solution):
            if key in settings and settings[key] not in known:
                yield _unknown(key, settings[key], known)
                return  # the charts and controls of some other view would only mislead
    start = viewing.gather(step.path, step.query)
    # As in the browser, a change applies to the whole state, defaults included.
    after = viewing.gather(
        step.path, start.state | stepping.change(start, step.solution | step.then)
    )
    for frame in (start, after):
        yield from frame.notices
        if frame.error:
            yield f"the view cannot be drawn. {frame.error['message']}"
            return
    for names, frame in [(step.show or (), start), (step.reveal, after)]:
        known = [*frame.charts, *frame.passages]
        yield from (_unknown("chart", name, known) for name in names if name not in known)
    items = [item for item in start.controls + after.controls if item["kind"] != "note"]
    known = list(dict.fromkeys(map(name_of, items)))
    advice = f" {_DECLARING}" if step.path == CUSTOM_PAGE else ""
    for name in step.controls or ():
        if name not in known:
            yield _unknown("control", name, known) + advice
    for key in step.query.keys() - start.used - after.used:
        # An address keeps the settings of other views too, and those are no mistake.
        if not any(key in keys for keys in _keys_in_turn(step.path)):
            yield _unknown("setting", key, sorted(start.used))
    for key in {*step.then, *step.solution} - after.used:
        yield _unknown("setting", key, sorted(after.used))
    yield from _mistakes_of_key(step, start, after)
    if step.path == CUSTOM_PAGE:
        yield from _failures_at_the_ends(step, start)


def _failures_at_the_ends(step: Step, start: Frame) -> Iterator[str]:
    """A lesson's own function is tried at the ends of its sliders, and on each entry of a menu."""
    for key, texts in start.extremes.items():
        is_shown = step.controls is None or key in step.controls
        for text in texts if is_shown and key != "view" else ():
            if error := viewing.gather(step.path, start.state | {key: text}).error:
                yield f"the view cannot be drawn with {key}={text}. {error['message']}"
                break


def _mistakes_of_key(step: Step, start: Frame, after: Frame) -> Iterator[str]:
    if not step.asks_for_a_finding:
        return
    try:
        first, last = (questions.key_of(step, frame.findings) for frame in (start, after))
    except InputError as error:
        yield str(error)
        return
    if first is True:
        yield "the task is already done when the step opens."
    if last is False:
        yield 'the task needs a solution that does it; add solution = "key=value".'


def _unknown(kind: str, name: str, known: list[str]) -> str:
    return f"there is no {kind} “{name}” here. Choose from: {', '.join(known) or 'none'}."


def _presets(path: str) -> list[str]:
    page = sitemap.page_at(path)
    return [*page.presets, *(slug for view in page.views.values() for slug in view.presets)]


def _keys_in_turn(path: str) -> Iterator[set[str]]:
    """The keys that the page reads or writes: in each view, preset, and value of each menu."""
    waiting = [{"view": slug} for slug in sitemap.page_at(path).views]
    waiting += [{"preset": slug} for slug in _presets(path)]
    tried: set[tuple[str, str, str]] = set()
    for state in waiting:  # which grows as menus appear
        keys, view, menus = _opened(path, tuple(state.items()), lessons.edition())
        yield keys
        waiting += [state | {key: text} for key, text in menus if (view, key, text) not in tried]
        tried |= {(view, key, text) for key, text in menus}


@cache
def _opened(
    path: str, state: tuple[tuple[str, str], ...], edition: str
) -> tuple[set[str], str, list[tuple[str, str]]]:
    frame = viewing.gather(path, dict(state))
    written = [*frame.presets.values(), *(item.get("sets", {}) for item in frame.controls)]
    menus = [
        (item["key"], text)
        for item in frame.controls
        if item["key"] not in ("view", "preset")
        for text, _ in item.get("options", [("1", "")] if item["kind"] == "toggle" else [])
    ]
    return frame.used.union(*written), frame.state.get("view", ""), menus
