from typing import NamedTuple

import numpy as np

import netmodels as nm
from netmodels_app import ui
from netmodels_app.parts.blocks import number

from . import exercises, figures, steps

QUICK_NODES = 150
MOST_FITTED, MOST_COMPARED = 1_500, 600  # a comparison makes ten fits or more
FITS = {"attract": "Distance, γ < 0", "repel": "Distance, γ > 0", "eigenmodel": "Eigenmodel"}
BLOCK_MODELS = {
    "club-and-market": (
        "A club, buyers and sellers",
        [[0.7, 0.05, 0.05], [0.05, 0.05, 0.7], [0.05, 0.7, 0.05]],
    ),
    "clubs": ("Three clubs", [[0.7, 0.05, 0.05], [0.05, 0.7, 0.05], [0.05, 0.05, 0.7]]),
    "market": ("Only buyers and sellers", [[0.05, 0.05, 0.7], [0.05, 0.05, 0.7], [0.7, 0.7, 0.05]]),
}


class Subject(NamedTuple):
    """A network and how to fit it. A real one has no true model."""

    G: nm.Network
    groups: np.ndarray | None
    seed: int
    model: nm.Model | None = None
    gamma: float = -1.0  # of the truth
    metric: str = "euclidean"
    covariates: np.ndarray | None = None
    covariate_name: str = ""


def fit() -> None:
    subject, sign = _subject(MOST_FITTED)
    G, groups, _, model, gamma, _, covariates, covariate_name = subject
    fitted = _fit_distances(subject, sign)
    coefficients = ui.call(nm.latent.coefficients, "coefficients")(fitted)
    alpha, *beta = coefficients
    curve = figures.probability_by_distance(G, fitted, covariate_name)
    words = f"The fit finds α = {alpha:z.2f}" + (f" and β = **{beta[0]:z.2f}**. " if beta else ". ")
    words = words.replace("-", "−")
    if model is not None:
        aligned, correlation, gain = steps.against_truth(G, model, fitted)
        charts = {
            "network": nm.plots.node_link(
                G, groups, positions=model.positions, title="True positions"
            ),
            "fitted": figures.fitted_over_truth(model.positions, aligned, groups),
        }
        words += _verdict(G, gamma, sign, correlation, gain)
        ui.findings(correlation=correlation, gain=gain)
        ui.exercise(exercises.fresh_network, gain)
    elif beta:
        plain = _fit_distances(subject._replace(covariates=None), sign, name="plain")
        charts = {
            "network": figures.fitted_map(G, plain, "Fitted to the edges alone"),
            "fitted": figures.fitted_map(G, fitted, "Fitted with the covariate"),
        }
        words += (
            f"At any one distance, “{covariate_name}” multiplies the odds of an edge by "
            f"**{number(steps.odds(coefficients))}**. The positions now describe only what that "
            "leaves unexplained."
        )
    else:
        charts = {"network": figures.fitted_map(G, fitted, "Fitted positions")}
        words += "It saw only the edges, so they alone decide which nodes lie together."
    ui.charts(charts | {"curve": curve}, height=390, widths=[*[1.15] * len(charts), 0.9])
    ui.caption(words)
    ui.findings(alpha=alpha, beta=beta[0] if covariates is not None else 0.0)
    ui.fixed_exercises("shift")


def compare() -> None:
    subject, sign = _subject(MOST_COMPARED, choose_sign=False)
    _comparison(subject, 2, [2, 3], "repel" if sign > 0 else "attract")
    ui.fixed_exercises("why_hold_out")


def reverse() -> None:
    with ui.controls():
        seed = ui.seed()
        start = next(iter(BLOCK_MODELS.values()))[1]
        B = ui.matrix("B", "Probabilities between blocks, B", start)
        size = ui.slider("size", "Nodes, n", 30, 300, 120, 30)
        d = ui.slider("dims", "Dimensions of every fit, d", 1, 4, 2)
    _comparison(Subject(*steps.simulate_blocks(size, B, seed), seed), d, [d], "attract")
    ui.fixed_exercises("two_sides")


def _subject(most_nodes: int, choose_sign: bool = True) -> tuple[Subject, int]:
    """The network, and the sign of γ to fit."""
    with ui.controls():
        seed = ui.seed()
        network = ui.network_choice(["karate", "dolphins", "football", "polbooks"])
        with ui.more():
            metrics = {"euclidean": "Euclidean", "l1": "ℓ₁"}
            metric = ui.choice("metric", "Distance", metrics, buttons=True)
            if choose_sign:
                repel = ui.toggle("repel", "Fit with γ > 0", help="Near nodes then repel.")
            else:
                repel = ui.hidden_number("repel", 0, 1, 0) == 1
        if network == ui.SIMULATED:
            subject = _simulated(metric, seed)
        else:
            subject = _real(network, most_nodes, metric, seed)
    return subject, 1 if repel else -1


def _simulated(metric: str, seed: int) -> Subject:
    n = ui.slider("n", "Nodes, n", 20, 400, 100, 10)
    spread = ui.slider("spread", "Spread of each cloud", 0.1, 3.0, 0.7, 0.1)
    alpha = ui.slider("alpha", "Intercept, α", -5.0, 5.0, 1.5, 0.25)
    gamma = ui.slider("gamma", "Effect of distance, γ", -3.0, 3.0, -1.0, 0.25)
    teams = "Nodes are dealt to four teams at random, wherever they lie."
    beta = ui.slider("beta", "Effect of sharing a team, β", -4.0, 4.0, 0.0, 0.25, help=teams)
    with ui.more():
        clouds = ui.slider("groups", "Clouds", 1, 6, 3)
        radius = ui.slider("radius", "Their distance from the centre", 0.0, 5.0, 2.0, 0.25)
    covariates = steps.team_covariate(n, seed) if beta else None
    X, groups = ui.call(nm.latent.normal_mixture, "X", "groups")(
        n, clouds, radius, spread, rng=seed
    )
    model, G = steps.simulate(X, alpha, gamma, metric, covariates, beta or None, seed)
    return Subject(G, groups, seed, model, gamma, metric, covariates, "same team")


def _real(network: str, most_nodes: int, metric: str, seed: int) -> Subject:
    G = ui.real_network(network)
    if not 3 <= G.n <= most_nodes:
        raise nm.InputError(
            f"This view fits from 3 to {most_nodes:,} nodes, and the network has {G.n:,}. Choose "
            "another under “Network”.",
            "G",
        )
    if not G.is_binary:
        ui.note("These models have no weights, so each tie counts as one plain edge here.")
        G = steps.without_weights(G)
    name = "same conference" if network == "football" else "same group"
    known = G.labels is not None and ui.toggle(
        "covariate", f"Covariate: {name}", network == "football"
    )
    covariates = steps.group_covariate(G) if known else None
    return Subject(G, G.labels, seed, None, -1.0, metric, covariates, name)


def _fit_distances(subject: Subject, sign: int, d: int = 2, name: str = "fit") -> nm.Model:
    G, _, seed, _, gamma, metric, covariates, _ = subject
    # Stretching the positions does the same as changing |γ|, so the fit takes the truth's scale.
    slope = sign * (abs(gamma) or 1.0)
    call = ui.pooled(ui.call(nm.fit_latent_space, name), G.n > QUICK_NODES or metric == "l1")
    return call(G, d, metric=metric, covariates=covariates, gamma=slope, rng=seed)


def _verdict(G: nm.Network, gamma: float, sign: int, correlation: float, gain: float) -> str:
    if G.n_edges in (0, G.n * (G.n - 1) // 2):
        state = "joins every pair" if G.n_edges else "has no edges"
        return (
            f"This network {state}, so **the fit cannot place the nodes**. Change *Intercept, α*."
        )
    if gamma == 0:
        return "In truth distance plays no part, so **the whole map is noise**."
    agreement = f"Its probabilities correlate **{correlation:z.2f}** with the true ones."
    agreement = agreement.replace("-", "−")
    if gamma * sign < 0:
        return (
            f"{agreement} It has the wrong sign of γ, so it cannot find the true map. Switch "
            "*Fit with γ > 0* under *More settings*."
        )
    if abs(gain) < 0.05:
        return f"{agreement} Its log-likelihood is about the same as the truth's."
    side = "above the truth's, since it fits the noise too" if gain > 0 else "below the truth's"
    return f"{agreement} Its log-likelihood is {abs(gain):.1f} {side}."


def _comparison(subject: Subject, d: int, eigenmodel_dimensions: list[int], first: str) -> None:
    """The network, one fit to all of it, and every fit's score on held-out pairs."""
    G, groups, seed, _, gamma, metric, covariates, _ = subject
    with ui.toolbar():
        shown = ui.choice("shown", "Fit to draw", FITS, first, buttons=True)
    if not 2 <= G.n_edges < G.n * (G.n - 1) / 2:
        raise nm.InputError(
            "Predicting held-out pairs needs at least two edges and a pair that is not joined. "
            "Change the network or its probabilities."
        )
    sign = 1 if gamma > 0 or (subject.model is None and first == "repel") else -1
    losses = ui.pooled(steps.hold_out)(G, d, eigenmodel_dimensions, metric, covariates, sign, seed)
    if shown == "eigenmodel":
        call = ui.pooled(ui.call(nm.fit_eigenmodel, "fit"), G.n > QUICK_NODES)
        fitted = call(G, eigenmodel_dimensions[-1], rng=seed)
        title = f"Fit: eigenmodel, d = {eigenmodel_dimensions[-1]}"
    else:
        fitted = _fit_distances(subject, 1 if shown == "repel" else -1, d)
        title = f"Fit: {FITS[shown].replace('D', 'd')}" + ", covariate" * (covariates is not None)
    within = G.degrees if subject.model is None else subject.model.positions[:, 0]
    order = np.lexsort([-within, np.zeros(G.n) if groups is None else groups])
    charts = {
        "matrix": nm.plots.adjacency(G, order=order, title="Network"),
        "fitted": nm.plots.mean_matrix(fitted, order=order, top=1, title=title),
        "scores": figures.held_out_scores(losses),
    }
    ui.charts(charts, height=310, widths=[1, 1, 1.25])

    means, best, wins = steps.rank_fits(losses)
    attract, repel = means["distance, γ < 0"], means["distance, γ > 0"]
    eigenmodel = means[f"eigenmodel, d = {eigenmodel_dimensions[-1]}"]
    ui.caption(
        "Each fit is scored on a held-out tenth of the pairs by **log loss**, the mean of "
        f"−log(the probability given to what happened). Distances score **{attract:.3f}** with "
        f"γ < 0 and **{repel:.3f}** with γ > 0, and the eigenmodel with d = "
        f"{eigenmodel_dimensions[-1]} scores **{eigenmodel:.3f}**. The lowest mean belongs to "
        f"“{best}”, which is best in {wins} of {len(losses[best])} splits."
    )
    ui.findings(
        attract=attract, repel=repel, eigenmodel=eigenmodel, constant=means["one probability"]
    )
