"""What each control may do in a static site, with the choices that matter most first."""

from collections.abc import Callable, Iterator
from typing import Any

import orjson

from netmodels.plots.deferred import serialised

from ..frames.ahead import slider_values
from ..ui import address
from ..ui.frame import Frame

Change = dict[str, str | None]  # None removes a key
Item = dict[str, Any]  # a control

_HALVINGS = 6  # of a slider's range
_SAMPLES = 8  # of New sample, or of a button that never runs out
_LONGEST_CHAIN = 64  # presses, after which a button is taken never to run out


def values_of(item: Item, wanted: list[str]) -> list[Change]:
    """The changes that a control with a key sends, starting with any `wanted` that it can take."""
    key, kind = item["key"], item["kind"]
    offered = [value for value, _ in item.get("options", ())]
    if kind == "slider":
        wanted = [text for text in wanted if item["low"] <= float(text) <= item["high"]]
        offered = [*wanted, *slider_values(item["low"], item["high"], item["step"], _HALVINGS)]
    elif kind == "toggle":
        offered = ["0", "1"]
    elif kind == "seed":
        offered = [*wanted, *(int(wanted[0]) + more for more in range(_SAMPLES))]
    elif kind == "motif":
        offered = [icon["name"] for icon in item["icons"]]
    texts = sorted(dict.fromkeys(map(address.encode, offered)), key=lambda text: text not in wanted)
    if kind == "preset":
        return [{key: slug} | item["settings"][slug] for slug in texts]
    return [item.get("resets", {}) | {key: text} for text in texts]


def press(button: Item, frame: Frame) -> Change:
    sums = {key: str(int(frame.state[key]) + more) for key, more in button["adds"].items()}
    return button["sets"] | sums


def samples_of(label: str, frame: Frame, after: Callable[[Change], Frame]) -> list[Change]:
    """The first results of a button that never runs out, as one that draws at random.

    There are none for a button that gets disabled, or that comes back to an earlier state.
    """
    results: list[Change] = []
    while len(results) < _LONGEST_CHAIN:
        button = next((item for item in frame.controls if item["label"] == label), None)
        if not button or button["disabled"] or press(button, frame) in results:
            return []
        results.append(press(button, frame))
        if button["adds"] and len(results) == _SAMPLES:
            break
        frame = after(results[-1])
    return results[:_SAMPLES]


def clicks_on(frame: Frame, chart: str) -> Iterator[Change]:
    """The change that a click on each point of this chart sends (web/charts.js)."""
    keys = frame.clicks[chart]
    for trace in orjson.loads(serialised(frame.charts[chart]))["data"]:
        points = trace.get("customdata")
        for point in points if isinstance(points, list) else ():
            values = point if isinstance(point, list) else [point]
            if len(values) == len(keys):
                yield dict(zip(keys, map(address.encode, values), strict=True))
