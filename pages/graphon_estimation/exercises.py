import numpy as np

import netmodels as nm
from netmodels.graphons import Graphon, StepGraphon
from netmodels_app import ui
from netmodels_app.parts.graphons import number, typed


def memorising(truth: nm.Model) -> ui.Exercise | None:
    P = _probabilities(truth)
    noise = float(np.mean(P * (1 - P)))
    if not noise:
        return None
    return ui.Exercise(
        "Use each cell of A as the estimate of its own probability. What happens to that MSE as n "
        "grows?",
        {
            "It falls to 0": "More nodes bring more pairs, but each is still seen only once. The "
            "error falls only if similar pairs are averaged.",
            "It stays about the same": "A cell with probability p has variance p(1 − p), whatever "
            f"n is. Over these nodes that averages {number(noise, 2)}.",
        },
        "It stays about the same",
        ordered=True,
    )


def one_block(truth: nm.Model) -> ui.Exercise | None:
    P = _probabilities(truth)
    bias, variance = round(float(P.var()), 20), float(np.mean(P * (1 - P))) / len(P)
    if variance / 3 <= bias <= 3 * variance:
        return None
    fact = (
        f"In theory the squared bias is {number(bias, 2)} and the variance {number(variance, 2)}."
    )
    return ui.Exercise(
        "With one block, every pair gets the same estimate: the edge density. Which part of its "
        "error is larger here?",
        {
            "The squared bias": f"{fact} One number misses all the variation in W, if W has any.",
            "The variance": f"{fact} An average over all pairs varies very little, so the variance "
            "is the larger part only when W is almost constant.",
        },
        "The squared bias" if bias > variance else "The variance",
    )


def degree_suffices(W: Graphon) -> ui.Exercise | None:
    # The gallery's formulas tie only by symmetry, which a grid shows. A typed one need not.
    if typed(W):
        return None
    rows, widths = (
        (W.B, W.widths) if isinstance(W, StepGraphon) else (W.grid(64), np.full(64, 1 / 64))
    )
    degrees = rows @ widths
    tied = np.abs(degrees[:, None] - degrees) < 1e-12
    mixed = (tied & (np.abs(rows[:, None] - rows).max(axis=2) > 1e-6)).any()
    fact = (
        "Here some positions have equal expected degrees but connect differently."
        if mixed
        else "Here positions with equal expected degrees have the same row of W."
    )
    return ui.Exercise(
        "Suppose that you knew a node's expected degree in this W exactly. Would that tell you how "
        "it connects to every other position?",
        {
            "Yes": f"{fact} Sort-and-smooth needs that. Even then, it takes a large graph to "
            "separate expected degrees that are close.",
            "No": f"{fact} When different rows share an expected degree, sort-and-smooth can "
            "separate them only by chance, as when one of two cliques happens to be larger.",
        },
        "No" if mixed else "Yes",
    )


def _probabilities(truth: nm.Model) -> np.ndarray:
    return truth.mean()[np.triu_indices(truth.n, 1)]
