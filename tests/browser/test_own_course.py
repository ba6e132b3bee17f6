"""A lecturer's own folder on the real command: what a class can do, and what it cannot fetch."""

import http.client
import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from netmodels_app.course import notes
from netmodels_app.dashboard.components import WEB_FOLDER
from netmodels_app.homework import files, marking, mysteries
from tests.browser import driver
from tests.browser.driver import chart, settle, visit
from tests.browser.test_access import serious_violations
from tests.browser.test_course import press, says
from tests.browser.test_homework import go_on, saved, start
from tests.material import course

KEY = "the-key-to-the-notes"
FAULTY = """title = "Faults"
[[step]]
title = "Crash"
view = "faults.py:crash"
controls = []
text = "It ends its process."
[[step]]
title = "Loop"
view = "faults.py:loop"
controls = []
text = "It never ends."
"""
FOLLOWING = """title = "Follow"
[[step]]
title = "Over"
view = "ring.py:spectrum"
controls = ["reach"]
text = "Look."
ask = "Is the largest over 3?"
choices = { Yes = "largest > 3", No = "largest <= 3" }
"""
FAULTS = "import os\ndef crash(): os._exit(1)\ndef loop():\n  while True: pass"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = course.written(tmp_path_factory.mktemp("own"))
    (folder / "faults.toml").write_text(FAULTY)
    (folder / "follow.toml").write_text(FOLLOWING)
    (folder / "faults.py").write_text(FAULTS)
    return folder


@pytest.fixture(scope="module")
def served(chromium, folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(notes.KEY_VARIABLE, KEY)
        with driver.server("--lessons", str(folder)) as address:
            yield address


def fetched(served, path):
    """With the path as it is written, which a browser would tidy."""
    connection = http.client.HTTPConnection(urlsplit(served).netloc, timeout=60)
    connection.request("GET", path)
    return connection.getresponse()


def test_only_an_image_that_a_lesson_names_can_be_fetched(served, folder):
    assert fetched(served, f"/{WEB_FOLDER}/pictures/figures/tree.png").read() == course.picture()
    names = ["unnamed.png", "dots.toml", "dots.py", "ring.py", "rings.toml", "novel.csv"]
    names += ["../private.png", "..%2Fprivate.png", "figures/../../private.csv", "figures"]
    names += [str(folder.parent / "private.png"), "figures/tree.png/../../dots.toml"]
    for name in names:
        assert fetched(served, f"/{WEB_FOLDER}/pictures/{name}").status in (400, 404), name
        for start_of_path in ("", f"/{WEB_FOLDER}", "/app/static", "/media"):
            body = fetched(served, f"{start_of_path}/{name}").read()
            private = (course.SECRET.encode(), course.PASSWORD.encode(), b"def ", course.picture())
            assert not any(each in body for each in private), (start_of_path, name)


def everything_received(tab):
    received = []
    tab.on("websocket", lambda socket: socket.on("framereceived", lambda got: received.append(got)))
    tab.on("requestfinished", lambda got: "/frame/" in got.url and received.append(got))

    def as_text():
        bodies = (each.response().body() if hasattr(each, "url") else each for each in received)
        return b" ".join(bodies).decode(errors="ignore")

    return as_text


def test_notes_follow_the_presenter_and_reach_nobody_without_the_key(tab, phone, served):
    received = everything_received(phone)
    visit(phone, f"{served}/course?notes=guess")
    assert says(phone, "not the key")
    visit(phone, f"{served}/course?lesson=rings.several&present=1")
    assert "Which hold?" in received() and course.NOTE not in received()

    own = tab.context.new_page()
    visit(own, f"{served}/course?notes={KEY}")
    visit(tab, f"{served}/course?lesson=rings.several&present=1")
    expect(own.locator("[aria-current=true]")).to_contain_text(course.NOTE)
    press(tab, "Skip what is optional", "link")
    expect(own.locator("[aria-current=true]")).to_have_text("Poll")


def test_a_presenter_sees_the_ticks_and_the_poll(tab, phone, served):
    for name, choices in [("several", ["Connected", "Star"]), ("poll", ["No"])]:
        visit(tab, f"{served}/course?lesson=rings.{name}&present=1")
        tab.get_by_role("button", name="the class's answers").click()
        visit(phone, f"{served}/course?lesson=rings.{name}")
        for choice in choices:
            phone.locator(".choices").get_by_text(choice).click()
        if name == "several":
            press(phone, "Check")
            assert says(phone, "One of these does not belong.") and says(phone, "No hub.")
        expect(tab.locator('[data-count="1"]')).to_have_text(choices)
        assert not serious_violations(phone)
    assert says(phone, "Onwards.") and not phone.locator(".right, .wrong").count()
    visit(phone, f"{served}/course")
    assert says(phone, "2 of 4 steps") and phone.locator(".missed a").all_inner_texts() == [
        "Several"
    ]


def test_a_verdict_follows_the_view_and_a_rehearsed_step_is_presented_afresh(tab, served):
    visit(tab, f"{served}/custom?view=ring.py:spectrum&lesson=follow.over")
    press(tab, "No")
    expect(tab.locator(".choices .right")).to_have_text("No")
    driver.nudge(tab, "reach")
    expect(tab.locator(".choices .right")).to_have_text("Yes")
    assert says(tab, "has changed") and not says(tab, "Right.")
    press(tab, "Present")
    assert not tab.locator(".choices .right").count() and driver.query(tab)["present"] == "1"


def test_a_function_that_crashes_or_never_ends_harms_no_other_step(tab, phone, served):
    visit(tab, f"{served}/custom?view=faults.py:crash&lesson=faults.crash")
    assert says(tab, "stopped unexpectedly")
    tab.get_by_role("link", name="Next").click()
    visit(phone, f"{served}/custom?view=ring.py:spectrum&n=13&lesson=rings.2")
    assert chart(phone, "spectrum").locator(".point").count() == 13
    driver.go(phone, "/dcsbm?network=novel.csv&k=2&lesson=rings.houses")
    assert chart(phone, "matrix").count() and not serious_violations(phone)


def test_a_homework_from_functions_is_done_and_its_truth_is_not_sent(tab, served, folder, tmp_path):
    course.edit(folder / "dots.toml", "[2, 4] }", "[2, 4], hidden = [0.1, 0.9] }")
    homework = files.load(folder)["dots"]
    own = mysteries.mystery(homework, "points", "ada7")
    key = marking.number_key(homework.steps[0], own)
    received = everything_received(tab)
    visit(tab, f"{served}/course?homework=dots")
    start(tab, "Ada7")
    settle(tab)
    assert "200 nodes" in chart(tab, "chart").text_content()
    go_on(tab, "Rotations")
    for choice in ("Lengths", "Signs", "Angles", "Signs"):
        tab.get_by_role("checkbox", name=choice).click()
    go_on(tab, "Why")
    tab.get_by_label("Your answer").fill("<b>Since</b>\nit turns.")
    assert not serious_violations(tab)
    go_on(tab, "Hand in", "Hand in")
    assert says(tab, "<b>Since</b>")
    hand_in = json.loads(saved(tab, "Save the file", tmp_path).read_bytes())
    values = [answer["value"] for answer in hand_in["answers"].values()]
    assert hand_in["id"] == "Ada7" and values == [["Lengths", "Angles"], "<b>Since</b>\nit turns."]
    private = [course.SECRET, str(own.seed), str(own.values["hidden"])[:9], str(key)[:8], "dots.py"]
    assert "Say why." in received() and [each for each in private if each in received()] == []

    course.edit(folder / "dots.py", "return nm.plots", "raise ValueError(4); nm.plots")
    visit(tab, f"{served}/course?homework=dots")
    expect(tab.get_by_text("has a mistake in this picture")).to_be_visible()
    course.edit(folder / "dots.py", "    positions =", "    raise ValueError(d)\n    positions =")
    visit(tab, f"{served}/course?homework=dots")
    expect(tab.get_by_text("has a mistake in this network")).to_be_visible()
    assert "ValueError" not in received()
