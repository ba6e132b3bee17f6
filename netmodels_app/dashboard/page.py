"""The page around a view: its title, introduction and folds, and the slots for its screen."""

import inspect
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from .. import sitemap
from ..course import stepping
from ..frames import ahead, supply
from ..frames.screens import Screen, Surround, view_slot
from ..homework import student
from ..paths import ASSETS
from ..ui.request import LongWork, Request
from . import address, folds, presenting, session
from .components import WEB, mount
from .streamlit_internals import stop_if_superseded

_LOGO = (ASSETS / "logo.svg").read_text(encoding="utf-8")
# Inline, since Firefox follows no @import here. The other sheets come with server/shell.py.
_PRESENTING_STYLE = f"<style>{WEB['present.css'].decode()}</style>"


def show(path: str) -> None:
    st.set_page_config(f"{sitemap.page_at(path).title} · netmodels", _LOGO, layout="wide")
    if not st.context.is_embedded:
        st.logo(_LOGO, size="large")
    address.begin(path)
    if presenting.begin(path):
        st.html(_PRESENTING_STYLE)
    # These keep their places, so that nothing is mounted afresh under the visitor's hand.
    replies, side = st.container(key="replies"), st.container(key="controls")
    with replies:
        session.listen_to_student()
    place = stepping.current(path, address.state())
    if place and place.name != address.state()["lesson"]:
        address.update(lesson=place.name)

    if stepping.stands_alone(place, address.state()):
        screen = _show_step(path, replies)
    else:
        screen = _show_page(path, replies, side)
    presenting.show_code_if_asked(place.link() if place else sitemap.link(path, screen.state))


def _show_step(path: str, replies: Any) -> Screen:
    screen = supply.screen(_request(path))
    with replies:
        _reply(path, screen, screen.surround.slots)
    with st.container(key="step"):
        _slot(view_slot(0))
    return screen


def _show_page(path: str, replies: Any, side: Any) -> Screen:
    page, is_embedded = sitemap.page_at(path), st.context.is_embedded
    title = st.container(key="title", horizontal=True, vertical_alignment="top")
    if not is_embedded:
        title.title(page.question, anchor=False)
    introduction = st.container(
        key="intro", horizontal=True, vertical_alignment="center", gap="medium"
    )
    top = st.container(key="top")
    with st.container(key="intake"):
        taken = page.intake(side) if page.intake else None
    request = replace(_request(path), intake=taken)
    view = st.container(key="view")
    # It is below the charts, so that those on the screen stay in their places.
    waiting = st.container(key="waiting")
    screen = supply.screen(replace(request, announce=partial(_spinner, waiting)))

    places = {"side": side} if is_embedded else {"side": side, "title": title, "top": top}
    places = {name: place for name, place in places.items() if name in screen.surround.slots}
    sections = [view_slot(number) for number in range(len(screen.widgets) + 1)]
    open_folds = [] if is_embedded else _draw_surround(request, screen.surround, introduction)
    with replies:
        needs_runs = any(fold.follows_the_state for fold in open_folds)
        _reply(path, screen, [*places, *sections], needs_runs)
    for name, place in places.items():
        with place:
            _slot(name)
    with view:
        _slot(sections[0])
        for draw, section in zip(screen.widgets, sections[1:], strict=True):
            draw()
            _slot(section)
    for fold in open_folds:
        with fold.place:
            fold.fill()
    return screen


def _draw_surround(request: Request, surround: Surround, introduction: Any) -> list[folds.OpenFold]:
    page = sitemap.page_at(request.path)
    view = page.views[surround.view]
    words = inspect.cleandoc(view.introduction or page.introduction)
    formula = view.formula or page.formula
    if not surround.has_strip and not surround.is_presented:
        introduction.markdown(words, width="stretch")
        if formula:
            introduction.latex(formula, width="content")
    # A step's own words take the introduction's place, which keeps the charts in sight.
    displaced = f"{words}\n\n$$\n{formula}\n$$\n\n" if surround.has_strip else ""
    with st.container(key="below"):
        return folds.show(request, surround, displaced)


def _request(path: str) -> Request:
    state, visitor = address.state(), session.visitor()
    student.offer_networks(visitor, state)
    return Request(
        path,
        state,
        visitor=visitor if supply.needs_visitor(path, state) else None,
        long_work=LongWork.POOLED,
        asker=visitor.token,
        check=stop_if_superseded,
    )


def _reply(path: str, screen: Screen, slots: list[str], needs_runs: bool = False) -> None:
    visitor = session.visitor()
    networks = [(name, own.label) for name, own in visitor.networks.items()]
    address.reply(
        path,
        screen,
        slots=slots,
        surround="" if needs_runs else screen.surround_code,
        token=visitor.token,
        networks=networks,
        edition=ahead.edition() if "lesson" in screen.state else "",
    )


def _slot(name: str) -> None:
    mount("slot", f"slot-{name}", {"name": name})


def _spinner(place: Any, label: str) -> Any:
    return place.spinner(label, show_time=True)
