"""The measures of impurity, and when they disagree."""

from functools import cached_property

from splitviz.base.errors import InputError
from splitviz.data.request import Needs
from splitviz.engine import Scan
from splitviz.lesson.facts import Facts, cut_facts, value_facts
from splitviz.lesson.scene import Painter
from splitviz.lesson.split_scene import SplitScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import message

from . import exercises, script
from .lesson import Lesson
from .picture import Picture
from .terms import Terms


class Criteria(SplitScene):
    """Score one sweep by each measure of impurity, and see where they disagree."""

    question = message("Does the measure of impurity matter?")
    default_data = "three-groups"
    needs = Needs(most=1, usual=1, rival_cuts=True)

    @cached_property
    def lesson(self) -> Lesson:
        if self.criterion:
            raise InputError(
                "This scene compares every criterion that suits the target. Leave out --criterion."
            )
        return Lesson(self.dataset, self.growth)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def notices(self) -> list[str]:
        if not (self.splits and len(self.lesson.lineup.order) > 2):
            return super().notices()
        lined_up = message(
            "The values of {x} are lined up to suit {impurity}, and only cuts along that line are scored.",
            x=self.words.name(0),
            impurity=self.words.impurity_name,
        )
        return [*super().notices(), lined_up]

    def outcome(self) -> list[str]:
        phrases = []
        for name, scan in self.lesson.scans.items():
            phrase = f"{name} picks {self.terms.best_rule(scan)}"
            phrases.append(f"{phrase} (a tie)" if scan.tied else phrase)
        return phrases

    def facts(self, brief: bool) -> Facts:
        if not self.splits:
            return super().facts(brief)
        lesson, dataset = self.lesson, self.dataset

        def winners(scans: dict[str, Scan]) -> list[Facts]:
            return [
                {
                    "criterion": name,
                    "tied": scan.tied,
                    **cut_facts(dataset, lesson.lineup.cut(scan[scan.best])),
                }
                for name, scan in scans.items()
            ]

        facts = super().facts(brief) | {"winners": winners(lesson.scans)}
        if not self.dataset.classes:
            row = lesson.outlier_row
            facts["outlier"] = {
                "x": value_facts(dataset.features[0], float(dataset.x[row, 0])),
                "from": float(self.dataset.y[row]),
                "to": float(lesson.with_outlier.y[row]),
            }
            facts["winners_with_outlier"] = winners(lesson.outlier_scans)
        if not brief:
            facts["scans"] = {
                name: [cut_facts(dataset, lesson.lineup.cut(each)) for each in scan]
                for name, scan in lesson.scans.items()
            }
        return facts
