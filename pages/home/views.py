from collections.abc import Callable
from functools import partial

import numpy as np

import netmodels as nm
from netmodels_app import sitemap, ui
from netmodels_app.parts.blocks import number

from . import exercises, steps
from .figures import small, tree
from .figures.small import REACH

KERNELS = {"distance": "Distance", "dot": "Dot product", "signed": "Signed dot product"}
CELLS = {"both": "Probabilities and edges", "probabilities": "Probabilities", "edges": "Edges"}
IMITATIONS = {"random": "One probability", "positions": "Hidden positions", "control": "Control"}
HOW_IMITATED = {
    "random": "Every pair has the same probability, chosen to give as many edges on average.",
    "positions": "The positions were chosen to fit the real edges, and then every pair tossed a "
    "new coin.",
    "control": "The positions were chosen to fit a random graph, so they only copy its luck.",
}
MANY_EDGES = 5  # the task's degree
# Each intercept gives the opening positions about 20 edges.
INTERCEPTS = {"distance": 4.0, "dot": -1.5, "signed": -2.0}
SCORES = {
    "distance": r"2 \lVert x_i - x_j \rVert",
    "dot": r"x_i \cdot x_j",
    "signed": r"x_{i1} x_{j1} - x_{i2} x_{j2}",
}
LESSONS = {
    "distance": "Nodes that are **close together** are likely to be joined.",
    "dot": "Nodes that lie **far out in the same direction** are likely to be joined.",
    "signed": "From left to right like attracts like, and **from top to bottom opposites "
    "attract**.",
}
START = [
    *([-1.2, 1.0], [-2.4, 1.5], [-1.3, 2.4], [-2.3, 0.1], [1.1, 0.9], [2.4, 0.4]),
    *([2.3, 1.9], [0.9, 2.3], [0.0, -0.7], [-1.1, -1.8], [0.2, -2.5], [1.3, -1.5]),
    *([-2.5, -1.2], [2.6, -1.0], [-0.1, 1.6], [-1.9, -2.7]),
]
EXAMPLES: dict[str, tuple[Callable[[], tuple[nm.Model, np.ndarray | None]], str]] = {
    "distance": (
        steps.distance,
        "A position is a point in the plane, and the probability of an edge falls with distance.",
    ),
    "graphon": (
        steps.graphon,
        "A position is a number u in [0, 1], and the kernel is W(u, v) = (1 − |u − v|)³.",
    ),
    "blocks": (
        partial(steps.blocks, 0.2, "bernoulli"),
        "A position is a block and a degree parameter, drawn here as a ray and a length along it.",
    ),
    "dot-product": (
        steps.dot_product,
        "A position is a vector, and the probability of an edge is the dot product of two.",
    ),
    "signed": (
        partial(steps.blocks, -0.8, "signed"),
        "The mean between the blocks is negative, and the edge law gives each pair +1 or −1.",
    ),
}


def drag() -> None:
    with ui.controls():
        kernel = ui.choice("kernel", "Kernel", KERNELS, buttons=True)
        n = ui.slider("n", "Nodes, n", 8, len(START), 12)
        shift = ui.slider("shift", "Sparser or denser", -3.0, 3.0, 0.0, 0.1)
        shown = ui.choice("cells", "The matrix shows", CELLS)
        seed = ui.seed()
        ui.button("Put the nodes back", sets={"x": None})
        ui.note(f"Task: drag the orange node until it has at least {MANY_EDGES} edges.")
        with ui.more():
            i = ui.slider("i", "Chosen pair: row", 0, n - 1, 0)
            j = ui.slider("j", "Chosen pair: column", 0, n - 1, 4)
    X = ui.dragged_points("x", START[:n], -REACH, REACH)
    intercept = round(INTERCEPTS[kernel] + shift, 6)
    P, coins, G = steps.toss(X, kernel, intercept, seed)
    A = G.dense()
    glows = shown != "edges"
    plane = small.plane(X, i, kernel, intercept) if glows else small.bare_plane(n)
    edges, chosen = np.argwhere(np.triu(A)), (np.arange(n) == i).astype(int)
    ui.charts(
        {
            "network": ui.draggable(plane, "x", X, -REACH, REACH, groups=chosen, edges=edges),
            "matrix": small.matrix(P, A, (i, j), shown),
            "pair": _kernel(kernel, intercept) + _pair(i, j, P[i, j], coins[i, j]),
        },
        height=395,
        widths=[1, 1.17, 0.75],
        clicks={"matrix": ["i", "j"]},
    )
    edge_count, expected = steps.count_edges(G, P)
    glow = f" The glow shows where a node would be likely to join node {i}." * glows
    ui.caption(
        f"{LESSONS[kernel]}{glow} The "
        "coins stay fixed while you drag, so an edge appears just when its probability passes its "
        f"coin. The number of edges is **{edge_count}**, and its expected value is "
        f"{number(expected)}."
    )
    ui.findings(
        edges=edge_count,
        expected_edges=expected,
        probability=P[i, j] * (i != j),
        joined=bool(A[i, j]),
        degree=int(A[i].sum()),
        solved=bool(A[i].sum() >= MANY_EDGES),
    )
    _family_tree()
    ui.fixed_exercises("move_one")
    if shift == 0:
        ui.exercise(exercises.same_place, kernel)
    ui.exercise(exercises.expected_edges, expected)


def triangles() -> None:
    with ui.controls():
        closure = ui.slider("closure", "Probability of closing a triangle", 0.0, 0.9, 0.0, 0.05)
        ui.note(
            "After the coins are tossed, two nodes with a shared neighbour are introduced with "
            "this probability. Every other model on these pages has it at 0."
        )
        ui.button("Put the nodes back", sets={"triple": None})
    X = ui.dragged_points("triple", [[-1.2, -0.7], [1.2, -0.7], [0.1, 0.7]], -REACH, REACH)
    P, law, known = steps.known_positions(X, closure)
    unknown = steps.unknown_positions(closure)
    ui.charts(
        {
            "network": ui.draggable(small.triple(X, P), "triple", X, -REACH, REACH),
            "networks": small.eight_graphs(law),
            "neighbour": small.shared_neighbour(known, unknown),
        },
        height=380,
        widths=[1, 1.1, 0.9],
    )
    product = " × ".join(number(p, 2) for p in P)
    ui.caption(
        f"Closing triangles **breaks conditional independence**. The triangle's probability is "
        f"{number(law[1, 1, 1])}, where the product {product} would give {number(P.prod())}, "
        "and a shared neighbour matters even when the positions are known."
        if closure
        else f"Each network's probability is a product; the triangle's is {product} ≈ "
        f"{number(P.prod(), 2)}. When the positions are known, **a shared neighbour changes "
        f"nothing**. When they are unknown, it raises the probability from {unknown[0]:.2g} to "
        f"{unknown[1]:.2g}, because it suggests that nodes 0 and 1 are close."
    )
    ui.findings(triangle=law[1, 1, 1], without_neighbour=known[0], with_neighbour=known[1])
    ui.fixed_exercises("triangles_as_evidence")


def dolphins() -> None:
    with ui.controls():
        chosen = ui.choice("imitation", "Model", IMITATIONS, buttons=True)
        seed = ui.seed()
        ui.note("Data: Lusseau and others (2003).")
    G, subject = ui.real_network("dolphins"), "The dolphins"
    if chosen == "control":
        G, subject = steps.random_control(G, seed), "A random graph"
    placed = chosen != "random"
    if placed:
        model = ui.call(nm.fit_latent_space, "model")(G, 2, rng=0)
    else:
        model = steps.same_probability(G)
    imitation, (real, drawn, expected) = steps.imitate(G, model, seed)
    draw, positions = ui.cached(nm.plots.node_link), model.positions if placed else None
    name = "From positions" if placed else "At random"
    ui.charts(
        {
            "network": draw(G, title=f"{subject}: {real:.0f} triangles"),
            "imitation": draw(
                imitation, positions=positions, title=f"{name}: {drawn:.0f} triangles"
            ),
        },
        height=400,
    )
    ui.caption(
        f"{HOW_IMITATED[chosen]} This model makes **{expected:.0f}** triangles on average, and the "
        f"network that it imitates has **{real:.0f}**."
    )
    ui.findings(real_triangles=real, triangles=drawn, expected_triangles=expected)
    ui.fixed_exercises("triangles_as_evidence")


def example(family: str) -> None:
    with ui.controls():
        seed = ui.seed()
    build, sentence = EXAMPLES[family]
    model, groups = build()
    G = steps.sample(model, seed)
    plots = nm.plots
    ui.charts(
        {
            "positions": plots.embedding(model.positions, groups, title="1 · Latent positions"),
            "mean": plots.mean_matrix(model, top=1, title="2 · A kernel gives each pair a mean"),
            "matrix": plots.adjacency(G, top=1, title="3 · An edge law draws the network"),
        },
        height=350,
    )
    ui.caption(f"{sentence} The network, on the right, is a noisy copy of its mean.")
    ui.findings(edges=G.n_edges)
    _course_link()
    ui.fixed_exercises("new_sample")


def _kernel(kernel: str, intercept: float) -> str:
    score = f"{intercept:g} {'-' if kernel == 'distance' else '+'} {SCORES[kernel]}"
    return (
        f"**The kernel** gives a pair the score\n\n${{s_{{ij}} = {score}}}$\n\n"
        "and the probability\n\n$P_{ij} = 1 / (1 + e^{-s_{ij}}).$\n\n"
    )


def _pair(i: int, j: int, probability: float, coin: float) -> str:
    if i == j:
        return (
            f"**Node {i}** is never joined to itself, so $A_{{{i},{i}}} = 0$. Click another cell."
        )
    # Enough figures that the two numbers differ as written, and that neither reads as 1.
    values = probability, coin, 1
    figures = next(d for d in range(2, 18) if len({number(x, d) for x in values}) == len(values))
    edge = coin < probability
    return (
        f"**Nodes {i} and {j}** have probability **{number(probability, figures)}**. Their coin, a "
        f"uniform number between 0 and 1, is **{number(coin, figures)}**. It is "
        f"{'smaller, so they are' if edge else 'larger, so they are not'} joined, and "
        f"$A_{{{i},{j}}} = {edge:d}$.\n\nClick a cell to choose another pair."
    )


def _family_tree() -> None:
    names = {slug: model.name for slug, model in tree.MODELS.items()}
    _course_link()
    chosen = ui.hidden_choice("model", names, "dcsbm", "Model")
    ui.charts(
        {"tree": ui.cached(tree.family_tree)(chosen), "relatives": tree.relatives(chosen)},
        height=440,
        widths=[2.1, 1],
        clicks={"tree": ["model"]},
    )
    with ui.toolbar():
        ui.choice("model", "Model", names, "dcsbm")
    path = tree.MODELS[chosen].page
    ui.page_link(path, f"Explore it on the page “{sitemap.page_at(path).title}”")


def _course_link() -> None:
    ui.page_link("course", "New to the subject? **Start the course.**")
