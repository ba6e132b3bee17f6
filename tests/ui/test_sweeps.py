from concurrent.futures import Future
from contextlib import contextmanager

import pytest

from netmodels.checks import InputError
from netmodels_app import ui
from netmodels_app.ui import sweeps
from netmodels_app.ui.gathering import CURRENT, Gathering
from netmodels_app.ui.request import LongWork, Request
from netmodels_app.work import sweep
from netmodels_app.work.pool import MOST_AT_ONCE, POOL, Kind
from tests.server.processes import eventually


def echo(seed, run):
    return seed


@pytest.fixture
def pool_in_this_thread(monkeypatch):
    @contextmanager
    def job(work, kind):
        future = Future()
        future.set_result(work())
        yield future

    monkeypatch.setattr(POOL, "job", job)
    monkeypatch.setitem(MOST_AT_ONCE, Kind.SWEEP, 1)


@pytest.fixture
def busy_pool(monkeypatch):
    """A pool that finishes nothing, and the jobs that are waiting in it."""
    waiting = []

    @contextmanager
    def job(work, kind):
        waiting.append(future := Future())
        try:
            yield future
        finally:
            waiting.remove(future)

    monkeypatch.setattr(POOL, "job", job)
    monkeypatch.setitem(MOST_AT_ONCE, Kind.SWEEP, 1)
    monkeypatch.setattr(sweep, "_PATIENCE_SECONDS", 600)
    yield waiting
    monkeypatch.setattr(sweep, "_PATIENCE_SECONDS", -1)
    eventually(lambda: not waiting)


def run(job, watcher=1):
    job.watch(watcher)
    job._drivers[0].join()
    return len(job.results)


def make(at_ten):
    """A sweep of fifty runs, in whose eleventh something happens."""

    def trial(seed):
        if seed == 10:
            at_ten(job)
        return -seed

    job = sweep.Sweep(trial, {"seed": range(50)}, {})
    return job


def look(visitor, seed, start=True, **more):
    """Show a page with this sweep to a visitor. Give the sweep, and the frame or its error."""
    gathering = Gathering(Request(is_page=True, long_work=LongWork.POOLED, asker=visitor, **more))
    token = CURRENT.set(gathering)
    try:
        ui.sweep(echo, {"run": range(5000)}, lambda runs: None, fixed={"seed": seed}, start=start)
    except InputError as error:
        gathering.frame.error = str(error)
    CURRENT.reset(token)
    return sweeps._ON_SCREEN[visitor], gathering.frame


def test_it_stops_when_its_visitor_does_and_resumes_where_it_was(pool_in_this_thread):
    job = make(lambda job: job.leave(1))
    assert run(job) == 11 and not job.done
    assert run(job) == 50 and job.finished()[17] == ({"seed": 17}, -17)


def test_it_goes_on_while_another_visitor_watches(pool_in_this_thread):
    assert run(make(lambda job: (job.watch(2), job.leave(1)))) == 50


def test_it_stops_when_its_visitor_vanishes(pool_in_this_thread, monkeypatch):
    assert run(make(lambda job: monkeypatch.setattr(sweep, "_PATIENCE_SECONDS", -1))) == 11


def test_an_error_halts_it(pool_in_this_thread):
    job = make(lambda job: 1 / 0)
    assert run(job) == 10 and isinstance(job.error, ZeroDivisionError)


def test_other_sweeps_neither_evict_a_watched_one_nor_pile_up(busy_pool):
    watched, _ = look("first", "watched")
    for seed in range(sweeps._RECENT.maxsize + 1):
        look("second", seed)
    assert look("first", "watched")[0] is watched
    eventually(lambda: len(busy_pool) == 2)


def test_a_held_control_starts_no_sweep_and_lists_no_cases(busy_pool):
    job, _ = look("first", "dragged", is_held=True)
    assert not (job._drivers or job._cases) and job not in sweeps._RECENT.values()


def test_the_button_runs_and_stops_only_the_sweep_that_it_was_for(busy_pool):
    button = look("first", "pressed", start=False)[1].controls[0]
    assert button["label"] == "Run" and not busy_pool
    other = look("first", "another", start=False, state=button["sets"])[1]
    assert not other.progress and "sweep" not in other.state
    running = look("first", "pressed", start=False, state=button["sets"])[1]
    assert running.progress == (0, 5000) and eventually(lambda: busy_pool)
    stopped = look("first", "pressed", start=True, state=running.controls[0]["sets"])[1]
    assert not stopped.progress and eventually(lambda: not busy_pool)


def test_a_dead_worker_gives_a_message_and_the_button_to_try_again(busy_pool):
    job, _ = look("first", "dies")
    eventually(lambda: busy_pool)[0].set_exception(InputError("It stopped."))
    job._drivers[0].join()
    _, frame = look("first", "dies")
    assert frame.error == "It stopped." and frame.controls[0]["label"] == "Run"
