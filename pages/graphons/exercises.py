import numpy as np

import netmodels as nm
from netmodels.graphons import Graphon
from netmodels_app import ui
from netmodels_app.parts.graphons import integrated, number


def cube(limits: dict[str, float], exact: bool) -> ui.Exercise | None:
    p, triangles = limits["edge"], limits["triangle"]
    if not (p**3):
        return None
    gap = triangles / p**3 - 1
    # Closer than this, the two would print alike or differ by no more than quadrature's error.
    if 1e-9 < abs(gap) < (0.002 if exact else 0.05):
        return None
    fact = f"The triangle density is {number(triangles, 4)} and p³ is {number(p**3, 4)}."
    return ui.Exercise(
        f"The edge density of W is p = {number(p)}. A triangle has three edges. How does its "
        "density in W compare with p³?",
        {
            "Smaller": f"{fact} It is smaller when a node's neighbours avoid each other, as in a "
            "bipartite graph.",
            "Equal": f"{fact} Edges that share a node share its position, so they are independent "
            "only given the positions. A constant W always gives p³, and others rarely do.",
            "Larger": f"{fact} It is larger when edges crowd into groups or around hubs.",
        },
        "Equal" if abs(gap) <= 1e-9 else "Smaller" if gap < 0 else "Larger",
        ordered=True,
    )


def halve(limits: dict[str, float]) -> ui.Exercise | None:
    if not limits["triangle"]:
        return None
    return ui.Exercise(
        "Halve the probability in every cell. By what number is the triangle density divided?",
        {
            "2": "That is right for the edge density, but a triangle needs three edges at once.",
            "6": "The probabilities of the three edges are multiplied, not added.",
            "8": "Given the positions the three edges are independent, and each is half as likely. "
            f"The density goes from {number(limits['triangle'])} to "
            f"{number(limits['triangle'] / 8)}.",
        },
        "8",
        ordered=True,
    )


def block_sizes(widths: np.ndarray, n: int) -> ui.Exercise | None:
    if len(widths) == 1:
        return None
    mean, sd = n * widths[0], np.sqrt(n * widths[0] * (1 - widths[0]))
    return ui.Exercise(
        "Draw another graph from this W. Must block 0 have as many nodes as it has now?",
        {
            "Yes, its width fixes that": "The width fixes only the probability that a node falls "
            "in the block. Try a few seeds.",
            "No": f"Each node falls in it independently, so its size is binomial, with mean "
            f"{number(mean)} and standard deviation {number(sd, 2)}.",
        },
        "No",
    )


def denominator(G: nm.Network) -> ui.Exercise | None:
    n, m = G.n, G.n_edges
    if not m:
        return None
    maps = (
        f"There are {n}² = {n**2} maps of an edge's two ends, and 2 of them land on each edge of "
        f"G, which gives {number(2 * m / n**2)}."
    )
    return ui.Exercise(
        f"This graph has n nodes and m edges, with n = {n} and m = {m}. Which formula gives "
        "t(edge, G)?",
        {
            "m / n²": f"That counts each edge one way round only. {maps}",
            "2m / n²": maps,
            "2m / (n(n − 1))": "That is the injective density, which leaves out the maps that send "
            f"both ends to one node. The two agree only in the limit. {maps}",
        },
        "2m / n²",
    )


def rate(W: Graphon) -> ui.Exercise | None:
    band = ui.pooled(ui.cached(_spreads), when=integrated(W))
    before, after = band(W)
    if before < 1e-8 or 2.5 * after < before < 3.5 * after:
        return None
    fact = f"The standard deviation goes from {number(before, 2)} to {number(after, 2)}."
    return ui.Exercise(
        "The edge densities of random graphs from this W have some spread. Go from 100 nodes to "
        "400, which gives 16 times the pairs. By what factor does the spread shrink?",
        {
            "About 2": f"{fact} The factor is near 2 when expected degrees differ, so that the "
            "randomness of the n positions outweighs that of the n² coin tosses.",
            "About 4": f"{fact} The factor is near 4 when it hardly matters where the positions "
            "fall: expected degrees are nearly equal, or edges are very rare.",
        },
        "About 4" if before > 3 * after else "About 2",
        ordered=True,
    )


def _spreads(W: Graphon) -> np.ndarray:
    return nm.motifs.sampling_band(nm.motifs.MOTIFS["edge"], W, [100, 400]).sd
