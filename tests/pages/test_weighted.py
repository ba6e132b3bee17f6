"""What /weighted says, against answers worked out without it."""

from fractions import Fraction

import numpy as np
import pytest

import netmodels as nm
from netmodels.laws import LAWS
from pages.weighted.steps import keep_heaviest
from tests.pages.driver import exercises, gathered, move, open_page, results, words


def recovered(page):
    return gathered(page).findings["from_weights"]


def before_and_after(preset):
    found = gathered(open_page("weighted", preset=preset)).findings
    return found["from_weights"], found["from_cut"]


def test_the_page_opens_where_every_law_works_with_one_pattern_of_means():
    page = open_page("weighted")
    pattern = results(page)["model"].mean()
    for seed, law in enumerate(LAWS):
        mean = results(move(page, law=law, seed=0))["model"].mean()
        is_forced = law in ("bernoulli", "geometric", "signed")
        assert np.allclose(mean / mean.max(), pattern / pattern.max())
        assert np.allclose(mean, pattern) != is_forced == ("here, not" in words(page)), law
        assert recovered(move(page, seed=seed)) >= 0.9, law


def test_only_a_view_or_a_preset_changes_the_view_that_opens():
    assert gathered(open_page("weighted", law="normal")).view == "laws"
    assert gathered(open_page("weighted", preset="counts")).view == "threshold"


def test_the_view_of_thresholds_keeps_its_released_defaults():
    state = gathered(open_page("weighted", view="threshold", law="normal")).state
    expected = {"contrast": "0.4", "k": "3", "n": "120", "keep": "60", "view": "threshold"}
    assert expected.items() <= state.items()


def test_a_failure_is_explained_and_the_advice_works():
    page = open_page("weighted", view="threshold", law="bernoulli")
    signal = nm.theory.mean_embedding(results(page)["model"]).eigenvalues[1:].mean()
    said = float(gathered(page).captions[0].split("blocks is about ")[1].split()[0])
    assert recovered(page) < 0.6 and said == pytest.approx(signal, 0.05)
    assert "move *Contrast*" in words(page)
    assert "raise *Scale*" not in words(page)  # ρ is at its end
    assert recovered(move(page, contrast=0.85)) > 0.9 and "To get there" not in words(page)
    page = open_page("weighted", view="threshold", law="exponential", contrast=0.2)
    before = recovered(page)
    assert "To get there" in words(page) and "raise *Scale*" not in words(page)
    assert recovered(move(page, **{"rho-exponential": 10})) == before


@pytest.mark.parametrize("preset", ["counts", "non-zero", "camps", "signs"])
def test_thresholding_loses_what_the_weights_show(preset):
    from_weights, from_cut = before_and_after(preset)
    assert from_weights > 0.95 and from_cut < 0.7


def test_the_other_presets_make_their_points():
    from_weights, from_cut = before_and_after("binary")
    assert from_weights == from_cut > 0.9
    from_weights, from_cut = before_and_after("outliers")
    assert from_cut > from_weights
    assert max(before_and_after("drowned")) < 0.5


@pytest.mark.parametrize("law", LAWS)
def test_what_any_contact_loses_follows_from_the_weights(law):
    page = open_page("weighted", view="threshold", law=law, keep=100, n=20)
    G, binary = results(page)["G"], results(page)["binary"]
    lost = "None" if G.is_binary else "All" if binary.n_edges == 190 else "Some"
    assert exercises(page)["any_contact"].answer == lost


def test_thresholding_keeps_the_heaviest_and_ties_together():
    G = nm.selection.planted("normal", 2, n=100, rng=0).sample(rng=0)
    binary, cut = keep_heaviest(G, 0.2)
    assert binary.n_edges == 0.2 * 4950 and (G.dense()[binary.dense() > 0] > cut).all()
    signs = nm.selection.planted("signed", 2, rng=0).sample(rng=0)
    assert np.array_equal(keep_heaviest(signs, 0.1)[0].dense(), signs.dense() > 0)
    assert keep_heaviest(nm.Network(np.zeros((3, 3))), 0.5)[0].n_edges == 0


def test_signed_weights_get_a_diverging_scale_that_no_slider_changes():
    page = open_page("weighted", preset="enemies")
    ticks = gathered(page).charts["matrix"].data[0].colorbar.ticktext
    low, middle, high = (float(tick.lstrip("≥")) for tick in ticks)
    assert (low, middle) == (-high, 0)
    weaker = gathered(move(page, **{"rho-normal": 0.2})).charts["matrix"]
    assert weaker.data[0].colorbar.ticktext == ticks


def test_no_contrast_is_one_block():
    for view in ("laws", "ndfa", "threshold"):
        assert "one block" in words(open_page("weighted", view=view, contrast=0))


@pytest.mark.parametrize(
    ("bridge", "groups", "Q", "best"),
    [
        (2, "000000", 0, False),
        (2, "000111", Fraction(8 - 5 + 2, 14), True),
        (2, "001122", (6 - Fraction(136, 40) + 2) / 14, False),
        (4, "001122", (8 - Fraction(216, 48) + 2) / 16, True),
        (-3, "000111", (8 - 4 + Fraction(98, 28)) / 15, True),
    ],
)
def test_signed_modularity_worked_by_hand(bridge, groups, Q, best):
    page = open_page("weighted", view="modularity", bridge=bridge, groups=groups)
    (m_plus, _, *plus), (m_minus, _, *minus) = (results(page)[s] for s in ("friends", "enemies"))
    from_the_table = (plus[0] - plus[1] - minus[0] + minus[1]) / (m_plus + m_minus)
    found = gathered(page).findings
    assert [found["modularity"], from_the_table] == pytest.approx([float(Q)] * 2, abs=1e-12)
    assert found["solved"] == best and f"= {float(Q):.3f}" in words(page)


@pytest.mark.parametrize(("law", "spills"), [("geometric", True), ("normal", False)])
def test_the_caption_admits_noise_beyond_the_bulk(law, spills):
    settings = {"law": law, "k": 5, "contrast": 0.6, "n": 120}
    page = open_page("weighted", view="ndfa", stage="eigenvalues", **settings)
    noise = results(page)["G"].dense() - results(page)["model"].mean()
    assert (np.linalg.norm(noise, 2) > 1.2 * gathered(page).findings["bulk"]) == spills
    assert ("rough guide" in words(page)) == spills


def test_a_share_short_of_all_is_not_rounded_up_to_all():
    page = open_page("weighted", view="laws", law="signed", seed=5)
    assert 0.995 <= recovered(page) < 1
    assert "**99.5%**" in words(page)


def test_eigenvectors_with_nearly_equal_eigenvalues_are_said_to_mix():
    settings = {"law": "normal", "rho-normal": 3, "contrast": 1, "k": 5, "n": 200, "seed": 6}
    page = open_page("weighted", view="ndfa", stage="eigenvector", **settings)
    values, vectors = np.linalg.eigh(results(page)["model"].mean())
    overlaps = (vectors[:, -5:].T @ results(page)["U"][:, 1]) ** 2
    assert values[-5] > 1.2 * 2 * 200**0.5 and overlaps[-2] < 0.6 < 0.8 < overlaps.sum()
    assert "a mixture of" in words(page) and "stays near it" not in words(page)
