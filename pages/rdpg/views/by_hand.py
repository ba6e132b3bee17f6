"""The views in which the student drags the positions."""

import numpy as np

import netmodels as nm
from netmodels_app import ui

from .. import exercises, steps
from ..figures import by_hand as figures
from ..figures.fitted import ring


def polar(lengths: list[float], degrees: list[float]) -> list[list[float]]:
    turns = np.radians(degrees)
    return (np.array(lengths) * [np.cos(turns), np.sin(turns)]).T.round(3).tolist()


LAYOUTS = {
    "two-directions": (
        "Two directions make two groups",
        polar([0.9, 0.95, 0.75, 0.5, 0.85, 0.95, 0.7, 0.55], [18, 6, 4, 10, 66, 82, 84, 74]),
    ),
    "one-direction": (
        "One direction: only degrees differ",
        polar([1, 0.89, 0.78, 0.67, 0.56, 0.45, 0.34, 0.23], [45] * 8),
    ),
    "one-length": (
        "One length: only angles differ",
        polar([0.95] * 8, [3, 15, 27, 39, 51, 63, 75, 87]),
    ),
}
SIGNED_POSITIONS = [[0.5, 0], [0.36, -0.14], [0.7, -0.2], [0.45, 0.38], [0.48, -0.45], [0.9, -0.02]]
LONG, RARE = 0.8, 0.05  # the task's bounds on the lengths and on the probability


def vectors() -> None:
    start = next(iter(LAYOUTS.values()))[1]
    with ui.controls():
        seed = ui.seed()
        i = ui.slider("i", "First node of the pair, i", 0, len(start) - 1, 0)
        j = ui.slider("j", "Second node, j", 0, len(start) - 1, 4)
        ui.button("Put the vectors back", sets={"x": None})
        ui.note(
            f"Task: make both vectors longer than {LONG}, yet give the pair a probability below "
            f"{RARE}."
        )
    X, P, model, G = steps.from_vectors(ui.dragged_points("x", start, 0, 1), seed)
    lengths, angle, probability = steps.measure_pair(X, i, j)
    roles = np.zeros(len(X), int)
    roles[[j, i]] = 2, 1
    plane = ui.draggable(figures.quarter_disc(X, i, j), "x", X, 0, 1, groups=roles, arrows=True)
    mean = nm.plots.mean_matrix(model, top=1, title="Probabilities, P")
    network = ring(G, roles, np.arange(len(X)))
    ui.charts(
        {"vectors": plane, "mean": mean, "network": network}, height=390, widths=[1.15, 1.2, 0.85]
    )

    solved = bool(lengths.min() > LONG and probability < RARE)
    if i == j:
        pair = "A node is never joined to itself, so choose two different nodes."
    elif not lengths.all():
        pair = "A vector of length 0 has no direction, and its node is **never joined**."
    else:
        pair = (
            f"Nodes {i} and {j} are {angle:.0f}° apart, so they are joined with probability "
            f"{lengths[0]:.2f} × {lengths[1]:.2f} × cos {angle:.0f}° = **{probability:.2f}**."
        )
    ending = "A length sets how many edges a node has, and a direction sets to whom."
    if solved:
        ending = "**Task done:** long vectors near a right angle have a dot product near zero."
    elif lengths[0] > figures.LEVELS[0]:
        ending += f" Along each dashed line, the probability of an edge to node {i} is constant."
    ui.caption(f"{pair} {ending}")
    ui.findings(probability=probability, angle=angle, solved=solved)
    ui.exercise(exercises.halve, P, i)
    ui.fixed_exercises("nearest")


def hyperbolic() -> None:
    with ui.controls():
        maps = {"hyperbolic": "Hyperbolic", "ordinary": "Ordinary"}
        is_hyperbolic = ui.choice("map", "Rotation", maps, buttons=True) == "hyperbolic"
        t = ui.slider("t", "Amount, t", -0.5, 0.5, 0.4, 0.02)
        ui.button("Put the nodes back", sets={"signed": None})
        ui.note("Inside the shaded square, every product lies between 0 and 1.")
    X = figures.into_the_square(ui.dragged_points("signed", SIGNED_POSITIONS, -0.5, 1))
    _, Y = steps.transform(X, t, is_hyperbolic)
    products, distances = steps.before_and_after(X, Y)
    plane = figures.orbits(X, Y, is_hyperbolic)
    ui.charts(
        {
            "vectors": ui.draggable(plane, "signed", X, -0.5, 1),
            "products": figures.pairs(products, "Signed products", "product"),
            "distances": figures.pairs(distances, "Distances", "distance"),
        },
        height=420,
        widths=[1.25, 1, 1],
    )

    product, distance = steps.largest_changes(products, distances)
    if not product and not distance:
        words = "None has changed. Move *Amount, t* away from 0, or drag the nodes apart."
    elif is_hyperbolic:
        words = (
            f"Distances change by up to **{distance:.2g}**, yet **no probability changes**. Both "
            "sets of positions give the same distribution of networks, so no data can tell us the "
            "distances between the positions."
        )
    else:
        words = (
            f"**No distance changes**, yet the products change by up to **{product:.2g}**. With a "
            "negative sign, an ordinary rotation gives a different model."
        )
    ui.caption(f"In the products and distances, each dot is a pair of nodes. {words}")
    ui.findings(product_change=product, distance_change=distance)
    ui.fixed_exercises("what_survives")
