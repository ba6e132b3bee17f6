"""A lesson's own networks, images and terms."""

import base64
import gzip

import pytest

import netmodels as nm
from netmodels_app import cli
from netmodels_app.course import checking, markup
from netmodels_app.export import states
from netmodels_app.material import glossary
from netmodels_app.ui import viewing
from tests.material import course
from tests.material.course import edit


def test_the_manuals_lesson_has_no_mistake(folder):
    assert cli.main(["lessons", "--check", str(folder)]) == 0


def test_a_network_joins_each_menu_with_its_groups_and_its_python_reads_it(folder, monkeypatch):
    for path in ("sbm", "dcsbm", "rdpg", "latent-space", "choosing-k", "your-network"):
        view = {"view": "dimension"} if path == "rdpg" else {}
        frame = viewing.gather(path, view | {"network": "novel.csv"})
        [menu] = [control for control in frame.controls if control["key"] == "network"]
        assert ("novel.csv", "The novel's characters") in menu["options"]
        assert frame.charts and not frame.error and not frame.notices, path
    monkeypatch.chdir(folder)
    exec(frame.script.text(), names := {})
    assert names["G"].groups == ["North"] * 3 + ["South"] * 3 and names["G"].n_edges == 7


def edges_shown():
    frame = viewing.gather("sbm", {"network": "novel.csv", "k": "2"})
    return frame.error["message"] if frame.error else frame.script.variables["G"].value.n_edges


def test_an_edited_file_is_read_again_in_any_format(folder):
    assert edges_shown() == 7
    edit(folder / "novel.csv", "Cy,Di\n", "")
    assert edges_shown() == 6
    G = nm.read_network(folder / "novel.csv")
    (folder / "novel.csv").write_bytes(nm.files.to_bytes(G, "graphml"))
    assert edges_shown() == 6


def test_a_file_with_two_readings_says_where_the_keyword_goes(folder):
    rows = course.NOVEL.splitlines()[1:]
    lines = [f"{row},{10 + number**2 % 5}" for number, row in enumerate(rows, 1)]
    (folder / "novel.csv").write_text("\n".join(["from,to,distance", *lines]))
    assert "weight=" in edges_shown() and '[data."novel.csv"]' in edges_shown()
    edit(folder / "rings.toml", 'group = "house"', 'group = "house"\nweight = false')
    assert edges_shown() == 7


@pytest.mark.parametrize("name", ["characters.csv", "dots.toml", "../private.csv", "/etc/passwd"])
def test_an_address_cannot_open_a_file_that_no_lesson_names_as_a_network(folder, name):
    frame = viewing.gather("sbm", {"network": name})
    assert frame.state["network"] == "simulated" and frame.notices


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("network=novel.csv", "network=lost.csv", "no file “lost.csv”"),
        ("network=novel.csv", "network=../private.csv", "not a file inside"),
        ("network=novel.csv", "network=link.csv", "not a file inside"),
        ("network=novel.csv", "network=dots.toml", "never served"),
        ('"characters.csv"', '"dots.py"', "never served"),
        ('"characters.csv"', '"../private.csv"', "not a file inside"),
        ('group = "house"', 'grupe = "house"', "grupe is not a keyword"),
        ('data."novel.csv"', "data.novel.csv", "whole name of the file in quotes"),
        ("figures/tree.png", "tree.png", "step 1: there is no file “tree.png”"),
        ("figures/tree.png", "../private.png", "inside the lesson's folder"),
        ("figures/tree.png", "figures/a tree.png", "(<my figure.png>)"),
        ("figures/tree.png", "dots.toml", "cannot be shown"),
        ("figures/tree.png", "secret.png", "cannot be shown"),
    ],
)
def test_a_file_that_is_missing_or_private_is_reported_and_not_read(folder, old, new, said):
    (folder / "link.csv").symlink_to(folder.parent / "private.csv")
    (folder / "secret.png").symlink_to(folder / "dots.toml")
    edit(folder / "rings.toml", old, new)
    mistakes = " ".join(checking.mistakes_in(folder))
    assert said in mistakes
    assert not any(text in mistakes for text in (course.PASSWORD, course.SECRET, str(folder)))


def test_two_lessons_cannot_read_one_file_in_two_ways(folder):
    (folder / "other.toml").write_bytes((folder / "rings.toml").read_bytes())
    assert edges_shown() == 7
    edit(folder / "other.toml", 'group = "house"', "group = false")
    assert "Two lessons" in edges_shown()


def test_an_images_name_and_words_stay_text_and_other_addresses_are_kept():
    markdown = '![a "b" <i>](<./Zoë & "co".png>) ![](https://maths.example/a.png) `![](no.png)`'
    assert markup.pictures_in(markdown) == ['Zoë & "co".png']
    html = markup.to_html(markdown)
    assert 'alt="a &quot;b&quot; &lt;i&gt;"' in html and 'src="https://maths.example/a.png"' in html


def test_a_term_opens_its_definition_heads_the_glossary_and_replaces_ours(folder):
    assert "nearest neighbours" in markup.to_html("Two **ring lattices**.")
    assert glossary.markdown().startswith("## In this course\n\n**Ring lattice.**")
    edit(folder / "rings.toml", '"Ring lattice" = "', '"Block" = "<b>')
    assert "nm-term" not in markup.to_html("**ring lattice**")
    assert "&amp;lt;b&amp;gt;Nodes on a circle" in markup.to_html("**block**")


def test_an_export_has_the_named_images_and_nothing_private(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(states, "MOST_STATES", 16)
    site = tmp_path / "site"
    assert cli.main(["export", str(site), "--lessons", str(folder)]) == 0
    written = [file for file in site.rglob("*") if file.is_file()]
    assert [file.name for file in written if file.suffix in (".png", ".py", ".csv")] == ["tree.png"]
    steps = [file.read_text().split('"')[1] for file in written if file.name.startswith("step-")]
    texts = [gzip.decompress(base64.b64decode(step)) for step in steps]
    everything = b" ".join(texts + [file.read_bytes() for file in written]).decode(errors="ignore")
    assert "The spectrum" in everything and "nearest neighbours" in everything
    assert not any(text in everything for text in (course.NOTE, course.SECRET, "circulant_graph"))

    (folder / "figures" / "tree.png").unlink()
    assert cli.main(["export", str(site), "--lessons", str(folder)]) == 1
    assert all(file.exists() for file in written)
