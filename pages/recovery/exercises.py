"""Exercises on what makes blocks harder to find. Every key follows from the thresholds."""

from netmodels.clustering import recovery
from netmodels_app import ui

MARGIN = 1.25  # within this factor of a threshold, a graph of a few hundred nodes can go either way


def prospects(n: int, a: float, b: float) -> ui.Exercise | None:
    ratio, gap, needed = recovery.signal_to_noise(a, b), abs(a**0.5 - b**0.5), recovery.exact_gap(n)
    if 1 / MARGIN < ratio < MARGIN or needed / MARGIN < gap < needed * MARGIN**0.5:
        return None
    facts = (
        f"Here (a − b)² / 2(a + b) = {ratio:.2f}, against 1 for detection, and |√a − √b| = "
        f"{gap:.2f}, against {needed:.2f} for exact recovery."
    )
    choices = {
        "No better than guessing": f"{facts} Guessing is the limit only when the first is at most "
        "1. Blocks can then be real and still leave no trace that any method could use.",
        "Most nodes, but not all": f"{facts} This is the band between the two thresholds, where "
        "some nodes have, by bad luck, neighbours that point the wrong way.",
        "Every node": f"{facts} That needs the second to pass its threshold, and no amount of "
        "computing makes up for it.",
    }
    return ui.Exercise(
        f"With a = {a:g}, b = {b:g} and n = {n:,}, what does theory say that the best possible "
        "method can place, given unlimited time?",
        choices,
        list(choices)[["impossible", "partial", "exact"].index(recovery.phase(n, a, b))],
        ordered=True,
    )


def more_edges(a: float, b: float) -> ui.Exercise | None:
    before, after = recovery.signal_to_noise(a, b), recovery.signal_to_noise(a + 20, b + 20)
    if before < MARGIN:  # it is impossible already
        return None
    facts = f"(a − b)² / 2(a + b) goes from {before:.2f} to {after:.2f}."
    return ui.Exercise(
        f"Start from a = {a:g} and b = {b:g}, and add 20 to both. There are more edges, and the "
        "same gap a − b. Finding the blocks is now…",
        {
            "Easier": f"More edges help only if they depend on the blocks. {facts}",
            "About the same": f"The signal is the same, but the noise has grown. {facts}",
            "Harder": f"The new edges ignore the blocks, so they are pure noise. {facts}",
        },
        "Harder",
        ordered=True,
    )


def swap(a: float, b: float) -> ui.Exercise | None:
    if a == b:
        return None
    facts = f"The mean's second eigenvalue goes from {(a - b) / 2:g} to {(b - a) / 2:g}."
    return ui.Exercise(
        f"Swap a = {a:g} with b = {b:g}. Finding the blocks is now…",
        {
            "Easier": f"Only the size of a − b matters, not its sign. {facts}",
            "About the same": f"Avoiding your own block says as much as preferring it. {facts}",
            "Harder": f"Only for a method that ignores negative eigenvalues. {facts}",
        },
        "About the same",
        ordered=True,
    )


def more_nodes(a: float, b: float) -> ui.Exercise:
    return ui.Exercise(
        f"Keep a = {a:g} and b = {b:g}, and grow the graph from 1,000 to 1,000,000 nodes. Placing "
        "a typical node is now…",
        {
            "Easier": "There are more data, but no node has more neighbours than before.",
            "About the same": f"Each node still has {(a + b) / 2:g} neighbours on average.",
            "Harder": "Placing *every* node is harder, since more nodes can be unlucky, but a "
            "typical node's evidence is unchanged.",
        },
        "About the same",
        ordered=True,
    )


def one_neighbour(a: float, b: float) -> ui.Exercise | None:
    if not a + b or not 0.005 < (share := a / (a + b)) < 0.995 or abs(share - 0.5) < 0.01:
        return None
    return ui.Exercise(
        f"With a = {a:g} and b = {b:g}, a node has one neighbour, which is certainly in block 1. "
        "What is the node's own probability of block 1?",
        {
            "50%": "That is its probability before the edge is seen.",
            f"{share:.0%}": "By Bayes' rule it is a / (a + b).",
            f"{1 - share:.0%}": "That is b / (a + b), its probability of block 0.",
            "100%": "Some edges do cross between the blocks.",
        },
        f"{share:.0%}",
    )


def denser(degree: int) -> ui.Exercise:
    gap = recovery.detection_gap(degree)
    return ui.Exercise(
        f"At mean degree {degree}, detection needs a − b > {gap:.2f}. What does it need at mean "
        f"degree {4 * degree}?",
        {
            f"{gap:.2f}": "More edges bring more noise, so the gap must grow.",
            f"{2 * gap:.2f}": "The noise grows like the square root of the mean degree.",
            f"{4 * gap:.2f}": "That keeps the ratio a / b, and a denser graph needs less.",
        },
        f"{2 * gap:.2f}",
        ordered=True,
    )
