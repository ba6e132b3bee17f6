"""How often each method finds K, as one setting varies."""

from collections.abc import Mapping, Sequence
from typing import Any

from netmodels.plots.style import percent
from netmodels_app import ui
from netmodels_app.parts import planted

from .. import experiments, figures
from ..experiments import ATTRACT, AVOID, COUNT_LAWS, KEY, METHODS, ONE_BLOCK

SETTINGS = {"contrast": "contrast", "rho": "scale, ρ", "k": "blocks, K"}
STANDARD = ["ndfawm", "nb", "bhm", "auto"]
Outcomes = Sequence[Mapping[str, bool]]


def show() -> None:
    with ui.controls():
        seed, law = ui.seed(), planted.law_choice()
        options = {"contrast": "Contrast", "rho": "ρ", "k": "K"}
        setting = ui.choice("vary", "Vary", options, buttons=True)
        fixed: dict[str, Any] = {"law": law}
        if setting != "k":
            fixed["k"] = ui.slider("k", "Blocks, K", 1, planted.MOST_BLOCKS, 3)
        if setting != "contrast":
            fixed["contrast"] = planted.contrast_slider(law)
        if setting != "rho":
            fixed["rho"] = planted.scale_slider(law)
        count = ui.slider("runs", "Networks at each point", 5, 50, 10, 5)
        everything = ui.toggle("all", "Show all eight methods", help=KEY)
    values, methods = (
        experiments.sweep_values(setting, law),
        list(METHODS) if everything else STANDARD,
    )

    def draw(runs: ui.Runs) -> None:
        chart = figures.accuracy(ui.grouped(runs, setting), methods, SETTINGS[setting], values)
        kinds = by_kind(runs)
        ui.charts(
            {"accuracy": chart, "scores": scores(kinds, methods)}, height=370, widths=[1.1, 1]
        )
        ui.caption(summary(kinds, law))

    grid = {"seed": range(seed * count, (seed + 1) * count), setting: values}
    ui.sweep(experiments.who_finds_k, grid, draw, fixed=fixed)
    ui.fixed_exercises("fair_comparison")


def by_kind(runs: ui.Runs) -> dict[str, Outcomes]:
    """The results so far, for each kind of network that has any."""
    kinds = ui.grouped(
        [({"kind": experiments.kind(case["k"], case["contrast"])}, found) for case, found in runs],
        "kind",
    )
    return {kind: kinds[kind] for kind in (ATTRACT, ONE_BLOCK, AVOID) if kind in kinds}


def scores(kinds: Mapping[str, Outcomes], methods: Sequence[str]) -> str:
    """A table of each method's share right on each kind of network, with its 95% interval."""
    if not kinds:
        return "Each method is scored separately where like joins like, and where like avoids like."
    rows = [["K found", *kinds], [":--", *[":-:"] * len(kinds)]]
    rows += [[METHODS[m], *(_share(each, m) for each in kinds.values())] for m in methods]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return f"{table}\n\nThe ranges are 95% intervals."


def summary(kinds: Mapping[str, Outcomes], law: str) -> str:
    """Compare our default with the best published method only where those are meant to work."""
    if not kinds:
        return "Which method will find K most often? Predict, then press **Run**."
    sentences = []
    if outcomes := kinds.get(ATTRACT):
        hits = {method: sum(found[method] for found in outcomes) for method in METHODS}
        ours = hits.pop("auto")
        rival = max(hits, key=hits.__getitem__)
        sentences.append(
            f"Where like joins like, the best of the seven published methods, {METHODS[rival]}, "
            f"finds K in **{hits[rival]} of {len(outcomes)}** networks, and our default in "
            f"**{ours}**."
        )
    if AVOID in kinds:
        sentences.append(
            "The published methods are not built for blocks that avoid their own kind, so those "
            "networks are scored apart."
        )
    if ONE_BLOCK in kinds:
        sentences.append("With no contrast or one block, the right answer is 1.")
    if law not in COUNT_LAWS:
        sentences.append(
            "NB and BH assume that a weight's variance is its mean, unlike this law's."
        )
    return " ".join(sentences)


def _share(outcomes: Outcomes, method: str) -> str:
    from scipy.stats import binomtest  # slow to import, and no other view needs it

    test = binomtest(sum(found[method] for found in outcomes), len(outcomes))
    low, high = test.proportion_ci(method="wilson")
    return f"**{percent(test.statistic)}** ({100 * low:.0f}–{100 * high:.0f})"
