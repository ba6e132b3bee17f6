"""The address is the state. A view reads it, and only the browser writes it (web/state.js)."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from .gathering import current_frame

T = TypeVar("T")


def state() -> dict[str, str]:
    """The address, with the defaults of the controls that have been read."""
    return current_frame().state


def read(key: str, default: T, decode: Callable[[str], T], label: str = "") -> T:
    """The value in the address, else in its preset, else the default."""
    frame = current_frame()
    frame.used.add(key)
    preset = frame.presets.get(frame.state.get("preset", ""), {})
    text = frame.state.get(key, preset.get(key))
    value = default
    if text is not None:
        try:
            value = decode(text)
        except (ValueError, KeyError, OverflowError):
            notice(f"The link's setting for “{label or key}” does not apply, so it is reset.")
    frame.state[key] = encode(value)
    return value


def notice(message: str) -> None:
    """Say above the charts, in plain text, that the address could not be taken as it stands."""
    current_frame().notices.append(message)


def update(**values: object) -> None:
    """Change these keys of the state now, and of the address once no control is held."""
    changes = {key: encode(value) for key, value in values.items()}
    current_frame().state |= changes
    current_frame().changes |= changes


def encode(value: object) -> str:
    """Write a value for an address: commas between a row's entries, semicolons between rows."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        nested = any(isinstance(item, list | tuple | np.ndarray) for item in value)
        return (";" if nested else ",").join(map(encode, value))
    if isinstance(value, bool):
        return str(int(value))
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def finite(text: str) -> float:
    number = float(text)
    if not np.isfinite(number):
        raise ValueError(text)
    return number


def rows(text: str) -> np.ndarray:
    """The matrix that `encode` wrote."""
    return np.array([[finite(cell) for cell in row.split(",")] for row in text.split(";")])
