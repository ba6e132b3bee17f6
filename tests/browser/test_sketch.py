"""A chart under the hand (web/sketch.js) looks as it does once the hand lets go."""

import io

import numpy as np
import pytest
from PIL import Image

from tests.browser import driver
from tests.browser.driver import settle, visit

HOLD = """async (values) => {
    const loaded = performance.getEntries().find(({ name }) => name.endsWith("/index.js"));
    window.state = await import(new URL("state.js", loaded.name));
    state.hold(values);
}"""
FIGURES = "[...document.querySelectorAll('.nm-chart')].map((chart) => chart.dataset.figure).join()"
BLOCK = 6  # pixels a side, over which the two ways of smoothing an edge agree
SEEN = 40  # of 255, a difference in a block's colour


def pictures(tab):
    """The colours of each chart in the first row, as the mean over each block."""
    tab.wait_for_function("!document.querySelector('[data-drawing]')")
    stages = tab.locator(".nm-charts").first.locator(".nm-stage").all()
    shots = [stage.screenshot() for stage in stages]
    images = [Image.open(io.BytesIO(shot)).convert("RGB") for shot in shots]
    return [np.asarray(image.reduce(BLOCK), dtype=int) for image in images]


def hold(tab, values):
    before = tab.evaluate(FIGURES)
    tab.evaluate(HOLD, values)
    tab.wait_for_function(f"{FIGURES} !== '{before}'")


def shares_that_differ(tab):
    """For each chart, between its picture now and after the release."""
    held = pictures(tab)
    tab.evaluate("state.release()")
    settle(tab)
    assert not tab.locator(".nm-sketch").count()
    pairs = zip(held, pictures(tab), strict=True)
    return [np.mean(np.abs(first - second).max(axis=2) > SEEN) for first, second in pairs]


@pytest.mark.parametrize(
    ("address", "values"),
    [
        ("sbm?n=100", {"density": "0.5"}),
        ("weighted", {"seed": "1"}),
        ("rdpg", {"seed": "1"}),
        ("recovery", {"a": "5"}),
        ("", {"shift": "1"}),
        ("continuous-labels", {"seed": "1"}),
        ("exchangeability", {"seed": "1"}),
    ],
)
def test_a_held_chart_is_the_released_one(tab, base, address, values):
    visit(tab, f"{base}/{address}")
    hold(tab, values)
    tab.locator(".nm-sketch").first.wait_for(state="attached")
    assert max(shares_that_differ(tab)) < 0.005


def test_so_it_is_in_the_dark(chromium, base):
    tab = driver.new_tab(chromium, dark=True)
    visit(tab, f"{base}/sbm?n=100")
    hold(tab, {"density": "0.5"})
    assert max(shares_that_differ(tab)) < 0.005
    tab.context.close()
