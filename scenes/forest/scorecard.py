"""A forest's trees, and how well they predict the rows that each may judge."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Tree
from splitviz.engine.arrays import Mask
from splitviz.engine.forest import Jury
from splitviz.engine.scan import no_worse


class Scorecard:
    def __init__(self, dataset: Dataset, judges: Iterable[tuple[Tree, Mask]]) -> None:
        """Each tree comes with the rows that it judges: those it left out, where that is known."""
        jury, self.judges = Jury(dataset.x, dataset.y), list(judges)
        self.members = [jury.seat(tree, rows) for tree, rows in self.judges]
        self.trees = [member.tree for member in self.members]
        self.predictions = jury.verdicts()

    @cached_property
    def errors(self) -> list[float]:
        """As trees are added, from the first that judges a row."""
        return [member.oob_error for member in self.members if member.oob_error is not None]

    @property
    def sizes(self) -> range:
        """The number of trees for each of the `errors`."""
        return range(len(self.trees) - len(self.errors) + 1, len(self.trees) + 1)

    @property
    def error(self) -> float | None:
        return self.members[-1].oob_error

    @cached_property
    def single_error(self) -> float | None:
        """The average tree's."""
        errors = [member.own_error for member in self.members if member.own_error is not None]
        return float(np.mean(errors)) if errors else None

    @property
    def beats_its_trees(self) -> bool | None:
        """None if no tree judged a row."""
        if self.error is None or self.single_error is None:
            return None
        return not no_worse(self.single_error, self.error)
