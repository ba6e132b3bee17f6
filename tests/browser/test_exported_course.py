"""The built-in course's tasks and buttons, in the static site."""

import itertools
import re
import subprocess
import sys
import time

import pytest

from netmodels_app.course import stepping
from netmodels_app.export import frames
from netmodels_app.material import lessons
from netmodels_app.material.parsing import Lesson
from netmodels_app.material.steps import Step
from netmodels_app.ui import sweeps
from tests.browser import driver
from tests.browser.driver import chart, control

COURSE = lessons.load(lessons.BUILT_IN)
PLACES = [place for slug, lesson in COURSE.items() for place in stepping.places(slug, lesson)]
TASKS = {place.name: place.step for place in PLACES if place.step.solution}
SEARCH = "lecture-2-block-models.local-maximum"
SHOWS = """(name) => document.querySelector('.nm-step')?.data.name === name
    && !document.querySelector('[data-drawing]')"""
STATE = "document.querySelector('.nm-step').data.state"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The course's files with only these steps, since the whole takes a minute to export."""
    source, folder = tmp_path_factory.mktemp("lessons"), tmp_path_factory.mktemp("site")
    for slug in COURSE:
        _, *texts = (lessons.BUILT_IN / f"{slug}.toml").read_text("utf-8").split("[[step]]")
        places = stepping.places(slug, COURSE[slug])
        kept = [texts[place.number - 1] for place in places if place.name in [*TASKS, SEARCH]]
        if kept:
            text = "[[step]]".join([f'title = "{slug}"\n', *kept])
            (source / f"{slug}.toml").write_text(text, "utf-8")
    # Its workers would import whatever script an earlier test has left as __main__.
    command = [sys.executable, "-m", "netmodels_app.cli", "export", folder, "--lessons", source]
    subprocess.run(command, check=True)
    return (folder / "index.html").as_uri()


def open_step(tab, site, name):
    tab.goto(f"{site}#lesson={name}")
    tab.wait_for_function(SHOWS, arg=name)


def slide_to(tab, solution):
    for key, value in solution.items():
        slider = control(tab, key).get_by_role("slider")
        slider.press("Home")
        while float(slider.input_value()) < float(value):
            before = slider.input_value()
            slider.press("ArrowRight")
            assert slider.input_value() != before


def sort_the_strips(tab):
    while (strips := tab.evaluate(STATE)["strips"]) != "".join(sorted(strips)):
        gap = next(at for at, pair in enumerate(itertools.pairwise(strips)) if pair[0] > pair[1])
        swap = chart(tab, "rearranged").locator(".textpoint").nth(gap)
        tab.mouse.click(*driver.centre(swap))
        tab.wait_for_function(f"{STATE}.strips !== '{strips}'", timeout=5000)
        tab.wait_for_function("!document.querySelector('[data-drawing]')")
        time.sleep(0.3)  # or Plotly takes two clicks for a double one


def test_each_task_is_finished_by_its_controls_or_says_that_it_needs_the_dashboard(chromium, site):
    tab, finished = driver.new_tab(chromium), []
    for name, step in TASKS.items():
        open_step(tab, site, name)
        if tab.get_by_text("needs the live dashboard").count():
            assert not tab.locator(".nm-question, .knobs button, .knobs input").count(), name
            tab.get_by_role("button", name="Show what happens").click()
            tab.wait_for_function(f"{STATE}.revealed")
            continue
        if "strips" in step.solution:
            sort_the_strips(tab)
        else:
            slide_to(tab, step.solution)
        tab.get_by_role("button", name="Check").click()
        tab.locator(".feedback[data-verdict=right]").wait_for(timeout=5000)
        tab.locator(".explanation:not(:empty)").wait_for()
        finished.append(step.name)
    tab.context.close()
    assert finished == ["twin", "rearrangement", "two-maps"] and len(TASKS) == 9


def test_the_search_climbs_from_each_random_split(chromium, site):
    tab, splits = driver.new_tab(chromium), set()
    open_step(tab, site, SEARCH)
    tab.get_by_role("button", name="Show the answer").click()
    climb = tab.get_by_role("button", name="take one step")
    for _ in range(3):
        tab.get_by_role("button", name="Split at random").click()
        path = [tab.evaluate(STATE)["groups"]]
        while climb.is_enabled():
            climb.click()
            path.append(tab.evaluate(STATE)["groups"])
            assert sum(map(str.__ne__, *path[-2:])) == 1
        assert len(path) > 1
        splits.add(path[0])
    tab.context.close()
    assert len(splits) == 3


@pytest.mark.parametrize("name", ["1.*dolphins-again", "4.*signs", "8.*aldous-hoover"])
def test_each_control_that_is_shown_works_and_leaves_the_others_alone(name, monkeypatch):
    [place] = [place for place in PLACES if re.fullmatch(f"lecture-{name}", place.name)]
    step = frames.of_step(place)
    for frame in [frame for frame in step["frames"] if "revealed" in frame["state"]]:
        items = frame["data"]["controls"]
        assert len(items) == len(place.step.controls)
        offered = [item["sets"] for item in items if item["kind"] == "button"]
        offered += [{item["key"]: text} for item in items for text, _ in item.get("options", ())]
        assert all(change in [move for move, _ in frame["moves"]] for change in offered)
        for change, number in frame["moves"]:
            after = step["frames"][number]["state"]
            for key, text in (frame["state"] | change).items():
                assert after.get(key, text) == text

    clock = itertools.count(step=60)  # a very slow machine
    for timer in ("process_time", "perf_counter", "thread_time"):
        monkeypatch.setattr(time, timer, lambda: next(clock))
    assert frames.of_step(place)["figures"] == step["figures"]


def test_a_step_runs_few_sweeps_however_many_controls_change_them(monkeypatch):
    started = set()
    monkeypatch.setattr(sweeps.Sweep, "finish_here", lambda sweep: started.add(sweep))
    step = Step("all", "All", "The whole page.", "choosing-k", {"view": "experiment"})
    exported = frames.of_step(stepping.Place("week", Lesson("Week", "", [step], ()), 1))
    assert len(exported["frames"]) > 1 and len(started) < 15 and exported["needsInput"]
