"""What is folded below the charts: the maths, the Python, and the view as a lesson's step."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple
from urllib.parse import urlencode

import streamlit as st

import netmodels as nm

from .. import sitemap
from ..frames.screens import Surround
from ..ui import panels, viewing
from ..ui.frame import Frame, name_of
from ..ui.page import Page, View
from ..ui.request import Request
from . import presenting
from .session import download_button


class OpenFold(NamedTuple):
    place: Any
    fill: Callable[[], None]
    follows_the_state: bool


def show(request: Request, surround: Surround, introduction: str) -> list[OpenFold]:
    """Draw the folds, and give the open ones, which are still to be filled."""
    page = sitemap.page_at(request.path)
    view = page.views[surround.view]

    @cache
    def frame() -> Frame:
        """A screen holds no Python objects, so an open fold asks the view again."""
        return viewing.frame_for(replace(request, is_page=True))

    def fill_own(key: str) -> None:
        next(fold for fold in frame().folds if fold.key == key).fill()

    folds = [_fold(key, label, icon, partial(fill_own, key)) for key, label, icon in surround.folds]
    if page.formula or view.formula:
        maths = partial(_maths, request.path, page, view, introduction)
        folds.append(_fold("maths", "The maths", "function", maths, follows_the_state=False))
    if surround.has_python:
        label = "The Python for this view"
        folds.append(_fold("python", label, "code", lambda: _python(frame(), page.question)))
    if surround.has_pictures:
        label = "This view as a step of your own lesson"
        folds.append(_fold("step", label, "edit_note", lambda: _step(frame(), view)))
    return list(filter(None, folds))


def _fold(
    key: str, label: str, icon: str, fill: Callable[[], None], follows_the_state: bool = True
) -> OpenFold | None:
    place = st.expander(label, key=f"show-{key}", icon=f":material/{icon}:", on_change="rerun")
    return OpenFold(place, fill, follows_the_state) if place.open else None


def _maths(path: str, page: Page, view: View, introduction: str) -> None:
    """The page's maths.md, less the sections that are headed with another view's label."""
    text = (sitemap.FOLDERS[path] / "maths.md").read_text(encoding="utf-8")
    others = tuple(f"## {other.label}\n" for other in page.views.values() if other is not view)
    sections = [part for part in re.split(r"(?m)^(?=## )", text) if not part.startswith(others)]
    st.markdown(introduction + "".join(sections))


def _step(frame: Frame, view: View) -> None:
    used = {key: text for key, text in frame.state.items() if key in frame.used}
    of_the_view = [item for item in frame.controls if item["panel"] in (panels.SIDE, panels.ROW)]
    unfolded = [item for item in of_the_view if not item.get("folded")]
    settings = {
        "title": view.label,
        "link": f"/{frame.path}?{urlencode(used, safe=',;')}",
        "show": [*frame.charts, *frame.passages],
        "controls": [name_of(item) for item in unfolded if item["kind"] not in ("note", "preset")],
    }
    lines = [
        f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in settings.items()
    ]
    lines.append("text = '''Say what to look at.'''")
    if results := [name for name, value in frame.findings.items() if not isinstance(value, str)]:
        lines.append(f"# A question's answer can be one of these results: {', '.join(results)}")
    st.code("\n".join(["[[step]]", *lines]), "toml", wrap_lines=True)


def _python(frame: Frame, title: str) -> None:
    script = frame.script
    st.code(script.text(), "python")
    networks = {
        id(held.value): (name, held.value)
        for name, held in script.variables.items()
        if isinstance(held.value, nm.Network)
    }
    link = presenting.link(sitemap.link(frame.path, frame.state))
    with st.container(horizontal=True):
        download_button("Notebook", partial(script.notebook, title, link), "view.ipynb")
        for name, network in networks.values():
            for kind, label in (("graphml", "GraphML"), ("csv", "CSV")):
                write = partial(nm.files.to_bytes, network, kind)
                download_button(f"Network {name} as {label}", write, f"{name}.{kind}")
