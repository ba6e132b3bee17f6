"""The network, key and picture of homework-4-embedding.toml. Keep this from students too."""

import numpy as np
import plotly.graph_objects as go

import netmodels as nm

NODES = 300


def positions_near_corners(rng: np.random.Generator, d: int) -> nm.Network:
    """An RDPG whose positions gather near the d corners of a simplex."""
    positions = 0.9 * rng.dirichlet(np.full(d, 0.3), NODES)
    return nm.rdpg(positions).sample(rng=rng)


def embedded(network: nm.Network, d: int) -> np.ndarray:
    values, vectors = np.linalg.eigh(network.dense())  # in rising order
    return (vectors[:, -d:] * np.sqrt(values[-d:]))[:, ::-1]


def squared_length(network: nm.Network, d: int) -> float:
    """Of node 0's estimated position."""
    position = embedded(network, d)[0]
    return position @ position


def picture(network: nm.Network) -> go.Figure:
    first, second = embedded(network, 2).T
    figure = go.Figure(go.Scatter(x=first, y=second, mode="markers", hoverinfo="skip"))
    figure.update_xaxes(title="dimension 1", rangemode="tozero")
    figure.update_yaxes(title="dimension 2", scaleanchor="x")
    description = f"A point for each of the {network.n} nodes."
    return figure.update_layout(title="The first two dimensions", meta=description)
