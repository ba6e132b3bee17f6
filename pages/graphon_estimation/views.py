from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import plotly.graph_objects as go

import netmodels as nm
from netmodels.graphons import Graphon
from netmodels_app import ui
from netmodels_app.parts.graphon_figures import picture
from netmodels_app.parts.graphons import graphon_choice, number, simulate, typed

from . import exercises, figures, steps
from .figures import NAMES

HOW = {
    "usvt": "Universal singular value thresholding keeps only the eigenvalues of A that are large.",
    "histogram": "It puts the nodes in equal blocks and averages over each pair of blocks.",
    "sort-and-smooth": "It averages over nodes of similar degree.",
    "neighbourhood": "It averages each row with the rows most like it.",
    "auto": "The library's default keeps each pattern as far as it stands above the noise.",
}
QUICK_METHODS = ["sort-and-smooth", "auto"]
LARGEST_FOR_ALL = 1_250  # beyond this many nodes only the quick methods run
ORDERS = {"position": "By true position", "degree": "By degree", "given": "As observed"}
MOST_BLOCKS = 20
THRESHOLDS = [tenths / 10 for tenths in range(41)]


def compare() -> None:
    _on_chosen_network(_simulated_fit, _real_fit)


def methods() -> None:
    _on_chosen_network(_simulated_ranking, _real_ranking)


def tradeoff() -> None:
    with ui.controls():
        seed, chosen = ui.seed(), graphon_choice()
        method = ui.choice("tune", "Method", {name: NAMES[name] for name in ("histogram", "usvt")})
        settings: list[float]
        if method == "histogram":
            unit, settings = "number of blocks", [*range(1, MOST_BLOCKS + 1)]
            setting: float = ui.slider("blocks", "Number of blocks", 1, MOST_BLOCKS, 2)
        else:
            unit, settings = "threshold", THRESHOLDS
            hint = "USVT keeps the eigenvalues of A whose size exceeds this multiple of √n."
            setting = round(
                ui.slider("threshold", "Threshold", 0.0, THRESHOLDS[-1], 0.4, 0.1, help=hint), 1
            )
        n = int(
            ui.choice("size", "Nodes, n", {n: n for n in ("50", "100", "200")}, "100", buttons=True)
        )
        averaged = ui.toggle(
            "average",
            "Average the estimates",
            help="Averaging removes most of the variance, and leaves the bias.",
        )
    W = chosen()
    truth, graphs = ui.pooled(steps.replicate, when=typed(W))(W, n, seed)
    errors, variances = ui.pooled(steps.decompose)(truth, graphs, method, settings)
    shown = steps.average(graphs, len(graphs) if averaged else 1, method, setting)
    order, here = np.argsort(truth.positions), settings.index(setting)
    title = f"Average of {len(graphs)} estimates" if averaged else "Estimate from one graph"
    ui.charts(
        {
            "truth": figures.means(truth, order, "Truth", "nodes, by position"),
            "estimate": figures.matrix(shown, order, title, "nodes, by position"),
            "errors": figures.bias_and_variance(settings, errors, variances, here, unit),
        },
        widths=[1, 1, 1.25],
    )
    squared_bias, variance, error, best, least = steps.read_off(
        errors, variances, settings, setting
    )
    verdict = (
        "No other setting does better."
        if error <= least * (1 + 1e-9)
        else f"The best {unit} is {best:g}, with an MSE of {number(least, 2)}."
    )
    ui.caption(
        f"Over {len(graphs)} graphs the squared bias is about **{number(squared_bias, 2)}** "
        f"and the variance **{number(variance, 2)}**, for an MSE of {number(error, 2)}. {verdict} "
        "Bias shows as blur, and variance as patterns that the truth lacks."
    )
    ui.findings(error=error, variance=variance, squared_bias=squared_bias, best=best)
    if method == "histogram":
        ui.exercise(exercises.one_block, truth)
    else:
        ui.fixed_exercises("keep_everything")
    ui.fixed_exercises("averaging")


def sorting() -> None:
    with ui.controls():
        seed, chosen, n = ui.seed(), graphon_choice(), _size_choice()
        by_degree = ui.toggle("by_degree", "Sort both pictures by degree")
    W = chosen()
    truth, G, u = simulate(W, n, seed)
    fit = _estimate(G, "sort-and-smooth")
    errors = ui.pooled(steps.score_all, when=typed(W))(G, QUICK_METHODS, truth)
    order, axis = _ordered(G, u, "degree" if by_degree else "position")
    ui.charts(
        {
            "degrees": figures.degree_profile(u, G.degrees, truth.expected_degrees()),
            "truth": figures.means(truth, order, "Truth", axis),
            "estimate": figures.means(fit, order, "Sort-and-smooth", axis),
        },
        height=330,
    )
    ui.caption(
        f"Sort-and-smooth has MSE **{number(errors['sort-and-smooth'], 2)}**, against "
        f"{number(errors['auto'], 2)} for shrinkage. It treats nodes of similar degree as alike. "
        "If nodes that connect differently have degrees that overlap, it averages their "
        "differences away."
    )
    ui.findings(error=errors["sort-and-smooth"], shrinkage_error=errors["auto"])
    ui.exercise(exercises.degree_suffices, W)
    ui.fixed_exercises("equal_communities")


def error() -> None:
    with ui.controls():
        seed, chosen = ui.seed(), graphon_choice()
    W = chosen()
    curves = ui.pooled(steps.grow)(W, list(NAMES), seed)
    ui.charts(
        {"graphon": picture(W, "The graphon W"), "errors": figures.error_curves(curves)},
        height=440,
        widths=[1, 2.6],
    )
    usvt, by_degree = (
        f"{number(curves[100][name], 2)} to **{number(curves[400][name], 2)}**"
        for name in ("usvt", "sort-and-smooth")
    )
    ui.caption(
        f"From 100 to 400 nodes USVT's MSE goes from {usvt}, and sort-and-smooth's from "
        f"{by_degree}. Each node's position is estimated from its n − 1 pairs, so the error "
        "typically falls like 1/n, the grey slope. A method whose curve stays level is biased."
    )
    ui.findings(**{name.replace("-", "_"): value for name, value in curves[400].items()})
    ui.fixed_exercises("rate")


def _on_chosen_network(
    simulated: Callable[[Graphon, int, int, str, str], None],
    real: Callable[[nm.Network, list[str], str, int], None],
) -> None:
    with ui.controls():
        seed, network = ui.seed(), ui.network_choice()
        show: Callable[[], None]
        if network == ui.SIMULATED:
            method, chosen, n = _method_choice(list(NAMES)), graphon_choice(), _size_choice()
            sort_by = ui.choice("order", "Show the nodes", ORDERS, help="No method is told this.")
            show = partial(simulated, chosen(), n, seed, method, sort_by)
        else:
            G = ui.real_network(network)
            offered = list(NAMES) if G.n <= LARGEST_FOR_ALL else QUICK_METHODS
            show = partial(real, G, offered, _method_choice(offered), seed)
            if offered is QUICK_METHODS:
                ui.note("The other methods are too slow at this size.")
    show()


def _simulated_fit(W: Graphon, n: int, seed: int, method: str, sort_by: str) -> None:
    truth, G, u = simulate(W, n, seed)
    fit = _estimate(G, method)
    error, data_error = ui.pooled(steps.score, when=typed(W))(G, fit, truth)
    order, axis = _ordered(G, u, sort_by)
    ui.charts(
        {
            "truth": figures.means(truth, order, "Truth", axis),
            "matrix": nm.plots.adjacency(G, order=order, top=1, title="Data, A", axis=axis),
            "estimate": figures.means(fit, order, f"Estimate: {NAMES[method]}", axis),
        },
        height=330,
    )
    ui.caption(
        f"The method saw only the data, with the nodes in random order. Its MSE is "
        f"**{number(error, 2)}**. Using each cell of A as its own estimate gives "
        f"{number(data_error, 2)}. Try each **Method**, or see them ranked in *All five methods*."
    )
    ui.findings(error=error, data_error=data_error)
    ui.fixed_exercises("reordering")
    ui.exercise(exercises.memorising, truth)


def _simulated_ranking(W: Graphon, n: int, seed: int, method: str, sort_by: str) -> None:
    truth, G, u = simulate(W, n, seed)
    errors = ui.pooled(steps.score_all, when=typed(W))(G, list(NAMES), truth)
    order, axis = _ordered(G, u, sort_by)
    pictures = {
        "truth": figures.means(truth, order, "Truth", axis),
        "estimate": figures.means(_estimate(G, method), order, NAMES[method], axis),
    }
    _rank(pictures, errors, method, held_out=False)


def _real_fit(G: nm.Network, offered: list[str], method: str, seed: int) -> None:
    (error,) = ui.pooled(steps.score_held_out)(G, [method], seed).values()
    ui.charts(_real_pictures(G, method), height=330)
    ui.caption(
        "A real network has no known W, so the method is fitted again with a tenth of the pairs "
        f"held out. Its squared error on those is **{error:.2f}** times that of a constant. Below "
        "1 it has learnt something."
    )
    ui.findings(error=error)
    ui.fixed_exercises("holding_out")


def _real_ranking(G: nm.Network, offered: list[str], method: str, seed: int) -> None:
    errors = ui.pooled(steps.score_held_out)(G, offered, seed)
    pictures = _real_pictures(G, method)
    del pictures["given"]
    _rank(pictures, errors, method, held_out=True)


def _real_pictures(G: nm.Network, method: str) -> dict[str, go.Figure]:
    order, top = ui.pooled(ui.cached(figures.order_and_top), when=G.n > 300)(G)
    adjacency = partial(nm.plots.adjacency, G, top=top)
    return {
        "given": adjacency(title="Data, as given"),
        "matrix": adjacency(order=order, title="Data, sorted"),
        "estimate": figures.means(
            _estimate(G, method), order, f"Estimate: {NAMES[method]}", top=top
        ),
    }


def _rank(
    pictures: Mapping[str, go.Figure], errors: Mapping[str, float], method: str, held_out: bool
) -> None:
    bars = figures.error_bars(errors, method, held_out)
    ui.charts({**pictures, "errors": bars}, widths=[1, 1, 1.15], clicks={"errors": ["method"]})
    low, high = (number(pick(errors.values()), 2) for pick in (min, max))
    best, worst = (
        " and ".join(NAMES[name] for name in errors if number(errors[name], 2) == end)
        for end in (low, high)
    )
    ranking = (
        f"Here **they all tie**, at {low}."
        if low == high
        else f"The least error is {low}, for **{best}**, and the largest is {high}, for {worst}."
    )
    scoring = "A real network has no known W, so errors are on held-out pairs. " * held_out
    ui.caption(f"{scoring}{ranking} Click a bar to see that method's estimate.")
    ui.findings(best=best, least_error=min(errors.values()))
    ui.fixed_exercises("false_blocks")


def _estimate(G: nm.Network, method: str) -> nm.Model:
    return ui.pooled(ui.call(nm.estimate_graphon, "fit"), when=G.n > 300)(G, method)


def _ordered(G: nm.Network, u: np.ndarray, by: str) -> tuple[np.ndarray, str]:
    key = {"position": u, "degree": G.degrees, "given": np.arange(G.n)}[by]
    return np.argsort(key, kind="stable"), "node" if by == "given" else f"nodes, by {by}"


def _method_choice(offered: list[str]) -> str:
    method = ui.choice("method", "Method", {name: NAMES[name] for name in offered})
    ui.note(HOW[method])
    return method


def _size_choice() -> int:
    return ui.slider("n", "Nodes, n", 20, 300, 120, 10)
