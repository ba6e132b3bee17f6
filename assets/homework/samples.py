"""The networks and keys of homework-5-real-networks.toml. Keep this from students too."""

import numpy as np

import netmodels as nm

DOLPHINS, BLOGS = 40, 300  # in each student's sample
FEWEST_LINKS = 25  # of a blog that can be drawn, so that few have none within the sample
CRITICAL_VALUE = 54.57  # the 95th percentile of chi-squared with 39 degrees of freedom


def dolphins(rng: np.random.Generator) -> nm.Network:
    G = nm.load_dataset("dolphins")
    chosen = rng.choice(G.n, DOLPHINS, replace=False)
    return nm.Network(G.adjacency[chosen][:, chosen])


def blogs(rng: np.random.Generator) -> nm.Network:
    """Their known leanings are the key to the partition."""
    G = nm.load_dataset("polblogs")
    assert G.labels is not None
    chosen = rng.choice(np.flatnonzero(G.degrees >= FEWEST_LINKS), BLOGS, replace=False)
    return nm.Network(G.adjacency[chosen][:, chosen], labels=G.labels[chosen])


def dispersion(network: nm.Network) -> float:
    """Under Erdős–Rényi it is close to chi-squared, with n − 1 degrees of freedom."""
    n, degrees = network.n, network.degrees
    density = degrees.mean() / (n - 1)
    return np.sum((degrees - degrees.mean()) ** 2) / ((n - 2) * density * (1 - density))


def verdict(network: nm.Network) -> str:
    return "Reject the model" if dispersion(network) > CRITICAL_VALUE else "Do not reject it"


def largest_eigenvalue(network: nm.Network) -> float:
    return np.linalg.eigvalsh(network.dense())[-1]
