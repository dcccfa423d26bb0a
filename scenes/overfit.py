"""Depth, overfitting, and choosing on validation rows."""

from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import pairwise

from splitviz.base.errors import InputError
from splitviz.data.request import Needs
from splitviz.engine import Tree, grow
from splitviz.engine.arrays import Ints
from splitviz.engine.scan import no_worse
from splitviz.engine.validation import Parts, deal, first_lowest, is_clear_gain, losses, mean_loss
from splitviz.lesson.facts import Facts
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import TreeScene
from splitviz.panels.fit_view import has_map
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text.digits import lowest_two
from splitviz.words.errors import ErrorWords, is_clearly_worse
from splitviz.words.notices import dealt_notice

from .overfit_picture import Picture

FEWEST_ROWS = 5
_NOTABLE = 0.05  # of the error with no split: a smaller difference is not remarked on


@dataclass(frozen=True)
class Depth:
    depth: int
    leaves: int
    train: float
    validation: float


class Overfit(TreeScene):
    """Deepen a tree until it chases noise, and choose its depth on rows it never saw."""

    question = "How deep should a tree grow?"
    default_data = "sine"
    needs = Needs(task="regression")

    max_depth: int = 10

    @cached_property
    def parts(self) -> Parts:
        """A quarter of the rows each for validation and test."""
        n = len(self.dataset)
        if 1 < n < FEWEST_ROWS:
            raise InputError(
                f"overfit holds half of the rows out, so it needs {FEWEST_ROWS} or more; this data has {n}."
            )
        return deal(n, 0.25, self.seed or 0)

    @cached_property
    def deepest(self) -> Tree:
        """Growth is greedy, so each shallower tree is the top of this one."""
        train = self.dataset.take(self.parts.train)
        return grow(train.x, train.y, self.growth)

    def _error(self, tree: Tree, rows: Ints) -> float:
        return mean_loss(tree, self.dataset.x[rows], self.dataset.y[rows])

    @cached_property
    def depths(self) -> list[Depth]:
        """From depth 1; from 0 if no split at all does best."""
        tops = [self.deepest.to_depth(depth) for depth in range(self.deepest.depth + 1) if self.deepest.depth]
        train, validation = self.parts.train, self.parts.validation
        depths = [
            Depth(top.depth, len(top.leaves), self._error(top, train), self._error(top, validation))
            for top in tops
        ]
        return depths if not depths or first_lowest([each.validation for each in depths]) == 0 else depths[1:]

    @cached_property
    def best(self) -> Depth:
        return self.depths[first_lowest([each.validation for each in self.depths])]

    @cached_property
    def tree(self) -> Tree:
        return self.deepest.to_depth(self.best.depth if self.depths else 0)

    @cached_property
    def test_error(self) -> float:
        return self._error(self.tree, self.parts.test)

    @cached_property
    def no_split(self) -> dict[str, float]:
        """The errors of predicting the same for every row."""
        root = self.deepest.to_depth(0)
        return {"train": self._error(root, self.parts.train), "test": self._error(root, self.parts.test)}

    @property
    def turns_up(self) -> bool:
        """Whether the deepest tree fits the training rows better than the best does, and new rows worse."""
        last, best = self.depths[-1], self.best
        is_worse = is_clearly_worse(last.validation, best.validation, self.no_split["train"])
        return is_worse and not no_worse(best.train, last.train)

    @property
    def starts_underfit(self) -> bool:
        return not (self.fails_test or no_worse(self.depths[0].train, self.best.train))

    @property
    def ends_overfit(self) -> bool:
        """A tree can overfit at every depth, so a flat validation curve does not clear it."""
        last = self.depths[-1]
        is_far_worse = self._is_notable(last.validation - last.train) and last.validation >= 2 * last.train
        return self.turns_up or is_far_worse

    @cached_property
    def fails_test(self) -> bool:
        """Whether the chosen splits, which helped on validation rows, show no clear gain on the test rows."""
        test, root = self.dataset.take(self.parts.test), self.deepest.to_depth(0)
        before, after = (losses(tree.predict(test.x), test.y, test.task) for tree in (root, self.tree))
        return self.best.depth > 0 and not is_clear_gain(before, after)

    def _is_notable(self, gap: float) -> bool:
        return gap > _NOTABLE * self.no_split["train"]

    @cached_property
    def error(self) -> ErrorWords:
        validation, best, last = [each.validation for each in self.depths], self.best, self.depths[-1]
        compared = [lowest_two(validation), [best.validation, last.validation], [best.train, last.train]]
        return ErrorWords(self.dataset, max(validation) or self.no_split["train"], *compared)

    @property
    def splits(self) -> bool:
        return bool(self.depths)

    def steps(self) -> list[Step]:
        if not self.splits:
            return self.lone_leaf_steps()
        first, best, last, error = self.depths[0], self.best, self.depths[-1], self.error
        values = {
            **{f"{part}_rows": f"{size:,}" for part, size in self.parts.sizes.items()},
            "error": error.name,
            "first": str(first.depth),
            "best": str(best.depth),
            "deepest": str(last.depth),
            "best_error": error(best.validation),
            "deepest_train": error(last.train),
            "deepest_error": error(last.validation),
            "test_error": error(self.test_error),
            "no_split_error": error(self.no_split["test"]),
        }
        held_out = (
            "Train on {train_rows} rows. Keep {validation_rows} to choose the depth, "
            "and hide {test_rows} for one final test."
        )
        steps = [
            Step("split", held_out, values, motion=3),
            Step(
                "shallow",
                "Start at depth {first}, and measure the {error} on training and on validation rows.",
                values,
                motion=1.5,
                rest=2,
            ),
        ]
        if best is not first:
            steps.append(
                Step(
                    "deeper",
                    "Let it grow deeper. By depth {best}, validation {error} is down to {best_error}.",
                    values,
                    motion=min(1.5 * (best.depth - first.depth), 7),
                )
            )
        if best is not last:
            motion = min(1.3 * (last.depth - best.depth), 8)
            steps.append(Step("too-deep", self._too_deep_caption(), values, motion=motion, rest=2))
        return [
            *steps,
            Step("choose", self._choice_caption(), values, motion=2, rest=2),
            Step("test", self._test_caption(), values, motion=1, rest=3),
            Step("compare", self._conclusion(), values, rest=5),
        ]

    def _too_deep_caption(self) -> str:
        if self.turns_up:
            return (
                "Now it chases chance detail: training {error} falls to {deepest_train}, "
                "but validation rises to {deepest_error}."
            )
        return "Going deeper does not help: at depth {deepest}, validation {error} is {deepest_error}."

    def _choice_caption(self) -> str:
        errors = [each.validation for each in self.depths]
        if all(no_worse(later, earlier) for earlier, later in pairwise(errors)):
            return "On this data the validation {error} never turns up. It is lowest from depth {best}."
        if sum(no_worse(error, self.best.validation) for error in errors) > 1:
            return "Several depths tie for the lowest validation {error}. Choose the shallowest: {best}."
        return "Choose the depth with the lowest validation {error}: {best}."

    def _test_caption(self) -> str:
        scored = "Only now score the hidden test rows, once: {error} {test_error}."
        low, high = sorted((self.test_error, self.best.validation))
        if self.fails_test:
            return scored + " That is no clear gain over no split at all, {no_split_error}."
        if high > 1.5 * low and self._is_notable(high - low):
            return scored + " That is far from the validation score: each is only an estimate."
        return scored

    def _conclusion(self) -> str:
        if self.fails_test:
            choice = (
                "Depth {best} is best on the validation rows, but the test rows show no clear gain from it."
            )
        elif self.turns_up and self.starts_underfit:
            return "Too shallow misses the pattern; too deep fits chance detail. Depth {best} lies between."
        elif self.best is self.depths[0] and len(self.depths) > 1:
            choice = "Here the shallowest tree is best: more cuts do not help on the validation rows."
        else:
            choice = "Here no tree does better on the validation rows than depth {best}."
        return f"{choice} {self._gap_caption()}"

    def _gap_caption(self) -> str:
        errors = "training {error} is {deepest_train}, and validation {deepest_error}"
        if self.ends_overfit:
            return f"Depth {{deepest}} overfits: {errors}."
        if self._is_notable(self.depths[-1].validation - self.depths[-1].train):
            return f"At depth {{deepest}}, {errors}."
        return f"At depth {{deepest}} no overfitting shows: {errors}."

    @property
    def shows_points(self) -> bool:
        return has_map(self.words) or not self.splits

    def notices(self) -> list[str]:
        if self.splits or not len(self.parts.test):
            return super().notices()
        return [dealt_notice(self.parts), *super().notices()]  # a lone leaf has no step that says so

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)

    def outcome(self) -> list[str]:
        return [f"best depth {self.best.depth}", f"test {self.error.name} {self.error(self.test_error)}"]

    def facts(self, brief: bool) -> Facts:
        return super().facts(brief) | {
            "split": self.parts.sizes,
            "depths": [asdict(each) for each in self.depths],
            "best_depth": self.tree.depth,
            "test": self.test_error if self.depths else None,
        }
