"""Experiments that fill in as they run. Visitors who ask for the same one share it."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from ..work.sweep import Runs, Sweep
from . import inputs, panels
from .frame import Frame
from .gathering import CURRENT, current_frame
from .request import LongWork, NeedsServer

MAX_RUNS = 5_000
_STOPPED = "not-"  # before a sweep's code, in the address's key `sweep`

# A sweep lives while a visitor has it on screen, or while it is among the last to have run.
_ON_SCREEN: TTLCache[str, Sweep] = TTLCache(10_000, ttl=30 * 60)  # by visitor
_RECENT: LRUCache[str, Sweep] = LRUCache(32)
_SWEEPS: WeakValueDictionary[str, Sweep] = WeakValueDictionary()
_LOCK = threading.Lock()


def sweep(
    trial: Callable[..., Any],
    grid: Mapping[str, Sequence[Any]],
    draw: Callable[[Runs], None],
    *,
    fixed: Mapping[str, Any] | None = None,
    start: bool = False,
) -> None:
    """Call a plain function on every combination in `grid`, the last name changing fastest.

    The view's Python shows its definition.
    `draw` gets the (arguments, result) pairs so far and makes the charts and the caption. Results
    should be small, and one call should take well under a second. On a page, `start` runs it
    unasked. A lesson's step has no button, so there it runs if the step shows one of its charts.
    """
    request, frame = CURRENT.get().request, current_frame()
    settings = dict(fixed or {})
    job = Sweep(trial, grid, settings)
    if job.total > MAX_RUNS:
        raise ValueError(f"A sweep is limited to {MAX_RUNS:,} runs; this one has {job.total:,}.")
    _record(trial, grid, settings, job.total)
    if not request.is_page and not _is_shown(draw):
        return draw([])

    identity = repr((trial.__module__, trial.__name__, dict(grid), settings))
    code = hashlib.blake2b(identity.encode(), digest_size=8).hexdigest()
    is_wanted = _choice(code, start or not request.is_page)
    if request.long_work is LongWork.IN_A_WORKER and (is_wanted or code in request.begun_sweeps):
        raise NeedsServer
    job = _shared(code, job, request.asker)
    error, job.error = job.error, None
    if is_wanted and not (error or request.is_held):
        _run(code, job)
    else:
        job.leave(request.asker)

    runs = job.finished()
    frame.sweeps[code] = len(runs) == job.total
    if request.is_page:
        _offer_button(code, len(runs), job.total)
    draw(runs)
    if error:
        raise error


def begun() -> frozenset[str]:
    """The codes of the sweeps that have results to show."""
    with _LOCK:
        return frozenset(code for code, job in _SWEEPS.items() if job.results)


def grouped(runs: Runs, argument: str) -> dict[Any, list[Any]]:
    """The results at each value of one argument, smallest value first."""
    groups = defaultdict(list)
    for arguments, result in runs:
        groups[arguments[argument]].append(result)
    return dict(sorted(groups.items()))


def _is_shown(draw: Callable[[Runs], None]) -> bool:
    gathering = CURRENT.get()
    if (shown := gathering.request.shown) is None:
        return True
    rehearsal = Frame(state=dict(gathering.frame.state), presets=gathering.frame.presets)
    token = CURRENT.set(replace(gathering, frame=rehearsal, exercises={}))
    try:
        draw([])
    finally:
        CURRENT.reset(token)
    return not rehearsal.charts.keys().isdisjoint(shown)


def _shared(code: str, new: Sweep, asker: str) -> Sweep:
    """The sweep that others have begun, or else the new one. A visitor watches one at a time."""
    with _LOCK:
        job = _SWEEPS.setdefault(code, new)
        earlier = _ON_SCREEN.get(asker, job)
        _ON_SCREEN[asker] = job
    if earlier is not job:
        earlier.leave(asker)
    return job


def _choice(code: str, default: bool) -> bool:
    """Whether the visitor wants it to run. Their choice lapses when its settings change."""
    chosen = CURRENT.get().request.state.get("sweep", "")
    if chosen.removeprefix(_STOPPED) != code:
        return default
    current_frame().state["sweep"] = chosen
    return chosen == code


def _run(code: str, job: Sweep) -> None:
    request = CURRENT.get().request
    with _LOCK:
        _RECENT[code] = job
    if request.long_work is LongWork.HERE:
        job.finish_here()
    if not job.done:
        job.watch(request.asker)
        current_frame().progress = len(job.results), job.total


def _offer_button(code: str, count: int, total: int) -> None:
    with panels.toolbar("sweep"):
        if count == total:
            inputs.button("Done", disabled=True)
        elif current_frame().progress:
            inputs.button("Stop", sets={"sweep": _STOPPED + code})
        else:
            inputs.button("Continue" if count else "Run", sets={"sweep": code}, primary=True)
        panels.add("progress", "", f"{count:,} of {total:,} runs", done=count / total)


def _record(
    trial: Callable[..., Any], grid: Mapping[str, Sequence[Any]], fixed: dict[str, Any], runs: int
) -> None:
    script = current_frame().script
    script.imports.add("import itertools")
    script.define(trial.__name__, trial)
    values = {name: each if isinstance(each, range) else list(each) for name, each in grid.items()}
    lines = [
        f"grid = {script.literal('grid', values)}",
        f"fixed = {script.literal('fixed', fixed)}",
        "cases = [dict(zip(grid, row)) for row in itertools.product(*grid.values())]",
        f"results = ({trial.__name__}(**case, **fixed) for case in cases)",
        f"# list(results) makes all {runs:,} runs, which the charts sum up. This is the first:",
        f"print(cases[0], {trial.__name__}(**cases[0], **fixed))",
    ]
    for name in ("grid", "fixed", "cases", "results"):
        script.variables.pop(name, None)
    script.add(lines, {})
