"""What every built-in lecture promises. Its answer keys are checked in a file of its own."""

import itertools
import re
from importlib import import_module
from pathlib import Path

import pytest

from netmodels_app.course import checking, markup, questions, stepping
from netmodels_app.material import lessons

COURSE = lessons.load(lessons.BUILT_IN)
every_lecture = pytest.mark.parametrize("slug", COURSE)


def test_the_course_has_eight_lectures_with_no_mistake():
    assert list(checking.mistakes_in(lessons.BUILT_IN)) == [] and len(COURSE) == 8


def test_the_lessons_of_the_first_release_still_open():
    assert list(checking.mistakes_in(Path(__file__).parent / "released")) == []


def test_each_numbered_address_and_saved_answer_of_the_second_release_finds_its_step():
    rows = (Path(__file__).parent / "released" / "steps-0.2.tsv").read_text("utf-8").splitlines()
    for numbered, title, question in (row.split("\t") for row in rows):
        step = stepping.place_named(numbered, COURSE).step
        assert step.title == title and question in ("-", questions.identity_of(step)), numbered
    assert len(rows) == 138


def test_no_rule_about_places_finds_the_right_choice():
    steps = [step for lesson in COURSE.values() for step in lesson.steps if step.choices]
    asked = [questions.of_step(step, {}) for step in steps]
    places = [question["order"].index(question["key"]) for question in asked]
    moves = [(after - before) % 3 for before, after in itertools.pairwise(places)]
    # A guess gets a third, with a standard deviation of 0.064.
    assert max(each.count(value) / len(each) for each in (places, moves) for value in each) < 0.46


@every_lecture
def test_a_lecture_has_aims_a_worked_example_and_a_recap_and_mostly_asks(slug):
    steps = COURSE[slug].steps
    titles = [step.title for step in steps]
    assert "Aims" in titles[:2] and titles[-1] == "Recap" and len(set(titles)) == len(titles)
    assert any(title.startswith("By hand") for title in titles)
    assert 3 * sum(bool(step.ask) for step in steps) >= 2 * len(steps)
    assert all(step.show is not None and len(step.show + step.reveal) <= 3 for step in steps)
    assert all(step.hint and step.explain for step in steps if step.ask)


@every_lecture
def test_each_bold_term_is_in_the_glossary(slug):
    text = " ".join(f"{step.text} {step.ask} {step.explain}" for step in COURSE[slug].steps)
    terms = re.findall(r"\*\*(.+?)\*\*", text, re.DOTALL)
    assert (
        terms and [term for term in terms if "nm-term" not in markup.to_html(f"**{term}**")] == []
    )


@every_lecture
def test_each_question_has_its_key_checked(slug):
    keys = import_module(f"tests.course.test_lecture_{slug.split('-')[1]}").KEYS
    assert sorted(keys) == sorted(keys.titles)


@pytest.mark.parametrize(
    ("lecture", "title", "condition"),
    [
        (5, "By hand: fill in the diagonal", "b > 0"),
        (5, "Your turn", "entry of $B$ is positive"),
        (5, "Recap", "B_{kk} > 0"),
        (5, "Recap", "full-rank"),
        (6, "Between the blocks", "positive semidefinite"),
    ],
)
def test_a_result_comes_with_its_condition(lecture, title, condition):
    steps = list(COURSE.values())[lecture - 1].steps
    [words] = [f"{step.text} {step.explain}" for step in steps if step.title == title]
    assert condition in " ".join(words.split())
