"""A worker process. It reads pickled calls from its input, and writes what comes of each."""

import ctypes
import importlib
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from typing import IO

import cloudpickle

_PR_SET_PDEATHSIG = 1


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us
    if sys.platform == "linux":  # unlike `_receive`, this also stops a call that holds the GIL
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if sys.platform != "win32":
        os.nice(10)
    # The pipes move out of the way, so that a stray print cannot corrupt a reply.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    calls: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_receive, args=[requests, calls], daemon=True).start()
    importlib.import_module("netmodels.analysis")  # and with it most of the library
    send(b"ready", replies)
    while True:
        send(_outcome(calls.get()), replies)


def send(message: bytes, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _receive(requests: IO[bytes], calls: queue.Queue[bytes]) -> None:
    try:
        while True:
            calls.put(pickle.load(requests))
    finally:  # the pipe closes with the server, however that ends
        os._exit(0)


def _outcome(call: bytes) -> bytes:
    """The pickled pair (result, error)."""
    try:
        return bytes(cloudpickle.dumps((pickle.loads(call)(), None)))
    except Exception as error:
        error.add_note(f"In the worker: {traceback.format_exc()}")
        return bytes(cloudpickle.dumps((None, error)))


if __name__ == "__main__":
    main()
