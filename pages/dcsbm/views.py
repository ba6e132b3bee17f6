from typing import NamedTuple

import netmodels as nm
from netmodels_app import ui
from netmodels_app.parts import block_figures
from netmodels_app.parts import blocks as shared
from netmodels_app.parts.blocks import number, out_of

from . import exercises, figures, steps

DEGREES = {
    "uniform": "Spread evenly",
    "power-law": "Power law: a long tail",
    "hubs": "Two kinds: 15% are hubs",
    "equal": "All equal: an SBM",
}


class Subject(NamedTuple):
    """The network that the controls describe. A real one has no model."""

    G: nm.Network
    model: nm.Model | None
    k: int
    seed: int


def _subject() -> Subject:
    seed = ui.seed()
    network = shared.network_choice()
    if network != ui.SIMULATED:
        G = ui.real_network(network)
        return Subject(G, None, shared.groups_to_find(G), seed)
    degrees = ui.choice("degrees", "Degree parameters, θ", DEGREES)
    ratio = ui.slider("ratio", "Largest θ over smallest", 1.0, 20.0, 6.0, 0.5)
    n, shares, B = shared.block_settings("B: probabilities when θ = 1")
    model, G = steps.simulate(n, shares, B, degrees, ratio, seed)
    return Subject(G, model, len(B), seed)


def _fitted(G: nm.Network, k: int, seed: int) -> nm.Model:
    found = ui.call(nm.cluster, "found")(G, k, rng=seed)
    # Under the Poisson law no mean is capped, so the matrix keeps its rank.
    return ui.call(nm.fit_dcsbm, "model")(G, labels=found, edges="poisson" if G.is_binary else None)


def rays() -> None:
    with ui.controls():
        G, model, k, seed = _subject()
    with ui.toolbar():
        scaled = ui.toggle("scale", "Rows scaled to length 1")
        shuffled = ui.toggle("shuffle", "Shuffle the nodes")
        solid = ui.toggle("3d", "Embedding in 3-D")
    simulated, model = model is not None, model or _fitted(G, k, seed)
    matrix, _ = shared.matrices(G, model, shuffled, shared.darkest(G, simulated))
    d = min(max(k, 3 if solid else 2), G.n)
    X, found = steps.cluster_rows(G, k, d, scaled, seed)
    verdict = "No groups are known, so the marks show those that k-means finds in these points."
    if G.labels is not None:
        found, wrong, ari = shared.score(G, found)
        ui.findings(wrong=wrong, ari=ari)
        drawn = 3 if solid else 2
        part = f" (in {d} dimensions, of which {drawn} are drawn)" * (d > drawn)
        verdict = f"k-means on these points{part} misplaces {out_of(wrong, G)}."
    colours = found if G.labels is None else model.labels if simulated else G.labels
    ui.charts(
        {
            "network": block_figures.network(G, colours, simulated, shuffled),
            "matrix": matrix,
            "embedding": figures.rows(G, X, found, model, scaled, solid),
        },
        height=350,
        widths=[1, 1, 1.2],
    )
    idea = (
        r"Dividing a row by its length removes $\theta_i$, so without noise each block would "
        "shrink to one point (the crosses)."
        if scaled
        else "The **embedding** draws each node at its row of the leading eigenvectors. Under the "
        r"model, its block sets its direction, a **ray**, and $\theta_i$ how far out it lies."
    )
    ui.caption(f"{idea} {verdict if k > 1 else shared.ONE_BLOCK}")
    ui.fixed_exercises("halve_theta", "who_strays")


def fits() -> None:
    with ui.controls():
        G, model, k, seed = _subject()
    sbm, dcsbm, sbm_wrong, dcsbm_wrong = steps.fit_both(G, k, seed)
    degrees = steps.block_degrees(G, sbm)
    truth, simulated = dcsbm.labels if G.labels is None else G.labels, model is not None
    ui.charts(
        {
            "sbm": figures.partition(G, sbm.labels, truth, simulated, "The SBM's blocks"),
            "dcsbm": figures.partition(G, dcsbm.labels, truth, simulated, "The DCSBM's blocks"),
            "degrees": figures.degree_fit(G, sbm, dcsbm),
        },
        height=380,
        widths=[1.2, 1.2, 1],
    )
    score = (
        f"No true groups are known; the two fits disagree on **{sbm_wrong:,} of {G.n:,}** nodes."
        if G.labels is None
        else f"The SBM misplaces {out_of(sbm_wrong, G)}, and the DCSBM **{dcsbm_wrong:,}**."
    )
    low, high = number(degrees.min()), number(degrees.max())
    spread = low if low == high else f"from {low} to {high}"
    ui.caption(
        f"{score if k > 1 else shared.ONE_BLOCK} The SBM has one expected degree for each block "
        f"({spread}), where the DCSBM has one for each node."
    )
    ui.findings(sbm_wrong=sbm_wrong, dcsbm_wrong=dcsbm_wrong)
    ui.exercise(exercises.what_the_sbm_finds, G, sbm)
    ui.fixed_exercises("one_block")


def mean() -> None:
    with ui.controls():
        G, model, k, seed = _subject()
    simulated, model = model is not None, model or _fitted(G, k, seed)
    matrix, mean_chart = shared.matrices(G, model, False, shared.darkest(G, simulated))
    seen = ui.call(nm.theory.compare, "seen")(G, model)
    eigenvalues = nm.plots.spectrum(seen.eigenvalues, expected=seen.expected, bulk=seen.bulk)
    ui.charts({"mean": mean_chart, "matrix": matrix, "eigenvalues": eigenvalues}, height=350)
    ui.caption(
        r"Inside each block the nodes run from the largest $\theta_i$ to the smallest. Their rows "
        "of $P$ are multiples of one another, so the rank is at most $K$, as in an SBM. "
        + shared.spectrum_note(seen, simulated)
    )
    ui.findings(rank=len(seen.expected), visible=seen.visible, bulk=seen.bulk)
    ui.fixed_exercises("rank")
