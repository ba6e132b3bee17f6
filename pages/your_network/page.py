from netmodels_app import ui

from . import upload, views
from .settings import AUTO, BEST


def example(network: str, view: str, model: str = BEST) -> dict[str, object]:
    return {"network": network, "view": view, "k": AUTO, "model": model}


PAGE = ui.Page(
    title="Your network",
    group="Data",
    order=60,
    question="Which of these models fits my network?",
    introduction="""Give a file, paste some edges or pick an example. First find its
    **communities**, groups of nodes that connect in the same way. Then hold out some pairs to see
    which model predicts them best, and simulate from that model to see what it gets wrong.""",
    formula=r"\text{log loss} = -\log \Pr(A_{ij} \mid \text{fit})",
    presets={
        "conferences": ("Games reveal the conferences", example("football", "communities")),
        "disagree": ("Methods disagree about K", example("polblogs", "k")),
        "hubs": ("Degrees can beat blocks", example("polblogs", "compare") | {"k": 2}),
        "too-small": ("Too small to pick a winner", example("karate", "compare")),
        "best-is-wrong": ("The best model still misses", example("football", "check")),
        "no-hubs": ("An SBM has no hubs", example("polblogs", "check", "sbm") | {"k": 2}),
    },
    views={
        "summary": ui.View("Summary", views.summary),
        "k": ui.View("How many?", views.how_many),
        "communities": ui.View("Communities", views.communities),
        "known": ui.View("Known groups", views.known_groups),
        "compare": ui.View("Compare models", views.compare),
        "check": ui.View("Check a fit", views.check),
        "download": ui.View("Download", views.download),
    },
    opening_view="communities",
    personal=True,
    intake=upload.intake,
)
