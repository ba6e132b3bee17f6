import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import orjson

from netmodels.plots.deferred import serialised
from netmodels.plots.style import figure
from netmodels_app.ui import execution
from netmodels_app.ui.request import Request
from netmodels_app.work.memory import Cache


def test_a_figure_is_serialised_once_to_be_measured_and_sent(monkeypatch):
    calls, dumps = [], orjson.dumps
    monkeypatch.setattr(orjson, "dumps", lambda *given: calls.append(1) or dumps(*given))
    chart = figure([{"y": [1, 2]}], "Before", "Two points.")
    Cache(megabytes=1).put("chart", chart)
    assert serialised(chart) == serialised(chart) and len(calls) == 1
    chart.update_layout(title_text="After")
    assert b"After" in serialised(chart)


def test_visitors_who_ask_for_one_result_at_once_share_its_computation(monkeypatch):
    monkeypatch.setattr(execution, "_SHARED", Cache(megabytes=1))
    second_waits = threading.Event()
    request = Request(check=second_waits.set)

    def visit(_):
        return execution.result_for(request, "origin", lambda: [second_waits.wait(10)])

    with ThreadPoolExecutor(2) as visitors:
        first, second = visitors.map(visit, range(2))
    assert first is second and first == [True]


def test_a_computation_inside_another_needs_no_second_turn(monkeypatch):
    monkeypatch.setattr(execution, "_SHARED", Cache(megabytes=1))
    monkeypatch.setattr(execution, "_TURNS", threading.Semaphore(1))
    result = partial(execution.result_for, Request(check=lambda: 1 / 0))
    assert result("outer", lambda: result("inner", lambda: 7)) == 7


def test_a_figure_holds_no_more_memory_than_the_caches_count():
    chart = figure([{"x": np.arange(20_000.0)}], "Title", "Words")
    tracemalloc.start()
    length = len(serialised(chart))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 2 * length
