"""Choosing a split by arithmetic."""

from functools import cached_property
from string import ascii_uppercase
from typing import Annotated

import numpy as np

from splitviz.data.request import Needs
from splitviz.data.typed import Cut, parse_cuts
from splitviz.engine import Candidate, Scan
from splitviz.engine.scan import no_worse
from splitviz.lesson.facts import Facts, candidate_facts, scan_facts
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import SplitScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text.digits import Digits
from splitviz.words.table import TIE_RULE, counted, listed

from .gini_picture import Picture, Trial

_SEVEN_POINT_CUTS = ("x2<=1.7", "x1<=5.7", "x1<=8.25")


class Gini(SplitScene):
    """Work out a few cuts' impurity term by term, compare them, and confirm with the full scan."""

    question = "Which cut is best?"
    default_data = "seven-points"
    needs = Needs(most=2)

    cut: Annotated[tuple[str, ...], Option("a cut to work out; repeat for more", '"x1<=5.7"')] = ()

    @property
    def typed_cuts(self) -> tuple[str, ...]:
        return self.cut

    @cached_property
    def scans(self) -> list[Scan]:
        return [self.growth.scan(column, self.dataset.y) for column in self.dataset.x.T]

    @cached_property
    def trials(self) -> list[Trial]:
        is_default = self.data in (None, self.default_data) if isinstance(self.data, str | None) else False
        typed = self.cut or _SEVEN_POINT_CUTS * (
            is_default
            and self.dataset.target.name == "class"
            and len(self.scans) == 2
            and self.min_samples_leaf == 1
        )
        cuts = parse_cuts(self.dataset, typed) if typed else self._instructive_cuts()
        write = self.words.typed_cut if typed else self.words.cut
        return [
            Trial(name, cut.feature, write(cut.feature, cut.threshold), self._scored(cut))
            for name, cut in zip(ascii_uppercase, cuts, strict=False)
        ]

    def _scored(self, cut: Cut) -> Candidate:
        return self.scans[cut.feature].at(cut.threshold)

    def _instructive_cuts(self) -> list[Cut]:
        """The best cut between two worse ones: a middling one on the other feature, and a poor one."""
        split, parent = self.tree.root.split, self.tree.root.group.impurity
        assert split
        best, own = Cut(split.feature, split.threshold), self.scans[split.feature]
        other = next(
            (feature for feature, scan in enumerate(self.scans) if scan and scan is not own), split.feature
        )
        worse: list[Cut] = []
        for feature, share_lost in ((other, 0.4), (split.feature, 0.85)):
            scan = self.scans[feature]
            misses = np.abs(scan.scores - (own.best_score + share_lost * (parent - own.best_score)))
            tied = np.isclose(scan.scores, own.best_score, rtol=1e-9, atol=0)
            # Where every cut ties, take ones near the middle.
            misses = (
                np.abs(scan.n_left - share_lost * len(scan.x))
                if tied.all()
                else np.where(tied, np.inf, misses)
            )
            cuts = (
                Cut(feature, float(scan.thresholds[at]))
                for at in np.argsort(misses)[:2]
                if np.isfinite(misses[at])
            )
            worse += [cut for cut in cuts if cut not in (best, *worse)][:1]
        return [*worse[:1], best, *worse[1:]]

    @cached_property
    def winners(self) -> list[Trial]:
        lowest = min(trial.candidate.score for trial in self.trials)
        return [trial for trial in self.trials if no_worse(trial.candidate.score, lowest)]

    @property
    def best(self) -> Candidate:
        """The full scan's choice."""
        assert self.tree.root.split
        return self._scored(Cut(self.tree.root.split.feature, self.tree.root.split.threshold))

    @cached_property
    def digits(self) -> Digits:
        scores = [
            self.tree.root.group.impurity,
            self.best.score,
            *(trial.candidate.score for trial in self.trials),
        ]
        return self.words.impurity.comparing(scores)

    @property
    def gain_name(self) -> str:
        return "information gain" if self.criterion_name == "entropy" else "gain"

    @property
    def gain(self) -> float:
        parent, score = self.tree.root.group.impurity, self.winners[0].candidate.score
        return 0.0 if no_worse(parent, score) else parent - score

    def steps(self) -> list[Step]:
        if not (split := self.tree.root.split):
            return self.lone_leaf_steps()
        words, digits = self.words, self.digits
        values = {
            "rows": self.dataset.count(len(self.dataset)),
            "impurity": words.impurity_name,
            "parent": digits(self.tree.root.group.impurity),
            "winner": listed(trial.name for trial in self.winners),
            "gain": digits(self.gain),
            "candidates": counted(sum(map(len, self.scans)), "threshold"),
            "best_rule": str(words.rule(split)),
            "best_score": digits(self.best.score),
        }
        measures = "how mixed a group is" if self.dataset.classes else "how spread out a group is"
        steps = [
            Step(
                "parent",
                f"The impurity H ({{impurity}}) measures {measures}. For all {{rows}} it is {{parent}}.",
                values,
                motion=4,
                rest=1.5,
            )
        ]
        for number, trial in enumerate(self.trials, 1):
            left, right, score = (
                digits(v)
                for v in (
                    trial.candidate.left.impurity,
                    trial.candidate.right.impurity,
                    trial.candidate.score,
                )
            )
            own = values | {
                "name": trial.name,
                "rule": str(trial.rule),
                "left_answer": trial.rule.answers[0],
                "left": left,
                "right": right,
                "score": score,
            }
            if number == 1:
                steps += [
                    Step(
                        "cut-1-sort",
                        "Try cut {name}: {rule}. Points that answer {left_answer} go left, "
                        "and the rest go right.",
                        own,
                        motion=2.2,
                    ),
                    Step(
                        "cut-1-sides",
                        "Work out H on each side, term by term: {left} and {right}.",
                        own,
                        motion=5,
                    ),
                    Step(
                        "cut-1",
                        "Weight each side by its share of the points: cut {name} scores G = {score}.",
                        own,
                        motion=2.2,
                        rest=2,
                    ),
                ]
            else:
                pure = " Both sides are pure." * (trial.candidate.score == 0)
                steps.append(
                    Step(
                        f"cut-{number}",
                        "The same for cut {name}, {rule}: G = {score}." + pure,
                        own,
                        motion=5.5,
                        rest=1.8,
                    )
                )
        return [
            *steps,
            Step("compare", self._compare_caption(), values, motion=2.6, rest=3),
            Step("scan", self._scan_caption(), values, motion=4.5, rest=3),
        ]

    def _compare_caption(self) -> str:
        gain = f"{self.gain_name} over the parent is {{gain}}."
        if not self.gain:
            return "No cut tried so far scores below the parent’s {parent}, so none gains anything."
        if len(self.trials) == 1:
            return f"The lower G, the better. Cut {{winner}}’s {gain}"
        if len(self.winners) > 1:
            return f"Cuts {{winner}} tie for the lowest G. Their {gain}"
        return f"The lowest G wins: cut {{winner}}. Its {gain}"

    def _tries(self) -> str:
        """Which thresholds the scan covers. A tree on the whole table would try more."""
        kind = self.threshold_noun
        count = sum(map(len, self.scans))
        tried = {1: f"the only {kind}", 2: f"both {kind}s"}.get(count, f"all {counted(count, kind)}")
        if not self.dataset.set_aside:
            return f"A tree tries {tried}"
        return f"On just these two features, a tree tries {tried}"

    def _scan_caption(self) -> str:
        split, x = self.tree.root.split, self.dataset.x
        assert split
        opening = f"{self._tries()}, and picks {{best_rule}}"
        left = split.goes_left(x[:, split.feature])
        tie, leader = f" Ties {TIE_RULE}." if split.tied else "", self.winners[0]
        for trial in self.winners:
            if np.ptp((left == (x[:, trial.feature] <= trial.candidate.threshold)).astype(int)) == 0:
                return f"{opening}: the same partition as cut {trial.name}.{tie}"
        if not no_worse(leader.candidate.score, self.best.score):
            return f"{opening}, which beats cut {leader.name} with G = {{best_score}}.{tie}"
        if no_worse(self.best.score, leader.candidate.score):
            return f"{opening}, which scores the same as cut {leader.name}.{tie}"
        return f"{opening}. Cut {leader.name} leaves too few points on one side.{tie}"

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)

    def facts(self, brief: bool) -> Facts:
        names = [feature.name for feature in self.dataset.features]
        return super().facts(brief) | {
            "cuts": [
                candidate_facts(names[trial.feature], trial.candidate)
                for trial in (self.trials if self.splits else [])
            ],
            "scan": scan_facts(dict(zip(names, self.scans, strict=True)) if self.splits else {}, brief),
        }
