"""The base classes of lessons that can show a model fitted elsewhere in place of their own."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, ClassVar

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.data.fitted import FittedBooster
from splitviz.data.models.members import with_one_tree
from splitviz.data.request import Request
from splitviz.engine import Tree
from splitviz.lesson.facts import Facts, dataset_facts, ensemble_facts
from splitviz.lesson.options import Option
from splitviz.lesson.tree_scenes import TreeScene
from splitviz.text import counts
from splitviz.words.model_notices import member_notices, model_notices, pipeline_notices
from splitviz.words.table import Words

_GROWTH_OPTIONS = (
    "criterion",
    "categories",
    "max_depth",
    "min_samples_leaf",
    "min_samples_split",
    "max_leaf_nodes",
    "ccp_alpha",
    "class_weight",
)


class ModelScene(TreeScene):
    """A lesson that takes any fitted model: its dataset then has either a `model` or an `ensemble`."""

    fitting_options: ClassVar[tuple[str, ...]] = ()  # its own options that a fitted model leaves no use for
    shows_importances: ClassVar[bool] = False  # of a model's own record, besides its predictions

    model: Annotated[object, Option("a fitted model to replay", python_only=True)] = None

    def request(self) -> Request:
        if self.model is None:
            return super().request()
        for name in (*_GROWTH_OPTIONS, *self.fitting_options):
            if getattr(self, name) != getattr(type(self), name):
                raise InputError(
                    f"A model is replayed as it was fitted, so {name} has no effect. Leave it out."
                )
        return replace(super().request(), data=self.data, model=self.model)

    @cached_property
    def tree(self) -> Tree:
        """Of an ensemble, the first tree that splits, if any does."""
        if not self.dataset.ensemble:
            return super().tree
        trees = self.dataset.ensemble.predictor.trees
        first = next((index for index, tree in enumerate(trees) if tree.root.split), None)
        if first is None:
            raise InputError(
                f"No tree of this {self.dataset.ensemble.name} has a split, so there is nothing to show. "
                "Fit it on more rows, or let its leaves be smaller."
            )
        return trees[first]

    @property
    def leaf_predictions(self) -> list[float]:
        """A booster's leaves hold steps, which are not in the target's terms."""
        return [] if isinstance(self.dataset.ensemble, FittedBooster) else super().leaf_predictions

    def notices(self) -> list[str]:
        return [
            *super().notices(),
            *pipeline_notices(self.dataset),
            *model_notices(self.dataset, self.shows_importances),
        ]

    def facts(self, brief: bool) -> Facts:
        if not self.dataset.ensemble:
            return super().facts(brief)
        return dataset_facts(self.dataset, self.criterion_name) | ensemble_facts(self.dataset)

    def outcome(self) -> list[str]:
        if not (ensemble := self.dataset.ensemble):
            return super().outcome()
        return [f"{ensemble.name} of {counts.trees(len(ensemble.predictor.trees))}"]


class ReplayScene(ModelScene):
    """A lesson about one tree, which may be a fitted model or one tree of it."""

    tree_index: Annotated[
        int | None, Option("which of a model's trees, from 0", least=0, python_only=True, name="tree")
    ] = None

    @cached_property
    def _whole(self) -> Dataset:
        """Before one tree is picked."""
        return super().load_dataset()

    def load_dataset(self) -> Dataset:
        ensemble, index = self._whole.ensemble, self.tree_index
        if not ensemble:
            if index is not None and (index > 0 or not self._whole.model):
                raise InputError("tree picks one tree of a fitted forest or boosted model. Leave it out.")
            return self._whole
        count = len(ensemble.predictor.trees)
        if index is None or index >= count:
            raise InputError(
                f"This scene shows one tree, and the {ensemble.name} has {count:,}. "
                f"Pick one with tree=N, from 0 to {count - 1}."
            )
        return with_one_tree(self._whole, index)

    def names(self) -> list[str]:
        """A notice names the target that a booster's residuals are of."""
        return [*super().names(), *self._whole.classes, self._whole.target.label]

    def notices(self) -> list[str]:
        if not self._whole.ensemble:
            return super().notices()
        words = Words(self._whole, self.criterion_for(self._whole), root_impurity=1.0)  # for its names alone
        return [*member_notices(words, self.tree_index or 0), *super().notices()]
