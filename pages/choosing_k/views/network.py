"""Several methods on one network, with their evidence."""

import netmodels as nm
from netmodels.checks import Ints
from netmodels.datasets import DATASETS
from netmodels.network import pairs_only
from netmodels_app import ui
from netmodels_app.parts import planted

from .. import figures, steps
from ..experiments import COUNT_LAWS, KEY, METHODS
from .downloads import offer_download

MOST_NODES, MOST_EDGES = 1_500, 200_000
MOST_PLANTED = 200  # up to here NB gives its whole spectrum
QUICK_NODES = 100
DRAWN_NODES = 300
MAX_K = 20
PLANTED_MAX_K = 2 * planted.MOST_BLOCKS  # trying further k would cost more than all the rest
_UNRELATED = 0.1  # an adjusted Rand index that guessing can reach on the smallest networks here
EVIDENCE = {"modularity": "Modularity", "eigenvalues": "Eigenvalues"}


def show() -> None:
    with ui.controls():
        seed = ui.seed()
        network = ui.network_choice(list(DATASETS), resets=["show"])
        spectral = ui.choice("evidence", "Evidence", EVIDENCE, buttons=True) == "eigenvalues"
        if simulated := network == ui.SIMULATED:
            law = planted.law_choice()
            contrast, rho = planted.contrast_slider(law), planted.scale_slider(law)
            k = ui.slider("k", "Blocks, K", 1, planted.MOST_BLOCKS, 3)
            n = ui.slider("n", "Nodes, n", 30, MOST_PLANTED, 100, 10)
        everything = ui.toggle("all", "Show all eight methods", help=KEY)
    if network in DATASETS and not DATASETS[network].available:
        return offer_download([network])
    if simulated:
        model, G = planted.simulate(law, k, contrast, rho, n, seed)
        truth: tuple[int, ...] = (len(model.B),)
    else:
        G = ui.real_network(network)
        truth = DATASETS[network].k if network in DATASETS else ()
    _check_size(G)

    slow = G.n > QUICK_NODES
    max_k = PLANTED_MAX_K if simulated else MAX_K
    Q, partitions, best = ui.pooled(steps.by_modularity, slow)(G, max_k, seed)
    methods = list(METHODS)[1:] if everything else [*["nb"] * spectral, "bhm", "auto"]
    answers, counts = ui.pooled(steps.by_other_methods, slow)(G, methods, seed)
    if spectral:
        nb, bhm = steps.eigenvalues_counted(answers)
        charts = {
            "non-backtracking": figures.non_backtracking(answers["nb"]),
            "bethe": figures.bethe_hessian(answers["bhm"]),
        }
        caption = (
            "The **non-backtracking** method (NB) counts the real eigenvalues to the right of the "
            f"circle that noise fills. {_verdict(answers['nb'], nb)} The **Bethe Hessian** method "
            "(BHm) counts a related matrix's negative eigenvalues. " + _verdict(answers["bhm"], bhm)
        )
    else:
        shown = _partition_shown(len(Q)) or best
        drawn = not simulated and G.n <= DRAWN_NODES
        charts = {
            "modularity": figures.modularity_curve(Q, best, shown),
            "partition": ui.cached(figures.partition)(G, partitions[shown - 1], shown, drawn),
        }
        caption = (
            "For each k, nDFA clusters the rows of the k leading eigenvectors. Up to "
            f"k = {len(Q)}, modularity peaks at **k = {best}**, with Q = {Q[best - 1]:.3f}. BHm "
            "counts eigenvalues instead; *Evidence* shows them."
        )
    if simulated:
        caption += _luck(partitions[best - 1], model)
        caption += _why_wrong(len(model.B), best, counts["bhm"], contrast, law)
    charts["answers"] = figures.answers({"ndfawm": best} | counts, truth)
    ui.charts(charts, height=370, widths=[1, 1, 0.9], clicks={"modularity": ["show"]})
    ui.caption(caption)
    ui.findings(ndfawm=best, modularity=Q[best - 1], **{m: k or 0 for m, k in counts.items()})
    ui.fixed_exercises("noise", "avoidance", "units")


def _check_size(G: nm.Network) -> None:
    if G.n > MOST_NODES or G.n_edges > MOST_EDGES:
        raise nm.InputError(
            f"This page compares methods on up to {MOST_NODES:,} nodes and {MOST_EDGES:,} "
            "edges. The page “Your network” runs the default on larger ones.",
            "G",
        )
    if not pairs_only(G).n_edges:
        raise nm.InputError("There are no edges to tell nodes apart. Choose another network.", "G")


def _partition_shown(most: int) -> int | None:
    sizes = {str(size): f"k = {size}" for size in range(1, most + 1)}
    with ui.controls():
        show = ui.choice("show", "Partition shown", {"best": "Highest modularity", **sizes})
    return None if show == "best" else int(show)


def _luck(groups: Ints, model: nm.Model) -> str:
    """Say so if nDFAwm has the right number of groups, but they are not the blocks."""
    right = len(set(groups)) == len(model.B) > 1
    if right and nm.clustering.adjusted_rand_index(groups, model.labels) < _UNRELATED:
        return " nDFAwm is right by luck: its groups have little to do with the blocks."
    return ""


def _why_wrong(k: int, best: int, bhm: int | None, contrast: float, law: str) -> str:
    """The known limit, if any, that a wrong answer on a simulated network has met."""
    if k == 1 < best:
        return " There is only one block, so modularity's peak is noise."
    if k > 1 and contrast < 0 and (best, bhm) != (k, k):
        return " These blocks avoid their own kind, and neither method is built for that."
    if bhm != k and law not in COUNT_LAWS:
        return " BHm is built for counts, whose variance is about their mean, and these are not."
    return " BHm sees too few: noise can hide faint blocks." * ((bhm or k) < k)


def _verdict(answer: nm.selection.KEstimate, count: int) -> str:
    if count:
        return f"It answers **{count}**."
    return (
        "It counts **none**, so it has no answer."
        if answer.scores.size
        else "It is undefined here."
    )
