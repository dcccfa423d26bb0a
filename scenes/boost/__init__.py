"""Gradient boosting: each small tree mends what is still wrong."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Annotated, ClassVar

from numpy.random import Generator

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.data.fitted import FittedBooster, FittedForest
from splitviz.data.request import Needs, Request
from splitviz.engine import Growth, Tree, criterion_named, grow
from splitviz.engine.boosting import boost
from splitviz.engine.validation import deal
from splitviz.lesson.by_hand import ByHand, Sheet
from splitviz.lesson.facts import Facts, dataset_facts
from splitviz.lesson.lone_leaf import pruned_away
from splitviz.lesson.model_scenes import ModelScene
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.panels.plots.territories import territory_notices
from splitviz.panels.plots.thinning import drawn_rows
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import message
from splitviz.words.notices import dealt_notice

from . import exercises, practice, replay_script, report, script, sheet_figure
from .grown import Grown
from .picture import Picture
from .replay import Replay
from .terms import Terms
from .two_stumps import TwoStumps
from .worksheet import Worksheet


class Boost(ModelScene, ByHand):
    """Fit small trees to the residuals, one after another, adding a shrunken copy of each."""

    question = message("How can small trees add up to a good model?")
    default_data = "sine"
    needs = Needs(task="regression")
    fitting_options = ("trees", "learning_rate", "test_size")
    hand_options: ClassVar[Mapping[str, object]] = {"learning_rate": practice.USUAL_RATE}
    story = practice.STORY

    trees: Annotated[int, Option("rounds of boosting", "N", least=1, most=500)] = 40
    learning_rate: Annotated[
        float, Option("the share of each tree that is added", "SHARE", least=0.0001, most=1)
    ] = 0.3
    test_size: Annotated[
        float,
        Option("the share of rows for the final test; 0 trains on all", "SHARE", least=0, most=0.9),
    ] = 0.25

    def request(self) -> Request:
        request = super().request()
        if self.class_weight:
            raise InputError(
                "Gradient boosting has no class weights. Leave out --class-weight, or use the scene forest."
            )
        return request

    def load_dataset(self) -> Dataset:
        dataset = super().load_dataset()
        ensemble = dataset.ensemble
        if dataset.model:
            raise InputError("boost replays a boosted model, and this is one tree. Use the scene grow.")
        if isinstance(ensemble, FittedForest):
            raise InputError(
                f"boost replays a boosted model, and this {ensemble.name} is a forest. Use the scene forest."
            )
        if ensemble and ensemble.oddity:
            raise InputError(
                f"With {ensemble.oddity}, this {ensemble.name} does not just add one tree after another "
                "fitted to the residuals, which is what boost shows. Use the scene predict."
            )
        return dataset

    @property
    def small_growth(self) -> Growth:
        if self.criterion not in (None, "squared_error"):
            raise InputError(
                "boost fits its trees to residuals by squared_error, "
                "whatever the target. Leave out --criterion."
            )
        return replace(self.growth, criterion=criterion_named("squared_error"))

    @cached_property
    def lesson(self) -> Grown | Replay:
        dataset, drawn = self.dataset, drawn_rows(self.dataset)
        if isinstance(booster := dataset.ensemble, FittedBooster):
            return Replay(dataset, booster.predictor, deal(len(dataset), 0, 0), drawn, booster)
        growth, parts = self.small_growth, deal(len(dataset), self.test_size, self.seed or 0)
        train = dataset.take(parts.train)
        model = boost(train.x, train.y, len(train.classes), growth, self.trees, self.learning_rate)
        return Grown(dataset, model, parts, drawn, grow(train.x, train.y, replace(self.growth, max_depth=0)))

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    @property
    def criterion_name(self) -> str:
        return "gini" if self.dataset.classes else "squared_error"

    @property
    def guessed_features(self) -> list[int]:
        return [] if self.dataset.ensemble else self.small_growth.guessed_features

    @cached_property
    def tree(self) -> Tree:
        return self.lesson.first_leaf if isinstance(self.lesson, Grown) else super().tree

    @property
    def splits(self) -> bool:
        """A fitted model's first trees may be lone leaves, as long as a later one splits."""
        return bool(self.lesson.trees[0].root.split) if isinstance(self.lesson, Grown) else super().splits

    @property
    def why_no_split(self) -> str:
        is_pruned = self.lesson.trees[0].root.pruned
        return pruned_away(self.growth.ccp_alpha) if is_pruned else super().why_no_split

    def steps(self) -> list[Step]:
        if isinstance(self.lesson, Replay):
            return replay_script.steps(self.lesson, self.terms)
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    @cached_property
    def _on_paper(self) -> TwoStumps:
        return TwoStumps(self.dataset, replace(self.small_growth, max_depth=1), self.learning_rate)

    def practice_table(self, random: Generator, rows: int | None) -> Dataset:
        return practice.table(random, rows)

    def is_friendly(self) -> bool:
        return practice.is_friendly(self._on_paper)

    def worksheet(self) -> Sheet:
        sheet = Worksheet(self._on_paper, self.words)
        return Sheet(sheet.briefing, sheet.exercises, sheet_figure.figures(self._on_paper, self.words))

    def notices(self) -> list[str]:
        notices = super().notices() + (territory_notices(self.dataset) if self.splits else [])
        if isinstance(self.lesson, Replay):
            return [replay_script.notice(self.lesson, self.terms), *notices]
        if not self.lesson.is_validated:
            return notices
        return [dealt_notice(self.lesson.parts, keyed=self.splits and self.dataset.fits_a_map), *notices]

    def outcome(self) -> list[str]:
        if isinstance(self.lesson, Replay):
            return [*super().outcome(), *report.replay_outcome(self.lesson, self.terms)]
        return report.grown_outcome(self.lesson, self.terms)

    def facts(self, brief: bool) -> Facts:
        facts = dataset_facts(self.dataset, "log_loss" if self.dataset.classes else "squared_error")
        if isinstance(self.lesson, Replay):
            return facts | report.replay_facts(self.lesson)
        return facts | report.grown_facts(self.lesson)
