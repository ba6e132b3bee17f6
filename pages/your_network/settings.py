"""The controls that the views share, and the network that they choose."""

from dataclasses import dataclass

import netmodels as nm
from netmodels import analysis
from netmodels.analysis.communities import MAX_K
from netmodels.datasets import DATASETS
from netmodels.report import findings
from netmodels_app import ui

from .upload import Intake

AUTO, BEST = "auto", "best"


@dataclass(frozen=True)
class Settings:
    G: nm.Network
    title: str
    call: str  # Python that gives the network
    k: int | None  # None asks for an estimate
    target: str
    model: str | None  # None asks for the best predictor
    seed: int


def intake() -> Intake:
    return ui.intake() or Intake()


def read(*, k: bool = True, target: bool = False, model: bool = False) -> Settings:
    """Offer the controls that a view asks for, and name the network above its charts."""
    with ui.controls():
        source = ui.network_choice(simulated=False)
    if intake().awaits_consent:
        raise nm.InputError("Check the menus above, then press “Use this reading”.")
    G = ui.real_network(source)
    if source in DATASETS:
        title, call = DATASETS[source].title, f"nm.load_dataset({source!r})"
    else:
        own = ui.own_network(source)
        title, call = own.title, own.code
    notes = ui.plain(" ".join(findings.about_reading(G))) if source == ui.YOURS else ""
    if G.directions:
        notes += f" **The models are undirected.** {G.directions}"
    ui.remark(f"**{ui.plain(title)}** has {findings.size(G.n, G.n_edges)}. {notes}")

    count, described, fitted = AUTO, analysis.default_target(G), BEST
    with ui.controls():
        if k:
            counts = {str(each): str(each) for each in range(1, min(MAX_K, G.n) + 1)}
            count = ui.choice("k", "Communities, K", {AUTO: "Estimate it"} | counts)
        if model:
            titles = {name: candidate.title for name, candidate in analysis.MODELS.items()}
            fitted = ui.choice("model", "Model", {BEST: "The best predictor"} | titles)
        if target and not G.is_binary:
            described = ui.choice(
                "target", "Models describe", analysis.TARGETS, described, buttons=True
            )
        with ui.more():
            seed = ui.seed()
    wanted_k = None if count == AUTO else int(count)
    wanted_model = None if fitted == BEST else fitted
    return Settings(G, title, call, wanted_k, described, wanted_model, seed)
