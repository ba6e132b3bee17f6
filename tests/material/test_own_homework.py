"""Homework whose networks and keys come from the lecturer's functions."""

import numpy as np
import pytest

from netmodels_app.homework import files, marking, mysteries, setting
from tests.material.course import edit

BLOCKS = """
def network(rng, d):
    model = nm.dcsbm([0] * 20 + [1] * 20, np.ones(40), [[9, 0], [0, 3]], "poisson")
    G = nm.Network(model.sample(rng=rng).adjacency, [f"name{i}" for i in range(40)], model.labels)
    return {"network": G, "inside": np.float64(9), "twice": 2 * d}
"""


def append(folder, code):
    with (folder / "dots.py").open("a", encoding="utf-8") as file:
        file.write(code)


def own(folder, student="ada"):
    homework = files.load(folder)["dots"]
    return homework.steps[0], mysteries.mystery(homework, "points", student)


def test_each_student_has_their_own_network_and_its_key(folder):
    step, ada = own(folder)
    assert ada.digest == own(folder)[1].digest != own(folder, "ben")[1].digest
    second = float(np.sort(np.linalg.eigvals(ada.G.dense()).real)[-2])
    assert [marking.share(step, ada, second * factor) for factor in (1.005, 1.02)] == [1, 0]


def test_weights_are_kept_and_the_order_names_and_groups_are_hidden(folder):
    append(folder, BLOCKS)
    edit(folder / "dots.toml", '"dots.py:second"', '"partition"')
    step, ada = own(folder)
    assert ada.G.labels is None and ada.G.given_names is None and ada.G.dense().max() > 1
    assert np.sum(np.diff(ada.labels) != 0) > 10
    neighbours_of_0 = ada.G.dense()[0] + np.eye(40)[0]
    found = (ada.G.dense() @ neighbours_of_0 > 0).astype(int).tolist()
    assert [marking.share(step, ada, each) for each in (found, [0] * 20 + [1] * 20)] == [1, 0]
    assert ada.number("inside + twice + k") == 9 + 2 * ada.values["d"] + 2


def test_a_key_about_one_node_is_about_the_students_numbering(folder):
    append(folder, BLOCKS + "def second(network): return network.degrees[0] + network.labels[0]")
    step, ada = own(folder)
    assert marking.number_key(step, ada) == ada.G.degrees[0] + ada.labels[0]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def network(rng):\n  1 / 0", "network points: dots.py, line 19: ZeroDivisionError"),
        ("def network(rng): return 3", "must return a network"),
        ("def network(rng): return np.zeros((2001, 2001))", "4 to 2,000"),
        ("def network(): return nm.sbm([30], [[0.5]]).sample()", "it differs each time"),
        ("def network(q): pass", "no default for q"),
        ("def second(): return np.random.default_rng().random()", "the key differs"),
        ("def second(): return np.nan", "a finite number"),
        ("def second(): return 'Yes'", "has no choices"),
        ("def picture(d): pass", "no default for d"),
        ("def picture(network): return {'x': network.labels[0]}", "TypeError"),
    ],
)
def test_the_check_names_a_mistake_in_a_function(folder, code, said):
    append(folder, f"\n{code}")
    assert said in next(setting.mistakes_in(folder))


def test_a_partition_needs_known_groups(folder):
    edit(folder / "dots.toml", '"dots.py:second"', '"partition"')
    assert "every node has a known group" in next(setting.mistakes_in(folder))


@pytest.mark.parametrize(("key", "share"), [("119.0", 1), ("119.01", 1), ("119", 0)])
def test_a_real_key_that_happens_to_be_whole_keeps_its_tolerance(folder, key, share):
    append(folder, f"def second(): return {key}")
    assert marking.share(*own(folder), 120) == share
