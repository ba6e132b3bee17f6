import numpy as np
import plotly.graph_objects as go

import netmodels as nm
from netmodels.clustering import recovery
from netmodels.plots.style import percent
from netmodels_app import ui
from netmodels_app.parts.blocks import number

from . import exercises, experiments, figures, steps
from .experiments import METHODS, STANDARD

MOST = figures.GRID[-1]
NETWORKS = {ui.SIMULATED: "Simulated", "polblogs": "Political blogs", "karate": "Karate club"}
MATRICES = {"regularized": "Regularised", "adjacency": "Adjacency"}
APART = (
    " With b = 0 no edge joins the blocks, so the eigenvector is zero on one of them. A zero has "
    "no sign, and counts as a coin toss."
)
HUB_LEFT_OUT = " The mean's eigenvalues and the band both leave out the hub, which changes them."
GRAPHS_PER_POINT = 5
MOST_STEPS = 60


def phases() -> None:
    with ui.controls():
        seed, (a, b), (n, hub), method = ui.seed(), _rates(), _size(), _method()
    _, G = steps.simulate(n, a, b, hub, seed)
    errors_chart, wrong, explanation = _errors(G, method, seed, figures.reach(max(a, b) / 2))
    ratio, gap, needed = steps.thresholds(n, a, b)
    phase = recovery.phase(n, a, b)
    verdict = _verdict(phase, ratio, gap, needed, _has_hub(a, b, hub))
    surprise = {"impossible": wrong < 0.45 * n, "partial": not 0 < wrong < 0.45 * n}
    blurred = " At this size the thresholds are blurred, and a method can also fall short of them."

    def draw(runs: ui.Runs) -> None:
        charts = {"phases": figures.phase_diagram(runs, n, a, b), "errors": errors_chart}
        ui.charts(charts, height=385, widths=[1.15, 1], clicks={"phases": ["a", "b"]})
        ui.caption(f"{verdict} {explanation}{blurred * surprise.get(phase, wrong > 0)}")

    # Everyone shares the opening sweep. One for each move of a slider would flood the pool.
    opening = (n, method, hub, seed) == (1000, "auto", 0, 0)
    settings = {"n": n, "method": method, "hub": hub, "seed": seed}
    grid = {"b": figures.GRID, "a": figures.GRID}
    ui.sweep(experiments.trial, grid, draw, fixed=settings, start=opening)
    ui.findings(ratio=ratio, phase=phase, wrong=wrong, correct=1 - wrong / n)
    ui.exercise(exercises.prospects, n, a, b)
    ui.exercise(exercises.more_edges, a, b)


def spectrum() -> None:
    with ui.controls():
        seed, (a, b), (n, hub) = ui.seed(), _rates(), _size()
    _, G = steps.simulate(n, a, b, hub, seed)
    values, expected, bulk = steps.eigenvalues(G, a, b)
    vector, correct = steps.spectral(G, regularised=False)
    ui.charts(
        {
            "matrix": figures.edges(G),
            "eigenvalues": nm.plots.spectrum(values, expected=expected, bulk=bulk),
            "eigenvector": figures.vector_by_node(vector, G.labels, "Eigenvector 2", correct),
        },
        height=370,
    )
    signal, half_edge, outside = steps.against_bulk(values, expected, bulk)
    ui.caption(
        f"The blocks give the mean an eigenvalue of size |a − b|/2 = **{signal:g}**. To emerge "
        f"from the noise, it must pass half of the bulk's edge, **{half_edge:.2f}**. Of the ten "
        f"largest eigenvalues, {outside} {'is' if outside == 1 else 'are'} outside the band. The "
        "band is exact only when degrees grow faster than log n. In a sparser graph, nodes of high "
        "degree push noise past it and can hide the blocks' eigenvalue."
        + HUB_LEFT_OUT * _has_hub(a, b, hub)
        + _apart(vector, G, a, b)
    )
    ui.findings(signal=signal, bulk=bulk, outside=outside, correct=correct)
    ui.exercise(exercises.swap, a, b)


def growth() -> None:
    with ui.controls():
        a, b = _rates()
        ui.note("These are the values at n = 1,000. From there they stay fixed, or grow with n.")
    sizes, shares, fixed_share = steps.vote_errors(a, b)
    _, gap, needed = steps.thresholds(1000, a, b)
    ui.charts(
        {"share": figures.growth(sizes, shares), "number": figures.growth(sizes, shares, True)},
        height=370,
    )
    phase = recovery.phase(1000, a, b)
    fixed = (
        "the graph stays below the threshold, and **not even detection** is possible: no method is "
        "told the neighbours' blocks"
        if phase == "impossible"
        else f"even this vote misplaces a fixed share, {number(100 * fixed_share, 2)}%, so there "
        "is **detection** and no more"
    )
    ui.caption(
        "With a = b the edges say nothing about the blocks, however the degrees grow."
        if a == b
        else f"With fixed degrees {fixed}. With degrees that grow like log n, recovery is "
        f"**{'exact' if phase == 'exact' else 'almost exact, but not exact'}**, as |√a − √b| = "
        f"{gap:.2f} is {'above' if phase == 'exact' else 'below'} √(2 log 1000) = "
        f"{needed:.2f}. With (log n)² it is **exact** in the end, though that "
        "can take a far larger n than is shown."
    )
    ui.findings(share=fixed_share, phase=phase)
    ui.exercise(exercises.more_nodes, a, b)
    ui.fixed_exercises("almost_exact")


def methods() -> None:
    with ui.controls():
        G, seed = _one_graph()
        method = _method()
    errors = ui.pooled(steps.compare, when=G.n > 100)(G, seed)
    # The largest degrees would squeeze everyone else into a corner.
    reach = figures.reach(float(np.quantile(G.degrees, 0.9)) / 2)
    errors_chart, wrong, explanation = _errors(G, method, seed, reach)
    ui.charts(
        {"methods": figures.method_bars(errors, G.n, method), "errors": errors_chart},
        height=400,
        widths=[1.2, 1],
        clicks={"methods": ["method"]},
    )
    fewest, most = min(errors.values()), max(errors.values())
    spread = f"between **{fewest:,}** and **{most:,}**" if fewest < most else f"**{most:,}**"
    ui.caption(
        f"On the same graph the methods misplace {spread} nodes. Click a bar to see a method's "
        f"errors. {explanation}"
    )
    ui.findings(wrong=wrong, fewest=fewest, most=most)
    ui.fixed_exercises("isolated_nodes")


def hubs() -> None:
    with ui.controls():
        G, _ = _one_graph()
        ridge = ui.slider("tau", "τ, in mean degrees", 0.0, 5.0, 1.0, 0.05)
    vectors, held = steps.three_vectors(G, ridge)
    top = f"{G.n // 100} largest entries hold" if G.n >= 200 else "largest entry holds"
    titles = ("Adjacency", "Laplacian", "Regularised")
    charts = {
        title.lower(): figures.vector_by_degree(vector, G, title)
        for title, vector in zip(titles, vectors, strict=True)
    }
    ui.charts(charts, height=385)
    ui.caption(
        "This graph has no edges, so every vector is an eigenvector and none means anything."
        if not G.n_edges
        else "The second eigenvector should put one block above zero and the other below. It is "
        "**localised** if a few nodes hold most of its squared length. The "
        f"{top} **{percent(held[0])}** for the adjacency matrix, which can localise on hubs; "
        f"**{percent(held[1])}** for the Laplacian, which divides by degree and can localise on "
        f"small components; and **{percent(held[2])}** with τ added to every degree."
    )
    ui.findings(adjacency=held[0], laplacian=held[1], regularised=held[2])
    ui.fixed_exercises("star")


def beliefs() -> None:
    with ui.controls():
        step = ui.slider("step", "Step", 0, MOST_STEPS, 0)
        ui.button("Next step", sets={"step": step + 1}, disabled=step == MOST_STEPS, primary=True)
        a, b = _rates()
        missing = ui.toggle("missing", "Count the missing edges", True)
        matrix = ui.choice("matrix", "Spectral method", MATRICES, buttons=True)
        seed = ui.seed()
        with ui.more():
            n, hub = _size()
    model, G = steps.simulate(n, a, b, hub, seed)
    history, correct, claimed = steps.propagate(G, model, missing, MOST_STEPS, seed)
    vector, rival = steps.spectral(G, regularised=matrix == "regularized")
    last = len(history) - 1
    now = min(step, last)
    correct_now, claimed_now, in_one_block = steps.at_step(history, correct, claimed, now)
    ui.charts(
        {
            "beliefs": figures.beliefs(history[now], G.labels, correct_now, missing),
            "eigenvector": figures.vector_by_node(vector, G.labels, MATRICES[matrix], rival),
            "accuracy": figures.progress(correct[: now + 1], claimed[: now + 1], rival, MOST_STEPS),
        },
        height=370,
    )
    below = " Up to the detection threshold, beliefs in a large graph fade to ½."
    outlook = (
        below * (recovery.signal_to_noise(a, b) <= 1)
        if missing
        else _without_missing_edges(a, b, in_one_block)
    )
    ui.caption(
        "Each node starts near ½, with a little noise to break the tie. The method knows a and b, "
        "but no node's block. Will the noise die out or grow? Predict, then press **Next step**."
        if step == 0
        else f"At step {now}{', where it stops changing' * (step > last)}, belief propagation "
        f"places **{percent(correct_now, 1)}** of the nodes correctly, and its own "
        f"probabilities predict **{percent(claimed_now, 1)}**. The eigenvector's signs place "
        f"**{percent(rival, 1)}**. They need no a or b, but give no probabilities."
        + outlook
        + _apart(vector, G, a, b)
    )
    ui.findings(correct=correct_now, claimed=claimed_now, spectral=rival, in_one_block=in_one_block)
    ui.exercise(exercises.one_neighbour, a, b)


def crossing() -> None:
    with ui.controls():
        seed = ui.seed()
        degree = ui.slider("degree", "Mean degree, (a + b)/2", 2, 20, 4)
        n, hub = _size()
        shown = list(METHODS) if ui.toggle("all", "Show all seven methods") else STANDARD
    threshold = steps.detection_threshold(degree)

    def draw(runs: ui.Runs) -> None:
        ui.charts({"accuracy": figures.crossing(runs, degree, shown)}, height=385)
        ui.caption(
            f"At this mean degree the threshold is a − b = **{threshold:.2f}**. To its left, in a "
            "large graph with no hub, every method is close to guessing. A good method starts to "
            "rise at the threshold, and a poor one later. Each point averages up to "
            f"{GRAPHS_PER_POINT} graphs."
        )

    grid = {"seed": range(seed, seed + GRAPHS_PER_POINT), "gap": experiments.gaps_to_try(degree)}
    opening = (n, degree, hub, seed) == (1000, 4, 0, 0)
    settings = {"n": n, "degree": degree, "hub": hub}
    ui.sweep(experiments.race, grid, draw, fixed=settings, start=opening)
    ui.findings(threshold=threshold)
    ui.exercise(exercises.denser, degree)


def _rates() -> tuple[float, float]:
    return (
        ui.slider("a", "Inside blocks, a", 0.0, MOST, 12.25, 0.25),
        ui.slider("b", "Across blocks, b", 0.0, MOST, 2.25, 0.25),
    )


def _size() -> tuple[int, int]:
    help = "Node 0 gets about this many edges."
    return (
        ui.slider("n", "Nodes, n", 400, 2000, 1000, 100),
        ui.slider("hub", "Degree of one hub", 0, 200, 0, 10, help=help),
    )


def _method() -> str:
    return ui.choice("method", "Method", METHODS, "auto")


def _has_hub(a: float, b: float, hub: int) -> bool:
    return hub > (a + b) / 2 > 0


def _apart(vector: np.ndarray, G: nm.Network, a: float, b: float) -> str:
    # Small components in both blocks can share an eigenvalue, and then the vector covers both.
    on_both = all(vector[G.labels == block].any() for block in (0, 1))
    return APART * (a > b == 0 and not on_both)


def _verdict(phase: str, ratio: float, gap: float, needed: float, has_hub: bool) -> str:
    """Where (a, b) lies against the thresholds. Only that for exact recovery depends on n."""
    plain = " with no hub" * has_hub
    detection = f"(a − b)² / 2(a + b) = {ratio:.2f}"
    side = "above" if phase == "exact" else "below"
    exact = f"|√a − √b| = {gap:.2f} is {side} √(2 log n) = {needed:.2f}"
    return {
        "impossible": f"Here {detection} is at most 1, so in a large graph{plain} **no method "
        "beats guessing**.",
        "partial": f"Here {detection} is above 1 and {exact}, so **detection is possible but exact "
        "recovery is not**.",
        "exact": f"Here {exact}, so at this n the blocks are far enough apart for "
        "**exact recovery**.",
    }[phase]


def _without_missing_edges(a: float, b: float, in_one_block: float) -> str:
    text = (
        " With the missing edges left out, the larger block found holds "
        f"**{percent(in_one_block, 1)}** of the nodes."
    )
    if a > b:
        text += " Each edge favours agreement, and nothing now counts against all nodes agreeing."
    elif a < b:
        text += (
            " Each edge favours disagreement, and nothing now stops all nodes from changing block "
            "together at each step."
        )
    return text


def _one_graph() -> tuple[nm.Network, int]:
    """The controls that choose a simulated or a real network, that network, and the seed."""
    seed, network = ui.seed(), ui.choice("network", "Network", NETWORKS)
    if network != ui.SIMULATED:
        return ui.real_network(network), seed
    (a, b), (n, hub) = _rates(), _size()
    return steps.simulate(n, a, b, hub, seed)[1], seed


def _errors(G: nm.Network, method: str, seed: int, reach: int) -> tuple[go.Figure, int, str]:
    """The chart of a method's errors, their number, and a sentence on where they fall."""
    misplaced, wrong = ui.pooled(steps.find, when=G.n > 1_000)(G, method, seed)
    own, other, misled = steps.neighbours(G)
    sentence = f"{METHODS[method]} misplaces **{wrong:,}** of {G.n:,} nodes"
    if wrong:
        sentence += (
            f", and for {np.sum(misplaced & misled):,} of them the neighbours' true blocks are "
            "tied or point the wrong way"
        )
    return figures.votes(own, other, misplaced, method, reach), wrong, sentence + "."
