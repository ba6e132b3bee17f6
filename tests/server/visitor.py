"""A visitor without a browser, who speaks Streamlit's protocol to a server on loopback."""

import json
from contextlib import contextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


@contextmanager
def visitor(base):
    address = f"{base.replace('http', 'ws', 1)}/_stcore/stream"
    with connect(address, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
        yield socket


def ask(socket, address, **more):
    path, _, query = address.partition("?")
    state = {"page_name": path, "query_string": query, **more}
    socket.send(BackMsg(rerun_script=state).SerializeToString())


def answer(socket):
    """The messages of one whole run."""
    messages = []
    while not (messages and messages[-1].HasField("script_finished")):
        messages.append(ForwardMsg.FromString(socket.recv(120)))
    return messages


def read(message):
    """The first line of one of our messages, and its figures by their codes."""
    first, *lines = message.split(b"\n")
    pairs = [line.split(b" ", 1) for line in lines]
    return json.loads(first), {code.decode(): figure for code, figure in pairs}


def telling(component_id, told):
    """The widget's state by which web/student.js says who is at work."""
    return {
        "id": f"$$STREAMLIT_INTERNAL_KEY_{component_id}__events",
        "json_trigger_value": json.dumps([{"event": "told", "value": told}]),
    }
