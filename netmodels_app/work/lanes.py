"""A lane for each core, in which short work runs: the server's own process, and its helpers.

One visitor stays in the server's lane, where their earlier results are. Helpers start when two
first need a lane at once.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from . import processes
from .waiting import Busy, Check, awaited

HELPERS = min(os.cpu_count() or 1, 4) - 1


class Lane(NamedTuple):
    helper: processes.Process | None = None

    def run(self, work: Callable[[], Any]) -> Any:
        if self.helper is None:
            return work()
        result, error = processes.outcome(self.helper, work)
        if error:
            raise error
        return result


class Lanes:
    def __init__(self, prepare: Callable[[], None], helpers: int = HELPERS) -> None:
        """`prepare` runs in each helper before it is given work."""
        self._prepare = prepare
        self._unstarted = helpers
        self._free = [Lane()]
        self._waiting: deque[Future[Lane]] = deque()
        self._lock = threading.Lock()

    @contextmanager
    def taken(self, check: Check, waits: bool) -> Iterator[Lane]:
        """A lane, for as long as the block lasts. Those who wait get theirs in order."""
        turn = self._ask(waits)
        try:
            yield awaited(turn, check)
        finally:
            with self._lock:
                has_lane = not turn.cancel()
            if has_lane:
                self._give(turn.result())

    def _ask(self, waits: bool) -> Future[Lane]:
        turn: Future[Lane] = Future()
        with self._lock:
            self._free = list(filter(_is_alive, self._free))
            if self._free:
                turn.set_result(self._free.pop(0))
                return turn
            if self._unstarted:
                self._unstarted -= 1
                threading.Thread(target=self._keep_a_helper, daemon=True).start()
            if not waits:
                raise Busy
            self._waiting.append(turn)
        return turn

    def _give(self, lane: Lane) -> None:
        with self._lock:
            while self._waiting and _is_alive(lane):
                if not (turn := self._waiting.popleft()).cancelled():
                    turn.set_result(lane)
                    return
            self._free.insert(len(self._free) if lane.helper else 0, lane)

    def _keep_a_helper(self) -> None:
        """One that dies is replaced when it is next needed, but not one that could not start."""
        with suppress(*processes.DIED), processes.started() as process:
            processes.wait_until_ready(process)
            lane = Lane(process)
            lane.run(self._prepare)
            self._give(lane)
            process.wait()
            with self._lock:
                self._unstarted += 1


def _is_alive(lane: Lane) -> bool:
    return lane.helper is None or lane.helper.poll() is None
