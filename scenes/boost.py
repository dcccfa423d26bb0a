"""Gradient boosting: each small tree mends what is still wrong."""

from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Annotated

from splitviz.base.errors import InputError
from splitviz.data.request import Needs
from splitviz.engine import Tree, criterion_named, grow
from splitviz.engine.boosting import Boosted, boost
from splitviz.engine.scan import TIE, no_worse
from splitviz.engine.validation import Parts, deal, first_lowest, is_clear_gain
from splitviz.lesson.facts import Facts, dataset_facts, node_facts
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import TreeScene
from splitviz.panels.fit_view import has_map
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text.digits import exactly, percent
from splitviz.words.errors import ErrorWords, is_clearly_worse
from splitviz.words.notices import dealt_notice
from splitviz.words.table import counted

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
        float,
        Option("the share of rows for the final test; 0 trains on all", "SHARE", least=0, most=0.9),
    ] = 0.25

    @cached_property
    def parts(self) -> Parts:
        return deal(len(self.dataset), self.test_size, self.seed or 0)

    @cached_property
    def model(self) -> Boosted:
        if self.criterion not in (None, "squared_error"):
            raise InputError(
                "boost fits its trees to residuals by squared_error, "
                "whatever the target. Leave out --criterion."
            )
        train = self.dataset.take(self.parts.train)
        growth = replace(self.growth, criterion=criterion_named("squared_error"))
        return boost(train.x, train.y, len(train.classes), growth, self.trees, self.learning_rate)

    @property
    def criterion_name(self) -> str:
        return "gini" if self.dataset.classes else "squared_error"

    @cached_property
    def errors(self) -> dict[str, list[float]]:
        """For each part that has rows: before any tree, then after each round."""
        x, y = self.dataset.x, self.dataset.y
        return {
            part: self.model.staged_loss(x[rows], y[rows])
            for part, rows in vars(self.parts).items()
            if len(rows)
        }

    @property
    def is_validated(self) -> bool:
        return "validation" in self.errors

    @property
    def watched(self) -> list[float]:
        return self.errors["validation" if self.is_validated else "train"]

    @cached_property
    def best(self) -> int:
        """The fewest rounds with the lowest validation error. With nothing to choose by, all of them."""
        return first_lowest(self.watched) if self.is_validated else self.trees

    @cached_property
    def overfits(self) -> bool:
        return is_clearly_worse(self.watched[-1], self.watched[self.best], self.watched[0])

    @cached_property
    def passes_test(self) -> bool:
        """Whether the rounds kept are clearly better than none on the test rows."""
        test = self.dataset.take(self.parts.test)
        start = next(self.model.staged_scores(test.x))
        kept = next(islice(self.model.staged_scores(test.x), self.best, None))
        return is_clear_gain(self.model.loss.each(test.y, start), self.model.loss.each(test.y, kept))

    @cached_property
    def shortened(self) -> list[int]:
        """The rounds, counted from 1, whose full step would have raised the training loss."""
        return [number for number, stage in enumerate(self.model.stages, 1) if stage.share < 1]

    def mends(self, number: int) -> bool:
        """Whether a round lowers the training error by more than rounding could."""
        train = self.errors["train"]
        return train[number - 1] - train[number] > TIE * train[0]

    @cached_property
    def error(self) -> ErrorWords:
        compared = [[errors[0], errors[self.best]] for errors in self.errors.values()]
        compared.append(self.errors["train"][:2])
        if self.overfits:
            compared.append([self.watched[self.best], self.watched[-1]])
        scale = self.watched[0] or self.errors["train"][0]
        return ErrorWords(self.dataset, scale, *compared, log_loss=True)

    @property
    def round_name(self) -> str:
        return "round" if len(self.dataset.classes) > 2 else "tree"

    @cached_property
    def column(self) -> int:
        """Whose residuals are shown. With more than two classes each has its own: take the commonest."""
        return int(self.model.start.argmax())

    @property
    def scored_class(self) -> int:
        """The class of that column. Of two, the score is the second's."""
        return 1 if len(self.dataset.classes) == 2 else self.column

    def small_tree(self, stage: int) -> Tree:
        return self.model.stages[stage].trees[self.column]

    @cached_property
    def tree(self) -> Tree:
        """Only for when there is nothing to learn: the one leaf, from the training rows."""
        train = self.dataset.take(self.parts.train)
        return grow(train.x, train.y, replace(self.growth, max_depth=0))

    @property
    def splits(self) -> bool:
        return bool(self.small_tree(0).root.split)

    def steps(self) -> list[Step]:
        if not self.splits:
            return self.lone_leaf_steps()
        values = self._values()
        opening = "Boosting starts with the training rows’ mean, {start}."
        residual = "Each stick is a residual: what the model still gets wrong. Give them their own panel."
        if self.dataset.classes:
            opening = (
                "Boosting starts from the training shares: {class} has a chance p of {start} everywhere."
            )
            residual = "A residual is what is still wrong: 1 for {class} or else 0, minus that chance."
        fitting = ["Fit a small tree to the residuals.", "Fit a second tree to what is left."]
        if len(self.dataset.classes) > 2:
            fitting[0] += " Each class gets its own."
        steps = [Step("start", opening, values, motion=2), Step("residuals", residual, values, motion=3)]
        for number in range(1, min(self.trees, SLOW_ROUNDS) + 1):
            steps.append(Step(f"fit-{number}", fitting[number - 1], values, motion=1.5, rest=1.5))
            steps.append(Step(f"add-{number}", self._add_caption(number), values, motion=4.6 - 0.8 * number))
        if self.trees > SLOW_ROUNDS:
            motion = min(1.2 * (self.trees - SLOW_ROUNDS), 11)
            steps.append(Step("more", self._more_caption(), values, motion=motion))
        if not self.is_validated:
            return [*steps, Step("result", self._unchecked_caption(), values, rest=4)]
        rewinding = 1.5 if self.best < self.trees else 0
        return [
            *steps,
            Step("choose", self._choice_caption(), values, motion=rewinding, rest=3),
            Step("result", self._test_caption(), values, motion=1, rest=4),
        ]

    def _values(self) -> dict[str, str]:
        words, error, train = self.words, self.error, self.errors["train"]
        start = self.model.loss.predictions(self.model.start[None])[0]
        values = {
            "start": percent(start[self.scored_class]) if self.dataset.classes else words.target_value(start),
            "class": words.target_value(self.scored_class) if self.dataset.classes else "",
            "rate": exactly(self.learning_rate),
            "error": error.name,
            "trees": counted(self.trees, self.round_name),
            "train_start": error(train[0]),
            "train_first": error(train[1]),
            "shortened": counted(sum(number > SLOW_ROUNDS for number in self.shortened), "round"),
            "first_error": error(self.watched[0]),
            "last_error": error(self.watched[-1]),
            "best_error": error(self.watched[self.best]),
            "best": counted(self.best, self.round_name),
        }
        if test := self.errors.get("test"):
            values |= {"test_start": error(test[0]), "test_error": error(test[self.best])}
        return values

    def _add_caption(self, number: int) -> str:
        if number in self.shortened:
            return (
                "Here the leaves’ Newton steps would raise the training {error}, so they are shortened. "
                "Add them, times the learning rate, {rate}."
            )
        if not self.dataset.classes:
            if number > 1:
                return "Scale it by {rate}, and add it too."
            change = (
                "falls from {train_start} to {train_first}" if self.mends(1) else "stays at {train_start}"
            )
            adding = "Add it, scaled by the learning rate, {rate}."
            return f"{adding} Training {{error}} {change}."
        if number > 1:
            return "Turn its leaves into steps too, and add {rate} times each."
        if len(self.dataset.classes) == 2:
            return (
                "A leaf’s step is its mean residual ÷ p(1 − p). "
                "Add it to the log-odds, times the learning rate, {rate}."
            )
        return "Each leaf takes a Newton step. Add it to the class’s score, times the learning rate, {rate}."

    def _more_caption(self) -> str:
        caption = "Again and again: each tree mends some of what those before it left."
        if not all(map(self.mends, range(SLOW_ROUNDS + 1, self.trees + 1))):
            caption = "Again and again, though the training {error} all but stops falling."
        if any(number > SLOW_ROUNDS for number in self.shortened):
            caption += " In {shortened} the steps are shortened, or they would raise the training {error}."
        return caption

    def _unchecked_caption(self) -> str:
        change = "goes from {first_error} to {last_error}"
        if no_worse(self.watched[0], self.watched[-1]):
            change = "stays at {first_error}"
        return f"With {{trees}}, training {{error}} {change}. No rows were held out to check it."

    def _choice_caption(self) -> str:
        if not self.best:
            return "Validation {error} never falls below where it starts, {first_error}. So keep no tree."
        if self.best == self.trees:
            return (
                "With {trees}, validation {error} falls from {first_error} to {best_error}, its lowest yet."
            )
        stop = "Stop at {best}: validation {error} is lowest there, at {best_error}."
        if self.overfits:
            return stop + " With {trees} it overfits, at {last_error}."
        return stop + " With {trees} it is about the same."

    def _test_caption(self) -> str:
        test, scored = self.errors["test"], "Only now score the test rows, once: {error} {test_error}"
        if not self.best:
            return scored + " with no tree. Boosting did not help on the validation rows."
        scored += " with {best}, against {test_start} with none."
        if no_worse(test[0], test[self.best]):
            return scored + " The validation rows’ gain does not hold on these."
        return scored if self.passes_test else scored + " On so few rows, that gain could be chance."

    def notices(self) -> list[str]:
        if not self.is_validated:
            return super().notices()
        return [dealt_notice(self.parts, keyed=self.splits and has_map(self.words)), *super().notices()]

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)

    def outcome(self) -> list[str]:
        rounds = counted(self.trees, "round")
        phrases = [f"best at {self.best:,} of {rounds}" if self.is_validated else rounds]
        phrases += [
            f"{part} {self.error.name} {self.error(errors[self.best])}"
            for part, errors in self.errors.items()
        ]
        if self.shortened:
            phrases.append(f"steps shortened in {counted(len(self.shortened), 'round')}")
        return phrases

    def facts(self, brief: bool) -> Facts:
        first = self.small_tree(0)
        start, *stages = (
            {part: self.errors[part][count] if part in self.errors else None for part in self.parts.sizes}
            for count in range(self.trees + 1)
        )
        return dataset_facts(self.dataset, "log_loss" if self.dataset.classes else "squared_error") | {
            "split": self.parts.sizes,
            "learning_rate": self.learning_rate,
            "start": {"score": self.model.start.tolist(), **start},
            "tree": node_facts(self.dataset, first, first.root),
            "stages": stages,
            "best": self.best,
            "shortened": [
                {"round": number, "share": self.model.stages[number - 1].share} for number in self.shortened
            ],
        }
