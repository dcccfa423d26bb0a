"""Two rounds of `boost` on paper."""

from dataclasses import replace

import numpy as np

from splitviz.base.errors import InputError
from splitviz.engine import Cut, Group
from splitviz.engine.arrays import Floats
from splitviz.story.exercise import Exercise, Grid, Statement, Working
from splitviz.text.arithmetic import Equation, figure, term, total
from splitviz.text.messages import listed, message, notation, plural, sentences
from splitviz.text.numbers import Digits, Number, exactly, whole
from splitviz.words.common import SIDES
from splitviz.words.cut_working import of_side
from splitviz.words.measures import MEAN, MEASURES, MSE
from splitviz.words.paper_rows import by_row, named_rows
from splitviz.words.shortlist import CONVENTIONS, Shortlist, shortlisted
from splitviz.words.table import Words

from .exercises import PREDICTION, RESIDUAL
from .practice import USUAL_RATE
from .two_stumps import TwoStumps

_WEIGHTED, _SQUARES = MEASURES["squared_error"].weighted, notation("Σ r²")
_COARSEST_PLACE, _ROUNDING = -2, 1e-9


def paper_digits(words: Words) -> Digits:
    """For predictions and residuals."""
    return Digits(min(words.target.place, _COARSEST_PLACE), noise=words.target.noise)


def _refuse_unless_it_boosts(paper: TwoStumps) -> None:
    dataset = paper.dataset
    if dataset.classes:
        raise InputError(
            f"The boost worksheet predicts a number, but {dataset.target.name} holds classes. "
            "Name another --y, or use the worksheet adaboost."
        )
    if len(paper.questions) < len(paper.stumps) or paper.errors[1] <= _ROUNDING * paper.errors[0]:
        raise InputError(
            "These rows leave nothing for a second stump to find. Use other rows, or a lower --learning-rate."
        )


class Worksheet:
    def __init__(self, paper: TwoStumps, words: Words) -> None:
        _refuse_unless_it_boosts(paper)
        self._paper, self._words, self._rate = paper, words, exactly(paper.learning_rate)
        self._shortlist = Shortlist(words, shortlisted(paper.dataset, paper.growth, paper.questions))
        self._cuts = [[paper.cut(each, stage) for each in self._shortlist.questions] for stage in (0, 1)]
        scores = ([cut.score for cut in cuts] for cuts in self._cuts)
        self._digits = paper_digits(words)
        self._error_digits = Digits(min(Digits.of(paper.errors[1]).place, _COARSEST_PLACE)).comparing(*scores)

    @property
    def briefing(self) -> Working:
        of_errors = message("In an MSE, keep {places}.", places=whole(-self._error_digits.place))
        return [
            message(
                "Work two rounds of gradient boosting to predict “{y}”, with all the rows for training. "
                "The model starts by predicting the mean. A row’s residual r is its true value minus its "
                "prediction, and the model’s MSE is Σ r² / n, over all n rows.",
                y=self._words.target_name,
            ),
            message(
                "Each round fits a stump to the residuals. A leaf’s value is the mean residual of its rows. "
                "Every row then adds its leaf’s value, times the learning rate, {rate}, to its prediction.",
                rate=self._rate,
            ),
            CONVENTIONS,
            message(
                "The best cut has the lowest weighted MSE of the residuals. Here is a quick way to it, "
                "where the n₁ residuals on the left add up to S₁, and the n₂ on the right to S₂."
            ),
            notation("{} = (Σ r² − S₁²/n₁ − S₂²/n₂) / n", _WEIGHTED),
            sentences(
                plural(
                    "Where you must round, keep {n} decimal place.",
                    "Where you must round, keep {n} decimal places.",
                    -self._digits.place,
                ),
                of_errors if self._error_digits.place != self._digits.place else None,
                message("Your last digits may then differ a little from the solutions’."),
            ),
        ]

    @property
    def exercises(self) -> list[Exercise]:
        return [
            self._start(),
            self._stump(1),
            self._after_one_stump(),
            self._stump(2),
            self._after_two_stumps(),
            self._other_rate(),
        ]

    def _figure(self, value: float) -> Number:
        """With no zeros at the end, as a person writes it."""
        return self._digits.finer().trimmed(figure(value, self._digits).seen)

    def _table(self, lines: dict[str, Floats]) -> tuple[Grid, Grid]:
        """Filled in, and empty."""
        cells = {name: list(map(self._figure, values)) for name, values in lines.items()}
        longest = len(self._figure(-float(np.abs(self._paper.dataset.y).max())))
        longest = max(longest, *(len(cell) for each in cells.values() for cell in each))
        empty = {name: [""] * len(each) for name, each in cells.items()}
        return by_row(cells, longest), by_row(empty, longest)

    def _squares(self, residuals: Floats) -> Equation:
        squares = total(term(self._figure(each)).squared() for each in residuals)
        return Equation(_SQUARES, (squares,), float((residuals**2).sum()), self._error_digits)

    def _error(self, paper: TwoStumps, stage: int) -> tuple[Equation, Equation]:
        squares = self._squares(paper.residuals[stage])
        mean = term(squares.result) / len(paper.dataset)
        return squares, Equation(MSE, (mean,), paper.errors[stage], self._error_digits)

    def _start(self) -> Exercise:
        paper, y = self._paper, self._paper.dataset.y
        mean = Equation(MEAN, (total(map(self._figure, y)) / len(y),), paper.start, self._digits)
        (filled, form), (squares, error) = self._table({RESIDUAL: paper.residuals[0]}), self._error(paper, 0)
        prompt = message("Find the starting prediction, each row’s residual, and the MSE.")
        answer = message("The mean is {mean}, and the MSE is {error}.", mean=mean.result, error=error.result)
        return Exercise("start", prompt, Statement(answer), [mean, filled, squares, error], form)

    def _sum(self, side: Group) -> Number:
        return self._figure(side.n * side.prediction)

    def _score(self, letter: str, cut: Cut, stage: int) -> Equation:
        left, right = (term(self._sum(side)).squared() / side.n for side in cut.sides)
        squares = self._squares(self._paper.residuals[stage]).result
        worked = (term(squares) - left - right) / len(self._paper.dataset)
        return Equation(notation("{}: {}", letter, _WEIGHTED), (worked,), cut.score, self._error_digits)

    def _stump(self, number: int) -> Exercise:
        shortlist, cuts = self._shortlist, self._cuts[number - 1]
        winner = shortlist.winner([cut.score for cut in cuts], self._paper.questions[number - 1])
        scores = [self._score(*each, number - 1) for each in zip(shortlist.letters, cuts, strict=True)]
        header = [*map(notation, ("n₁", "S₁", "n₂", "S₂")), _WEIGHTED]
        cells = [
            [*(cell for side in cut.sides for cell in (whole(side.n), self._sum(side))), score.result]
            for cut, score in zip(cuts, scores, strict=True)
        ]
        leaves = [
            Equation(of_side(MEAN, name), (term(self._sum(side)) / side.n,), side.prediction, self._digits)
            for name, side in zip(SIDES, cuts[winner].sides, strict=True)
        ]
        prompt: str = message("Score each cut. Which one is stump 1, and what are its leaves’ values?")
        if number > 1:
            prompt = message(
                "Score the cuts again, on the new residuals. Which one is stump 2, "
                "and what are its leaves’ values?"
            )
        if not self._paper.is_a_curve:
            prompt = sentences(prompt, message("Draw it."))
        answer = Statement(shortlist.verdict(winner, *(leaf.result for leaf in leaves)))
        working: Working = [*scores, shortlist.grid(header, cells, winner), *leaves]
        return Exercise(f"stump-{number}", prompt, answer, working, shortlist.form(header))

    def _updates(self, paper: TwoStumps, number: int) -> list[Equation]:
        """A line for each set of rows that have shared a leaf in every round so far."""
        x, stumps = paper.dataset.x, paper.stumps[:number]
        leaves = np.column_stack([stump.apply(x) for stump in stumps])
        groups = sorted(
            np.flatnonzero((leaves == each).all(axis=1)).tolist() for each in np.unique(leaves, axis=0)
        )
        lines = []
        for rows in groups:
            before, after = (float(stage[rows[0]]) for stage in paper.predictions[number - 1 : number + 1])
            value = self._figure(float(stumps[-1].predict(x)[rows[0]]))
            name = named_rows(np.array(rows))
            added = term(self._figure(before)) + term(exactly(paper.learning_rate)) * value
            lines.append(Equation(of_side(PREDICTION, name), (added,), after, self._digits))
        return lines

    def _after_one_stump(self) -> Exercise:
        paper = self._paper
        filled, form = self._table({PREDICTION: paper.predictions[1], RESIDUAL: paper.residuals[1]})
        squares, error = self._error(paper, 1)
        prompt = message(
            "Add stump 1 to the model. Find each row’s prediction and residual, and the new MSE."
        )
        answer = sentences(
            message("The residuals are {values}.", values=listed(map(self._figure, paper.residuals[1]))),
            message("The MSE is {error}.", error=error.result),
        )
        working: Working = [*self._updates(paper, 1), filled, squares, error]
        return Exercise("residuals", prompt, Statement(answer), working, form)

    def _after_two_stumps(self) -> Exercise:
        predictions = self._paper.predictions[2]
        filled, form = self._table({PREDICTION: predictions})
        prompt: str = message("Add stump 2 as well. What does the model now predict for each row?")
        if self._paper.is_a_curve:
            drawing = message(
                "On the plot, draw the predictions after one stump as a dashed line, "
                "and those after two as a solid line."
            )
            prompt = sentences(prompt, drawing)
        answer = message("The predictions are {values}.", values=listed(map(self._figure, predictions)))
        return Exercise(
            "predictions", prompt, Statement(answer), [*self._updates(self._paper, 2), filled], form
        )

    def _other_rate(self) -> Exercise:
        other = replace(self._paper, learning_rate=USUAL_RATE if self._paper.learning_rate == 1 else 1.0)
        squares, error = self._error(other, 1)
        prompt = message(
            "What would the MSE be after stump 1 with a learning rate of {rate}? "
            "Which of the two rates would you trust more on new rows, after many rounds, and why?",
            rate=exactly(other.learning_rate),
        )
        why = message(
            "In one round, a rate of 1 lowers the training MSE most, but takes in all of a stump’s noise. "
            "Smaller steps need more stumps, whose noise tends to cancel, "
            "so they usually do better on new rows."
        )
        answer = sentences(
            message("The MSE would be {error}.", error=error.result),
            message("The smaller rate is usually safer."),
        )
        return Exercise(
            "other-rate", prompt, Statement(answer), [*self._updates(other, 1), squares, error, why]
        )
