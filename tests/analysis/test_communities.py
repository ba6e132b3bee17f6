import networkx as nx
import numpy as np
import pytest

import netmodels as nm
from netmodels import analysis
from netmodels.report import findings
from netmodels.selection import METHODS, KEstimate

B = 0.02 + 0.5 * np.eye(3)


def test_communities_take_the_numbers_of_the_known_groups():
    G = nm.sbm([20, 60, 40], B).sample(rng=0)
    found = analysis.find_communities(G, 3, rng=0)
    assert np.array_equal(found.labels, G.labels)
    assert (found.wrong, found.ari) == (0, 1)
    groups = [set(np.flatnonzero(G.labels == group)) for group in range(3)]
    assert found.modularity == pytest.approx(nx.community.modularity(G.to_networkx(), groups))


def test_the_plane_keeps_blocks_apart_whatever_the_degrees():
    blocks, theta = np.arange(600) % 3, np.random.default_rng(0).uniform(0.3, 1.3, 600)
    found = analysis.find_communities(nm.dcsbm(blocks, theta, B).sample(rng=0), 3, rng=0)
    centres = np.array([found.plane[blocks == block].mean(axis=0) for block in range(3)])
    # Three orthogonal directions are the corners of a triangle with sides √2.
    sides = np.linalg.norm(centres - np.roll(centres, 1, axis=0), axis=1)
    assert sides == pytest.approx(np.sqrt(2), abs=0.03)
    assert np.linalg.norm(found.plane - centres[blocks], axis=1).max() < 0.5


def test_without_known_groups_the_largest_comes_first():
    found = analysis.find_communities(nm.sbm([20, 60, 40], B).sample(rng=0).adjacency, 3, rng=0)
    assert found.sizes.tolist() == [60, 40, 20]
    assert found.wrong is found.ari is None


@pytest.mark.parametrize("k", [1, 2, 20])
def test_the_numbers_have_no_gaps_whatever_the_known_groups(k):
    found = analysis.find_communities(nm.load_dataset("football"), k, rng=0)
    assert found.k == k and found.sizes.all()


def test_every_method_answers_or_says_why_not():
    estimates = analysis.count_communities(nm.sbm([40, 40, 40], B).sample(rng=0), rng=0)
    assert {name: e.k for name, e in estimates.items()} == dict.fromkeys(METHODS, 3)
    empty = analysis.count_communities(np.zeros((4, 4)), rng=0)
    assert empty["nb"].k is None and "no edges" in empty["nb"].reason


def test_counting_stops_where_it_would_take_long(monkeypatch):
    monkeypatch.setattr(analysis.communities, "_LEAST_WORK", 1e7)
    monkeypatch.setattr(analysis.communities, "_WORK_PER_EDGE", 0)
    estimates = analysis.count_communities(nx.grid_2d_graph(40, 40), rng=0)
    skipped = [name for name, estimate in estimates.items() if "too long" in estimate.reason]
    assert skipped == ["me", "nb", "bhm", "bha", "bhmc", "bhac"]


def test_a_method_that_answers_n_is_left_out():
    karate = nm.load_dataset("karate")
    estimate = analysis.count_communities(karate, rng=0)["me"]
    assert nm.estimate_k(karate, "me").k == 34
    assert estimate.k is None and "34 for 34 nodes" in estimate.reason


def test_nodes_with_no_known_group_are_not_scored():
    G = nm.sbm([30, 30], [[0.6, 0.05], [0.05, 0.6]]).sample(rng=0)
    G = nm.Network(G.adjacency, labels=[None if i % 3 else int(i >= 30) for i in range(60)])
    found = analysis.find_communities(G, 2, rng=0)
    assert (found.wrong, found.ari, found.labels.tolist()) == (0, 1, [0] * 30 + [1] * 30)
    assert "**20 of 20** nodes that have" in findings.about_communities(G, found, KEstimate(2, ""))
    assert findings.communities_table(G, found)[0]["Commonest known group"] == "0 (10 of 10)"


def test_a_huge_estimate_is_not_fitted_unasked():
    assert analysis.suggested_k(KEstimate(5000, "")) == 50


def test_a_seed_fixes_the_probabilities_too():
    G = nm.load_dataset("polblogs")
    first, second = (analysis.find_communities(G, 2, rng=3).probabilities for _ in range(2))
    assert np.array_equal(first, second)
