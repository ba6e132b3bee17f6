"""A question as the browser asks it (web/question.js), from a step or from a view's exercise."""

import hashlib
import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from netmodels.checks import InputError

from ..material import keys
from ..material.steps import Step
from .markup import to_html

Findings = Mapping[str, Any]

_LARGEST_DENOMINATOR = 100
_WIDEST_MISTAKE = 0.02  # as a share of it: how near an answer must be to get its feedback


def identity(*parts: object) -> str:
    """A changed question is a new one, so an old answer never stands against a new key."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def identity_of(step: Step) -> str:
    key = step.conditions or step.answer
    return identity(step.ask, list(step.choices), key, step.path, step.query)


def order_shown(ask: str, choices: list[str], shuffle: bool) -> list[str]:
    return sorted(choices, key=lambda choice: identity(ask, choice)) if shuffle else choices


def multiple_choice(
    ask: str, choices: Mapping[str, str], answer: str | tuple[str, ...] | None, shuffle: bool
) -> dict[str, Any]:
    """A choice goes by its place as written. `order` lists those places as they are shown.

    The key to several choices has a bit for each place, and a poll has none.
    """
    labels = list(choices)
    key: int | None
    if isinstance(answer, tuple):
        key = sum(1 << labels.index(each) for each in set(answer))
    else:
        key = None if answer is None else labels.index(answer)
    return {
        "id": identity(ask, labels, answer),
        "kind": "several" if isinstance(answer, tuple) else "choice",
        "ask": to_html(ask),
        "choices": [
            {"label": to_html(label, inline=True, terms=False), "feedback": to_html(feedback)}
            for label, feedback in choices.items()
        ],
        "order": [labels.index(label) for label in order_shown(ask, labels, shuffle)],
        "key": key,
    }


def of_step(step: Step, findings: Findings) -> dict[str, Any] | None:
    """The step's question, keyed by what the view has found if it names a finding."""
    if not step.ask:
        return None
    common: dict[str, Any] = {
        "id": identity_of(step),
        "hint": to_html(step.hint),
        "isFixed": not step.asks_for_a_finding,
    }
    key = key_of(step, findings)
    if step.choices:
        return multiple_choice(step.ask, step.choices, key, step.shuffle) | common
    common |= {"ask": to_html(step.ask), "key": key}
    if isinstance(key, bool):
        return common | {"kind": "task"}
    if key is None:
        return common | {"kind": "number"}
    accepted = keys.accepted(key, step.tolerance)
    mistakes = [
        {"accepted": _taken_for(mistake, accepted[1] - key), "feedback": to_html(feedback)}
        for mistake, feedback in step.mistakes.items()
    ]
    more = {"accepted": accepted, "written": _written(key), "mistakes": mistakes}
    return common | {"kind": "number"} | more


def _taken_for(mistake: float, reach_of_key: float) -> tuple[float, float]:
    """The answers that count as this mistake. They may be rounded as a right one may be."""
    rounding = max(reach_of_key, keys.USUAL_SHARE * abs(mistake))
    return keys.accepted(mistake, min(rounding, _WIDEST_MISTAKE * abs(mistake)))


def _written(key: float) -> str:
    """The key to four figures, after the simple fraction that it stands for, if there is one."""
    decimal = f"{key:,.0f}" if abs(key) >= 1000 else f"{key:.4g}"
    fraction = Fraction(key).limit_denominator(_LARGEST_DENOMINATOR)
    rounded = math.isclose(fraction, key, rel_tol=2e-6) and f"{float(fraction):.9g}" != decimal
    return (f"{fraction} ≈ {decimal}" if rounded and abs(key) < 10 else decimal).replace("-", "−")


def key_of(step: Step, findings: Findings) -> Any:
    """A number, a choice or several, whether a task is done, or None for a poll."""
    if isinstance(step.answer, float) and step.answer.is_integer():
        return int(step.answer)
    if not step.asks_for_a_finding:
        return step.answer
    results = {
        name: np.asarray(value).item()
        for name, value in findings.items()
        if not isinstance(value, str | None)
    }
    if not step.conditions:
        return _value_of(str(step.answer), results)
    right = [choice for choice, test in step.conditions.items() if _value_of(test, results)]
    if len(right) != 1:
        raise InputError(f"{len(right)} of the choices are right here, and one should be.")
    return right[0]


def _value_of(formula: str, results: dict[str, float]) -> float | bool:
    try:
        return keys.value_of(formula, results)
    except InputError:
        if formula in results:
            raise InputError(f"“{formula}” has no value here; it is {results[formula]}.") from None
        raise InputError(
            f"“{formula}” is not one of the view's results, or a formula in them that has a value. "
            f"The results are: {', '.join(results) or 'none'}."
        ) from None
