"""Starting a worker process (worker.py), and having it make a call."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import cloudpickle

from .worker import send

Process = subprocess.Popen[bytes]
DIED = OSError, EOFError, pickle.UnpicklingError  # what a call raises if its process has

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@contextmanager
def started() -> Iterator[Process]:
    """A process that lasts no longer than the block, or the thread that entered it."""
    command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
    settings = os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipe = subprocess.PIPE
    # In a group of its own, a terminal's Ctrl-C does not reach it.
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=settings, process_group=0) as child:
        try:
            yield child
        finally:
            child.kill()


def wait_until_ready(process: Process) -> None:
    assert process.stdout
    pickle.load(process.stdout)


def outcome(process: Process, work: Callable[[], Any]) -> tuple[Any, Exception | None]:
    """The result of the work, or else its error."""
    assert process.stdin and process.stdout
    try:
        call = cloudpickle.dumps(work)
    except Exception as unsendable:
        return None, unsendable
    send(call, process.stdin)
    reply = pickle.load(process.stdout)
    try:
        return pickle.loads(reply)
    except Exception as unreadable:
        return None, unreadable
