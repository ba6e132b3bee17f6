"""A lesson's own function as a view."""

import json

import numpy as np
import pytest

from netmodels.plots.deferred import serialised
from netmodels.plots.style import BLUE
from netmodels_app.course import checking
from netmodels_app.ui import viewing
from tests.material.course import edit

RING = "ring.py:spectrum"
IMPORTS = "import numpy as np\nimport plotly.graph_objects as go\nimport netmodels as nm\n"


def view(**state):
    return viewing.gather("custom", {"view": RING} | state)


def rewritten(folder, code, **state):
    (folder / "ring.py").write_text(IMPORTS + code, "utf-8")
    return view(**state)


def controls_of(frame):
    return {each["key"]: each for each in frame.controls if each["panel"] == "side"}


def test_the_manuals_function_gets_its_controls_and_our_look(folder):
    frame = view(n="12", reach="3")
    kinds = {key: control["kind"] for key, control in controls_of(frame).items()}
    assert kinds == {"n": "slider", "reach": "slider", "matrix": "menu", "lines": "toggle"}
    assert frame.extremes["n"] == ["8", "40"] and frame.captions == ["The largest is 6.00."]
    assert view(matrix="Laplacian").findings["largest"] == pytest.approx(4)
    figure = json.loads(serialised(frame.charts["spectrum"]))
    assert figure["data"][0]["marker"]["color"] == BLUE
    assert figure["layout"]["meta"]["description"] == "The spectrum"


@pytest.mark.parametrize(
    ("default", "text", "kind", "given"),
    [
        ("range(8, 41, 4)", "13", "slider", "12"),
        ("range(8, 41, 4)", "999", "slider", "40"),
        ("range(10, 0, -3)", None, "slider", "10"),
        ("np.arange(3)", "2", "slider", "2"),
        ("np.linspace(0, 1, 11)", "0.3", "slider", "0.3"),
        ("np.linspace(0, 1, 4)", "1", "slider", "1.0"),
        ("[0.1, 0.2, 0.3]", "0.26", "slider", "0.3"),
        ("[1e-14, 2e-14, 3e-14]", "2e-14", "slider", "2e-14"),
        ("[10, 100, 1000]", "100", "menu", "100"),
        ("['a', 'b']", "__import__('os')", "menu", "'a'"),
        ("('a', 'b')", "b", None, "('a', 'b')"),
        ("True", "0", "toggle", "False"),
        ("3", "7", None, "3"),
    ],
)
def test_a_function_gets_only_values_that_it_declares(folder, default, text, kind, given):
    state = {} if text is None else {"x": text}
    frame = rewritten(folder, f"def spectrum(x={default}): return {{'x': repr(x)}}", **state)
    assert frame.passages == {"x": given}
    assert controls_of(frame).get("x", {}).get("kind") == kind


def test_a_seed_a_network_and_each_kind_of_result(folder):
    code = """def spectrum(seed=0, network="novel.csv"):
        edges = network.n_edges
        network.adjacency.data[:] = 5
        return {"a": nm.plots.adjacency(network), "edges": edges, "odd": np.int64(seed) % 2 == 1}"""
    frame = rewritten(folder, code, seed="3")
    assert frame.findings == {"edges": 7, "odd": True} and list(frame.charts) == ["a"]
    assert view(network="karate").findings == {"edges": 78, "odd": False}
    shared = viewing.gather("sbm", {"network": "novel.csv"}).script.variables["G"].value
    assert np.all(shared.adjacency.data == 1)
    frame = rewritten(folder, "def spectrum(): return [go.Figure(), go.Figure()]")
    assert list(frame.charts) == ["chart-1", "chart-2"]


def test_an_edit_to_an_imported_file_shows_at_once(folder):
    for number in (1, 22):
        (folder / "ring_sizes.py").write_text(f"SIZE = {number}")
        frame = rewritten(
            folder, "import ring_sizes\ndef spectrum(): return {'n': ring_sizes.SIZE}"
        )
        assert frame.findings == {"n": number}


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def spectrum():\n  return 1 / 0", "ring.py, line 5: ZeroDivisionError"),
        ("def spectrum(:\n  pass", "ring.py, line 4: SyntaxError"),
        ("import lost_module", "ring.py, line 4: ModuleNotFoundError"),
        ("def spectrum():\n  nm.sbm([2], [[7]])", "ring.py, line 5: InputError"),
        ("def spectrum():\n  raise SystemExit(3)", "ring.py, line 5: SystemExit"),
        ("def spectrum():\n  open(__file__ + 'x')", "No such file or directory: 'ring.pyx'"),
        ("def other(): pass", "ring.py has no function spectrum"),
        ("def spectrum(): pass", "returns nothing"),
        ("def spectrum(): return {'A': np.eye(2)}", "gave a ndarray as “A”"),
        ("def spectrum(n): pass", "has no default for n"),
        ("def spectrum(n=[]): pass", "must list some"),
        ("def spectrum(lesson=True): pass", "which addresses use"),
        ("def spectrum(network='characters.csv'): pass", "No lesson names"),
    ],
)
def test_an_error_is_shown_with_its_line_and_spoils_no_other_step(folder, code, said):
    message = rewritten(folder, code).error["message"]
    assert said in message and str(folder) not in message
    [mistake] = checking.mistakes_in(folder)
    assert mistake.startswith("rings.toml, step 2") and said in mistake


def test_the_check_tries_the_ends_of_a_slider(folder):
    edit(folder / "ring.py", "    if lines:", "    assert n < 40\n    if lines:")
    [mistake] = checking.mistakes_in(folder)
    assert "with n=40" in mistake and "AssertionError" in mistake


@pytest.mark.parametrize(
    "name", ["dots.py:picture", "ring.py:other", "../run.py:view", "os:getcwd"]
)
def test_an_address_runs_only_a_function_that_a_lesson_names(folder, name):
    for file in (folder.parent / "run.py", folder / "dots.py", folder / "ring.py"):
        file.write_text("open(__file__ + '.ran', 'w').close()")
    frame = view(view=name)
    assert frame.view == "list" and frame.notices and not list(folder.parent.rglob("*.ran"))


def test_a_lesson_cannot_name_python_outside_its_folder(folder):
    (folder.parent / "run.py").write_text("open(__file__ + '.ran', 'w').close()")
    edit(folder / "rings.toml", RING, "../run.py:view")
    assert "not a file inside" in next(checking.mistakes_in(folder))
    assert not list(folder.parent.rglob("*.ran"))
