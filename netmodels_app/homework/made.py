"""A student's network, its key and its pictures, from the lecturer's own functions."""

from collections.abc import Mapping
from typing import Any

import numpy as np

import netmodels as nm
from netmodels.checks import InputError
from netmodels.sampling.streams import Stream, stream

from ..material import arguments, drawings
from ..material.functions import Function, result_in

FEWEST_NODES, MOST_NODES = 4, 2_000


def network_and_results(
    function: Function, parameters: Mapping[str, float], seed: int
) -> tuple[nm.Network, dict[str, float]]:
    """The network keeps its known groups. Its nodes are shuffled, as their order may tell them."""
    returned = function.call({**parameters, "rng": np.random.default_rng(seed)})
    named = dict(returned) if isinstance(returned, dict) else {"network": returned}
    try:
        given = nm.Network(named.pop("network", None))
    except InputError as error:
        advice = 'must return a network, or a dict with one as "network"'
        raise function.fault(f"{advice}. {str(error).rstrip('.')}") from None
    if not FEWEST_NODES <= given.n <= MOST_NODES:
        allowed = f"a homework takes {FEWEST_NODES} to {MOST_NODES:,}"
        raise function.fault(f"made a network of {given.n:,} nodes, and {allowed}")
    results = {name: _number(function, name, value) for name, value in named.items()}
    order = stream(seed, Stream.ORDER).random(given.n).argsort(kind="stable")
    labels = None if given.labels is None else given.labels[order]
    return nm.Network(given.adjacency[order][:, order], labels=labels), results


def key(function: Function, offered: Mapping[str, Any], seed: int) -> float | str:
    """A number, or the words of a choice."""
    # A generator apart from the one that made the network, whose draws it must not repeat.
    returned = function.call({**offered, "rng": np.random.default_rng([seed, 1])})
    return returned if isinstance(returned, str) else _number(function, "its key", returned)


def drawing(function: Function, G: nm.Network) -> drawings.Drawing:
    """Its function gets only what the student has, so it can give nothing else away."""
    declared = arguments.declared_by(function)
    firsts = {name: each.first for name, each in declared.items()}
    return drawings.drawn_by(function, firsts | {"network": nm.Network(G.adjacency.copy())})


def _number(function: Function, name: str, value: Any) -> float:
    number = result_in(value)
    if number is None or not np.isfinite(number):
        raise function.fault(f"gave {value!r:.60} as {name}, where a finite number is needed")
    return number
