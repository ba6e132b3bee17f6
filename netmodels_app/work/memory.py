"""Caches that are bounded in bytes."""

import threading
from typing import Any

import numpy as np
import plotly.graph_objects as go
from cachetools import LRUCache

from netmodels.plots.deferred import serialised

_LONG_LIST = 24
_PATIENCE_SECONDS = 0.1


class Cache:
    """A thread-safe cache that forgets the least recently used results first."""

    def __init__(self, megabytes: int) -> None:
        self._items: LRUCache[str, tuple[Any, int]] = LRUCache(
            megabytes << 20, lambda kept: kept[1]
        )
        self._lock = threading.Lock()
        self._dropped: list[str] = []

    def get(self, key: str) -> Any:
        """The result kept under this key, or None."""
        with self._lock:
            return self._items.get(key, (None, 0))[0]

    def put(self, key: str, value: Any) -> None:
        size = 1024 + footprint(value, set())
        if size <= self._items.maxsize:
            with self._lock:
                self._items[key] = value, size

    def drop(self, prefix: str) -> None:
        """Forget the results whose keys start with this."""
        self._dropped.append(prefix)
        # A garbage collection may call this while the lock is held. The next call then catches up.
        if self._lock.acquire(timeout=_PATIENCE_SECONDS):
            while self._dropped:
                prefix = self._dropped.pop()
                for key in [key for key in self._items if key.startswith(prefix)]:
                    del self._items[key]
            self._lock.release()


def footprint(value: Any, seen: set[int]) -> int:
    """Roughly how many bytes a result holds on to."""
    if isinstance(value, str | bytes):
        return 56 + len(value)
    if isinstance(value, int | float | None) or id(value) in seen:
        return 32
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return max(value.nbytes, getattr(value.base, "nbytes", 0))
    if isinstance(value, go.Figure):
        return 10_000 + 3 * len(serialised(value))
    if hasattr(value, "memory_usage"):
        return int(np.sum(value.memory_usage()))
    if isinstance(value, list | tuple):
        stride = len(value) // _LONG_LIST + 1
        return stride * sum(footprint(item, seen) for item in value[::stride])
    parts = value if isinstance(value, dict) else getattr(value, "__dict__", {})
    return 64 + sum(footprint(item, seen) for item in parts.values())
