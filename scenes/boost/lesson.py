"""The numbers of `boost`: a model round by round, and its errors. Who fitted it is left to subclasses."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Tree
from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.boosting import Boosted
from splitviz.engine.questions import Question
from splitviz.engine.scan import TIE, no_worse
from splitviz.engine.validation import Parts, first_lowest, is_clearly_worse

_SLOW_ROUNDS = 2  # shown one at a time
_HIGH = 0.9  # the followed row's number is above this share of the others


class _History(NamedTuple):
    errors: dict[str, list[float]]
    predictions: Floats  # a line a stage, and a column for each row drawn
    last_scores: Floats  # of every row


@dataclass(frozen=True, eq=False)
class Lesson(ABC):
    """Rounds are numbered from 1. A list of errors starts with the one before any round."""

    dataset: Dataset
    model: Boosted
    parts: Parts
    drawn_rows: Ints

    @property
    @abstractmethod
    def column(self) -> int:
        """Whose residuals are shown. With more than two classes, each has its own."""

    @abstractmethod
    def small_tree(self, number: int) -> Tree:
        """A slow round's tree for that column, with its rows counted at each node."""

    @abstractmethod
    def fit(self, number: int) -> Floats | None:
        """What that tree says of each row on show, if that can be drawn among the residuals."""

    @property
    def rows(self) -> Ints:
        """Those whose residuals are mended: the training rows or, if none were dealt, all."""
        return self.parts.train

    @cached_property
    def shown_rows(self) -> Ints:
        return np.intersect1d(self.drawn_rows, self.rows)

    @property
    def rounds(self) -> int:
        return len(self.model.stages)

    @property
    def slow_rounds(self) -> range:
        return range(1, min(self.rounds, _SLOW_ROUNDS) + 1)

    @property
    def quick_rounds(self) -> range:
        return range(_SLOW_ROUNDS + 1, self.rounds + 1)

    @property
    def scored_class(self) -> int:
        """The class of that column. Of two, the score is the second's."""
        return 1 if len(self.dataset.classes) == 2 else self.column

    @cached_property
    def trees(self) -> list[Tree]:
        """That column's, one a round."""
        return [stage.trees[self.column] for stage in self.model.stages]

    @property
    def start(self) -> float:
        return float(self.model.start[self.column])

    @property
    def first_prediction(self) -> float:
        """A number, or the scored class's chance."""
        return float(self._predicted(self.model.start[None])[0])

    def _predicted(self, scores: Floats) -> Floats:
        predictions = self.model.loss.predictions(scores)
        return predictions[:, self.scored_class] if self.dataset.classes else predictions

    @cached_property
    def _history(self) -> _History:
        """A model may have thousands of trees, so the rows go through them just once."""
        parts = {part: rows for part, rows in vars(self.parts).items() if len(rows)}
        errors: dict[str, list[float]] = {part: [] for part in parts}
        predictions = []
        for scores in self.model.staged_scores(self.dataset.x):
            losses = self.model.loss.each(self.dataset.y, scores)
            for part, rows in parts.items():
                errors[part].append(float(losses[rows].mean()))
            predictions.append(self._predicted(scores[self.drawn_rows]))
        return _History(errors, np.array(predictions), scores)

    def predictions(self, rows: Ints) -> list[Floats]:
        """For rows that are drawn: numbers or the scored class's chances, before any round and after each."""
        return list(self._history.predictions[:, np.searchsorted(self.drawn_rows, rows)])

    @cached_property
    def residuals(self) -> list[Floats]:
        """Of the rows on show, before any round and after each."""
        targets = self.model.loss.targets(self.dataset.y[self.shown_rows])[:, self.column]
        return [targets - stage for stage in self.predictions(self.shown_rows)]

    @cached_property
    def followed_row(self) -> int:
        """A row with some way to go: well above the others, or a middling one of the scored class."""
        rows = self.shown_rows
        if not self.dataset.classes:
            return int(rows[np.argsort(self.residuals[0], kind="stable")[int(_HIGH * len(rows))]])
        if (is_scored := self.dataset.y[rows] == self.scored_class).any():
            rows = rows[is_scored]
        return int(rows[np.argsort(self.predictions(rows)[-1], kind="stable")[len(rows) // 2]])

    @cached_property
    def followed_steps(self) -> Floats:
        """What each round's tree says of that row, before the learning rate."""
        x, column = self.dataset.x[[self.followed_row]], self.column
        return np.array([stage.steps[column][stage.trees[column].apply(x)[0]] for stage in self.model.stages])

    @property
    def followed_scores(self) -> Floats:
        """Its raw scores after the last round."""
        return np.asarray(self._history.last_scores[self.followed_row])

    @cached_property
    def followed_predictions(self) -> list[float]:
        return [float(stage[0]) for stage in self.predictions(np.array([self.followed_row]))]

    @cached_property
    def asked_first(self) -> int:
        """How many different questions are at the roots of the scored class's trees."""
        questions = {tree.root.split.question for tree in self.trees if tree.root.split}
        return len(set(map(self._meaning, questions)))

    def _meaning(self, question: Question) -> tuple[object, ...]:
        """The same for two questions that part the rows alike."""
        return question.feature, question.answers(self.dataset.x[:, question.feature]).tobytes()

    @property
    def errors(self) -> dict[str, list[float]]:
        """For each part that has rows."""
        return self._history.errors

    @property
    def row_errors(self) -> list[float]:
        """On the `rows`."""
        return self.errors["train"]

    @property
    def is_validated(self) -> bool:
        return bool(len(self.parts.validation))

    @property
    def watched(self) -> list[float]:
        return self.errors["validation"] if self.is_validated else self.row_errors

    @cached_property
    def lowest(self) -> int:
        """The fewest rounds with the lowest watched error."""
        return first_lowest(self.watched)

    @property
    def best(self) -> int:
        """The rounds that are kept. With no validation rows to choose by, all of them."""
        return self.lowest if self.is_validated else self.rounds

    @property
    def ends_lower(self) -> bool:
        return not no_worse(self.watched[0], self.watched[-1])

    @property
    def ends_above_lowest(self) -> bool:
        """Clearly so. On validation rows, that is overfitting."""
        return is_clearly_worse(self.watched[-1], self.watched[self.lowest], self.watched[0])

    def mends(self, number: int) -> bool:
        """Whether a round lowers the rows' error by more than rounding could."""
        errors = self.row_errors
        return errors[number - 1] - errors[number] > TIE * errors[0]
