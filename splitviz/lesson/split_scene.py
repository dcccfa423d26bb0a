"""The base class of lessons about choosing splits."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, Literal

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.data.fitted import FittedForest
from splitviz.data.names import some_of
from splitviz.data.request import Preference, Request
from splitviz.data.typed import mentions
from splitviz.engine import Growth, Tree, grow
from splitviz.engine.criteria import FOR_CLASSES, FOR_NUMBERS
from splitviz.engine.subsets import MOST_TRIED_IN_FULL
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.facts import Facts, tree_facts
from splitviz.lesson.lone_leaf import LoneLeaf, obstacle, pruned_away
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Scene
from splitviz.words.notices import (
    gap_notice,
    guessed_notice,
)
from splitviz.words.table import Words

CriterionName = Literal["squared_error", "absolute_error", "gini", "entropy", "misclassification"]
_READABLE_DEPTH = 3


class SplitScene(DataScene):
    """A lesson about choosing splits."""

    criterion: Annotated[
        CriterionName | None,
        Option("the impurity (default: squared_error, or gini for classes)", "NAME", "Tree"),
    ] = None
    min_samples_leaf: Annotated[int, Option("the fewest rows in a leaf", "N", "Tree", 1)] = 1
    categories: Annotated[
        Literal["subsets", "one-hot"],
        Option("ask of a text column for any subset, or for one value", group="Tree"),
    ] = "subsets"

    @property
    def typed_cuts(self) -> tuple[str, ...]:
        """Cuts that the user gave. They decide which features are shown."""
        return ()

    def request(self) -> Request:
        mentioned, one_hot = mentions(self.typed_cuts, self.label), self.categories == "one-hot"
        preference = Preference(mentioned, self.criterion, self.min_samples_leaf, one_hot)
        return replace(super().request(), preference=preference)

    @property
    def criterion_name(self) -> str:
        return self.criterion_for(self.dataset)

    def criterion_for(self, dataset: Dataset) -> str:
        if dataset.model:
            return dataset.model.criterion
        if isinstance(dataset.ensemble, FittedForest):
            return dataset.ensemble.criterion
        suitable = list(FOR_CLASSES if dataset.classes else FOR_NUMBERS)
        if self.criterion and self.criterion not in suitable:
            raise InputError(
                f"--criterion {self.criterion} does not suit {dataset.task} "
                f"of {dataset.target.name}. Choose {' or '.join(suitable)}, or change --task."
            )
        return self.criterion or suitable[0]

    @property
    def growth(self) -> Growth:
        one_hot = self.categories == "one-hot"
        return replace(super().growth, max_depth=1, min_samples_leaf=self.min_samples_leaf, one_hot=one_hot)

    @property
    def needs_gap_notice(self) -> bool:
        """Whether some step writes out a question, and none tells where a gap goes."""
        return True

    @property
    def guessed_features(self) -> list[int]:
        """Those with too many values for the best subset to be certain."""
        return [] if self.dataset.model or self.dataset.ensemble else self.growth.guessed_features

    def notices(self) -> list[str]:
        notices = super().notices()
        if self.dataset.gaps.any() and self.splits and self.needs_gap_notice:
            notices.append(gap_notice(self.words))
        if self.guessed_features:
            notices.append(guessed_notice(self.words, self.guessed_features))
        return notices

    @cached_property
    def tree(self) -> Tree:
        dataset = self.dataset
        return dataset.model.tree if dataset.model else grow(dataset.x, dataset.y, self.growth)

    @property
    def leaf_predictions(self) -> list[float]:
        """Of as many leaves as can be read side by side."""
        return [leaf.group.prediction for leaf in self.tree.to_depth(_READABLE_DEPTH).leaves]

    @cached_property
    def words(self) -> Words:
        impurity = self.growth.criterion.group(self.dataset.y).impurity
        return Words(self.dataset, self.criterion_name, impurity, predictions=self.leaf_predictions)

    @property
    def splits(self) -> bool:
        """Whether there is a lesson to give. If not, its steps and painter are never asked for."""
        return bool(self.tree.root.split)

    @property
    def why_no_split(self) -> str:
        if self.tree.root.pruned:
            return pruned_away(self.growth.ccp_alpha)
        return obstacle(self.words, self.growth, self.tree.root.group)

    def stand_in(self) -> Scene | None:
        if self.splits:
            return None
        return LoneLeaf(words=self.words, leaf=self.tree.root, reason=self.why_no_split)

    def facts(self, brief: bool) -> Facts:
        facts = super().facts(brief) | tree_facts(self.dataset, self.tree)
        facts["notes"] += self._guess_notes()
        return facts

    def _guess_notes(self) -> list[str]:
        names = [self.dataset.features[feature].name for feature in self.guessed_features]
        if not names:
            return []
        return [f"searched {some_of(names)} by a heuristic, having over {MOST_TRIED_IN_FULL} values"]

    def summary(self) -> list[str]:
        outcome = self.outcome() if self.splits else [f"nothing to split: {self.why_no_split}"]
        return [*super().summary(), *self._guess_notes(), *outcome]

    def outcome(self) -> list[str]:
        """The summary's phrases for what was learnt."""
        tree = self.tree
        assert tree.root.split
        rule = self.words.rule(tree.root.split.question)
        if tree.depth == 1:
            return [f"split {rule}"]
        return [f"first split {rule}", f"{len(tree.leaves):,} leaves, depth {tree.depth}"]
