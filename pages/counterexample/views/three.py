"""A community grows until the ambiguity goes."""

import plotly.graph_objects as go

import netmodels as nm
from netmodels_app import ui

from .. import exercises, steps
from ..figures import drawings, tables
from .writing import COMPUTED, FROM_PAPER, export

LINKS = {"diagonal": "Diagonal B", "paper": "The paper's B"}
SIZES = range(1, 6)
# What the counting argument says when the community has one, two, or more members.
PROOF = (
    "The proof compares two members of a community, here nodes 1 and 2, so it never reaches the "
    "diagonal entry of a lone node.",
    "The proof's left side may be non-zero at two nodes, and its right side is constant on each "
    "community. With two members, both can be non-zero, so this argument decides nothing.",
    "The proof's left side is non-zero at two nodes at most, and its right side is constant on "
    "each community. A third member forces both to zero, which fixes the diagonal.",
)


def show() -> None:
    with ui.controls():
        size = ui.slider("size", "Members of community ●", SIZES[0], SIZES[-1], 2)
        links = ui.choice("links", "Links between communities", LINKS, buttons=True)
        ui.note(
            "With a diagonal B, no edge joins the two communities. The partition is the grouping "
            "of the nodes. The two sides are those of line 4 in “The proof”."
        )
    model, verdict = steps.small_community(size, links)
    partition, identified, reason = steps.read_verdict(verdict)
    ui.charts({"verdicts": _ladder(size, links)}, height=140)
    ui.charts(
        {
            "network": drawings.drawing(model, "The model"),
            "sides": tables.counting_argument(model.labels),
        },
        height=240,
        widths=[1, 2],
    )
    source = FROM_PAPER if size >= 3 else COMPUTED
    ui.caption(f"{source} {reason}  \n{FROM_PAPER} {PROOF[min(size, 3) - 1]}")
    ui.findings(partition_identified=partition, parameters_identified=identified)
    export({"The model": model} | ({"Its twin": verdict.twin} if verdict.twin else {}))
    ui.exercise(exercises.faint_link)
    ui.exercise(exercises.shrink_the_other, model)
    ui.exercise(exercises.one_more_community, model)


@ui.cached
def _ladder(size: int, links: str) -> go.Figure:
    verdicts = {
        name: [nm.identifiability(steps.family(each, kind)) for each in SIZES]
        for kind, name in LINKS.items()
    }
    return tables.ladder(verdicts, LINKS[links], size)
