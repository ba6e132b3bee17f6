"""Controls whose values live in the address. `key` is the query parameter, so keep it stable.

Labels, help and notes are plain text.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from . import address
from .gathering import current_frame
from .panels import add

Number = TypeVar("Number", int, float)

MAX_SEED = 999_999_999


def seed() -> int:
    """The seed, with a button that moves on to the next."""
    add("seed", "seed", "Seed", high=MAX_SEED)
    return hidden_number("seed", 0, MAX_SEED, 0, "Seed")


def slider(
    key: str,
    label: str,
    low: Number,
    high: Number,
    default: Number,
    step: Number | None = None,
    *,
    help: str = "",
    blame: Sequence[str] = (),
) -> Number:
    """A slider, which the charts follow while it is held."""
    value = hidden_number(key, low, high, default, label)
    if low < high:
        notch = step or (1 if isinstance(value, int) else 0.01)
        add("slider", key, label, blame, low=low, high=high, step=notch, help=help)
    return value


def hidden_number(key: str, low: Number, high: Number, default: Number, label: str = "") -> Number:
    """A number in the address with no control of its own, such as a clicked cell."""
    whole = all(isinstance(end, int) for end in (low, high, default))
    convert: Callable[[float], Any] = round if whole else float

    def decode(text: str) -> Number:
        number = convert(address.finite(text))
        if not low <= number <= high:
            address.notice(f"“{label or key}” runs from {low:g} to {high:g} here.")
        return convert(min(max(number, low), high))

    current_frame().extremes[key] = [address.encode(low), address.encode(high)]
    return address.read(key, convert(min(max(default, low), high)), decode, label)


def choice(
    key: str,
    label: str,
    options: Mapping[str, str],
    default: str | None = None,
    *,
    buttons: bool = False,
    help: str = "",
    blame: Sequence[str] = (),
    resets: Sequence[str] = (),
) -> str:
    """One of {value: label}, as a menu or, for a few short labels, as buttons.

    Choosing removes the keys in `resets` from the address, so that they return to their defaults.
    """
    settings = {"options": [*options.items()], "help": help, "resets": dict.fromkeys(resets)}
    add("radio" if buttons else "menu", key, label, blame, **settings)
    return hidden_choice(key, options, default, label)


def hidden_choice(
    key: str, options: Mapping[str, object], default: str | None = None, label: str = ""
) -> str:
    """One of these keys, in the address with no control of its own."""
    current_frame().extremes[key] = list(options)
    return address.read(key, default or next(iter(options)), partial(_among, options), label)


def toggle(key: str, label: str, default: bool = False, *, help: str = "") -> bool:
    add("toggle", key, label, help=help)
    current_frame().extremes[key] = ["0", "1"]
    return address.read(key, default, {"0": False, "1": True}.__getitem__, label)


def text(
    key: str,
    label: str,
    default: str = "",
    *,
    max_chars: int = 300,
    help: str = "",
    blame: Sequence[str] = (),
) -> str:
    """A line of text. It comes from a link, so trust it as you would a stranger's."""

    def decode(typed: str) -> str:
        if len(typed) > max_chars:
            raise ValueError(typed)
        return typed

    add("text", key, label, [key, *blame], longest=max_chars, help=help)
    current_frame().extremes[key] = [""]
    return address.read(key, default, decode, label)


def button(
    label: str,
    *,
    sets: Mapping[str, object] | None = None,
    adds: Mapping[str, int] | None = None,
    disabled: bool = False,
    primary: bool = False,
) -> None:
    """A button that `sets` keys of the address, None removing one, or `adds` to numbers in it."""
    values = {
        key: None if value is None else address.encode(value) for key, value in (sets or {}).items()
    }
    add("button", "", label, sets=values, adds=adds or {}, disabled=disabled, primary=primary)


def note(sentence: str) -> None:
    """A line of small text among the controls."""
    add("note", "", sentence)


def _among(options: Mapping[str, object], value: str) -> str:
    if value not in options:
        raise KeyError(value)
    return value
