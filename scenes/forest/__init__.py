"""Random forests: many unsteady trees, averaged."""

from functools import cached_property
from typing import Annotated, Literal

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.data.fitted import FittedBooster, FittedForest
from splitviz.lesson.facts import Facts
from splitviz.lesson.forests import MaxFeatures, features_allowed
from splitviz.lesson.model_scenes import ModelScene
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.panels.plots.territories import territory_notices
from splitviz.panels.plots.thinning import drawn_rows
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text import counts
from splitviz.text.messages import message
from splitviz.words.table import Words

from . import exercises, script
from .facts import forest_facts
from .grown import Grown
from .picture import Picture
from .replayed import Replayed
from .terms import Terms

_MOST_BAGGED = 20_000_000  # rows × features × trees, in a second forest that was not asked for


class Forest(ModelScene):
    """Resample the rows, grow many different trees, and average them into a steadier model."""

    question = message("Why grow a whole forest?")
    default_data = "moons"
    fitting_options = ("trees", "max_features", "compare")

    max_depth: int = 6
    trees: Annotated[int, Option("trees in the forest", "N", least=1, most=500)] = 60
    max_features: MaxFeatures = None
    compare: Annotated[
        Literal["auto", "always", "never"],
        Option("grow a second forest, to compare bagging with fewer features; auto skips a slow one"),
    ] = "auto"

    def load_dataset(self) -> Dataset:
        dataset = super().load_dataset()
        if dataset.model:
            raise InputError(
                "forest replays a random forest or extra trees, not one tree. Use the scene grow."
            )
        if isinstance(dataset.ensemble, FittedBooster):
            raise InputError(
                f"forest replays a random forest or extra trees, and this {dataset.ensemble.name} "
                "is boosted. Use the scene boost."
            )
        return dataset

    @cached_property
    def lesson(self) -> Grown | Replayed:
        dataset = self.dataset
        if isinstance(dataset.ensemble, FittedForest):
            return Replayed(dataset, drawn_rows(dataset), dataset.ensemble)
        if self.tree.root.pruned:
            raise InputError(
                f"--ccp-alpha {self.ccp_alpha:g} prunes the tree on all rows to one leaf, "
                "which leaves none to compare the forest with. Use a smaller one."
            )
        return Grown(
            dataset,
            drawn_rows(dataset),
            growth=self.growth,
            single_tree=self.tree,
            trees_wanted=self.trees,
            features_allowed=self._features_allowed,
            seed=self.seed or 0,
            compares=self.compare != "never" and not self._why_not_compared,
        )

    @property
    def _features_allowed(self) -> int:
        return features_allowed(self.dataset, self.max_features)

    @property
    def _why_not_compared(self) -> str:
        """As far as can be told before any tree is grown."""
        count = len(self.dataset.features)
        if count == 1:
            return "with one feature, every forest is bagging"
        is_slow = self._features_allowed < count and len(self.dataset) * count * self.trees > _MOST_BAGGED
        return "bagging would be slow here (--compare always)" if is_slow and self.compare == "auto" else ""

    @cached_property
    def terms(self) -> Terms:
        def words_of(dataset: Dataset) -> Words:
            impurity = self.growth.criterion.group(dataset.y).impurity
            return Words(dataset, self.criterion_name, impurity, predictions=self.leaf_predictions)

        return Terms(self.lesson, self.words, words_of)

    @property
    def splits(self) -> bool:
        return isinstance(self.lesson, Replayed) or super().splits

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def notices(self) -> list[str]:
        notices = super().notices()
        if self.splits and self.class_weight:
            notices.append(message("A resample picks rows by those weights, and each pick counts 1."))
        if isinstance(self.lesson, Replayed) and self.lesson.stands_apart:
            notices.append(
                message("A tree’s counts are of the rows supplied; its predictions are the model’s own.")
            )
        return notices + (territory_notices(self.dataset) if self.splits else [])

    def outcome(self) -> list[str]:
        lesson, error = self.lesson, self.terms.error
        phrases: list[str] = super().outcome() if isinstance(lesson, Replayed) else [counts.trees(self.trees)]
        if (final := lesson.scores.error) is not None:
            score = f"{error.name} {error(final)}"
            phrases.append(f"out-of-bag {score}" if lesson.is_out_of_bag else f"{score} on the rows supplied")
        if comparison := lesson.comparison:
            bagging, fewer = (error(side.error) for side in comparison.sides)
            phrases.append(f"bagging {bagging} against {fewer} with fewer features")
        elif isinstance(lesson, Grown) and self.compare != "never":
            phrases.append(f"no comparison: {self._why_not_compared or 'too little was left out to measure'}")
        return phrases

    def facts(self, brief: bool) -> Facts:
        return super().facts(brief) | forest_facts(self.lesson, brief)
