"""The share of a question's marks that an answer earns. An answer may be any JSON at all."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import softmax

import netmodels as nm
from netmodels.checks import InputError

from ..material import keys
from ..material.schema import is_function, is_number
from ..material.steps import Step, tidy
from .hand_ins import one_line
from .mysteries import Mystery

_SPARE_NODES = 0.02  # of n: good methods differ by about this much
# A method must also estimate the other nodes' blocks, so it misplaces more nodes than would be
# under 1/2. On block models of 16 to 600 nodes, sparse and dense, about as many as are under this.
_DOUBTFUL = 0.75 + 1e-9  # which counts a tie, whatever the rounding
_TWIN_ROUNDING = 1e-3  # so that 1.333 stands for 4/3
# Where the pairs fix the diagonal, as P_ij P_ik / P_jk, it moves at most three times as far.
_CLEARLY_DIFFERENT = 10
_LARGEST = 1e9  # so that a mean, a product of three entries, can be drawn


def share(step: Step, mystery: Mystery, answer: Any) -> float:
    """Of any question but a written one, which the lecturer marks."""
    marker = _poll if step.poll else _MARKERS[step.kind]
    return float(marker(step, mystery, answer))


def number_key(step: Step, mystery: Mystery) -> float:
    assert isinstance(step.answer, str | float | int)
    key = mystery.key(step.answer)
    if isinstance(key, str):
        raise InputError(f"{step.answer} gave words, and the question has no choices.")
    return key


def right_choices(step: Step, mystery: Mystery) -> list[str]:
    if step.conditions:
        return [choice for choice, test in step.conditions.items() if mystery.number(test)]
    is_computed = is_function(step.answer) and step.answer not in step.choices
    key = mystery.key(str(step.answer)) if is_computed else step.answer
    if key not in step.choices:
        raise InputError(f"{step.answer} gave {key!r:.60}, which is not one of the choices.")
    return [str(key)]


def partition_bounds(step: Step, mystery: Mystery) -> tuple[float, float]:
    """The most misplaced nodes that earn full marks, and the fewest that earn none."""
    G, labels = mystery.G, mystery.labels
    if G is None or labels is None or np.ma.is_masked(labels):
        raise InputError("a partition needs a network in which every node has a known group.")
    # A function's network comes with no model, so only the tolerance allows for doubt.
    doubtful = _doubtful_nodes(G, mystery.model) if mystery.model else 0
    one_group = G.n - np.bincount(labels).max()
    spare = keys.margin(step.tolerance, G.n, max(1, _SPARE_NODES * G.n))
    return doubtful + spare, (doubtful + one_group) / 2


def _doubtful_nodes(G: nm.Network, model: nm.Model) -> int:
    """How many nodes' own block is in doubt, given the model and every other node's block.

    It uses no estimator, so no release can change a mark.
    """
    A, labels, pairs = G.dense(), model.labels, ~np.eye(G.n, dtype=bool)
    scores = np.empty((G.n, len(model.B)))
    for block, row in enumerate(model.B):
        P = np.minimum(np.outer(model.theta, model.theta * row[labels]), 1)
        with np.errstate(divide="ignore"):  # an impossible block scores −∞
            likelihood = np.sum(np.log(np.where(A, P, 1 - P)), axis=1, where=pairs)
            scores[:, block] = likelihood + np.log(np.mean(labels == block))
    own = softmax(scores, axis=1)[np.arange(G.n), labels]
    return int(np.sum(own <= _DOUBTFUL))


def conditions(step: Step) -> str:
    """What the student is told of the form that an answer must have."""
    if step.poll:
        return "Any answer earns the marks."
    if step.kind == "written":
        return "Your lecturer will read and mark this."
    if step.kind == "several":
        return (
            "Tick all that apply. Each right tick earns part of the marks, and a wrong one costs."
        )
    if step.kind == "twin":
        return (
            "Use every block, positive θ, and a B of full rank with no negative entry. Each pair's "
            f"mean must match to within {_percent(_twin_rounding(step))}, and the diagonal must "
            f"move over {_CLEARLY_DIFFERENT} times as far as any of them."
        )
    if step.kind == "partition":
        return "A node in no group counts as misplaced."
    if step.kind != "number":
        return ""
    if step.tolerance is None:
        usual = f"{keys.USUAL_SHARE:.0%}"
        return f"It must be exact if it can only be whole, and otherwise within {usual}."
    if step.tolerance == 0:
        return "It must be exact."
    return f"It must be right to within {step.tolerance}."


def fault_of_form(step: Step, given: nm.Model, answer: Any) -> str:
    """Why a model can earn nothing, if that is so whether or not it is equivalent."""
    try:
        twin = model_in(answer, given)
    except InputError as error:
        return str(error)
    try:
        nm.identifiability(twin)
    except InputError:
        return "Your B does not have full rank, so this model is no twin. Change an entry of B."
    gap = _error_of_pairs(given, twin)
    if gap == np.inf:
        return "A pair has mean 0 in the given model, but not in yours."
    if gap > (allowed := _twin_rounding(step)):
        return f"A pair's mean is off by {_percent(gap)}, and {_percent(allowed)} is allowed."
    return ""


def groups_in(answer: Any, n: int) -> np.ndarray | None:
    """Each node's group, with −1 for none, if the answer is a partition of n nodes."""
    fits = isinstance(answer, list) and len(answer) == n
    if fits and all(type(group) is int and -1 <= group < n for group in answer):
        return np.array(answer)
    return None


def model_in(answer: Any, given: nm.Model) -> nm.Model:
    """The student's DCSBM, which has the given one's n and K."""
    n, k = given.n, len(given.B)
    parts: Any = answer if isinstance(answer, dict) else {}
    labels, theta, B = (parts.get(name) for name in ("labels", "theta", "B"))
    square = isinstance(B, list) and len(B) == k and all(_is_row(row, k) for row in B)
    if not (square and _is_row(labels, n) and _is_row(theta, n)):
        raise InputError("Put a number in every box, to see your model's mean.")
    if set(labels) != set(range(k)):
        raise InputError(f"Use each of the blocks 0 to {k - 1}, and no other.")
    if max(*theta, np.max(B)) > _LARGEST:
        raise InputError("No entry can be over a billion.")
    if min(theta) <= 0 or np.min(B) < 0:
        raise InputError("Every θ must be positive, and no entry of B can be negative.")
    return nm.dcsbm(
        [int(block) for block in labels], np.array(theta, float), np.array(B, float), "poisson"
    )


def _is_row(row: Any, length: int) -> bool:
    return isinstance(row, list) and len(row) == length and all(map(is_number, row))


def _poll(step: Step, mystery: Mystery, answer: Any) -> bool:
    return isinstance(answer, str) if step.choices else is_number(answer)


def _number(step: Step, mystery: Mystery, answer: Any) -> bool:
    least, most = keys.accepted(number_key(step, mystery), step.tolerance)
    return is_number(answer) and least <= answer <= most


def _choice(step: Step, mystery: Mystery, answer: Any) -> bool:
    return isinstance(answer, str) and _offered(step, answer) in right_choices(step, mystery)


def _several(step: Step, mystery: Mystery, answer: Any) -> float:
    """The share of the right choices ticked, less that of the wrong ones, so all earns nothing."""
    assert isinstance(step.answer, tuple)
    listed = answer if isinstance(answer, list) else []
    ticked = {_offered(step, each) for each in listed if isinstance(each, str)}
    right = set(step.answer)
    wrong = step.choices.keys() - right
    cost = len(ticked & wrong) / len(wrong) if wrong else 0
    return max(0, len(ticked & right) / len(right) - cost)


def _offered(step: Step, answer: str) -> str:
    if tidy(answer) not in step.choices:
        raise InputError(f"“{one_line(answer)}” is not one of the choices now.")
    return tidy(answer)


def _partition(step: Step, mystery: Mystery, answer: Any) -> float:
    full, none = partition_bounds(step, mystery)
    assert mystery.labels is not None
    groups = groups_in(answer, len(mystery.labels))
    if groups is None or not (placed := groups >= 0).any():
        return 0
    wrong = nm.misclassified(groups[placed], mystery.labels[placed]) + (~placed).sum()
    return 1 if wrong <= full else 0 if wrong >= none else (none - wrong) / (none - full)


def _twin(step: Step, mystery: Mystery, answer: Any) -> bool:
    assert mystery.shown is not None
    given = mystery.shown
    if fault_of_form(step, given, answer):
        return False
    twin = model_in(answer, given)
    for node, factor in step.diagonal.items():
        asked = factor * given.mean().diagonal()[int(node)]
        if abs(twin.mean().diagonal()[int(node)] - asked) > _twin_rounding(step) * asked:
            return False
    # A copy with one digit changed is not equivalent either, but it is no twin.
    least_move = _CLEARLY_DIFFERENT * _error_of_pairs(given, twin)
    moved = _relative_gaps(given, twin).diagonal().max() > least_move
    return bool(moved) and nm.identify.equivalence(given, twin) is None


def _twin_rounding(step: Step) -> float:
    return keys.margin(step.tolerance, 1, _TWIN_ROUNDING)


def _relative_gaps(given: nm.Model, twin: nm.Model) -> np.ndarray:
    gaps = np.abs(nm.identify.mean_difference(given, twin))
    with np.errstate(divide="ignore"):
        return np.divide(gaps, given.mean(), out=np.zeros_like(gaps), where=gaps > 0)


def _error_of_pairs(given: nm.Model, twin: nm.Model) -> float:
    return float(_relative_gaps(given, twin)[~np.eye(given.n, dtype=bool)].max())


def _percent(share: float) -> str:
    return np.format_float_positional(100 * share, 3, fractional=False, trim="-") + "%"


_MARKERS: dict[str, Callable[[Step, Mystery, Any], float]] = {
    "number": _number,
    "choice": _choice,
    "several": _several,
    "partition": _partition,
    "twin": _twin,
}
