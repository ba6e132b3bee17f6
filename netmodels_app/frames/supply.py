"""Screens for the server: each shared one is computed once, on whichever core is free.

A visitor alone is served in this process, where their earlier results are. When several ask at
once, workers help. A held control's screens can be left out, so they never wait behind others.
"""

import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from functools import partial

from netmodels.checks import InputError

from .. import sitemap
from ..course import stepping
from ..material import lessons
from ..ui import sweeps
from ..ui.request import LongWork, NeedsLongWork, NeedsServer, Request
from ..ui.sources import names_own_network
from ..work.memory import Cache
from ..work.pool import POOL, Kind
from ..work.waiting import POLL_SECONDS, Busy, alone_with, awaited, holding_if_free
from .screens import Screen, screen_for

_SCREENS = Cache(megabytes=25)
_LONGEST_VALUE = 2_000
_THIS_PROCESS = threading.Lock()  # more screens at once would only fight over the GIL
_HELD_LONG_WORK = threading.Semaphore(2)
# In a crowd, held screens would fill each gap, and every released one would then wait for them.
_CROWDED_SECONDS = 1
_crowded_until = 0.0


def bounded(state: Mapping[str, str]) -> dict[str, str]:
    return {key: text[:_LONGEST_VALUE] for key, text in state.items()}


def needs_visitor(path: str, state: Mapping[str, str]) -> bool:
    """Whether this screen is for one visitor alone. No other request carries its visitor."""
    if names_own_network(state):
        return True
    is_personal = sitemap.page_at(path).personal
    return is_personal and not stepping.stands_alone(stepping.current(path, state), state)


def screen(request: Request) -> Screen:
    """It raises `Busy` if a control is held and there is no room."""
    if request.visitor:
        return _with_long_work(request)
    key = _key_of(request)
    if kept := _SCREENS.get(key):
        return kept
    with alone_with(key, request.check):
        if kept := _SCREENS.get(key):
            return kept
        made = _on_a_free_core(request)
        if made.is_shared:
            _SCREENS.put(key, made)
        return made


def _key_of(request: Request) -> str:
    return repr((request.path, sorted(request.state.items()), lessons.edition()))


def _on_a_free_core(request: Request) -> Screen:
    global _crowded_until
    has_queue = POOL.has_queue(Kind.SCREEN)
    if request.is_held and (has_queue or time.monotonic() < _crowded_until):
        raise Busy
    if has_queue:
        _crowded_until = time.monotonic() + _CROWDED_SECONDS
    with suppress(NeedsServer):
        with suppress(NeedsLongWork):
            goes_first = not has_queue or stepping.is_opening(request.path, request.state)
            made = _here_if_free(request) if goes_first else None
            while not made:
                made = _in_a_worker_unless_stuck(request) or _here_if_free(request)
            return made
        with _job_for(request) as future:
            return _or_its_error(future, request)
    return _with_long_work(request)


def _here_if_free(request: Request) -> Screen | None:
    with suppress(Busy), holding_if_free(_THIS_PROCESS):
        return screen_for(replace(request, long_work=LongWork.UNWAITED))
    return None


def _in_a_worker_unless_stuck(request: Request) -> Screen | None:
    """The workers may all be starting, or have long jobs, so this process can still come first."""
    with _job_for(request) as future:
        while not wait([future], POLL_SECONDS).done:
            request.check()
            if not (future.running() or POOL.is_moving(Kind.SCREEN) or _THIS_PROCESS.locked()):
                return None
        return _or_its_error(future, request)


def _job_for(request: Request) -> AbstractContextManager[Future[Screen]]:
    portable = Request(
        request.path, request.state, long_work=LongWork.IN_A_WORKER, begun_sweeps=sweeps.begun()
    )
    # With its key, a browser that grows impatient and asks again joins the same job.
    return POOL.job(partial(screen_for, portable), Kind.SCREEN, request.asker, _key_of(request))


def _or_its_error(future: Future[Screen], request: Request) -> Screen:
    """If the pool had to stop the job, the view says why in place of its first long work."""
    try:
        return awaited(future, request.check)
    except InputError as error:
        return screen_for(replace(request, long_work=LongWork.UNWAITED, stopped_by=error))


def _with_long_work(request: Request) -> Screen:
    with holding_if_free(_HELD_LONG_WORK) if request.is_held else nullcontext():
        return screen_for(replace(request, long_work=LongWork.POOLED))
