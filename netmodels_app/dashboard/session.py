"""What a Streamlit session holds for its visitor, and the work that only a session can ask for."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st

from netmodels.checks import InputError
from netmodels.network import Network

from ..homework import files
from ..ui.request import OwnNetwork, Visitor
from ..ui.sources import YOURS
from ..work.pool import POOL, Kind
from ..work.waiting import awaited
from .components import mount
from .streamlit_internals import stop_if_superseded

_VISITOR, _STUDENT, _IDENTITY = "_visitor", "student", "_network_identity"
_BY_TOKEN: WeakValueDictionary[str, Visitor] = WeakValueDictionary()
_WRITING = threading.Lock()


def visitor() -> Visitor:
    if _VISITOR not in st.session_state:
        new = st.session_state[_VISITOR] = Visitor()
        _BY_TOKEN[new.token] = new
    return st.session_state[_VISITOR]


def visitor_with(token: str) -> Visitor | None:
    return _BY_TOKEN.get(token)


def listen_to_student() -> None:
    """Take in what the browser has told, and let it see whether it must tell again."""
    if isinstance(message := st.session_state.get(_STUDENT, {}).get("told"), dict):
        visitor().told = message
    if files.load():
        heard = {"stamp": visitor().told.get("stamp", ""), "number": str(time.time_ns())}
        mount("student", _STUDENT, heard, on_told_change=lambda: None)


def keep_network(network: Network | None, title: str, code: str, identity: str) -> None:
    """Offer this visitor's network on every page. It is None if its file has not been read."""
    if st.session_state.get(_IDENTITY, identity) != identity:
        visitor().forget_results()
    st.session_state[_IDENTITY] = identity
    load = partial(_kept, network, title, identity)
    visitor().networks[YOURS] = OwnNetwork(title, f"Your network: {title}", code, load)


def forget_network() -> None:
    visitor().networks.pop(YOURS, None)
    visitor().forget_results()


def run_in_pool(work: Callable[[], Any]) -> Any:
    """Wait for work on a visitor's own file in a worker process, and keep nothing."""
    with POOL.job(work, Kind.UPLOAD, visitor().token) as future:
        return awaited(future, stop_if_superseded)


def download_button(
    label: str, write: Callable[[], bytes | str], file_name: str, width: Any = "content"
) -> None:
    data = partial(_written_alone, write)
    icon = ":material/download:"
    st.download_button(label, data, file_name, icon=icon, on_click="ignore", width=width)


def _written_alone(write: Callable[[], bytes | str]) -> bytes | str:
    """One download can take over 100 MB, so those that a class asks for take turns."""
    with _WRITING:
        return write()


def _kept(network: Network | None, title: str, identity: str) -> tuple[Network, str]:
    if network is None:
        raise InputError(
            f"{title} has not been read. Choose how to read it or give another file, under "
            "Data, Your network, or choose another Network."
        )
    return network, identity
