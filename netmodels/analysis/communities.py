"""How many communities a network has, which they are, and how they match its known groups."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..checks import Floats, Ints, Seed
from ..clustering import (
    adjusted_rand_index,
    belief_propagation,
    cluster,
    match_labels,
    misclassified,
)
from ..clustering.spectral import regularised_adjacency
from ..network import GraphLike, as_network, pairs_only
from ..selection import METHODS, KEstimate, modularity
from ..selection.methods import run_rule
from ..selection.result import Budget
from ..spectral import End, eigenpairs, unit_rows

MAX_K = 50  # the most that is fitted unasked, and the most that the page offers
_LEAST_WORK, _WORK_PER_EDGE = 5e8, 12_000  # multiplications that a published method may do
_PROPAGATION_WORK = 5_000_000  # edges × communities × iterations

Progress = Callable[[str], object]


def quiet(message: str) -> None:
    """Report no progress."""


@dataclass(frozen=True, eq=False)
class Communities:
    """A partition, with a spectral embedding that shows it.

    `probabilities` holds each node's probability of each community, by belief propagation.
    `positions` come from the regularised adjacency matrix, which no hub dominates. `wrong` and
    `ari` compare the nodes that have a known group with it, and are None without any.
    `modularity` is None for a network with no edges.
    """

    labels: Ints
    probabilities: Floats
    positions: Floats
    modularity: float | None
    wrong: int | None
    ari: float | None

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.labels)

    @property
    def k(self) -> int:
        return len(self.sizes)

    @property
    def confidence(self) -> Floats:
        """Each node's probability of the community that it was given."""
        return self.probabilities[np.arange(len(self.labels)), self.labels]

    @property
    def plane(self) -> Floats:
        """The positions or, past two dimensions, their directions' two principal components."""
        if self.positions.shape[1] <= 2:
            return self.positions
        directions = unit_rows(self.positions)
        directions -= directions.mean(axis=0)
        return directions @ eigenpairs(directions.T @ directions, 2)[1]


def suggested_k(estimate: KEstimate) -> int:
    """The K to fit, given the default method's estimate.

    Parameters
    ----------
    estimate : KEstimate
        From `estimate_k`.

    Returns
    -------
    int
        Its K, up to 50.

    Examples
    --------
    >>> suggested_k(KEstimate(120, "Many cliques."))
    50
    """
    return min(estimate.k or 1, MAX_K)


def count_communities(
    G: GraphLike, *, rng: Seed = None, progress: Progress = quiet
) -> dict[str, KEstimate]:
    """K by every method.

    A method has None, and says why, if it is undefined, too costly here, or degenerate: answering
    more than half the number of nodes.

    Parameters
    ----------
    G : graph
        The network.
    rng : int, Generator or None
        The seed.
    progress : callable, optional
        Called with a few words before each piece of work.

    Returns
    -------
    dict of str to KEstimate
        In the order of `nm.selection.METHODS`.

    Examples
    --------
    >>> import netmodels as nm
    >>> estimates = count_communities(nm.load_dataset("karate"), rng=0)
    >>> estimates["auto"].k, estimates["me"].k
    (2, None)
    """
    network, estimates = pairs_only(G), {}
    allowance, bethe_gave_up = max(_LEAST_WORK, _WORK_PER_EDGE * network.n_edges), False
    for name, method in METHODS.items():
        progress(f"Estimating K: {method.title}")
        # The four Bethe Hessian methods look for much the same eigenvalues.
        is_bethe = name.startswith("bh")
        budget = Budget(0 if is_bethe and bethe_gave_up else allowance)
        estimate = run_rule(method.run, network, rng, budget)
        bethe_gave_up |= is_bethe and budget.left < 0
        if name != "auto" and (estimate.k or 0) > max(network.n / 2, 2):
            reason = f"Left out: it answers {estimate.k:,} for {network.n:,} nodes."
            estimate = replace(estimate, k=None, reason=reason)
        estimates[name] = estimate
    return estimates


def find_communities(G: GraphLike, k: int, *, rng: Seed = None) -> Communities:
    """Split G into k communities, numbered in the order of its known groups or else by size.

    Parameters
    ----------
    G : graph
        The network.
    k : int
        The number of communities.
    rng : int, Generator or None
        The seed.

    Returns
    -------
    Communities
        With `.labels`, `.probabilities`, `.positions`, `.modularity`, `.wrong` and `.ari`.

    Examples
    --------
    >>> import netmodels as nm
    >>> found = find_communities(nm.load_dataset("karate"), 2, rng=0)
    >>> found.wrong <= 1, found.positions.shape
    (True, (34, 2))
    """
    given = as_network(G)
    network, known = pairs_only(given), given.labels
    labels = cluster(network, k, rng=rng)
    if known is None:
        labels = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
    else:
        labels = numbered_like(labels, known)
    steps = int(np.clip(_PROPAGATION_WORK // (k * network.n_edges + 1), 3, 100))
    regularised = regularised_adjacency(network.adjacency)
    # With two kinds of node, the negative eigenvalues would only tell the kinds apart.
    which: End = "largest" if network.kinds else "magnitude"
    values, vectors = eigenpairs(regularised, min(max(k, 2), network.n), which, tol=1e-3)
    return Communities(
        labels,
        belief_propagation(network, labels=labels, steps=steps, rng=rng).probabilities,
        vectors * np.sqrt(np.abs(values) * network.n),
        modularity(network, labels) if network.n_edges else None,
        None if known is None else misclassified(labels, known),
        None if known is None else adjusted_rand_index(labels, known),
    )


def numbered_like(labels: Ints, other: Ints) -> Ints:
    """The same groups, numbered without gaps in the order of their matches in another partition."""
    return np.unique(match_labels(labels, other), return_inverse=True)[1]
