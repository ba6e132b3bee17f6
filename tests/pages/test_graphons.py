from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from pytest import approx

import netmodels as nm
from netmodels.graphons import GALLERY
from netmodels_app import ui
from netmodels_app.parts.graphons import LABELS, number
from netmodels_app.ui.prose import plain
from tests.pages.driver import (
    control,
    exercises,
    gathered,
    move,
    open_page,
    press,
    problem,
    reply,
    results,
    words,
)


def opened(**query):
    return open_page("graphons", **query)


def answer(name, **query):
    exercise = exercises(opened(n=20, **query)).get(name)
    return exercise and exercise.answer


def test_the_picker_offers_the_whole_gallery():
    assert LABELS.keys() - {"formula", "steps"} == GALLERY.keys()


def test_the_order_changes_the_picture_and_no_density():
    pages = [opened(order=by, n=100) for by in ("latent", "shuffled")]
    latent, shuffled = map(results, pages)
    assert latent["found"] == shuffled["found"]
    assert not np.array_equal(*(gathered(page).charts["matrix"].data[0].z for page in pages))
    assert latent["limits"]["triangle"] == approx(1 / 27)


def test_an_edited_step_matrix_is_the_graphon():
    found = results(opened(W="steps", B="1,0;0,1", widths="1,3", n=50))
    assert found["limits"]["triangle"] == (1 + 27) / 64


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("1/2uv", "u*v/2"),
        ("2uv", "rescale"),
        ("u + v", "rescale"),
        ("u", "symmetric"),
        ("cos(1e5*(u-v))^2", "W"),
    ],
)
def test_a_refused_formula_is_explained_in_the_pages_terms(formula, reason):
    page = opened(W="formula", formula=formula, n=20)
    message = problem(page)
    assert plain(reason) in message and not gathered(page).charts and control(page, "n")
    assert not any(name in message for name in ("np", "max\\_work", "nm\\."))


def test_a_formula_with_one_undefined_point_is_drawn():
    edge = results(opened(W="formula", formula="u*v/(u+v)", n=20))["limits"]["edge"]
    assert edge == approx(2 * (1 - np.log(2)) / 3, rel=1e-4)


def test_a_ripple_gets_its_true_limit():
    page = opened(W="formula", formula="(1+cos(200*pi*(u-v)))/2", n=20)
    assert results(page)["limits"]["triangle"] == approx(0.15625, abs=5e-4)


def test_a_tiny_density_is_not_shown_as_zero():
    page = opened(view="converge", W="formula", formula="u*v/100", n=20)
    assert "limit is **3.7 × 10⁻⁸**" in words(page)


def test_equal_numbers_print_alike_on_either_side_of_a_tie():
    assert number(0.4725 + 1e-15) == number(0.4725 - 1e-15)


def test_a_built_motif_is_counted():
    page = opened(view="maps", motif="5-01-12-34", throws=4000)
    found, F = results(page), nx.Graph([(0, 1), (1, 2), (3, 4)])
    assert found["exact"] == approx(nm.hom_density(F, found["G"]))
    hits = gathered(press(page, "Throw 1,000")).findings["hits"]
    assert hits / 5000 == approx(found["exact"], abs=0.015)


@pytest.mark.parametrize("code", ["3-00", "3-05", "9-01", "pentagon"])
def test_an_impossible_motif_is_reset(code):
    assert gathered(opened(view="maps", motif=code)).notices


def test_an_estimate_is_never_shown_as_exact():
    page = opened(view="converge", W="constant", motif="4-clique", n=1000)
    assert "is estimated at" in words(page)
    assert "estimated" in gathered(page).charts["convergence"].data[-1].name


def test_triangles_tell_the_rivals_apart():
    found = results(opened(preset="rivals"))["found"].values()
    assert [each["edge"] for each in found] == approx([0.5] * 3, abs=0.01)
    assert [each["triangle"] for each in found] == approx([1 / 8, 1 / 4, 0], abs=0.01)


def test_a_painting_has_the_densities_of_its_cells():
    cells = np.add.outer(np.arange(8), np.arange(8)) % 11 / 10
    found = gathered(opened(view="paint", cells=ui.cells_text(cells))).findings
    assert found["edge_density"] == approx(cells.mean())
    assert found["triangle_density"] == approx(np.trace(cells @ cells @ cells) / 8**3)


@pytest.mark.parametrize(("side", "solved"), [(0, False), (3, False), (4, True)])
def test_only_equal_sides_reach_mantels_bound(side, solved):
    left = np.arange(8) < side
    page = opened(view="paint", cells=ui.cells_text(left[:, None] != left))
    assert gathered(page).findings["solved"] == solved


def test_the_steps_are_the_blocks():
    found = results(opened(view="blocks", B="1,0;0,1", widths="1,3"))
    assert (found["z"] == (found["u"] > 0.25)).all() and found["edge_density"] == 10 / 16
    assert (found["G"].dense() + np.eye(16) == np.equal.outer(found["z"], found["z"])).all()


@pytest.mark.parametrize(
    ("motif", "density"),
    [("edge", "1/4"), ("triangle", "1/27"), ("2", "1"), ("5-01-12-13", "1/32")],
)
def test_the_density_by_hand_is_the_integral(motif, density):
    found = results(opened(view="by-hand", motif=motif))
    assert found["by_hand"] == Fraction(density)
    assert nm.hom_density(found["F"], found["W"]) == approx(float(Fraction(density)))


def test_only_the_triangles_of_the_alternating_sequence_fail_to_settle():
    even, odd = (gathered(opened(view="no-limit", term=n)).findings for n in (60, 59))
    assert [even["edge_density"], odd["edge_density"]] == approx([0.5, 0.5], abs=0.02)
    assert [even["triangle_density"], odd["triangle_density"]] == approx([29 * 28 / 3600, 0])


@pytest.mark.parametrize(
    ("W", "cube", "rate"),
    [
        ("product", "Larger", "About 2"),
        ("constant", "Equal", "About 4"),
        ("bipartite", "Smaller", "About 4"),
    ],
)
def test_the_answers_follow_the_graphon(W, cube, rate):
    assert (answer("cube", W=W), answer("rate", view="converge", W=W)) == (cube, rate)


def test_a_question_with_no_clear_answer_is_not_asked():
    assert answer("rate", view="converge", W="formula", formula="1") is None
    assert answer("cube", W="steps", B="0.5,0.49;0.49,0.5") is None
    assert answer("denominator", view="maps", W="formula", formula="0") is None


STRIPES = np.add.outer(np.arange(8), np.arange(8)) % 3 / 2
OWN_GRAPHONS = {
    "painting": ("paint", {"cells": ui.cells_text(STRIPES)}, STRIPES.mean()),
    "step matrix": ("blocks", {"B": "0.9,0.1;0.1,0.3"}, 0.35),
    "formula": ("grow", {"sequence": "random", "W": "formula", "formula": "u*v/2"}, 1 / 8),
}


def with_own(kind):
    view, changes, _ = OWN_GRAPHONS[kind]
    return move(move(opened(sequence="hadamard", n=20), view=view), **changes)


def edge_density(page):
    return nm.hom_density(nm.motifs.MOTIFS["edge"], results(page)["W"])


@pytest.mark.parametrize("kind", OWN_GRAPHONS)
def test_each_view_uses_the_visitors_graphon_or_says_that_it_does_not(kind):
    page, (home, _, density) = with_own(kind), OWN_GRAPHONS[kind]
    for view in ("converge", "paint", "blocks", "maps", "by-hand", "rivals", "no-limit", "grow"):
        said = words(move(page, view=view))
        if view in (home, "grow", "maps", "converge"):
            assert edge_density(page) == approx(density) and "does not use" not in said, view
        else:
            assert f"does not use your {kind}" in said, view


def test_painting_after_typing_says_that_the_painting_takes_over():
    page = move(with_own("formula"), view="paint", cells=ui.cells_text(STRIPES))
    assert "This painting is now the W of every view" in words(page)
    assert edge_density(move(page, view="converge")) == approx(STRIPES.mean())
    assert edge_density(move(page, W="formula")) == approx(1 / 8)


def test_the_browser_is_asked_once_to_put_the_painting_in_its_address():
    page = with_own("painting")
    assert reply(page)["changes"] == {"W": "painted", "sequence": "random"}
    assert not reply(move(page))["changes"]


def test_a_painting_chosen_as_a_preset_goes_to_the_other_views():
    page = opened(preset="paint-groups", n=20)
    painted = edge_density(page)
    assert edge_density(move(page, view="converge")) == approx(painted)


@pytest.mark.parametrize("choice", [{"W": "constant"}, {"sequence": "hadamard"}])
def test_only_looking_at_the_editors_changes_no_choice(choice):
    page = opened(n=20, **choice)
    for view in ("paint", "blocks", "converge"):
        assert "is now the W" not in words(move(page, view=view))
    assert results(page)["W"] is GALLERY["constant"]


def test_a_link_that_names_a_graphon_keeps_it_beside_a_painting():
    page = opened(view="converge", W="product", cells=ui.cells_text(STRIPES), n=20)
    assert edge_density(page) == approx(1 / 4)


def test_a_density_short_of_one_never_prints_as_one():
    assert [number(0.9999), number(0.996, 2), number(1 - 1e-14)] == ["0.9999", "0.996", "1"]


def test_a_density_that_cannot_vary_has_no_spread():
    no_triangles = gathered(opened(view="converge", W="half_graph", n=20))
    assert "±" not in no_triangles.captions[0]
    assert not any("±" in trace.name for trace in no_triangles.charts["convergence"].data)
    assert "**±0**" in words(opened(view="converge", W="formula", formula="1", n=20))


def test_sorting_by_degree_is_not_said_to_mix_cliques_that_it_separates():
    page = opened(W="two_cliques", order="degree", n=50, seed=1)
    growth = results(page)["growth"]
    sides = growth.positions[growth.order(50, "degree")] > 0.5
    assert np.count_nonzero(np.diff(sides)) == 1
    assert "degree can mix up" in words(page)
