"""The mixed-membership block model, and block models that imitate it."""

import numpy as np

import netmodels as nm
from netmodels_app import ui

from .. import exercises, steps
from ..figures import membership as figures

MOST_BLOCKS = 40
QUICK_NODES = 400
EVEN_ENOUGH = 0.05  # the task's bound on the differences between node 0's shares


def membership() -> None:
    with ui.controls():
        seed, n, mixing, inside, across = _settings()
        ui.note("Task: drag node 0 to where its shares of the three blocks are equal.")
    first = figures.shares_at(ui.dragged_points("node", [[0.3, 0.17]], 0, 1)[0])
    shares = steps.move_first_node(steps.draw_shares(n, mixing, seed), first)
    _, G, fit = steps.fit_memberships(shares, inside, across, seed)
    estimates, first_estimate, share_error = steps.match_blocks(fit, shares)
    clear = ui.call(nm.latent.scree, "scree")(G, 3).clear
    groups, node = shares.argmax(axis=1), shares[:1] @ figures.CORNERS
    truth = figures.simplex(shares, groups, "True shares: drag node 0")
    charts = {
        "simplex": ui.draggable(truth, "node", node, 0, 1, groups=[5]),
        "embedding": figures.corners_found(fit, shares, groups),
        "fitted": figures.simplex(estimates, groups, "Fitted shares", shares[0]),
    }
    ui.charts(charts, height=350)

    true, fitted = (", ".join(f"{x:.2f}" for x in each) for each in (shares[0], first_estimate))
    solved = bool(np.ptp(shares[0]) < EVEN_ENOUGH)
    method = (
        "The embedding is a noisy copy of the triangle. The fit finds its corners, and writes each "
        "node as a weighted average of them."
        if clear == 3
        else "Fewer than three eigenvalues stand clear of the noise, so the corners are "
        "unreliable. Raise *Nodes, n*, or move the two probabilities apart."
    )
    ui.caption(
        f"{method} Node 0 has shares ({true}), and the fit says **({fitted})**. Over all nodes, a "
        f"share is off by **{share_error:.3f}** on average."
        + " **Task done:** equal shares lie at the centre."
        * solved
    )
    ui.findings(share_error=share_error, solved=solved)
    ui.exercise(exercises.half_and_half, inside, across)
    ui.fixed_exercises("no_pure_members")


def more_blocks() -> None:
    with ui.controls():
        seed, n, mixing, inside, across = _settings()
        most = min(MOST_BLOCKS, n // 2)
        k = ui.slider("blocks", "Blocks to fit, K", 1, most, 3)
    shares = steps.draw_shares(n, mixing, seed)
    model, G, fit = steps.fit_memberships(shares, inside, across, seed)
    errors, mixed_error = ui.pooled(steps.try_every_k, n > QUICK_NODES)(G, model, fit, most, seed)
    blocks = steps.one_k(G, fit, k, seed)
    labels = figures.by_corner(blocks.labels, shares)
    charts = {
        "simplex": figures.simplex(shares, labels, "True shares, by fitted block"),
        "fitted": figures.block_means(blocks, labels),
        "error": figures.error_by_k(errors, mixed_error, k),
    }
    ui.charts(charts, height=350, widths=[1, 0.95, 1.15])

    best, best_error = steps.choose_k(errors)
    moral = (
        f"But such blocks are only pieces of the triangle, and their matrix has "
        f"{best * (best + 1) // 2} different entries in place of 6."
        if best > 3
        else "With so few nodes, or so little mixing or contrast, further blocks add only noise."
    )
    ui.caption(
        f"With K = {k}, the fitted probabilities are off by **{errors[k - 1]:.3f}** (root mean "
        f"square). The best K up to {most}, chosen by looking at the truth, is **{best}**, with "
        f"**{best_error:.3f}**. Mixed membership of three blocks has **{mixed_error:.3f}**. "
        f"{moral}"
    )
    ui.findings(
        block_error=errors[k - 1], best_k=best, best_error=best_error, mixed_error=mixed_error
    )
    ui.fixed_exercises("best_k")


def _settings() -> tuple[int, int, float, float, float]:
    dirichlet = "The Dirichlet parameter. Near 0 most nodes are pure; at 1 they spread evenly."
    return (
        ui.seed(),
        ui.slider("n", "Nodes, n", 20, 800, 300, 10),
        ui.slider("mixing", "Mixing, α", 0.05, 2.0, 0.4, 0.05, help=dirichlet),
        ui.slider("inside", "Probability within a block", 0.05, 0.95, 0.9, 0.05),
        ui.slider("across", "Probability between blocks", 0.05, 0.95, 0.05, 0.05),
    )
