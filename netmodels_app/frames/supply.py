"""Screens for the server: each shared one is computed once, on whichever core is free.

A held control's screens can be left out, so they get only the room that released ones leave.
"""

import threading
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial

from .. import sitemap
from ..course import lessons, stepping
from ..ui.request import LongWork, NeedsLongWork, Request
from ..ui.sources import names_own_network
from ..work.lanes import Lanes
from ..work.memory import Cache
from ..work.processes import DIED
from ..work.waiting import alone_with, holding_if_free
from .screens import Screen, screen_for

_SCREENS = Cache(megabytes=60)
_LONGEST_VALUE = 2_000
_HELD_OUTSIDE_LANES = threading.BoundedSemaphore(2)


def _load_pages() -> None:
    sitemap.pages()


_LANES = Lanes(_load_pages)


def bounded(state: Mapping[str, str]) -> dict[str, str]:
    return {key: text[:_LONGEST_VALUE] for key, text in state.items()}


def needs_visitor(path: str, state: Mapping[str, str]) -> bool:
    """Whether this screen is for one visitor alone. No other request carries its visitor."""
    if names_own_network(state):
        return True
    is_personal = sitemap.pages()[path].personal
    return is_personal and not stepping.stands_alone(stepping.current(path, state), state)


def screen(request: Request) -> Screen:
    """It raises `Busy` if a control is held and there is no room."""
    if request.visitor:
        return _with_long_work(request)
    edition = lessons.edition() if "lesson" in request.state else ""
    key = repr((request.path, sorted(request.state.items()), edition))
    if kept := _SCREENS.get(key):
        return kept
    with alone_with(key, request.check):
        if kept := _SCREENS.get(key):
            return kept
        made = _in_a_lane(request) or _with_long_work(request)
        if made.is_shared:
            _SCREENS.put(key, made)
        return made


def _in_a_lane(request: Request) -> Screen | None:
    """Nothing, if it needs work that would keep the lane from others."""
    with _LANES.taken(request.check, waits=not request.is_held) as lane:
        long_work = LongWork.ELSEWHERE if lane.helper else LongWork.UNWAITED
        quick = Request(
            request.path,
            request.state,
            is_held=request.is_held,
            long_work=long_work,
            asker=request.asker,
        )
        with suppress(NeedsLongWork, *DIED):
            return lane.run(partial(screen_for, quick))
    return None


def _with_long_work(request: Request) -> Screen:
    with holding_if_free(_HELD_OUTSIDE_LANES) if request.is_held else nullcontext():
        return screen_for(replace(request, long_work=LongWork.POOLED))
