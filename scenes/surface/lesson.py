"""The numbers of `surface`: the tree cut off at each depth."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Tree
from splitviz.engine.scan import no_worse

_MOST_SINGLY = 6  # levels shown one at a time; the rest share a step


@dataclass(frozen=True)
class Level:
    depth: int
    leaves: int
    impurity: float


@dataclass(frozen=True, eq=False)
class Lesson:
    dataset: Dataset
    tree: Tree
    criterion: str

    @cached_property
    def levels(self) -> list[Level]:
        tops = (self.tree.to_depth(depth) for depth in range(self.tree.depth + 1))
        return [Level(top.depth, len(top.leaves), self._impurity(top)) for top in tops]

    def _impurity(self, top: Tree) -> float:
        """Of the points on show. A number's is measured from the plateaus, which may be a model's."""
        dataset = self.dataset
        if not dataset.model_stands_apart:
            return top.impurity
        if dataset.classes or self.steps_in_a_score:
            return sum(rows.n * rows.impurity for rows in map(dataset.rows_at, top.leaves)) / len(dataset)
        misses = np.abs(top.predict(dataset.x) - dataset.y)
        return float((misses if self.criterion == "absolute_error" else misses**2).mean())

    @property
    def steps_in_a_score(self) -> bool:
        """A boosted classifier's plateaus are not in its residuals' units, so give no misses."""
        return bool(self.dataset.model and self.dataset.model.steps_in == "score")

    @property
    def heights_are_plain(self) -> bool:
        """Whether each is the mean, median or commonest class of the points on show, counted once each."""
        model = self.dataset.model
        return not (model.stands_apart or model.steps_in) if model else self.tree.root.group.weight is None

    @property
    def first_short_of_doubling(self) -> int | None:
        """The first depth at which some leaf was left uncut."""
        return next((level.depth for level in self.levels if level.leaves < 2**level.depth), None)

    @property
    def first_levels(self) -> list[Level]:
        """From depth 1."""
        return self.levels[1 : _MOST_SINGLY + 1]

    @property
    def later_levels(self) -> list[Level]:
        return self.levels[_MOST_SINGLY + 1 :]

    @property
    def before(self) -> float:
        return self.levels[0].impurity

    @property
    def after(self) -> float:
        return self.levels[-1].impurity

    @property
    def falls(self) -> bool:
        return not no_worse(self.before, self.after)

    @property
    def rises(self) -> bool:
        """As it can on rows that a model was not fitted to."""
        return not no_worse(self.after, self.before)
