"""Feature importance: the impurity that each feature's splits remove."""

from functools import cached_property

import numpy as np

from splitviz.data.request import Needs
from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.scan import TIE
from splitviz.lesson.facts import Facts, by_feature
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import ReplayScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text.digits import Digits, lowest_two
from splitviz.words.table import TIE_RULE, counted, listed

from .importance_picture import Picture


class Importance(ReplayScene):
    """Credit each split's removed impurity to its feature, and see why that is not a count of uses."""

    question = "Which features matter to a tree?"
    default_data = "linear"
    needs = Needs(usual=None)
    from_the_model = "predictions and importances"

    max_depth: int = 10
    min_samples_leaf: int = 10

    @cached_property
    def split_features(self) -> Ints:
        """The feature of each split, level by level."""
        return np.array([node.split.feature for node in self.tree.branches if node.split], dtype=np.intp)

    @cached_property
    def removed(self) -> Floats:
        return np.array([self.tree.removed_impurity(node) for node in self.tree.branches])

    @cached_property
    def uses(self) -> Ints:
        return np.bincount(self.split_features, minlength=len(self.dataset.features))

    @cached_property
    def amount(self) -> Digits:
        """For rows × impurity."""
        return Digits.of(self.tree.root.total_impurity / 20, least=2)

    @cached_property
    def share(self) -> Digits:
        """For importances. The largest looks different from the next."""
        importance = self.tree.importances()
        leading = [1 - rest for rest in lowest_two(1 - importance)]
        return Digits(-3).comparing(leading)

    @property
    def size_name(self) -> str:
        """What multiplies a node's impurity."""
        model = self.dataset.model
        if model and model.weighted:
            return "weight"
        return "fitted rows" if model and model.counts_differ else "rows"

    @cached_property
    def counterexample(self) -> tuple[int, int] | None:
        """A feature and one that matters less though it is used as often or more; the starkest such pair."""
        importance, uses = self.tree.importances(), self.uses
        lead, extra_uses = importance[:, None] - importance, uses - uses[:, None]
        starkness = np.where((lead > 0.005) & (extra_uses >= 0) & (uses > 0), lead * (1 + 4 * extra_uses), 0)
        more, less = np.unravel_index(starkness.argmax(), starkness.shape)
        return (int(more), int(less)) if starkness.any() else None

    def steps(self) -> list[Step]:
        if not self.splits:
            return self.lone_leaf_steps()
        words, importance = self.words, self.tree.importances()
        leaders = np.flatnonzero(importance * (1 + TIE) >= importance.max()).tolist()
        values = {
            "y": words.target_name,
            "features": counted(len(importance), "feature"),
            "impurity": words.impurity_name,
            "splits": counted(len(self.removed), "split"),
            "top": listed(map(words.name, leaders), most=3),
            "top_importance": self.share(float(importance.max())),
        }
        steps = [
            Step(
                "start", "A tree will predict {y} from {features}. None has any credit yet.", values, motion=1
            )
        ]
        captions = (
            f"The first split, on {{feature}}, lowers {self.size_name} × {{impurity}} by {{removed}}. "
            "That goes to its bar.",
            "The next, on {feature}, removes {removed} more.",
        )
        for index, caption in enumerate(captions[: len(self.removed)]):
            own = {
                "feature": words.name(int(self.split_features[index])),
                "removed": self.amount(self.removed[index]),
            }
            steps.append(Step(f"split-{index + 1}", caption, values | own, motion=4.5 - index, rest=1.2))
        if len(self.removed) > 2:
            ties = sum(node.split.tied for node in self.tree.branches if node.split)
            tie = f" Ties ({ties:,} here) {TIE_RULE}." * bool(ties)
            steps.append(
                Step(
                    "all-splits",
                    "So on for all {splits}: each adds what it removes to its feature’s bar." + tie,
                    values,
                    motion=min(1.2 * len(self.removed), 10),
                )
            )
        if importance.any():
            largest = "The largest is {top}" if len(leaders) == 1 else "Tied for the lead are {top}"
            scaled = f"Scaled to sum to 1, these are the importances. {largest}: {{top_importance}}."
        else:
            scaled = "No split removed any impurity, so every importance is 0."
        steps.append(Step("scaled", scaled, values, motion=1, rest=2.5))
        if self.dataset.coefficients and len(importance) > 1:
            steps.append(Step("coefficients", self._order_caption(), values, motion=1.2, rest=4))
        return [*steps, self._uses_step(values)]

    def _order_caption(self) -> str:
        truth, importance = np.abs(self.dataset.coefficients or ()), self.tree.importances()
        pairs = truth[:, None] > truth
        total, right = int(pairs.sum()), int((pairs & (importance[:, None] > importance)).sum())
        point = "The more a feature moves {y}, the more important it comes out"
        tally = f"{right} of {total} pairs are in the right order."
        if right == total:
            return f"{point}. Here the order is exactly right."
        if right >= 0.7 * total:
            return f"{point}: broadly, not exactly. Here {tally}"
        return f"Here importance is a poor guide to how much a feature moves {{y}}: only {tally}"

    def _uses_step(self, values: dict[str, str]) -> Step:
        opening = "Importance is not a count of uses"
        if not self.counterexample:
            return Step(
                "uses",
                f"{opening}: it adds up what a feature’s splits remove.",
                values,
                motion=1.2,
                rest=4,
            )
        more, less = self.counterexample
        own = {
            "more": self.words.name(more),
            "less": self.words.name(less),
            "more_uses": counted(int(self.uses[more]), "split"),
            "less_uses": f"{self.uses[less]:,}",
        }
        return Step(
            "uses",
            f"{opening}: {{more}} has {{more_uses}} and {{less}} has {{less_uses}}, "
            "yet {more} matters more.",
            values | own,
            motion=1.2,
            rest=4,
        )

    @property
    def shows_points(self) -> bool:
        return not self.splits

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)

    def facts(self, brief: bool) -> Facts:
        truth = self.dataset.coefficients
        return super().facts(brief) | {
            "uses": by_feature(self.dataset, self.uses),
            "coefficients": by_feature(self.dataset, np.array(truth)) if truth else None,
        }
