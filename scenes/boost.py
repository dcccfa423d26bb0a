"""Gradient boosting: each small tree mends what is still wrong."""

from dataclasses import replace
from functools import cached_property
from math import ceil
from typing import Annotated

from splitviz.data.request import Needs
from splitviz.engine import Tree, criterion_named, grow
from splitviz.engine.arrays import Ints
from splitviz.engine.boosting import Boosted, boost
from splitviz.engine.scan import no_worse
from splitviz.engine.validation import deal, first_lowest
from splitviz.errors import InputError
from splitviz.options import Option
from splitviz.panels.fit_view import has_map
from splitviz.scene import Painter
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.digits import exactly, percent
from splitviz.story.errors import ErrorWords
from splitviz.story.facts import Facts, dataset_facts, node_facts
from splitviz.story.shorten import short
from splitviz.story.words import counted
from splitviz.table_scenes import TreeScene

from .boost_picture import SLOW_ROUNDS, Picture


class Boost(TreeScene):
    """Fit small trees to the residuals, one after another, adding a shrunken copy of each."""

    question = "How can small trees add up to a good model?"
    default_data = "sine"
    needs = Needs(task="regression")

    trees: Annotated[int, Option("rounds of boosting", "N", least=1, most=500)] = 40
    learning_rate: Annotated[
        float, Option("the share of each tree that is added", "SHARE", least=0.0001, most=1)
    ] = 0.3
    test_size: Annotated[
        float, Option("the share of rows held out; 0 trains on all", "SHARE", least=0, most=0.9)
    ] = 0.25

    @cached_property
    def parts(self) -> list[Ints]:
        """The held-out rows, and the training rows."""
        n = len(self.dataset)
        return deal(n, [min(ceil(n * self.test_size - 1e-9), n - 1)], self.seed or 0)

    @cached_property
    def model(self) -> Boosted:
        if self.criterion not in (None, "squared_error"):
            raise InputError(
                "boost fits its trees to residuals by squared_error, "
                "whatever the target. Leave out --criterion."
            )
        train = self.dataset.take(self.parts[1])
        growth = replace(self.growth, criterion=criterion_named("squared_error"))
        return boost(train.x, train.y, len(train.classes), growth, self.trees, self.learning_rate)

    @property
    def criterion_name(self) -> str:
        return "gini" if self.dataset.classes else "squared_error"

    @cached_property
    def errors(self) -> dict[str, list[float]]:
        """Before any tree, then after each round."""
        test, train = map(self.dataset.take, self.parts)
        return {
            name: self.model.staged_loss(rows.x, rows.y)
            for name, rows in (("train", train), ("test", test))
            if len(rows)
        }

    @cached_property
    def error(self) -> ErrorWords:
        watched = self.errors.get("test", self.errors["train"])
        return ErrorWords(self.dataset, [watched[0], min(watched), watched[-1]], log_loss=True)

    @cached_property
    def column(self) -> int:
        """Whose residuals are shown. With more than two classes each has its own: take the commonest."""
        return int(self.model.start.argmax())

    def small_tree(self, stage: int) -> Tree:
        return self.model.stages[stage].trees[self.column]

    @cached_property
    def tree(self) -> Tree:
        """Only for when there is nothing to learn: the one leaf, from the training rows."""
        train = self.dataset.take(self.parts[1])
        return grow(train.x, train.y, replace(self.growth, max_depth=0))

    @property
    def splits(self) -> bool:
        return bool(self.small_tree(0).root.split)

    def steps(self) -> list[Step]:
        if not self.splits:
            return self.lone_leaf_steps()
        classes, error, start = (
            self.dataset.classes,
            self.error,
            self.model.loss.predictions(self.model.start[None])[0],
        )
        shown = 1 if len(classes) == 2 else self.column
        watched = self.errors.get("test", self.errors["train"])
        unit = "round" if len(classes) > 2 else "tree"
        values = {
            "start": percent(start[shown]) if classes else self.words.target_value(float(start)),
            "class": short(self.words.class_name(shown)) if classes else "",
            "rate": exactly(self.learning_rate),
            "error": error.name,
            "trees": counted(self.trees, unit),
            "first_error": error(watched[0]),
            "last_error": error(watched[-1]),
            "best_error": error(min(watched)),
            "best": counted(first_lowest(watched), unit),
        }
        if classes:
            score = "log-odds" if len(classes) == 2 else "log-shares"
            opening = (
                f"Boosting starts from the {score} alone: {{class}} has a chance of {{start}} everywhere."
            )
            residual = "A residual is what is still wrong: 1 for {class} or else 0, minus that chance."
            adding = f"Each leaf moves the {score} by a Newton step, times the learning rate, {{rate}}."
        else:
            opening = "Boosting starts with the mean, {start}. Hollow points are held out, to test it."
            opening = (
                opening
                if "test" in self.errors and has_map(self.words)
                else "Boosting starts with the mean, {start}."
            )
            residual = "Each stick is a residual: what the model still gets wrong. Give them their own panel."
            adding = (
                "Scale its predictions by {rate}, the learning rate, "
                "and add them. Overall, the sticks shorten."
            )
        captions = [
            ("Fit a small tree to the residuals." + " Each class gets its own." * (len(classes) > 2), adding),
            ("Fit a second tree to what is left.", "Scale it down, and add it too."),
        ]
        steps = [Step("start", opening, values, motion=2), Step("residuals", residual, values, motion=3)]
        for number, (fitting, added) in enumerate(captions[: min(self.trees, SLOW_ROUNDS)], 1):
            steps.append(Step(f"fit-{number}", fitting, values, motion=1.5, rest=1.5))
            steps.append(Step(f"add-{number}", added, values, motion=4.6 - 0.8 * number))
        if self.trees > SLOW_ROUNDS:
            steps.append(
                Step(
                    "more",
                    "Again and again: each tree mends what those before it left.",
                    values,
                    motion=min(1.2 * (self.trees - SLOW_ROUNDS), 11),
                )
            )
        rewinding = 1.5 * (self.kept < self.trees)
        return [*steps, Step("result", self._result(watched), values, motion=rewinding, rest=4)]

    @cached_property
    def kept(self) -> int:
        """The rounds that the clip ends on: all, unless later ones made the held-out error worse."""
        test = self.errors.get("test")
        return self.trees if not test or no_worse(test[-1], min(test)) else first_lowest(test)

    def _result(self, watched: list[float]) -> str:
        if "test" not in self.errors:
            return (
                "With {trees}, training {error} goes from {first_error} to {last_error}. "
                "No rows were held out to check it."
            )
        if not first_lowest(watched):
            return (
                "On this data boosting does not help: "
                "held-out {error} goes from {first_error} to {last_error}."
            )
        if self.kept == self.trees:
            return "With {trees}, held-out {error} falls from {first_error} to {last_error}, its lowest yet."
        return (
            "Stop at {best}: held-out {error} is {best_error} there. "
            "With {trees} it overfits, at {last_error}."
        )

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)

    def outcome(self) -> list[str]:
        ends = [f"{name} {self.error.name} {self.error(errors[-1])}" for name, errors in self.errors.items()]
        return [counted(self.trees, "round"), *ends]

    def facts(self, brief: bool) -> Facts:
        train, test, first = self.errors["train"], self.errors.get("test"), self.small_tree(0)
        return dataset_facts(self.dataset, "log_loss" if self.dataset.classes else "squared_error") | {
            "split": {"train": len(self.parts[1]), "test": len(self.parts[0])},
            "learning_rate": self.learning_rate,
            "start": {"score": self.model.start.tolist(), "train": train[0], "test": test and test[0]},
            "tree": node_facts(self.dataset, first, first.root),
            "stages": [
                {"train": train[stage], "test": test and test[stage]} for stage in range(1, len(train))
            ],
        }
