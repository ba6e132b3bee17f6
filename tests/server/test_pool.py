import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from netmodels.checks import InputError
from netmodels_app.ui import execution
from netmodels_app.work import pool
from netmodels_app.work.memory import Cache
from netmodels_app.work.pool import POOL, Kind
from tests.pages.driver import gathered, open_page
from tests.server.processes import alive, eventually, linux_only

PATIENCE = 60


def endless(path):
    """Work that writes its process's id here, and then never lets go of the GIL."""
    return lambda: (path.write_text(str(os.getpid())), sum(range(10**15)))


def until_removed(path):
    """Work that writes its process's id here, and gives it once the file is gone."""

    def work():
        path.write_text(str(os.getpid()))
        while path.exists():
            time.sleep(0.02)
        return os.getpid()

    return work


def started(path):
    return int(eventually(lambda: path.exists() and path.read_text()))


def run(work, kind=Kind.PAGE, **names):
    with POOL.job(work, kind, **names) as future:
        return future.result(PATIENCE)


def test_a_result_or_an_error_comes_back_whatever_the_work_prints():
    assert run(lambda: print("noise", flush=True) or 6 * 7) == 42

    def refuse():
        raise InputError("too large", "n")

    with pytest.raises(InputError, match="too large") as refusal:
        run(refuse)
    assert refusal.value.argument == "n"
    with pytest.raises(TypeError, match="pickle"):
        run(partial(list, (each for each in ())))


def test_a_lesson_page_answers_while_two_abandoned_uploads_are_analysed(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "GRACE_SECONDS", 10 * PATIENCE)
    monkeypatch.setattr(execution, "_SHARED", Cache(megabytes=10))
    paths = [tmp_path / str(number) for number in range(pool.WORKERS)]
    with ExitStack() as visitors:
        uploads = [visitors.enter_context(POOL.job(until_removed(p), Kind.UPLOAD)) for p in paths]
        for path in paths[:-1]:
            started(path)
    assert gathered(open_page("your-network", preset="too-small")).charts  # it needs a worker
    assert not any(upload.done() for upload in uploads) and not paths[-1].exists()
    for path in paths[:-1]:
        path.unlink()


@linux_only
def test_an_abandoned_job_is_ended_and_the_others_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "GRACE_SECONDS", 0)
    with POOL.job(until_removed(tmp_path / "other"), Kind.PAGE) as other:
        with POOL.job(endless(tmp_path / "left"), Kind.PAGE):
            left, stays = started(tmp_path / "left"), started(tmp_path / "other")
        eventually(lambda: not alive(left))
        (tmp_path / "other").unlink()
        assert other.result(PATIENCE) == stays


@linux_only
def test_a_job_is_ended_at_its_deadline(tmp_path, monkeypatch):
    with POOL.job(endless(tmp_path / "job"), Kind.PAGE) as future:
        worker = started(tmp_path / "job")
        monkeypatch.setattr(pool, "DEADLINE_SECONDS", 0)
        with pytest.raises(InputError, match="was stopped after"):
            future.result(PATIENCE)
    eventually(lambda: not alive(worker))


def test_a_drag_piles_up_no_jobs_and_kills_no_worker(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "GRACE_SECONDS", 10 * PATIENCE)
    with POOL.job(until_removed(tmp_path / "first"), Kind.PAGE, "visitor", "first") as first:
        worker = started(tmp_path / "first")
    for move in range(50):
        with POOL.job((tmp_path / str(move)).touch, Kind.PAGE, "visitor"):
            time.sleep(0.002)
    with POOL.job(os.abort, Kind.PAGE, "visitor", "first") as again:  # back where it began
        (tmp_path / "first").unlink()
        assert again is first and again.result(PATIENCE) == worker
    run(os.getpid, visitor="visitor")
    assert not list(tmp_path.iterdir())


def test_a_job_whose_worker_dies_is_tried_once_more_and_harms_no_other(tmp_path):
    with POOL.job(until_removed(tmp_path / "other"), Kind.PAGE) as other:
        stays, tries = started(tmp_path / "other"), tmp_path / "tries"
        tries.mkdir()
        with pytest.raises(InputError, match="stopped unexpectedly"):
            run(lambda: ((tries / str(os.getpid())).touch(), os._exit(1)))
        (tmp_path / "other").unlink()
        assert other.result(PATIENCE) == stays and len(list(tries.iterdir())) == 2


def test_a_worker_that_cannot_start_gives_a_message(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no such program")
    with pool.Pool().job(os.getpid, Kind.PAGE) as future, pytest.raises(InputError):
        future.result(PATIENCE)


@linux_only
def test_no_worker_survives_a_server_that_is_killed(tmp_path):
    script = f"""
import os, pathlib
from netmodels_app.work.pool import POOL, Kind
path = pathlib.Path({str(tmp_path / "job")!r})
with POOL.job(lambda: (path.write_text(str(os.getpid())), sum(range(10**15))), Kind.PAGE) as job:
    job.result()
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=Path(__file__).parents[2]) as server:
        try:
            worker = started(tmp_path / "job")
        finally:
            server.send_signal(signal.SIGKILL)
    eventually(lambda: not alive(worker))
