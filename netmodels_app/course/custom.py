"""The functions that lessons name, as the views of one page."""

import copy
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from .. import sitemap, ui
from ..material import arguments, drawings, lessons
from ..material.arguments import Argument, Menu, NetworkMenu, Seed, Slider, Switch
from ..material.functions import Function
from ..material.steps import CUSTOM_PAGE
from ..ui.frame import Link
from ..ui.gathering import current_frame
from ..ui.script import Script

_LIST = "list"
_CHARTS_IN_A_ROW = 3


def functions() -> list[str]:
    """An address can choose among these, and can run nothing else."""
    return list(dict.fromkeys(name for each in lessons.served() for name in each.functions))


class Views(Mapping[str, ui.View]):
    """They follow the lessons as those are edited."""

    def __iter__(self) -> Iterator[str]:
        return iter([_LIST, *functions()])

    def __len__(self) -> int:
        return 1 + len(functions())

    def __getitem__(self, name: str) -> ui.View:
        if name == _LIST:
            return ui.View("All", _list)
        if name not in functions():
            raise KeyError(name)
        return ui.View(_label(name.rpartition(":")[2]), partial(_show, name))


def _list() -> None:
    for name in functions():
        address = sitemap.link(CUSTOM_PAGE, {"view": name})
        current_frame().blocks.append(Link(ui.plain(Views()[name].label), address))
    if not functions():
        ui.remark("This course adds none. *Your own material*, in the manual, shows how to.")


def _show(name: str) -> None:
    where = str(lessons.folder()), name, lessons.edition()
    declared = ui.pooled(ui.cached(_declared))(*where)
    values = {}
    if declared:
        with ui.controls():
            values = {key: _control(key, argument) for key, argument in declared.items()}
    if "network" in values:  # after the controls, which are needed to mend an error in it
        values["network"] = ui.real_network(values["network"])
        current_frame().script = Script()  # one line that reads a network is not this view's Python
    drawing = ui.pooled(ui.cached(_drawn))(*where, values)

    names = list(drawing.charts)
    for start in range(0, len(names), _CHARTS_IN_A_ROW):
        row = names[start : start + _CHARTS_IN_A_ROW]
        ui.charts({chart: drawing.charts[chart] for chart in row}, height=400)
    if drawing.caption:
        ui.caption(drawing.caption)
    for passage, markdown in drawing.passages.items():
        ui.passage(passage, markdown)
    ui.findings(**drawing.results)


def _control(key: str, argument: Argument) -> Any:
    label = key if len(key) == 1 else _label(key)
    match argument:
        case Slider(low, high, first, step):
            return argument.nearest(ui.slider(key, label, low, high, first, step))
        case Menu(options):
            return options[ui.choice(key, label, {text: text for text in options})]
        case Switch(first):
            return ui.toggle(key, label, first)
        case Seed():
            return ui.seed()
        case NetworkMenu(first):
            return ui.network_choice(simulated=False, default=first)


def _label(name: str) -> str:
    words = name.replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def _declared(folder: str, name: str, edition: str) -> dict[str, Argument]:
    return arguments.declared_by(Function(Path(folder), name))


def _drawn(folder: str, name: str, edition: str, values: dict[str, Any]) -> drawings.Drawing:
    # The function may change its network, which other views share.
    return drawings.drawn_by(Function(Path(folder), name), copy.deepcopy(values))
