"""The routes that give frames with no Streamlit run, on the real command under a base path."""

import gzip
import json
import re
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlencode

import pytest

from netmodels_app.dashboard.components import WEB_FOLDER
from netmodels_app.frames import ahead
from netmodels_app.frames.screens import screen_for
from netmodels_app.homework import mysteries
from netmodels_app.ui.request import Request
from tests.browser import driver
from tests.homework import sample
from tests.server.visitor import answer, ask, read, telling, visitor

LESSON = """title = "Talk"
[[step]]
name = "drag"
title = "Drag"
link = "/sbm?n=20"
show = ["matrix"]
controls = ["density"]
text = "Drag it."
"""
STEP = "sbm?lesson=talk.drag"
EXPLORED = "sbm?k=2&network=homework.week.noisy"


class Response(NamedTuple):
    status: int
    headers: dict
    head: object = None
    figures: dict | None = None


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "talk.toml").write_text(LESSON, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def week(folder):
    return sample.read(folder)


@pytest.fixture(scope="module")
def base(folder, week):
    port = driver.free_port()
    command = [sys.executable, "-m", "netmodels_app.cli", "--no-browser", "--port", str(port)]
    command += ["--lessons", str(folder), "--base-path", "maths"]
    address = f"http://127.0.0.1:{port}/maths"
    with driver.process(command, f"{address}/_stcore/health"):
        yield address


def get(base, address, headers=None):
    request = urllib.request.Request(f"{base}/{WEB_FOLDER}/{address}", headers=headers or {})
    try:
        with urllib.request.urlopen(request, timeout=60) as sent:
            return Response(sent.status, sent.headers, *read(gzip.decompress(sent.read())))
    except urllib.error.HTTPError as refusal:
        assert not refusal.read()
        return Response(refusal.status, refusal.headers)


def parts_of(messages):
    """What a Streamlit run mounted: each part's id, data and figures."""
    mounted = [each.delta.new_element.bidi_component for each in messages]
    parts = [(each.id, *read(each.bytes)) for each in mounted if each.bytes]
    return {part: (name, data, figures) for name, (part, data), figures in parts}


def reply_to(base, address):
    with visitor(base) as socket:
        ask(socket, address)
        return parts_of(answer(socket))["reply"][1:]


@contextmanager
def student(base, student_id):
    """The header of a visitor who has typed this ID and is exploring their network."""
    with visitor(base) as socket:
        ask(socket, "course")
        messages = answer(socket)
        page = next(each.navigation for each in messages if each.HasField("navigation"))
        parts = parts_of(messages)
        widget = telling(parts["student"][0], {"id": student_id, "homework": "week"})
        widgets = {"widgets": [widget]}
        ask(socket, "course", page_script_hash=page.page_script_hash, widget_states=widgets)
        answer(socket)
        yield {"Netmodels-Visitor": parts["reply"][1]["token"]}


@pytest.mark.parametrize("address", ["sbm?n=30&seed=4", "?seed=2", "rdpg?n=banana", f"{STEP}&n=20"])
def test_the_route_gives_the_frame_that_the_page_does(base, address):
    reply, figures = reply_to(base, address)
    got = get(base, f"frame/{address}", {"Netmodels-Held": "1"})
    assert got.head == reply["frame"] and got.figures == figures and figures


def test_a_served_frame_is_the_one_that_the_view_gives_with_no_server(base):
    state = {"n": "33", "seed": "5"}
    screen = screen_for(Request("dcsbm", state))
    got = get(base, f"frame/dcsbm?{urlencode(state)}")
    assert got.head == json.loads(screen.head) and got.figures == screen.figures


def test_only_the_figures_that_changed_are_sent(base):
    first = get(base, "frame/sbm?n=30&seed=1")
    second = get(base, "frame/sbm?n=30&seed=2")
    assert 0 < len(first.figures.keys() & second.figures) < len(second.figures)
    known = {"Netmodels-Figures": ",".join(first.figures)}
    sent = get(base, "frame/sbm?n=30&seed=2", known).figures
    assert sent == second.figures | dict.fromkeys(first.figures.keys() & second.figures, b"")


def test_a_size_past_its_control_is_reset_as_on_the_page(base):
    assert int(get(base, "frame/sbm?n=100000000").head["state"]["n"]) <= 2000


def test_the_routes_exist_only_under_the_base_path_and_for_pages(base):
    assert get(base, "frame/sbm").status == 200
    assert get(base.removesuffix("/maths"), "frame/sbm").status == 404
    assert get(base, "frame/nowhere").status == 404


@pytest.mark.parametrize(
    "header",
    [{"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}, {"Host": "other.invalid"}],
)
def test_another_site_gets_nothing_even_with_a_students_token(base, header):
    with student(base, "ada") as ada:
        own = get(base, f"frame/{EXPLORED}", ada | {"Sec-Fetch-Site": "same-origin"})
        assert own.figures and "Access-Control-Allow-Origin" not in own.headers
        assert get(base, f"frame/{EXPLORED}", ada | header).status == 403


def test_each_student_gets_their_own_network_at_one_address_and_nobody_keeps_it(base, week):
    edges = {name: mysteries.mystery(week, "noisy", name).G.n_edges for name in ("ada", "ben")}
    assert edges["ada"] != edges["ben"]
    with student(base, "ada") as ada, student(base, "ben") as ben:
        for name, header in [("ada", ada), ("ben", ben), ("ada", ada)]:
            got = get(base, f"frame/{EXPLORED}", header)
            assert f"{edges[name]:,} edges" in re.sub("<.*?>", "", json.dumps(got.head))
            assert got.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("address", [EXPLORED, "sbm?network=yours", "course?homework=week"])
@pytest.mark.parametrize("header", [{}, {"Netmodels-Visitor": "0" * 32}])
def test_what_is_one_visitors_own_is_refused_to_a_stranger(base, address, header):
    with student(base, "ada") as ada:
        assert get(base, f"frame/{address}", ada).status == 200
        assert get(base, f"frame/{address}", header).status == 403


def test_a_shared_frame_does_not_name_the_networks_of_whoever_asked_first(base):
    with student(base, "ada") as ada:
        hers = get(base, "frame/sbm?seed=91", ada)
    assert "homework" not in json.dumps(hers.head).lower()


def test_a_steps_frames_come_ahead_and_are_those_of_the_route(base):
    edition = reply_to(base, f"{STEP}&n=20")[0]["edition"]
    got = get(base, f"ahead/{edition}/{STEP}")
    assert "immutable" in got.headers["Cache-Control"]
    (track,) = got.head
    assert track["key"] == "density" and len(track["frames"]) > 2
    for value, head in list(track["frames"].items())[:3]:
        asked = get(base, f"frame/sbm?{urlencode(track['start'] | {'density': value})}")
        assert asked.head == head and asked.figures.items() <= got.figures.items()
    assert get(base, f"ahead/earlier/{STEP}").status == 404
    assert get(base, f"ahead/{edition}/sbm?lesson=week.Inside").status == 404


@pytest.mark.parametrize(("low", "high", "notch"), [(0, 1, 0.01), (8, 2000, 1), (1, 2, 0.3)])
def test_values_ahead_are_the_sliders_own_and_its_ends_come_first(low, high, notch):
    values = ahead.slider_values(low, high, notch, halvings=7)
    notches = [(value - low) / notch for value in values]
    assert notches == pytest.approx([round(each) for each in notches])
    assert len(set(values)) == len(values) and values[:2] == [low, max(values)]
    assert high - notch < max(values) <= high
