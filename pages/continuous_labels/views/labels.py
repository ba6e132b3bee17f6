"""Two continuous labels a node: on a simulated spectrum, on the blogs, and in experiments."""

import numpy as np

import netmodels as nm
from netmodels.plots.style import percent
from netmodels_app import ui
from netmodels_app.parts.blocks import listed
from netmodels_app.parts.latent_figures import averages

from .. import exercises, steps
from ..experiments import EVEN_CLUMPING, error_trial, leanings, separation_trial
from ..figures import labels as figures

QUICK_EDGES = 40_000
# For each: the formula, how it reads, and its degree in u.
KERNELS = {
    "squared": ("(u - v)**2", "(u − v)²", 2),
    "product": ("u * v", "uv", 1),
    "average": ("(u + v) / 2", "(u + v)/2", 1),
    "cubic": ("(1 + (u + v - 1)**3) / 2", "(1 + (u + v − 1)³)/2", 3),
    "quartic": ("(1 - (u - v)**2)**2", "(1 − (u − v)²)²", 4),
}


def spectrum() -> None:
    with ui.controls():
        seed, blur, within, between = _settings()
        n = ui.slider("n", "Nodes, n", 20, 800, 300, 10)
        k = ui.slider("k", "Groups to ask clustering for", 2, 6, 2)
    model, G = steps.simulate(n, blur, within, between, seed)
    fit = ui.pooled(ui.call(nm.fit_rdpg, "fit"), G.n_edges > QUICK_EDGES)(
        G, 2, "saturating", rng=seed
    )
    X, angles, gap, explained = steps.lean(fit, model)
    found, sizes = steps.find_groups(G, k, angles, seed)
    reach = max(1.35 * model.positions.max(), 1.05 * X.max())
    charts = {
        "truth": figures.label_plane(model.positions, None, "True labels", reach),
        "fitted": figures.label_plane(X, found, "Fitted labels, by cluster", reach),
        "leanings": figures.leaning_histogram(angles, found, leanings(model.positions), "truth"),
    }
    ui.charts(charts, height=360, widths=[1, 1, 1.1])

    if between == within:
        truth, sides = "all nodes are alike", "Any clumps here are noise."
    else:
        shapes = {0.0: "there are two blocks", 1.0: "there is one unbroken spectrum"}
        truth = shapes.get(blur, "there are two blurred sides")
        apart = f"leave a **gap of {gap:.3g}°**" if gap > 0 else "show **no gap**"
        parts = "its two halves" if blur == 1 else "the true sides"
        sides = f"The fitted leanings {apart} between {parts}."
    ui.caption(
        f"A node's **leaning** is the angle of its labels. In truth {truth}, and spectral "
        f"clustering returns the **{len(sizes)} groups** that we ask for. {sides} The best single "
        f"cut explains {percent(explained)} of the leanings' variance; for an even spread it "
        f"explains {EVEN_CLUMPING:.0%}."
    )
    ui.findings(gap=gap, explained=explained, groups=len(sizes))
    ui.exercise(exercises.halves, within, between)
    ui.fixed_exercises("orthogonal")


def error() -> None:
    with ui.controls():
        seed, blur, within, between = _settings()
    sizes = [50, 100, 200, 400, 800, 1600]

    def draw(runs: ui.Runs) -> None:
        errors, counts = figures.error_by_size(runs, sizes)
        ui.charts({"error": errors, "best-k": counts}, height=340, widths=[1.5, 1])
        if runs:
            ui.caption(_who_wins(runs))

    grid = {"seed": range(seed, seed + 3), "n": sizes}
    fixed = {"blur": blur, "within": within, "between": between}
    ui.sweep(error_trial, grid, draw, fixed=fixed, start=True)
    ui.exercise(exercises.two_blocks_in_the_limit, blur, within, between)


def polynomial() -> None:
    with ui.controls():
        seed = ui.seed()
        names = {key: each[1] for key, each in KERNELS.items()}
        formula, name, degree = KERNELS[ui.choice("kernel", "Kernel, W(u, v)", names)]
        n = ui.slider("n", "Nodes, n", 20, 800, 300, 10)
    model, values, rank, errors = ui.pooled(steps.approximate, n > 400)(formula, n, seed)
    order = np.argsort(model.positions)
    charts = {
        "mean": nm.plots.mean_matrix(model, order=order, top=1, title="Mean, P", axis="node, by u"),
        "eigenvalues": nm.plots.spectrum(values[:7], kept=rank, title="Its eigenvalues ÷ n"),
        "error": figures.error_by_dimension(errors),
    }
    ui.charts(charts, height=380, widths=[1.05, 0.8, 1.15])

    negative, best = steps.read_errors(values, errors)
    words = (
        f"The kernel {name} has degree {degree} in $u$, so it needs at most {degree + 1} "
        f"dimensions. It needs **{rank}**."
    )
    if negative:
        words += (
            f" Of their eigenvalues, {negative} {'is' if negative == 1 else 'are'} negative, so "
            f"without signs the error stops falling at {errors['no signs'][-1]:.2g}."
        )
    ui.caption(f"{words} The embedding of one sampled network does best with d = {best}.")
    ui.findings(rank=rank, negative=negative, best_dimension=best)
    ui.fixed_exercises("how_many")


def blogs() -> None:
    with ui.controls():
        seed = ui.seed()
        ui.note("Data: Adamic and Glance (2005). A few hubs lie beyond the charts.")
    G = ui.real_network("polblogs")
    X, sides, null_X, null_sides = ui.pooled(steps.fit_blogs)(G, seed)
    near_an_axis, apart = steps.measure_blogs(X, sides, null_X, null_sides)
    names = G.group_names
    charts = {
        "fitted": figures.label_plane(X, sides, "The blogs", 2, names=G.names, group_names=names),
        "null": figures.label_plane(null_X, null_sides, "Null: no sides", 2, group_names=names),
        "leanings": figures.leaning_histogram(leanings(X), sides, leanings(null_X), "null"),
    }
    ui.charts(charts, height=360)
    ui.caption(
        f"Of the blogs' fitted labels, **{near_an_axis[0]:.0%}** lie within 10° of an axis. But so "
        f"do **{near_an_axis[1]:.0%}** in the **null**, a random network with similar degrees and "
        "no sides. The stronger evidence is that the fit never saw the blogs' politics, yet the "
        f"two parties' mean labels are **{apart[0]:.0f}°** apart, against {apart[1]:.0f}° in the "
        "null."
    )
    ui.findings(near_an_axis=near_an_axis[0], null_near_an_axis=near_an_axis[1], angle=apart[0])
    ui.fixed_exercises("one_edge")


def question() -> None:
    with ui.controls():
        seed = ui.seed()
        size = ui.slider("size", "Nodes, n", 200, 1000, 400, 100)
        scaled = "The probability is b log n / n."
        b = ui.slider("b", "Between the blocks, b", 0.5, 4.0, 1.0, 0.5, help=scaled)
    gaps = [step / 4 for step in range(10)]

    def draw(runs: ui.Runs) -> None:
        outcomes, clumps = figures.separation(runs, gaps)
        ui.charts({"separation": outcomes, "clumping": clumps}, height=330)
        agree = sum(run["separated"] == run["recovered"] for _, run in runs)
        evidence = f" The two agree in **{agree} of {len(runs)}** runs." if runs else ""
        blank = [run["clumping"] for case, run in runs if case["gap"] == 0]
        if blank and np.mean(blank) > EVEN_CLUMPING:
            evidence += " But labels also clump with no blocks at all: one cut explains "
            evidence += f"{percent(float(np.mean(blank)))} of their variance."
        ui.caption(
            "Do the labels separate two blocks exactly when clustering recovers them? The "
            f"probabilities are $a \\log n / n$ within and $b \\log n / n$ between.{evidence}"
        )

    grid = {"seed": range(seed, seed + 12), "gap": gaps}
    ui.sweep(separation_trial, grid, draw, fixed={"n": size, "b": b}, start=True)
    ui.fixed_exercises("below_the_threshold")


def _settings() -> tuple[int, float, float, float]:
    seed = ui.seed()
    blur = ui.slider("blur", "From two blocks (0) to a spectrum (1)", 0.0, 1.0, 1.0, 0.05)
    poles = "The poles are the two ends of the spectrum."
    within = ui.slider("within", "Probability within a pole", 0.02, 0.98, 0.7, 0.01, help=poles)
    ratio = ui.slider("ratio", "Between the poles, as a share of that", 0.0, 1.0, 0.1, 0.05)
    return seed, blur, within, min(round(ratio * within, 6), within) if ratio < 1 else within


def _who_wins(runs: ui.Runs) -> str:
    sizes = averages(runs, "n", "k")[0]
    labels, two, best, k = (averages(runs, "n", name)[1] for name in ("labels", "two", "best", "k"))
    wins = [f"{n:,}" for n in sizes[two < labels]]
    where = {0: "at no size so far", len(sizes): "at every size so far"}
    return (
        f"At n = {sizes[-1]:,}, the error is **{labels[-1]:.3f}** for two labels a node, "
        f"**{two[-1]:.3f}** for two blocks, and **{best[-1]:.3f}** for the best number of blocks, "
        f"which is about {k[-1]:.0f} and is chosen by looking at the truth. Two blocks beat the "
        f"labels {where.get(len(wins), 'only at n = ' + listed(wins))}."
    )
