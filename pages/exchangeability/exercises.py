import numpy as np

import netmodels as nm
from netmodels.graphons import Graphon
from netmodels_app import ui
from netmodels_app.parts.graphons import number

from .experiments import mean_degree


def second_head(process: str) -> ui.Exercise:
    again = 2 * nm.limits.order_chances(process, 2, 2)["HH"]
    fact = f"After a head, the next flip is a head with probability {again:.2f}."
    return ui.Exercise(
        "The first flip had probability ½, and was heads. How likely is a second head?",
        {
            "Still ½": f"{fact} Independent flips keep ½, but exchangeable flips need not be "
            "independent.",
            "More than ½": f"{fact} It rises when a head says something about what follows, as it "
            "does about a hidden bias. A fair coin hides nothing.",
            "Less than ½": f"{fact} In an infinite exchangeable sequence two flips cannot be "
            "negatively correlated.",
        },
        "Still ½" if np.isclose(again, 0.5) else "More than ½",
    )


def long_run(process: str) -> ui.Exercise:
    uniform = process in ("urn", "hidden")
    fact = "Here the limit is uniform on [0, 1]." if uniform else "Here every run tends to ½."
    return ui.Exercise(
        "Each single flip is heads with probability ½. Where is the share of heads after a million "
        "flips?",
        {
            "Close to ½ in every run": f"{fact} That needs flips that forget the distant past, "
            "which the urn and the coin of hidden bias never do.",
            "Anywhere, depending on the run": f"{fact} The limits differ when each run has a "
            "random bias of its own.",
        },
        "Anywhere, depending on the run" if uniform else "Close to ½ in every run",
    )


def imitation(process: str) -> ui.Exercise:
    recipe = {
        "sticky": "No such recipe can make HHTT likelier than HTHT.",
        "fair": "A bias that is always ½ does it.",
    }.get(process, "A bias drawn uniformly from 0 to 1 does it.")
    return ui.Exercise(
        "Could someone produce flips with exactly this distribution by drawing a bias once, in any "
        "way they like, and then flipping independently?",
        {
            "Yes": f"{recipe} De Finetti showed that it is possible exactly when, at every length, "
            "all orders of the same flips are equally likely.",
            "No": f"{recipe} It is impossible only if some orders are likelier than others. "
            "Dependence alone is no obstacle.",
        },
        "No" if process == "sticky" else "Yes",
    )


def new_positions(family: str) -> ui.Exercise:
    constant = family == "density"
    fact = f"Here W is {'constant, so position plays no part' if constant else 'not constant'}."
    return ui.Exercise(
        "You redraw only the positions u, and keep α and every coin. Can an edge appear or vanish?",
        {
            "Yes": f"{fact} A pair changes if its new probability lies on the other side of its "
            "coin.",
            "No": f"{fact} The coins stay, so a pair can change only if its probability does.",
        },
        "No" if constant else "Yes",
    )


def one_graph(family: str) -> ui.Exercise:
    fact = f"Here W {'is the same for every' if family == 'single' else 'depends on'} α."
    return ui.Exercise(
        "This graph grows to a million nodes. Would a second such graph, with its own α, be sure "
        "to have nearly the same triangle density?",
        {
            "Yes": f"{fact} They must agree when α does not matter, which one graph cannot show.",
            "No": f"{fact} More nodes average away the positions and the coins, but never α, "
            "which is drawn once.",
        },
        "Yes" if family == "single" else "No",
    )


def tell_apart(
    preserves_measure: bool, before: dict[str, float], after: dict[str, float]
) -> ui.Exercise | None:
    # Four densities that agree prove nothing, and ones that nearly agree may be quadrature's error.
    differ = not np.allclose(list(before.values()), list(after.values()), rtol=0.03, atol=0)
    if not preserves_measure and not differ:
        return None
    fact = "Here φ preserves measure." if preserves_measure else "Here the table's rows differ."
    return ui.Exercise(
        "You get one huge graph, drawn from either W or W after φ. The positions are "
        "hidden. Can you tell which?",
        {
            "Yes": f"{fact} Only a density that differs can tell you, and a different picture does "
            "not guarantee one.",
            "No": f"{fact} A huge graph reveals every density and nothing else, so the two look "
            "alike exactly when all densities agree.",
        },
        "No" if preserves_measure else "Yes",
    )


def point(W: Graphon) -> ui.Exercise | None:
    values = W.grid(120)[np.triu_indices(120, 1)]
    if np.ptp(values) < 0.01 * values.max() or not values.any():
        return None
    fact = (
        "Swapping short intervals can bring any part of the picture to that point, and so any "
        f"of its values, from about {number(values.min(), 2)} to {number(values.max(), 2)}."
    )
    return ui.Exercise(
        f"W(0.1, 0.2) is {number(float(W(0.1, 0.2)))}. Do all rearrangements of W agree on that "
        "value?",
        {
            "Yes": f"{fact} Only a constant has a value that every rearrangement keeps.",
            "No": f"{fact} So a graph can never tell you the value of W at a given point.",
        },
        "No",
    )


def larger(n: int) -> ui.Exercise:
    return ui.Exercise(
        f"Double the graph to {2 * n} nodes. What happens to its L¹ distance from ½?",
        {
            "It shrinks": "The picture looks greyer only because your eye averages nearby cells, "
            "as the cut distance does. The L¹ distance never averages before comparing.",
            "It stays": "Every cell is 0 or 1, and so exactly ½ away.",
            "It grows": "There are more cells, but the distance is their average.",
        },
        "It stays",
        ordered=True,
    )


def far_cut(contrast: float) -> ui.Exercise:
    fact = (
        "Take S and T to be one block. That box is a quarter of the square, and its probabilities "
        f"exceed ½ by δ = {contrast:g}. No box does better, so the limit is {contrast / 4:g}."
    )
    return ui.Exercise(
        f"Keep δ = {contrast:g} and let n grow without bound. What does the cut distance from ½ "
        "tend to?",
        {
            "0": f"{fact} Noise cancels, but a difference in the probabilities would not.",
            "A number between 0 and ½": f"{fact} The limit is above 0 exactly when δ is.",
            "½": f"{fact} It is the L¹ distance that stays at ½.",
        },
        "A number between 0 and ½" if contrast else "0",
        ordered=True,
    )


def sparse_limit(mean: float, growth: str) -> ui.Exercise:
    far = mean_degree(mean, growth, 10**9) / 10**9
    fact = f"At a billion nodes the edge density is {number(far, 2)}."
    return ui.Exercise(
        "Let this sequence of graphs grow without bound. Which graphon does it converge to?",
        {
            "W": f"{fact} The limit is W only if the edge density stays at W's, which takes a "
            "degree in proportion to n.",
            "The graphon 0": f"{fact} The limit is 0 whenever the edge density vanishes, even if "
            "the degree grows without bound.",
        },
        "W" if growth == "dense" else "The graphon 0",
    )


def edges(mean: float, growth: str, n: int) -> ui.Exercise:
    now, then = (size * mean_degree(mean, growth, size) for size in (n, 2 * n))
    fact = f"The factor is {then / now:.2f}."
    return ui.Exercise(
        "Double n. By what factor does the expected number of edges grow?",
        {
            "Exactly 2": f"{fact} Twice the nodes at the same degree give twice the edges.",
            "More than 2, but under 3": f"{fact} That happens when the degree grows like log n or "
            "like √n.",
            "About 4": f"{fact} There are four times the pairs, so this needs an edge density that "
            "does not fall. Samples from one graphon always grow like this, unless it is 0.",
        },
        {"fixed": "Exactly 2", "dense": "About 4"}.get(growth, "More than 2, but under 3"),
        ordered=True,
    )
