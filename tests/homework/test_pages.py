import json
from dataclasses import replace

import pytest

from netmodels_app.dashboard import session
from netmodels_app.homework import mysteries
from netmodels_app.material import lessons
from tests.homework import sample
from tests.pages.driver import gathered, is_private, mounted, open_page, reply, words

NOISY = "homework.week.noisy"
EXPLORING = [
    ("sbm", "blocks"),
    ("sbm", "spectrum"),
    ("dcsbm", "rays"),
    ("rdpg", "dimension"),
    ("latent-space", "fit"),
    ("graphon-estimation", "compare"),
    ("choosing-k", "network"),
    ("your-network", "communities"),
]


@pytest.fixture(autouse=True)
def told(tmp_path, monkeypatch):
    sample.written(tmp_path)
    monkeypatch.setenv(lessons.FOLDER_VARIABLE, str(tmp_path))
    message = {"id": "Ada 7", "homework": "week"}
    monkeypatch.setattr(
        session, "listen_to_student", lambda: setattr(session.visitor(), "told", message)
    )
    return message


def sent(page):
    return reply(page)["frame"], words(page), gathered(page).script.text()


@pytest.mark.parametrize(
    ("path", "query"),
    [("course", {"homework": "week", "step": step}) for step in range(1, 7)]
    + [(path, {"view": view, "network": NOISY}) for path, view in EXPLORING],
)
def test_a_page_sends_the_same_if_the_truth_is_withheld_from_it(monkeypatch, path, query):
    page, whole = open_page(path, **query), mysteries.mystery

    def mystery(*arguments):
        return replace(whole(*arguments), values={}, W=None, model=None, labels=None, seed=0)

    monkeypatch.setattr(mysteries, "mystery", mystery)
    assert sent(page) == sent(open_page(path, **query))
    assert not gathered(page).error and "ada7" not in str(gathered(page).state)
    if path == "course":
        assert mounted(page, "homework")["id"] == "ada7"
    else:
        assert is_private(page) and "nm.read_network('noisy.graphml')" in sent(page)[2]


def test_the_menu_offers_the_networks_and_no_other_stands_in_for_one(told):
    offered = dict(reply(open_page("sbm", n=20))["networks"])
    assert offered[NOISY] == "Homework: noisy" and "homework.week.paper" not in offered
    assert "no such homework" in words(open_page("sbm", network="homework.week.paper"))
    told.clear()
    assert "type your ID" in words(open_page("sbm", network=NOISY))


def test_a_network_that_cannot_be_drawn_gives_nothing_away(tmp_path):
    sample.written(tmp_path, sample.TEXT.replace("[0.5, 0.7]", "[1.25, 1.25]"))
    problem = mounted(open_page("course", homework="week"), "homework")["problem"]
    for said in (problem, words(open_page("sbm", network=NOISY))):
        assert "tell your lecturer" in said and "25" not in said


@pytest.mark.parametrize(
    ("step", "name", "answer"),
    [
        (2, "cliques", list(range(20))),
        (2, "cliques", {"B": 1}),
        (4, "paper", sample.TWIN | {"theta": [1, None, 4]}),
        (4, "paper", sample.TWIN | {"theta": [1e99] * 3}),
    ],
)
def test_an_odd_answer_never_locks_a_student_out(told, tmp_path, step, name, answer):
    week = sample.read(tmp_path)
    about = [week.steps[step - 1].title, mysteries.mystery(week, name, "ada7").digest]
    told |= {"answer": answer, "about": about}
    assert mounted(open_page("course", homework="week", step=step), "homework")["charts"]["names"]


def twin_step(told, tmp_path, **change):
    digest = mysteries.mystery(sample.read(tmp_path), "paper", "ada7").digest
    told |= {"answer": sample.TWIN | change, "about": ["Twin", digest]}
    return open_page("course", homework="week", step=4)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({}, ""),
        ({"B": [[0.05, 0.025], [0.025, 0.0125]]}, "full rank"),
        ({"labels": [0, 0, 2]}, "blocks 0 to 1,"),
        ({"theta": [1, 2, -4]}, "positive"),
        ({"theta": [1, 2, 4.02]}, "by 0.5%, and 0.1% is allowed"),
    ],
)
def test_a_fault_of_form_is_told_on_its_step_and_at_the_hand_in(told, tmp_path, change, said):
    step = mounted(twin_step(told, tmp_path, **change), "homework")["step"]
    assert said in step["remark"] and bool(said) == bool(step["remark"])
    assert all(condition in step["requirements"] for condition in ("rank", "positive", "0.1%"))
    told["twins"] = {"Twin": told["answer"]}
    last = mounted(open_page("course", homework="week", step=6), "homework")
    assert last["remarks"] == {"Twin": step["remark"]}


def test_a_mean_is_written_in_its_cell_however_many_figures_it_has(told, tmp_path):
    page = twin_step(told, tmp_path, theta=[0.25, 14.5, 4])
    [piece] = [
        node.proto.bytes for node in page.get("bidi_component") if b'["reply"' in node.proto.bytes
    ]
    written = json.loads(piece.splitlines()[-1].partition(b" ")[2])["data"][0]["text"]
    assert [row[:2] for row in written[:2]] == [[".00313", ".181"], [".181", "10.5"]]


def test_a_network_may_be_kept_off_the_pages(tmp_path):
    sample.written(tmp_path, sample.TEXT.replace("n = 60", "n = 60\nexplore = false"))
    assert NOISY not in dict(reply(open_page("sbm", n=20))["networks"])
    assert gathered(open_page("sbm", network=NOISY)).error
    step = mounted(open_page("course", homework="week", step=5), "homework")["step"]
    assert "explore" not in step and step["file"]
