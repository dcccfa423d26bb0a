"""What a tree does with a gap."""

from functools import cached_property
from math import nan

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.data.request import Needs
from splitviz.engine import Growth, criterion_named
from splitviz.lesson.facts import Facts, by_feature, cut_facts, group_facts
from splitviz.lesson.scene import Painter
from splitviz.lesson.split_scene import SplitScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text import counts
from splitviz.text.messages import message
from splitviz.words.table import Words

from . import exercises, script
from .choice import narrowed, taught_feature
from .lesson import Lesson, gap_leaf, gap_side
from .picture import Picture
from .terms import Terms


class Missing(SplitScene):
    """Try the rows with a gap on each side of a split, and keep the better side."""

    question = message("What does a tree do with a gap?")
    default_data = "loans"
    needs = Needs(usual=None, empty_rows=True)
    needs_gap_notice = False

    @cached_property
    def table(self) -> Dataset:
        """With every feature, since a gap in any of them would cost a row."""
        if self.gaps == "drop":
            raise InputError("This lesson is about the rows that --gaps drop removes. Leave that option out.")
        return self.load_dataset()

    @cached_property
    def dataset(self) -> Dataset:
        table, one_hot = self.table, self.categories == "one-hot"
        criterion = criterion_named(self.criterion_for(table), len(table.classes))
        growth = Growth(criterion, min_samples_leaf=self.min_samples_leaf, texts=table.texts, one_hot=one_hot)
        return narrowed(table, taught_feature(table, growth))

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(self.table, self.dataset, self.growth, self.tree)

    @cached_property
    def words(self) -> Words:
        predictions = self.leaf_predictions
        if self.splits and self.lesson.without_gaps:
            predictions += [side.prediction for side in self.lesson.without_gaps.sides]
        new_row = {0: nan}
        return Words(self.dataset, self.criterion_name, self.tree.root.group.impurity, new_row, predictions)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def names(self) -> list[str]:
        values = [text for feature in self.table.features for text in (feature.label, *feature.categories)]
        return [*super().names(), *values]

    def name_groups(self) -> list[list[str]]:
        return self.table.name_groups()

    def outcome(self) -> list[str]:
        lesson, name = self.lesson, self.dataset.features[0].name
        if lesson.has_gaps:
            rows = counts.rows(lesson.contrast.gaps.n)
            found = f"{rows} with a gap in {name}, placed {lesson.winner.way.value}"
        else:
            found = f"no gaps in {name if len(self.table.features) == 1 else 'any feature'}"
        return [found, *super().outcome()]

    def facts(self, brief: bool) -> Facts:
        facts, dataset = super().facts(brief), self.dataset
        facts["gaps"] = {name: gaps for name, gaps in by_feature(self.table, self.table.gaps).items() if gaps}
        if not self.splits:
            return facts
        lesson = self.lesson
        prediction = gap_leaf(lesson.winner.cut).prediction
        facts["new_gap"] = {
            "side": ("left", "right")[gap_side(lesson.winner.cut)],
            "prediction": dataset.written_classes[int(prediction)] if dataset.classes else prediction,
        }
        return facts | self._gap_facts() if lesson.has_gaps else facts

    def _gap_facts(self) -> Facts:
        lesson, dataset = self.lesson, self.dataset
        kept = None if lesson.is_incomplete.all() else group_facts(lesson.dropping.rest)
        return {
            "dropping": {"rows": int(lesson.is_incomplete.sum()), "kept": kept},
            "known": group_facts(lesson.contrast.rest),
            "unknown": group_facts(lesson.contrast.gaps),
            "informative": lesson.contrast.is_informative,
            "ways": [
                {"way": way.value} | cut_facts(dataset, each.cut) for way, each in lesson.finalists.items()
            ],
            "winner": lesson.winner.way.value,
            "without_gaps": lesson.without_gaps and cut_facts(dataset, lesson.without_gaps),
        }
