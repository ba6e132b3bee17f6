"""Each of these fails if Streamlit changes what the server relies on. test_process.py has more."""

import socket

from streamlit import net_util
from streamlit.testing.v1 import AppTest
from streamlit.web.server.server_util import is_url_from_allowed_origins

from netmodels_app.dashboard import streamlit_internals


def test_a_foreign_page_makes_the_server_ask_nobody_for_its_address(monkeypatch):
    attempts = []

    def refuse(*arguments, **options):
        attempts.append(arguments)
        raise OSError("Tests have no network.")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)  # which sends nothing
    monkeypatch.setattr(net_util, "get_external_ip", net_util.get_external_ip)  # to restore it
    assert not is_url_from_allowed_origins("http://example.invalid") and attempts
    attempts.clear()
    streamlit_internals.never_look_up_the_external_address()
    assert not is_url_from_allowed_origins("http://example.invalid") and not attempts


def test_a_superseded_run_ends_where_it_waits():
    def script(reached):
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        from netmodels_app.dashboard.streamlit_internals import stop_if_superseded

        stop_if_superseded()
        reached.append("while wanted")
        get_script_run_ctx().script_requests.request_stop()
        stop_if_superseded()
        reached.append("once superseded")

    reached = []
    AppTest.from_function(script, args=[reached]).run(timeout=60)
    assert reached == ["while wanted"]


def test_an_uploaded_file_is_counted_until_it_is_dropped():
    def script(sizes):
        import streamlit as st

        from netmodels_app.dashboard.streamlit_internals import drop_uploaded_file, uploaded_bytes

        if given := st.file_uploader("File"):
            sizes.append(uploaded_bytes())
            drop_uploaded_file(given.file_id)
            sizes.append(uploaded_bytes())

    sizes = []
    page = AppTest.from_function(script, args=[sizes], default_timeout=60).run()
    page.file_uploader[0].set_value(("edges.csv", bytes(1234), "text/plain")).run()
    assert sizes == [1234, 0]
