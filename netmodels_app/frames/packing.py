"""A frame as web/blocks.js draws it: with HTML for its words, and codes for its figures."""

import hashlib
from typing import Any

import orjson

from netmodels.plots.deferred import serialised, trimmed
from netmodels.plots.style import IN_THE_DARK

from ..course.markup import to_html
from ..ui.frame import ChartRow, Control, Frame, Link, Part, Prose, Toolbar

Data = dict[str, Any]

# The size of the charts' type, on a student's screen and on the presenter's.
_PAGE_SCALES = 1, 1.25
_STEP_SCALES = 1.15, 1.4
_SUBJECT = ("preset", "network", "view", "lesson")


def message(head: bytes, figures: dict[str, bytes]) -> bytes:
    """A line of JSON, and then a line for each figure: its code, a space and its JSON."""
    lines = [b"%b %b" % (code.encode(), figure) for code, figure in figures.items()]
    return b"\n".join([head, *lines])


def as_json(data: Any) -> bytes:
    return trimmed(orjson.dumps(data, option=orjson.OPT_SERIALIZE_NUMPY))


def code_of(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=12).hexdigest()


def panel(controls: list[Control], is_side: bool = False) -> Data:
    return {"kind": "panel", "items": controls, "side": is_side}


class Packer:
    """Packs the blocks of one frame, and collects the figures that they name."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.figures: dict[str, bytes] = {}

    def block(self, block: Toolbar | ChartRow | Prose | Link | Part) -> Data:
        match block:
            case Toolbar(controls):
                return panel(controls)
            case ChartRow():
                return self._row(block)
            case Prose(kind, markdown):
                return {"kind": kind, "html": to_html(markdown, terms=False)}
            case Link(markdown, address):
                label = to_html(markdown, inline=True, terms=False)
                return {"kind": "link", "html": label, "address": address}
            case Part():
                return self.part(block)

    def part(self, part: Part) -> Data:
        charts = self._charts(dict.fromkeys(part.charts, 1), _STEP_SCALES)
        return {"kind": "part", "name": part.name, "data": part.data | {"charts": charts}}

    def _row(self, row: ChartRow) -> Data:
        frame = self.frame
        pictures = {name: width for name, width in row.widths.items() if name in frame.charts}
        texts = {name: width for name, width in row.widths.items() if name not in pictures}
        return {
            "kind": "row",
            "charts": self._charts(pictures, _PAGE_SCALES) | {"height": row.height},
            "passages": "".join(to_html(frame.passages[name], terms=False) for name in texts),
            "shares": [sum(pictures.values()), sum(texts.values())],
        }

    def _charts(self, widths: dict[str, float], scales: tuple[float, float]) -> Data:
        frame = self.frame
        is_presented = frame.state.get("present") == "1"
        return {
            "names": list(widths),
            "widths": list(widths.values()),
            "figures": [self._code(name) for name in widths],
            "scale": scales[is_presented],
            # A zoom outlives a slider's move, but not a change of subject.
            "subject": [frame.state.get(name) for name in _SUBJECT],
            "clicks": frame.clicks,
            "canvases": {name: frame.canvases[name] for name in widths if name in frame.canvases},
            "dark": IN_THE_DARK,
        }

    def _code(self, name: str) -> str:
        figure = serialised(self.frame.charts[name])
        code = code_of(figure)
        self.figures[code] = figure
        return code
