"""Depth, overfitting, and choosing on validation rows."""

from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import pairwise

from splitviz.data.request import Needs
from splitviz.engine import Tree, grow
from splitviz.engine.arrays import Ints
from splitviz.engine.scan import no_worse
from splitviz.engine.validation import deal, first_lowest, losses
from splitviz.errors import InputError
from splitviz.scene import Painter
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.errors import ErrorWords
from splitviz.story.facts import Facts
from splitviz.table_scenes import TreeScene

from .overfit_picture import Picture

FEWEST_ROWS = 5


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
    def parts(self) -> dict[str, Ints]:
        """A quarter of the rows each for validation and test."""
        n = len(self.dataset)
        if 1 < n < FEWEST_ROWS:
            raise InputError(
                f"overfit holds half of the rows out, so it needs {FEWEST_ROWS} or more; this data has {n}."
            )
        validation, test, train = deal(n, [n // 4] * 2, self.seed or 0)
        return {"train": train, "validation": validation, "test": test}

    @cached_property
    def deepest(self) -> Tree:
        """Growth is greedy, so each shallower tree is the top of this one."""
        train = self.dataset.take(self.parts["train"])
        return grow(train.x, train.y, self.growth)

    def _error(self, tree: Tree, part: str) -> float:
        rows = self.dataset.take(self.parts[part])
        return float(losses(tree.predict(rows.x), rows.y).mean())

    @cached_property
    def depths(self) -> list[Depth]:
        """From depth 1; from 0 if no split at all does best."""
        tops = [self.deepest.to_depth(depth) for depth in range(self.deepest.depth + 1) if self.deepest.depth]
        depths = [
            Depth(top.depth, len(top.leaves), self._error(top, "train"), self._error(top, "validation"))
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
        return self._error(self.tree, "test")

    @property
    def turns_up(self) -> bool:
        return not no_worse(self.depths[-1].validation, self.best.validation)

    @cached_property
    def error(self) -> ErrorWords:
        return ErrorWords(self.dataset, [each.validation for each in self.depths])

    @property
    def splits(self) -> bool:
        return bool(self.depths)

    def steps(self) -> list[Step]:
        if not self.splits:
            return self.lone_leaf_steps()
        first, best, last, error = self.depths[0], self.best, self.depths[-1], self.error
        values = {
            **{f"{part}_rows": f"{len(rows):,}" for part, rows in self.parts.items()},
            "error": error.name,
            "first": str(first.depth),
            "best": str(best.depth),
            "deepest": str(last.depth),
            "best_error": error(best.validation),
            "deepest_train": error(last.train),
            "deepest_error": error(last.validation),
            "test_error": error(self.test_error),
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
                    "Deeper trees fit more of the pattern. By depth {best}, "
                    "validation {error} is down to {best_error}.",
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
        if self.turns_up and self.depths[-1].train < self.best.train:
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
        low, high = sorted((self.test_error, self.best.validation))
        rough = " That is far from the validation score: each is only an estimate." * (high > 1.5 * low)
        return "Only now score the hidden test rows, once: {error} {test_error}." + rough

    def _conclusion(self) -> str:
        if not self.turns_up:
            return (
                "Here depth {deepest} does no worse on validation rows than any other: no overfitting shows."
            )
        if self.best is self.depths[0]:
            return (
                "Here the shallowest tree is best: up to depth {deepest}, more cuts do not help on new rows."
            )
        return "Too shallow misses the pattern; too deep memorises the rows. Depth {best} lies between."

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)

    def outcome(self) -> list[str]:
        return [f"best depth {self.best.depth}", f"test {self.error.name} {self.error(self.test_error)}"]

    def facts(self, brief: bool) -> Facts:
        return super().facts(brief) | {
            "split": {part: len(rows) for part, rows in self.parts.items()},
            "depths": [asdict(each) for each in self.depths],
            "best_depth": self.tree.depth,
            "test": self.test_error if self.depths else None,
        }
