import numpy as np
import pytest
from pytest import approx

from netmodels.graphons import GALLERY
from pages.graphon_estimation.exercises import degree_suffices
from tests.pages.driver import exercises, gathered, open_page, problem, results, words
from tests.pages.own_network import open_with


def opened(**query):
    return open_page("graphon-estimation", **query)


def answers(page):
    return [exercise.answer for exercise in exercises(page).values()]


def test_the_order_shown_changes_no_estimate():
    tidy, unsorted = (gathered(opened(preset=preset)) for preset in ("smooth", "unsorted"))
    assert tidy.findings == unsorted.findings
    assert tidy.findings["data_error"] == approx(1 / 4 - 1 / 9, abs=0.01)
    assert not np.array_equal(*(run.charts["estimate"].data[0].z for run in (tidy, unsorted)))


def test_every_method_works_on_a_smooth_graphon_and_scores_alike_in_both_views():
    errors = results(opened(view="methods"))["errors"]
    assert len(errors) == 5 and max(errors.values()) < 0.01
    assert results(opened(method="neighbourhood"))["error"] == approx(errors["neighbourhood"])


@pytest.mark.parametrize(("preset", "fails"), [("sorting-fails", True), ("sorting-works", False)])
def test_sorting_fails_only_where_degree_hides_position(preset, fails):
    page = opened(preset=preset)
    errors = results(page)["errors"]
    assert (errors["sort-and-smooth"] > 5 * errors["auto"]) == fails
    assert answers(page)[0] == ("No" if fails else "Yes")


def test_degree_fails_to_identify_a_row_only_in_the_symmetric_graphons():
    mixed = {name for name, W in GALLERY.items() if degree_suffices(W).answer == "No"}
    assert mixed == {"bipartite", "two_cliques", "half_graph", "band", "ring", "distance"}


@pytest.mark.parametrize("view", ["compare", "sorting"])
def test_no_key_for_pure_noise_depends_on_the_seed(view):
    assert len({tuple(answers(opened(preset="noise", view=view, seed=s))) for s in range(4)}) == 1


def test_the_datas_own_error_is_not_asked_about_when_there_is_no_noise():
    assert "memorising" not in exercises(opened(preset="jump"))


def test_one_block_is_all_bias_and_many_are_mostly_variance():
    page = opened(preset="how-many-blocks")
    found = results(page)
    P = found["truth"].mean()[np.triu_indices(100, 1)]
    errors, variances = found["errors"], found["variances"]
    assert errors[0] - variances[0] == approx(P.var(), rel=0.01) and variances[0] < 1e-4
    assert variances[-1] > 0.8 * errors[-1] and 3 < gathered(page).findings["best"] < 16
    assert answers(page)[0] == "The squared bias"


def test_one_block_is_best_for_a_constant():
    page = opened(preset="one-block")
    assert gathered(page).findings["best"] == 1 and answers(page)[0] == "The variance"


def test_the_threshold_runs_from_all_variance_to_all_bias():
    found = results(opened(preset="what-threshold", average=1))
    P = found["truth"].mean()[np.triu_indices(100, 1)]
    errors, variances = found["errors"], found["variances"]
    assert [errors[0], variances[0]] == approx([np.mean(P * (1 - P))] * 2, rel=0.03)
    assert [errors[-1], variances[-1]] == approx([np.mean(P**2), 0])
    assert errors.min() < errors[0] / 5


def test_an_exact_estimate_has_an_error_of_exactly_zero():
    page = opened(view="tradeoff", tune="usvt", W="bipartite", size=50)
    assert gathered(page).findings["error"] == 0


def test_more_nodes_help_every_method_but_the_biased_one():
    curves = results(opened(preset="more-nodes"))["curves"]
    falls = {method for method in curves[400] if curves[400][method] < curves[50][method] / 3}
    assert falls == set(curves[400]) - {"sort-and-smooth"}


def test_a_real_network_is_scored_on_held_out_pairs():
    page = opened(preset="football", view="methods")
    errors = results(page)["errors"]
    assert errors["auto"] < 0.7 and errors["sort-and-smooth"] > 0.95
    assert "no known W" in words(page)


def test_methods_that_tie_are_not_ranked():
    assert "they all tie" in words(opened(view="methods", W="formula", formula="0"))


@pytest.mark.parametrize(
    "A",
    [
        np.zeros((1, 1)),
        np.zeros((9, 9)),
        1 - np.eye(9),
        np.eye(9),
        np.sin(np.outer(*[range(9)] * 2)),
    ],
    ids=["lone", "empty", "complete", "loops", "signed"],
)
@pytest.mark.parametrize("view", ["compare", "methods"])
def test_an_odd_upload_gives_a_result_or_a_plain_message(A, view):
    page = open_with("graphon-estimation", A, view=view)
    assert " nan" not in words(page)
    assert "no known W" in words(page) or problem(page)


@pytest.mark.parametrize("view", ["compare", "methods", "sorting"])
def test_rounding_error_is_not_reported_as_an_estimates_error(view):
    page = opened(view=view, W="constant", n=40, method="auto")
    assert results(page)["G"].n_edges == 40 * 39 / 4  # so the edge density is exactly W
    assert "× 10" not in gathered(page).captions[0]


def test_sorting_is_not_said_to_fail_where_chance_lets_it_succeed():
    page = opened(view="sorting", W="two_cliques", n=300)
    assert gathered(page).findings["error"] == 0
    feedback = exercises(page)["degree_suffices"].choices["No"]
    assert "no number of nodes" not in feedback and "by chance" in feedback
