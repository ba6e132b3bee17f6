"""What a student does, in Chromium, Firefox and WebKit."""

import multiprocessing

import numpy as np
import pandas as pd
import pytest
from selenium.webdriver import Keys

import netmodels as nm
from netmodels.plots.style import INK
from netmodels_app import cli, sitemap
from netmodels_app.course import questions
from netmodels_app.export import states
from netmodels_app.homework import files, grading
from netmodels_app.material import lessons
from netmodels_app.paths import ASSETS
from tests.browser.test_course import LESSON
from tests.engines.watching import recording_errors
from tests.material import course as own_course
from tests.server.processes import eventually

LECTURE = "lecture-2-block-models"  # it has choices, numbers and a task
# What each of our style sheets sets on an element of this class.
STYLES = [
    ["st-key-controls", "background-color", "rgb(243, 245, 249)"],  # theme.css, controls.css
    ["st-key-replies", "display", "none"],  # page.css
    ["nm-charts", "display", "grid"],  # charts.css
    ["nm-unbroken", "white-space", "nowrap"],  # course.css
]
UNSTYLED = """(styles) => styles.filter(([name, property, value]) => {
    const probe = document.querySelector("h1").appendChild(document.createElement("div"));
    probe.className = name;
    const found = getComputedStyle(probe).getPropertyValue(property);
    probe.remove();
    return found !== value;
})"""
MATRIX = "() => document.querySelector('[data-name=matrix]').dataset.figure"
HAS_REDRAWN = f"(before) => ({MATRIX})() !== before"


@pytest.fixture
def not_in_chromium(request):
    """It comes before the browser among a test's arguments, whose checks need an open page."""
    if request.node.callspec.params["engine"] == "chromium":
        pytest.skip("tests/browser goes over these pages in Chromium")


def test_every_page_opens_styled_and_with_no_error(not_in_chromium, browser, proxy):
    browser.visit(f"{proxy.address}/glossary")
    for path, page in sitemap.pages().items():
        browser.go(f"/{path}?seed=0&exercise=1")
        assert browser.find("h1").text == page.question
        assert browser.run(UNSTYLED, STYLES) == [], path
        assert not browser.find_all("[data-testid=stException], .katex-error"), path
        if page.group != "Course":
            browser.find(".nm-plot .main-svg")
            browser.find(".nm-controls button")


def test_a_node_is_dragged_and_a_slider_is_held(browser, proxy):
    browser.visit(proxy.address)
    nodes = browser.find_all("[data-name=network] .nm-node")
    x, y = browser.centre(nodes[4])
    with browser.mouse() as mouse:
        mouse.move_to_location(*browser.centre(nodes[0])).pointer_down()
        mouse.move_to_location(x - 20, y).pointer_up()
    browser.settle()
    browser.find("p", "so they are joined")
    points = np.array([point.split(",") for point in browser.query()["x"].split(";")], float)
    assert np.linalg.norm(points[0] - points[4]) < 0.6

    browser.go("/sbm?n=100")
    slider = browser.find("[data-key=density] input")
    x, y = browser.centre(slider)
    before = browser.run(MATRIX)
    with browser.mouse() as mouse:
        mouse.move_to_location(x, y).pointer_down()
        mouse.move_to_location(x - 60, y)
    browser.wait_for(HAS_REDRAWN, before)
    browser.find(".nm-sketch")
    held = slider.get_property("value")
    assert float(held) < 0.4 and browser.query() == {"n": "100"}
    with browser.mouse() as mouse:
        mouse.pointer_up()
    browser.wait_for("() => location.search.includes('density=')")
    browser.settle()
    assert browser.query()["density"] == held
    assert len(browser.find_all("[data-name=network] .point")) == 100


def test_a_cell_takes_a_decimal_comma_and_a_fraction(browser, proxy):
    browser.visit(f"{proxy.address}/sbm?n=20&k=2&B=0.5,0.1;0.1,0.5")
    for cell, typed in zip(
        browser.find_all("[data-key=B] input"), ["0,9", "1/4", "x"], strict=False
    ):
        cell.send_keys(Keys.CONTROL, "a")
        cell.send_keys(typed, Keys.TAB)
    browser.settle()
    assert browser.query()["B"] == "0.9,0.25;0.25,0.5"
    assert cell.get_property("value") == "0.25"


def test_more_changes_than_the_history_takes_all_count(browser, proxy):
    browser.visit(f"{proxy.address}/sbm?n=20")
    button = browser.find(".nm-seed button")
    browser.run("(button) => { for (let i = 0; i < 250; i++) button.click() }", button)
    browser.settle()
    assert browser.query()["seed"] == "250"
    browser.click("a", "Home")  # for which Streamlit writes the address
    browser.find(".nm-node")


def answer(browser, step):
    if step.choices:
        question = questions.of_step(step, {})
        browser.click(f".choices button:nth-child({question['order'].index(question['key']) + 1})")
    elif step.solution:
        browser.reach(".nm-canvas")
        nodes = browser.find_all(".nm-node")
        with browser.mouse() as mouse:
            for node, group in zip(nodes, step.solution["groups"], strict=True):
                mouse.move_to_location(*browser.centre(node))
                for _ in range(int(group) + 1):  # each click gives the next group
                    mouse.click()
        browser.click(".nm-question button", "Check")
    else:
        browser.reach(".nm-question input").send_keys(str(step.answer), Keys.ENTER)


def test_a_lecture_is_answered_on_a_phone(not_in_chromium, phone, proxy):
    lesson = lessons.load(lessons.BUILT_IN)[LECTURE]
    phone.visit(f"{proxy.address}/course")
    phone.click(".lecture a", lesson.title)
    for number, step in enumerate(lesson.steps, 1):
        phone.find(".place", f"step {number} of")
        phone.settle()
        if step.ask:
            answer(phone, step)
            phone.find(".feedback[data-verdict=right]")
            phone.settle()
        assert phone.find("[data-testid=stMain]").get_property("scrollWidth") <= 390, number
        phone.click("nav .next")
    phone.find(".lecture", f"{len(lesson.steps)} of {len(lesson.steps)} steps")


def test_a_hand_in_is_saved_after_the_browser_has_cleared_its_storage(phone, proxy, course):
    def start():
        phone.visit(f"{proxy.address}/course?homework=week")
        phone.reach("[aria-label='Your ID']").send_keys("ada7", Keys.ENTER)
        phone.find(".tools", "ada7")

    start()
    phone.reach("[aria-label='Your answer']").send_keys("180/400")
    phone.go("/course?homework=week&step=3")
    phone.click(".choices button", "Assortative")
    copy = "() => fetch(document.querySelector('.nm-step').data.backup).then((r) => r.text())"
    eventually(lambda: "Assortative" in phone.run(copy))
    phone.run("() => { localStorage.clear(); sessionStorage.clear() }")  # as Safari does

    start()
    phone.wait_for("() => document.querySelector('.nm-question input').value === '0.45'")
    phone.click("nav a", "Hand in")
    phone.reach("[aria-label='Your name']").send_keys("Ada", Keys.ENTER)
    inbox = phone.saved("week-ada7.json").parent
    rows, remarks = grading.grade(files.load(course)["week"], inbox)
    assert [row[:4] for row in rows] == [["ada7", "Ada", 3, 11]] and not remarks


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source = own_course.written(tmp_path_factory.mktemp("lessons"))
    folder = tmp_path_factory.mktemp("site")
    (source / "week.toml").write_text(LESSON, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(states, "MOST_STATES", 16)
        patch.setattr(multiprocessing, "cpu_count", lambda: 1)  # other processes get no patches
        assert cli.main(["export", str(folder), "--lessons", str(source)]) == 0
    index = folder / "index.html"
    index.write_bytes(recording_errors(index.read_bytes()))
    return index


def test_the_static_site_opens_from_a_file(browser, site):
    browser.session.get(site.as_uri())
    browser.click(".lecture a", "Week 1")
    browser.click(".choices button", "Second")
    browser.find(".explanation .katex")
    browser.find("[data-name=matrix] .heatmaplayer image")
    before = browser.run(MATRIX)
    browser.find("[data-key=n] input").send_keys(Keys.END)
    browser.wait_for(HAS_REDRAWN, before)
    body = browser.find("body")
    assert body.value_of_css_property("color") in ("rgb(38, 44, 58)", "rgba(38, 44, 58, 1)")
    browser.click("#theme")
    ink = "document.querySelector('.nm-plot')._fullLayout.font.color"
    browser.wait_for(f"(light) => {ink} !== light", INK)


def test_the_political_blogs_are_uploaded_and_split_by_party(not_in_chromium, browser, proxy):
    blogs = nm.load_dataset("polblogs")
    browser.visit(f"{proxy.address}/your-network")
    edges = ASSETS / "networks" / "polblogs" / "edges.csv"
    browser.find_all("input[type=file]")[0].send_keys(str(edges))
    browser.find("[data-testid=stMain]", "1,222 nodes")
    browser.settle()
    browser.go("/your-network?network=yours&view=communities&k=2")
    browser.find(".nm-plot .main-svg")
    browser.click("button", "Labels and positions")
    table = pd.read_csv(labels := browser.saved("labels.csv")).sort_values("name")
    labels.unlink()
    assert nm.misclassified(table["community"].to_numpy(), blogs.labels) <= 60


def take_the_lesson_on_rings(browser):
    browser.click(".lecture a", "Week 5")
    browser.wait_for("() => document.querySelector('.text img')?.naturalWidth === 300")
    browser.find("[data-name=matrix] .heatmaplayer image")
    browser.click("nav .next")
    browser.click(".nm-term", "ring lattice")
    browser.find(".nm-definition", "nearest neighbours")
    browser.reach(".nm-question input").send_keys("6", Keys.ENTER)
    browser.find(".feedback[data-verdict=right]")
    browser.find("[data-key=n] input").send_keys(Keys.END)
    browser.wait_for("() => document.querySelectorAll('.nm-plot .point').length > 12")
    browser.click("nav .next")
    for choice in ("Regular", "Connected"):
        browser.click("[role=checkbox]", choice)
    browser.click(".nm-question button", "Check")
    browser.find(".feedback[data-verdict=right]", "You can walk round.")
    browser.click("nav .skip")
    browser.click(".choices button", "Yes")
    browser.click("nav .next")
    browser.find(".lecture", "4 of 4 steps")


def test_a_lecturers_own_lesson_is_taken_live_and_from_a_file(browser, proxy, site):
    browser.visit(f"{proxy.address}/course")
    take_the_lesson_on_rings(browser)
    browser.session.get(site.as_uri())
    take_the_lesson_on_rings(browser)
