"""A lesson whose worksheet has one of everything, and whose answers no question could hold by chance."""

from typing import ClassVar

from splitviz.data.dataset import Dataset, Variable
from splitviz.lesson.by_hand import ByHand, Figure, Sheet
from splitviz.lesson.split_scene import SplitScene
from splitviz.panels.plots.graph_paper import GraphPaper
from splitviz.story.exercise import Amount, Choice, Exercise, Grid, Statement
from splitviz.text.arithmetic import Equation, figure, ln, term, total
from splitviz.text.numbers import Digits, exactly, whole

SECRETS = "Quince", "Medlar", "Damson", "Loquat"  # an answer, an option, a line of working, a solved label
DIGITS = Digits(-3)


class Toy(SplitScene, ByHand):
    """The mean and the spread of a target."""

    question = "How far apart are they?"
    default_data = "two-clusters"
    hand_options: ClassVar = {"min_samples_leaf": 2}

    def steps(self):
        return []

    def painter(self, page):
        return lambda pen, now: None

    def practice_table(self, random, rows):
        hours = random.permutation(20)[: rows or 7, None] / 2
        marks = random.integers(-5, 40, len(hours)).astype(float)
        return Dataset(hours, marks, (Variable("hours", "hours", "h"),), Variable("mark", "mark"))

    def is_friendly(self):
        return self.dataset.y.sum() % 2 == 1

    def worksheet(self):
        y = self.dataset.y.astype(float)
        values = [exactly(value) for value in y]
        mean = Equation("mean", (total(values) / len(y),), y.mean(), DIGITS)
        errors = total((term(value) - figure(y.mean(), DIGITS)).squared() for value in values)
        spread = Equation("MSE", (errors / len(y),), y.var(), DIGITS)
        share = term(1) / len(y)
        stage = ln((term(1) - share) / share) + share.squared()
        odds = Equation("α", (stage,), stage.value, DIGITS)
        rows = [[whole(row + 1), DIGITS(miss)] for row, miss in enumerate(y - y.mean())]
        exercises = [
            Exercise("mean", "What is the mean?", Amount.of(mean), [mean]),
            Exercise("spread", "What is the MSE?", Amount.of(spread), [SECRETS[2], spread, odds]),
            Exercise(
                "highest",
                "Which row is highest?",
                Choice(SECRETS[:2], [0]),
                [Grid(["#", "error"], rows, [int(y.argmax())])],
                Grid(["#", "error"], [[row[0], ""] for row in rows]),
            ),
            Exercise(
                "why", f"Why {self.min_samples_leaf} rows a leaf?", Statement(f"{SECRETS[0]} again."), []
            ),
        ]
        return Sheet(
            ["Round to three decimals."], exercises, [Figure("plot", "The rows.", self._draw, (860, 560))]
        )

    def _draw(self, pen, is_solved):
        paper = GraphPaper(pen.page, pen.page.body, self.words)
        paper.draw_grid(pen)
        paper.draw_points(pen)
        if is_solved:
            pen.text(SECRETS[3], 300, 60)
