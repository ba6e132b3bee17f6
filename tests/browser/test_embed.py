"""A view or a step in a page from another origin, by way of the snippet that we offer."""

import contextlib
import functools
import http.server
import subprocess
import sys
import threading

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import chart, control, query, visit
from tests.browser.test_course import LESSON

OVERFLOW = """() => {
    const scrollers = [document.documentElement, ...document.querySelectorAll(".stMain")];
    const over = (box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];
    return Math.max(...scrollers.flatMap(over));
}"""


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def serving(folder):
    handler = functools.partial(Quiet, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def embedded(chromium, tmp_path):
    """Paste the snippet that a tab offers into a page of another site, and give its iframe."""
    (folder := tmp_path / "course-page").mkdir()
    reader = driver.new_tab(chromium, width=1100, height=800)
    faults = []
    reader.on("pageerror", lambda error: faults.append(error))

    def paste(tab):
        tab.get_by_role("button", name="Embed").click()
        snippet = tab.get_by_label("Snippet").input_value()
        (folder / "index.html").write_text(f"<!doctype html><h1>Week 3</h1>{snippet}", "utf-8")
        reader.goto(f"http://localhost:{port}/")
        frame = reader.locator("iframe").element_handle().content_frame()
        frame.locator(".nm-charts[data-draws]").first.wait_for()
        return frame

    with serving(folder) as port:
        yield paste
    reader.context.close()
    assert not faults


def test_a_view_shows_only_itself_and_follows_a_held_slider(tab, base, embedded):
    visit(tab, f"{base}/sbm?preset=bipartite&n=30")
    caption = tab.locator(".nm-caption").inner_text()
    frame = embedded(tab)
    driver.settle(frame)
    assert frame.locator(".nm-caption").inner_text() == caption
    assert not frame.get_by_role("link").filter(visible=True).count()
    assert not frame.get_by_role("heading").count() and frame.evaluate(OVERFLOW) <= 1

    mouse = frame.page.mouse
    x, y = driver.centre(control(frame, "n").get_by_role("slider"))
    mouse.move(x, y)
    mouse.down()
    expect(frame.locator(".nm-caption")).not_to_have_text(caption, timeout=60_000)
    assert query(frame)["n"] == "30"
    mouse.up()
    driver.settle(frame)
    assert query(frame)["n"] != "30" and query(frame)["embed"] == "true"


def answer_the_first_step(frame):
    assert frame.locator("h1").inner_text() == "A choice"
    assert not frame.get_by_role("link").filter(visible=True).count()
    frame.get_by_role("button", name="Second").click()
    expect(chart(frame, "matrix")).to_contain_text("30 nodes", timeout=60_000)
    expect(frame.get_by_text("Because")).to_be_in_viewport()
    assert frame.evaluate(OVERFLOW) <= 1
    frame.page.keyboard.press("ArrowRight")  # in slides, this is the key that turns theirs
    frame.wait_for_timeout(500)
    assert frame.locator("h1").inner_text() == "A choice"


def test_a_step_can_be_answered(tab, week, embedded):
    visit(tab, f"{week}/course")
    tab.get_by_role("link", name="Start").click()
    answer_the_first_step(embedded(tab))


def test_a_step_of_the_static_site_can_be_answered(tab, embedded, tmp_path):
    (lessons := tmp_path / "lessons").mkdir()
    (lessons / "week.toml").write_text(LESSON, encoding="utf-8")
    command = [sys.executable, "-m", "netmodels_app.cli", "export", tmp_path / "site"]
    subprocess.run([*command, "--lessons", lessons], check=True)
    with serving(tmp_path / "site") as port:
        tab.goto(f"http://127.0.0.1:{port}/")
        tab.get_by_role("link", name="Start").click()
        answer_the_first_step(embedded(tab))


def test_a_setting_in_the_snippet_stays_text(tab, base, embedded):
    visit(tab, f'{base}/sbm?n=20&note="><b id=loose>x</b>')
    frame = embedded(tab)
    assert not frame.page.locator("#loose").count()
    assert query(frame)["note"] == '"><b id=loose>x</b>'
