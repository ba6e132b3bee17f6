"""An experiment of many runs, which the pool works through while someone watches."""

import itertools
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import wait
from functools import partial
from typing import Any

from .pool import MOST_AT_ONCE, POOL, Kind

Runs = list[tuple[dict[str, Any], Any]]  # the arguments and the result of each finished run

_PATIENCE_SECONDS = 4  # a sweep that nobody has looked at for this long pauses
_POLL_SECONDS = 0.1


class Sweep:
    """Runs its cases in the pool, a few at a time, for as long as someone keeps asking."""

    def __init__(
        self, trial: Callable[..., Any], grid: Mapping[str, Sequence[Any]], fixed: Mapping[str, Any]
    ) -> None:
        self.trial, self.grid, self.fixed = trial, grid, fixed
        self.total = math.prod(map(len, grid.values()))
        self.results: dict[int, Any] = {}
        self.error: Exception | None = None
        self._cases: list[dict[str, Any]] = []  # made when it starts, as most never do
        self._waiting: deque[int] = deque()
        self._watchers: dict[str, float] = {}
        self._drivers: list[threading.Thread] = []
        self._lock = threading.Lock()

    @property
    def done(self) -> bool:
        return len(self.results) == self.total

    def finished(self) -> Runs:
        with self._lock:
            return [(self._cases[index], self.results[index]) for index in sorted(self.results)]

    def watch(self, watcher: str) -> None:
        with self._lock:
            self._watchers[watcher] = time.monotonic()
            self._list_cases()
            self._drivers = [driver for driver in self._drivers if driver.is_alive()]
            for _ in range(min(MOST_AT_ONCE[Kind.SWEEP] - len(self._drivers), len(self._waiting))):
                self._drivers.append(threading.Thread(target=self._drive, daemon=True))
                self._drivers[-1].start()

    def finish_here(self) -> None:
        self._list_cases()
        while self._waiting:
            self.results[self._waiting[0]] = self.trial(**self._cases[self._waiting[0]])
            self._waiting.popleft()

    def _list_cases(self) -> None:
        if not self._cases:
            rows = itertools.product(*self.grid.values())
            self._cases = [dict(zip(self.grid, row, strict=True), **self.fixed) for row in rows]
            self._waiting.extend(range(self.total))

    def leave(self, watcher: str) -> None:
        with self._lock:
            self._watchers.pop(watcher, None)

    def _watched(self) -> bool:
        with self._lock:
            since = time.monotonic() - _PATIENCE_SECONDS
            self._watchers = {who: seen for who, seen in self._watchers.items() if seen > since}
            return bool(self._watchers)

    def _drive(self) -> None:
        while not self.error and self._watched():
            with self._lock:
                if not self._waiting:
                    return
                index = self._waiting.popleft()
            try:
                self._run(index)
            except Exception as error:  # the page raises it
                self.error = error
            with self._lock:
                if index not in self.results:
                    self._waiting.appendleft(index)

    def _run(self, index: int) -> None:
        with POOL.job(partial(self.trial, **self._cases[index]), Kind.SWEEP) as future:
            while not wait([future], _POLL_SECONDS).done:
                if not self._watched():
                    return
        with self._lock:
            self.results[index] = future.result()
