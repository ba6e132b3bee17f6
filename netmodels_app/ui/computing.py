"""The three ways in which a view computes. Each is cached by where its arguments came from.

`step` and `call` also appear in the view's Python, and `cached` does not. Results are shared
between visitors, so never change one.
"""

import hashlib
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from fractions import Fraction
from functools import cache, partial
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

from netmodels.network import Network

from . import execution
from .gathering import CURRENT
from .script import Script, Variable, body_of, public_name

P = ParamSpec("P")
R = TypeVar("R")
# It adds a call to the script, given its arguments, and names the results.
Writer = Callable[[Script, Callable[..., Any], inspect.BoundArguments], tuple[list[str], list[str]]]

_QUICK_UPLOAD = 3_000  # nodes plus edges
_LONGEST_INLINE = 30  # characters of an argument
_signature = cache(inspect.signature)


@dataclass(frozen=True)
class Computation(Generic[P, R]):
    function: Callable[P, R]
    write: Writer | None = None
    in_pool: bool = False

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        gathering, function = CURRENT.get(), self.function
        script, is_private = gathering.frame.script, gathering.is_private
        if inspect.ismethod(function) or getattr(function, "__closure__", None):
            raise TypeError(f"{function.__name__} must get all that it needs as arguments.")
        bound = _signature(function).bind(*args, **kwargs)
        # The module belongs in the key: the same text means something else under other imports.
        recipe = function.__module__, function.__qualname__, _origin(dict(bound.arguments))
        origin = _digest(repr(recipe).encode())
        lines, names = self.write(script, function, bound) if self.write else ([], [])
        # Pages bound the cost of their own networks, but cannot know any other's.
        is_unbounded = gathering.has_outside_value and any(map(_is_large, bound.arguments.values()))
        in_pool = self.in_pool or is_unbounded
        work = partial(function, *args, **kwargs)
        value = execution.result(origin, work, private=is_private, in_pool=in_pool)
        _remember(value, origin)
        if names:
            values: Any = value if len(names) > 1 else [value]
            named = zip(names, values, strict=True)
            script.add(lines, {name: Variable(each, origin) for name, each in named})
        return value


def step(function: Callable[P, R]) -> Computation[P, R]:
    """A function whose body is shown, with its arguments written as assignments.

    They are literals, or results of earlier steps and calls. It ends in its only `return`, of
    plain names. Any constant or plain function of the page that it uses is shown too.
    """
    return Computation(function, _write_body)


def call(function: Callable[P, R], *names: str) -> Computation[P, R]:
    """One of the library's functions, shown as the line `names = nm.function(arguments)`."""
    return Computation(function, partial(_write_call, list(names)))


def cached(function: Callable[P, R]) -> Computation[P, R]:
    """Work that serves only the page, such as a figure or an answer key. It is not shown.

    Its arguments are plain data, or results of other computations.
    """
    return Computation(function)


def pooled(computation: Computation[P, R], when: bool = True) -> Computation[P, R]:
    """The same computation in a worker process, for work of a large part of a second."""
    return replace(computation, in_pool=when)


def given(name: str, value: R, code: str, *, identity: str, is_private: bool = True) -> R:
    """Add a value from outside the app to the view's Python, where `code` recreates it.

    `identity` changes whenever the value does. If it is private, whatever the view computes from
    here on is cached for this visitor alone, and goes when they do.
    """
    gathering = CURRENT.get()
    gathering.has_outside_value = True
    gathering.is_private |= is_private
    _remember(value, identity)
    gathering.frame.script.add([f"{name} = {code}"], {name: Variable(value, identity)})
    return value


def _write_body(
    script: Script, function: Callable[..., Any], bound: inspect.BoundArguments
) -> tuple[list[str], list[str]]:
    body = body_of(function)
    bound.apply_defaults()
    lines = script.bind(bound.arguments)
    for name in body.assigned:
        script.variables.pop(name, None)
    for need in body.needs.items():
        script.define(*need)
    return [*lines, body.code], list(body.returned)


def _write_call(
    names: list[str], script: Script, function: Callable[..., Any], bound: inspect.BoundArguments
) -> tuple[list[str], list[str]]:
    lines: list[str] = []
    written = []
    for place, (name, value) in enumerate(bound.arguments.items()):
        source = script.holder(value) or script.literal(name, value)
        if len(source) > _LONGEST_INLINE:
            lines, source = lines + script.bind({name: value}), name
        written.append(source if place < len(bound.args) else f"{name}={source}")
    return [*lines, f"{', '.join(names)} = {public_name(function)}({', '.join(written)})"], names


def _remember(value: Any, origin: str) -> None:
    """Note where a result and its parts came from, so that they need no hashing as arguments."""
    known = CURRENT.get().results
    known.setdefault(id(value), Variable(value, origin))
    if isinstance(value, tuple | dict):
        for place, part in enumerate(value.values() if isinstance(value, dict) else value):
            _remember(part, f"{origin}.{place}")


def _origin(value: Any) -> str:
    if isinstance(value, int | float | str | Fraction | range | np.generic | None):
        return repr(value)
    if known := CURRENT.get().results.get(id(value)):
        return known.origin
    if isinstance(value, np.ndarray) and value.dtype != object:
        return f"{value.dtype}{value.shape}{_digest(value.tobytes())}"
    if isinstance(value, dict):
        return "dict" + _origin(list(value.items()))
    if isinstance(value, list | tuple):
        return f"{type(value).__name__}({', '.join(map(_origin, value))})"
    if is_dataclass(value):
        return type(value).__name__ + _origin([getattr(value, f.name) for f in fields(value)])
    raise TypeError(f"A {type(value).__name__} must be the result of a step, a call or `cached`.")


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=16).hexdigest()


def _is_large(value: Any) -> bool:
    return isinstance(value, Network) and value.n + value.n_edges > _QUICK_UPLOAD
