"""The numbers of `gini`: a few cuts worked by hand, and the full scan that checks them."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.data.typed import Cut, parse_cuts
from splitviz.engine import Candidate, Group, Growth, Scan, Split, Tree
from splitviz.engine.scan import no_worse

_MIDDLING, _POOR = 0.4, 0.85  # the share of the best cut's gain that a worse one loses


@dataclass(frozen=True)
class Trial:
    name: str
    feature: int
    candidate: Candidate


class Verdict(Enum):
    """How the full scan's choice stands to the best of the trials."""

    SAME_PARTITION = auto()
    BETTER = auto()
    SAME_SCORE = auto()
    TRIAL_BARRED = auto()  # the trial does better, but with a leaf that is too small


@dataclass(frozen=True, eq=False)
class Lesson:
    dataset: Dataset
    growth: Growth
    tree: Tree
    typed_cuts: tuple[str, ...]  # with none, the lesson picks its own

    @property
    def parent(self) -> Group:
        return self.tree.root.group

    @property
    def split(self) -> Split:
        """The full scan's choice."""
        assert self.tree.root.split
        return self.tree.root.split

    @cached_property
    def scans(self) -> list[Scan]:
        return [self.growth.scan(column, self.dataset.y) for column in self.dataset.x.T]

    @property
    def candidates(self) -> int:
        return sum(map(len, self.scans))

    @property
    def best(self) -> Candidate:
        return self.scans[self.split.feature].at(self.split.threshold)

    @cached_property
    def trials(self) -> list[Trial]:
        cuts = parse_cuts(self.dataset, self.typed_cuts) if self.typed_cuts else self._instructive_cuts()
        return [
            Trial(name, cut.feature, self.scans[cut.feature].at(cut.threshold))
            for name, cut in zip(ascii_uppercase, cuts, strict=False)
        ]

    def _instructive_cuts(self) -> list[Cut]:
        """The best cut between two worse ones: a middling one on the other feature, and a poor one."""
        own, best = self.split.feature, Cut(self.split.feature, self.split.threshold)
        other = next((feature for feature, scan in enumerate(self.scans) if scan and feature != own), own)
        worse: list[Cut] = []
        for feature, share_lost in ((other, _MIDDLING), (own, _POOR)):
            worse += [cut for cut in self._cuts_losing(feature, share_lost) if cut not in (best, *worse)][:1]
        return [*worse[:1], best, *worse[1:]]

    def _cuts_losing(self, feature: int, share_lost: float) -> list[Cut]:
        """The two that come nearest to losing this share. Where every cut ties, ones near the middle."""
        scan, lowest = self.scans[feature], self.scans[self.split.feature].best_score
        tied = np.isclose(scan.scores, lowest, rtol=1e-9, atol=0)
        if tied.all():
            misses = np.abs(scan.n_left - share_lost * len(scan.x))
        else:
            wanted = lowest + share_lost * (self.parent.impurity - lowest)
            misses = np.where(tied, np.inf, np.abs(scan.scores - wanted))
        nearest = [at for at in np.argsort(misses)[:2] if np.isfinite(misses[at])]
        return [Cut(feature, float(scan.thresholds[at])) for at in nearest]

    @cached_property
    def winners(self) -> list[Trial]:
        lowest = min(trial.candidate.score for trial in self.trials)
        return [trial for trial in self.trials if no_worse(trial.candidate.score, lowest)]

    @property
    def gain(self) -> float:
        parent, score = self.parent.impurity, self.winners[0].candidate.score
        return 0.0 if no_worse(parent, score) else parent - score

    @property
    def verdict(self) -> tuple[Verdict, Trial]:
        """With the trial that it is about."""
        x, leader = self.dataset.x, self.winners[0]
        left = self.split.goes_left(x[:, self.split.feature])
        for trial in self.winners:
            same_side = left == (x[:, trial.feature] <= trial.candidate.threshold)
            if same_side.all() or not same_side.any():
                return Verdict.SAME_PARTITION, trial
        if not no_worse(leader.candidate.score, self.best.score):
            return Verdict.BETTER, leader
        if no_worse(self.best.score, leader.candidate.score):
            return Verdict.SAME_SCORE, leader
        return Verdict.TRIAL_BARRED, leader
