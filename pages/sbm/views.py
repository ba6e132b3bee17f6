from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

import netmodels as nm
from netmodels_app import ui
from netmodels_app.parts import block_figures
from netmodels_app.parts import blocks as shared
from netmodels_app.parts.blocks import number
from netmodels_app.parts.stages import Stages
from netmodels_app.ui.inputs import MAX_SEED

from . import exercises, figures, steps

PUZZLE_NODES = 24
TABLES = {"both": "B̂ and all three scores", "estimate": "B̂ alone", "score": "The algorithm's score"}
_AFRESH = {"groups": None, "reveal": None}
_TIE = 1e-6

_scores = ui.cached(steps.all_scores)


class Subject(NamedTuple):
    """The network that the controls describe. A real one has no model and no density."""

    G: nm.Network
    model: nm.Model | None
    density: float | None
    k: int
    seed: int
    solid: bool
    shuffled: bool


def _subject(with_matrix: bool) -> Subject:
    with ui.controls():
        seed = ui.seed()
        network = shared.network_choice()
        if network == ui.SIMULATED:
            n, shares, B = shared.block_settings()
            density = ui.slider("density", "Density, ρ", 0.01, 1.0, 1.0, 0.01, help="Multiplies B.")
        else:
            G = ui.real_network(network)
            k = shared.groups_to_find(G)
        shuffled = with_matrix and ui.toggle("shuffle", "Shuffle the nodes")
        with ui.more():
            solid = ui.toggle("3d", "Embedding in 3-D")
    if network != ui.SIMULATED:
        return Subject(G, None, None, k, seed, solid, shuffled)
    model, G = steps.simulate(n, shares, B, density, seed)
    return Subject(G, model, density, len(B), seed, solid, shuffled)


def blocks() -> None:
    subject = G, model, _, k, seed, solid, shuffled = _subject(with_matrix=True)
    simulated = model is not None
    if model is None:
        found = ui.call(nm.cluster, "found")(G, k, rng=seed)
        model = ui.call(nm.fit_sbm, "model")(G, labels=found)
    matrix, mean = shared.matrices(G, model, shuffled, shared.darkest(G, simulated))
    drawing = block_figures.network(G, model.labels, simulated, shuffled)
    third = {"embedding": _clustered(subject).chart} if solid else {"mean": mean}
    ui.charts({"network": drawing, "matrix": matrix} | third, height=390, widths=[1.05, 1, 1])

    order = (
        "Shuffling renames the nodes, so it changes the pictures but not the network."
        if shuffled
        else "With one block, every pair has the same mean."
        if k == 1
        else "With the nodes sorted by block, the mean $P$ is constant on each tile of a "
        f"{k} × {k} grid."
    )
    count = steps.count_edges(G)
    edges = f"**{count:,}** edge{'s' * (count != 1)}"
    ui.findings(edges=count)
    if simulated:
        expected = steps.expect_edges(model)
        ui.caption(
            f"A line in the drawing is a filled cell of $A$: point at a node or a cell to see it "
            f"in both. {order} This sample has {edges}, and the model expects "
            f"{expected:,.{0 if expected >= 100 else 1}f}."
        )
        ui.findings(expected_edges=expected)
    else:
        ui.caption(
            f"This network has {G.n:,} nodes and {edges}, and its blocks "
            "are estimated by clustering. The fitted mean of a pair is the average of $A$ over its "
            f"two blocks. {order}"
        )
    ui.exercise(exercises.order, G)
    ui.exercise(exercises.clump, model)


class Clustered(NamedTuple):
    chart: go.Figure
    model: nm.Model
    found: np.ndarray
    verdict: str


def _clustered(subject: Subject) -> Clustered:
    """Run k-means on the embedding, and draw and score that very result."""
    G, model, density, k, seed, solid, _ = subject
    d = min(max(k, 3 if solid else 2), G.n)
    X, found = steps.spectral_clustering(G, k, d, seed)
    verdict = "has no known groups to be scored against"
    if G.labels is not None:
        found, wrong, ari = shared.score(G, found)
        ui.findings(wrong=wrong, ari=ari)
        verdict = (
            f"misplaces {shared.out_of(wrong, G)}. Its adjusted Rand index is "
            f"{round(ari, 2) + 0:.2f}, where guessing gives 0 and perfection 1"
        ).replace("-", "−")
    if model is None:
        model = ui.call(nm.fit_sbm, "model")(G, labels=found)
    return Clustered(figures.embedding(G, X, found, model, solid, density), model, found, verdict)


def spectrum() -> None:
    subject = _subject(with_matrix=False)
    G, k = subject.G, subject.k
    embedding, model, found, verdict = _clustered(subject)
    seen = ui.call(nm.theory.compare, "seen")(G, model)
    eigenvalues = nm.plots.spectrum(seen.eigenvalues, expected=seen.expected, bulk=seen.bulk)
    if G.labels is None:
        groups = block_figures.network(G, found, simulated=False)
    else:
        groups = block_figures.confusion(found, G.labels, G.group_names, "Found by k-means")
    ui.charts(
        {"eigenvalues": eigenvalues, "embedding": embedding, "found": groups},
        height=380,
        widths=[1, 1.25, 0.85],
    )
    drawn = 3 if subject.solid else 2
    part = f" ({drawn} are drawn)" * (k > drawn)
    clustering = (
        f"**k-means** on the {k} leading dimensions of the embedding{part} {verdict}."
        if k > 1
        else shared.ONE_BLOCK
    )
    ui.caption(f"{shared.spectrum_note(seen, subject.model is not None)} {clustering}")
    ui.findings(rank=len(seen.expected), visible=seen.visible, bulk=seen.bulk)
    ui.fixed_exercises("noise", "negative")


def find() -> None:
    with ui.controls():
        seed = ui.hidden_number("seed", 0, MAX_SEED, 0, "Seed")
        ui.button("New network", sets=_AFRESH, adds={"seed": 1})
        climb = ui.choice("climb", "The algorithm raises", figures.SCORES)
        with ui.more():
            first = ui.slider("first", "Nodes in the first true group", 2, PUZZLE_NODES - 2, 8)
            B = ui.matrix("truth", "True edge probabilities, B", np.eye(2), blame=["B"])
            shown = ui.choice("tables", "Tables", TABLES)
    G = steps.hide_groups([first, PUZZLE_NODES - first], B, seed)
    if not G.n_edges:
        raise nm.InputError("This network has no edges. Raise the True edge probabilities.", "B")
    clicked = ui.clicked_groups("groups", G.n, 2)
    groups = np.abs(clicked)  # an uncoloured node, −1, counts as group 1
    edges, pairs, scores = steps.judge(G, groups)
    started = bool(np.ptp(groups))
    node, gain = steps.best_move(G, groups, climb) if started else (0, 0.0)

    with ui.toolbar():
        # The seed is the present groups, so each press gives another split.
        random = np.random.default_rng([seed, *groups]).permutation(G.n) % 2
        step = np.where(np.arange(G.n) == node, 1 - groups, clicked) if started else random
        ui.button(
            "Let the algorithm take one step",
            sets={"groups": ui.groups_text(step)},
            disabled=started and gain <= 0,
            primary=True,
        )
        ui.button("Split at random", sets={"groups": ui.groups_text(random)})
        ui.button("Clear", sets=_AFRESH)
        revealed = ui.toggle("reveal", "Reveal the true groups")

    misplaced, wrong = steps.against_truth(G, groups)
    true_scores = _scores(G, np.asarray(G.labels))
    against = {"Truth": true_scores} if revealed else {"One group": _scores(G, np.ones(G.n, int))}
    tables = {
        "estimate": figures.estimate_table(edges, pairs),
        "score": figures.score_table(
            {"Yours": scores} | against, figures.SCORES if shown == "both" else [climb]
        ),
    }
    ui.charts(
        {
            "network": figures.board(G, misplaced if revealed else misplaced[:0]),
            "matrix": nm.plots.adjacency(G, groups, title="A, sorted by your groups"),
            "scores": "\n\n".join(tables.values()) if shown == "both" else tables[shown],
        },
        height=360,
        widths=[1, 1.15, 1.05],
    )

    name = figures.SCORES[climb].replace("Mod", "mod")
    if revealed:
        ahead = bool(wrong) and scores[climb] >= true_scores[climb] - _TIE
        ui.caption(
            f"You have misplaced **{wrong} of {G.n}** nodes{' (ringed)' * bool(wrong)}. "
            f"The true groups have {first} and {G.n - first} nodes, with edge probabilities "
            f"{B[0][0]:g} and {B[1][1]:g} inside and {B[0][1]:g} between."
            + f" Yet your {name} is at least the truth's, so it cannot single the truth out."
            * ahead
        )
    else:
        ui.caption(
            "One click puts a node in group 0 (blue), and another in group 1 (orange). Uncoloured "
            "nodes count as group 1, so it is enough to colour one group. "
            + _next_step(name, gain if started else None)
        )
    solved = scores["sbm"] >= true_scores["sbm"] - _TIE and started
    ui.findings(**scores, wrong=wrong, local_maximum=started and gain <= 0, solved=solved)
    ui.fixed_exercises("estimate", "isolated", "opposites")


def _next_step(score: str, gain: float | None) -> str:
    if gain is None:
        return "The algorithm starts from a random split, and then moves one node at each step."
    if gain > 0:
        return f"The best move of one node would raise the {score} by **{number(gain)}**."
    return f"No move of one node raises the {score}, so this is a **local maximum**."


def why() -> None:
    with ui.controls():
        seed = ui.seed()
        n = ui.slider("nodes", "Nodes, n", shared.FEWEST_NODES, 300, 200, 2)
        p = ui.slider("p", "Inside a block, p", 0.02, 0.98, 0.3, 0.01)
        q = ui.slider("q", "Between blocks, q", 0.02, 0.98, 0.16, 0.01)
    model, G = steps.simulate(n, [1, 1], [[p, q], [q, p]], 1, seed)
    Stages(G, model, seed, scaled=False).show()
    ui.exercise(exercises.quadruple, p, q)
    ui.exercise(exercises.swap_p_and_q, p, q)
