"""What a step keeps in sight, in focus and on record."""

import json

from netmodels_app.course import questions
from netmodels_app.material import lessons
from tests.browser import driver
from tests.browser.driver import centre, control, query, settle, visit
from tests.browser.test_course import answer, press, says

COURSE = lessons.load(lessons.BUILT_IN)
IN_SIGHT = """(element) => {
    const { left, top, bottom } = element.getBoundingClientRect();
    const isSeen = (y) => element.contains(document.elementFromPoint(left + 9, y));
    return isSeen(top + 2) && isSeen(bottom - 2);
}"""


def open_step(tab, base, lecture, name, **more):
    slug = list(COURSE)[lecture - 1]
    [step] = [step for step in COURSE[slug].steps if step.name == name]
    settings = step.query | {"lesson": f"{slug}.{name}"} | more
    visit(tab, f"{base}/{step.path}?" + "&".join(f"{key}={text}" for key, text in settings.items()))
    return step


def test_the_picture_that_a_question_is_about_stays_until_it_is_answered(tab, base):
    step = open_step(tab, base, 1, "matrix")
    x, y = centre(tab.locator(".nm-node").first)
    driver.drag(tab, (x, y), (x + 150, y + 100))
    tab.locator(".nm-node").first.press("ArrowRight")
    assert query(tab)["x"] == step.query["x"]
    answer(tab, "20")
    driver.drag(tab, centre(tab.locator(".nm-node").first), (x + 150, y + 100))
    assert query(tab)["x"] != step.query["x"]


def test_a_student_sees_the_text_and_its_explanation_together(tab, base):
    open_step(tab, base, 3, "hub")
    answer(tab, "10")
    assert all(tab.locator(part).evaluate(IN_SIGHT) for part in (".words .text", ".explanation"))


def test_a_phone_shows_the_verdict_though_a_chart_has_come_above_it(phone, base):
    step = open_step(phone, base, 3, "shuffle")
    shown = phone.locator(".choices button").all_inner_texts()
    assert shown == [list(step.choices)[i] for i in questions.of_step(step, {})["order"]]
    phone.get_by_role("button", name=step.answer).tap()
    settle(phone)
    assert phone.locator(".nm-chart").count() == 2
    assert phone.locator(".feedback[data-verdict=right]").evaluate(IN_SIGHT)


def test_the_keyboard_keeps_its_place_through_a_lesson(tab, week):
    def focus():
        return tab.evaluate(
            "document.activeElement.closest('.nm-step') && document.activeElement.innerText"
        )

    visit(tab, f"{week}/sbm?preset=bipartite&n=20&lesson=week.a-choice")
    for role, name, words in [
        ("button", "Hint", "Not the first."),
        ("button", "Second", "Right."),
        ("link", "Next", "A number"),
    ]:
        tab.get_by_role(role, name=name, exact=True).press("Enter")
        settle(tab)
        assert words in (focus() or ""), name


def test_the_arrow_key_goes_on_after_a_slider_is_dragged(tab, week):
    visit(tab, f"{week}/sbm?preset=bipartite&n=30&lesson=week.a-choice&present=1&revealed=1")
    driver.nudge(tab, "n")
    assert query(tab)["n"] == "32"
    x, y = centre(control(tab, "n").get_by_role("slider"))
    driver.drag(tab, (x - 60, y), (x - 70, y))
    tab.keyboard.press("ArrowRight")
    settle(tab)
    assert says(tab, "How much?")


def test_progress_from_the_second_release_opens_and_is_counted_in_class(tab, phone, week):
    choices = ["First", "Second"]
    first = questions.identity(
        "Which?", choices, "Second", "sbm", {"preset": "bipartite", "n": "20"}
    )
    second = questions.identity("How much?", [], 0.25, "course", {})
    answers = {first: {"tries": [{"value": 0, "right": False}], "missed": True}}
    answers[second] = {"tries": [{"value": 0.251, "right": True}], "missed": False}
    saved = {"version": 1, "last": "week.2", "seen": {"week.3": True}, "answers": answers}
    visit(phone, f"{week}/course")
    phone.evaluate("(text) => localStorage.setItem('netmodels-progress', text)", json.dumps(saved))
    visit(phone, f"{week}/course")
    assert says(phone, "3 of 3 steps")
    for _ in range(2):
        visit(phone, f"{week}/course?lesson=week.2")
    assert says(phone, "Right.") and query(phone)["lesson"] == "week.a-number"

    visit(tab, f"{week}/course?lesson=week.a-number&present=1")
    tab.get_by_role("button", name="the class's answers (1)").click()
    assert tab.locator(".tally div").all_inner_texts() == ["0.251"]


def test_full_storage_is_reported_and_the_answer_lasts_as_long_as_the_page(tab, week):
    visit(tab, f"{week}/course?lesson=week.a-number")
    tab.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException(); }; }")
    answer(tab, "1/4")
    assert says(tab, "cannot keep your answers")
    press(tab, "Week 1", "link")
    assert says(tab, "1 of 3 steps")
