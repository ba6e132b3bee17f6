import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import bernoulli

import netmodels as nm
from netmodels_app import cli
from netmodels_app.homework import marking, mysteries, sheets
from tests.homework import sample


@pytest.fixture
def week(tmp_path):
    return sample.read(tmp_path)


@pytest.fixture
def inbox(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "in").mkdir()
    return folder


def graded():
    assert cli.main(["grade", "week.toml", "in"]) == 0
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as sheet:
        return {row["id"]: row for row in csv.DictReader(sheet)}


def test_an_id_gets_its_own_network_however_it_is_typed(week):
    forms = ["zoë01", " ZOË 01\n", "zoe\u030801", "ｚｏë０１", "zo\u200bë\u00a001"]
    assert {mysteries.student_id(form) for form in forms} == {"zoë01"}
    ours, again, theirs = (mysteries.mystery(week, "noisy", each) for each in ("01", "01", "1"))
    assert (ours.G.dense() == again.G.dense()).all() and (ours.G.dense() != theirs.G.dense()).any()
    assert ours.values["p"] != theirs.values["p"]
    with pytest.raises(nm.InputError):
        mysteries.student_id(" \u200b")


def test_a_stored_hand_in_keeps_its_networks(week):
    """If this fails, hand-ins that students have saved can no longer be marked."""
    digests = [mysteries.mystery(week, name, "s123").digest for name in week.networks]
    assert (mysteries.fingerprint(week), digests) == (
        "06ba13c8a80c6343",
        ["3206731b004b", "1e014c52dd99", "7d54148bbca3", "022d408ea5ad"],
    )
    recipe = {"n": 40, "k": 3, "inside": 0.9, "across": 0.2, "degree_ratio": 4}
    assert mysteries.built(recipe, {}, 2**100).digest == "0da87e480a43"


def test_the_order_of_the_nodes_says_nothing_of_the_blocks(week):
    drawn = [mysteries.mystery(week, "cliques", str(student)) for student in range(200)]
    together = np.mean([each.labels[:, None] == each.labels for each in drawn], axis=0)
    assert np.abs(together[np.triu_indices(20, 1)] - 9 / 19).max() < 0.15
    assert drawn[0].G.labels is None and drawn[0].G.names == tuple(map(str, range(20)))


def test_right_and_wrong_hand_ins_get_the_marks_worked_out_by_hand(week, inbox):
    def blocks(student, wrong):
        groups = 1 - mysteries.mystery(week, "cliques", student).labels
        groups[:wrong] = 1 - groups[:wrong]
        return groups.tolist()

    # Two cliques of 10 have 90 edges, so t(edge) = 180/400. A good method misplaces no node, and
    # one group misplaces 10: full marks up to 1 misplaced, and none from 5.
    p = mysteries.mystery(week, "noisy", "right").values["p"]
    right = {"Density": 0.45, "Blocks": blocks("right", 1), "Kind": "Assortative"}
    right |= {"Twin": sample.TWIN, "Inside": p + 7654.36}
    rescaled = {"labels": [1, 0, 0], "theta": [1, 2, 2], "B": [[0.05, 0.05], [0.05, 0.2]]}
    wrong = {"Density": 90 / 190, "Blocks": blocks("wrong", 4), "Kind": "Bipartite"}
    wrong |= {"Twin": rescaled, "Inside": 7654}
    (inbox / "a.json").write_text(sample.hand_in(week, "Right", right))
    (inbox / "b.json").write_text(sample.hand_in(week, "wrong", wrong, total=11, marks=11))
    # A friend's file under one's own ID holds answers about the friend's networks.
    (inbox / "c.json").write_text(sample.hand_in(week, "right", right, id="copier"))
    rows, columns = graded(), [*right, "total", "out of"]
    assert [float(rows["Right"][name]) for name in columns] == [1, 4, 2, 3, 1, 11, 11]
    assert [float(rows["wrong"][name]) for name in columns] == [0, 1, 0, 0, 0, 1, 11]
    assert float(rows["copier"]["Blocks"]) == 0 and "another network" in rows["copier"]["notes"]


def test_a_partition_as_good_as_a_good_method_earns_full_marks_and_a_guess_none(week):
    recipe = {"n": 200, "k": 2, "inside": 0.09, "across": 0.03}
    step, hard = week.steps[1], mysteries.built(recipe, {}, 1)
    found = nm.cluster(hard.G, 2, rng=5)
    assert nm.misclassified(found, hard.labels) > 10
    assert marking.share(step, hard, found.tolist()) == 1
    guesses = [[0] * 200, [0, 1] * 100, list(range(200)), [-1] * 200]
    assert [marking.share(step, hard, guess) for guess in guesses] == [0] * 4


@pytest.mark.parametrize(
    ("change", "is_twin"),
    [
        ({}, False),
        ({"B": [[0.5, 0.025], [0.025, 0.05]]}, True),
        ({"theta": [0.6667, 2, 2], "B": [[0.05, 0.075], [0.075, 0.05]]}, True),  # 2/3, rounded
        ({"B": [[0.05001, 0.025], [0.025, 0.05]]}, True),
        ({"theta": [2, 2.0001, 2]}, False),
        ({"theta": [2, 1, 4]}, False),
        ({"B": [[0.0125, 0.025], [0.025, 0.05]]}, False),  # rank 1
        ({"B": [[0.5, 0.025], [0.03, 0.05]]}, False),
        ({"theta": [1e99] * 3, "B": [[1e99, 1e-99], [1e-99, 1e99]]}, False),
    ],
)
def test_a_twin_has_the_same_pairs_and_is_not_equivalent(week, change, is_twin):
    answer = {"labels": [0, 1, 1], "theta": [2, 2, 2], "B": sample.TWIN["B"]} | change
    assert marking.share(week.steps[3], mysteries.mystery(week, "paper", "a"), answer) == is_twin


def test_an_answer_of_the_wrong_shape_earns_nothing(week):
    junk = [None, True, float("nan"), 10**400, [], [[0]] * 20, [0.5] * 20, {"B": [[]]}]
    for step in week.questions:
        own = mysteries.mystery(week, step.network, "a")
        assert not any(marking.share(step, own, answer) for answer in junk)


def test_an_answer_that_an_edit_has_orphaned_is_pointed_out(week, inbox, tmp_path):
    (inbox / "a").write_text(sample.hand_in(week, "a", {"Kind": "Assortative", "Density": 0.45}))
    edited = sample.TEXT.replace("Assortative", "Like joins like").replace('"Density"', '"Edges"')
    sample.written(tmp_path, edited)
    notes = graded()["a"]["notes"]
    assert "“Assortative” is not one of the choices" in notes and "called “Density”" in notes


def test_a_platforms_folder_is_marked_and_each_odd_file_is_named(week, inbox, tmp_path, capsys):
    def file(student, **more):
        return sample.hand_in(week, student, {"Density": 0.45}, **more)

    (deep := inbox / "Student 7_assignsubmission" / "x").mkdir(parents=True)
    (deep / "renamed.txt").write_text(file("007", name="=SUM(A1)\nx"), encoding="utf-8-sig")
    (inbox / "new.json").write_text(file("ab 1", saved="2027-01-02T00:00:00Z"), encoding="utf-16")
    odd = {
        "old.json": ("Duplicate", sample.hand_in(week, "AB1", {"Density": 0})),
        "cut.json": ("Damaged", file("c")[:-9]),
        "later.json": ("Damaged", file("d", version=2)),
        "nameless.json": ("Damaged", file("e", id=5)),
        "nested.json": ("Damaged", "[" * 200_000),
        "huge.json": ("Damaged", file("f", name="x" * 2_000_000)),
        "other.json": ("Foreign", file("g", fingerprint="0" * 16)),
        "essay.pdf": ("Not a hand-in", "%PDF"),
    }
    for name, (_, text) in odd.items():
        (inbox / name).write_text(text)
    rows, said = graded(), capsys.readouterr().out
    assert {student: row["total"] for student, row in rows.items()} == {"007": "1.0", "ab 1": "1.0"}
    assert rows["007"]["name"] == "'=SUM(A1) x" and "old.json" in rows["ab 1"]["notes"]
    assert all(f"{kind}: {name}" in said for name, (kind, _) in odd.items())
    assert "huge.json: it is too large" in said

    for kept in (tmp_path / "week.toml", inbox / "new.json", tmp_path / "marks.csv"):
        before = kept.read_bytes()
        assert cli.main(["grade", "week.toml", "in", "--output", str(kept)]) == 1
        assert kept.read_bytes() == before
    assert cli.main(["grade", "week.toml", "in"]) == 0 and (tmp_path / "marks-2.csv").exists()


def test_only_text_that_a_spreadsheet_would_run_gets_an_apostrophe():
    kept = ["", "202700012345", "007", "mar12", "3-4", "a=b", "Zoë", "李", "-", "-1.5", "+44"]
    changed = ["+1+1", "-x", "@a", "=1", "＝1"]
    assert list(map(sheets.as_text, kept)) == kept
    assert list(map(sheets.as_text, changed)) == [f"'{text}" for text in changed]
    # Where the separator is a semicolon, a spreadsheet starts a cell inside the quotation marks.
    assert sheets.as_text('a;=1\n "@b') == "a;'=1\n \"'@b"


def test_marks_for_a_partition_do_not_depend_on_the_librarys_clustering(week, monkeypatch):
    recipe = {"n": 200, "k": 2, "inside": 0.09, "across": 0.03}
    step, hard = week.steps[1], mysteries.built(recipe, {}, 1)
    monkeypatch.setattr(nm, "cluster", None)
    A, same = hard.G.dense(), hard.labels[:, None] == hard.labels
    pairs = ~np.eye(200, dtype=bool)
    as_it_is, if_moved = (
        np.sum(bernoulli.logpmf(A, np.where(inside, 0.09, 0.03)), axis=1, where=pairs)
        for inside in (same, ~same)
    )
    doubtful = np.sum(np.exp(as_it_is - if_moved) <= 3)
    assert marking.partition_bounds(step, hard) == (doubtful + 4, (doubtful + 100) / 2)


def test_a_node_at_odds_of_just_three_to_one_is_in_doubt(week):
    # With equal rows of B only the blocks' sizes speak, and they give 3/4 and 1/4.
    alike = mysteries.built({"n": 40, "B": [[0.3, 0.3], [0.3, 0.3]], "sizes": [3, 1]}, {}, 1)
    assert marking.partition_bounds(week.steps[1], alike)[0] == 40 + 1


@pytest.mark.parametrize(
    ("tolerance", "said"), [(None, "otherwise within 1%"), (0, "be exact."), ("2%", "within 2%.")]
)
def test_a_student_is_told_a_numbers_tolerance(week, tolerance, said):
    assert said in marking.conditions(replace(week.steps[0], tolerance=tolerance))


def test_a_node_in_no_group_is_misplaced(week):
    own = mysteries.mystery(week, "cliques", "a")
    shares = [
        marking.share(week.steps[1], own, [-1] * unplaced + own.labels[unplaced:].tolist())
        for unplaced in range(6)
    ]
    assert shares == [1, 1, 0.75, 0.5, 0.25, 0]


@pytest.mark.parametrize(
    ("key", "tolerance", "right", "wrong"),
    [
        (0.45, None, [0.4544, 0.4456], [0.4546, 0.4454]),
        (200, None, [200.0], [201, 199.9]),
        (-0.5, "10%", [-0.549, -0.451], [-0.551, 0.5]),
        (3, 0.5, [2.5, 3.5], [3.51]),
    ],
)
def test_a_number_is_right_only_within_its_tolerance(week, key, tolerance, right, wrong):
    step = replace(week.steps[0], answer=key, tolerance=tolerance)
    shares = [marking.share(step, mysteries.Mystery(), answer) for answer in right + wrong]
    assert shares == [1] * len(right) + [0] * len(wrong)


def test_a_twin_may_be_asked_for_a_given_diagonal(week):
    step, own = replace(week.steps[3], diagonal={"0": 3}), mysteries.mystery(week, "paper", "a")
    for corner, share in [(0.15, 1), (0.151, 0), (0.5, 0)]:
        answer = {"labels": [0, 1, 1], "theta": [2, 2, 2], "B": [[corner, 0.025], [0.025, 0.05]]}
        assert marking.share(step, own, answer) == share


def test_the_lecturer_gets_the_name_and_total_of_each_file_with_one_id(week, inbox, capsys):
    for day, name, values in [
        (1, "Ada", {"Density": 0.45}),
        (2, "Ben", {"Kind": "Assortative"}),
        (3, "Ada", {}),
    ]:
        file = sample.hand_in(week, "s1", values, name=name, saved=f"2027-01-0{day}T00:00:00Z")
        (inbox / f"day{day}.json").write_text(file)
    row = graded()["s1"]
    assert (row["name"], row["total"], row["file"]) == ("Ben", "2.0", "day2.json")
    for said in (row["notes"], capsys.readouterr().out):
        assert "1.json (Ada, total 1)" in said and "3.json (Ada, total 0)" in said
