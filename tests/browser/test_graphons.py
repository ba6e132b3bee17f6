from tests.browser.driver import (
    centre,
    chart,
    control,
    drag,
    query,
    settle,
    visit,
)


def caption(tab):
    return tab.locator(".nm-caption").inner_text()


def click_point(tab, name, trace, index):
    """Plotly's own layer takes the pointer, so click at the point's place on the screen."""
    points = chart(tab, name).locator(".trace").nth(trace).locator(".point")
    place = centre(points.nth(index))
    tab.mouse.move(*place)
    tab.wait_for_timeout(150)
    tab.mouse.click(*place)
    settle(tab)


def test_a_motif_is_picked_then_edited_and_the_address_keeps_it(tab, base):
    visit(tab, f"{base}/graphons?view=maps")
    tab.get_by_role("button", name="4-cycle").click()
    settle(tab)
    tab.get_by_role("checkbox", name="Edge bd").press("Space")
    settle(tab)
    tab.get_by_role("button", name="Add a node").click()
    settle(tab)
    assert "motif=5-01-03-12-13-23" in tab.url
    visit(tab, tab.url)
    assert tab.locator(".nm-motif").get_by_role("checkbox", checked=True).count() == 5


def test_four_strokes_paint_the_densest_graphon_with_no_triangles(tab, base):
    visit(tab, f"{base}/graphons?preset=paint-blank")
    box = chart(tab, "graphon").locator(".sheet").bounding_box()
    for row in range(4):
        y = box["y"] + box["height"] * (row + 0.5) / 8
        drag(tab, *((box["x"] + box["width"] * (column + 0.5) / 8, y) for column in (4, 7)))
    assert "edge density 0.5," in caption(tab) and "Solved" in caption(tab)
    visit(tab, tab.url)
    assert "Solved" in caption(tab)


def test_swapping_strips_brings_the_distance_to_zero(tab, base):
    visit(tab, f"{base}/exchangeability?view=zero")
    for border in (0, 2, 1, 3):
        assert "cut distance 0" not in caption(tab)
        click_point(tab, "rearranged", -1, border)
    assert query(tab)["strips"] == "ABCDE" and "cut distance 0" in caption(tab)


def test_a_click_on_a_bar_relabels_the_path(tab, base):
    visit(tab, f"{base}/exchangeability?preset=fixed-blocks")
    click_point(tab, "probabilities", -1, 1)
    assert query(tab)["numbering"] == "0132" and caption(tab).count("0.0655") == 2


def test_dragging_the_number_of_blocks_trades_bias_for_variance(tab, base):
    def parts():
        return list(map(float, tab.locator(".nm-caption strong").all_inner_texts()))

    visit(tab, f"{base}/graphon-estimation?view=tradeoff")
    bias, variance = parts()
    box = control(tab, "blocks").get_by_role("slider").bounding_box()
    y = box["y"] + box["height"] / 2
    drag(tab, (box["x"] + 20, y), (box["x"] + box["width"], y))
    assert query(tab)["blocks"] == "20"
    assert parts()[0] < bias / 10 and parts()[1] > 2 * variance
