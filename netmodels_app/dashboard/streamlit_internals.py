"""All that we need of Streamlit beyond its documented interface.

tests/server/test_streamlit_internals.py fails when a new version changes one of these.
"""

from typing import Any

import streamlit as st
from streamlit import net_util
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.server.starlette import starlette_websocket


def is_host_allowed(host: str | None) -> bool:
    """Whether a page that was opened under this name would get its session."""
    return starlette_websocket.is_host_allowed(host)


def never_look_up_the_external_address() -> None:
    """Streamlit would ask an outside service for it whenever a foreign page connects."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def stop_if_superseded() -> None:
    """End this run if its visitor has moved on or gone, as reading the session state does."""
    st.session_state.get("any key")


def uploaded_bytes() -> int:
    """The size of all visitors' files, which Streamlit keeps for as long as their sessions."""
    stats = _context().uploaded_file_mgr.get_stats()
    return sum(stat.byte_length for family in stats.values() for stat in family)


def drop_uploaded_file(file_id: str) -> None:
    context = _context()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def drop_expired_sessions() -> None:
    """Free the visitors who have left. Streamlit does so only when another one leaves."""
    runtime: Any = Runtime.instance()
    for _, expired in runtime._session_mgr._session_storage._cache.expire():
        expired.session.shutdown()  # its own loop still refers to the last one that it served
        expired.session.session_state.clear()


def _context() -> Any:
    return get_script_run_ctx()
