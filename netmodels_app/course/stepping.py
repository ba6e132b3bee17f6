"""A lesson's step on the screen (web/step.js): alone, or as a strip above the whole page."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from netmodels.checks import InputError

from .. import sitemap
from ..material import lessons
from ..material.parsing import Lesson
from ..material.steps import Step
from ..ui.frame import Frame, Part, name_of
from . import pictures, questions
from .markup import to_html


class Place(NamedTuple):
    slug: str
    lesson: Lesson
    number: int

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number - 1]

    @property
    def name(self) -> str:
        return f"{self.slug}.{self.step.name}"

    @property
    def numbered_name(self) -> str | None:
        """Its other name, by number, which links and saved progress may hold."""
        if self.step.name not in self.lesson.numbered:
            return None
        return f"{self.slug}.{self.lesson.numbered.index(self.step.name) + 1}"

    @property
    def path(self) -> str:
        """Words alone stay on a neighbour's page, since a new page costs a Streamlit run."""
        if not self.step.fits_any_page:
            return self.step.path
        steps = self.lesson.steps
        neighbours = [*reversed(steps[: self.number]), *steps[self.number :]]
        return next((step.path for step in neighbours if not step.fits_any_page), self.step.path)

    def link(self) -> str:
        return sitemap.link(self.path, self.step.query | {"lesson": self.name})


def places(slug: str, lesson: Lesson) -> list[Place]:
    return [Place(slug, lesson, number) for number in range(1, len(lesson.steps) + 1)]


def place_named(name: str, course: dict[str, Lesson]) -> Place | None:
    slug = name.rpartition(".")[0]
    every = places(slug, course[slug]) if slug in course else []
    return next((place for place in every if name in (place.name, place.numbered_name)), None)


def current(path: str, state: Mapping[str, str]) -> Place | None:
    """The step that the address names. A link from another course simply opens its view."""
    name = state.get("lesson")
    with suppress(InputError):  # an empty folder
        place = place_named(name, lessons.load()) if name else None
        if place and (place.step.path == path or place.step.fits_any_page):
            return place
    return None


def is_opening(path: str, state: Mapping[str, str]) -> bool:
    """Whether this is a step as its link opens it, which a whole class asks for at once."""
    place = current(path, state)
    settings = {key: text for key, text in state.items() if key not in ("lesson", "present")}
    return place is not None and settings == place.step.query


def stands_alone(place: Place | None, state: Mapping[str, str]) -> bool:
    """Whether the step fills the screen, rather than a strip above its whole page."""
    return place is not None and not place.step.is_note and state.get("full") != "1"


def shown_by(step: Step) -> tuple[str, ...] | None:
    """The charts and passages that a step shows sooner or later; None for all."""
    return None if step.show is None else step.show + step.reveal


def change(frame: Frame, settings: dict[str, str]) -> dict[str, str]:
    """These settings, after those of the preset that they name, if they name one."""
    return frame.presets.get(settings.get("preset", ""), {}) | settings


def heading(place: Place) -> dict[str, Any]:
    """What a step says about itself and its neighbours."""
    step, every = place.step, places(place.slug, place.lesson)
    later = every[place.number :]
    required = (each.link() for each in later if not each.step.optional)
    can_skip = bool(later) and later[0].step.optional
    return {
        "name": place.name,
        "lesson": place.lesson.title,
        "number": place.number,
        "count": len(every),
        "title": to_html(step.title, inline=True, terms=False),
        "text": to_html(step.text),
        "note": step.is_note,
        "optional": step.optional,
        "links": {
            "start": place.link(),
            "back": every[place.number - 2].link() if place.number > 1 else None,
            "next": later[0].link() if later else None,
            "skip": next(required, sitemap.link("course")) if can_skip else None,
            "course": sitemap.link("course"),
        },
    }


def contents(place: Place, frame: Frame) -> Part:
    """What a step shows of its view's frame."""
    step, page = place.step, sitemap.page_at(frame.path)
    revealed = frame.state.get("revealed") == "1"
    first = [*frame.charts, *frame.passages] if step.show is None else step.show
    names = [name for name in first if name not in step.reveal] + [*step.reveal] * revealed
    charts = [name for name in names if name in frame.charts]
    view = page.views.get(frame.state.get("view", ""))
    usual = (view and view.formula) or page.formula if step.needs_view else ""
    formula = usual if step.formula is None else step.formula
    problem = frame.error["message"] if frame.error else ""
    try:
        question = questions.of_step(step, frame.findings)
    except InputError as error:
        question, problem = None, problem or f"This step has a mistake: {error}"
    if missing := next(pictures.mistakes_in(pictures.of_step(step)), ""):
        problem = f"This step has a mistake: {missing}"
    controls = [
        item | {"folded": False}
        for name in step.controls or ()
        for item in frame.controls
        if name == name_of(item)
    ]
    data = {
        "formula": to_html(f"$$\n{formula}\n$$") if formula else "",
        "question": question,
        "explain": to_html(step.explain),
        "then": change(frame, step.then),
        "solution": change(frame, step.solution),
        "plays": bool(step.then or step.reveal),
        # Trying the change would give the answer away, so the controls wait for the prediction.
        "locksControls": bool(question and question["kind"] != "task" and step.then),
        "hasSliders": any(item["kind"] == "slider" for item in controls),
        "hasView": step.needs_view,
        "passages": [to_html(frame.passages[name]) for name in names if name in frame.passages],
        "caption": to_html("\n\n".join(frame.captions)) if step.caption else "",
        "controls": controls,
        "problem": problem,
        "progress": frame.progress,
    }
    return Part("step", heading(place) | data, charts)


def overview(course: dict[str, Lesson]) -> list[dict[str, Any]]:
    """The lectures and their steps, for the course page (web/course.js)."""
    return [
        {
            "title": lesson.title,
            "summary": to_html(lesson.summary),
            "steps": [
                {
                    "name": place.name,
                    "numbered": place.numbered_name,
                    "title": to_html(place.step.title, inline=True, terms=False),
                    "link": place.link(),
                    "optional": place.step.optional,
                    "question": place.step.ask and questions.identity_of(place.step),
                }
                for place in places(slug, lesson)
            ],
        }
        for slug, lesson in course.items()
    ]
