"""The paper's proof of Theorem 1, one line at a time."""

import plotly.graph_objects as go

import netmodels as nm
from netmodels_app import ui

from .. import steps
from ..figures import drawings, tables
from .puzzle import MEMBERS

THEOREM = """**Theorem 1** (Park, Zhao and Hao). Take two DCSBMs with $K$ communities and a
    full-rank $B$, both with at least three members in every community. If their means agree off
    the diagonal, then they differ only in the communities' labels and in one scale for each."""
# Each line's statement, and its reason.
LINES = (
    (
        r"\Theta Z B Z^\top \Theta = \tilde\Theta \tilde Z \tilde B \tilde Z^\top \tilde\Theta + C",
        r"$\Theta$ is the diagonal matrix of the $\theta_i > 0$. Row $i$ of $Z$ has a 1 in column "
        "$z_i$ and zeros elsewhere. The means agree off the diagonal, so their difference $C$ is "
        "diagonal, with entries $c_i$. We want to show that $C = 0$.",
    ),
    (
        r"\Theta^{-1} C\, \Theta^{-1} = Z B Z^\top - \Theta^{-1} \tilde\Theta \tilde Z \tilde B "
        r"\tilde Z^\top \tilde\Theta \Theta^{-1}",
        r"Solve for $C$, and multiply by $\Theta^{-1}$ on the left and on the right. The inverse "
        r"exists because every $\theta_i$ is positive. The first model's term is now free of "
        r"$\theta$.",
    ),
    (
        r"Z^\top (e_i - e_j) = 0 \quad \text{if } z_i = z_j",
        "The vector $e_i$ has a 1 at node $i$ and zeros elsewhere, so it picks out column $i$ of "
        r"$Z^\top$. Choose two nodes $i$ and $j$ that share a community in the first model. Their "
        "columns are equal.",
    ),
    (
        r"\tilde\Theta^{-1} C\, \Theta^{-1} (e_i - e_j) = \tilde Z w",
        r"Apply line 2 to $e_i - e_j$, which removes $Z B Z^\top$, and multiply on the left by "
        r"$\tilde\Theta^{-1} \Theta$. Here $w = -\tilde B \tilde Z^\top \tilde\Theta \Theta^{-1} "
        "(e_i - e_j)$ has one entry for each community. The three matrices on the left side are "
        "diagonal, so that side is zero except at $i$ and $j$.",
    ),
    (
        r"(\tilde Z w)_s = w_{\tilde z_s} \quad \text{for every node } s",
        r"The right side gives each node the entry of $w$ for its community in the second model. "
        "If any entry of $w$ is not zero, the right side is non-zero on a whole community.",
    ),
    (
        r"w = 0, \quad \text{so } c_i = c_j = 0",
        "A whole community has at least three nodes, but the left side is non-zero at two at most. "
        r"So both sides are zero, and the left side's entry $c_i / \theta_i \tilde\theta_i$ gives "
        "$c_i = 0$. Every node has a fellow member, so $C = 0$.",
    ),
    (
        r"\tilde Z = Z \Pi, \quad \tilde B = \Pi^\top D B D \Pi, \quad "
        r"\tilde\theta_i = \theta_i / D_{z_i z_i}",
        "The two means are now equal, so they share their eigenvectors. As $B$ has full rank, the "
        "rows of those lie on a different ray for each community, which fixes the partition up to "
        r"a permutation $\Pi$ of its labels. Their lengths fix $\theta$ up to one scale for each, "
        "held in the diagonal matrix $D$. This is the paper's Proposition 1.",
    ),
)
COUNTING_LINE = 6
STUCK = (
    r"w \text{ need not be } 0",
    "A community of two can be exactly the two nodes at which the left side is non-zero. Both "
    "cases are then possible, so this argument cannot tell them apart.",
)


def show() -> None:
    with ui.controls():
        members = int(ui.choice("members", "Members of community ●", MEMBERS, "3", buttons=True))
        chosen = ui.slider("line", "Line of the proof", 1, len(LINES), 1)
        lines = LINES if members >= 3 else (*LINES[: COUNTING_LINE - 1], STUCK)
        line = min(chosen, len(lines))
        ui.button("Next line", sets={"line": line + 1}, disabled=line == len(lines), primary=True)
        ui.button("Previous line", sets={"line": line - 1}, disabled=line == 1)
        ui.note("The picture is an example in which both models have the same communities.")
    model, _ = steps.small_community(members, "paper")
    listed = "\n".join(f"{at}. ${each}$" for at, (each, _) in enumerate(lines[:line], 1))
    ui.passage("theorem", THEOREM)  # not in the introduction, which presenting hides
    ui.charts(
        {
            "picture": _picture(model, line),
            "proof": f"{listed}\n\n**Line {line}.** {lines[line - 1][1]}",
        },
        height=380,
        widths=[1, 1.5],
    )
    if line < len(lines):
        caption = "The paper's plan is to show that the diagonals agree too. Press **Next line**."
    elif members >= 3:
        caption = "That completes the proof. Now choose two members, and see where it stops."
    else:
        caption = "**The proof stops here.** Whether such a model has a twin depends on its B."
    ui.caption(caption)
    ui.findings(line=line, proved=line == len(LINES))
    ui.fixed_exercises("where_three")


def _picture(model: nm.Model, line: int) -> go.Figure:
    if line < 3:
        return tables.diagonal_gap(model.labels)
    if line == 3:
        return tables.memberships(model.labels)
    if line <= COUNTING_LINE:
        return tables.counting_argument(model.labels, rows=line - 3)
    return drawings.eigenvector_rays(model)
