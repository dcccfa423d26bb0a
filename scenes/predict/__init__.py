"""Using a tree, or many: one row's way down to its prediction."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar

import numpy as np
from numpy.random import Generator

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.data.fitted import Ensemble, FittedBooster
from splitviz.data.names import some_of
from splitviz.data.typed import parse_point
from splitviz.engine.arrays import Floats
from splitviz.engine.criteria import FOR_CLASSES
from splitviz.lesson.by_hand import ByHand, Sheet
from splitviz.lesson.facts import Facts
from splitviz.lesson.model_scenes import ModelScene
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.panels.trees.paper_tree import check_fits
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import message
from splitviz.words.given_tree import GivenTree
from splitviz.words.table import Words

from . import exercises, json_facts, practice, script
from .ensemble import exercises as ensemble_exercises
from .ensemble import script as ensemble_script
from .ensemble.lesson import EnsembleLesson, central_row
from .ensemble.picture import EnsemblePicture
from .ensemble.terms import EnsembleTerms
from .lesson import Lesson, typical_row
from .picture import Picture
from .terms import Terms
from .worksheet import Worksheet


class Predict(ModelScene, ByHand):
    """Follow one row down the tree to its prediction, then pour all the rows through."""

    default_data = "penguins"
    needs_gap_notice = False  # a tree's branches say where a gap goes
    hand_options: ClassVar[Mapping[str, object]] = {"criterion": None, "max_depth": 2}
    story = practice.STORY

    point: Annotated[
        object, Option("the row to follow (default: a typical one)", '"x1=1,x2=2"', takes_table=True)
    ] = None

    @property
    def question(self) -> str:
        if self.model is None or not self.dataset.ensemble:
            return message("How does a tree make a prediction?")
        if isinstance(self.dataset.ensemble, FittedBooster):
            return message("How do boosted trees make a prediction?")
        return message("How does a forest make a prediction?")

    @property
    def shows_points(self) -> bool:
        return not self.dataset.ensemble

    @property
    def shades_target(self) -> bool:
        return super().shades_target and not self.dataset.ensemble

    @cached_property
    def lesson(self) -> Lesson | EnsembleLesson:
        dataset = self.dataset
        if dataset.ensemble:
            return self._ensemble_lesson(dataset.ensemble)
        if self.point is None:
            place = typical_row(dataset, self.tree)
            return Lesson(dataset, self.tree, np.array(dataset.x[place]), float(dataset.y[place]))
        row, known = self._typed_row()
        lesson = Lesson(dataset, self.tree, row, truth=None)
        self._require([feature for feature in lesson.features_shown if feature not in known][:1])
        return lesson

    def _ensemble_lesson(self, ensemble: Ensemble) -> EnsembleLesson:
        dataset = self.dataset
        if self.point is None:
            place, known = central_row(dataset, ensemble), tuple(range(len(dataset.features)))
            return EnsembleLesson(
                dataset, ensemble, np.array(dataset.x[place]), float(dataset.y[place]), known
            )
        row, known = self._typed_row()
        lesson = EnsembleLesson(dataset, ensemble, row, None, known)
        self._require(lesson.lacking)
        return lesson

    def _typed_row(self) -> tuple[Floats, tuple[int, ...]]:
        """The row, and the features that it was given."""
        given, row = parse_point(self.dataset, self.point), np.full(len(self.dataset.features), np.nan)
        row[list(given)] = list(given.values())
        return row, tuple(sorted(given))

    def _require(self, features: Sequence[int]) -> None:
        if columns := [self.dataset.features[feature].name for feature in features]:
            raise InputError(
                f"--point needs a value for {some_of(columns)} too: "
                f'add ",{columns[0]}=VALUE", or ",{columns[0]}=missing".'
            )

    @cached_property
    def words(self) -> Words:
        lesson, truth = self.lesson, [] if self.lesson.truth is None else [self.lesson.truth]
        if isinstance(lesson, EnsembleLesson):
            features, shown = list(lesson.known), [lesson.prediction]
        else:
            features, shown = lesson.features_shown, [*self.leaf_predictions, lesson.leaf.group.prediction]
        row = {feature: float(lesson.row[feature]) for feature in features}
        return Words(self.dataset, self.criterion_name, self.tree.root.group.impurity, row, [*shown, *truth])

    @cached_property
    def terms(self) -> Terms | EnsembleTerms:
        if isinstance(self.lesson, EnsembleLesson):
            return EnsembleTerms(self.lesson, self.words)
        return Terms(self.lesson, self.words)

    def steps(self) -> list[Step]:
        terms = self.terms
        if isinstance(terms, EnsembleTerms):
            return ensemble_script.steps(terms.lesson, terms)
        return script.steps(terms.lesson, terms)

    def quiz(self) -> list[Ask]:
        terms = self.terms
        if isinstance(terms, EnsembleTerms):
            return ensemble_exercises.quiz(terms.lesson, terms)
        return exercises.quiz(terms.lesson, terms)

    def painter(self, page: Page) -> Painter:
        terms = self.terms
        if isinstance(terms, EnsembleTerms):
            return EnsemblePicture(terms.lesson, terms, page).paint
        return Picture(terms.lesson, terms, page).paint

    def practice_table(self, random: Generator, rows: int | None) -> Dataset:
        return practice.deliveries(random, rows or practice.USUAL_ROWS, self.criterion in FOR_CLASSES)

    def is_friendly(self) -> bool:
        return practice.is_friendly(self.dataset, self.tree, self.max_depth)

    def worksheet(self) -> Sheet:
        if not self.splits:
            raise InputError(f"There is nothing to split: {self.why_no_split}. Use another table.")
        check_fits(self.tree, "--max-depth")
        given = GivenTree(self.tree, self.words)
        return Worksheet(given).sheet()

    def notices(self) -> list[str]:
        notices = super().notices()
        if isinstance(self.lesson, EnsembleLesson) and self.lesson.shows_a_gap:
            notices.append(message("A missing value answers “no”, unless the question says “or missing”."))
        return notices

    def facts(self, brief: bool) -> Facts:
        terms = self.terms
        if isinstance(terms, EnsembleTerms):
            return super().facts(brief) | json_facts.of_ensemble(terms.lesson, terms)
        return super().facts(brief) | json_facts.of_tree(terms.lesson, terms)
