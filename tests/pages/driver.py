"""Running a page without a browser."""

import json
from contextlib import contextmanager
from unittest import mock

import streamlit as st
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from netmodels_app.dashboard import session
from netmodels_app.frames import supply
from netmodels_app.ui import viewing
from netmodels_app.ui.frame import Frame, Prose
from netmodels_app.ui.prose import plain
from netmodels_app.ui.request import Request
from netmodels_app.work.memory import Cache

SCRIPT = """
from netmodels_app.dashboard import navigation, page
from tests.pages.driver import recording

navigation.chosen_path()
with recording():
    page.show({path!r})
"""


@contextmanager
def recording():
    """Have the view run here, whatever is kept, and note its request and frame in the session."""
    noted = st.session_state["noted"] = [Request(), Frame()]

    def frame_for(request, ordinary=viewing.frame_for):
        noted[:] = request, ordinary(request)
        return noted[1]

    with (
        mock.patch.object(supply, "_SCREENS", Cache(megabytes=0)),
        mock.patch.object(supply, "_on_a_free_core", supply._with_long_work),
        mock.patch.object(viewing, "frame_for", frame_for),
    ):
        yield


def open_page(path, unfold=False, **query):
    """Open /path?query. `unfold` opens the exercises, the maths and the Python."""
    page = AppTest.from_string(SCRIPT.format(path=path), default_timeout=120)
    for fold in ("maths", "python", "step") if unfold else ():
        page.session_state[f"show-{fold}"] = True
    return _run(page, query | ({"exercise": 1} if unfold else {}))


def move(page, **changes):
    """Change some controls, and write the whole state to the address as the browser does."""
    return _run(page, gathered(page).state | changes)


def _run(page, query):
    page.query_params.clear()
    page.query_params.update({key: str(value) for key, value in query.items() if value is not None})
    # Each AppTest would search every installed package for components, which takes most of a run.
    with mock.patch.object(BidiComponentManager, "discover_and_register_components"):
        page.run()
    assert not page.exception, f"{query}: {page.exception[0].stack_trace} {page.exception}"
    return page


def gathered(page):
    """The page's `Frame`: its state, controls, charts and script."""
    return page.session_state["noted"][1]


def visitor(page):
    return page.session_state[session._VISITOR]


def is_private(page):
    """Whether its frame was for this visitor alone."""
    return page.session_state["noted"][0].visitor is visitor(page)


def control(page, key_or_label):
    """A control's settings, or None if the view does not have it."""
    found = (
        item for item in gathered(page).controls if key_or_label in (item["key"], item["label"])
    )
    return next(found, None)


def press(page, label):
    button, state = control(page, label), gathered(page).state
    assert not button["disabled"]
    sums = {key: int(state[key]) + more for key, more in button["adds"].items()}
    return move(page, **button["sets"], **sums)


def results(page):
    """What the page's steps and calls returned, and their arguments, by name."""
    return {name: held.value for name, held in gathered(page).script.variables.items()}


def exercises(page):
    """The exercises that the view asks in this state, by the name of their function."""
    request = page.session_state["noted"][0]
    state = {**request.state, "exercise": "1"}
    plain_request = Request(request.path, state, visitor=request.visitor, intake=request.intake)
    built = viewing.frame_for(plain_request).exercises
    return {name: exercise for name, exercise in built.items() if exercise}


def words(page):
    """All the text on the page, as Markdown, with the notes among its controls."""
    kinds = (page.markdown, page.caption, page.info, page.error, page.warning, page.success)
    frame = gathered(page)
    texts = [element.value for kind in kinds for element in kind]
    texts += [block.markdown for block in frame.blocks if isinstance(block, Prose)]
    texts += [text for text in frame.passages.values() if text not in texts]
    texts += [item["label"] for item in frame.controls if item["kind"] == "note"]
    return " ".join([*texts, *frame.notices, problem(page)])


def problem(page):
    """Why the page has nothing to draw, as Markdown, or else nothing."""
    error = gathered(page).error
    return plain(error["message"]) if error else ""


def reply(page):
    sent = (node.proto.bytes.split(b"\n")[0] for node in page.get("bidi_component"))
    return next(data for name, data in map(json.loads, sent) if name == "reply")


def blocks(page):
    """All that the browser is to draw."""
    return [block for slot in reply(page)["frame"]["slots"].values() for block in slot]


def mounted(page, part):
    """The data of the part with this name, or None."""
    return next((block["data"] for block in blocks(page) if block.get("name") == part), None)
