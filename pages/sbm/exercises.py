import numpy as np

import netmodels as nm
from netmodels_app import ui
from netmodels_app.parts.blocks import number


def order(G: nm.Network) -> ui.Exercise:
    largest = number(round(nm.spectral.eigenpairs(G.adjacency, 1, "largest", 1e-5)[0][0], 6))
    return ui.Exercise(
        f"The largest eigenvalue of A is {largest}. Shuffle the nodes, so that the rows and "
        "columns of A come in a random order. What is the largest eigenvalue then?",
        {
            "Smaller": "The pattern leaves the picture but not the network. Shuffling only "
            f"renames the nodes, so the eigenvalue is still {largest}.",
            "The same": "Shuffle an eigenvector's entries in the same way, and it is an "
            "eigenvector of the shuffled matrix, with the same eigenvalue.",
            "Larger": f"No edge was added, so it is still {largest}.",
        },
        "The same",
        ordered=True,
    )


def clump(model: nm.Model) -> ui.Exercise | None:
    outside = model.labels != 0
    if not outside.any() or np.sum(~outside) < 2:
        return None
    inside, across = model.B[0, 0], model.B[0, model.labels[outside]].mean()
    if number(inside) == number(across) and not np.isclose(inside, across):
        return None
    figures = (
        f"The mean of a pair is {number(inside)} inside block 0, and {number(across)} on average "
        "between a member and an outsider."
    )
    return ui.Exercise(
        "Is a member of block 0 more strongly tied, on average, to another member than to an "
        "outsider?",
        {
            "Yes, as in every block": f"{figures} A block is only a set of nodes that connect in "
            "the same way. In the bipartite preset no block has a single edge inside.",
            "Yes, but not every block is like that": f"{figures} A block is called assortative "
            "only when the first number is the larger.",
            "No": f"{figures} The answer is yes exactly when the first number is the larger.",
        },
        "Yes, but not every block is like that" if inside > across + 1e-12 else "No",
    )


def quadruple(p: float, q: float) -> ui.Exercise | None:
    if p == q:
        return None
    return ui.Exercise(
        "Keep p and q, and take four times as many nodes. What happens to the second eigenvalue "
        "of P, as a multiple of the bulk's half-width?",
        {
            "It stays the same": "Both grow, but at different rates: one like $n$ and the other "
            r"like $\sqrt{n}$.",
            "It doubles": r"The eigenvalue grows like $n$ and the bulk like $\sqrt{n}$, so any "
            "fixed gap between p and q shows once the network is large enough.",
            "It is four times as large": "The eigenvalue is, but the bulk doubles meanwhile.",
        },
        "It doubles",
        ordered=True,
    )


def swap_p_and_q(p: float, q: float) -> ui.Exercise | None:
    if p == q:
        return None
    return ui.Exercise(
        f"Swap the two probabilities, so that p = {q:g} and q = {p:g}. What happens to the second "
        "eigenvalue of P, and to its eigenvector?",
        {
            "The eigenvalue changes sign, and the eigenvector stays": "The eigenvalue is "
            "$n(p - q)/2$, and the eigenvector still has one level for each block.",
            "Both stay": "The eigenvector does, but the eigenvalue is $n(p - q)/2$.",
            "The eigenvalue becomes 0": "That happens only at p = q, where the blocks are alike.",
        },
        "The eigenvalue changes sign, and the eigenvector stays",
    )
