import types

import nbformat
import numpy as np
import pytest

import netmodels as nm
from netmodels_app import ui
from netmodels_app.dashboard.presenting import join_address
from netmodels_app.ui.gathering import CURRENT, Gathering
from netmodels_app.ui.script import Script, body_of
from netmodels_app.work.memory import Cache
from tests.pages.driver import blocks, gathered, move, open_page, reply, results, words


@pytest.fixture
def run():
    token = CURRENT.set(Gathering())
    yield CURRENT.get().frame
    CURRENT.reset(token)


def test_the_reply_gives_the_browser_the_whole_state_defaults_included():
    page = open_page("sbm", density=0.5)
    state = reply(page)["frame"]["state"]
    assert {"seed", "n", "k", "sizes", "B", "density"} <= state.keys()
    assert gathered(open_page("sbm", **state)).script.text() == gathered(page).script.text()
    assert "density = 0.5" in gathered(page).script.text()


def test_sizes_in_a_link_are_bounded_and_the_page_says_so():
    page = open_page("sbm", n="1e9", k=1, B="0.01", sizes="-4")
    assert results(page)["G"].n == 2000
    assert "to 2000 here" in words(page) and "from 0.001 to 100000" in words(page)


def test_a_new_block_keeps_the_old_entries():
    B = results(open_page("sbm", k=3, B="0.9,0.2;0.2,0.7"))["model"].B
    assert B[:2, :2].tolist() == [[0.9, 0.2], [0.2, 0.7]] and B.shape == (3, 3)


def test_an_error_is_sent_to_the_control_that_it_blames():
    page = open_page("sbm", k=1, B="2")
    assert reply(page)["frame"]["error"]["key"] == "B"
    assert "Nothing to draw" in blocks(page)[-1]["html"]


def test_presenter_mode_hides_the_introduction():
    page = open_page("sbm")
    assert page.latex and not move(page, present=1).latex


def test_the_join_address_names_the_shared_host_and_leaves_presenter_mode():
    query = {"B": "1,0;0,1", "w": "a&b", "present": "1", "qr": "1"}
    joined = join_address("http://localhost:8501/x", "/sbm", query, "192.0.2.7")
    assert joined == "http://192.0.2.7:8501/sbm?B=1,0;0,1&w=a%26b"
    proxied = join_address("https://maths.example/nets", "/nets/sbm", {}, "maths.example")
    assert proxied == "https://maths.example/nets/sbm"


def test_text_stays_text_in_the_shown_python():
    hostile = "'''\"\nimport os # " * 20
    lines, namespace = Script().bind({"formula": hostile, "rows": [hostile, np.float64(2)]}), {}
    exec("\n".join(lines), namespace)
    assert namespace["formula"] == hostile and namespace["rows"] == [hostile, 2.0]


def test_text_stays_text_in_markdown():
    assert ui.plain("![a](b) $x$ *y*") == r"\!\[a\]\(b\) \$x\$ \*y\*"


def rounded(x):
    y = round(x)
    return y


def test_steps_with_the_same_text_and_other_imports_share_no_result(run):
    elsewhere = types.FunctionType(rounded.__code__, {"__name__": "other", "round": np.floor})
    assert (ui.step(rounded)(2.75), ui.step(elsewhere)(2.75)) == (3, 2)


def test_a_call_is_shown_as_a_student_would_write_it_and_cached_work_is_not(run):
    G = ui.call(nm.load_dataset, "G")("karate")
    ui.call(nm.cluster, "found")(G, 2, rng=0)
    ui.cached(rounded)(2.5)
    shown = "G = nm.load_dataset('karate')\n\nfound = nm.cluster(G, 2, rng=0)\n"
    assert shown in run.script.text() and "round" not in run.script.text()
    book = nbformat.reads(run.script.notebook("A view", "http://localhost/sbm?n=9"), as_version=4)
    assert "<http://localhost/sbm?n=9>" in book.cells[0].source


def test_cached_work_tells_arrays_apart_by_their_contents(run):
    assert [ui.cached(np.sum.__wrapped__)(np.array([1, x])) for x in (1, 2)] == [2, 3]


def test_a_step_that_could_not_be_shown_is_refused():
    def returns_an_expression(x):
        return x + 1

    with pytest.raises(TypeError, match="plain names"):
        body_of(returns_an_expression)
    with pytest.raises(TypeError, match="'x' is a object"):
        Script().bind({"x": object()})


def test_the_cache_is_bounded_in_bytes():
    cache = Cache(megabytes=1)
    for key in "abc":
        cache.put(key, [{"array": np.zeros(50_000)}])
    cache.put("huge", np.zeros(200_000))
    assert [cache.get(key) is not None for key in ("a", "b", "c", "huge")] == [0, 1, 1, 0]


def test_a_canvas_reads_its_key_and_resets_what_it_cannot_use(run):
    run.state = {"x": "0,9;0.5,-1", "z": "_10", "w": "0a5", "bad": "12"}
    assert ui.dragged_points("x", np.zeros((2, 2)), 0, 1).tolist() == [[0, 1], [0.5, 0]]
    assert ui.clicked_groups("z", 3, 2).tolist() == [-1, 1, 0]
    assert ui.painted_cells("w", np.zeros((2, 2))).tolist() == [[0, 1], [1, 0.5]]
    assert ui.clicked_groups("bad", 2, 2).tolist() == [-1, -1] and len(run.notices) == 2
