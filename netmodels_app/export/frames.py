"""One step of a static site: a frame for each of its states, as the server would send it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from netmodels.checks import InputError

from .. import sitemap
from ..course import checking, stepping
from ..frames.packing import Packer
from ..material.steps import Step
from ..ui import address
from ..ui.frame import Frame, name_of
from ..ui.panels import SIDE
from ..ui.request import Request
from .choices import Item
from .states import Explorer, State, Views

Settings = dict[str, str]

_EXAMPLE_FRAMES = 12


class Frames:
    """A step's frames, which share their figures."""

    def __init__(self, place: stepping.Place, step: Step, clicked: list[str]) -> None:
        steps = [step if each is place.step else each for each in place.lesson.steps]
        self.place = place._replace(lesson=replace(place.lesson, steps=steps))
        self.clicked = clicked
        self.figures: dict[str, bytes] = {}

    def of(self, frame: Frame, revealed: bool, controls: list[Item]) -> dict[str, Any]:
        state = {key: text for key, text in frame.state.items() if key in frame.used}
        if revealed:
            state["revealed"] = "1"
        clicks = {name: keys for name, keys in frame.clicks.items() if name in self.clicked}
        shown = replace(frame, state=state, controls=controls, clicks=clicks)
        packer = Packer(shown)
        data = packer.part(stepping.contents(self.place, shown))["data"]
        self.figures |= packer.figures
        return {"state": state, "data": data}


def of_step(place: stepping.Place) -> dict[str, Any]:
    """Everything that the site needs for one step. It opens on the first frame."""
    views = Views(place.step)
    opening = views.opening
    _refuse_if_wrong(place, opening)
    step = _with_controls(place.step, opening)
    shown = views.charts(opening)
    canvases = [opening.canvases[name] for name in shown if name in opening.canvases]
    key = opening.findings.get(str(step.answer)) if step.asks_for_a_finding else None
    is_task = isinstance(key, bool | np.bool_)
    explorer = Explorer(views, step, is_task)
    end = views.frame(explorer.end)
    _refuse_if_wrong(place, replace(end, state=end.state | {"revealed": "1"}))
    found = explorer.explore()

    unrevealed = (views.frame(state) for state in found if not state.revealed)
    plays_solution = is_task and not any(
        frame.findings.get(str(step.answer)) for frame in unrevealed
    )
    if plays_solution:
        step = _as_a_demonstration(step)
        explorer = Explorer(views, step, is_task=False)
        found = explorer.explore()

    frames = Frames(place, step, explorer.clicked)
    numbers = {state: number for number, state in enumerate(found)}
    states = [
        frames.of(views.frame(state), state.revealed, moves.controls)
        | {"moves": [[change, numbers[target]] for change, target in moves.targets]}
        for state, moves in found.items()
    ]
    reveals = any(state.revealed for state in found)
    last = explorer.end._replace(revealed=True) if reveals else State()
    first, target = (opening, step.then) if plays_solution else (end, _some_input(end, canvases))
    example = [
        frames.of(views.gather(first.state | settings), last.revealed, found[last].controls)
        for settings in _between(first.state, target)
    ]
    kept = {name_of(item) for moves in found.values() for item in moves.controls}
    lost = {name_of(item) for item in opening.controls} & {*(step.controls or ())} - kept
    lost |= {name for name in shown if name in opening.clicks} - {*explorer.clicked}
    return {
        "frames": states,
        "answered": numbers[last],
        "example": example,
        "figures": {code: figure.decode() for code, figure in frames.figures.items()},
        "needsInput": bool(canvases or lost or plays_solution),
        "playsOnReveal": plays_solution,
        "view": sitemap.link(step.path, step.query).removeprefix("./"),
    }


def _as_a_demonstration(task: Step) -> Step:
    """A task that nobody can do here plays its solution."""
    text = f"{task.text}\n\n{task.ask}"
    then = task.solution | task.then
    return replace(
        task, text=text, kind="", ask="", answer=None, controls=(), then=then, solution={}
    )


def _refuse_if_wrong(place: stepping.Place, frame: Frame) -> None:
    misspelt = checking.misspelling(place.step, frame, Request())
    if problem := misspelt or stepping.contents(place, frame).data["problem"]:
        raise InputError(f"{place.slug}.toml, step {place.number}: {problem}")


def _with_controls(step: Step, frame: Frame) -> Step:
    """A step that shows its whole page gets that page's main controls."""
    if not step.is_note:
        return step
    kinds = ("slider", "toggle", "radio", "menu")
    main = (item for item in frame.controls if item["panel"] == SIDE and not item.get("folded"))
    keys = [item["key"] for item in main if item["kind"] in kinds and item["key"] != "network"]
    return replace(step, controls=tuple(keys))


def _some_input(frame: Frame, canvases: list[dict[str, Any]]) -> Settings:
    """What a student might do: carry the first node across, or click or paint the first third."""
    target = {}
    for canvas in canvases:
        key = canvas["key"]
        if canvas["kind"] == "drag":
            points = np.array(canvas["points"])
            points[0] = (
                points[np.linalg.norm(points - points[0], axis=1).argmax()] * 0.8 + points[0] * 0.2
            )
            target[key] = address.encode(points.round(3))
        else:
            third = len(frame.state[key]) // 3
            target[key] = frame.extremes[key][-1][:third] + frame.state[key][third:]
    return target


def _between(start: Settings, target: Settings) -> Iterator[Settings]:
    """Settings on the way from one state to another, where their values allow any."""
    for frame in range(1, _EXAMPLE_FRAMES + 1) if target else ():
        share = frame / _EXAMPLE_FRAMES
        moving = {key: _blend(start.get(key, ""), text, share) for key, text in target.items()}
        yield target if share == 1 else {key: text for key, text in moving.items() if text}


def _blend(first: str, last: str, share: float) -> str:
    if "," in first and (first.count(","), first.count(";")) == (last.count(","), last.count(";")):
        return address.encode(
            (address.rows(first) * (1 - share) + address.rows(last) * share).round(3)
        )
    if len(first) == len(last) > _EXAMPLE_FRAMES / 2:  # a digit for each node or cell
        return last[: round(share * len(last))] + first[round(share * len(last)) :]
    return ""
