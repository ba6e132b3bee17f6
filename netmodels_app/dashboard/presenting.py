"""Presenter mode, and the QR code that brings a class to the current view."""

from functools import partial
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import segno
import streamlit as st

from . import address

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
_THE_LECTURERS = ("present", "qr", "notes")  # keys that the class does not get
_LAST_SEEN = "_presenting"


def begin(path: str) -> bool:
    """Whether this run is presented. The mode follows the lecturer from page to page."""
    last_path, was_presenting = st.session_state.get(_LAST_SEEN, (path, False))
    if path != last_path and was_presenting and "present" not in address.state():
        address.update(present=True)
    is_presented = address.state().get("present") == "1"
    st.session_state[_LAST_SEEN] = path, is_presented
    return is_presented


def join_address(url: str, path: str, query: dict[str, str], shared_host: str) -> str:
    """The address of a view as another device reaches it, given the one that we were opened at."""
    parts = urlsplit(url)
    if parts.hostname in _THIS_COMPUTER and shared_host not in _THIS_COMPUTER:
        parts = parts._replace(netloc=shared_host + (f":{parts.port}" if parts.port else ""))
    settings = {key: value for key, value in query.items() if key not in _THE_LECTURERS}
    return parts._replace(path=path, query=urlencode(settings, safe=",;")).geturl()


def link(local: str) -> str:
    """One of `sitemap`'s links, in full."""
    parts, host = urlsplit(urljoin(address.folder(), local)), st.get_option("browser.serverAddress")
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    return join_address(st.context.url or "", parts.path, query, host)


def show_code_if_asked(local: str) -> None:
    if address.state().get("qr") == "1":
        close = partial(address.update, qr=None)
        st.dialog("Join this view", width="medium", on_dismiss=close)(_code)(link(local))


def _code(url: str) -> None:
    if urlsplit(url).hostname in _THIS_COMPUTER:
        st.warning("Only this computer can open it. Start with `netmodels --share` for a class.")
    try:
        code = segno.make_qr(url, error="L")
    except segno.DataOverflowError:
        st.info("This address is too long for a QR code. Share the link below instead.")
    else:
        image = code.svg_data_uri(light="white", omitsize=True)
        st.html(f'<img class="nm-qr" src="{image}" alt="QR code of the address below">')
    st.code(url, language=None, wrap_lines=True)
