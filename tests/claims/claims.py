"""Checking a page's captions and exercises against calculations of the test's own."""

import re
from urllib.parse import parse_qsl

from netmodels_app.ui import viewing

# Digits in a subscript, a power or a name such as "4-cycle" are not numbers that a text reports.
_NAMES = re.compile(r"[_^](\{[^}]*\}|\d)|\d-(?=[A-Za-z])")
_NUMBER = re.compile(
    r"(?<![\w.])(?P<sign>[−-]?)(?P<whole>\d{1,3}(?:,\d{3})+|\d+)(?:\.(?P<decimals>\d+))?"
    r"(?:e(?P<power>[-+−]?\d+))?(?P<percent>\\?%)?"
)


class Seen:
    """A view in one state: its `.run`, `.state` and `.caption`, and its Python's variables."""

    def __init__(self, path, query):
        self.run = viewing.gather(path, query, shown=None)
        assert not self.run.error, self.run.error
        vars(self).update({name: held.value for name, held in self.run.script.variables.items()})
        self.state = self.run.state
        self.caption = " ".join(self.run.captions)


def _is_printed_as(value, printed):
    """Whether the value rounds to this. A `pytest.approx` brings its own tolerance."""
    decimals = printed["decimals"] or ""
    scale = 10.0 ** int((printed["power"] or "0").replace("−", "-"))
    if printed["percent"]:
        scale /= 100
    number = float(f"{printed['whole'].replace(',', '')}.{decimals}") * scale
    if printed["sign"]:
        number = -number
    if hasattr(value, "expected"):
        return number == value
    last_place = scale * 10.0 ** -len(decimals)
    return abs(number - value) <= 0.501 * last_place or number == float(f"{value:.3g}") != 0


def check_numbers(text, expected):
    """The text has just these numbers, in this order. A percentage stands for its share."""
    printed = list(_NUMBER.finditer(_NAMES.sub(" ", text)))
    problem = f"{[each[0] for each in printed]} for {expected} in: {text}"
    assert len(printed) == len(expected), problem
    assert all(map(_is_printed_as, expected, printed)), problem


def shares_a_number(text, output):
    """Whether any of the text's numbers is in a program's output, rounded."""
    values = [float(each) for each in re.findall(r"-?\d+\.?\d*(?:e[-+]?\d+)?", output)]
    printed = _NUMBER.finditer(_NAMES.sub(" ", text))
    return any(_is_printed_as(value, each) for each in printed for value in values)


class Claims:
    """What one page says, each claim with the states in which to check it, written as queries."""

    def __init__(self, path):
        self.path = path
        self.captions = []
        self.exercises = []

    def caption(self, *queries):
        """For a function of the view that gives each number in its caption."""

        def register(work_out):
            self.captions += [(query, work_out) for query in queries]
            return work_out

        return register

    def exercise(self, *queries):
        """For a function of the view and the exercise of the same name, which gives its answer.

        It gives the right choice's first words, or its numbers as a list.
        """

        def register(work_out):
            self.exercises += [(query, work_out) for query in queries]
            return work_out

        return register

    def seen(self, query):
        return Seen(self.path, dict(parse_qsl(query)))

    def check_caption(self, query, work_out):
        seen = self.seen(query)
        check_numbers(seen.caption, work_out(seen))

    def check_exercise(self, query, work_out):
        seen = self.seen(f"exercise=1&{query}")
        exercise = seen.run.exercises[work_out.__name__]
        expected = work_out(seen, exercise)
        if isinstance(expected, str):
            meant = [choice for choice in exercise.choices if choice.startswith(expected)]
            assert [exercise.answer] == ([expected] if expected in meant else meant)
        else:
            check_numbers(exercise.answer, expected)
