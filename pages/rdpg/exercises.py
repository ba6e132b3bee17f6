"""Exercises on vectors, precision, dimension, rotations and signs. Each key follows from theory."""

import numpy as np

import netmodels as nm
from netmodels_app import ui


def halve(P: np.ndarray, i: int) -> ui.Exercise | None:
    degree = P[i].sum() - P[i, i]
    if degree < 0.1:
        return None
    return ui.Exercise(
        f"Node {i} has expected degree {degree:.2f}. Drag it halfway to the origin, keeping its "
        "direction. What happens to its expected degree?",
        {
            "It halves": f"Each of its products halves, so their sum falls to {degree / 2:.2f}.",
            "It falls to a quarter": "That would happen if every vector were halved. Here only one "
            "factor of each product changes.",
            "It stays": "Its angles stay, but each probability is also proportional to its length.",
        },
        "It halves",
    )


def more_dimensions(model: nm.Model | None, link: str, clear: int) -> ui.Exercise | None:
    if model is None or link != "identity" or model.n < 50 or clear != model.positions.shape[1]:
        return None
    return ui.Exercise(
        f"The truth has d = {clear}. With d = 6 the fit matches the observed matrix more closely. "
        "How does its error against the true probabilities compare?",
        {
            "It is smaller": "Closer to the sample is not closer to the truth, since the sample is "
            "the truth plus noise.",
            "It is the same, as the extra dimensions are zero": "They are zero in the mean, but in "
            "a sample their eigenvalues are as large as the grey band.",
            "It is larger": "The extra eigenvectors describe only this sample's noise, and the fit "
            "adds that noise to its probabilities.",
        },
        "It is larger",
        ordered=True,
    )
