"""The numbers of `permute`: each column's credit, what shuffling it costs, and how the two differ."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.permutation import Columns, Permutation, permute, shuffled_predictions, shuffles
from splitviz.engine.validation import is_clear_gain, losses

from .pair import Pair, closest_pair
from .subject import Subject

_WATCHED_REPEATS, _NEAR_THE_TOP = 5, 5
_SURE_PLACES = 12  # shares and scores that differ only past these are ties


def ranks(values: Floats) -> Ints:
    """From 1 for the largest. Ties share a rank."""
    sure = values.round(_SURE_PLACES)
    return np.asarray(1 + (sure > sure[:, None]).sum(axis=1))


def _clearly_more(drops: Floats, others: Floats) -> bool:
    """Shuffle by shuffle, by more than their spread explains."""
    return is_clear_gain((drops - others).round(_SURE_PLACES), np.zeros(len(drops)))


@dataclass(frozen=True, eq=False)
class Lesson:
    subject: Subject
    repeats: int
    seed: int

    @property
    def dataset(self) -> Dataset:
        return self.subject.dataset

    @property
    def noise(self) -> int | None:
        return self.subject.noise

    @cached_property
    def credits(self) -> Floats:
        """The model's own importances."""
        return self.subject.model.importances()

    @cached_property
    def credit_ranks(self) -> Ints:
        return ranks(self.credits)

    @cached_property
    def counted(self) -> Dataset:
        """The rows among which values are counted: the training rows, if they are known."""
        return self.dataset if self.subject.trained is None else self.dataset.take(self.subject.trained)

    @cached_property
    def values(self) -> list[Floats]:
        """Each feature's different ones."""
        return [np.unique(column[~np.isnan(column)]) for column in self.counted.x.T]

    @cached_property
    def scored(self) -> Dataset:
        return self.dataset.take(self.subject.scored)

    @cached_property
    def orders(self) -> Ints:
        return shuffles(len(self.scored), self.repeats, self.seed)

    @cached_property
    def pair(self) -> Pair | None:
        return closest_pair(self.subject, self.credits)

    @cached_property
    def permutation(self) -> Permutation:
        """Of each feature alone, and last of the pair."""
        shuffled: list[Columns] = [(feature,) for feature in range(len(self.credits))]
        if self.pair:
            shuffled.append(self.pair.features)
        scored = self.scored
        return permute(self.subject.model, scored.x, scored.y, scored.task, shuffled, self.orders)

    @property
    def baseline(self) -> float:
        return self.permutation.baseline

    @cached_property
    def means(self) -> Floats:
        return self.permutation.means[: len(self.credits)]

    @cached_property
    def stds(self) -> Floats:
        return self.permutation.stds[: len(self.credits)]

    @cached_property
    def drop_ranks(self) -> Ints:
        return ranks(self.means)

    @property
    def has_no_spread(self) -> bool:
        """Whether R² has nothing to measure against."""
        return not self.scored.classes and not np.ptp(self.scored.y)

    @property
    def beats_a_guess(self) -> bool:
        """Whether the model does better than the best one answer for all the scored rows."""
        y = self.scored.y
        guess = np.bincount(y).max() / len(y) if self.scored.classes else 0.0
        return round(self.baseline - guess, _SURE_PLACES) > 0

    @cached_property
    def focus(self) -> int:
        """The real column whose shuffles cost most. They are the ones to watch."""
        return min(self.subject.real_features, key=lambda feature: self.drop_ranks[feature])

    @cached_property
    def predictions(self) -> list[Floats]:
        """For the scored rows: as they are, then in each of the focus's first few shuffles."""
        orders = np.vstack([np.arange(len(self.scored)), self.orders[:_WATCHED_REPEATS]])
        return list(shuffled_predictions(self.subject.model, self.scored.x, [(self.focus,)], orders))

    @cached_property
    def losses(self) -> list[Floats]:
        return [losses(predicted, self.scored.y, self.scored.task) for predicted in self.predictions]

    def right(self, stage: int) -> int:
        """How many scored rows get their own class. Stage 0 is before any shuffle."""
        return len(self.scored) - int(self.losses[stage].sum())

    @property
    def scores(self) -> list[float]:
        """The baseline, then the score in each shuffle of the focus."""
        return [self.baseline, *self.permutation.scores[self.focus].tolist()]

    @property
    def drops(self) -> Floats:
        return np.asarray(self.permutation.drops[self.focus])

    @property
    def first_drop(self) -> float:
        return round(float(self.drops[0]), _SURE_PLACES)

    def excerpt(self, count: int) -> Ints:
        """Scored rows that mostly trade values with each other in the first shuffle, and fare as all do."""
        order, chain, left = self.orders[0].tolist(), list[int](), set(range(len(self.scored)))
        for row in range(len(order)):
            while row in left:
                left.remove(row)
                chain.append(row)
                row = order[row]
        harm = self.losses[1] - self.losses[0]
        windows = np.lib.stride_tricks.sliding_window_view(chain, min(count, len(chain)))
        misfit = np.abs(harm[windows].mean(axis=1) - harm.mean())
        is_unharmed = (harm[windows] <= 0).all(axis=1)
        return np.sort(windows[np.lexsort((misfit, is_unharmed))[0]])

    @cached_property
    def rival(self) -> int | None:
        """Of the columns with less credit than the noise, the one whose shuffles cost most."""
        if self.noise is None:
            return None
        below = np.flatnonzero(self.credit_ranks > self.credit_ranks[self.noise]).tolist()
        return min(below, key=lambda feature: self.drop_ranks[feature], default=None)

    @property
    def rival_has_fewer_cuts(self) -> bool:
        """Text offers a cut for every way to part its values."""
        if self.rival is None or self.noise is None:
            return False
        count = len(self.values[self.rival])
        cuts = 2 ** (count - 1) - 1 if self.dataset.features[self.rival].is_unordered else count - 1
        return bool(cuts < len(self.values[self.noise]) - 1)

    @property
    def rival_wins(self) -> bool:
        """Whether shuffling puts it back above the noise."""
        drops = self.permutation.drops
        return self.rival is not None and _clearly_more(drops[self.rival], drops[self.noise])

    @property
    def rival_leads(self) -> bool:
        """Whether its shuffles cost more than the noise's at all."""
        return self.rival is not None and bool(self.drop_ranks[self.rival] < self.drop_ranks[self.noise])

    @property
    def costs_nothing(self) -> bool:
        return bool(self.means.round(_SURE_PLACES).max() <= 0)

    @property
    def most_credited(self) -> list[int]:
        return [int(feature) for feature in np.flatnonzero(self.credit_ranks == 1)]

    @cached_property
    def costliest(self) -> int:
        """The column whose shuffles cost most; in a tie, the one with more credit."""
        return int(np.lexsort((self.credit_ranks, self.drop_ranks))[0])

    @cached_property
    def slipper(self) -> int | None:
        """Where one column leads both rankings, the other near the top that shuffling moves furthest down."""
        if self.noise is not None or self.costs_nothing or self.costliest not in self.most_credited:
            return None
        slips = np.where(self.credit_ranks <= _NEAR_THE_TOP, self.drop_ranks - self.credit_ranks, 0)
        return int(slips.argmax()) if slips.max() > 0 else None

    @property
    def named(self) -> list[int]:
        """The columns that the two rankings are said to differ, or agree, about."""
        if self.noise is not None and self.rival is not None:
            return [self.noise, self.rival]
        named = (self.noise, self.costliest, self.most_credited[0], self.slipper)
        return [feature for feature in named if feature is not None]

    @property
    def pair_drops(self) -> tuple[float, float, float]:
        """The mean for the first alone, for the second alone, and for both together."""
        assert self.pair
        one, other, both = self.permutation.means[[*self.pair.features, -1]].tolist()
        return one, other, both

    @property
    def pair_covers(self) -> bool:
        """Whether shuffling both costs something, and more than the two alone add up to."""
        assert self.pair
        one, other, both = self.permutation.drops[[*self.pair.features, -1]]
        return _clearly_more(both, one + other) and _clearly_more(both, np.zeros(len(both)))
