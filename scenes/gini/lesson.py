"""The numbers of `gini`: a few cuts worked by hand, and the full scan that checks them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.data.typed import parse_cuts
from splitviz.engine import Cut, Group, Growth, Search, Split, Threshold, Tree
from splitviz.engine.id3 import entropy_term
from splitviz.engine.questions import part_alike
from splitviz.engine.scan import no_worse
from splitviz.engine.search import cut_by

_MIDDLING, _POOR = 0.4, 0.85  # the share of the best cut's gain that a worse one loses
_MOST_TERMS = 3


def class_term(group: Group, label: int, criterion: str) -> float:
    """One class's part of Gini, or else of entropy."""
    if criterion == "gini":
        share = group.counts[label] / group.n
        return share * (1 - share)
    return entropy_term(group.counts[label], group.n)


def shown_terms(group: Group, criterion: str) -> dict[int | None, float]:
    """A term for each class; with many, for the largest two, and under None for all the others."""
    terms = {label: class_term(group, label, criterion) for label in range(len(group.counts))}
    labels = list(terms)
    if len(labels) > _MOST_TERMS:
        labels = sorted(sorted(labels, key=lambda label: -group.counts[label])[: _MOST_TERMS - 1])
    shown: dict[int | None, float] = {label: terms.pop(label) for label in labels}
    if terms:
        shown[None] = sum(terms.values())
    return shown


@dataclass(frozen=True)
class Trial:
    name: str
    cut: Cut


class Verdict(Enum):
    """How the full scan's choice stands to the best of the trials."""

    SAME_PARTITION = auto()
    BETTER = auto()
    SAME_SCORE = auto()
    TRIAL_BARRED = auto()  # the trial does better, but with a leaf that is too small
    TRIAL_UNTRIED = auto()  # it does better, but one-hot or a heuristic never tries that subset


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
    def searches(self) -> list[Search]:
        return [self.growth.search(self.dataset.column(each)) for each in range(len(self.dataset.features))]

    @property
    def candidates(self) -> int:
        return sum(map(len, self.searches))

    @cached_property
    def best(self) -> Cut:
        search = self.searches[self.split.feature]
        return search[search.best]

    @property
    def neighbours(self) -> tuple[Threshold, float, float] | None:
        """The full scan's threshold, and the two numbers that it is halfway between."""
        question, variable = self.split.question, self.dataset.features[self.split.feature]
        is_plain = self.dataset.asks_only_thresholds and variable.kind == "number" and not variable.logged
        if not (is_plain and isinstance(question, Threshold)):
            return None
        x = self.dataset.x[:, question.feature]
        return question, float(x[x <= question.threshold].max()), float(x[x > question.threshold].min())

    @cached_property
    def trials(self) -> list[Trial]:
        typed = parse_cuts(self.dataset, self.typed_cuts)
        cuts = [cut_by(each, self.dataset.column(each.feature), self.growth.criterion) for each in typed]
        return [
            Trial(name, cut)
            for name, cut in zip(ascii_uppercase, cuts or self._instructive_cuts(), strict=False)
        ]

    def yes_first(self, codes: Sequence[int]) -> list[int]:
        """The first feature's values, with those that answer yes on the left: for its first cut, at least."""
        asked = [trial.cut.question for trial in self.trials if trial.cut.question.feature == 0]
        return sorted(codes, key=lambda code: [question.answer(code) for question in asked])

    def _instructive_cuts(self) -> list[Cut]:
        """The best cut between two worse ones: a middling one on the other feature, and a poor one."""
        own = self.split.feature
        other = next((feature for feature, each in enumerate(self.searches) if each and feature != own), own)
        worse: list[Cut] = []
        for feature, share_lost in ((other, _MIDDLING), (own, _POOR)):
            cuts = self._cuts_losing(self.searches[feature], share_lost)
            worse += [cut for cut in cuts if cut not in (self.best, *worse)][:1]
        return [*worse[:1], self.best, *worse[1:]]

    def _cuts_losing(self, search: Search, share_lost: float) -> list[Cut]:
        """The two that come nearest to losing this share. Where every cut ties, ones near the middle."""
        lowest = self.best.score
        tied = np.isclose(search.scores, lowest, rtol=1e-9, atol=0)
        if tied.all():
            misses = np.abs(np.arange(1, len(search) + 1) - share_lost * (len(search) + 1))
        else:
            wanted = lowest + share_lost * (self.parent.impurity - lowest)
            misses = np.where(tied, np.inf, np.abs(search.scores - wanted))
        return [search[int(at)] for at in np.argsort(misses)[:2] if np.isfinite(misses[at])]

    @cached_property
    def winners(self) -> list[Trial]:
        lowest = min(trial.cut.score for trial in self.trials)
        return [trial for trial in self.trials if no_worse(trial.cut.score, lowest)]

    @property
    def gain(self) -> float:
        return self.gain_of(self.winners[0].cut)

    def gain_of(self, cut: Cut) -> float:
        parent = self.parent.impurity
        return 0.0 if no_worse(parent, cut.score) else parent - cut.score

    @property
    def verdict(self) -> tuple[Verdict, Trial]:
        """With the trial that it is about."""
        leader = self.winners[0]
        for trial in self.winners:
            if part_alike(self.dataset.x, trial.cut.question, self.split.question):
                return Verdict.SAME_PARTITION, trial
        if not no_worse(leader.cut.score, self.best.score):
            return Verdict.BETTER, leader
        if no_worse(self.best.score, leader.cut.score):
            return Verdict.SAME_SCORE, leader
        is_barred = min(side.n for side in leader.cut.sides) < self.growth.min_samples_leaf
        return Verdict.TRIAL_BARRED if is_barred else Verdict.TRIAL_UNTRIED, leader
