"""The numbers of `adaboost`: each round's stump, weights and say, and the vote so far."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import exp

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Growth, Question, Tree, grow
from splitviz.engine.adaboost import Round, Voted, adaboost
from splitviz.engine.arrays import Floats, Ints, Mask
from splitviz.engine.forest import verdict
from splitviz.engine.scan import no_worse

_SLOW_ROUNDS = 3
_FEW_MISTAKES = 150


def question_of(stump: Tree) -> Question:
    assert stump.root.split
    return stump.root.split.question


def classes_of(stump: Tree) -> list[int]:
    """What it says for yes, and for no."""
    return [int(leaf.group.prediction) for leaf in stump.leaves]


@dataclass(frozen=True, eq=False)
class Worked:
    """A slow round in exact fractions. Rows that have fared alike so far are of a kind, and weigh alike."""

    number: int
    stump: Tree
    alpha: float
    wrong: Mask
    kinds: Ints  # of each row
    weights: dict[int, Fraction]  # of one row of each kind

    @cached_property
    def mistakes(self) -> int:
        return int(self.wrong.sum())

    @cached_property
    def terms(self) -> list[tuple[int, Fraction]]:
        """How many mistakes have each weight, from the heaviest."""
        counted = Counter[Fraction]()
        for kind, count in zip(*np.unique(self.kinds[self.wrong], return_counts=True), strict=True):
            counted[self.weights[kind]] += int(count)
        return [(counted[weight], weight) for weight in sorted(counted, reverse=True)]

    @cached_property
    def error(self) -> Fraction:
        return sum((count * weight for count, weight in self.terms), Fraction(0))

    @property
    def reweights(self) -> bool:
        return bool(self.mistakes and self.alpha)

    @property
    def multiplied_total(self) -> float:
        """Of the new weights, before they are rescaled."""
        return float(self.error) * exp(self.alpha) + float(1 - self.error) * exp(-self.alpha)

    @property
    def is_tied(self) -> bool:
        return bool(self.stump.root.split and self.stump.root.split.tied)

    @property
    def says_one_class(self) -> bool:
        return len(set(classes_of(self.stump))) == 1

    def afterwards(self, chance: Fraction) -> tuple[Ints, dict[int, Fraction]]:
        """The next kinds and weights. Rescaled, the mistakes weigh exactly what a guess gets wrong."""
        factors = (1 - chance) / (1 - self.error), chance / self.error
        kinds = 2 * self.kinds + self.wrong
        return kinds, {
            kind: self.weights[kind // 2] * factors[kind % 2] for kind in np.unique(kinds).tolist()
        }


@dataclass(frozen=True, eq=False)
class Lesson:
    """Rounds are numbered from 1. A list of stages starts with the one before any round."""

    dataset: Dataset
    growth: Growth
    most_rounds: int
    drawn_rows: Ints

    @cached_property
    def model(self) -> Voted:
        return adaboost(self.dataset.x, self.dataset.y, self.n_classes, self.growth, self.most_rounds)

    @property
    def rounds(self) -> tuple[Round, ...]:
        return self.model.rounds

    @property
    def n_classes(self) -> int:
        return len(self.dataset.classes)

    @property
    def chance(self) -> Fraction:
        """The error of a guess."""
        return 1 - Fraction(1, self.n_classes)

    @cached_property
    def slow_rounds(self) -> list[Worked]:
        """If even the first stump is no better than chance, it is worked all the same."""
        x, y, refused = self.dataset.x, self.dataset.y, self.model.refused
        kinds, weights = np.zeros(len(y), dtype=np.intp), {0: Fraction(1, len(y))}
        worked: list[Worked] = []
        for each in self.rounds[:_SLOW_ROUNDS] or filter(None, [refused]):
            if worked:
                kinds, weights = worked[-1].afterwards(self.chance)
            wrong = each.stump.predict(x) != y
            worked.append(Worked(len(worked) + 1, each.stump, each.alpha, wrong, kinds, weights))
        return worked

    @cached_property
    def exact_weights(self) -> list[tuple[Ints, dict[int, Fraction]]]:
        """The kinds and their weights at each slow stage."""
        first = self.slow_rounds[0]
        later = (each.afterwards(self.chance) for each in self.slow_rounds if each.reweights)
        return [(first.kinds, first.weights), *later]

    @property
    def heavy_and_light(self) -> tuple[Fraction, Fraction]:
        """After the first round, the weight of one of its mistakes, and of any other row."""
        (kinds, weights), wrong = self.exact_weights[1], self.slow_rounds[0].wrong
        return weights[kinds[wrong][0]], weights[kinds[~wrong][0]]

    @property
    def quick_rounds(self) -> int:
        return max(len(self.rounds) - _SLOW_ROUNDS, 0)

    @property
    def has_vote(self) -> bool:
        return len(self.rounds) > 1

    @cached_property
    def drawn_weights(self) -> list[Floats]:
        staged = self.model.staged_weights(self.dataset.x, self.dataset.y)
        return [weights[self.drawn_rows] for weights in staged]

    @cached_property
    def has_few_mistakes(self) -> bool:
        """Whether those of each slow stump are few enough, among the rows drawn, to mark one by one."""
        return all(each.wrong[self.drawn_rows].sum() <= _FEW_MISTAKES for each in self.slow_rounds)

    @cached_property
    def drawn_mistakes(self) -> list[Mask]:
        """The vote's, at each stage."""
        drawn = self.dataset.take(self.drawn_rows)
        return [verdict(votes) != drawn.y for votes in self.model.staged_votes(drawn.x)]

    @cached_property
    def mistakes(self) -> list[int]:
        """How many of all the rows the vote gets wrong at each stage."""
        staged = self.model.staged_votes(self.dataset.x)
        return [int((verdict(votes) != self.dataset.y).sum()) for votes in staged]

    @cached_property
    def train_errors(self) -> list[float]:
        """After each round."""
        return [count / len(self.dataset) for count in self.mistakes[1:]]

    @property
    def settles_at(self) -> int:
        """The number of stumps from which the count of mistakes no longer changes."""
        changes = [stage for stage, count in enumerate(self.mistakes) if count != self.mistakes[-1]]
        return max(changes, default=0) + 1

    def _slow_votes(self, x: Floats) -> Floats:
        return next(islice(self.model.staged_votes(x), len(self.slow_rounds), None))

    @cached_property
    def outdoes_a_stump(self) -> bool:
        """Whether no one stump could give the rows the classes that the slow rounds' vote does."""
        x = self.dataset.x
        said = verdict(self._slow_votes(x)).astype(np.intp)
        copy = grow(x, said, replace(self.growth, min_samples_leaf=1, one_hot=False))
        return bool((copy.predict(x) != said).any())

    @cached_property
    def asked_row(self) -> int:
        """If it can be, one on which the stumps disagree and the vote is right; of those, the closest."""
        drawn = self.dataset.take(self.drawn_rows)
        votes = self._slow_votes(drawn.x)
        second, first = np.sort(votes, axis=1)[:, -2:].T
        return int(self.drawn_rows[np.lexsort([first - second, verdict(votes) != drawn.y, second == 0])[0]])

    @cached_property
    def ballots(self) -> dict[int, list[float]]:
        """For that row, the says that each class gets. The winner is first."""
        x = self.dataset.x[[self.asked_row]]
        says: dict[int, list[float]] = {int(verdict(self._slow_votes(x))[0]): []}
        for each in self.slow_rounds:
            says.setdefault(int(each.stump.predict(x)[0]), []).append(each.alpha)
        return says

    @property
    def ballots_tie(self) -> bool:
        winner, *others = map(sum, self.ballots.values())
        return any(no_worse(winner, other) for other in others)
