"""What every view shows, to compare two commits: python -m benchmarks.snapshot > FILE

It prints a line for each chart, text, control and result: in each view under each preset, at two
seeds, and in each step of the course before and after its change. Run it in both, and `diff`.
"""

import hashlib
import itertools
import sys

from netmodels.plots.deferred import serialised
from netmodels_app import sitemap
from netmodels_app.course import stepping
from netmodels_app.material import lessons
from netmodels_app.ui import viewing

SEEDS = "0", "7"


def states():
    for path, page in sitemap.pages().items():
        for slug, view in page.views.items() if page.group != "Course" else ():
            for preset, seed in itertools.product(view.presets or page.presets or [""], SEEDS):
                yield (
                    path,
                    {"view": slug, "seed": seed} | ({"preset": preset} if preset else {}),
                    (),
                )
    for step in (step for lesson in lessons.load().values() for step in lesson.steps):
        if step.needs_view:
            yield step.path, step.query, stepping.shown_by(step)
            yield step.path, step.query | step.solution | step.then, stepping.shown_by(step)


def lines(frame):
    for name, chart in frame.charts.items():
        yield name, hashlib.sha256(serialised(chart)).hexdigest()
    yield from frame.passages.items()
    yield from frame.findings.items()
    yield "captions", frame.captions
    yield "controls", sorted((control["key"], control["label"]) for control in frame.controls)
    yield "state", sorted(frame.state.items())
    yield "problems", (frame.error, frame.notices)
    yield "python", hashlib.sha256(frame.script.text().encode()).hexdigest()


if __name__ == "__main__":
    for count, (path, state, shown) in enumerate(states(), 1):
        for name, value in lines(viewing.gather(path, state, shown)):
            print(f"/{path}", state, name, repr(value))
        print(count, end="\r", file=sys.stderr)
