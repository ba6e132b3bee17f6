"""A student does a homework, through a reload and a restart, and it is marked."""

import base64
import json
import re

from playwright.sync_api import expect

import netmodels as nm
from netmodels_app.homework import grading, mysteries
from tests.browser import driver
from tests.browser.driver import chart, settle, visit
from tests.browser.test_access import serious_violations
from tests.browser.test_course import press
from tests.homework import sample

# Blocks that nothing can find, so that no honest estimate on a page equals the truth.
HIDDEN = sample.TEXT.replace('[["p", 0.05], [0.05, "p"]]', '[["p", "p"], ["p", "p"]]')


def start(tab, typed):
    tab.get_by_label("Your ID").fill(typed)
    press(tab, "Start")
    tab.get_by_role("button", name="Change ID").wait_for()


def go_on(tab, title, link="Next"):
    tab.get_by_role("link", name=link).click()
    tab.get_by_role("heading", name=title, exact=True).wait_for()
    settle(tab)


def saved(tab, button, folder):
    with tab.expect_download() as download:
        tab.get_by_role("button", name=button).click()
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


def private_to(week, student):
    """The secret, the seed, a parameter, a key and the blocks, as a page might write them."""
    own = mysteries.mystery(week, "noisy", student)
    seed = mysteries._keyed(week, student, "noisy", "seed")[:16]
    texts = [week.secret, seed.hex(), str(int.from_bytes(seed)), "7654.321"]
    texts += [str(value)[:9] for value in (own.values["p"], own.values["p"] + 7654.321)]
    found = []
    for truth in (own.labels, 1 - own.labels, own.labels.argsort(kind="stable")):
        texts += [between.join(map(str, truth)) for between in ("", ",", ", ", " ")]
        packed = [truth.astype(kind).tobytes() for kind in ("i1", "i2", "i4", "i8", "f4", "f8")]
        found += [*packed, *map(base64.b64encode, packed)]
    return found + [text.encode() for text in texts]


def test_two_tabs_show_the_answers_that_are_saved(tab, tmp_path):
    sample.written(tmp_path)
    with driver.server("--lessons", str(tmp_path)) as base:
        other = tab.context.new_page()
        for each in (tab, other):
            visit(each, f"{base}/course?homework=week")
            start(each, "ada7")
        tab.get_by_label("Your answer").fill("0.45")
        expect(other.get_by_label("Your answer")).to_have_value("0.45")
        go_on(tab, "Hand in", "Hand in")
        other.get_by_label("Your answer").fill("1/8")
        expect(tab.locator(".review li").first).to_contain_text("0.125")
        answers = json.loads(saved(tab, "Save the file", tmp_path).read_bytes())["answers"]
        assert answers["Density"]["value"] == 0.125


def test_a_homework_is_done_saved_and_marked_and_gives_nothing_away(tab, phone, tmp_path):
    week, port, received, addresses = sample.read(tmp_path, HIDDEN), driver.free_port(), [], []
    (inbox := tmp_path / "in").mkdir()
    tab.on("websocket", lambda socket: socket.on("framereceived", lambda got: received.append(got)))
    tab.on("request", lambda sent: addresses.append(sent.url))
    tab.on("framenavigated", lambda frame: addresses.append(frame.url))
    with driver.server("--lessons", str(tmp_path), port=port) as base:
        visit(tab, f"{base}/course")
        press(tab, "Open", "link")
        start(tab, " Ada 7")
        tab.get_by_label("Your answer").fill("180/400")
        G = nm.read_network(saved(tab, "Download for Python", tmp_path))
        assert (G.dense() == mysteries.mystery(week, "cliques", "ada7").G.dense()).all()
        assert G.labels is None

        go_on(tab, "Blocks")
        tab.get_by_text("Paste or upload labels").click()
        tab.get_by_label("Labels", exact=True).fill("0 1")
        press(tab, "Use these labels")
        expect(tab.get_by_text("each of the 20 nodes")).to_be_visible()
        tab.get_by_label("Labels", exact=True).fill(str(G.dense()[0]))  # all but node 0 are right
        expect(tab.get_by_text("Group sizes: 11, 9.")).to_be_visible()
        press(tab, "Group 1")
        tab.locator(".nm-node").first.click()
        tab.reload()
        expect(tab.get_by_text("Group sizes: 10, 10.")).to_be_visible(timeout=60_000)
        expect(chart(tab, "matrix")).to_contain_text("sorted by your groups", timeout=60_000)
        assert not serious_violations(tab)

        go_on(tab, "Kind")
        press(tab, "Bipartite")
        go_on(tab, "Twin")
        tab.get_by_label("B, row 0, column 0").fill("1/3")
        go_on(tab, "Inside")
        tab.get_by_role("link", name="Explore this network").click()
        edges = f"{mysteries.mystery(week, 'noisy', 'ada7').G.n_edges:,} edges"
        chart(tab, "mean").wait_for()
        tab.reload()
        expect(tab.locator(".nm-caption")).to_contain_text(edges, timeout=60_000)

    with driver.server("--lessons", str(tmp_path), port=port):
        driver.nudge(tab, "k")
        expect(tab.locator(".nm-caption")).to_contain_text("3 × 3", timeout=60_000)
        expect(tab.locator(".nm-caption")).to_contain_text(edges)
        driver.open_python(tab)
        for button in ("Notebook", "Network G as GraphML", "Network G as CSV"):
            received.append(saved(tab, button, tmp_path).read_bytes())
        go_on(tab, "Inside", "Back to the homework")
        received.append(saved(tab, "Download for Python", tmp_path).read_bytes())
        go_on(tab, "Hand in", "Hand in")
        tab.get_by_label("Your name").fill("Ada")
        file = saved(tab, "Save the file", inbox)
        assert json.loads(file.read_bytes())["version"] == 1 and file.stat().st_size < 1000
        rows, remarks = grading.grade(week, inbox)
        assert [row[:9] for row in rows] == [["Ada 7", "Ada", 8, 11, 1, 4, 0, 3, 0]] and not remarks

        press(tab, "Change ID")
        start(tab, "ben")
        expect(tab.locator(".review .missing")).to_have_count(5)
        visit(phone, f"{base}/course?homework=week")
        phone.get_by_label("Open a saved file").set_input_files(file)
        expect(phone.get_by_label("Your answer")).to_have_value("0.45", timeout=60_000)

    everything = b"".join([*received, file.read_bytes(), *(each.encode() for each in addresses)])
    assert b"What is p?" in everything and b"noisy.graphml" in everything
    assert not [each for each in private_to(week, "ada7") if each in everything]
    assert not re.search(r"ada(7|%20|\+)|groups=", " ".join(addresses), re.IGNORECASE)
