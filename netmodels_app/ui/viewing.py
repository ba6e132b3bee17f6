"""A view as a function from a state to a frame."""

from collections.abc import Collection, Iterator, Mapping

from netmodels.checks import InputError

from .. import sitemap
from . import address, inputs, panels
from .frame import Control, Frame
from .gathering import CURRENT, Gathering, current_frame
from .page import Page, Presets, View
from .request import Request, Visitor


def gather(path: str, state: Mapping[str, str], shown: Collection[str] | None = ()) -> Frame:
    """The frame with no server. A sweep runs, to its end, if `shown` has one of its charts."""
    return frame_for(Request(path, state, shown=shown, visitor=Visitor()))


def frame_for(request: Request) -> Frame:
    page = sitemap.page_at(request.path)
    state = {key: text for key, text in request.state.items() if key != "sweep"}
    frame = Frame(request.path, state=state)
    token = CURRENT.set(Gathering(request, frame))
    try:
        presets = _read_preset_and_view(page)
        view = page.views[frame.view]
        _offer_views(page)
        _show(view)
        _offer_presets(page, view, presets)
        if "exercise" in state:
            _build_exercises()
    finally:
        CURRENT.reset(token)
    return frame


def _read_preset_and_view(page: Page) -> Presets:
    """Give the presets on offer. With no view named, a preset implies one that offers it."""
    frame = current_frame()
    state = frame.state
    opening = page.opening_view or next(iter(page.views))
    offered = {slug: view.presets or page.presets for slug, view in page.views.items()}
    owners = [slug for slug in [opening, *offered] if state.get("preset") in offered[slug]]
    implied = owners[0] if owners else opening
    presets = offered.get(state.get("view", implied), offered[implied])
    if owners and state["preset"] not in presets:
        del state["preset"]  # it came along from another view
    _read_preset(presets)
    frame.view = opening
    if len(page.views) > 1:
        frame.view = inputs.hidden_choice("view", page.views, implied, "View")
    return presets


def _read_preset(presets: Presets) -> None:
    if presets:
        inputs.hidden_choice("preset", presets, label="Preset")
        current_frame().presets = {
            slug: {key: address.encode(value) for key, value in values.items()}
            for slug, (_, values) in presets.items()
        }


def _offer_views(page: Page) -> None:
    if len(page.views) > 1:
        with panels.panel("views"):
            labels = [(slug, view.label) for slug, view in page.views.items()]
            panels.add("radio", "view", "View", options=labels)


def _show(view: View) -> None:
    """Run the view. If its input is bad, note the error and which control to blame."""
    gathering = CURRENT.get()
    try:
        view.show()
    except InputError as error:
        key = gathering.blamed.get(error.argument or "", "")
        gathering.frame.error = {"key": key, "message": str(error)}


def _offer_presets(page: Page, view: View, presets: Presets) -> None:
    """Put their menu above the controls at the side, if the view has such a panel."""
    frame = current_frame()
    if not frame.presets or not CURRENT.get().has_side:
        return
    menu: Control = {
        "kind": "preset",
        "key": "preset",
        "label": "Preset",
        "panel": panels.SIDE,
        "options": list(_preset_labels(page, view, presets)),
        "settings": frame.presets,
        "keeps": ["seed", "view", *sitemap.FRAME_KEYS, *_spared_keys(page, view)],
    }
    frame.controls.insert(0, menu)


def _preset_labels(page: Page, view: View, presets: Presets) -> Iterator[tuple[str, str]]:
    for slug, (label, settings) in presets.items():
        opened = page.views.get(str(settings.get("view")), view)
        yield slug, label if opened is view else f"{label} (opens {opened.label})"


def _spared_keys(page: Page, view: View) -> list[str]:
    """The keys that a preset of this view leaves alone, as they hold another view's model."""
    groups = [each.presets or page.presets for each in page.views.values()]
    others = [group for group in groups if group is not (view.presets or page.presets)]
    theirs = {key for group in others for _, settings in group.values() for key in settings}
    return sorted(theirs - current_frame().used)


def _build_exercises() -> None:
    gathering = CURRENT.get()
    try:
        built = {name: build() for name, build in gathering.exercises.items()}
    except InputError as error:
        address.notice(str(error))
    else:
        gathering.frame.exercises = built
