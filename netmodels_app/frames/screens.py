"""Laying a view's frame out on the screen: as a whole page, or as a lesson's step.

Streamlit provides the slots (dashboard/page.py), and each gets a list of blocks.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from .. import sitemap
from ..course import checking, questions, stepping
from ..course.stepping import Place
from ..homework import student
from ..ui import panels, viewing
from ..ui.frame import Control, Frame, Link, Part, Prose, Widgets
from ..ui.prose import plain
from ..ui.request import Request
from ..ui.sources import names_own_network
from .packing import Data, Packer, as_json, code_of, panel

Slots = dict[str, list[Data]]


@dataclass(frozen=True)
class Surround:
    """What Streamlit needs to know in order to draw the page around a frame."""

    slots: list[str]
    is_presented: bool
    # A step that stands alone has none of these.
    view: str = ""
    has_strip: bool = False
    folds: Sequence[tuple[str, str, str]] = ()  # the key, label and icon of the view's own
    has_python: bool = False
    has_pictures: bool = False


@dataclass(frozen=True)
class Screen:
    """A packed frame."""

    head: bytes  # JSON
    figures: dict[str, bytes]
    is_shared: bool  # whether everyone who asks for this state, now or later, gets the same
    state: dict[str, str]
    changes: dict[str, str]
    widgets: list[Callable[[], None]]  # one after each slot of the view but the last
    surround: Surround
    surround_code: str  # frames with the same can replace each other with no Streamlit run


def screen_for(request: Request) -> Screen:
    place = stepping.current(request.path, request.state)
    state = {key: text for key, text in request.state.items() if place or key != "lesson"}
    request = replace(request, state=state)
    is_presented = state.get("present") == "1"
    if place and stepping.stands_alone(place, state):
        frame = _frame_of_step(place, request)
        packer = Packer(frame)
        slots = {view_slot(0): [packer.part(_step(place, frame, request))]}
        widgets = []
        surround = Surround(list(slots), is_presented)
    else:
        frame = viewing.frame_for(replace(request, is_page=True))
        packer = Packer(frame)
        slots = _page(packer, place, request)
        widgets = [block.draw for block in frame.blocks if isinstance(block, Widgets)]
        surround = Surround(
            list(slots),
            is_presented,
            view=frame.view,
            has_strip=place is not None,
            folds=[(fold.key, fold.label, fold.icon) for fold in frame.folds],
            has_python=bool(frame.script.cells),
            has_pictures=bool(frame.charts or frame.passages),
        )

    needs_a_run = widgets or frame.changes or request.visitor or "qr" in state
    code = "" if needs_a_run else code_of(as_json(surround))
    head = {
        "state": frame.state,
        "error": frame.error,
        "progress": frame.progress,
        "surround": code,
        "slots": slots,
    }
    # An error may be a worker's, which need not recur.
    is_settled = all(frame.sweeps.values()) and not frame.error
    return Screen(
        head=as_json(head),
        figures=packer.figures,
        is_shared=is_settled and not widgets and request.visitor is None,
        state=frame.state,
        changes=frame.changes,
        widgets=widgets,
        surround=surround,
        surround_code=code,
    )


def view_slot(number: int) -> str:
    return f"view-{number}"


def _frame_of_step(place: Place, request: Request) -> Frame:
    if not place.step.needs_view:
        return Frame(request.path, state=dict(request.state))
    return viewing.frame_for(replace(request, shown=stepping.shown_by(place.step)))


def _step(place: Place, frame: Frame, request: Request) -> Part:
    part = stepping.contents(place, frame)
    if mistake := checking.misspelling(place.step, frame, request):
        part.data["problem"] = f"This step has a mistake: {mistake}"
    return part


def _page(packer: Packer, place: Place | None, request: Request) -> Slots:
    frame = packer.frame
    slots = {"title": [panel(_title_buttons(frame))], "top": _top(packer, place, request)}
    if side := _side(packer):
        slots["side"] = side
    sections: list[list[Data]] = [[]]
    for block in frame.blocks:
        if isinstance(block, Widgets):
            sections.append([])
        else:
            sections[-1].append(packer.block(block))
    if frame.error:
        reason = f"**Nothing to draw yet.** {plain(frame.error['message'])}"
        sections[-1].append(packer.block(Prose("warning", reason)))
    return slots | {view_slot(number): blocks for number, blocks in enumerate(sections)}


def _title_buttons(frame: Frame) -> list[Control]:
    page = sitemap.page_at(frame.path)
    buttons = []
    if page.views[frame.view].formula or page.formula:
        if "exercise" in frame.state:
            buttons.append(_button("Close the exercises", {"exercise": None}, primary=True))
        else:
            buttons.append(_button("Exercises", {"exercise": "1"}, primary=True))
    if frame.state.get("present") == "1":
        return [*buttons, _button("QR code", {"qr": "1"}), _button("Leave", {"present": None})]
    if frame.charts and not (page.personal or names_own_network(frame.state)):
        buttons.append({"kind": "embed", "key": "", "label": "Embed"})
    return [*buttons, _button("Present", {"present": "1"})]


def _button(label: str, sets: dict[str, str | None], primary: bool = False) -> Control:
    action = {"sets": sets, "adds": {}, "disabled": False, "primary": primary}
    return {"kind": "button", "key": "", "label": label} | action


def _top(packer: Packer, place: Place | None, request: Request) -> list[Data]:
    frame = packer.frame
    blocks = [packer.part(Part("strip", stepping.heading(place), []))] if place else []
    if views := [control for control in frame.controls if control["panel"] == "views"]:
        blocks.append(panel(views))
    source = frame.state.get("network", "")
    if request.visitor and student.is_homework(source):
        way_back = student.way_back(request.visitor, source)
        blocks.append(packer.block(Link("Back to the homework", way_back)))
    return blocks + [packer.block(Prose("remark", plain(notice))) for notice in frame.notices]


def _side(packer: Packer) -> list[Data]:
    frame = packer.frame
    blocks = []
    if "exercise" in frame.state:
        asked = [
            questions.multiple_choice(item.question, item.choices, item.answer, not item.ordered)
            for item in filter(None, frame.exercises.values())
        ]
        blocks.append(packer.part(Part("exercises", {"questions": asked}, [])))
    if controls := [control for control in frame.controls if control["panel"] == panels.SIDE]:
        blocks.append(panel(controls, is_side=True))
    return blocks
