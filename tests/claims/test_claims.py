"""Every caption and every exercise, each checked by its page's file in this folder."""

import inspect
from importlib import import_module

import pytest

from netmodels_app import sitemap
from netmodels_app.ui.exercises import fixed_on
from tests.claims.claims import check_numbers

ASKING = [folder.name for folder in sitemap.FOLDERS.values() if (folder / "exercises.py").exists()]
CLAIMS = {name: import_module(f"tests.claims.{name}").CLAIMS for name in ASKING}


def cases(kind):
    return [
        pytest.param(claims, query, work_out, id=f"{name}.{work_out.__name__}?{query}")
        for name, claims in CLAIMS.items()
        for query, work_out in getattr(claims, kind)
    ]


@pytest.mark.parametrize(("claims", "query", "work_out"), cases("captions"))
def test_a_captions_numbers_are_right(claims, query, work_out):
    claims.check_caption(query, work_out)


@pytest.mark.parametrize(("claims", "query", "work_out"), cases("exercises"))
def test_an_exercises_key_is_right(claims, query, work_out):
    claims.check_exercise(query, work_out)


@pytest.mark.parametrize("name", CLAIMS)
def test_no_view_or_exercise_goes_unchecked(name):
    claims, module = CLAIMS[name], import_module(f"pages.{name}.exercises")
    exercises = {
        label
        for label, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not label.startswith("_")
    }
    exercises |= set(fixed_on(claims.path))
    assert {work_out.__name__ for _, work_out in claims.exercises} == exercises
    checked = {part for query, _ in claims.captions for part in query.split("&")}
    assert {f"view={slug}" for slug in sitemap.pages()[claims.path].views} <= checked


@pytest.mark.parametrize("wrong", [[1200, 0.125], [1200, 0.126, -0.5], [1200, 0.125, 0.5]])
def test_the_check_notices_a_wrong_or_a_missing_number(wrong):
    text = r"Of **1,200** 4-cycles, 12.5% have $\lambda_2$ = −0.5."
    check_numbers(text, [1200, 0.1252, -0.51])
    with pytest.raises(AssertionError):
        check_numbers(text, wrong)
