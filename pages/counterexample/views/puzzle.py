"""Fill in the hidden diagonal: it works with three members, and can fail with two."""

import numpy as np

from netmodels.checks import Floats, Ints
from netmodels_app import ui
from netmodels_app.ui.inputs import MAX_SEED

from .. import steps
from ..figures import drawings, tables

MEMBERS = {"2": "Two", "3": "Three", "4": "Four"}


def show() -> None:
    with ui.controls():
        members = int(ui.choice("members", "Members of community ●", MEMBERS, "3", buttons=True))
        linked = ui.toggle("linked", "Links to the other community")
        label = "Your diagonal: " + ", ".join(f"P{digit * 2}" for digit in "₀₁₂₃"[:members])
        typed = ui.vector("diagonal", label, [0] * members, low=0, high=999, step=1.0)
        hint = ui.toggle("hint", "Show a hint")
        seed = ui.hidden_number("seed", 0, MAX_SEED, 0, "Seed")
        ui.button("New puzzle", sets={"diagonal": None}, adds={"seed": 1})
        ui.note("Edges here are counts, so a mean may exceed 1. A zero leaves a cell empty.")
    guess = np.array(typed)
    means = steps.hide(members, linked, seed)
    diagonal = steps.fill_in(means)
    determined = not np.isnan(diagonal).any()
    if determined:
        right, count = steps.mark(typed, diagonal)
        nodes = _three_nodes(means, int(right.argmin()))
        working, caption = _one_answer(means, guess, right, count, nodes, hint)
        ratio = diagonal[1] / diagonal[0]
    else:
        fits, rival = steps.mark_product(typed, means)
        right = np.full(2, fits)
        nodes, ratio = np.array([0, 1, 1]), None
        working, caption = _many_answers(means[0, 1], guess, rival, fits, hint)
    judged = determined or guess.all()
    marks = [("✓" if each else "✗") if judged else "" for each in right]
    ui.charts(
        {
            "mean": tables.puzzle(means, guess, marks, nodes[: 3 * (hint and not right.all())]),
            "candidates": drawings.candidates(means[0, 1] ** 2, ratio, guess),
            "working": working,
        },
        height=380,
        widths=[1.1, 1, 1],
    )
    ui.caption(caption)
    ui.findings(solved=bool(right.all()), determined=determined, right=int(right.sum()))
    ui.fixed_exercises("third_node")


def _three_nodes(means: Floats, i: int) -> Ints:
    j = int(i == 0)
    return np.array([i, j, np.flatnonzero(means[i] * means[j])[0]])


def _one_answer(
    means: Floats, guess: Floats, right: np.ndarray, count: int, nodes: Ints, hint: bool
) -> tuple[str, str]:
    """The working and the caption, where a third node settles the diagonal."""
    i, j, k = nodes.tolist()
    ij, ik, jk = means[i, j], means[i, k], means[j, k]
    working = (
        "**Why the formula works.** If $i$ and $j$ share a community, their rows differ only by "
        r"the factor $\theta_i / \theta_j$. Read that factor off column $k$, and apply it to "
        "column $i$:\n\n"
        r"$\dfrac{P_{ii}}{P_{ij}} = \dfrac{\theta_i}{\theta_j} = "
        r"\dfrac{P_{ik}}{P_{jk}}.$"
    )
    if hint or right.all():
        value = f" = {ij * ik / jk:g}" * bool(right.all())
        working += (
            f"\n\n**For node {i},** take $j = {j}$ and $k = {k}$:\n\n"
            rf"$P_{{{i}{i}}} = {ij:g} \times {ik:g} \,/\, {jk:g}{value}.$"
        )
    if not right.all():
        stuck = (guess[~right] > 0).any() and not hint
        return working, (
            "A network shows only the cells off the diagonal. **Work out each ?** and type it "
            f"under *Your diagonal*. So far **{count} of {len(right)}** are right."
            + " *Show a hint* marks the cells to use."
            * bool(stuck)
        )
    return working, (
        "**Solved, and no other diagonal fits.** An outsider served as the third node. So three "
        "members are needed for a guarantee, and not for every model."
        if len(right) == 2
        else "**Solved, and no other diagonal fits.** The community's own entry of $B$ is "
        "positive, so it supplied the third node itself, and needs no outside links. Now try two "
        "members without any."
    )


def _many_answers(
    mean: float, guess: Floats, rival: Floats, fits: bool, hint: bool
) -> tuple[str, str]:
    """The working and the caption, for two members that are joined only to each other."""
    working = (
        "**The formula fails.** The only third nodes are outsiders, and they give\n\n"
        rf"$P_{{00}} = {mean:g} \times 0 \,/\, 0.$"
        "\n\nThe two rows must still be proportional, but that fixes only the product:\n\n"
        r"$P_{00}\, P_{11} = P_{01}^2" + (f" = {mean**2:g}.$" if hint or fits else ".$")
    )
    if not fits:
        tried = " Yours does not fit." * bool(guess.all())
        return working, (
            f"With two members and no outside links, **find a diagonal that fits**.{tried} Then "
            "ask yourself whether it is the only one."
        )
    first, second = guess
    return working, (
        f"Your diagonal ({first:g}, {second:g}) fits. **But so does ({rival[0]:g}, "
        f"{rival[1]:g})**, and so does every point on the line. Doubling θ₀ and halving θ₁ "
        "changes no pair's mean, so these parameters are not identified."
    )
