import numpy as np
import pytest
from pytest import approx
from scipy.special import expit, logit

import netmodels as nm
from pages.home.figures.tree import ARROWS
from tests.pages.driver import exercises, gathered, move, open_page, results, words

SCORES = {
    "distance": lambda X: 4 - 2 * np.linalg.norm(X[:, None] - X, axis=2),
    "dot": lambda X: -1.5 + X @ X.T,
    "signed": lambda X: -2 + X * [1, -1] @ X.T,
}


def edges(page):
    return results(page)["G"].dense()


@pytest.mark.parametrize("kernel", SCORES)
def test_the_probabilities_are_those_of_the_formula_on_screen(kernel):
    page = open_page("", view="drag", kernel=kernel, i=1, j=2)
    X, P, coins = (results(page)[name] for name in ("X", "P", "coins"))
    assert approx(expit(SCORES[kernel](X))) == P
    assert gathered(page).findings["joined"] == (coins[1, 2] < P[1, 2]) == edges(page)[1, 2]
    grid = np.mgrid[-3:4, -3:4].reshape(2, -1).T
    always = (SCORES[kernel](grid).diagonal() > 0).all()
    assert exercises(page)["same_place"].answer.startswith("Yes") == always


def test_the_coins_stay_fixed():
    page = open_page("", view="drag", x="2,-2")  # the others keep their opening places
    moved, start = edges(page), edges(open_page(""))
    assert (moved[0] != start[0]).any() and np.array_equal(moved[1:, 1:], start[1:, 1:])
    assert np.array_equal(edges(move(page, n=8)), moved[:8, :8])
    assert np.array_equal(edges(move(page, n=16))[:8, :8], moved[:8, :8])
    assert not gathered(page).notices
    assert (edges(open_page("", view="drag", shift=1)) >= start).all()


@pytest.mark.parametrize("closure", [0, 0.5])
def test_only_closing_triangles_makes_a_shared_neighbour_matter(closure):
    page = open_page("", view="triangles", closure=closure)
    found, rng = results(page), np.random.default_rng(0)
    drawn = rng.random((200_000, 3)) < found["P"]
    drawn[(drawn.sum(axis=1) == 2) & (rng.random(len(drawn)) < closure)] = True
    shared = drawn[:, 1] & drawn[:, 2]
    assert found["known"] == approx([drawn[~shared, 0].mean(), drawn[shared, 0].mean()], abs=0.005)
    assert (found["known"] == approx([found["P"][0]] * 2)) == (closure == 0)
    assert ("changes nothing" in words(page)) == (closure == 0)
    assert found["unknown"][1] > 1.5 * found["unknown"][0]


def test_every_arrow_of_the_family_tree_is_true():
    z, theta, ones = np.array([0, 0, 1, 1]), np.array([0.4, 0.6, 0.8, 0.9]), np.ones((4, 1))
    B, X = np.array([[0.2, 0.7], [0.7, 0.3]]), np.array([[0.8, 0.2], [0.5, 0.4]])[z]
    values, vectors = np.linalg.eigh(B)
    rays, signs = theta[:, None] * (vectors * np.abs(values) ** 0.5)[z], np.sign(values)
    constant, product = np.full((4, 4), 0.3), np.outer(theta, theta)

    def at_drawn_positions(model):
        """Two equally likely positions are the two halves of a step graphon."""
        P, u = model.mean(), np.array([0.1, 0.4, 0.6, 0.9])
        W = nm.graphon(lambda u, v: P[::2, ::2][(u > 0.5).astype(int), (v > 0.5).astype(int)])
        return P, W.model_at(u)

    cases = {
        ("erdos-renyi", "sbm"): (constant, nm.sbm([4], [[0.3]])),
        ("erdos-renyi", "chung-lu"): (constant, nm.rdpg(0.3**0.5 * ones)),
        ("erdos-renyi", "distance"): (constant, nm.latent_space(ones, logit(0.3))),
        ("sbm", "dcsbm"): (B[z][:, z], nm.dcsbm(z, ones[:, 0], B)),
        ("chung-lu", "dcsbm"): (product, nm.dcsbm(0 * z, theta, [[1]])),
        ("chung-lu", "rdpg"): (product, nm.rdpg(theta)),
        ("dcsbm", "dcdfm"): (product * B[z][:, z], nm.dcsbm(z, theta, B, edges="bernoulli")),
        ("dcsbm", "grdpg"): (product * B[z][:, z], nm.eigenmodel(rays, signs)),
        ("rdpg", "grdpg"): (X @ X.T, nm.eigenmodel(X, [1, 1])),
        ("grdpg", "eigenmodel"): (X * [1, -1] @ X.T, nm.eigenmodel(X, [1, -1])),
        ("continuous", "eigenmodel"): (-np.expm1(-X @ X.T), nm.eigenmodel(X, [1, 1], "saturating")),
        ("eigenmodel", "graphon"): at_drawn_positions(nm.eigenmodel(X, [2, -1], "logistic")),
        ("distance", "graphon"): at_drawn_positions(nm.latent_space(X, 1)),
    }
    assert cases.keys() == ARROWS.keys()
    for arrow, (special, general) in cases.items():
        assert general.mean() == approx(special), arrow


def test_a_seed_does_not_change_the_view_that_opens():
    assert gathered(open_page("", seed=3)).view == gathered(open_page("")).view == "drag"


def test_extreme_probabilities_are_written_in_full_and_never_as_certain():
    assert "0.00006 × 0.0025" in words(open_page("", view="triangles", triple="-3,-3;3,3;3,-3"))
    pair = gathered(open_page("", view="drag", kernel="dot", x="2,2;2,2", j=1)).passages["pair"]
    assert "probability **0.998**" in pair  # logistic(8 − 1.5)
