"""A student's own networks. Stored hand-ins depend on every draw here, so never change one."""

import hashlib
import hmac
import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

import netmodels as nm
from netmodels.checks import InputError, check_choice, check_count
from netmodels.graphons import Graphon
from netmodels.sampling.streams import Stream, stream

from ..material import keys
from ..material.functions import Function
from ..material.schema import Table, is_function
from . import made
from .files import Homework

MOST_NODES, MOST_SHOWN_NODES, MOST_BLOCKS = 1_000, 8, 12
LONGEST_ID = 80


@dataclass(frozen=True, repr=False)
class Mystery:
    """What a step is about. Only `G`, `shown` and `digest` may go to the browser."""

    values: dict[str, float] = field(default_factory=dict)  # that a formula can name
    G: nm.Network | None = None
    shown: nm.Model | None = None  # a small model that the student is given in full
    W: Graphon | None = None
    model: nm.Model | None = None  # the block model that G came from
    digest: str = ""  # of what the student sees, so that an answer stays with its network
    labels: np.ndarray | None = None  # G's true groups
    folder: Path = Path()  # of the homework's functions
    seed: int = 0

    def number(self, formula: str | float) -> float:
        return keys.value_of(keys.DENSITY.sub(self._density, str(formula)), self.values)

    def key(self, answer: str | float) -> float | str:
        """The value of a step's `answer`. Its function gets a network of its own to change."""
        if not is_function(answer):
            return self.number(answer)
        offered: dict[str, Any] = dict(self.values)
        if self.G is not None:
            offered["network"] = nm.Network(self.G.adjacency.copy(), labels=self.labels)
        return made.key(Function(self.folder, str(answer)), offered, self.seed)

    def _density(self, match: re.Match[str]) -> str:
        motif = check_choice("the motif", match[1], nm.motifs.MOTIFS)
        if (host := self.G if match[2] == "G" else self.W) is None:
            raise InputError(f"{match[0]} needs a network that has a {match[2]}.")
        return f"({nm.hom_density(motif, host)!r})"


def student_id(typed: object) -> str:
    """An ID without its case, spaces, invisible characters or choice of Unicode form."""
    text = typed if isinstance(typed, str) else ""
    folded = unicodedata.normalize("NFKC", text[: 10 * LONGEST_ID]).casefold()
    seen = "".join(each for each in folded if unicodedata.category(each)[0] not in "CZ")
    if not 0 < len(seen) <= LONGEST_ID:
        raise InputError(f"An ID has from 1 to {LONGEST_ID} characters, not counting spaces.")
    return unicodedata.normalize("NFKC", seen)


def fingerprint(homework: Homework) -> str:
    """What a hand-in knows its homework by. It tells nothing of the secret."""
    return _keyed(homework, "fingerprint").hex()[:16]


def backup_code(homework: Homework, student: str) -> str:
    """What a student's browser files its second copy of their answers under. It hides the ID."""
    return _keyed(homework, student, "backup").hex()[:16]


def mystery(homework: Homework, name: str, student: str) -> Mystery:
    """The network of this name for this student. Its errors may quote the truth."""

    def bits(*purpose: str) -> int:
        return int.from_bytes(_keyed(homework, student, name, *purpose)[:16], "big")

    recipe = homework.networks[name] if name else {}
    values = {
        parameter: _within(low, high, bits("draw", parameter))
        for parameter, (low, high) in recipe.get("draw", {}).items()
    }
    return built(recipe, values, bits("seed"), homework.folder)


def built(recipe: Table, values: dict[str, float], seed: int, folder: Path = Path()) -> Mystery:
    if not recipe:
        found = Mystery()
    elif "make" in recipe:
        found = _from_a_function(Function(folder, recipe["make"]), values, seed)
    else:
        found = _from_a_model(recipe, values, seed)
    return replace(found, folder=folder, seed=seed)


def _from_a_function(function: Function, values: dict[str, float], seed: int) -> Mystery:
    grouped, results = made.network_and_results(function, values, seed)
    G = nm.Network(grouped.adjacency)
    counts = {"n": G.n, "edges": G.n_edges}
    if grouped.labels is not None:
        counts["k"] = len(grouped.group_names)
    # Single precision hides the last digits of a weight, in which computers may differ.
    digest = _digest(G.dense().astype("<f4").tobytes())
    return Mystery(counts | values | results, G, digest=digest, labels=grouped.labels)


def _from_a_model(recipe: Table, values: dict[str, float], seed: int) -> Mystery:
    def read(name: str, default: Any = None) -> Any:
        return _numbers(recipe.get(name, default), values)

    if "labels" in recipe:
        given = [read(name) for name in ("labels", "theta", "B")]
        check_count("the number of labels", len(given[0]), 2, MOST_SHOWN_NODES)
        shown = nm.dcsbm(given[0], given[1], given[2], "poisson")
        return Mystery({"n": shown.n} | values, shown=shown, digest=_digest(repr(given).encode()))
    n = check_count("n", read("n"), 4, MOST_NODES)
    blocks = None
    if "graphon" in recipe:
        W: Graphon | None = nm.graphon(keys.filled(recipe["graphon"], values))
        model = W.model(n, rng=seed)  # type: ignore[union-attr]
    else:
        model, W = _blocks(n, read, "B" in recipe, seed)
        blocks = model
        values = {"k": len(model.B)} | values
    # The positions are in random order, and a bare matrix carries no labels.
    G = nm.Network(model.sample(rng=seed).adjacency)
    digest = _digest(np.packbits(G.dense() != 0).tobytes())
    labels = blocks.labels if blocks else None
    return Mystery({"n": n, "edges": G.n_edges} | values, G, None, W, blocks, digest, labels)


def _blocks(
    n: int, read: Callable[..., Any], has_matrix: bool, seed: int
) -> tuple[nm.Model, Graphon | None]:
    if has_matrix:
        B = read("B")
    else:
        k = check_count("k", read("k"), 1, MOST_BLOCKS)
        B = np.where(np.eye(k), read("inside"), read("across"))
    sizes, ratio = read("sizes", [1] * len(B)), read("degree_ratio", 1)
    W = nm.step_graphon(B, np.divide(sizes, sum(sizes) or 1))
    order = stream(seed, Stream.ORDER).random(n).argsort(kind="stable")
    labels = nm.populations.block_labels(n, sizes)[order]
    theta = nm.populations.degree_parameters(n, "uniform", ratio, rng=seed)
    return nm.dcsbm(labels, theta, B), W if ratio == 1 else None


def _keyed(homework: Homework, *message: str) -> bytes:
    return hmac.digest(homework.secret.encode(), json.dumps(message).encode(), "sha256")


def _within(low: float, high: float, bits: int) -> float:
    if isinstance(low, int) and isinstance(high, int):
        return low + bits % (high - low + 1)
    return low + (high - low) * (bits / 2**128)


def _numbers(given: Any, values: dict[str, float]) -> Any:
    if isinstance(given, list):
        return [_numbers(each, values) for each in given]
    return keys.evaluate(str(given), values)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
