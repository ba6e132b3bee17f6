"""The views that estimate positions from a simulated or a real network."""

from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

import netmodels as nm
from netmodels.plots.style import percent
from netmodels_app import ui
from netmodels_app.parts.latent_figures import averages

from .. import exercises, steps
from ..experiments import obstacle, precision_trial
from ..figures import fitted as figures

SHAPES = {
    "points": "Two points (SBM)",
    "rays": "Two rays (DCSBM)",
    "line": "A line (Chung–Lu)",
    "simplex": "A triangle (mixed membership)",
    "curve": "A curve",
}
LINKS = {"identity": "None: f(x) = x", "logistic": "Logistic", "saturating": "1 − exp(−x)"}
DIMENSIONS = {"auto": "As the eigenvalues suggest"} | {str(d): str(d) for d in range(1, 7)}
QUICK_NODES = 1_000
MOST_NODES_WITH_LINK, MOST_EDGES_WITH_LINK = 1_500, 200_000


class Subject(NamedTuple):
    """A network, how to draw it and how to fit it. A real one has no true model."""

    model: nm.Model | None
    G: nm.Network
    groups: np.ndarray
    order: np.ndarray
    link: str
    dimension: str
    seed: int
    corners: tuple[float, ...] = ()  # the probabilities within and between

    @property
    def shading(self) -> dict[str, Any]:
        """A simulation keeps one colour scale under its sliders, on which small values show."""
        return {} if self.model is None else {"top": 1.0, "root": True}


def estimate() -> None:
    subject = _subject()
    model, G, groups, order, link, *_ = subject
    fit, _ = _fit(subject)
    d, _ = steps.count_dimensions(fit)
    if model is None:
        network = ui.cached(nm.plots.node_link)(G, G.labels, group_names=G.group_names)
        embedding = ui.cached(figures.without_truth)(G, fit)
        words = _how_to_read(G, fit, link)
    else:
        result, error = steps.compare(fit, model)
        why_not = obstacle(result, fit, model, subject.corners)
        network = figures.ring(G, groups, order)
        embedding = figures.estimates(result.first_axes(2), groups, not why_not)
        words = f"Its probabilities are off by {error:.3f} (root mean square). {why_not}"
        ui.findings(error=error, position_error=result.error)
        if not why_not:
            coverage = steps.cover(result)
            words += (
                f"The central limit theorem gives each node a 95% {'ellipse' if d > 1 else 'band'} "
                f"around its true position, and **{percent(coverage)}** of the estimates lie "
                "in theirs."
            )
            ui.findings(coverage=coverage)
    charts = {"network": network, "matrix": _matrix(subject), "embedding": embedding}
    ui.charts(charts, height=385, widths=[0.9, 1, 1.35])
    ui.caption(f"The fit has **d = {d}** dimension{'s' * (d > 1)}. {words}")
    ui.findings(d=d)
    ui.fixed_exercises("shrinking")


def dimension() -> None:
    subject = _subject()
    model, link = subject.model, subject.link
    fit, scree = _fit(subject)
    clear = steps.count_clear(scree)
    d, _ = steps.count_dimensions(fit)
    fitted = _mean(fit, subject, f"Fitted mean, d = {d}")
    eigenvalues = figures.scree_plot(scree, d)
    ui.charts({"eigenvalues": eigenvalues, "fitted": fitted} | _reference(subject), height=350)

    first = {0: "No eigenvalue stands", 1: "One eigenvalue stands", 8: "All 8 eigenvalues stand"}
    count = first.get(clear, f"The first {clear} eigenvalues stand")
    guide = "" if link == "identity" else " (only a guide, as a link changes the mean's rank)"
    words = f"{count} clear of the noise{guide}, and the fit keeps **d = {d}**."
    if model is not None:
        error = steps.error_of(fit, model)
        words += (
            f" The truth has d = {model.positions.shape[1]}, and the fitted probabilities are off "
            f"by **{error:.3f}** (root mean square). Change *Dimensions to fit* to compare."
        )
        ui.findings(error=error)
    ui.caption(words)
    ui.findings(d=d, clear=clear)
    ui.exercise(exercises.more_dimensions, model, link, clear)


def rotation() -> None:
    with ui.toolbar():
        angle = ui.slider("angle", "Turn the positions, in degrees", -180, 180, 60, 5)
    subject = _subject(fit_simulated=False)
    model = subject.model or _fit(subject)[0]
    turned, distance, changed = steps.turn(model, angle)
    charts = {
        "positions": figures.turned(model.positions, turned.positions, subject.groups),
        "mean": _mean(model, subject, "Mean before turning"),
        "turned": _mean(turned, subject, "Mean after turning"),
    }
    ui.charts(charts, height=320)

    J, whose = nm.latent.signs(model), "fitted" if subject.model is None else "true"
    if len(J) == 1:
        words = "One dimension cannot turn. It can only flip its sign, which changes no product."
    elif not angle:
        words = "Nothing has turned yet. Drag the angle, and watch the positions and the means."
    else:
        words = (
            f"The {whose} positions move by up to {distance:.2f}, and **no mean changes**. No "
            "network can tell the two apart, so the directions of an embedding's axes mean nothing."
        )
    if len(J) > 1 and J[0] != J[1]:
        words += (
            " These two axes have opposite signs, so the rotation is **hyperbolic**, and even the "
            "distances between positions can change."
        )
    ui.caption(words)
    ui.findings(moved=distance, changed=round(changed, 9))
    ui.fixed_exercises("mirror")


def signs() -> None:
    subject = _subject()
    model, fit = subject.model, _fit(subject)[0]
    unsigned = ui.call(nm.latent.without_signs, "unsigned")(fit)
    fits = {
        "fitted": _mean(fit, subject, "Fit with signs"),
        "unsigned": _mean(unsigned, subject, "Fit without signs"),
    }
    ui.charts(_reference(subject) | fits, height=335)

    d, negative = steps.count_dimensions(fit)
    words = (
        f"The fit gives a negative sign to {negative} of its {d} dimension{'s' * (d > 1)}. Along "
        "such an axis, coordinates of the same sign lower a pair's mean, which no plain dot "
        "product can do."
        if negative
        else "Every dimension of this fit has a positive sign, so there is none to drop."
    )
    if model is not None:
        with_signs, without_signs = steps.sign_errors(fit, unsigned, model)
        words += (
            f" The probabilities are off by **{with_signs:.3f}** with signs and "
            f"**{without_signs:.3f}** without."
        )
        if (nm.latent.signs(model) < 0).any():
            words += "" if negative else " The truth has a negative sign, which this fit misses."
        elif negative:
            words += " The truth has no negative sign, so such an axis is only noise."
        else:
            words += " Try the preset *Opposites need a sign*."
        ui.findings(with_signs=with_signs, without_signs=without_signs)
    ui.caption(words)
    ui.findings(negative=negative)
    ui.fixed_exercises("sign")


def growth() -> None:
    with ui.controls():
        seed, link = ui.seed(), _link()
        shape = ui.choice("shape", "Positions", SHAPES)
        within, between = _probabilities(shape, link)
    sizes = [100, 200, 500, 1000, 2000] if link == "identity" else [100, 200, 400, 800]

    def draw(runs: ui.Runs) -> None:
        error_chart, coverage_chart = figures.precision_by_size(runs, sizes)
        ui.charts({"error": error_chart, "coverage": coverage_chart}, height=340)
        errors = dict(zip(*averages(runs, "n", "error"), strict=True))
        valid, coverage = averages(runs, "n", "coverage")
        words = (
            "Theory is drawn only at sizes where every dimension is well above the noise, and "
            "neither edges nor missing edges are too rare."
        )
        if len(valid) > 1:
            ratio, fall = valid[-1] / valid[0], errors[valid[0]] / errors[valid[-1]]
            words = (
                f"From n = {valid[0]:,} to {valid[-1]:,} the error is divided by **{fall:.1f}**, "
                f"and theory says √{ratio:g} = {ratio**0.5:.1f}. At n = {valid[-1]:,} the 95% "
                f"regions hold **{percent(coverage[-1], 1)}** of the estimates. {words}"
            )
        ui.caption(words)

    fixed = {"shape": shape, "within": within, "between": between, "link": link}
    grid = {"seed": range(seed, seed + 3), "n": sizes}
    ui.sweep(precision_trial, grid, draw, fixed=fixed, start=True)
    ui.fixed_exercises("shrinking")


def _link() -> str:
    with ui.more():
        return ui.choice(
            "link", "Link, f", LINKS, help="A link is fitted by likelihood.", blame=["link"]
        )


def _probabilities(shape: str, link: str) -> tuple[float, float]:
    corners = "The probability of an edge for nodes at the shape's corners, or its ends."
    within = ui.slider(
        "within", "Probability within", 0.01, 0.99, 0.6, 0.01, help=corners, blame=["within"]
    )
    if shape == "line":
        return within, within
    between = ui.slider("between", "Probability between", 0.01, 0.99, 0.2, 0.01, blame=["between"])
    if link == "saturating" and between > within:
        raise nm.InputError(
            "A higher probability between than within needs a negative sign, and this link has "
            "none. Lower “Probability between”, or change “Link, f” under More settings.",
            "between",
        )
    return within, between


def _subject(fit_simulated: bool = True) -> Subject:
    with ui.controls():
        seed, network, link = ui.seed(), ui.network_choice(), _link()
        if simulated := network == ui.SIMULATED:
            shape = ui.choice("shape", "Positions", SHAPES)
            n = ui.slider("n", "Nodes, n", 8, 2000 if link == "identity" else 600, 300, 2)
            within, between = _probabilities(shape, link)
        fits = fit_simulated or not simulated
        d = ui.choice("d", "Dimensions to fit, d", DIMENSIONS, blame=["d"]) if fits else "auto"
    if simulated:
        drawn = steps.simulate(shape, n, within, between, link, seed)
        return Subject(*drawn, link, d, seed, (within, between))
    G = ui.real_network(network)
    return Subject(None, G, *steps.arrange(G), link, d, seed)


def _fit(subject: Subject) -> tuple[nm.Model, nm.latent.Scree]:
    G, link = subject.G, subject.link
    too_large = G.n > MOST_NODES_WITH_LINK or G.n_edges > MOST_EDGES_WITH_LINK
    if link != "identity" and (too_large or not G.is_binary):
        raise nm.InputError(
            f"A link is fitted only to networks with no weights, at most {MOST_NODES_WITH_LINK:,} "
            f"nodes and at most {MOST_EDGES_WITH_LINK:,} edges. Set “Link, f” to None under More "
            "settings.",
            "link",
        )
    scree, suggested = ui.pooled(steps.find_scree, G.n > QUICK_NODES)(G)
    d = min(suggested, 6) if subject.dimension == "auto" else min(int(subject.dimension), G.n)
    fit = ui.pooled(ui.call(nm.fit_rdpg, "fit"), G.n > QUICK_NODES or link != "identity")
    return fit(G, d, link, rng=subject.seed), scree


def _matrix(subject: Subject) -> go.Figure:
    G, labels = subject.G, subject.groups if subject.groups.any() else None
    draw = ui.cached(nm.plots.adjacency)
    return draw(G, labels, order=subject.order, group_names=G.group_names, **subject.shading)


def _mean(model: nm.Model, subject: Subject, title: str) -> go.Figure:
    return ui.cached(nm.plots.mean_matrix)(
        model, order=subject.order, **subject.shading, title=title
    )


def _reference(subject: Subject) -> dict[str, go.Figure]:
    """What a fitted mean should resemble: the true mean if there is one, or else the network."""
    if subject.model is None:
        return {"matrix": _matrix(subject)}
    return {"mean": _mean(subject.model, subject, "True mean")}


def _how_to_read(G: nm.Network, fit: nm.Model, link: str) -> str:
    J = nm.latent.signs(fit)
    if len(J) == 1:
        return "Each dot is a node, and its one coordinate runs from left to right."
    words = "Each dot is a node" + ", on the first two axes" * (len(J) > 2) + ". "
    if link == "logistic" or G.is_signed:
        words += "Nodes with the same position in every dimension have the same fitted means."
    else:
        words += (
            "Long vectors belong to nodes of high degree, and directions say to whom they link."
        )
    if len(set(J)) > 1:
        words += " The axes have mixed signs, so the data do not determine distances or angles."
    return words
