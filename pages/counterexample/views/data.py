"""Graphs from a secretly chosen twin never say which twin it is."""

import netmodels as nm
from netmodels_app import ui
from netmodels_app.ui.inputs import MAX_SEED

from .. import steps
from ..figures import game
from .writing import COMPUTED, FROM_PAPER, export

NAMES = ("model I", "model II")
LAWS = {
    "bernoulli": "Present or absent (Bernoulli)",
    "poisson": "Counts (Poisson)",
    "exponential": "Positive weights (exponential)",
    "normal": "Real weights (normal)",
}


def show() -> None:
    with ui.controls():
        seed = ui.seed()
        power = ui.slider("power", "Graphs drawn, as a power of 10", 0, 5, 3)
        edges = ui.choice("edges", "Edges", LAWS)
        loops = ui.toggle("loops", "Allow self-loops")
    graphs = 10**power
    first, second = ui.call(nm.identify.paper_models, "first", "second")(edges)
    play = ui.call(nm.identify.guessing_game, "game")
    result = play(first, second, graphs, loops=loops, rng=seed)
    log_likelihoods, probability = steps.weigh(result)
    right = _ask(graphs, result.secret, loops, seed)
    ui.charts(
        {
            "averages": game.averages(result, dict(zip(NAMES, (first, second), strict=True))),
            "likelihoods": game.likelihoods(result, NAMES),
            "belief": game.belief(result, NAMES[0]),
        },
        height=350,
        widths=[1.15, 1, 0.95],
    )
    ours, theirs = (f"{total:,.2f}".replace("-", "−") for total in log_likelihoods)
    totals = (
        f"The log-likelihood, the log of how probable a model makes the data, is **{ours}** for "
        f"model I and **{theirs}** for model II, so model I has a probability of "
        f"**{game.uncertain(probability)}**."
    )
    ui.caption(
        f"{COMPUTED} {totals} Self-loops show the diagonal, where the models differ."
        if loops
        else f"{totals} {FROM_PAPER} They tie for any number of graphs and any kind of edge, since "
        "only the means matter. Now allow self-loops."
    )
    ui.findings(probability=probability, solved=right)
    export({"Model I": first, "Model II": second})
    ui.fixed_exercises("favoured", "few_loops", "same_graphs")


def _ask(graphs: int, secret: int, loops: bool, seed: int) -> bool:
    """Take a guess, and say whether it is right. It belongs to one seed, so another asks again."""
    guess = ui.hidden_number("guess", 0, 1, 0)
    guessed = ui.hidden_number("guessed", -1, MAX_SEED, -1) == seed
    with ui.toolbar():
        drawn = f"{graphs:,} graph{'s' * (graphs > 1)}"
        ui.note(f"A coin chose one of the two twins, which gave {drawn}. Which was it?")
        for number, name in enumerate(NAMES):
            ui.button(f"I guess {name}", sets={"guess": number, "guessed": seed})
        if guessed:
            right = "Right" if loops else "Right, by luck"
            ui.note(f"{right if guess == secret else 'No'}: it was {NAMES[secret]}.")
    return guessed and guess == secret
