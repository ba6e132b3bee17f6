"""Every step by clicker, and one lecture on a phone. As a script, it saves each screen."""

import argparse
from pathlib import Path

import pytest

from netmodels_app.material import lessons
from tests.browser import driver
from tests.browser.driver import query, visit

COURSE = lessons.load(lessons.BUILT_IN)
SMALLEST_TYPE = 18  # pixels, on a projector that is 768 high
SMALLEST_CHART = 170
FAULTS = """([smallestType, smallestChart]) => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter(
        (each) => each.checkVisibility({ visibilityProperty: true }));
    const faults = [], say = (what, each) => faults.push(`${what}: ${each.className}`);
    const parts = "h1, .words, .explanation, .passages, .caption, .knobs, .nm-step nav, .nm-chart";
    for (const each of all(parts)) {
        const { right, bottom } = each.getBoundingClientRect();
        if (right > innerWidth || bottom > innerHeight) say("off the screen", each);
    }
    for (const each of all(".words, .explanation, .passages, .displayed")) {
        const style = getComputedStyle(each), tall = each.scrollHeight > each.clientHeight + 1;
        if (each.scrollWidth > each.clientWidth + 1) say("too wide", each);
        if (tall && style.overflowY === "auto") say("too long", each);
        if (parseFloat(style.fontSize) < smallestType) say("small type", each);
    }
    for (const each of all(".nm-plot")) {
        if (Math.min(each.clientHeight, each.clientWidth / 1.5) < smallestChart) say("small", each);
    }
    for (const each of all(".katex-error, .nm-step .problem")) {
        if (!each.textContent.startsWith("Running")) say(each.textContent, each);
    }
    if (!all(".words .text").length) faults.push("the text is hidden");
    return all(".nm-chart").length > 3 ? [...faults, "more than three charts"] : faults;
}"""
# Unlike driver.settle, this does not wait for a sweep to end.
PAINTED = """([name, revealed]) => {
    const { data } = document.querySelector(".nm-step") ?? {};
    return data?.name === name && (data.state.revealed === "1") === revealed
        && document.fonts.status === "loaded" && !document.querySelector("[data-drawing]");
}"""


def painted(tab, name, revealed):
    tab.wait_for_function(PAINTED, arg=[name, revealed])


def start_of(base, slug, **more):
    step = COURSE[slug].steps[0]
    settings = step.query | {"lesson": f"{slug}.{step.name}"} | more
    return f"{base}/{step.path}?" + "&".join(f"{key}={text}" for key, text in settings.items())


def click_through(tab, base, slug):
    """Present a lecture with PageDown alone, and stop at each screen."""
    tab.emulate_media(reduced_motion="reduce")
    visit(tab, start_of(base, slug, present=1))
    for number, step in enumerate(COURSE[slug].steps, 1):
        reveals = step.ask or step.then or step.reveal or step.explain
        for revealed in [False, True] if reveals else [False]:
            painted(tab, f"{slug}.{step.name}", revealed)
            yield number, revealed, tab.evaluate(FAULTS, [SMALLEST_TYPE, SMALLEST_CHART])
            tab.keyboard.press("PageDown")
    tab.wait_for_url("**/course?present=1")


@pytest.mark.parametrize("slug", COURSE)
def test_a_clicker_goes_through_every_step_with_nothing_cut_off(tab, base, slug):
    assert [screen for screen in click_through(tab, base, slug) if screen[2]] == []


def test_a_student_does_a_lecture_on_a_phone(phone, base):
    slug, lesson = next(iter(COURSE.items()))
    visit(phone, start_of(base, slug))
    for number, step in enumerate(lesson.steps, 1):
        painted(phone, f"{slug}.{step.name}", False)
        if step.choices:
            phone.get_by_role("button", name=step.answer, exact=True).tap()
        elif isinstance(step.answer, int | float):
            phone.get_by_label("Your answer").fill(str(step.answer))
            phone.get_by_role("button", name="Check").tap()
        elif step.ask:
            phone.get_by_role("button", name="Show the answer").tap()
        if step.ask:
            painted(phone, f"{slug}.{step.name}", True)
            phone.locator(".explanation:not(:empty)").wait_for()
        assert phone.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth") <= 391, number
        phone.locator("nav .next").tap()
    phone.get_by_text(f"{len(lesson.steps)} of {len(lesson.steps)} steps").wait_for()
    assert "lesson" not in query(phone)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Save each screen of these lectures in FOLDER.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("lectures", type=int, nargs="+")
    parser.add_argument("--dark", action="store_true")
    arguments = parser.parse_args()
    with driver.server() as base, driver.browser() as chromium:
        tab = driver.new_tab(chromium, dark=arguments.dark)
        for lecture in arguments.lectures:
            [slug] = [slug for slug in COURSE if slug.startswith(f"lecture-{lecture}-")]
            for number, revealed, faults in click_through(tab, base, slug):
                tab.wait_for_function("!document.querySelector('.nm-step').data.progress")
                tab.wait_for_function("!document.querySelector('[data-drawing]')")
                name = f"{lecture}-{number:02}{'b' if revealed else 'a'}.png"
                tab.screenshot(path=arguments.folder / name)
                print(name, *faults)
