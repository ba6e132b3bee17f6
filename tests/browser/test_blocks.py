"""The hands-on views of the block-model pages."""

import numpy as np

from netmodels_app.ui import groups_text
from pages.sbm.steps import hide_groups
from tests.browser.driver import chart, choose, control, query, settle, visit

TIGHT = np.flatnonzero(hide_groups.function([8, 16], [[0.9, 0.02], [0.02, 0.1]], 0).labels == 0)
# Note each animation that starts, by the kind of element that moves.
WATCH = """() => {
    window.moved = new Set();
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        moved.add(this.classList[0]);
        return animate.apply(this, given);
    };
}"""


def all_but(count):
    """The address of the puzzle with the tight group coloured, except for its first nodes."""
    groups = np.where(np.isin(np.arange(24), TIGHT[count:]), 0, -1)
    return f"sbm?view=find&groups={groups_text(groups)}"


def node(tab, number):
    return chart(tab, "network").locator(".nm-node").nth(int(number))


def caption(tab):
    return tab.locator(".nm-caption").inner_text()


def test_find_the_groups_by_mouse_with_help_from_the_algorithm(tab, base):
    visit(tab, f"{base}/sbm?view=find")
    assert tab.locator('.nm-node[data-group="-1"]').count() == 24
    for number in TIGHT[:-1]:
        node(tab, number).click()
    settle(tab)
    assert "/21 = " in tab.locator("table").first.inner_text()
    tab.get_by_role("button", name="take one step").click()
    settle(tab)
    assert node(tab, TIGHT[-1]).get_attribute("data-group") == "0"
    assert "local maximum" in caption(tab)
    node(tab, TIGHT[0]).click()
    tab.get_by_role("switch", name="Reveal").click()
    settle(tab)
    assert "1 of 24" in caption(tab) and tab.locator(".nm-node.ringed").count() == 1


def test_find_the_groups_by_touch(phone, base):
    visit(phone, f"{base}/{all_but(2)}")
    for number in TIGHT[:2]:
        node(phone, number).tap()
    phone.get_by_role("switch", name="Reveal").tap()
    settle(phone)
    assert "0 of 24" in caption(phone)


def test_find_the_groups_by_keyboard(tab, base):
    visit(tab, f"{base}/{all_but(2)}")
    node(tab, 0).focus()
    for tabs, key in zip(np.diff(TIGHT[:2], prepend=0), ("Enter", "Space"), strict=True):
        for _ in range(tabs):
            tab.keyboard.press("Tab")
        tab.keyboard.press(key)
    settle(tab)
    assert "in group 0" in node(tab, TIGHT[0]).get_attribute("aria-label")
    tab.get_by_role("switch", name="Reveal").press("Space")
    settle(tab)
    assert "0 of 24" in caption(tab)


def test_sorting_by_the_eigenvector_moves_the_rows_and_the_points(tab, base):
    visit(tab, f"{base}/sbm?view=why&preset=small")
    choose(tab, "stage", "Eigenvector")
    tab.evaluate(WATCH)
    choose(tab, "stage", "Sort")
    assert {"heatmaplayer", "point"} <= set(tab.evaluate("[...moved]"))
    choose(tab, "stage", "k-means")
    assert "0 of 12" in caption(tab)


def test_ndfa_scales_its_rows_under_another_law(tab, base):
    visit(tab, f"{base}/weighted?view=ndfa&stage=rows")
    choose(tab, "law", "Laplace")
    tab.evaluate(WATCH)
    choose(tab, "stage", "Scale")
    assert "point" in tab.evaluate("[...moved]")
    choose(tab, "stage", "k-means")
    assert "0 of 200" in caption(tab)


def test_signed_modularity_follows_the_clicks(tab, base):
    visit(tab, f"{base}/weighted?view=modularity")
    for number in (3, 4, 5):
        node(tab, number).click()
    settle(tab)
    assert "Q = 0.357" in caption(tab) and "No split" in caption(tab)


def test_a_real_network_brings_its_own_k_and_keeps_the_legend_off_its_nodes(tab, base):
    visit(tab, f"{base}/dcsbm?n=20")
    choose(tab, "preset", "Karate")
    for name in ("sbm", "dcsbm"):
        legend = chart(tab, name).locator(".legend").bounding_box()
        nodes = chart(tab, name).locator(".scatterlayer").bounding_box()
        assert legend["y"] >= nodes["y"] + nodes["height"]
    choose(tab, "network", "football")
    assert control(tab, "k").get_by_role("slider").input_value() == "11" and "k" not in query(tab)
