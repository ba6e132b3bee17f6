import gc
import gzip
import re
import weakref
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

from netmodels.checks import InputError
from netmodels_app.work.pool import POOL, Kind
from pages.your_network import reading, upload
from tests.pages.driver import (
    control,
    exercises,
    gathered,
    is_private,
    move,
    open_page,
    problem,
    reply,
    results,
    words,
)

TRIANGLES = "Ada,Ben\nBen,Cy\nCy,Ada\nCy,Di\nDi,Ed\nEd,Flo\nFlo,Di\n"
EDGES = "source,target\n" + TRIANGLES
AMBIGUOUS = "source,target,km,letters\nAda,Ben,1,5\nBen,Cy,2,7\nCy,Di,4,1\n"
IMAGE = "![x](//example.invalid/x)"
VIEWS = ("summary", "k", "communities", "known", "compare", "check", "download")


@pytest.fixture(autouse=True)
def read_in_this_process(monkeypatch):
    monkeypatch.setattr(reading, "run_in_pool", lambda work: work())


def run(element):
    page = element.run()
    assert not page.exception, page.exception[0].stack_trace
    return move(page)  # the browser writes the changes that the reply asked for


def give(page, content, name="edges.csv", uploader=0):
    data = content.encode() if isinstance(content, str) else content
    return run(page.file_uploader[uploader].set_value((name, data, "text/plain")))


def press(page, label):
    return run(next(button for button in page.button if button.label == label).click())


def test_each_preset_makes_its_point():
    def shown(preset):
        return results(open_page("your-network", preset=preset))

    assert shown("conferences")["found"].ari > 0.9
    assert len({estimate.k for estimate in shown("disagree")["estimates"].values()}) > 2
    standings = shown("hubs")["comparison"].standings
    assert standings["dcsbm"].gain > standings["chung-lu"].gain > standings["sbm"].gain
    assert len(shown("too-small")["comparison"].tied) > 1
    assert shown("best-is-wrong")["check"].numbers["Degree variance"].side == -1
    assert shown("no-hubs")["check"].numbers["Degree variance"].side == 1


def test_an_upload_is_analysed_and_its_python_repeats_that(tmp_path, monkeypatch):
    page = give(open_page("your-network", k=5), EDGES + "Ada,Ada\n", "Zoë's.csv")
    assert results(page)["G"].names == ("Ada", "Ben", "Cy", "Di", "Ed", "Flo")
    assert "as estimated" in words(page) and "loop" in words(page)
    move(page, k=2)
    assert results(page)["found"].labels.tolist() == [0, 0, 0, 1, 1, 1]
    monkeypatch.chdir(tmp_path)
    Path("Zoë's.csv").write_text(EDGES)
    exec(gathered(page).script.text(), namespace := {})
    assert np.array_equal(namespace["found"].labels, results(page)["found"].labels)


def test_pasted_edges_and_a_node_table():
    page = run(open_page("your-network").text_area[0].input(EDGES))
    groups = "name,group\nAda,a\nBen,a\nCy,a\nDi,b\nEd,b\nFlo,b\n"
    move(give(page, groups, "nodes.csv", uploader=1), k=2)
    assert "**6 of 6** nodes match the 2 known groups" in words(page)
    assert "nodes='nodes.csv'" in gathered(page).script.text()
    run(page.file_uploader[1].set_value(None))
    give(page, EDGES + "Flo,Gus\n")
    assert results(run(page.text_area[0].input("")))["G"].n == 7


def test_a_paste_is_quoted_in_the_python():
    page = run(open_page("your-network").text_area[0].input(EDGES))
    assert f"named_bytes({EDGES!r})" in gathered(page).script.text()


def pick(page, label, option):
    menu = next(box for box in page.selectbox if box.label == label)
    return run(menu.set_value(menu.options.index(option)))


def test_a_doubtful_reading_is_settled_before_any_analysis():
    page = give(open_page("your-network"), AMBIGUOUS)
    assert "could be the weight" in words(page) and "**4 nodes and 3 edges**" in words(page)
    assert "weight=" not in words(page) and not gathered(page).charts
    assert not gathered(pick(page, "letters", "Weight")).charts
    assert results(press(page, "Use this reading"))["G"].adjacency.max() == 7
    assert "weight='letters'" in gathered(page).script.text()
    assert not gathered(press(page, "Undo my choices")).charts
    assert results(press(page, "Use this reading"))["G"].adjacency.max() == 4
    assert results(pick(page, "km", "Not used"))["G"].is_binary
    assert "between 'target' and 'source'" in results(pick(page, "target", "One end"))["G"].notes[1]


def test_a_refusal_names_the_menu_that_mends_it():
    page = give(open_page("your-network"), "a,Zoë".encode("cp1252"))
    assert "Text encoding" in page.error[0].value and "=" not in page.error[0].value
    assert "Zoë" in results(pick(page, "Text encoding", "Western European (Windows)"))["G"].names


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)), "could not be read"),
        (b"*Vertices 900000000\n*Edges\n1 2\n", "100\\,000 nodes"),
        (gzip.compress(b"1 2\n" * 1000)[:20], "compressed"),
    ],
    ids=["empty", "binary", "declared size", "cut short"],
)
def test_an_unreadable_file_gets_a_message_and_no_stale_charts(content, cause):
    page = give(give(open_page("your-network"), EDGES), content, "other.txt")
    assert cause in page.error[0].value and not gathered(page).charts
    assert results(press(page, "Forget this network"))["G"].n == 110


def test_an_upload_belongs_to_its_visitor_until_they_drop_it():
    page = give(open_page("your-network"), EDGES)
    assert is_private(page) and "edges\\.csv** has 6 nodes and 7 edges" in words(page)
    assert results(give(page, EDGES + "Flo,Gus\n"))["found"].labels.shape == (7,)
    run(page.file_uploader[0].set_value(None))
    assert dict(control(page, "network")["options"])["yours"] == "Your network (gone)"
    assert "G" not in results(page)


@pytest.mark.parametrize(
    ("path", "view"), [("your-network", "communities"), ("your-network", "download"), ("sbm", None)]
)
def test_no_other_network_stands_in_for_an_upload_that_is_gone(path, view):
    give(open_page("your-network"), EDGES)  # another visitor's
    page = open_page(path, unfold=True, network="yours", view=view)
    assert "Your file is gone" in problem(page) and gathered(page).state["network"] == "yours"
    assert not (gathered(page).charts or results(page) or page.download_button)


def test_an_unreadable_upload_blocks_no_lesson_step():
    page = give(open_page("your-network"), bytes(range(256)))
    assert page.error
    page.query_params.clear()
    page.query_params["preset"] = "conferences"
    assert gathered(page.run()).charts and not page.error


def test_an_upload_is_refused_while_other_visitors_fill_the_memory(monkeypatch):
    edges = b"source,target\na,b\nb,c\n"
    first = give(open_page("your-network"), edges)
    monkeypatch.setattr(upload, "_ALWAYS_ROOM", 0)
    monkeypatch.setattr(upload, "_MOST_HELD", 1000)
    second = give(open_page("your-network"), edges)
    assert "as many large uploads" in words(second) and not gathered(second).charts
    assert results(run(first))["G"].n == 3


def test_a_node_table_with_no_network_says_that_it_waits_for_one():
    page = give(open_page("your-network"), "name,group\nAda,a\nBen,b", "nodes.csv", uploader=1)
    assert "waits for its network" in words(page)
    give(page, EDGES)
    assert "waits for" not in words(page) and results(page)["G"].group_names == ("a", "b")


@pytest.mark.parametrize("has_network", [False, True])
def test_a_node_table_with_no_room_is_freed_and_blocks_nothing(monkeypatch, has_network):
    dropped, page = [], open_page("your-network", view="summary")
    monkeypatch.setattr(upload, "drop_uploaded_file", dropped.append)
    monkeypatch.setattr(upload, "_MOST_HELD", 1000)
    if has_network:
        give(page, EDGES)
    give(page, "name,group\n" * 30_000, "nodes.csv", uploader=1)
    assert len(dropped) == 1 and "as many large uploads" in words(page)
    if not has_network:
        give(page, EDGES)
    assert results(page)["G"].n == 6


def test_a_change_to_the_address_is_sent_until_the_browser_has_made_it():
    page = open_page("your-network", preset="conferences", view="summary")
    page.file_uploader[0].set_value(("edges.csv", EDGES.encode(), "text/plain")).run()
    assert results(page.run())["G"].n == 6  # the first reply was cut short
    assert reply(page)["changes"]["network"] == "yours"
    assert not reply(move(page))["changes"]


def test_a_search_rings_and_lists_nodes_and_stays_out_of_the_address():
    page = run(open_page("your-network").text_input(key="find").input("texas"))
    names = [name for name in results(page)["G"].names if "Texas" in name]
    assert gathered(page).passages["matches"].count("Texas") == len(names) > 1
    assert len(gathered(page).charts["network"].data[-1].x) == len(names)
    assert "texas" not in str(gathered(page).state)


def test_names_stay_text():
    page = give(
        open_page("your-network"), AMBIGUOUS.replace("Ada", IMAGE).replace("km", IMAGE), IMAGE
    )
    assert "![x](" not in words(page) + "".join(box.label for box in page.selectbox)
    press(page, "Use this reading")
    shown = [
        words(page),
        gathered(page).passages["communities"],
        *(fold.label for fold in page.expander),
    ]
    assert "example" in shown[1] and "![x](" not in " ".join(shown)


@pytest.mark.parametrize(
    "text",
    ["*Vertices 1\n*Edges\n", "*Vertices 4\n*Edges\n", "a,b", "a,b,1\nb,c,-1\na,c,-1", TRIANGLES],
    ids=["a lone node", "no edges", "one edge", "signed", "two triangles"],
)
def test_every_view_of_an_odd_network_gives_a_result_or_a_message(text):
    page = give(open_page("your-network", unfold=True), text)
    for name in VIEWS:
        move(page, view=name)
        assert gathered(page).charts or problem(page) or len(page.download_button) >= 5, name
        assert results(page)["G"].n <= 6 and " nan" not in words(page)


@pytest.mark.parametrize("name", ["compare", "check", "download"])
def test_fits_go_to_the_pool_however_few_the_edges(monkeypatch, name):
    # The latent distance fit visits every pair, so few edges can still take many seconds.
    kinds, job = [], POOL.job
    monkeypatch.setattr(POOL, "job", lambda *given: kinds.append(given[1]) or job(*given))
    move(give(open_page("your-network"), EDGES), view=name)
    assert set(kinds) == {Kind.UPLOAD}


def test_forgetting_frees_the_files_the_network_and_its_results(monkeypatch):
    dropped = []
    monkeypatch.setattr(upload, "drop_uploaded_file", dropped.append)
    page = give(open_page("your-network", view="known"), EDGES)
    held = [weakref.ref(results(page)["G"])]
    give(page, EDGES + "Flo,Gus\n")
    assert len(dropped) == 1  # the file that was replaced
    give(
        page, "name,group\nAda,a\nBen,a\nCy,a\nDi,b\nEd,b\nFlo,b\nGus,b\n", "nodes.csv", uploader=1
    )
    held += [weakref.ref(results(page)[name]) for name in ("G", "found")]
    press(page, "Forget this network")
    gc.collect()
    assert len(set(dropped)) == 3 and [reference() for reference in held] == [None] * 3


def test_a_reading_that_was_stopped_says_so_and_is_not_repeated(monkeypatch):
    def stopped(work):
        calls.append(work)
        raise InputError("This was stopped")

    calls = []
    monkeypatch.setattr(reading, "run_in_pool", stopped)
    page = give(open_page("your-network"), EDGES)
    assert "This was stopped" in page.error[0].value
    assert gathered(move(page, network="karate")).charts and len(calls) == 1


@pytest.mark.parametrize("seed", range(4))
def test_a_search_finds_high_modularity_in_pure_noise(seed):
    exercise = exercises(open_page("your-network", network="karate", k=2, seed=seed))["noise"]
    figures = re.findall(r"-?\d\.\d\d", exercise.choices[exercise.answer])
    searched, shuffled = map(float, figures)
    # Guimerà, Sales-Pardo and Amaral's formula for the best modularity of such a graph.
    theory = (1 - 2 / 200**0.5) * (2 / 6) ** (2 / 3)
    assert exercise.answer == "More than 0.25" and abs(searched - theory) < 0.1 > abs(shuffled)


def test_the_triangles_are_counted_right_and_asked_only_where_the_answer_is_clear():
    page = open_page("your-network", network="karate", view="summary")
    exercise = exercises(page)["triangles"]
    real = sum(nx.triangles(nx.karate_club_graph()).values()) // 3
    assert exercise.choices[exercise.answer].startswith(f"There are {real}.")
    assert exercise.answer == "Over twice as many" and "16.1 triangles" in exercise.question
    assert not exercises(give(page, EDGES))
