import numpy as np

import netmodels as nm
from netmodels_app import ui

from .figures.tables import number, written


def _what_is_identified(change: str, model: nm.Model) -> ui.Exercise:
    """Ask for the verdict on `model`, which `change` describes."""
    verdict = nm.identifiability(model)
    choices = {
        "Not even the partition": "That needs a second grouping that fits the same means.",
        "The partition, but not θ and B": "That needs some freedom within the only grouping.",
        "The partition, θ and B": "That needs there to be no twin at all.",
    }
    answer = list(choices)[verdict.partition + verdict.parameters]
    choices[answer] = ""
    return ui.Exercise(
        f"{change} Among models with the same K, what does the distribution then "
        "determine, apart from labels and scales?",
        {choice: f"{hint} {verdict.reason}".strip() for choice, hint in choices.items()},
        answer,
        ordered=True,
    )


def one_more_community(model: nm.Model) -> ui.Exercise:
    """Ask whether K + 1 communities can fit; the last node must not be alone."""
    node, k = model.n - 1, len(model.B)
    how = f"Make node {node} a community of its own, copy its row of B and change its own entry."
    return ui.Exercise(
        f"This model has {k} communities. Can one with {k + 1}, and a full-rank B, give the same "
        "distribution?",
        {
            "No, since the rank of P gives K": "That rank depends on the diagonal, which is "
            f"hidden. {how}",
            "Only if some community here has fewer than three members": "Theorem 1 asks that of "
            f"*both* models, and the rival need not oblige. {how}",
            "Yes, by splitting off one node": f"{how} Only a diagonal entry of P moves.",
        },
        "Yes, by splitting off one node",
    )


def invariant(model: nm.Model) -> ui.Exercise:
    other = nm.identify.reparametrise(model, [2, 3])
    own = model.labels[0]
    values = {
        "θ of node 0": [each.theta[0] for each in (model, other)],
        "Its community's own entry of B": [each.B[own, own] for each in (model, other)],
        "θ of node 1 over θ of node 0": [each.theta[1] / each.theta[0] for each in (model, other)],
        "θ of node 3 over θ of node 0": [each.theta[3] / each.theta[0] for each in (model, other)],
    }
    return ui.Exercise(
        "Which of these could you ever learn from data, without a convention?",
        {
            name: f"Rescale the two communities by 2 and 3: it goes from {was:.3g} to {now:.3g}, "
            "and no mean moves. Only ratios within a community survive."
            for name, (was, now) in values.items()
        },
        next(name for name, (was, now) in values.items() if np.isclose(was, now)),
    )


def doubling(model: nm.Model) -> ui.Exercise:
    factor = nm.identify.reparametrise(model, [0.5, 1]).B[0, 0] / model.B[0, 0]
    return ui.Exercise(
        f"Double every θ in community 0. What must its own entry of B, now {model.B[0, 0]:.3g}, "
        "become if the mean is to hold still?",
        {
            f"{model.B[0, 0] * 2:.3g}": "Then both changes raise the mean. B has to fall.",
            f"{model.B[0, 0] / 2:.3g}": "That suits the entry *between* communities, where one θ "
            "of the two has doubled. Inside, both have.",
            f"{model.B[0, 0] / 4:.3g}": "Both θ of an inside pair double, so divide by 4.",
        },
        f"{model.B[0, 0] * factor:.3g}",
        ordered=True,
    )


def larger_theta(model: nm.Model) -> ui.Exercise:
    first, last = model.expected_degrees()[[0, 5]]
    facts = f"They expect {first:.3g} and {last:.3g} edges."
    return ui.Exercise(
        f"Node 0 has θ = {model.theta[0]:.3g}, and node 5, in the other community, has "
        f"θ = {model.theta[5]:.3g}. Which expects more edges?",
        {
            "Node 0": f"{facts} Add up a row of P without its diagonal: θ alone cannot be compared "
            "across communities, since each has a scale of its own.",
            "Node 5": f"{facts} A rescaling can put either θ on top, and these never change.",
        },
        "Node 0" if first > last else "Node 5",
        ordered=True,
    )


def useless_loop(first: nm.Model, second: nm.Model) -> ui.Exercise:
    loops = zip(first.mean().diagonal(), second.mean().diagonal(), strict=True)
    return ui.Exercise(
        "Suppose that you may watch one node's self-loop. Which node would tell you nothing?",
        {
            f"Node {node}": f"Its θ² B is {ours:.3g} in model I and {theirs:.3g} in model II."
            for node, (ours, theirs) in enumerate(loops)
        },
        f"Node {np.abs(nm.identify.mean_difference(first, second).diagonal()).argmin()}",
        ordered=True,
    )


def fewest_communities(second: nm.Model) -> ui.Exercise:
    simplest = nm.identify.canonical(nm.identify.recover(second.mean()), "first")
    theta, entry = ", ".join(written(simplest.theta)), number(simplest.B[0, 0])
    fit = f"One community with θ = ({theta}) and B = {entry} fits too"
    return ui.Exercise(
        "What is the smallest number of communities that gives these three edge probabilities?",
        {
            "1": f"{fit}. So even K is not identified.",
            "2": f"Both models use two, but nothing forces that. {fit}.",
            "3": f"The pairs need not have equal means to share a community: θ can differ. {fit}.",
        },
        str(len(simplest.B)),
        ordered=True,
    )


def more_nodes(first: nm.Model) -> ui.Exercise:
    nodes = [0, 1] + [2] * 998
    larger = nm.dcsbm(first.labels[nodes], first.theta[nodes], first.B)
    change = f"Grow model I's community ◆ to {larger.n - 1} members, leaving node 0 alone."
    return _what_is_identified(change, larger)


def shrink_the_other(model: nm.Model) -> ui.Exercise:
    smaller = nm.dcsbm(model.labels[:-1], model.theta[:-1], model.B)
    return _what_is_identified("Take one node out of community ◆, leaving two.", smaller)


def one_more_member(model: nm.Model) -> ui.Exercise:
    labels = np.append(model.labels, np.bincount(model.labels).argmax())
    larger = nm.dcsbm(labels, np.append(model.theta, 1), model.B, model.law)
    return _what_is_identified(
        "More nodes give more data. Add one to the largest community.", larger
    )


def cut_links(model: nm.Model) -> ui.Exercise:
    apart = nm.dcsbm(model.labels, model.theta, np.eye(len(model.B)), model.law)
    return _what_is_identified("Make B the identity, so that no edge joins two communities.", apart)


def equal_theta(model: nm.Model) -> ui.Exercise:
    plain = nm.dcsbm(model.labels, np.ones(model.n), model.B, model.law)
    return _what_is_identified("Set every θ to 1. A rival may still use any θ.", plain)


def faint_link() -> ui.Exercise:
    linked = nm.dcsbm([0, 0, 1, 1, 1], [1] * 5, [[0.5, 1e-6], [1e-6, 0.5]])
    change = "Give a community of two the faintest of outside links: one in a million."
    return _what_is_identified(change, linked)
