"""XGBoost: the same sweep, with a score made of gradients and hessians."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.data.request import Needs
from splitviz.engine import Node, grow
from splitviz.engine.search import varies
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.facts import Facts, dataset_facts, group_facts, question_facts
from splitviz.lesson.lone_leaf import LoneLeaf, obstacle
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter, Scene
from splitviz.lesson.tree_scenes import MaxDepth
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text import counts
from splitviz.text.messages import message
from splitviz.words.notices import gap_notice

from . import exercises, script
from .figures import as_typed
from .lesson import Lesson
from .picture import Picture
from .terms import Terms


class XGBoost(DataScene):
    """Grow one tree from gradients and hessians, then see what lambda, gamma and bins do."""

    question = message("How does XGBoost grow a tree?")
    default_data = "six-points"
    needs = Needs(task="regression", empty_rows=True)

    reg_lambda: Annotated[
        float, Option("added to each leaf's hessians, to shrink its weight", "LAMBDA", "Tree", 0, 1_000_000)
    ] = 1.0
    gamma: Annotated[float, Option("the least gain for which a cut is kept", "GAIN", "Tree", 0)] = 0.0
    max_depth: MaxDepth = 2

    def load_dataset(self) -> Dataset:
        dataset = super().load_dataset()
        if len(dataset.classes) > 2:
            raise InputError(
                f"xgboost takes a number or two classes, but {dataset.target.name} has "
                f"{len(dataset.classes)} classes. Name another --y, or use the scene boost. "
                "If they are numbers, add --task regression."
            )
        return dataset

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(self.dataset, self.reg_lambda, self.gamma, self.max_depth)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    @cached_property
    def splits(self) -> bool:
        return varies(self.dataset.y) and bool(self.lesson.grown.root.split)

    @cached_property
    def _lone_leaf(self) -> LoneLeaf:
        dataset = self.dataset
        leaf = grow(dataset.x, dataset.y, replace(self.growth, max_depth=0)).root
        reason: str = message("no cut gains above 0")
        if not (varies(dataset.y) and any(map(varies, dataset.x.T))):
            reason = obstacle(self.words, self.growth, leaf.group)
        return LoneLeaf(words=self.words, leaf=leaf, reason=reason)

    def stand_in(self) -> Scene | None:
        return None if self.splits else self._lone_leaf

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    @property
    def shades_target(self) -> bool:
        return False

    def notices(self) -> list[str]:
        notices = super().notices()
        if self.splits and self.dataset.gaps.any():
            notices.append(gap_notice(self.words))
        return notices

    def summary(self) -> list[str]:
        if not self.splits:
            return [*super().summary(), f"nothing to split: {self._lone_leaf.reason}"]
        root, scan = self.lesson.first
        return [
            *super().summary(),
            f"first split {self.terms.rule(root)}, gain {self.terms.gain(scan.best_gain)}",
            f"{counts.leaves(len(self.lesson.tree.leaves))} at lambda {self.terms.reg_lambda} "
            f"and gamma {as_typed(self.gamma)}",
        ]

    def facts(self, brief: bool) -> Facts:
        lesson = self.lesson
        return dataset_facts(self.dataset, "log_loss" if self.dataset.classes else "squared_error") | {
            "reg_lambda": self.reg_lambda,
            "gamma": self.gamma,
            "start": {"score": lesson.start, "prediction": lesson.prediction()},
            "tree": self._node_facts(lesson.tree.root),
            "bins": self._bin_facts(),
        }

    def _node_facts(self, node: Node) -> Facts:
        sums = self.lesson.sums[node.id]
        facts = group_facts(node.group) | {
            "gradient": sums.g,
            "hessian": sums.h,
            "weight": node.group.value,
            "gain": node.split.gain if node.split else None,
        }
        if node.split:
            children = map(self._node_facts, self.lesson.tree.children(node))
            facts |= question_facts(self.dataset, node.split.question, children)
        return facts

    def _bin_facts(self) -> list[Facts]:
        """The exact search, which has no bins, comes first."""
        if not (self.splits and (binning := self.lesson.binning)):
            return []
        scan, name = binning.scan, self.dataset.features[binning.scan.feature].name
        searches = [
            (None, len(scan), scan.best_gain),
            *((each.bins, len(each.cuts), each.gain) for each in binning.trials),
        ]
        return [{"feature": name, "bins": bins, "cuts": cuts, "gain": gain} for bins, cuts, gain in searches]
