"""Where a computation runs, and where its result is kept."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from typing import Any

from ..work.memory import Cache
from ..work.pool import POOL, Kind
from ..work.waiting import alone_with, awaited, holding
from .gathering import CURRENT
from .request import PRIVATE_RESULTS, LongWork, NeedsLongWork, Request

_SHARED = Cache(megabytes=25)  # in each process
# This bounds the memory of computations in progress, and more threads only fight over the GIL.
_TURNS = threading.BoundedSemaphore(2)
_HAS_TURN = ContextVar("has_turn", default=False)


def result(
    origin: str, work: Callable[[], Any], *, private: bool = False, in_pool: bool = False
) -> Any:
    """Do the work, unless its result is kept under `origin`, for everyone or for this visitor."""
    return result_for(CURRENT.get().request, origin, work, private=private, in_pool=in_pool)


def result_for(
    request: Request,
    origin: str,
    work: Callable[[], Any],
    *,
    private: bool = False,
    in_pool: bool = False,
) -> Any:
    """The same outside a view. Those who ask for one thing at once share its computation."""
    cache, key = _SHARED, origin
    if private:
        assert request.visitor, "A shared frame can hold nothing of a visitor's."
        cache, key = PRIVATE_RESULTS, request.visitor.prefix + origin
    if kept := cache.get(key):
        return kept[0]
    if in_pool and request.long_work not in (LongWork.HERE, LongWork.IN_A_WORKER):
        return _pooled(request, work, cache, key)
    with alone_with(key, request.check):
        if not (kept := cache.get(key)):
            cache.put(key, kept := [_run_here(request, work)])
    return kept[0]


def _run_here(request: Request, work: Callable[[], Any]) -> Any:
    if _HAS_TURN.get():  # one computation inside another must not wait for a second turn
        return work()
    with holding(_TURNS, request.check):
        token = _HAS_TURN.set(True)
        try:
            return work()
        finally:
            _HAS_TURN.reset(token)


def _pooled(request: Request, work: Callable[[], Any], cache: Cache, key: str) -> Any:
    if request.long_work is not LongWork.POOLED:
        raise request.stopped_by or NeedsLongWork
    owner = request.visitor.results if request.visitor and cache is PRIVATE_RESULTS else None

    def keep(future: Future[Any]) -> None:
        # The run that asked may be over by now, with the next about to ask again.
        if not future.exception() and (owner is None or owner.alive):
            cache.put(key, [future.result()])

    with POOL.job(work, Kind.UPLOAD if owner else Kind.PAGE, request.asker, key) as future:
        future.add_done_callback(keep)
        return awaited(future, request.check)
