"""What the graph-limit pages share: choosing a graphon, and writing its densities."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

import netmodels as nm
from netmodels.graphons import GALLERY, Graphon, StepGraphon
from netmodels.graphons.formula import MAX_CHARACTERS, VOCABULARY
from netmodels_app import ui
from netmodels_app.ui import address

MOST_STEPS = 6
_OPENING_STEPS = 2
_OWN_GRAPHONS = {"formula": "formula", "steps": "step matrix", "painted": "painting"}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

LABELS = {
    "formula": "Type a formula…",
    "steps": "Edit a step matrix…",
    "constant": "Constant ½ (Erdős–Rényi)",
    "bipartite": "Complete bipartite",
    "two_cliques": "Two cliques",
    "communities": "Three communities",
    "core_periphery": "Core and periphery",
    "product": "Product",
    "average": "Average",
    "minimum": "Minimum",
    "uniform_attachment": "Uniform attachment",
    "threshold": "Threshold",
    "half_graph": "Half graph",
    "band": "Band: near joins near",
    "ring": "Ring",
    "distance": "Distance: far joins far",
    "power_decay": "Power decay",
    "squares_and_roots": "Squares and roots",
    "steep_logistic": "Steep logistic",
    "max_min_logistic": "Logistic of max and min",
    "max_decay": "Decay in the max",
    "min_root_decay": "Decay in the min and roots",
    "log_max": "Log of the max",
}


def graphon_choice(painting: np.ndarray | None = None) -> Callable[[], Graphon]:
    """Draw the controls, which use the keys W, formula, k, widths, B and cells.

    A page where W can be painted gives its opening `painting`. Call the result once every other
    control is drawn, since a bad formula ends the run there.
    """
    labels = LABELS if painting is None else {"painted": "Your painting"} | LABELS
    name = ui.choice("W", "Graphon, W", labels, "product")
    if name == "painted" and painting is not None:
        ui.note("Change it in the view “Paint a W”.")
        return partial(ui.call(nm.step_graphon, "W"), ui.painted_cells("cells", painting))
    if name == "formula":
        hint = f"Use {VOCABULARY}. A comparison is 1 where it holds and 0 elsewhere."
        formula = ui.text(
            "formula",
            "W(u, v) =",
            "0.1 + 0.8*(abs(u - v) < 0.2)",
            max_chars=MAX_CHARACTERS,
            help=hint,
            blame=["W"],
        )
        return partial(_from_formula, formula)
    if name == "steps":
        return steps_choice()[0]
    if not isinstance(GALLERY[name], StepGraphon):
        ui.note(f"W(u, v) = {GALLERY[name].name}")
    return partial(_from_gallery, name)


def steps_choice() -> tuple[Callable[[], StepGraphon], bool]:
    """The controls of a step graphon alone, and whether the visitor has changed any."""
    k = ui.slider("k", "Blocks", 1, MOST_STEPS, _OPENING_STEPS)
    opening_shares, opening_B = [1] * k, np.where(np.eye(k), 0.7, 0.2).tolist()
    shares = ui.vector("widths", "Relative widths", opening_shares, low=1, high=20)
    B = ui.matrix("B", "Block matrix, B", opening_B)
    edited = (k, shares, B) != (_OPENING_STEPS, opening_shares, opening_B)
    return partial(_from_steps, B, shares), edited


def note_unused_graphon() -> None:
    """For a view with a W of its own: say so if the visitor has made another."""
    if own := _OWN_GRAPHONS.get(address.state().get("W", "")):
        ui.note(f"This view does not use your {own}, which is kept for the others.")


def share_graphon(name: str, edited: bool) -> None:
    """Make an editor's W the choice of the other views, unless the visitor has only looked."""
    state, shared = address.state(), {"W": name, "sequence": "random"}
    chose_another = any(state.get(key, value) != value for key, value in shared.items())
    if chose_another and not edited:
        if state.get("W") != name:
            note_unused_graphon()
        return
    state.update(shared)
    if chose_another:
        ui.update(**shared)
    ui.note(f"This {_OWN_GRAPHONS[name]} is now the W of every view with a menu of graphons.")


def number(value: float, figures: int = 3) -> str:
    """Significant figures, so that a density between 0 and 1 never reads as either."""
    # Rounding twice makes values that differ only by floating-point error print alike.
    value = float(f"{value:.9g}")
    while value < 1 and f"{value:.{figures}g}" == "1":
        figures += 1
    digits, _, power = f"{value:.{figures}g}".partition("e")
    return f"{digits} × 10{str(int(power)).translate(_SUPERSCRIPTS)}" if power else digits


def markdown_table(header: Sequence[str], *rows: Sequence[str]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def integrated(W: Graphon) -> bool:
    """Whether W's densities need quadrature, which can take a large part of a second."""
    return not isinstance(W, StepGraphon)


def typed(W: Graphon) -> bool:
    """Whether W is a visitor's formula, which may be slow even to evaluate."""
    return integrated(W) and all(W.name != known.name for known in GALLERY.values())


def cell_means(W: nm.graphons.Graphon, m: int) -> np.ndarray:
    """W's average over each of m × m cells. Their centres alone would misread a fine ripple."""
    corners, k = np.arange(m) / m, np.arange(34)
    offsets = (np.column_stack([k, (21 * k + 17) % 34]) + 0.5) / (34 * m)  # a Fibonacci lattice
    means = sum(W(corners[:, None] + du, corners + dv) for du, dv in offsets) / 34
    return (means + np.transpose(means)) / 2


@ui.step
def _from_gallery(name: str) -> Graphon:
    W = nm.graphons.GALLERY[name]
    return W


@ui.step
def _from_formula(formula: str) -> Graphon:
    W = nm.graphon(formula)
    return W


@ui.step
def _from_steps(B: list[list[float]], shares: list[float]) -> StepGraphon:
    W = nm.step_graphon(B, np.divide(shares, sum(shares)))
    return W


@ui.step
def limit_densities(W: Graphon) -> dict[str, float]:
    names = ["edge", "2-star", "triangle", "4-cycle"]
    limits = {name: nm.hom_density(nm.motifs.MOTIFS[name], W) for name in names}
    return limits


@ui.step
def simulate(W: Graphon, n: int, seed: int) -> tuple[nm.Model, nm.Network, np.ndarray]:
    truth = W.model(n, rng=seed)
    G, u = truth.sample(rng=seed), truth.positions
    return truth, G, u
