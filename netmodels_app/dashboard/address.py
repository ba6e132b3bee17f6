"""The address as a Streamlit run sees it, and the run's reply to the browser (web/state.js).

Only the browser writes the address, so a reply that comes late cannot undo newer input. A change
writes the defaults too, so that a link keeps its meaning if a default changes.
"""

import time
from typing import Any

import orjson
import streamlit as st

from ..frames import supply
from ..frames.screens import Screen
from ..ui.address import encode
from .components import mount

_CHANGES = "_address_changes"
_SENT = "_address_changes_sent"


def begin(path: str) -> None:
    """The next run can cut a reply short. The browser is then still at the same address."""
    its_path, its_address, sent = st.session_state.pop(_SENT, ("", None, {}))
    address = st.query_params.to_dict()
    if (its_path, its_address) == (path, address):
        lost = {key: text for key, text in sent.items() if address.get(key) != text}
        st.session_state[_CHANGES] = lost | st.session_state.get(_CHANGES, {})


def state() -> dict[str, str]:
    """The browser's address, with the changes that it is about to be asked for."""
    wanted = st.query_params.to_dict() | st.session_state.get(_CHANGES, {})
    return supply.bounded({key: text for key, text in wanted.items() if text is not None})


def update(**values: object) -> None:
    """Ask the browser to change these keys, as after an upload; None removes a key."""
    changes = {key: None if value is None else encode(value) for key, value in values.items()}
    st.session_state[_CHANGES] = st.session_state.get(_CHANGES, {}) | changes


def reply(path: str, screen: Screen, **more: Any) -> None:
    """Send the screen, with the address that it answers."""
    address = st.query_params.to_dict()
    changes = st.session_state.get(_CHANGES, {})
    data = {
        "path": path,
        "address": address,
        "frame": orjson.Fragment(screen.head),
        "changes": changes | screen.changes,
        "number": str(time.time_ns()),  # so that each is a new one, even if nothing has changed
    }
    mount("reply", "reply", data | more, screen.figures)
    st.session_state[_SENT] = path, address, changes
    st.session_state[_CHANGES] = {}


def folder() -> str:
    """The path of the pages on this server, from its first slash to its last."""
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/" if base else "/"
