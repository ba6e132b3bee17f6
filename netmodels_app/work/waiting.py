"""Ways to wait that can be cut short. Each calls `check`, which raises once nobody is waiting."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
Check = Callable[[], None]

POLL_SECONDS = 0.1
_UNDER_WAY: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_UNDER_WAY_LOCK = threading.Lock()


class Busy(Exception):
    """There is no room now for work that can be left out or asked for again."""


def awaited(future: Future[T], check: Check) -> T:
    while not wait([future], POLL_SECONDS).done:
        check()
    return future.result()


@contextmanager
def holding(semaphore: threading.Semaphore, check: Check) -> Iterator[None]:
    while not semaphore.acquire(timeout=POLL_SECONDS):
        check()
    try:
        yield
    finally:
        semaphore.release()


@contextmanager
def holding_if_free(semaphore: "threading.Semaphore | threading.Lock") -> Iterator[None]:
    if not semaphore.acquire(blocking=False):
        raise Busy
    try:
        yield
    finally:
        semaphore.release()


def alone_with(key: str, check: Check) -> AbstractContextManager[None]:
    """Wait until no other thread is in a block with this key."""
    with _UNDER_WAY_LOCK:
        return holding(_UNDER_WAY.setdefault(key, threading.Semaphore()), check)
