from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

import netmodels as nm
from netmodels.laws import LAWS
from netmodels.plots.style import percent
from netmodels.selection.simulation import SCALES, greatest_contrast
from netmodels_app import ui
from netmodels_app.parts import block_figures, planted
from netmodels_app.parts.blocks import FEWEST_NODES, guessing, listed, number
from netmodels_app.parts.stages import Stages
from netmodels_app.ui import address

from . import exercises, figures, steps

MOST_NODES = 300
PUZZLE_GROUPS = 3
_GOOD = 0.9  # with fewer nodes right than this share, the caption says why
_NOISE_GROWS_WITH_RHO = ("geometric", "exponential", "uniform")  # as fast as the mean does
_FORCED_BY = {  # by the law, and whether ρ had to fall
    ("bernoulli", True): "The mean of 0s and 1s is at most 1.",
    ("geometric", False): "Every weight is at least 1, and so must every mean be.",
    ("signed", True): "The mean of −1s and 1s is at most 1.",
}


class Settings(NamedTuple):
    law: str
    k: int
    contrast: float
    rho: float
    n: int
    seed: int

    @property
    def colours(self) -> tuple[float, bool]:
        """The `top` and `root` of a colour scale that no slider changes."""
        signed = LAWS[self.law].mean_range[0] < 0
        return min(SCALES[self.law].high, 3) if signed else SCALES[self.law].high, not signed


def _settings() -> Settings:
    seed = ui.seed()
    law = planted.law_choice()
    contrast = planted.contrast_slider(law)
    rho = _one_scale(law)
    n = ui.slider("n", "Nodes, n", FEWEST_NODES, MOST_NODES, 120, 2)
    k = ui.slider("k", "Blocks, K", 2, planted.MOST_BLOCKS, 3)
    return Settings(law, k, contrast, rho, n, seed)


def _allowed(rho: float, law: str) -> float:
    return min(max(rho, SCALES[law].low), SCALES[law].high)


def _wanted_scale(law: str) -> float:
    """The ρ that the visitor chose under an earlier law, or 0 if they have chosen none."""
    wanted = ui.hidden_number("rho", 0.0, max(each.high for each in SCALES.values()), 0.0)
    state = address.state()
    for other in [name for name in SCALES if name != law and f"rho-{name}" in state]:
        low, usual, high, _ = SCALES[other]
        left_at = ui.hidden_number(f"rho-{other}", low, high, usual)
        del state[f"rho-{other}"]
        if wanted and left_at != _allowed(wanted, other):  # it moved just before the law changed
            wanted = left_at
    return wanted


def _one_scale(law: str) -> float:
    """The slider for ρ, which keeps its value from law to law as far as each allows."""
    wanted, state = _wanted_scale(law), address.state()
    if wanted:
        state.setdefault(f"rho-{law}", address.encode(_allowed(wanted, law)))
    rho = planted.scale_slider(law)
    if wanted and rho == _allowed(wanted, law) != wanted:
        low, _, high, _ = SCALES[law]
        limits = f"With this law it runs from {low:g} to {high:g}."
        reason = _FORCED_BY.get((law, rho < wanted), limits)
        ui.note(f"ρ is {rho:g} here, not {wanted:g}, so the means change. {reason}")
    else:
        wanted = rho
    state["rho"] = address.encode(wanted)
    return rho


def _why_it_fails(settings: Settings, model: nm.Model, right: float) -> str:
    """Set the blocks' eigenvalue against the noise, and name the controls that would help."""
    if right >= _GOOD:
        return ""
    law, k, contrast, rho, n, _ = settings
    signal = rho * abs(contrast) * float(model.theta @ model.theta) / k
    remedies = {
        "move *Contrast* farther from 0": abs(contrast) < greatest_contrast(law),
        "raise *Scale*": law not in _NOISE_GROWS_WITH_RHO and rho < SCALES[law].high,
        "raise *Nodes*": n < MOST_NODES,
        "lower *Blocks*": k > 2,
    }
    advice = listed([remedy for remedy, helps in remedies.items() if helps], "or")
    return (
        f" The eigenvalue that separates the blocks is about {number(signal)} in size, and this "
        f"law's noise reaches about ±{number(nm.theory.noise_edge(model))}. nDFA is reliable only "
        "when the first is well above the second." + f" To get there, {advice}." * bool(advice)
    )


_ONE_BLOCK = "With *Contrast* at 0 there is **one block**, and so nothing to recover or to lose."


def laws() -> None:
    with ui.controls():
        settings = _settings()
        shuffled = ui.toggle("shuffle", "Shuffle the nodes")
    model, G = planted.simulate(*settings)
    k, (top, root) = len(model.B), settings.colours
    within, between = steps.weights_by_block(G, model)
    found, right = steps.recover(G, k, settings.seed)
    wrong, guess = block_figures.misplaced(G, found), guessing(model.labels)
    order = (
        block_figures.shuffle(G.n) if shuffled else nm.plots.block_order(model.labels, model.theta)
    )
    labels = None if shuffled else model.labels
    matrix = nm.plots.adjacency(G, labels, order=order, top=top, root=root, title="Weights, A")
    ui.charts(
        {
            "network": block_figures.network(G, model.labels, True, shuffled, wrong),
            "matrix": matrix,
            "weights": figures.weight_distributions(within, between),
        },
        height=360,
    )
    if k == 1:
        ui.caption(_ONE_BLOCK)
    else:
        mean_within, mean_between = steps.average_weights(within, between)
        ui.caption(
            f"The average weight is {number(mean_within)} within blocks and "
            f"{number(mean_between)} between them. nDFA places **{percent(right)}** of the "
            f"nodes rightly, where guessing gives about {guess:.0%}."
            f"{_why_it_fails(settings, model, right)}"
        )
    ui.findings(from_weights=right)
    ui.fixed_exercises("same_mean", "units")


def ndfa() -> None:
    with ui.controls():
        settings = _settings()
    model, G = planted.simulate(*settings)
    if len(model.B) == 1:
        message = "With no contrast there is one block and nothing to find. Move Contrast from 0."
        raise nm.InputError(message)
    Stages(
        G, model, settings.seed, True, *settings.colours, partial(_why_it_fails, settings, model)
    ).show()
    ui.fixed_exercises("uses_the_law", "scale_two_rows")


def threshold() -> None:
    with ui.controls():
        settings = _settings()
        meaning = "The heaviest pairs become edges. At 100%, every weight that is not 0 does."
        keep = ui.slider("keep", "Threshold: pairs to keep, %", 10, 100, 30, 10, help=meaning)
    model, G = planted.simulate(*settings)
    k, seed, guess = len(model.B), settings.seed, guessing(model.labels)
    within, between = steps.weights_by_block(G, model)
    _, right = steps.recover(G, k, seed)
    from_cuts = steps.try_cuts(G, k, seed)
    binary, cut, kept, from_cut = steps.cut_once(G, keep / 100, k, seed)
    order, chosen = nm.plots.block_order(model.labels, model.theta), (kept, from_cut)
    matrix = nm.plots.adjacency(binary, model.labels, order=order, title="Thresholded to 0/1")
    ui.charts(
        {
            "weights": figures.weight_distributions(within, between, cut),
            "thresholded": matrix,
            "recovery": figures.recovery(right, [*from_cuts.values(), chosen], chosen, guess),
        },
        height=350,
    )
    rule = "every non-zero weight" if cut is None else f"only weights above {number(cut)}"
    ui.caption(
        _ONE_BLOCK
        if k == 1
        else f"From the weights, nDFA places **{percent(right)}** of the nodes rightly. With "
        f"{rule} ({percent(kept)} of pairs) as plain edges, it places **{percent(from_cut)}**; "
        f"guessing gives about {guess:.0%}.{_why_it_fails(settings, model, right)}"
    )
    ui.findings(from_weights=right, from_cut=from_cut, kept=kept)
    ui.exercise(exercises.any_contact, settings.law)
    ui.fixed_exercises("can_a_cut_help")


@ui.cached
def _best_modularity(G: nm.Network) -> float:
    # Renaming the groups changes nothing, so node 0 may stay in group 0.
    return max(nm.modularity(G, [0, *rest]) for rest in product(range(PUZZLE_GROUPS), repeat=5))


def modularity() -> None:
    with ui.controls():
        bridge = ui.slider("bridge", "Weight between nodes 2 and 3", -3, 5, 2)
        ui.button("Put everyone in one group", sets={"groups": None})
    G = steps.six_people(bridge)
    groups = np.maximum(ui.clicked_groups("groups", G.n, PUZZLE_GROUPS, [0] * G.n), 0)
    friends, enemies, Q = steps.signed_modularity(G, groups)
    solved = _best_modularity(G) - 1e-9 < Q
    ui.charts(
        {
            "network": figures.six_people(G, PUZZLE_GROUPS),
            "working": figures.working(friends, enemies, Q),
        },
        height=340,
    )
    ui.caption(
        "The table treats the two signs as two networks, and counts a negative weight by its size. "
        f"Your groups have **Q = {number(round(Q, 3))}**. "
        + (
            f"No split into at most {PUZZLE_GROUPS} groups scores higher."
            if solved
            else "Some other split scores higher."
        )
    )
    ui.findings(modularity=Q, solved=solved)
    ui.fixed_exercises("one_group")
