import numpy as np
import pytest
from pytest import approx

from tests.pages.driver import exercises, gathered, move, open_page, press, problem, results, words

WALK = np.array([[0.9, 0.4], [0.4, 0.1]]) * [0.3, 0.7]


def opened(**query):
    return open_page("exchangeability", **query)


def answers(page):
    return [exercise.answer for exercise in exercises(page).values()]


@pytest.mark.parametrize(
    ("process", "expected"),
    [
        ("urn", ["More than ½", "Anywhere, depending on the run", "Yes"]),
        ("hidden", ["More than ½", "Anywhere, depending on the run", "Yes"]),
        ("fair", ["Still ½", "Close to ½ in every run", "Yes"]),
        ("sticky", ["More than ½", "Close to ½ in every run", "No"]),
    ],
)
def test_exchangeability_is_argued_for_all_orders_and_disproved_by_one_pair(process, expected):
    page = opened(process=process)
    (caption,), sticky = gathered(page).captions, process == "sticky"
    assert answers(page) == expected
    assert ("not exchangeable" in caption) == ("HTHT" in caption) == sticky
    assert ("any order" in caption.lower()) != sticky


def test_only_fixed_blocks_favour_a_numbering():
    fixed, random, coins = (
        results(opened(view="relabel", model=model))["probabilities"]
        for model in ("fixed", "random", "coins")
    )
    assert [fixed["0123"], fixed["0213"]] == approx([0.8**5 * 0.2, 0.8 * 0.2**5])
    # All four in one block; an end or a middle node apart; and the three splits into two pairs.
    splits = [3, 4, 4, 2, 2, 5, 3, 1]
    by_hand = np.mean([0.8**likely * 0.2 ** (6 - likely) for likely in splits])
    assert list(random.values()) == approx([by_hand] * 12)
    assert list(coins.values()) == approx([1 / 64] * 12)


@pytest.mark.parametrize(
    ("label", "changed"),
    [("α, for the graph", "alpha"), ("u, for the nodes", "xi"), ("c, for the pairs", "lam")],
)
def test_each_button_redraws_its_own_level(label, changed):
    page = opened(view="aldous-hoover")
    before = results(page)["made"]
    after = results(press(page, f"Redraw {label}"))["made"]
    for name in ("alpha", "xi", "lam"):
        same = np.array_equal(getattr(before, name), getattr(after, name), equal_nan=True)
        assert same == (name != changed)


@pytest.mark.parametrize(
    ("mixture", "moves", "alike", "curve"),
    [
        ("blocks", "Yes", "No", lambda a: a**3 / 4 + 3 * a * (1 - a) ** 2 / 4),
        ("density", "No", "No", lambda a: a**3),
        ("single", "Yes", "Yes", lambda a: 0 * a + np.trace(WALK @ WALK @ WALK)),
    ],
)
def test_the_mixture_decides_the_answers_and_the_limits(mixture, moves, alike, curve):
    assert answers(opened(view="aldous-hoover", mixture=mixture, nodes=5))[1] == moves
    page = opened(view="mixture", mixture=mixture)
    assert answers(page) == [alike]
    assert results(page)["in_graphons"] == approx(curve(np.linspace(0, 1, 41)))


@pytest.mark.parametrize("preset", ["shuffle", "double", "checks", "squeeze"])
def test_only_the_squeeze_moves_a_density(preset):
    page = opened(preset=preset)
    found, squeezed = results(page), preset == "squeeze"
    assert found["gap"] > 0.1
    assert (found["after"] == approx(found["limits"], abs=1e-6)) != squeezed
    assert answers(page) == ["Yes" if squeezed else "No", "Yes", "No"]


def test_equal_densities_print_alike_across_a_jump():
    table = gathered(opened(view="maps", W="threshold", map="triple")).passages["densities"]
    before, after = (row.split("|")[2:] for row in table.splitlines()[2:])
    assert before == after


def test_a_squeeze_changes_a_faint_graphon_and_is_not_asked_of_a_constant():
    assert answers(opened(preset="squeeze", W="formula", formula="u*v/1000"))[0] == "Yes"
    assert list(exercises(opened(preset="squeeze", W="constant"))) == ["doubling"]


@pytest.mark.parametrize(("left", "right"), [(1, 1), (3, 1), (1, 2), (4, 3), (3, 2)])
def test_the_pictures_agree_only_when_both_are_wrapped(left, right):
    found = gathered(opened(view="two-maps", left=left, right=right)).findings
    assert found["solved"] == (found["gap"] < 1e-9) == ((left, right) == (3, 2))


def test_noise_has_a_shrinking_cut_and_blocks_a_lasting_one():
    noise, blocks = opened(preset="coins"), opened(preset="structure")
    assert results(noise)["l1s"] == approx([0.5] * 5)
    assert results(noise)["cuts"][-1].upper < 0.025
    assert results(blocks)["cuts"][-1].lower == approx(0.3 / 4, abs=0.015)


@pytest.mark.parametrize(("contrast", "limit"), [(0, "0"), (0.5, "A number between 0 and ½")])
def test_no_key_of_the_cut_view_depends_on_the_seed(contrast, limit):
    for seed in range(4):
        page = opened(view="cut", size=20, contrast=contrast, seed=seed)
        assert answers(page) == ["It stays", "No, noise does that too", limit]
        assert "50% are edges" not in words(page)


def test_the_labelled_distance_is_exact_and_a_swap_undoes_it():
    page = opened(view="zero", W="steps", B="1,0;0,0", widths="1,4", strips="BACDE")
    assert gathered(page).findings == {"labelled_distance": approx(1 / 25), "solved": False}
    assert gathered(press(page, "Swap B and A")).findings == {
        "labelled_distance": 0,
        "solved": True,
    }


def test_a_symmetry_of_the_graphon_solves_the_puzzle_too():
    assert gathered(opened(view="zero", W="ring", strips="BCDEA")).findings["solved"]


@pytest.mark.parametrize(
    ("growth", "limit", "factor"),
    [
        ("fixed", "The graphon 0", "Exactly 2"),
        ("root", "The graphon 0", "More than 2, but under 3"),
        ("dense", "W", "About 4"),
    ],
)
def test_only_a_dense_sequence_keeps_its_graphon(growth, limit, factor):
    page = opened(view="sparse", growth=growth, first="density")
    found = results(page)
    assert (found["binned"].max() > 0.5) == (growth == "dense")
    assert np.corrcoef(found["binned"].ravel(), found["W"].grid(20).ravel())[0, 1] > 0.7
    assert answers(page) == [limit, factor, "It stays"]


def test_an_empty_graphon_has_no_shape():
    assert "no shape" in problem(opened(view="sparse", W="formula", formula="0"))


def test_another_views_preset_is_dropped_without_a_notice():
    page = opened(view="cut", preset="urn")
    assert "cut" in results(page) and not gathered(page).notices


def test_a_ripple_finer_than_a_picture_is_drawn_as_its_average():
    ripple = {"W": "formula", "formula": "(1+cos(200*pi*(u-v)))/2"}
    shades = np.array(gathered(opened(view="sparse", **ripple)).charts["shape"].data[0].z)
    assert np.ptp(shades) < 0.15 * shades.mean()
    assert results(opened(view="zero", **ripple))["original"] == approx(0.5, abs=0.02)


def test_nearly_all_runs_are_not_said_to_be_all():
    page = opened(process="fair", flips=50)
    assert 0.995 < gathered(page).findings["middling"] < 1
    assert "100%" not in words(page)


def test_the_graph_on_screen_is_not_among_the_other_graphs():
    found = results(opened(view="mixture", nodes=40))
    assert found["made"].alpha not in found["alphas"]


def test_the_labelled_distance_is_said_to_ignore_the_sign():
    page = opened(view="zero", W="threshold", strips="CAEBD")
    found = results(page)
    box = np.ix_(found["cut"].rows, found["cut"].columns)
    assert (found["original"] - found["shuffled"])[box].sum() < 0
    assert "ignoring its sign" in words(page)


@pytest.mark.parametrize("view", ["aldous-hoover", "mixture", "two-maps", "cut"])
def test_a_view_with_its_own_graphon_says_that_it_does_not_use_the_typed_one(view):
    page = move(opened(view="maps", W="formula", formula="u*v/2"), view=view)
    assert "does not use your formula" in words(page)
    assert results(move(page, view="zero"))["W"].name == "u*v/2"
