"""Checking a lecture's answer keys against theory, or a computation of the test's own."""

import numpy as np

from netmodels_app.course import questions, stepping
from netmodels_app.material import lessons
from netmodels_app.ui import viewing


class Seen:
    """A step's view in one state: `.findings`, and what its Python computed, by name."""

    def __init__(self, step, state):
        self.step = step
        self.run = viewing.gather(step.path, state)
        self.findings = self.run.findings
        vars(self).update({name: held.value for name, held in self.run.script.variables.items()})

    def moved(self, **changes):
        texts = {key: str(value) for key, value in changes.items()}
        return Seen(self.step, self.run.state | stepping.change(self.run, texts))


class Keys(dict):
    """For each question's title, a function of the view (before, after) that gives its answer.

    It may also assert whatever else the step's words claim. `after` follows `then`, and a task's
    solution. Both are None in a step of words alone.
    """

    def __init__(self, slug):
        self.steps = {step.title: step for step in lessons.load(lessons.BUILT_IN)[slug].steps}
        self.titles = [title for title, step in self.steps.items() if step.ask]

    def of(self, title):
        return lambda work_out: self.setdefault(title, work_out)

    def views(self, title):
        step = self.steps[title]
        before = Seen(step, step.query) if step.needs_view else None
        return before, before and before.moved(**step.solution | step.then)

    def check(self, title):
        step, (before, after) = self.steps[title], self.views(title)
        expected = self[title](before, after)
        if step.choices:
            assert step.answer == expected
            return
        question = questions.of_step(step, after.findings if after else {})
        tolerance = question["accepted"][1] - question["key"] if "accepted" in question else 0
        assert np.isclose(question["key"], expected, rtol=1e-9, atol=tolerance / 2)
        assert all(abs(mistake - question["key"]) > tolerance for mistake in step.mistakes)
