"""Exercises on shifts, overfitting, and what distances cannot fit. Each key follows from theory."""

from netmodels_app import ui


def fresh_network(gain: float) -> ui.Exercise | None:
    if gain < 1:
        return None
    return ui.Exercise(
        f"On this network, the fit's log-likelihood is {gain:.1f} above the truth's. Now draw many "
        "fresh networks from the true model. Which has the higher log-likelihood on average?",
        {
            "The fit": "Its lead comes from matching this network's noise, which a fresh network "
            "does not share.",
            "The truth": "No model has a higher expected log-likelihood than the one that draws "
            "the data (Gibbs' inequality). That is why we compare fits on held-out pairs.",
            "They tie": "They would tie only if the fit's probabilities were exactly the true "
            "ones.",
        },
        "The truth",
    )
