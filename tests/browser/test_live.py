"""Frames that come with no Streamlit run, and the rest of the page keeping up with them."""

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import centre, chart, control, nudge, query, settle, visit
from tests.browser.test_course import press
from tests.browser.test_sketch import FIGURES


@pytest.fixture
def runs(tab):
    """What the tab sends to Streamlit, each of which asks for a run."""
    sent = []
    tab.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    return sent


def drag_until_redrawn(tab, key, pixels):
    x, y = centre(control(tab, key).get_by_role("slider"))
    before = tab.evaluate(FIGURES)
    tab.mouse.move(x, y)
    tab.mouse.down()
    tab.mouse.move(x + pixels, y)
    tab.wait_for_function(f"{FIGURES} !== '{before}'")


def test_a_drag_and_a_new_sample_need_no_run_and_end_as_a_reload_does(tab, base, runs):
    visit(tab, f"{base}/sbm?n=40")
    runs.clear()
    drag_until_redrawn(tab, "density", -20)
    tab.mouse.up()
    settle(tab)
    press(tab, "New sample")
    assert not runs and query(tab)["seed"] == "1" and float(query(tab)["density"]) < 0.5
    shown = tab.evaluate(FIGURES)
    visit(tab, tab.url)
    assert tab.evaluate(FIGURES) == shown


def test_a_fold_opened_later_and_left_open_shows_the_state_as_it_is(tab, base):
    visit(tab, f"{base}/sbm?n=40&seed=70")
    press(tab, "New sample")
    driver.open_python(tab)
    expect(tab.get_by_test_id("stCode")).to_contain_text("seed = 71")
    press(tab, "New sample")
    expect(tab.get_by_test_id("stCode")).to_contain_text("seed = 72")


def test_back_undoes_changes_that_streamlit_never_saw(tab, base):
    visit(tab, f"{base}/sbm?n=40")
    first = tab.evaluate(FIGURES)
    nudge(tab, "n")
    second = tab.evaluate(FIGURES)
    nudge(tab, "n")
    for expected in (second, first):
        tab.go_back()
        settle(tab)
        assert tab.evaluate(FIGURES) == expected


def test_a_change_that_alters_the_rest_of_the_page_gets_its_run(tab, base):
    visit(tab, f"{base}/sbm?n=40")
    assert tab.get_by_text("This view as a step").is_visible()
    cell = control(tab, "sizes").locator("input").first
    cell.fill("-1")
    cell.press("Enter")
    settle(tab)
    assert tab.locator(".nm-warning").is_visible()
    assert not tab.get_by_text("This view as a step").count()


def test_a_steps_slider_is_followed_with_no_server(tab, week):
    visit(tab, f"{week}/course")
    with tab.expect_response("**/ahead/**") as bundle:
        press(tab, "Start", "link")
    bundle.value.finished()
    press(tab, "Second")
    tab.route("**/frame/**", lambda route: route.abort())
    for pixels in (-60, -90):
        drag_until_redrawn(tab, "n", pixels)
    tab.mouse.up()
    settle(tab)  # and the release, which the route has failed, comes by a run
    assert f"{int(query(tab)['n']):,} nodes" in chart(tab, "matrix").text_content()
