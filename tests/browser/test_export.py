"""The exported site, opened from a file with no server."""

import re

import pytest

from netmodels_app import cli
from netmodels_app.export import states
from netmodels_app.ui import viewing
from tests.browser import driver
from tests.browser.driver import chart, control
from tests.browser.test_course import LESSON

MORE = """
[[step]]
title = "A task </script><b>"
show = []
text = "<img src=x onerror=alert(1)>"

[[step]]
title = "Free input"
link = "/?view=drag"
show = ["network", "matrix"]
text = "Drag a node."

[[step]]
title = "Find them"
link = "/sbm?view=find"
show = ["network", "scores"]
text = "Click the nodes."
ask = "Can you find the groups?"
answer = "solved"
solution = "groups=SOLUTION"
explain = "There they are."
"""
DRAWN = "document.querySelector('.nm-step') && !document.querySelector('[data-drawing]')"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    lessons, folder = tmp_path_factory.mktemp("lessons"), tmp_path_factory.mktemp("site")
    truth = viewing.gather("sbm", {"view": "find"}).script.variables["G"].value.labels
    text = LESSON + MORE.replace("SOLUTION", "".join(map(str, truth)))
    (lessons / "week.toml").write_text(text, encoding="utf-8")
    (folder / "mine.txt").write_text("kept")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(states, "MOST_STATES", 8)
        live = "https://maths.example/nets"
        assert cli.main(["export", str(folder), "--lessons", str(lessons), "--live", live]) == 0
    assert (folder / "mine.txt").read_text() == "kept"
    return folder


@pytest.fixture
def offline(chromium, site):
    tab, faults = driver.new_tab(chromium), []
    allowed = (site.as_uri(), "data:", "blob:")
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("requestfailed", lambda sent: faults.append(sent.url))
    tab.on("request", lambda sent: sent.url.startswith(allowed) or faults.append(sent.url))
    tab.goto((site / "index.html").as_uri())
    yield tab
    tab.context.close()
    assert not faults


def at(tab, words):
    tab.get_by_text(words).first.wait_for()
    tab.wait_for_function(DRAWN)


def test_a_lecture_works_from_a_file_and_its_numbers_are_the_live_ones(offline, base):
    tab = offline
    tab.get_by_role("link", name="Week 1").click()
    at(tab, "Which?")
    assert not chart(tab, "matrix").count()
    tab.get_by_role("button", name="blocks").click()
    tab.get_by_role("button", name="Hint").click()
    tab.get_by_role("button", name="Second").click()
    at(tab, "Because")
    assert tab.locator(".nm-definition").count() and tab.locator(".explanation .katex").count()

    slider = control(tab, "n").get_by_role("slider")
    slider.press("ArrowRight")
    chart(tab, "matrix").filter(has_not_text="of 30 nodes").wait_for()
    tab.wait_for_function(DRAWN)
    n, caption = slider.input_value(), tab.locator(".caption").inner_text()
    figure = chart(tab, "matrix").evaluate("(panel) => panel.dataset.figure")
    assert int(n) > 30 and chart(tab, "matrix").locator(".js-plotly-plot").count()

    tab.reload()
    at(tab, "Because")
    tab.get_by_role("button", name="Present").click()
    at(tab, "Leave")
    for key, words in [("PageDown", "Because"), ("PageDown", "How much?"), ("PageDown", "is 0.25")]:
        tab.keyboard.press(key)
        at(tab, words)
    tab.get_by_role("link", name="Lectures").click()
    tab.get_by_text("1 of 6 steps").wait_for()

    live = tab.context.new_page()
    driver.visit(live, f"{base}/sbm?preset=bipartite&n={n}")
    assert chart(live, "matrix").evaluate("(panel) => panel.dataset.figure") == figure
    numbers = re.compile(r"\d[\d,.]*").findall
    assert numbers(live.locator(".nm-caption").inner_text()) == numbers(caption) != []


def test_free_input_plays_an_example_and_links_to_the_live_view(offline, site):
    tab, index = offline, (site / "index.html").as_uri()
    tab.goto(f"{index}#lesson=week.4")
    at(tab, "<img src=x")
    assert tab.locator("h1").inner_text() == "A task </script><b>"
    tab.get_by_role("link", name="Next").click()
    at(tab, "needs the live dashboard")
    link = tab.get_by_role("link", name="Open the live view").get_attribute("href")
    assert link == "https://maths.example/nets/?view=drag"
    node = tab.locator(".nm-node").first
    before = node.get_attribute("transform")
    tab.get_by_role("button", name="Play an example").click()
    tab.wait_for_function(
        "([node, was]) => node.getAttribute('transform') !== was",
        arg=[node.element_handle(), before],
    )

    tab.get_by_role("link", name="Next").click()
    at(tab, "Can you find the groups?")
    assert tab.locator('.nm-node[data-group="-1"]').count() == 24
    tab.get_by_role("button", name="Show what happens").click()
    at(tab, "There they are.")
    tab.wait_for_function("!document.querySelector('.nm-node[data-group=\"-1\"]')")


def test_the_handout_keeps_its_answers_for_the_end(offline):
    offline.get_by_role("link", name="Handout").last.click()
    offline.locator("[data-complete]").wait_for()
    offline.wait_for_function("!document.querySelector('[data-drawing]')")
    questions, _, answers = offline.locator(".nm-handout").inner_text().partition("\nAnswers\n")
    assert "Which?" in questions and "Because" not in questions and "0.25" not in questions
    assert "B. Second" in answers and "Because" in answers and "0.25" in answers
    assert offline.locator(".answers [data-name=matrix] .js-plotly-plot").count()


def test_a_wrong_lesson_or_someone_elses_index_is_refused_and_nothing_is_lost(
    site, tmp_path, capsys
):
    before = (site / "netmodels-files" / "site.js").read_bytes()
    (tmp_path / "week.toml").write_text(LESSON.replace("n=20", "k=1&B=2"), encoding="utf-8")
    assert cli.main(["export", str(site), "--lessons", str(tmp_path)]) == 1
    assert "week.toml, step 1" in capsys.readouterr().err
    assert (site / "netmodels-files" / "site.js").read_bytes() == before
    (tmp_path / "index.html").write_text("mine")
    assert cli.main(["export", str(tmp_path), "--lessons", str(tmp_path)]) == 1
    assert (tmp_path / "index.html").read_text() == "mine"


def test_only_a_browser_too_old_for_our_own_code_is_turned_away(chromium, site):
    tab = driver.new_tab(chromium)
    tab.add_init_script("delete Iterator.prototype.toArray")  # which Streamlit alone needs
    tab.goto((site / "index.html").as_uri())
    tab.locator(".lecture progress").first.wait_for()
    tab.add_init_script("delete window.DecompressionStream")
    tab.reload(wait_until="commit")  # the check stops the page from loading
    tab.get_by_text("please update to Safari or iOS 16.4").wait_for()
    assert tab.locator("body > *").count() == 1
    tab.context.close()
