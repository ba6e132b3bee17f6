"""What /sbm and /dcsbm say, against answers worked out without them."""

import tracemalloc

import networkx as nx
import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import pdist
from scipy.special import xlogy
from scipy.stats import norm

import netmodels as nm
from netmodels.report import findings as report
from netmodels_app.parts import block_figures, stage_figures
from netmodels_app.ui import groups_text
from pages.dcsbm.exercises import what_the_sbm_finds
from tests.pages.driver import (
    control,
    exercises,
    gathered,
    move,
    open_page,
    press,
    problem,
    results,
    words,
)
from tests.pages.own_network import open_with

STEP = "Let the algorithm take one step"


def findings(page):
    return gathered(page).findings


def plotted(page, chart):
    """Where a chart draws each node."""
    traces = [t for t in gathered(page).charts[chart].data if t.meta == {"role": "nodes"}]
    x, y, nodes = (np.concatenate([t[part] for t in traces]) for part in ("x", "y", "customdata"))
    return np.column_stack([x, y])[nodes.argsort()]


def ringed(page, chart):
    rings = [t for t in gathered(page).charts[chart].data if t.name == "misplaced"]
    return sum(len(trace.x) for trace in rings)


def test_political_blogs_are_split_by_the_dcsbm():
    page = open_page("dcsbm", preset="polblogs")
    found = results(page)
    assert found["G"].n == 1222 and found["dcsbm_wrong"] <= 60 < found["sbm_wrong"]
    assert f"the DCSBM **{found['dcsbm_wrong']}**" in words(page)
    raw, scaled = (findings(move(page, view="rays", scale=scale)) for scale in (0, 1))
    assert scaled["wrong"] < 70 and raw["wrong"] > 400


@pytest.mark.parametrize("seed", range(2))
def test_on_karate_the_sbm_finds_hubs_and_the_dcsbm_factions(seed):
    page = open_page("dcsbm", preset="karate", seed=seed)
    found = results(page)
    labels, hubs = found["sbm"].labels, np.argsort(-found["G"].degrees)[:5]
    assert set(np.flatnonzero(labels == labels[hubs[0]])) == set(hubs)
    assert found["dcsbm_wrong"] <= 1 and exercises(page)["what_the_sbm_finds"].answer == "Yes"


@pytest.mark.parametrize("path", ["sbm", "dcsbm"])
def test_pictures_hold_still(path):
    def opened(**query):
        settings = {"k": 2, "sizes": "2,1", "B": "0.5,0.1;0.1,0.4", "n": 100} | query
        page = open_page(path, **settings)
        return results(page)["G"].dense(), plotted(page, "network")

    (A, places), (denser, same_places) = opened(), opened(B="0.5,0.2;0.2,0.4")
    assert np.array_equal(opened(n=250)[0][:100, :100], A)
    assert (denser >= A).all() and np.array_equal(places, same_places)
    assert not np.array_equal(opened(seed=1)[0], A)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"B": "0.5,1.3;1.3,0.5"}, "between 0 and 1"),
        ({"B": "0.5,0.1;0.2,0.5"}, "make them equal"),
        ({"n": 8, "sizes": "20,1"}, "Block 1 gets none"),
    ],
)
def test_an_impossible_model_is_explained(query, message):
    assert message in problem(open_page("sbm", k=2, **query))


@pytest.mark.parametrize("network", ["karate_weighted", "dolphins"])
def test_real_networks_in_every_view(network):
    for path, views in {"sbm": ["blocks", "spectrum"], "dcsbm": ["rays", "fits", "mean"]}.items():
        for view in views:
            page = open_page(path, unfold=True, network=network, view=view)
            assert not problem(page) and "Source: " in words(page)


@pytest.mark.parametrize("path", ["sbm", "dcsbm"])
def test_a_real_network_has_its_own_k_unless_the_link_gives_one(path):
    page = open_page(path, network="football")
    assert len(results(page)["model"].B) == 11 and control(page, "network")["resets"] == {"k": None}
    assert len(results(move(page, k=4))["model"].B) == 4


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("sbm", {"view": "spectrum", "preset": "core-periphery", "density": 0.04}),
        ("sbm", {"view": "why", "stage": "k-means", "q": 0.2}),
        ("dcsbm", {"preset": "power-law"}),
        ("dcsbm", {"preset": "power-law", "scale": 1}),
        ("weighted", {"view": "ndfa", "stage": "k-means", "law": "signed"}),
    ],
)
def test_the_score_is_that_of_k_means_on_the_points_drawn(path, query):
    page = open_page(path, **query)
    points, found = plotted(page, "embedding"), results(page)["found"]
    centres = np.array([points[found == group].mean(axis=0) for group in range(2)])
    nearest = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1)
    assert np.mean(nearest == found) > 0.99
    wrong = np.sum(found != results(page)["G"].labels)
    assert 0 < wrong == findings(page)["wrong"] == ringed(page, "embedding")
    assert "k-means" in gathered(page).captions[0] and f"**{wrong} of" in words(page)


@pytest.mark.parametrize("seed", range(5))
def test_a_shuffle_keeps_the_eigenvalue_of_a_bipartite_network(seed):
    page = open_page("sbm", preset="bipartite", seed=seed, n=60)
    asked = exercises(page)
    largest = np.linalg.eigvalsh(results(page)["G"].dense())[-1]
    assert asked["order"].answer == "The same" and f"is {largest:.3g}." in asked["order"].question
    assert asked["clump"].answer == "No"


def test_lowering_the_density_only_lightens_the_mean_which_stays_visible():
    def shades(density):
        trace = gathered(open_page("sbm", density=density)).charts["mean"].data[0]
        return np.asarray(trace.z) / trace.zmax

    series = [shades(density) for density in (1, 0.3, 0.2, 0.05)]
    assert (np.diff(series, axis=0) < 0).all() and series[-1].max() > 0.15


def test_a_confusion_table_shades_from_zero_and_leaves_out_unknown_groups():
    G = nm.Network(np.zeros((6, 6)), labels=["a", "a", "b", "b", None, None])
    found = np.array([0, 1, 1, 1, 0, 1])
    trace = block_figures.confusion(found, G.labels, G.group_names).data[0]
    assert (trace.z.tolist(), trace.zmin, trace.zmax) == ([[1, 1], [0, 2]], 0, 2)
    assert block_figures.misplaced(G, found).tolist() == [1]


@pytest.mark.parametrize(
    ("path", "view"), [("sbm", "spectrum"), ("dcsbm", "rays"), ("dcsbm", "fits")]
)
def test_nodes_of_unknown_group_are_not_scored(path, view):
    sample = nm.sbm([20, 20], [[0.9, 0.02], [0.02, 0.9]]).sample(rng=0)
    labels = [None if node % 2 else "ab"[node // 20] for node in range(40)]
    G = nm.Network(sample.adjacency, labels=labels)
    page = move(open_with(path, G, view=view), k=None)
    assert "**0 of 20** nodes of known group" in gathered(page).captions[0]


def test_the_complete_graph_needs_little_memory_beyond_its_own():
    open_page("sbm", n=8)
    tracemalloc.start()
    page = open_page("sbm", n=2000, k=1, B=1, seed=7)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    A = results(page)["G"].adjacency
    assert peak < 1.6 * (A.data.nbytes + A.indices.nbytes)


def test_the_three_scores_and_the_estimate_are_the_textbooks():
    groups = np.arange(24) % 3 == 0
    page = open_page("sbm", view="find", groups=groups_text(np.where(groups, 0, -1)))
    A, score = results(page)["G"].dense(), findings(page)
    likelihood = 0
    for r, s in [(groups, groups), (groups, ~groups), (~groups, ~groups)]:
        pairs = np.triu(np.outer(r, s) | np.outer(s, r), 1)
        edges, count = int(A[pairs].sum()), pairs.sum()
        likelihood += xlogy(edges, edges / count) + xlogy(count - edges, 1 - edges / count)
        assert f"{edges}/{count} = **{edges / count:.2f}**" in words(page)
    parts = [np.flatnonzero(groups), np.flatnonzero(~groups)]
    assert score["sbm"] == approx(likelihood)
    assert score["modularity"] == approx(nx.community.modularity(nx.Graph(A), parts))
    # The Poisson fit, by scaling the means to the degrees and the groups' totals in turn.
    mean, Z, degrees = 1 - np.eye(24), np.eye(2)[groups.astype(int)], A.sum(axis=1)
    for _ in range(300):
        factor = np.sqrt(degrees / np.maximum(mean.sum(axis=1), 1e-300))
        mean *= np.outer(factor, factor)
        mean *= Z @ ((Z.T @ A @ Z) / (Z.T @ mean @ Z)) @ Z.T
    assert score["dcsbm"] == approx((xlogy(A, mean) - mean).sum() / 2, abs=1e-3)


@pytest.mark.parametrize("climb", ["sbm", "dcsbm", "modularity"])
def test_the_algorithm_climbs_one_node_at_a_time_to_a_local_maximum(climb):
    page = press(open_page("sbm", view="find", climb=climb), STEP)
    start = findings(page)[climb]
    while not findings(page)["local_maximum"]:
        groups, score = results(page)["groups"], findings(page)[climb]
        page = press(page, STEP)
        assert np.sum(results(page)["groups"] != groups) == 1 and findings(page)[climb] > score
    assert control(page, STEP)["disabled"] and findings(page)[climb] > start
    if climb == "sbm":
        assert findings(page)["solved"] and "**0 of 24**" in words(move(page, reveal=1))


def test_an_isolated_node_matters_only_to_the_sbm():
    page = open_page("sbm", view="find")
    G = results(page)["G"]
    truth = dict(findings(move(page, groups=groups_text(G.labels))))
    moved = np.where(np.arange(24) == np.flatnonzero(G.degrees == 0)[0], 0, G.labels)
    after = findings(move(page, groups=groups_text(moved)))
    assert after["sbm"] < truth["sbm"] - 1 and truth["solved"] and not after["solved"]
    assert [after["dcsbm"], after["modularity"]] == approx([truth["dcsbm"], truth["modularity"]])


def test_nothing_shows_the_groups_before_they_are_revealed():
    first, second = (open_page("sbm", view="find", seed=seed) for seed in (0, 1))
    truths = [results(page)["G"].labels for page in (first, second)]
    assert not np.array_equal(*truths) and np.abs(np.diff(truths[0])).sum() > 4
    assert gathered(first).charts["matrix"].data[0].meta["order"] == list(range(24))
    assert "Truth" not in words(first) and "0.9" not in gathered(first).captions[0]
    assert "Truth" in words(move(first, reveal=1))
    assert "Truth" not in words(press(first, "New network"))


def test_equal_variances_give_the_semicircle():
    n, p, q = 400, 0.3, 0.1
    sigma = np.sqrt(n * (p * (1 - p) + q * (1 - q)) / 2)
    places = np.linspace(-2.4 * sigma, 2.4 * sigma, 49)
    semicircle = np.sqrt(np.maximum(4 * sigma**2 - (places + p) ** 2, 0)) / (2 * np.pi * sigma**2)
    density = stage_figures.noise_density(nm.sbm([n // 2] * 2, [[p, q], [q, p]]), places)
    assert density == approx(semicircle, abs=0.03 * semicircle.max())


def test_unequal_variances_give_the_histogram_of_the_noise():
    model = nm.selection.planted("exponential", 3, n=600, rng=0)
    values = np.linalg.eigvalsh(model.sample(rng=0).dense() - model.mean())
    places = np.linspace(-1.1, 1.1, 121) * np.abs(values).max()
    below = stage_figures.noise_density(model, places).cumsum() * (places[1] - places[0])
    assert below == approx(values.searchsorted(places) / 600, abs=0.025)


def test_the_stages_follow_the_theory_of_a_spiked_matrix():
    n, p, q = 300, 0.3, 0.2
    signal, sigma = n * (p - q) / 2, np.sqrt(n * (p * (1 - p) + q * (1 - q)) / 2)
    page = open_page("sbm", view="why", stage="eigenvalues", nodes=n, p=p, q=q)
    assert [findings(page)["weakest"], findings(page)["bulk"]] == approx([signal, 2 * sigma], 0.01)
    assert results(page)["values"][1] == approx(signal + sigma**2 / signal - p, rel=0.1)
    at, entries = plotted(move(page, stage="sort"), "eigenvector").T
    assert (np.diff(entries[at.argsort()]) <= 0).all()
    signs = (1 - 2 * results(page)["G"].labels) / np.sqrt(n)
    assert (entries @ signs) ** 2 == approx(1 - sigma**2 / signal**2, abs=0.1)
    errors = findings(move(page, stage="k-means"))["wrong"] / n
    assert errors == approx(norm.sf(np.sqrt(signal**2 / sigma**2 - 1)), abs=0.03)


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("sbm", {"view": "why", "nodes": 8, "p": 0.02, "q": 0.02}),
        ("weighted", {"view": "ndfa", "n": 8, "k": 6, "law": "signed", "contrast": -2}),
        ("weighted", {"view": "ndfa", "n": 30, "law": "geometric", "k": 3}),
    ],
)
def test_every_stage_has_a_picture_even_at_the_extremes(path, query):
    page = open_page(path, **query)
    for stage, _ in control(page, "stage")["options"]:
        page = move(page, stage=stage)
        assert 2 <= len(gathered(page).charts) <= 3 and "nan" not in words(page)


def test_captions_suit_one_edge_one_block_and_no_errors():
    assert "**1** edge," in words(open_page("sbm", k=1, n=8, B=0.05, sizes=1))
    for view in ("rays", "fits"):
        text = words(open_page("dcsbm", view=view, k=1, n=20))
        assert "nothing to cluster" in text and "misplaces" not in text
    assert "ringed" not in words(open_page("sbm", preset="clear", stage="k-means"))


def test_the_karate_clubs_nodes_do_not_cover_each_other():
    points = plotted(open_page("dcsbm", preset="karate"), "dcsbm")
    assert pdist(points).min() > 0.06 * np.ptp(points, axis=0).max()


@pytest.mark.parametrize("query", [{"network": "karate"}, {"network": "dolphins"}, {"n": 40}, {}])
def test_the_caption_counts_the_means_eigenvalues_that_are_drawn_beyond_the_bulk(query):
    page = open_page("dcsbm", view="mean", **query)
    values = np.linalg.eigvalsh(results(page)["model"].mean())
    beyond = np.count_nonzero(np.abs(values) > results(page)["seen"].bulk)
    assert f"**{beyond}** of its eigenvalues" in gathered(page).captions[0]


def test_paler_nodes_are_mentioned_only_where_nodes_are_drawn():
    page = open_page("your-network", network="karate", view="communities", k=4)
    assert results(page)["found"].confidence.min() < 0.9 and "Paler nodes" in words(page)
    assert "Paler" not in words(move(page, view="known")) and "under 0.9" in words(page)


def test_a_reports_share_short_of_all_is_not_rounded_up_to_all():
    A = 1 - np.eye(100)
    A[0, 1] = A[1, 0] = 0
    assert "99.98% of the pairs" in report.about_summary(nm.analysis.summarise(A))
    G = nm.Network(nx.to_numpy_array(nx.barbell_graph(20, 0)))
    rows = report.communities_table(G, nm.analysis.find_communities(G, 2, rng=0))
    assert rows[0]["Neighbours inside it"] == "99.7%"


def test_nearly_all_of_the_variance_in_degree_is_not_called_all():
    graph = nx.complete_bipartite_graph(2, 60)
    graph.add_edge(2, 3)
    G = nm.Network(nx.to_numpy_array(graph))
    exercise = what_the_sbm_finds(G, nm.fit_sbm(G, labels=[0] * 2 + [1] * 60))
    assert "99.97% of the variance" in exercise.choices["Yes"]


@pytest.mark.parametrize("sizes", ["150,100,50", "0.5,0.333,0.167"])
def test_sizes_may_be_counts_or_shares(sizes):
    page = open_page("sbm", n=300, sizes=sizes)
    assert np.bincount(results(page)["model"].labels).tolist() == [150, 100, 50]
    assert not gathered(page).notices
