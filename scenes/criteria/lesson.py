"""The numbers of `criteria`: one feature scanned by each criterion, and again with an outlier."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Group, Growth, Scan, criterion_named
from splitviz.engine.arrays import Floats, Mask
from splitviz.engine.lineup import Lineup

_OUTLIER_REACH = 5  # how many times the target's range the outlier is moved above the rest
_OUTLIER_PLACE = 0.08  # near one end of the rows, where a cut can part it from most of the others
_MOST_FINALISTS = 3


class Agreement(Enum):
    NO_CHOICE = auto()  # there is only one cut
    SAME = auto()
    BUT_FOR_A_TIE = auto()  # some cut is lowest by all, but a tie hides it from one criterion
    DIFFERENT = auto()


@dataclass(frozen=True, eq=False)
class Lesson:
    dataset: Dataset
    growth: Growth

    def _scans(self, dataset: Dataset) -> dict[str, Scan]:
        names = (
            ("misclassification", "gini", "entropy")
            if dataset.classes
            else ("squared_error", "absolute_error")
        )
        criteria = {name: criterion_named(name, len(dataset.classes)) for name in names}
        return {
            name: Scan(self.places, dataset.y, criterion, min_samples_leaf=self.growth.min_samples_leaf)
            for name, criterion in criteria.items()
        }

    @cached_property
    def lineup(self) -> Lineup:
        """Text values keep one order for every criterion, so that all score the same cuts."""
        return Lineup.of(self.growth.search(self.dataset.column(0)))

    @cached_property
    def places(self) -> Floats:
        return self.lineup.places(self.dataset.x[:, 0])

    @cached_property
    def scans(self) -> dict[str, Scan]:
        """By criterion. All have the same thresholds."""
        return self._scans(self.dataset)

    @cached_property
    def wholes(self) -> dict[str, Group]:
        """By criterion, all the rows with no split."""
        return {name: scan.criterion.group(self.dataset.y) for name, scan in self.scans.items()}

    @cached_property
    def starred(self) -> dict[str, Mask]:
        """By criterion, which candidates have its lowest score."""
        return {name: np.isin(np.arange(len(scan)), scan.winners) for name, scan in self.scans.items()}

    @cached_property
    def finalists(self) -> dict[str, int]:
        """For classes, up to three candidates that some criterion ranks first, lettered from the left.

        A lone winner has the runner-up by Gini beside it, to show what it beat.
        """
        starred = np.array(list(self.starred.values()))
        kinds = 2 ** np.arange(len(starred)) @ starred  # which criteria star each candidate
        ranked = [scan.best for scan in self.scans.values()]
        # One of each kind, so that the three show where the measures differ, if they do.
        ranked += [int(np.argmax(kinds == kind)) for kind in np.unique(kinds[kinds > 0])]
        for scan in sorted(self.scans.values(), key=lambda scan: len(scan.winners)):
            ranked += scan.winners[:_MOST_FINALISTS].tolist()
        if len(set(ranked)) == 1:
            ranked += np.argsort(self.scans["gini"].scores, kind="stable")[:2].tolist()
        return dict(zip(ascii_uppercase, sorted(list(dict.fromkeys(ranked))[:_MOST_FINALISTS]), strict=False))

    def favourites(self, criterion: str) -> list[str]:
        return [name for name, index in self.finalists.items() if self.starred[criterion][index]]

    def unseen_favourites(self, criterion: str) -> int:
        return len(self.scans[criterion].winners) - len(self.favourites(criterion))

    @property
    def agreement(self) -> Agreement:
        if len(next(iter(self.scans.values()))) == 1:
            return Agreement.NO_CHOICE
        if self.dataset.classes:
            error, gini, entropy = self.starred.values()
            if not np.array_equal(gini, entropy):
                return Agreement.DIFFERENT
            is_same, is_hidden = np.array_equal(error, gini), gini.sum() == 1 and error[gini].all()
        else:
            squared, absolute = self.scans.values()
            is_same, is_hidden = (
                squared.best == absolute.best,
                np.isin(squared.winners, absolute.winners).any(),
            )
        if is_same:
            return Agreement.SAME
        return Agreement.BUT_FOR_A_TIE if is_hidden else Agreement.DIFFERENT

    @property
    def fewest_wrong(self) -> int:
        """The rows outside their side's commonest class, at the best cut by error rate."""
        return round(self.scans["misclassification"].best_score * len(self.dataset))

    @property
    def gini_leaves_a_side_pure(self) -> bool:
        best = self.scans["gini"][self.scans["gini"].best]
        return min(best.left.impurity, best.right.impurity) == 0

    @cached_property
    def outlier_row(self) -> int:
        return int(np.argsort(self.places, kind="stable")[int(_OUTLIER_PLACE * len(self.dataset))])

    @cached_property
    def with_outlier(self) -> Dataset:
        y = self.dataset.y.copy()
        y[self.outlier_row] = y.max() + _OUTLIER_REACH * np.ptp(y)
        return replace(self.dataset, y=y)

    @cached_property
    def outlier_scans(self) -> dict[str, Scan]:
        return self._scans(self.with_outlier)

    def outlier_moves(self, criterion: str) -> bool:
        return self.scans[criterion].best != self.outlier_scans[criterion].best

    def moves_by_a_tie(self, criterion: str) -> bool:
        """Whether the cut that it left still scores as well."""
        return (
            self.outlier_moves(criterion)
            and self.scans[criterion].best in self.outlier_scans[criterion].winners
        )
