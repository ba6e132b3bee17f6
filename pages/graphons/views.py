from collections.abc import Callable
from functools import partial

import numpy as np

import netmodels as nm
from netmodels.graphons import Graphon, Growth
from netmodels.motifs.convergence import Convergence
from netmodels_app import ui
from netmodels_app.parts.graphon_figures import picture
from netmodels_app.parts.graphons import (
    graphon_choice,
    integrated,
    limit_densities,
    note_unused_graphon,
    number,
    share_graphon,
    simulate,
    steps_choice,
    typed,
)
from netmodels_app.ui.motif_picker import motif_choice, motif_name

from . import exercises, figures, steps

SIDE = 8  # of the painting, in cells
FIRST_GROUP = np.arange(SIDE) < 3
OPENING_PAINTING = np.where(np.equal.outer(FIRST_GROUP, FIRST_GROUP), 0.7, 0.1)
QUADRATURE_NOISE = 1e-6  # in a standard deviation, as a share of the density
MOST_NODES = 1_500
MOST_THROWS = 20_000
LAST_TERM = 60
SEQUENCES = {
    "random": "Random samples from W",
    "half_graph": "Half graphs (not random)",
    "bipartite": "Complete bipartite (not random)",
    "hadamard": "Hadamard graphs (not random)",
}
RULES = {
    "half_graph": "Each odd node joins every earlier even node.",
    "bipartite": "Each odd node joins every even node.",
    "hadamard": "Nodes i and j are joined if, in binary, they share an odd number of ones.",
}
RIVALS = {"Coin tosses": "constant", "Two cliques": "two_cliques", "Bipartite": "bipartite"}
MOTIF_NOTE = "A 2-star is two edges that share a node. A 4-cycle is a square."


def grow() -> None:
    with ui.controls():
        grown, n, order = _sequence_choice(ui.seed()), _size_choice(), _order_choice()
        ui.button("Start at 10 nodes", sets={"n": 10}, disabled=n == 10)
        ui.button("Grow n", sets={"n": min(2 * n, MOST_NODES)}, disabled=n == MOST_NODES)
        ui.note(MOTIF_NOTE)
    growth, G, W = grown(n)
    limits = ui.pooled(limit_densities, when=integrated(W))(W)
    found = steps.measure(G, limits)
    ui.charts(
        {
            "graphon": picture(W, "The graphon W"),
            "matrix": figures.sample_picture(growth, order, "The graph Gₙ"),
            "densities": figures.densities(found, limits),
        },
        widths=[1.1, 1.1, 1],
    )
    gap = steps.largest_gap(found, limits)
    remark = {
        "latent": f"Past n = {figures.MOST_PIXELS} a pixel averages several pairs of nodes.",
        "shuffled": "Shuffling scrambles the picture but changes no density.",
        "degree": "Sorting by degree can mix up parts of W that have equal expected degrees.",
    }[order]
    ui.caption(
        f"Drag **Nodes, n**, or press **Grow n** to double it. At n = {n:,} the largest gap "
        f"between a density and its limit is **{number(gap, 2)}**. {remark}"
    )
    ui.findings(gap=gap, edge_density=found["edge"], triangle_density=found["triangle"])
    ui.fixed_exercises("shuffle")
    ui.exercise(exercises.cube, limits, exact=not integrated(W))


def paint() -> None:
    with ui.controls():
        seed = ui.seed()
        brush = ui.slider("brush", "Probability to paint", 0.0, 1.0, 1.0, 0.1)
        ui.button("Fill the square", sets={"cells": ui.cells_text(np.full((SIDE, SIDE), brush))})
        n = ui.slider("size", "Nodes, n", 8, 150, 32)
        drawn = ui.choice(
            "as", "Show the sample as", {"matrix": "Matrix", "network": "Network"}, buttons=True
        )
        ui.note(MOTIF_NOTE)
        cells = ui.painted_cells("cells", np.zeros((SIDE, SIDE)))
        share_graphon("painted", edited=not np.array_equal(cells, OPENING_PAINTING))
    W = ui.call(nm.step_graphon, "W")(cells)
    _, G, u = simulate(W, n, seed)
    limits = limit_densities(W)
    found = steps.measure(G, limits)
    sample = figures.on_circle(G, u) if drawn == "network" else figures.by_position(G, u)
    ui.charts(
        {
            "graphon": ui.paintable(figures.painting(cells), "cells", SIDE, "brush"),
            drawn: sample,
            "densities": figures.densities(found, limits, top=1),
        },
        widths=[1.1, 1.1, 1],
    )
    edge, triangle = limits["edge"], limits["triangle"]
    solved = triangle == 0 and edge > 0.5 - 1e-9
    task = (
        "**Solved.** No graphon without triangles has an edge density above ½ (Mantel's theorem)."
        if solved
        else "Can you paint one with edge density ½ and no triangles at all?"
    )
    ui.caption(
        f"Your W has edge density **{number(edge)}**, the average of its cells, and triangle "
        f"density **{number(triangle)}**. {task}"
    )
    ui.findings(edge_density=edge, triangle_density=triangle, solved=solved)
    ui.exercise(exercises.cube, limits, exact=True)
    ui.exercise(exercises.halve, limits)


def blocks() -> None:
    with ui.controls():
        seed = ui.seed()
        chosen, edited = steps_choice()
        n = ui.slider("size", "Nodes, n", 8, 150, 16)
        share_graphon("steps", edited)
    W = chosen()
    _, G, u = simulate(W, n, seed)
    z, sizes, edge_density = steps.blocks_of(W, u)
    ui.charts(
        {
            "graphon": picture(W, "W, with the nodes' positions", u),
            "matrix": figures.by_position(G, u, z),
            "network": figures.on_circle(G, u, z),
        },
        height=330,
    )
    seen, expected = (", ".join(map(number, counts)) for counts in (sizes, n * W.widths))
    ui.caption(
        "A block's width is the probability that a node falls in it. The count of nodes by block "
        f"is **{seen}** here, and {expected} on average. The edge density of W is "
        f"**{number(edge_density)}**: the entries of B, weighted by the areas of their rectangles."
    )
    ui.findings(edge_density=edge_density)
    ui.exercise(exercises.block_sizes, W.widths, n)
    ui.fixed_exercises("same_block")


def maps() -> None:
    with ui.controls():
        seed, chosen = ui.seed(), motif_choice()
        grown, n = _sequence_choice(seed), ui.slider("nodes", "Nodes, n", 2, 30, 10)
    throws = ui.hidden_number("throws", 1, MOST_THROWS, 1, "Maps thrown")
    with ui.toolbar():
        for label, more in {"Throw a map": 1, "Throw 100": 100, "Throw 1,000": 1000}.items():
            ui.button(label, adds={"throws": more}, disabled=throws + more > MOST_THROWS)
        ui.button("Start again", sets={"throws": 1})
    F = steps.make_motif(chosen.k, chosen.edges)
    growth, G, _ = grown(n)
    kept, one_to_one, exact = steps.count(F, G)
    thrown = ui.call(nm.motifs.random_maps, "thrown")(F, G, throws, rng=seed)
    hits = steps.count_hits(thrown)
    ui.charts(
        {
            "map": figures.thrown_map(growth, F, thrown),
            "share": figures.running_share(thrown, exact),
        },
        height=385,
        widths=[1, 1.15],
    )
    folds = (
        f"In {kept - one_to_one:,} of those, nodes of F with no edge between them land on the "
        "same node of G, which is allowed."
        if kept > one_to_one
        else "An edge is lost if it lands on a non-edge, or if both its ends land on one node."
    )
    ui.caption(
        f"So far **{hits:,} of {throws:,}** maps kept every edge. Of all {n**F.k:,} possible "
        f"maps {kept:,} do, so the density is **{number(exact, 4)}**. {folds}"
    )
    ui.findings(density=exact, homomorphisms=kept, hits=hits)
    ui.exercise(exercises.denominator, G)


def by_hand() -> None:
    with ui.controls():
        seed, chosen = ui.seed(), motif_choice()
        note_unused_graphon()
    F = steps.make_motif(chosen.k, chosen.edges)
    degrees, density = steps.multiply(F)
    W = ui.call(nm.graphon, "W")("u * v")
    G = steps.sample(W, 100, seed)[1]
    seen = ui.pooled(ui.call(nm.hom_density, "seen"), when=F.k > 3)(F, G)
    ui.charts(
        {"motif": figures.factors(F, degrees), "proof": figures.working(F, degrees, density)},
        height=400,
        widths=[1, 1.5],
    )
    ui.caption(
        f"The density is **{density}**. One sample of {G.n} nodes from this graphon gives "
        f"{number(seen)}, against {number(float(density))} in the limit. Change the motif, and "
        "predict the answer from its degrees."
    )
    ui.findings(density=float(density))
    ui.fixed_exercises("two_star")


def converge() -> None:
    with ui.controls():
        seed, chosen = ui.seed(), motif_choice()
        grown, n = _sequence_choice(seed), _size_choice()
    F = steps.make_motif(chosen.k, chosen.edges)
    growth, _, W = grown(n)
    track = ui.pooled(ui.call(nm.motifs.convergence, "path"), when=integrated(W) or F.k > 3)
    path = track(F, growth, max_work=2e9, rng=seed)
    density, limit = steps.last_density(path)
    # The band comes from a coarse grid, which can find a motif where W has none.
    absent = limit == 0 and not path.densities.any()
    drawn = path._replace(band=None) if absent else path
    ui.charts({"convergence": figures.convergence(drawn, motif_name(F))}, height=435)
    value, error = f"**{number(density)}**", path.standard_errors[-1]
    if not np.isnan(error):
        value = f"estimated at {value} (standard error {number(error, 2)})"
    if not growth.random:
        remark = "These graphs are not random, and the density converges all the same."
    elif absent:
        remark = "No sample from this W contains F, so the density never varies."
    else:
        remark = _band_remark(path)
    ui.caption(
        f"At n = {n:,} the density is {value}, and its limit is **{number(limit)}**. {remark}"
    )
    ui.findings(density=density, limit=limit)
    ui.fixed_exercises("only_random")
    if growth.random:
        ui.exercise(exercises.rate, W)


def rivals() -> None:
    with ui.controls():
        seed, n, order = ui.seed(), _size_choice(), _order_choice()
        note_unused_graphon()
    grown, found = ui.pooled(steps.compare, when=n > 700)(RIVALS, n, seed)
    pictures = {RIVALS[name]: figures.sample_picture(grown[name], order, name) for name in RIVALS}
    ui.charts(pictures, height=285)
    ui.passage("densities", figures.rival_table(found, grown))
    triangles = ", ".join(number(densities["triangle"]) for densities in found.values())
    ui.caption(
        f"All three edge densities tend to ½. The triangle densities (**{triangles}**) tend to "
        "1/8, 1/4 and 0, so they tell the three apart, in any order of the nodes."
    )
    ui.findings(**{f"{RIVALS[name]}_triangles": found[name]["triangle"] for name in RIVALS})
    ui.fixed_exercises("two_cliques", "shuffle")


def no_limit() -> None:
    with ui.controls():
        n = ui.slider("term", "Nodes, n", 4, LAST_TERM, 20)
        ui.button("Add a node", adds={"term": 1}, disabled=n == LAST_TERM)
        ui.note("Even n gives two cliques, and odd n gives a complete bipartite graph.")
        note_unused_graphon()
    graphs, series = steps.alternate(LAST_TERM)
    so_far = {name: values[: n - min(graphs) + 1] for name, values in series.items()}
    title = f"n = {n}: {'bipartite' if n % 2 else 'two cliques'}"
    ui.charts(
        {
            "matrix": nm.plots.adjacency(graphs[n], title=title),
            "convergence": figures.alternating(list(graphs), so_far),
        },
        height=400,
        widths=[1, 1.6],
    )
    edge, triangle = steps.densities_at(n, graphs, series)
    ui.caption(
        f"The edge density, now **{number(edge)}**, tends to ½. The triangle density, now "
        f"**{number(triangle)}**, is 0 at odd n and tends to ¼ at even n. One motif that does not "
        "settle is enough: this sequence has **no limit**."
    )
    ui.findings(edge_density=edge, triangle_density=triangle)
    ui.fixed_exercises("subsequence")


def _band_remark(path: Convergence) -> str:
    if path.band is None:
        return "The sampling band is too costly to compute for this W."
    sd = path.band.sd[-1]
    reach = 2 * sd if sd > QUADRATURE_NOISE * path.limit else 0
    return (
        f"The band is two standard deviations, **±{number(reach, 2)}**, around the samples' mean. "
        "At small n that mean can miss the limit, because two nodes of F often land on one node."
    )


def _sequence_choice(seed: int) -> Callable[[int], tuple[Growth, nm.Network, Graphon]]:
    """Draw the controls. Call the result with n, once every other control is drawn."""
    rule = ui.choice("sequence", "The graphs", SEQUENCES)
    if rule != "random":
        ui.note(RULES[rule])
        return partial(steps.follow_rule, rule)
    chosen = graphon_choice(OPENING_PAINTING)

    def at_random(n: int) -> tuple[Growth, nm.Network, Graphon]:
        W = chosen()
        return *ui.pooled(steps.sample, when=typed(W))(W, n, seed), W

    return at_random


def _size_choice() -> int:
    return ui.slider("n", "Nodes, n", 10, MOST_NODES, 500, 10)


def _order_choice() -> str:
    return ui.choice(
        "order",
        "Order of the nodes",
        {"latent": "Latent", "shuffled": "Shuffled", "degree": "Degree"},
        buttons=True,
        help="Latent order sorts the nodes by their positions u, which real data never reveal.",
    )
