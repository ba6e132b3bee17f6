"""The states that a step's controls can reach in a static site, and the moves between them.

Every control that is kept can make each of its moves in every state, and leaves the others as they
are. So the states are all combinations of the controls' values, and each gets only as many values
as the limits allow. No limit depends on time, so every machine makes the same site.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from netmodels.plots.deferred import serialised

from ..course import stepping
from ..material.steps import Step
from ..ui import viewing
from ..ui.frame import Frame, name_of
from . import choices
from .choices import Change, Item

# These keep the built-in course within a few minutes and 40 MB.
MOST_STATES = 65
MOST_STATES_OF_A_TASK = 600  # since with few values there would be nothing to work out
MOST_BYTES = 450_000  # of figures, compressed
MOST_SWEEPS = 4  # since each takes seconds
FEWEST_VALUES = 4  # of each control, whatever its figures weigh

_TAKE_TYPING = ("grid", "text")


class State(NamedTuple):
    changes: frozenset[tuple[str, str | None]] = frozenset()  # from the step's opening view
    samples: frozenset[tuple[str, int]] = frozenset()  # each button's place among its samples
    revealed: bool = False


class Moves(NamedTuple):
    controls: list[Item]  # as they are shown, with only the values that work
    targets: list[tuple[Change, State]]


class Views:
    """A step's view in each state, computed once."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.opening = self.gather(step.query)
        self.frames = {State().changes: self.opening}
        self._figures: set[bytes] = set()
        self._packer = zlib.compressobj(1)
        self.bytes = 0

    def gather(self, settings: dict[str, str]) -> Frame:
        if not self.step.needs_view:
            return Frame(self.step.path, state=dict(settings))
        return viewing.gather(self.step.path, settings, stepping.shown_by(self.step))

    def after(self, state: State, change: Change) -> State:
        changes = dict(state.changes) | change
        differing = (pair for pair in changes.items() if self.opening.state.get(pair[0]) != pair[1])
        return state._replace(changes=frozenset(differing))

    def settings(self, state: State) -> dict[str, str]:
        settings = self.opening.state | dict(sorted(state.changes))
        return {key: text for key, text in settings.items() if text is not None}

    def frame(self, state: State) -> Frame:
        if state.changes not in self.frames:
            self.frames[state.changes] = self.gather(self.settings(state))
            self._weigh(self.frames[state.changes])
        return self.frames[state.changes]

    def charts(self, frame: Frame) -> list[str]:
        shown = stepping.shown_by(self.step)
        return [name for name in frame.charts if shown is None or name in shown]

    def _weigh(self, frame: Frame) -> None:
        for name in self.charts(frame):
            if (figure := serialised(frame.charts[name])) not in self._figures:
                self._figures.add(figure)
                packed = self._packer.compress(figure) + self._packer.flush(zlib.Z_SYNC_FLUSH)
                self.bytes += len(packed)


@dataclass
class Explorer:
    """Walks through the states of one step."""

    views: Views
    step: Step
    is_task: bool
    counts: dict[str, int] = field(default_factory=dict)  # of each control's values
    offered: dict[str, int] = field(default_factory=dict)  # the most that each could have
    _samples: dict[str, list[Change]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        opening = self.views.opening
        self.then: Change = {**stepping.change(opening, self.step.then)}
        self.solved: Change = {**stepping.change(opening, self.step.solution)} | self.then
        self.end = self.views.after(State(), self.solved)
        # A chart may have thousands of points, so clicks are kept only where a task may need them.
        clicked = [name for name in self.views.charts(opening) if name in opening.clicks]
        self.clicked = clicked if self.is_task else []
        self.controls = list(self.step.controls or ())
        self.most = MOST_STATES_OF_A_TASK if self.is_task else MOST_STATES

    def explore(self) -> dict[State, Moves]:
        """As many states as the limits allow. If even the fewest are too many, controls go."""
        while not (found := self._walk()):
            (self.clicked or self.controls).pop()
        while growing := [name for name, most in self.offered.items() if self._count(name) < most]:
            name = min(growing, key=self._count)
            count = self._count(name)
            room = min(self.most / _size(found), MOST_BYTES / max(self.views.bytes, 1))
            self.counts[name] = min(count + count // 4, int(count * room))
            if self.counts[name] <= count or not (more := self._walk()):
                break
            found = more
        return found

    def _count(self, name: str) -> int:
        return self.counts.get(name, FEWEST_VALUES)

    def _walk(self) -> dict[State, Moves]:
        """Every state that can be reached, or none if they are too many."""
        self.offered = {}
        found: dict[State, Moves] = {}
        waiting = [State()]
        views = {State().changes}
        sweeps: set[str] = set()
        for state in waiting:  # which grows
            if state not in found:
                found[state] = self._moves(state)
                waiting += [target for _, target in found[state].targets]
                views |= {target.changes for _, target in found[state].targets}
                sweeps.update(self.views.frame(state).sweeps)
            is_too_many = len(views) > self.most + 1 or len(sweeps) > MOST_SWEEPS
            if is_too_many and (self.controls or self.clicked):
                return {}
        return found

    def _moves(self, state: State) -> Moves:
        frame = self.views.frame(state)
        items = [item for name in self.controls for item in frame.controls if name == name_of(item)]
        moves = Moves([], list(self._reveals(state)))
        is_locked = self.step.ask and self.then and not self.is_task and not state.revealed
        for item in items:
            if item["kind"] in _TAKE_TYPING:
                continue
            if is_locked:
                moves.controls.append(item)
                continue
            use = self._pressed if item["kind"] == "button" else self._moved
            shown, targets = use(item, state)
            moves.controls.append(shown)
            moves.targets.extend(targets)
        for chart in self.clicked:
            for change in choices.clicks_on(frame, chart) if chart in frame.clicks else ():
                moves.targets.append((change, self.views.after(state, change)))
        return moves

    def _reveals(self, state: State) -> Iterator[tuple[Change, State]]:
        """What web/step.js sends when a question is answered, or its answer is shown."""
        step = self.step
        if state.revealed or not (step.ask or step.then or step.reveal or step.explain):
            return
        for change in (self.then, self.solved):
            target = self.views.after(state, change)._replace(revealed=True)
            yield change | {"revealed": "1"}, target

    def _moved(self, item: Item, state: State) -> tuple[Item, list[tuple[Change, State]]]:
        key = item["key"]
        needed = [self.views.frame(self.end).state, self.views.opening.state]
        values = choices.values_of(item, [each[key] for each in needed if key in each])
        self.offered[key] = len(values)
        values = values[: self._count(key)]
        kept = {change[key] for change in values} | {self.views.frame(state).state[key]}
        options = [option for option in item.get("options", ()) if option[0] in kept]
        icons = [icon for icon in item.get("icons", ()) if icon["name"] in kept]
        targets = [(change, self.views.after(state, change)) for change in values]
        return item | {"options": options, "icons": icons}, targets

    def _pressed(self, button: Item, state: State) -> tuple[Item, list[tuple[Change, State]]]:
        label = button["label"]
        if button["disabled"]:
            return button, []
        if not (samples := self._samples_of(label)):
            change = choices.press(button, self.views.frame(state))
            return button, [(change, self.views.after(state, change))]
        # Its values include the one before any press. After the last sample comes the first again.
        self.offered[label] = len(samples) + 1
        samples = samples[: self._count(label) - 1]
        places = dict(state.samples)
        places[label] = (places.get(label, -1) + 1) % len(samples)
        change = samples[places[label]]
        target = self.views.after(state, change)._replace(samples=frozenset(places.items()))
        return button | {"sets": change, "adds": {}}, [(change, target)]

    def _samples_of(self, label: str) -> list[Change]:
        def after(change: Change) -> Frame:
            return self.views.gather(self.views.settings(self.views.after(self.end, change)))

        if label not in self._samples:
            self._samples[label] = choices.samples_of(label, self.views.frame(self.end), after)
        return self._samples[label]


def _size(found: dict[State, Moves]) -> int:
    return len({state.changes for state in found})
