"""Random forests: many unsteady trees, averaged."""

from functools import cached_property
from math import isqrt
from typing import Annotated

import numpy as np

from splitviz.base.errors import InputError
from splitviz.engine import Tree
from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.forest import Member, bootstrap, forest_importances, grow_forest, votes
from splitviz.engine.scan import TIE, no_worse
from splitviz.lesson.facts import Facts, by_feature
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import TreeScene
from splitviz.panels.sample import drawn_rows
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text.digits import percent
from splitviz.words.errors import ErrorWords
from splitviz.words.table import counted

from .forest_picture import RESAMPLES, Picture


class Forest(TreeScene):
    """Resample the rows, grow many different trees, and average them into a steadier model."""

    question = "Why grow a whole forest?"
    default_data = "moons"

    max_depth: int = 6
    trees: Annotated[int, Option("trees in the forest", "N", least=1, most=500)] = 60
    max_features: Annotated[
        int | None,
        Option(
            "features each split may use (default: all for a number, their square root for classes)",
            "N",
            least=1,
        ),
    ] = None

    @property
    def features_allowed(self) -> int:
        count = len(self.dataset.features)
        if self.max_features and self.max_features > count:
            raise InputError(
                f"--max-features is {self.max_features}, but there are only "
                f"{counted(count, 'feature')}. Use {count} or fewer."
            )
        return self.max_features or (isqrt(count) if self.dataset.classes else count)

    @cached_property
    def members(self) -> list[Member]:
        return list(
            grow_forest(
                self.dataset.x, self.dataset.y, self.growth, self.trees, self.features_allowed, self.seed or 0
            )
        )

    def draws(self, index: int) -> Ints:
        """How many times each row is in one tree's resample."""
        return np.bincount(bootstrap(len(self.dataset), self.seed or 0, index), minlength=len(self.dataset))

    @cached_property
    def resampled(self) -> list[Tree]:
        """Trees that differ from the single tree by their rows alone, with every feature allowed."""
        x, y, count = self.dataset.x, self.dataset.y, len(self.dataset.features)
        return [member.tree for member in grow_forest(x, y, self.growth, RESAMPLES, count, self.seed or 0)]

    @cached_property
    def poll(self) -> tuple[Floats, Floats]:
        """A point on which the trees disagree more than on most, and each tree's vote on it."""
        points = self.dataset.x[drawn_rows(self.dataset)]
        answers = np.array([votes(member.tree, points) for member in self.members])
        disagreement = answers.var(axis=0).reshape(len(points), -1).sum(axis=1)
        chosen = np.argsort(disagreement, kind="stable")[int(0.88 * len(points))]
        return points[chosen], answers[:, chosen]

    @cached_property
    def leading_classes(self) -> list[int]:
        """Those with the largest average share on that point."""
        average = self.poll[1].mean(axis=0)
        return [label for label, share in enumerate(average) if no_worse(average.max(), share)]

    @property
    def polled_class(self) -> int:
        return self.leading_classes[0]

    @property
    def average_vote(self) -> str:
        average = self.poll[1].mean(axis=0)
        return percent(average.max()) if self.dataset.classes else self.words.target_value(float(average))

    @cached_property
    def single_error(self) -> float | None:
        """The average tree's error on the rows it left out."""
        errors = [member.own_error for member in self.members if member.own_error is not None]
        return float(np.mean(errors)) if errors else None

    @cached_property
    def error(self) -> ErrorWords:
        compared = [self.single_error or 0, self.members[-1].oob_error or 0]
        return ErrorWords(self.dataset, max(compared), compared)

    def steps(self) -> list[Step]:
        if not self.splits:
            return self.lone_leaf_steps()
        draws, final, count = self.draws(0), self.members[-1].oob_error, len(self.dataset.features)
        values = {
            "rows": self.dataset.count(len(self.dataset)),
            "repeated": f"{(draws > 1).sum():,}",
            "left_out": f"{(draws == 0).sum():,}",
            "features": counted(count, "feature"),
            "allowed": str(self.features_allowed),
            "trees": counted(self.trees, "tree"),
            "average": self.average_vote,
            "prediction": self.words.target_value(self.polled_class)
            if self.dataset.classes
            else self.average_vote,
            "error": self.error.name,
            "oob_error": "unknown" if final is None else self.error(final),
            "single_error": "unknown" if self.single_error is None else self.error(self.single_error),
        }
        if self.features_allowed < count:
            features = "At each split, a tree may use only {allowed} of the {features}, picked at random."
        else:
            features = (
                "Here every split may use every feature, so only the rows differ. That is called bagging."
            )
        averaging = "Grow {trees} like this, and average them."
        if self.trees == 1:
            averaging = "This forest has just that one tree."
        elif self.dataset.classes and count <= 2:
            averaging += " Weak colour means a close vote."
        return [
            Step("one-tree", "Here is one tree, grown on all {rows}.", values, motion=1.5, rest=1.5),
            Step("resample", f"Resample the rows, and {self._change}.", values, motion=2 * RESAMPLES),
            Step(
                "bootstrap",
                "Each tree draws its rows with replacement: "
                "here it repeats {repeated}, and leaves out {left_out}.",
                values,
                motion=1.5,
            ),
            Step("features", features, values, motion=6 if self.features_allowed < count else 3),
            Step("average", averaging, values, motion=min(1.0 * self.trees, 9), rest=1.5),
            Step("vote", self._vote_caption(), values, motion=4, rest=2),
            Step(
                "out-of-bag",
                "Score each row with only the trees that left it out: the out-of-bag {error}.",
                values,
                motion=5,
            ),
            Step("result", self._result(final), values, rest=4),
        ]

    @property
    def _change(self) -> str:
        x, usual = self.dataset.x, self.tree.predict(self.dataset.x)
        rounding = TIE * np.abs(usual).max()
        if all(np.abs(tree.predict(x) - usual).max() <= rounding for tree in self.resampled):
            return "here it still predicts the same for every one"
        return "the tree changes. That is the problem with one tree"

    def _vote_caption(self) -> str:
        opening = "Put one point to every tree, and average their"
        if not self.dataset.classes:
            return f"{opening} answers: {{average}}."
        if len(self.leading_classes) > 1:
            return f"{opening} class shares: {{prediction}} ties for the lead, with {{average}}."
        return f"{opening} class shares: {{prediction}} leads, with {{average}}."

    def _result(self, final: float | None) -> str:
        if final is None or self.single_error is None:
            return "No tree left a row out, so there is no out-of-bag error."
        if no_worse(self.single_error, final):
            return (
                "On this data the forest’s {error}, {oob_error}, "
                "is no better than its trees’ average, {single_error}."
            )
        return "The forest’s {error} ends at {oob_error}; its trees alone average {single_error}."

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)

    def outcome(self) -> list[str]:
        final = self.members[-1].oob_error
        return [
            counted(self.trees, "tree"),
            *([] if final is None else [f"out-of-bag {self.error.name} {self.error(final)}"]),
        ]

    def facts(self, brief: bool) -> Facts:
        importances = forest_importances([member.tree for member in self.members])
        return super().facts(brief) | {
            "importances": by_feature(self.dataset, importances),
            "max_features": self.features_allowed,
            "trees": [
                {
                    "oob_error": member.oob_error,
                    "own_error": member.own_error,
                    "leaves": len(member.tree.leaves),
                }
                for member in self.members
            ],
        }
