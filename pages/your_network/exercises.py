import igraph
import numpy as np

import netmodels as nm
from netmodels import analysis
from netmodels.report import findings
from netmodels_app import ui


@ui.cached
def _two_fits(seed: int) -> tuple[list[float], list[float]]:
    """The log-likelihoods and the held-out log losses of 2 and of 20 blocks, where 2 is true."""
    G = nm.sbm([60, 60], [[0.3, 0.05], [0.05, 0.3]]).sample(rng=seed)
    held = nm.holdout.hide_pairs(G, 0.2, rng=seed)
    fits = [nm.fit_sbm(held.train, count, rng=seed) for count in (2, 20)]
    return [fit.log_likelihood(held.train) for fit in fits], [held.score(f).log_loss for f in fits]


def overfit(seed: int) -> ui.Exercise | None:
    seen, held_out = _two_fits(seed)
    if not (seen[0] < seen[1] and held_out[0] < held_out[1]):
        return None
    outcome = f"The log loss is {held_out[0]:.2f} with 2 blocks and {held_out[1]:.2f} with 20."
    return ui.Exercise(
        "We drew 120 nodes from an SBM with 2 blocks, held out a fifth of the pairs, and fitted "
        f"two SBMs to the rest. Their log-likelihoods are {seen[0]:.0f} with 2 blocks and "
        f"{seen[1]:.0f} with 20, where higher is better. Which predicts the held-out pairs better?",
        {
            "2 blocks": f"{outcome} The extra blocks raise the likelihood by fitting the noise in "
            "the pairs that were seen, and that noise says nothing about other pairs.",
            "20 blocks": f"{outcome} Lower is better. A higher likelihood on the pairs that were "
            "seen promises nothing about the others.",
        },
        "2 blocks",
        ordered=True,
    )


@ui.cached
def _triangles(G: nm.Network) -> tuple[float, float]:
    """How many there are, and how many Erdős–Rényi expects at the same density."""
    edges = analysis.modelled(G, "edges")
    density = edges.n_edges / (G.n * (G.n - 1) / 2)
    real = nm.motifs.hom_count(nm.motifs.MOTIFS["triangle"], edges) / 6
    return real, G.n * (G.n - 1) * (G.n - 2) / 6 * density**3


def triangles(G: nm.Network) -> ui.Exercise | None:
    if G.n < 3:
        return None
    real, expected = _triangles(G)
    if max(real, expected) < 10:  # too few to compare
        return None
    ratio = real / expected
    # A count that is near the border between two answers has no clear one.
    answers = {
        "Under half as many": ratio < 0.4,
        "About as many": 0.7 < ratio < 1.4,
        "Over twice as many": ratio > 2.5,
    }
    if not any(answers.values()):
        return None
    outcome = f"There are {real:,.0f}."
    return ui.Exercise(
        f"This network has {findings.size(G.n, G.n_edges)}. An Erdős–Rényi graph of the same "
        f"density has {expected:,.1f} triangles on average. How many does this network have?",
        {
            "Under half as many": f"{outcome} Triangles are scarce when like avoids like, as in "
            "a network with two sides.",
            "About as many": f"{outcome} Matching the number of edges need not make a model match "
            "anything else, which is why a fit is checked on statistics that it never used.",
            "Over twice as many": f"{outcome} Communities, hubs and friends of friends each add "
            "triangles. *Check a fit* shows which models can account for them.",
        },
        max(answers, key=answers.__getitem__),
        ordered=True,
    )


@ui.cached
def _modularities(seed: int) -> tuple[float, float]:
    """Of a search for high modularity in pure noise, and of the same labels shuffled."""
    blank = nm.sbm([200], [[0.03]]).sample(rng=seed)
    graph = igraph.Graph(blank.n, np.column_stack(blank.edges()[:2]).tolist())
    found = np.array(graph.community_fastgreedy().as_clustering().membership)
    shuffled = np.random.default_rng(seed).permutation(found)
    return nm.modularity(blank, found), nm.modularity(blank, shuffled)


def noise(seed: int) -> ui.Exercise:
    searched, shuffled = _modularities(seed)
    outcome = (
        f"The search reaches {searched:.2f}. Groups of the same sizes, chosen at random, score "
        f"{round(shuffled, 2) + 0:.2f}."
    )
    return ui.Exercise(
        "We joined each pair of 200 nodes with probability 0.03, so there are no communities. Then "
        "we searched for the groups with the highest modularity. What modularity did we find?",
        {
            "About 0": f"{outcome} A search finds the groups that happen to hold extra edges, and "
            "a sparse random graph always has some.",
            "More than 0.25": f"{outcome} So a high modularity alone is no evidence of "
            "communities. Ask whether the groups help to predict held-out pairs.",
        },
        "More than 0.25",
        ordered=True,
    )
