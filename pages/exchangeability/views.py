from itertools import permutations

import numpy as np

import netmodels as nm
from netmodels.plots.style import percent
from netmodels_app import ui
from netmodels_app.parts.graphon_figures import picture, picture_values
from netmodels_app.parts.graphons import (
    graphon_choice,
    integrated,
    limit_densities,
    note_unused_graphon,
    number,
    typed,
)

from . import exercises, figures, steps
from .experiments import FIRST_SIZE

PROCESSES = {
    "urn": "Pólya's urn",
    "hidden": "A coin of hidden bias",
    "fair": "A fair coin",
    "sticky": "A sticky coin",
}
RULES = {
    "urn": "The urn starts with one H and one T. Each ball drawn goes back with a copy.",
    "hidden": "The bias is drawn once, uniformly from 0 to 1. Then the flips are independent.",
    "fair": "Every flip is heads with probability ½, whatever came before.",
    "sticky": "The first flip is fair. Each later one repeats the last with probability 0.8.",
}
MODELS = {
    "random": "Blocks drawn at random",
    "fixed": "Blocks fixed: 0, 1 and 2, 3",
    "coins": "A fair coin for each pair",
}
PATHS = ["".join(path) for path in permutations("0123") if path[0] < path[-1]]
MIXTURES = {
    "blocks": "α in blocks, 1 − α between",
    "density": "Every probability is α",
    "single": "Nothing: W is fixed",
}
LEVELS = {"alpha": "α, for the graph", "xi": "u, for the nodes", "lambda": "c, for the pairs"}
MOST_REDRAWS = 999_999
MAPS = {
    "reverse": "Reverse: 1 − u",
    "shuffle": "Shuffle four pieces",
    "fold": "Fold: up, then down",
    "double": "Double: 2u mod 1",
    "triple": "Triple: 3u mod 1",
    "squeeze": "Squeeze half into a fifth",
}
STRIPS = "ABCDE"
STRIP_ORDERS = dict.fromkeys(map("".join, permutations(STRIPS)))
SHUFFLED = "CAEBD"
GROWTHS = {"fixed": "stays fixed", "log": "like log n", "root": "like √n", "dense": "like n: dense"}
SIZES = [FIRST_SIZE, 50, 100, 200, 500, 1000, 2000]


def coins() -> None:
    with ui.controls():
        seed = ui.seed()
        process = ui.choice("process", "How the flips are made", PROCESSES)
        ui.note(RULES[process])
        length = ui.slider("flips", "Flips in a run", 20, 500, 200, 10)
    flips, shares, probabilities = steps.flip(process, length, seed)
    ui.charts(
        {
            "runs": figures.running_shares(flips),
            "ends": figures.final_shares(shares, length),
            "orders": figures.order_bars(probabilities),
        },
        height=430,
        widths=[1.6, 1, 1.1],
    )
    # One unequal pair disproves exchangeability, but only a formula for all orders proves it.
    verdict = {
        "urn": "Any order of k heads in m flips has probability k! (m − k)! / (m + 1)!, so the "
        "urn is **exchangeable**. The bars show the case of 2 heads in 4.",
        "hidden": "Given the bias p, any order of k heads in m flips has probability "
        "$p^k (1-p)^{m-k}$, so the flips are **exchangeable**. The bars show 2 heads in 4.",
        "fair": "Any order of m flips has probability $1/2^m$, so the flips are **exchangeable**, "
        "with a bias that is always ½.",
        "sticky": f"HHTT has probability {number(probabilities['HHTT'])} and HTHT has "
        f"{number(probabilities['HTHT'])}. One unequal pair shows that the flips are **not "
        "exchangeable**.",
    }[process]
    middling = steps.near_half(shares)
    ui.caption(
        f"{verdict} After {length} flips, {percent(middling)} of the runs have a share of heads "
        "from 0.3 to 0.7."
    )
    ui.findings(exchangeable=process != "sticky", middling=middling)
    ui.exercise(exercises.second_head, process)
    ui.exercise(exercises.long_run, process)
    ui.exercise(exercises.imitation, process)


def relabel() -> None:
    with ui.controls():
        model = ui.choice("model", "The random graph", MODELS)
        if model != "coins":
            ui.note("A pair is joined with probability 0.8 within a block, and 0.2 between blocks.")
        path = ui.choice(
            "numbering", "Relabel the path as", {p: "–".join(p) for p in PATHS}, "0213"
        )
    probabilities = steps.weigh_paths(model, PATHS)
    first = PATHS[0]
    ui.charts(
        {
            "network": figures.labelled_path(first, "A path"),
            "relabelled": figures.labelled_path(path, "The path, relabelled"),
            "probabilities": figures.path_bars(probabilities, path),
        },
        height=400,
        widths=[1, 1, 1.5],
        clicks={"probabilities": ["numbering"]},
    )
    verdict = {
        "random": "Every node draws its block in the same way, so its number cannot matter to any "
        "graph: this model is **exchangeable**.",
        "fixed": "Here a node's number gives away its block. The bars differ, so this model is "
        "**not exchangeable**.",
        "coins": "Every graph on four nodes has probability 1/64, so this model is "
        "**exchangeable**.",
    }[model]
    ui.caption(
        f"The first path has probability **{number(probabilities[first])}**, and the relabelled "
        f"one **{number(probabilities[path])}**. {verdict} Click a bar to see its graph."
    )
    ui.findings(exchangeable=model != "fixed", ratio=probabilities[first] / probabilities[path])
    ui.fixed_exercises("equal_bars")


def aldous_hoover() -> None:
    with ui.controls():
        seed, family, redraws, n = _construction_choice()
        middle = ui.choice(
            "middle", "Second chart", {"mean": "Probabilities", "coins": "Coins"}, buttons=True
        )
        by_position = ui.toggle("sorted", "Sort the nodes by u", True)
        note_unused_graphon()
    made, G, _ = steps.construct(family, n, seed, redraws)
    order = np.argsort(made.xi) if by_position else np.arange(n)
    axis = "nodes, by u" if by_position else "node"
    values, title = {
        "mean": (made.model.mean(), "u picks the probabilities"),
        "coins": (made.lam, "Each pair's number, c"),
    }[middle]
    ui.charts(
        {
            "graphon": picture(made.W, f"α = {made.alpha:.2f} picks W", made.xi),
            middle: figures.by_node(values, order, title, axis),
            "matrix": nm.plots.adjacency(
                G, order=order, top=1, title="An edge if c < probability", axis=axis
            ),
        },
        height=330,
    )
    expected, edges = steps.count_edges(made)
    ui.caption(
        "The orange ticks are the positions u. With this α and these positions the expected number "
        f"of edges is {expected:,.1f}, and the coins gave **{edges:,}**. Redraw one kind of "
        "number at a time, and watch which pictures change."
    )
    ui.findings(alpha=made.alpha, edges=edges, expected_edges=expected)
    ui.fixed_exercises("new_coins")
    ui.exercise(exercises.new_positions, family)


def mixture() -> None:
    with ui.controls():
        seed, family, redraws, n = _construction_choice()
        note_unused_graphon()
    made, G, triangle = steps.construct(family, n, seed, redraws)
    alphas, triangles, in_graphons = steps.other_graphs(family)
    least, most = steps.extremes(triangles)
    ui.charts(
        {
            "matrix": nm.plots.adjacency(
                G, order=np.argsort(made.xi), top=1, title="This graph", axis="nodes, by u"
            ),
            "mixture": figures.mixture_cloud(alphas, triangles, in_graphons, made.alpha, triangle),
        },
        height=400,
        widths=[1, 1.6],
    )
    why = (
        "That spread is only sampling noise, because W ignores α."
        if family == "single"
        else "More nodes would bring each graph closer to the curve, but never change its α."
    )
    ui.caption(
        f"In this graph a share **{number(triangle, 2)}** of all triples of nodes are triangles. "
        f"In {len(alphas)} other graphs of 40 nodes the share runs from "
        f"{number(least, 2)} to {number(most, 2)}. {why}"
    )
    ui.findings(alpha=made.alpha, triangle_density=triangle)
    ui.exercise(exercises.one_graph, family)


def maps() -> None:
    with ui.controls():
        chosen, name = graphon_choice(), ui.choice("map", "The map φ", MAPS)
    W, phi = chosen(), nm.limits.MAPS[name]
    before = ui.pooled(limit_densities, when=integrated(W))(W)
    W_phi, after = ui.pooled(steps.rearrange, when=integrated(W))(W, name, before)
    gap = ui.pooled(steps.picture_gap, when=typed(W))(W, W_phi)
    ui.charts(
        {
            "graphon": picture(W, "The graphon W"),
            "map": figures.map_graph(phi),
            "rearranged": picture(W_phi, "W after φ"),
        },
        height=310,
    )
    ui.passage("densities", figures.density_table(before, after, phi.preserves_measure))
    verdict = (
        "This φ preserves measure, so **every density stays**. No sample could tell the two apart, "
        "and their cut distance is 0."
        if phi.preserves_measure
        else "This φ **does not preserve measure**: it sends half of all nodes into the first "
        "fifth, so densities can change."
    )
    ui.caption(f"The two pictures differ by about {number(gap, 2)} at an average point. {verdict}")
    ui.findings(preserves_measure=phi.preserves_measure, triangle_density=after["triangle"])
    ui.exercise(exercises.tell_apart, phi.preserves_measure, before, after)
    ui.fixed_exercises("doubling")
    ui.exercise(exercises.point, W)


def two_maps() -> None:
    with ui.controls():
        left = ui.slider("left", "Times that φ wraps W₁", 1, 4, 1)
        right = ui.slider("right", "Times that ψ wraps W₂", 1, 4, 1)
        ui.note("Wrapping once changes nothing.")
        note_unused_graphon()
    first, second = steps.wrap_both(left, right)
    gap, solved = steps.picture_gap(first, second), 2 * left == 3 * right
    ui.charts(
        {
            "first": picture(first, f"W₁ after φ: {2 * left} tiles a side"),
            "second": picture(second, f"W₂ after ψ: {3 * right} tiles a side"),
        },
        height=420,
    )
    ui.caption(
        "**The pictures are equal**, and both had to be rearranged. Each kind of node appears "
        "twice in W₁ and three times in W₂, so no measure-preserving map turns one into the other."
        if solved
        else f"The pictures differ by about **{number(gap, 2)}** at an average point, although "
        "they generate the same random graphs. Move the sliders until they are equal."
    )
    ui.findings(gap=gap, solved=solved)
    ui.fixed_exercises("one_map")


def cut() -> None:
    with ui.controls():
        seed = ui.seed()
        n = ui.slider("size", "Nodes, n", 10, 200, 60)
        contrast = ui.slider("contrast", "Hidden contrast, δ", 0.0, 0.5, 0.0, 0.05)
        ui.note("Two hidden blocks, with probability ½ + δ within and ½ − δ between.")
        note_unused_graphon()
    W = steps.two_blocks(contrast)
    G, best, l1 = steps.measure(W, n, seed)
    sizes, l1s, cuts = steps.grow(W, seed)
    ui.charts(
        {
            "matrix": nm.plots.adjacency(G, top=1, title="The graph, A"),
            "cut": figures.best_cut(G.dense(), best),
            "distances": figures.distances(sizes, l1s, cuts, n),
        },
        height=345,
        widths=[1.1, 1.1, 1],
    )
    lower, upper, filled = steps.read_cut(G, best)
    future = (
        f"levels off at δ/4 = {number(contrast / 4)}, the cut distance of the blocks"
        if contrast
        else "falls to 0 like $1/\\sqrt{n}$"
    )
    ui.caption(
        f"The L¹ distance from ½ is **{number(l1)}**, as it is for every graph. The cut distance "
        f"is **{_span(lower, upper)}**. The best box found has {len(best.rows)} × "
        f"{len(best.columns)} cells, of which {percent(filled)} are edges. As n grows the cut "
        f"distance {future}."
    )
    ui.findings(cut_distance=lower, l1_distance=l1, limit=contrast / 4)
    ui.exercise(exercises.larger, n)
    ui.fixed_exercises("box")
    ui.exercise(exercises.far_cut, contrast)


def zero() -> None:
    strips = ui.hidden_choice("strips", STRIP_ORDERS, SHUFFLED, "Order of the strips")
    swaps = [strips[:i] + strips[i + 1] + strips[i] + strips[i + 2 :] for i in range(4)]
    with ui.controls():
        chosen = graphon_choice()
        for i, swapped in enumerate(swaps):
            ui.button(f"Swap {strips[i]} and {strips[i + 1]}", sets={"strips": swapped})
        ui.button("Start again", sets={"strips": SHUFFLED})
    order = list(map(STRIPS.index, strips))
    original, shuffled, best, distance = steps.shuffle_strips(chosen(), order)
    solved = distance <= 1e-12 * original.max()
    ui.charts(
        {
            "graphon": figures.strips(original, STRIPS, "W, averaged in 20 steps"),
            "rearranged": figures.strips(shuffled, strips, "W′: click ⇄ to swap", swaps),
            "difference": figures.difference(original, shuffled, None if solved else best),
        },
        height=330,
        clicks={"rearranged": ["strips"]},
    )
    ui.caption(
        "The labelled distance is **0**. So every order of these strips is at **cut distance 0** "
        "from W, however different its picture: they all generate the same random graphs."
        if solved
        else f"In this order the labelled distance is **{number(distance)}**: the largest total "
        "of W − W′, ignoring its sign, over any rows and columns, which are marked in green. The "
        "cut distance is the least value over all rearrangements. How low can you bring it?"
    )
    ui.findings(labelled_distance=distance, solved=solved)
    ui.fixed_exercises("renamed", "cliques_and_sides")


def sparse() -> None:
    with ui.controls():
        seed, chosen = ui.seed(), graphon_choice()
        growth = ui.choice("growth", "As n grows, the degree", GROWTHS)
        n = ui.slider("n", "Nodes, n", SIZES[0], SIZES[-1], 400, 25)
        first = ui.choice(
            "first", "First chart", {"shape": "Shape", "density": "Density"}, buttons=True
        )
    W = chosen()
    mean = ui.pooled(steps.integrate, when=integrated(W))(W)
    if not mean:
        raise nm.InputError("W is 0, so it has no edges and no shape. Raise some of it.", "W")
    sparsify = ui.pooled(steps.sparsify, when=integrated(W))
    _, binned, degree, density = sparsify(W, mean, growth, n, seed)
    shape = picture_values(W) / mean
    ui.charts(
        {
            first: figures.by_position(shape, "The shape w", shape.max())
            if first == "shape"
            else figures.vanishing(SIZES, mean, GROWTHS, n, density),
            "averaged": figures.by_position(binned, "The graph, averaged in bins", 1),
            "scaled": figures.by_position(
                binned / (density or 1), "The averages, divided by ρ", shape.max()
            ),
        },
        height=330,
    )
    fate = (
        "The degree keeps up with n, so the graph's averages tend to those of W."
        if growth == "dense"
        else "As n grows the graph's averages fade towards 0, but divided by ρ they tend to "
        "those of the shape."
    )
    ui.caption(
        f"The mean degree is **{number(degree, 4)}**, so a share "
        f"ρ = **{number(density)}** of the pairs is joined. {fate} The bins use the true "
        "positions, which real data hide."
    )
    ui.findings(mean_degree=degree, edge_density=density)
    ui.exercise(exercises.sparse_limit, mean, growth)
    ui.exercise(exercises.edges, mean, growth, n)
    ui.fixed_exercises("shape")


def _construction_choice() -> tuple[int, str, tuple[int, ...], int]:
    seed, family = ui.seed(), ui.choice("mixture", "What α decides", MIXTURES)
    redraws = tuple(ui.hidden_number(level, 0, MOST_REDRAWS, 0) for level in LEVELS)
    for (level, label), count in zip(LEVELS.items(), redraws, strict=True):
        ui.button(f"Redraw {label}", adds={level: 1}, disabled=count == MOST_REDRAWS)
    return seed, family, redraws, ui.slider("nodes", "Nodes, n", 5, 120, 20)


def _span(lower: float, upper: float) -> str:
    low, high = number(lower, 2), number(upper, 2)
    return low if low == high else f"between {low} and {high}"
