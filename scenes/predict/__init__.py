"""Using a tree: one row's way down, then everyone's."""

from functools import cached_property
from typing import Annotated

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.typed import parse_point
from splitviz.lesson.facts import Facts, rows_facts, value_facts
from splitviz.lesson.model_scenes import ModelScene
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text.messages import message
from splitviz.words.table import Words

from . import script
from .lesson import Lesson, typical_row
from .picture import Picture
from .terms import Terms


class Predict(ModelScene):
    """Follow one row down the tree to its prediction, then pour all the rows through."""

    question = message("How does a tree make a prediction?")
    default_data = "penguins"
    needs_gap_notice = False  # its branches say where a gap goes

    point: Annotated[
        object, Option("the row to follow (default: a typical one)", '"x1=1,x2=2"', takes_table=True)
    ] = None

    @cached_property
    def lesson(self) -> Lesson:
        dataset = self.dataset
        if self.point is None:
            place = typical_row(dataset, self.tree)
            return Lesson(dataset, self.tree, np.array(dataset.x[place]), float(dataset.y[place]))
        given = parse_point(dataset, self.point)
        row = np.array(
            [given.get(feature, np.nan) for feature in range(len(dataset.features))], dtype=np.float64
        )
        lesson = Lesson(dataset, self.tree, row, truth=None)
        for feature in lesson.features_shown:
            if feature not in given:
                column = dataset.features[feature].name
                raise InputError(
                    f'--point needs a value for {column} too: add ",{column}=VALUE", or ",{column}=missing".'
                )
        return lesson

    @cached_property
    def words(self) -> Words:
        lesson = self.lesson
        shown = [*self.leaf_predictions, lesson.leaf.group.prediction]
        if lesson.truth is not None:
            shown.append(lesson.truth)
        row = {feature: float(lesson.row[feature]) for feature in lesson.features_shown}
        return Words(self.dataset, self.criterion_name, self.tree.root.group.impurity, row, shown)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def facts(self, brief: bool) -> Facts:
        names, classes = [feature.name for feature in self.dataset.features], self.dataset.written_classes
        row, prediction = self.lesson.row.tolist(), self.lesson.leaf.group.prediction
        values = zip(self.dataset.features, row, strict=True)
        return super().facts(brief) | {
            "point": {feature.name: value_facts(feature, value) for feature, value in values},
            "path": [
                {"feature": names[asked.feature], "rule": str(asked.rule), "answer": str(asked.answer)}
                for asked in self.terms.questions
            ],
            "leaf": rows_facts(self.dataset, self.lesson.leaf),
            "prediction": classes[int(prediction)] if classes else prediction,
        }
