"""The worker processes, which keep long work away from other visitors.

Each has a pipe of its own, so that one can be ended, or can die, without harm to the others' jobs.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from netmodels.checks import InputError

from . import processes


class Kind(IntEnum):
    """What a job is for. An earlier kind goes first."""

    PAGE = 0
    SCREEN = 1  # a whole view, when several are asked for at once
    UPLOAD = 2
    SWEEP = 3


_CORES = os.cpu_count() or 1
WORKERS = 3 if _CORES < 4 else 4
# Only a page's own jobs, whose cost its controls bound, may take the last worker.
MOST_AT_ONCE = {
    Kind.PAGE: WORKERS,
    Kind.SCREEN: min(_CORES, WORKERS - 1),
    Kind.UPLOAD: WORKERS - 1,
    Kind.SWEEP: max(1, min(_CORES, WORKERS) - 1),
}
DEADLINE_SECONDS = 180  # four times the slowest view in benchmarks.upload
GRACE_SECONDS = 1.5  # for a job that nobody waits for; starting a new worker takes about as long
_STUCK_SECONDS = 0.3
_IDLE_SECONDS = 300
_WATCH_SECONDS = 0.1


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    kind: Kind
    visitor: str
    key: str
    future: Future[Any] = field(default_factory=Future)
    waiters: int = 0
    started: float = 0.0
    left: float = 0.0  # when a waiter last gave up
    retried: bool = False


@dataclass(eq=False)
class _Worker:
    process: processes.Process | None = None
    job: _Job | None = None


class Pool:
    def __init__(self) -> None:
        self._queue: list[_Job] = []
        self._workers: list[_Worker] = []
        self._changed = threading.Condition()
        self._closed = False
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def job(
        self, work: Callable[[], Any], kind: Kind, visitor: str = "", key: str = ""
    ) -> Iterator[Future[Any]]:
        """Have the work done for as long as the block lasts, or that of a caller with this `key`.

        After that it is dropped or, if it has started and outlasts the grace, its worker is killed.
        A visitor's jobs run one at a time.
        """
        with self._changed:
            same = (job for job in [*self._running(), *self._queue] if key and job.key == key)
            if (job := next(same, None)) is None:
                self._queue.append(job := _Job(work, kind, visitor, key))
            job.waiters += 1
            self._update()
        try:
            yield job.future
        finally:
            with self._changed:
                job.waiters, job.left = job.waiters - 1, time.monotonic()
                if not job.waiters and job in self._queue:
                    self._queue.remove(job)

    def has_queue(self, kind: Kind) -> bool:
        """Whether a job of this kind is waiting for a worker."""
        with self._changed:
            return any(job.kind is kind for job in self._queue)

    def is_moving(self, kind: Kind) -> bool:
        """Whether a job of this kind has only just started, so that its queue is not stuck."""
        with self._changed:
            recently = time.monotonic() - _STUCK_SECONDS
            return any(job.kind is kind and job.started > recently for job in self._running())

    def shut_down(self) -> None:
        with self._changed:
            self._closed = True
            started = [worker.process for worker in self._workers if worker.process]
            self._changed.notify_all()
        for process in started:
            process.kill()
            process.wait()

    def _running(self) -> list[_Job]:
        return [worker.job for worker in self._workers if worker.job]

    def _next(self) -> _Job | None:
        """The queued job that a free worker should take, if any may start."""
        kinds = [job.kind for job in self._running()]
        visitors = {job.visitor for job in self._running()} - {""}
        allowed = (
            job
            for job in self._queue
            if kinds.count(job.kind) < MOST_AT_ONCE[job.kind] and job.visitor not in visitors
        )
        return min(allowed, key=lambda job: job.kind, default=None)

    def _update(self) -> None:
        """Start a worker if a job needs one, or if a page's would have to wait for an upload."""
        running = self._running()
        needed = self._next() or any(job.kind is Kind.UPLOAD for job in running)
        if needed and len(running) == len(self._workers) < WORKERS and not self._closed:
            self._workers.append(worker := _Worker())
            threading.Thread(target=self._serve, args=[worker], daemon=True).start()
        self._changed.notify_all()

    def _serve(self, worker: _Worker) -> None:
        """Start a process and hand it jobs, until it dies, is killed or has long been idle."""
        ready = False
        with suppress(*processes.DIED), processes.started() as process:
            worker.process = process
            processes.wait_until_ready(process)
            ready = True
            while self._take(worker):
                self._run(worker)
        with self._changed:
            self._workers.remove(worker)
            if job := worker.job or (None if ready else self._next()):
                self._retry(job)
            if ready or job:  # a spare that cannot start is not tried again and again
                self._update()

    def _take(self, worker: _Worker) -> bool:
        assert worker.process
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._next(), _IDLE_SECONDS)
            if self._closed or worker.process.poll() is not None or not (job := self._next()):
                return False
            self._queue.remove(job)
            worker.job, job.started = job, time.monotonic()
            if not job.retried:
                job.future.set_running_or_notify_cancel()
            self._update()
            return True

    def _run(self, worker: _Worker) -> None:
        job, process = worker.job, worker.process
        if job is None:
            return
        assert process
        result, error = processes.outcome(process, job.work)
        with self._changed:
            if worker.job is None:  # it was killed as it finished
                raise EOFError
            worker.job = None
            self._update()
        job.future.set_exception(error) if error else job.future.set_result(result)

    def _retry(self, job: _Job) -> None:
        if job in self._queue:
            self._queue.remove(job)
        if job.retried:
            reason = "The computation stopped unexpectedly, perhaps for lack of memory. Try again."
            job.future.set_exception(InputError(reason))
        elif job.waiters:
            job.retried = True
            self._queue.insert(0, job)

    def _watch(self) -> None:
        """Kill the workers whose jobs have been abandoned, or have passed the deadline."""
        while not self._closed:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._running())
                self._kill_overdue(time.monotonic())
            time.sleep(_WATCH_SECONDS)

    def _kill_overdue(self, now: float) -> None:
        for worker in self._workers:
            if not (job := worker.job) or not worker.process:
                continue
            abandoned = not job.waiters and now > job.left + GRACE_SECONDS
            if abandoned or now > job.started + DEADLINE_SECONDS:
                worker.job = None
                worker.process.kill()
                reason = (
                    f"This was stopped after {DEADLINE_SECONDS} seconds, so that others get their "
                    "turn. Choose a smaller network, or analyse it with the netmodels command."
                )
                job.future.set_exception(InputError(reason))


POOL = Pool()
