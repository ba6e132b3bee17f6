from urllib.parse import parse_qs, urlparse

from playwright.sync_api import expect

from tests.browser.driver import chart, nudge, settle, visit


def test_the_sweep_stops_and_a_click_opens_a_cell(tab, base):
    visit(tab, f"{base}/recovery?n=2000&seed=77")
    tab.get_by_role("button", name="Run").click()
    tab.get_by_role("button", name="Stop").click()
    expect(tab.get_by_role("button", name="Stop")).to_have_count(0, timeout=30_000)
    settle(tab)
    area = tab.locator(".nm-plot .nsewdrag").first.bounding_box()
    tab.mouse.click(area["x"] + 0.97 * area["width"], area["y"] + 0.97 * area["height"], delay=150)
    expect(tab.locator(".nm-caption")).to_contain_text("far enough apart", timeout=30_000)
    query = parse_qs(urlparse(tab.url).query)
    assert (query["a"], query["b"]) == (["49"], ["0"])


def test_belief_propagation_goes_step_by_step(tab, base):
    visit(tab, f"{base}/recovery?preset=beliefs")
    tab.get_by_role("button", name="Next step").click()
    expect(tab.locator(".nm-caption")).to_contain_text("At step 1,", timeout=30_000)
    nudge(tab, "step", ["End"])
    expect(chart(tab, "beliefs").locator("figcaption")).to_contain_text("propagation: 9")
