"""Feature importance: what each feature's splits earn, in a tree, a forest or a boosted model."""

from functools import cached_property
from typing import Annotated

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.request import Needs, Request
from splitviz.engine.forest import bootstrap, grow_trees
from splitviz.lesson.facts import Facts, by_feature, node_facts
from splitviz.lesson.forests import MaxFeatures, features_allowed
from splitviz.lesson.model_scenes import ModelScene
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.panels.plots.key import Key, target_key
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text import counts
from splitviz.text.messages import message
from splitviz.text.numbers import whole

from . import exercises, script
from .drawn_tree import DrawnTree, of_fitted
from .ensemble import Ensemble
from .lesson import Lesson
from .picture import Picture
from .terms import Terms


class Importance(ModelScene):
    """Credit each split's removed impurity to its feature, and see why that is not a count of uses."""

    default_data = "linear"
    needs = Needs(usual=None)
    shows_importances = True
    needs_gap_notice = False
    fitting_options = ("trees", "max_features")

    max_depth: int = 10
    min_samples_leaf: int = 10
    trees: Annotated[int, Option("average over a forest of this many trees", "N", least=1, most=500)] = 1
    max_features: MaxFeatures = None

    @property
    def question(self) -> str:
        if self.lesson.booster:
            return message("Which features matter to a boosted model?")
        if self.lesson.ensemble:
            return message("Which features matter to a forest?")
        return message("Which features matter to a tree?")

    def request(self) -> Request:
        request = super().request()
        if self.max_features and self.trees == 1:
            raise InputError("--max-features is for a forest. Add --trees, with 2 or more.")
        return request

    @property
    def features_allowed(self) -> int:
        return features_allowed(self.dataset, self.max_features)

    @property
    def grows_forest(self) -> bool:
        return self.trees > 1 and self.splits

    @cached_property
    def lesson(self) -> Lesson:
        dataset = self.dataset
        if dataset.ensemble and self.splits:  # which refuses a model with no split
            ensemble = Ensemble.of_fitted(dataset.ensemble)
            return Lesson(dataset, of_fitted(dataset, ensemble.first), ensemble)
        if self.grows_forest:
            return self._forest_lesson()
        return Lesson(dataset, DrawnTree(dataset, self.tree, self.criterion_name))

    def _forest_lesson(self) -> Lesson:
        dataset, growth, seed = self.dataset, self.growth, self.seed or 0
        grown = grow_trees(dataset.x, dataset.y, growth, self.trees, self.features_allowed, seed)
        forest = Ensemble([tree for tree, _ in grown], is_forest=True)
        if not any(tree.root.split for tree in forest.trees):
            raise InputError(
                f"None of the {self.trees} trees has a split, so there is nothing to credit. "
                "Raise --trees, or lower --min-samples-leaf."
            )
        rows = bootstrap(len(dataset), seed, forest.first, growth.weights(dataset.y))
        drawn = DrawnTree(dataset, forest.trees[forest.first], self.criterion_name, rows)
        return Lesson(dataset, drawn, forest)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def colour_key(self, page: Page, box: Box) -> Key:
        """A booster's rows are shaded by their residuals."""
        if self.lesson.booster:
            return target_key(page, box, self.terms.words, self.shades_target)
        return super().colour_key(page, box)

    def notices(self) -> list[str]:
        return [*self._own_notices(), *super().notices()]

    def _own_notices(self) -> list[str]:
        if self.dataset.ensemble and self.lesson.drawn.resample is None:
            own = message("The predictions and the credit are the model’s own record.")
            if self.lesson.booster:
                own = message("The leaves’ steps and the credit are the model’s own record.")
            return [message("On show: the {rows} supplied.", rows=counts.rows(len(self.dataset))), own]
        if self.model is not None or not self.splits:
            return []
        notices: list[str] = []
        if self.min_samples_leaf > 1:  # its own default gives another tree than the other lessons' would
            notices.append(
                message("Each leaf keeps at least {rows}.", rows=counts.rows(self.min_samples_leaf))
            )
        if self.grows_forest and self.features_allowed < (count := len(self.dataset.features)):
            notices.append(
                message(
                    "Each split may use a random {allowed} of the {features}.",
                    allowed=whole(self.features_allowed),
                    features=counts.features(count),
                )
            )
        if self.grows_forest and self.class_weight:
            notices.append(message("A resample picks rows by the classes’ weights, and each pick counts 1."))
        return notices

    def outcome(self) -> list[str]:
        lesson, terms = self.lesson, self.terms
        if not lesson.ensemble:
            return super().outcome()
        model = super().outcome() if self.dataset.ensemble else [f"a forest of {counts.trees(self.trees)}"]
        top = f"{terms.named(lesson.leaders)} ({terms.share(float(lesson.importances.max()))})"
        return [*model, f"{lesson.kind} importance is largest for {top}"]

    def facts(self, brief: bool) -> Facts:
        lesson, truth = self.lesson, self.dataset.coefficients
        facts = super().facts(brief) | {
            "importances": by_feature(self.dataset, lesson.importances),
            "importance_kind": lesson.kind,
            "uses": by_feature(self.dataset, lesson.uses),
            "coefficients": by_feature(self.dataset, np.array(truth)) if truth else None,
        }
        if self.grows_forest:
            facts["tree"] = node_facts(self.dataset, lesson.tree, lesson.tree.root)
            facts["max_features"] = self.features_allowed
        if forest := lesson.averaged:
            facts["spread"] = {
                feature.name: {
                    "min": shares.min().item(),
                    "max": shares.max().item(),
                    "std": shares.std().item(),
                }
                for feature, shares in zip(self.dataset.features, forest.amounts.T, strict=True)
            }
        if lesson.ensemble and lesson.has_average_gains:
            facts["gain_per_use"] = by_feature(self.dataset, lesson.ensemble.by_library)
        return facts
