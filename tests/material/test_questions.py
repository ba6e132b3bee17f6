"""One format: a question means the same in a lesson and in a homework."""

import pytest

from netmodels.checks import InputError
from netmodels_app.course import questions, stepping
from netmodels_app.homework import marking
from netmodels_app.homework.mysteries import Mystery
from netmodels_app.material import parsing
from tests.material.course import SECRET

RESULTS = {"n": 40, "gap": 2.5, "weight": 119.0, "smallest": -3e-16, "largest": 5.999999999999998}


def reading(question, top=""):
    step = f'[[step]]\ntitle = "T"\ntext = "X"\nshow = []\nask = "Q?"\n{question}'
    return parsing.parse("week.toml", f'title = "Week"\n{top}\n{step}')


def in_both(question):
    """As a lesson's browser gets it, and as a homework's marker of answers."""
    lesson, homework = (reading(question, top).lesson for top in ("", f'secret = "{SECRET}"'))
    asked = questions.of_step(lesson.steps[0], RESULTS)
    return asked, lambda answer: marking.share(homework.steps[0], Mystery(RESULTS), answer)


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ('answer = 50\ntolerance = "2%"', [49, 51], [48.9, 51.1]),
        ('answer = -50\ntolerance = "2 %"', [-49, -51], [-48.9, 50]),
        ("answer = 0.3\ntolerance = 0.1", [0.2, 0.4], [0.19, 0.41]),
        ("answer = 6.0", [6], [6.01]),
        ("answer = 0", [0], [1e-9]),
        ('answer = "gap"', [2.475, 2.525], [2.47, 2.53]),
        ('answer = "smallest"', [0, -3e-16], [1e-6]),
        ('answer = "largest"\ntolerance = 0', [6], [5.99]),
        ('answer = "weight"', [120], [121]),
        ('answer = "n * gap"', [100.5], [101.5]),
        ('answer = "n * 5"', [200], [201]),
    ],
)
def test_the_same_numbers_are_right(question, right, wrong):
    asked, share = in_both(question)
    least, most = asked["accepted"]
    for answer in right + wrong:
        assert (least <= answer <= most) == share(answer) == (answer in right), answer


@pytest.mark.parametrize(
    "question",
    [
        'choices = ["A", "B"]\nanswer = "B"',
        'choices = { A = "Not quite.", B = "Good." }\nanswer = "B"',
        'choices = { A = "gap < 1", B = "gap >= 1 and n > 2" }',
    ],
)
def test_the_same_choice_is_right(question):
    asked, share = in_both(question)
    assert (asked["key"], share("A"), share("B")) == (1, 0, 1)
    assert "gap" not in str(asked)


def test_select_all_earns_the_right_share_less_the_wrong_share():
    asked, share = in_both('choices = ["A", "B", "C", "D", "E"]\nanswer = ["C", "A"]')
    assert (asked["kind"], asked["key"]) == ("several", 0b101)
    ticked = ["AC", "A", "ACB", "AB", "ABCDE", "B", "", "AAA"]
    expected = [1, 1 / 2, 2 / 3, 1 / 6, 0, 0, 0, 1 / 2]
    assert [share(list(each)) for each in ticked] == pytest.approx(expected)
    assert share("AC") == share({"A": 1}) == share([["A"]]) == 0


@pytest.mark.parametrize(("choices", "answer"), [('choices = ["A", "B"]', "B"), ("", 3.5)])
def test_a_poll_has_no_key_and_any_answer_earns_its_marks(choices, answer):
    asked, share = in_both(f"poll = true\n{choices}")
    assert (asked["key"], share(answer), share(None)) == (None, 1, 0)


@pytest.mark.parametrize(
    ("question", "is_homework", "said"),
    [
        ("poll = true\nanswer = 1", False, "a poll has no answer"),
        ('choices = ["A", "B"]\nanswer = ["A", "C"]', False, "“C” is not among"),
        ('choices = ["A", "B"]', False, "has no answer"),
        ('answer = 1\ntolerance = "2"', False, "percentage"),
        ("written = true", False, "written belongs in a homework"),
        ('answer = 1\nexplain = "So."', True, "explain belongs in a lesson"),
        ("written = true\nanswer = 1", True, "you mark it yourself"),
    ],
)
def test_a_mistake_in_a_question_is_named(question, is_homework, said):
    [problem] = reading(question, f'secret = "{SECRET}"' if is_homework else "").problems
    assert said in problem


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ('choices = { A = "n > 1", B = "n > 2" }', "2 of the choices"),
        ('answer = "nan"', "no value"),
    ],
)
def test_a_key_that_the_view_leaves_unclear_is_not_asked(question, said):
    with pytest.raises(InputError, match=said):
        questions.of_step(reading(question).lesson.steps[0], RESULTS | {"nan": float("nan")})


def test_optional_steps_can_be_skipped_and_words_stay_on_a_neighbours_page():
    settings = ["show = []", 'link = "/sbm"', "show = []\noptional = true", 'link = "/rdpg"']
    settings.append('link = "/sbm"\noptional = true')
    text = "".join(f'[[step]]\ntitle = "S"\ntext = "X"\n{each}\n' for each in settings)
    places = stepping.places("week", parsing.parse("week.toml", f'title = "W"\n{text}').lesson)
    skips = [stepping.heading(place)["links"]["skip"] for place in places]
    assert skips == [None, places[3].link(), None, "./course", None]
    assert [place.path for place in places] == ["sbm", "sbm", "sbm", "rdpg", "sbm"]
