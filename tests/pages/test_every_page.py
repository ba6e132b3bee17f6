"""What every page promises, checked on each of its presets and views."""

import ast
import contextlib
import io
import json
import re
import sys
from pathlib import Path

import nbformat
import numpy as np
import plotly.graph_objects as go
import pytest

from netmodels.plots.deferred import serialised
from netmodels_app import sitemap
from netmodels_app.ui import execution, viewing
from netmodels_app.work.memory import Cache
from tests.claims.claims import shares_a_number
from tests.pages.driver import gathered, open_page, results, words

PAGES = sitemap.pages()
every_page = pytest.mark.parametrize("path", PAGES, ids=lambda path: path or "home")
WITHOUT_A_MODEL = ("course", "custom", "glossary")
WITH_A_MODEL = [path for path in PAGES if path not in WITHOUT_A_MODEL]
NONSENSE = "![x](//example.invalid/x)'\";1e999,nan"
MODULES = {"views", "steps", "figures", "experiments", "exercises"}
SHAPE = {"page.py", *MODULES, "exercises.toml", "maths.md"}
MANUAL = "".join(file.read_text("utf-8") for file in Path(__file__).parents[2].glob("docs/**/*.md"))
IN_THE_MANUAL = set(
    re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`|(?:>>>|\.\.\.) .*", MANUAL)))
)


def views_of(path):
    return [{"view": slug} for slug in PAGES[path].views]


def states_of(path):
    page = PAGES[path]
    presets = [*page.presets, *(slug for view in page.views.values() for slug in view.presets)]
    return views_of(path) + [{"preset": slug} for slug in presets[1:]]


def check_names(code):
    """The shown Python needs only the manual's names, NumPy, SciPy and the standard library."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import | ast.ImportFrom) and "netmodels as nm" not in ast.unparse(
            node
        ):
            package = ast.unparse(node).split()[1].split(".")[0]
            assert package in {"numpy", "scipy", *sys.stdlib_module_names}, ast.unparse(node)
    used = {name for chain in re.findall(r"\bnm((?:\.\w+)+)", code) for name in chain.split(".")}
    assert used - {""} <= IN_THE_MANUAL


def check_python(page):
    """The shown Python runs, and leaves the numbers that the page used."""
    if not gathered(page).script.cells:
        return
    code, namespace = gathered(page).script.text(), {}
    check_names(code)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code, namespace)
    caption, printed = " ".join(gathered(page).captions), output.getvalue()
    bold = " ".join(re.findall(r"\*\*(.+?)\*\*", caption))
    if "cases" in namespace:  # a sweep, whose caption needs all the runs
        assert str(namespace["cases"][0]) in printed
    elif re.search(r"(?<!Step )\b\d", bold):  # a caption's results are in bold
        assert shares_a_number(caption, printed), caption
    for name, value in results(page).items():
        if isinstance(value, int | float | np.ndarray) and np.asarray(value).dtype.kind in "biuf":
            np.testing.assert_allclose(namespace[name], value, 1e-6, 1e-9, err_msg=name)
        elif isinstance(value, go.Figure):
            assert namespace[name].layout.meta == value.layout.meta, name
    notebook = nbformat.reads(gathered(page).script.notebook("A view", "/"), as_version=4)
    nbformat.validate(notebook)
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    uncommented = code.replace("\n# ", "\n").split()
    assert "\n".join(cells).replace("\n# ", "\n").split() == uncommented


def check_figures(page):
    for figure in gathered(page).charts.values():
        checked = go.Figure(json.loads(serialised(figure)))  # pages skip Plotly's validation
        assert checked.layout.title.text and checked.layout.meta["description"]


def check_exercises(page):
    for exercise in filter(None, gathered(page).exercises.values()):
        assert exercise.answer in exercise.choices and len(exercise.choices) > 1
        assert len(set(exercise.choices.values())) == len(exercise.choices), exercise.question


def all_text(run):
    """What a view says, with its exercises and its Python."""
    notes = [item["label"] for item in run.controls if item["kind"] == "note"]
    texts = [*notes, *run.captions, *run.passages.values(), *run.notices, run.script.text()]
    if run.error:
        return " ".join([*texts, run.error["message"]])
    for exercise in filter(None, run.exercises.values()):
        texts += [exercise.question, *exercise.choices, *exercise.choices.values()]
    return " ".join(texts)


@every_page
def test_a_folder_has_the_shape_of_every_other(path):
    files = {file.name for file in sitemap.FOLDERS[path].iterdir() if file.name[0] != "_"}
    assert {"page.py", "maths.md"} <= files or path in WITHOUT_A_MODEL
    assert {name.removesuffix(".py") for name in files - SHAPE} <= SHAPE or path == "your-network"


@every_page
def test_a_page_never_pays_for_building_plotlys_objects(path, monkeypatch):
    monkeypatch.setattr(execution, "_SHARED", Cache(megabytes=10))
    monkeypatch.setattr(go.Figure, "__init__", None)
    assert gathered(open_page(path)).charts or path in WITHOUT_A_MODEL


@every_page
def test_a_view_opens_with_at_most_three_charts(path):
    for query in views_of(path):
        assert len(gathered(open_page(path, **query)).charts) <= 3, query


@every_page
def test_each_preset_and_view_is_whole(path):
    for query in states_of(path):
        page = open_page(path, unfold=True, **query)
        assert page.title and not gathered(page).notices, query
        check_python(page)
        check_figures(page)
        check_exercises(page)
        assert gathered(page).exercises or path in WITHOUT_A_MODEL, query


@pytest.mark.parametrize("path", WITH_A_MODEL, ids=lambda path: path or "home")
def test_each_control_at_both_extremes_gives_a_result_or_a_plain_message(path):
    tried = {"view", "preset"}
    for query in views_of(path):
        for key, ends in viewing.gather(path, query).extremes.items():
            for end in {ends[0], ends[-1]} if key not in tried else ():
                run = viewing.gather(path, query | {key: end, "exercise": "1"})
                if not (run.charts or run.error or path == "your-network"):
                    assert open_page(path, **query | {key: end}).info, (query, key, end)
                assert " nan" not in all_text(run), (query, key, end)
            tried.add(key)


@every_page
def test_nonsense_in_every_parameter_is_harmless(path):
    for query in views_of(path):
        keys = {*gathered(open_page(path, **query)).state, "lesson", "unknown"}
        for nonsense in (NONSENSE, "-1e308", ""):
            page = open_page(path, **dict.fromkeys(keys, nonsense) | query)
            assert page.title and "![x](" not in words(page)
