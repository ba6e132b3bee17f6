"""Who makes a screen, when several are asked for at once."""

import gzip
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from unittest import mock

import orjson
import pytest

from netmodels_app.course import stepping
from netmodels_app.frames import ahead, supply
from netmodels_app.frames.screens import screen_for
from netmodels_app.material import lessons
from netmodels_app.ui import sweeps
from netmodels_app.ui.request import Request
from netmodels_app.work import pool
from netmodels_app.work.memory import Cache
from netmodels_app.work.pool import POOL, Kind
from netmodels_app.work.waiting import Busy
from tests.server.processes import eventually
from tests.server.test_pool import started, until_removed

SLOW_FIT = "latent-space", {"n": "150", "metric": "l1"}


@pytest.fixture(autouse=True)
def made_here(monkeypatch):
    """The requests that this process has been given, with no screen kept from before."""
    requests = []
    here = supply._here_if_free

    def noted(request):
        made = here(request)
        if made:
            requests.append(request)
        return made

    monkeypatch.setattr(supply, "_SCREENS", Cache(megabytes=10))
    monkeypatch.setattr(supply, "_crowded_until", 0)
    monkeypatch.setattr(supply, "_THIS_PROCESS", threading.Lock())
    monkeypatch.setattr(supply, "_here_if_free", noted)
    return requests


@pytest.fixture
def workers_taken(tmp_path):
    paths = [tmp_path / str(number) for number in range(pool.MOST_AT_ONCE[Kind.SCREEN])]
    with ExitStack() as jobs:
        for path in paths:
            jobs.enter_context(POOL.job(until_removed(path), Kind.SCREEN))
            started(path)
        yield
        for path in paths:
            path.unlink()


def same(first, second):
    return (first.head, first.figures) == (second.head, second.figures)


def test_a_class_that_asks_for_one_screen_has_it_made_once(made_here):
    with ThreadPoolExecutor(8) as students:
        screens = list(students.map(supply.screen, [Request("sbm", {"seed": "8641"})] * 8))
    assert len(made_here) == 1 and all(screen is screens[0] for screen in screens)


def test_a_worker_makes_the_same_screen_while_this_process_is_busy(made_here):
    request = Request("sbm", {"seed": "8642"})
    with supply._THIS_PROCESS:
        helped = supply.screen(request)
    assert not made_here and same(helped, screen_for(request))


def test_a_quick_screen_does_not_wait_for_long_jobs_and_a_held_one_joins_no_queue(workers_taken):
    request = Request("sbm", {"seed": "8643"})
    with ThreadPoolExecutor(1) as student:
        with supply._THIS_PROCESS:
            waiting = student.submit(supply.screen, request)
            eventually(lambda: POOL.has_queue(Kind.SCREEN))
            with pytest.raises(Busy):
                supply.screen(Request("sbm", {"seed": "8644"}, is_held=True))
        assert same(waiting.result(60), screen_for(request))
    assert not POOL.has_queue(Kind.SCREEN)


def test_a_slow_fit_is_made_in_a_worker_and_stops_at_the_deadline(monkeypatch):
    path, state = SLOW_FIT
    request = Request(path, state | {"seed": "8645"})
    monkeypatch.setattr(pool, "DEADLINE_SECONDS", 0)
    stopped = supply.screen(request)
    assert "stopped after 0 seconds" in orjson.loads(stopped.head)["error"]["message"]
    monkeypatch.setattr(pool, "DEADLINE_SECONDS", 180)
    assert same(supply.screen(request), screen_for(request))


def test_a_worker_leaves_a_sweep_with_results_to_this_process():
    def runs(request):
        head = supply.screen(request).head
        return head[: head.index(b" runs")].rpartition(b'"')[2]

    page = Request("recovery", {"n": "100", "seed": "8646"}, asker="watcher")
    with supply._THIS_PROCESS:
        unstarted = orjson.loads(supply.screen(page).head)
        controls = [
            each for block in unstarted["slots"]["view-0"] for each in block.get("items", ())
        ]
        run = next(control["sets"] for control in controls if control["label"] == "Run")
        running = Request(page.path, page.state | run, asker=page.asker)
        eventually(lambda: not runs(running).startswith(b"0 of"))
        assert not runs(page).startswith(b"0 of")
    job = sweeps._ON_SCREEN[page.asker]
    job.leave(page.asker)
    eventually(lambda: not any(driver.is_alive() for driver in job._drivers))


def test_asking_again_for_a_slow_screen_joins_the_job_under_way(monkeypatch):
    class Superseded(Exception):
        pass

    def leave_once_it_runs():
        if any(job.kind is Kind.SCREEN for job in POOL._running()):
            raise Superseded

    futures = []
    outcome = supply._or_its_error
    monkeypatch.setattr(
        supply, "_or_its_error", lambda *given: futures.append(given[0]) or outcome(*given)
    )
    monkeypatch.setattr(pool, "GRACE_SECONDS", 60)
    path, state = SLOW_FIT
    state = state | {"n": "300", "seed": "8647", "view": "compare"}
    with pytest.raises(Superseded):
        supply.screen(Request(path, state, check=leave_once_it_runs))
    (first,) = (job for job in POOL._running() if job.kind is Kind.SCREEN)
    supply.screen(Request(path, state))
    assert futures == [first.future, first.future]


def test_a_step_whose_slider_frames_pass_the_deadline_gets_none_and_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(ahead, "_BUNDLES", Cache(megabytes=1))
    monkeypatch.setattr(pool, "DEADLINE_SECONDS", 0)
    place = stepping.place_named("lecture-2-block-models.sbm", lessons.load(lessons.BUILT_IN))
    assert gzip.decompress(ahead.bundle(place, is_presented=False)) == b"[]"
    assert ahead.kept_bundle(place, is_presented=False)


def test_the_next_step_does_not_queue_behind_other_screens(workers_taken, made_here):
    place = stepping.place_named("lecture-2-block-models.sbm", lessons.load(lessons.BUILT_IN))
    opening = Request("sbm", place.step.query | {"lesson": place.name})
    with POOL.job(dict, Kind.SCREEN), mock.patch.object(supply, "_job_for", side_effect=Busy):
        supply.screen(opening)
        with pytest.raises(Busy):
            supply.screen(Request("sbm", opening.state | {"n": "13"}))
    assert made_here == [opening]
