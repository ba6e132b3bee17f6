"""The real command, as visitors come and go and as it is stopped."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.browser import driver
from tests.server.processes import alive, eventually, linux_only
from tests.server.visitor import answer, ask, visitor

# The page /?stall=PATH waits for an endless job, whose process writes its id to PATH. That file is
# removed when the visitor's session is freed.
SERVER = """
import os, pathlib, sys, weakref
import streamlit as st
from netmodels_app import cli
from netmodels_app.dashboard import page, session

def show(name, ordinary=page.show):
    if "stall" not in st.query_params:
        return ordinary(name)
    path = pathlib.Path(st.query_params["stall"])
    weakref.finalize(st.session_state.setdefault("held", set()), path.unlink)
    session.run_in_pool(lambda: (path.write_text(str(os.getpid())), sum(range(10**15))))

page.show = show
sys.exit(cli.main())
"""

pytestmark = linux_only


@contextmanager
def server():
    port = driver.free_port()
    base = f"http://127.0.0.1:{port}"
    command = [sys.executable, "-c", SERVER, "--no-browser", "--port", str(port)]
    settings = os.environ | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}
    options = {"env": settings, "cwd": driver.ROOT, "stderr": subprocess.PIPE, "process_group": 0}
    with driver.process(command, f"{base}/_stcore/health", **options) as process:
        yield base, process


@pytest.fixture(scope="module")
def running():
    with server() as base_and_process:
        yield base_and_process


@pytest.fixture
def base(running):
    return running[0]


def stall(socket, path):
    ask(socket, f"?stall={path}")
    return int(eventually(lambda: path.exists() and path.read_text()))


def test_a_visitor_who_leaves_takes_their_job_and_their_session_along(base, tmp_path):
    with visitor(base) as socket:
        worker = stall(socket, tmp_path / "job")
    eventually(lambda: not alive(worker))
    eventually(lambda: not (tmp_path / "job").exists())


def test_no_reply_refers_to_a_message_that_the_browser_may_have_dropped(base):
    with visitor(base) as socket:
        ask(socket, "sbm")
        first = answer(socket)
        ask(socket, "sbm", cached_message_hashes=[message.hash for message in first])
        second = answer(socket)
    assert max(message.ByteSize() for message in first) > 10_000  # Streamlit's own threshold
    assert not any(message.ref_hash for message in second)


def test_six_visitors_on_the_largest_network_leave_room_within_a_gigabyte(running):
    base, process = running
    with ExitStack() as visitors:
        sockets = [visitors.enter_context(visitor(base)) for _ in range(6)]
        for seed, socket in enumerate(sockets):
            ask(socket, f"sbm?n=2000&k=1&B=1&seed={seed}")
        messages = [message for socket in sockets for message in answer(socket)]
    assert not any(message.delta.new_element.HasField("exception") for message in messages)
    peak = Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]
    assert int(peak) >> 10 < 750  # megabytes; the rest is for workers and a download


@pytest.mark.parametrize(("sign", "status"), [("SIGINT", 0), ("SIGTERM", -signal.SIGTERM)])
def test_a_signal_stops_it_quietly_with_its_workers(sign, status, tmp_path):
    with server() as (base, process), visitor(base) as socket:
        worker = stall(socket, tmp_path / "job")
        if sign == "SIGTERM":  # after the job is abandoned, and before it is ended
            socket.close()
        os.killpg(process.pid, getattr(signal, sign))  # as a terminal does
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == status and not alive(worker)
