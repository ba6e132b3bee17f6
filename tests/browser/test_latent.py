"""Dragging positions by mouse, on the pages of latent positions."""

import numpy as np

from tests.browser.driver import centre, chart, drag, nudge, query, visit


def node(tab, name, number):
    return chart(tab, name).locator(".nm-node").nth(number)


def caption(tab):
    return tab.locator(".nm-caption").inner_text()


def test_long_vectors_at_a_right_angle_are_never_joined(tab, base):
    visit(tab, f"{base}/rdpg?view=vectors")
    assert "48° apart" in caption(tab)
    for number, move in [(0, [0, 100]), (4, [-130, -50])]:
        start = centre(node(tab, "vectors", number))
        drag(tab, start, np.add(start, move).tolist())
    assert "90° apart" in caption(tab) and "Task done" in caption(tab)


def test_a_hyperbolic_rotation_changes_no_probability_wherever_the_nodes_are(tab, base):
    visit(tab, f"{base}/rdpg?view=hyperbolic")
    before, start = caption(tab), centre(node(tab, "vectors", 4))
    drag(tab, start, np.add(start, [-150, 0]).tolist())
    assert "signed" in query(tab) and caption(tab) != before
    nudge(tab, "t")
    assert "no probability changes" in caption(tab)


def test_a_node_dragged_past_a_corner_becomes_a_pure_member(tab, base):
    visit(tab, f"{base}/continuous-labels?view=membership")
    start = centre(node(tab, "simplex", 0))
    drag(tab, start, np.add(start, [-150, 90]).tolist())
    assert "Node 0 has shares (1.00, 0.00, 0.00)" in caption(tab)
