"""The screens along a step's sliders, which browsers fetch before the hand arrives.

A track is one slider's screens, from a state that the step itself leads to.
"""

import gzip
import itertools
import secrets
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import orjson

from netmodels.checks import InputError

from ..course.stepping import Place
from ..material import lessons
from ..ui.address import encode
from ..ui.frame import Control
from ..ui.request import LongWork, NeedsServer, Request
from ..work.memory import Cache
from ..work.pool import POOL, Kind
from ..work.waiting import Busy
from .packing import as_json, message
from .screens import Screen, screen_for, view_slot

# A whole class fetches each over one wireless network, and must have it before they have read.
MOST_BYTES = 500_000  # compressed
MOST_SECONDS = 5

_HALVINGS = 7  # which gives every value of a slider with up to 129
_PROCESS = secrets.token_hex(4)
_BUNDLES = Cache(megabytes=20)

State = dict[str, str]


@dataclass
class _Track:
    start: State  # without the slider's key
    slider: Control
    heads: dict[str, orjson.Fragment] = field(default_factory=dict)  # by the slider's value


def edition() -> str:
    """Browsers keep bundles under this, so it changes with the lessons, and with every restart."""
    return f"{_PROCESS}-{lessons.edition()}"


def slider_values(low: float, high: float, notch: float, halvings: int) -> list[float]:
    """The ends, the middle, the quarters and so on; on a log scale for a count such as n."""
    depths = range(1, halvings + 1)
    shares = [0, 1, *(odd / 2**depth for depth in depths for odd in range(1, 2**depth, 2))]
    is_count = notch >= 1 and 0 < 20 * low < high
    values = (
        low * (high / low) ** np.array(shares)
        if is_count
        else np.interp(shares, [0, 1], [low, high])
    )
    notches = np.minimum(np.rint((values - low) / notch), (high - low + 1e-9) // notch)
    return list(dict.fromkeys((low + notch * notches).round(9).tolist()))


def kept_bundle(place: Place, is_presented: bool) -> bytes | None:
    return _BUNDLES.get(_key(place, is_presented))


def bundle(place: Place, is_presented: bool) -> bytes:
    """The step's tracks as a gzipped message. It raises `Busy` if it cannot be made yet."""
    if kept := kept_bundle(place, is_presented):
        return kept
    key = _key(place, is_presented)
    state = place.step.query | {"lesson": place.name} | ({"present": "1"} if is_presented else {})
    request = Request(place.step.path, state, is_held=True, long_work=LongWork.IN_A_WORKER)
    try:
        with POOL.job(partial(_packed, request), Kind.PAGE) as future:
            made = future.result()
    except NeedsServer:
        made = _packed(replace(request, long_work=LongWork.POOLED))
    except InputError:  # the pool stopped a lesson's own function, which is not tried again
        made = gzip.compress(as_json([]))
    _BUNDLES.put(key, made)
    return made


def _key(place: Place, is_presented: bool) -> str:
    return repr((place.name, is_presented, edition()))


def _tracks(request: Request) -> list[_Track]:
    tracks: list[_Track] = []
    opening = screen_for(request)
    for state in _starts(opening):
        screen = opening if state == opening.state else screen_for(replace(request, state=state))
        if not screen.is_shared and not _step_of(screen)["problem"]:
            raise Busy  # its sweep is still to finish
        for control in _step_of(screen)["controls"]:
            start = {key: text for key, text in screen.state.items() if key != control["key"]}
            if control["kind"] == "slider" and _Track(start, control) not in tracks:
                tracks.append(_Track(start, control))
    return tracks


def _starts(opening: Screen) -> Iterator[State]:
    """The states in which the step's controls can be used, before anything has been moved."""
    step = _step_of(opening)
    if not step["locksControls"]:
        yield opening.state
    if step["question"] or step["plays"] or step["explain"]:
        yield opening.state | step["then"] | {"revealed": "1"}
        yield opening.state | step["solution"] | step["then"] | {"revealed": "1"}


def _packed(request: Request) -> bytes:
    tracks = _tracks(request)
    figures: dict[str, bytes] = {}
    scale = zlib.compressobj(1)
    size = 0
    # By this thread's clock, since a bundle that a busy moment cut short would be kept so.
    deadline = time.thread_time() + MOST_SECONDS
    for track, value in _coarsest_first(tracks):
        if size > MOST_BYTES or time.thread_time() > deadline:
            break
        screen = screen_for(replace(request, state=track.start | {track.slider["key"]: value}))
        if not screen.is_shared:
            continue
        track.heads[value] = orjson.Fragment(screen.head)
        new = [figure for code, figure in screen.figures.items() if code not in figures]
        size += len(scale.compress(b"".join([screen.head, *new])) + scale.flush(zlib.Z_SYNC_FLUSH))
        figures |= screen.figures
    listed = [{"start": t.start, "key": t.slider["key"], "frames": t.heads} for t in tracks]
    return gzip.compress(message(as_json(listed), figures), compresslevel=4)


def _coarsest_first(tracks: list[_Track]) -> Iterator[tuple[_Track, str]]:
    """Each track's values in turn, so that all are as fine as each other wherever this stops."""
    ranges = ([track.slider[end] for end in ("low", "high", "step")] for track in tracks)
    values = [slider_values(low, high, notch, _HALVINGS) for low, high, notch in ranges]
    for rank in itertools.zip_longest(*values):
        for track, value in zip(tracks, rank, strict=True):
            if value is not None:
                yield track, encode(value)


def _step_of(screen: Screen) -> dict[str, Any]:
    return orjson.loads(screen.head)["slots"][view_slot(0)][0]["data"]
