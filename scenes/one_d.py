"""The split scan on one feature."""

from functools import cached_property
from string import ascii_uppercase
from typing import Annotated

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_ROWS
from splitviz.data.request import Needs
from splitviz.data.typed import parse_cuts
from splitviz.engine import Candidate, Node, Scan, Split, Tree
from splitviz.engine.scan import Score, Thresholds, no_worse
from splitviz.lesson.facts import Facts, candidate_facts, scan_facts
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import SplitScene
from splitviz.panels.scan_view import roomy_value
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.sweep import Sweep
from splitviz.text.digits import Digits, lowest_two
from splitviz.words.table import class_tie, listed

from .one_d_picture import Entrant, Picture

_MOST_TOLD_APART = 1000  # among more thresholds, neighbours score too alike to be worth the digits


class OneD(SplitScene):
    """Sweep a threshold across one feature and keep the split with the least error."""

    question = "Where should the tree split?"
    default_data = "two-clusters"
    needs = Needs(most=1, usual=1, task="regression")

    cut: Annotated[tuple[str, ...], Option("a guess from the class; repeat for more", '"x<=0.2"')] = ()
    thresholds: Annotated[Thresholds, Option("try CART's midpoints, or an even grid")] = "midpoints"
    grid_points: Annotated[
        int | None, Option("points in the grid (default: the rows)", "N", least=3, most=MAX_ROWS)
    ] = None
    score: Annotated[Score, Option("weight each side by its size, or just add the two")] = "weighted"

    @property
    def typed_cuts(self) -> tuple[str, ...]:
        return self.cut

    @cached_property
    def scan(self) -> Scan:
        if self.grid_points and self.thresholds != "grid":
            raise InputError("--grid-points sizes the grid, so it needs --thresholds grid.")
        if self.thresholds == "grid" and self.dataset.features[0].kind == "category":
            raise InputError(
                "A text feature has only one cut, so a grid has no use. Leave out --thresholds grid."
            )
        x, y = self.dataset.x[:, 0], self.dataset.y
        scan = Scan(
            x,
            y,
            self.growth.criterion,
            thresholds=self.thresholds,
            grid_points=self.grid_points,
            score=self.score,
            min_samples_leaf=self.min_samples_leaf,
        )
        if len(y) == 2 and self.thresholds == "grid" and not self.grid_points:
            raise InputError("A grid over two rows has no interior point. Add --grid-points 5.")
        return scan

    @cached_property
    def cart(self) -> Scan:
        return self.growth.scan(self.dataset.x[:, 0], self.dataset.y) if self.is_variant else self.scan

    @property
    def is_variant(self) -> bool:
        return (self.thresholds, self.score) != ("midpoints", "weighted")

    @cached_property
    def tree(self) -> Tree:
        root = self.growth.criterion.group(self.dataset.y)
        if not (self.scan and self.growth.may_split(self.dataset.y, 0)):
            return Tree({0: Node(0, None, 0, root)}, 1)
        best = self.scan[self.scan.best]
        split = Split(0, best.threshold, 1, 2, self.scan.tied)
        return Tree(
            {0: Node(0, None, 0, root, split), 1: Node(1, 0, 1, best.left), 2: Node(2, 0, 1, best.right)}, 1
        )

    @property
    def why_no_split(self) -> str:
        if self.cart and self.growth.may_split(self.dataset.y, 0):
            return (
                f"no cut on the grid leaves {self.min_samples_leaf:,} rows on each side (--min-samples-leaf)"
            )
        return super().why_no_split

    @cached_property
    def best(self) -> Candidate:
        return self.scan[self.scan.best]

    @cached_property
    def entrants(self) -> list[Entrant]:
        """The cuts set beside the winner: the class's guesses, then CART's choice if this is not CART."""
        thresholds = [cut.threshold for cut in parse_cuts(self.dataset, self.cut)]
        named = [
            (name, at, self.words.typed_cut(0, at))
            for name, at in zip(ascii_uppercase, thresholds, strict=False)
        ]
        if self.is_variant:
            named.append(("CART", at := self.cart[self.cart.best].threshold, self.words.cut(0, at)))
        return [Entrant(name, rule, self.scan.at(at), self.cart.at(at).score) for name, at, rule in named]

    @cached_property
    def error_after(self) -> float:
        return self.cart.at(self.best.threshold).score

    @property
    def gains(self) -> bool:
        return not no_worse(self.tree.root.group.impurity, self.error_after)

    @cached_property
    def digits(self) -> Digits:
        """Enough to tell the winner from the runner-up, and from each cut set beside it."""
        rivals = [self.tree.root.group.impurity]
        if len(self.scan) <= _MOST_TOLD_APART:
            rivals += lowest_two(self.scan.scores)
        rivals += [figure for entrant in self.entrants for figure in (entrant.candidate.score, entrant.error)]
        digits = self.words.impurity.telling_apart([self.best.score, self.error_after, *rivals], most_added=2)
        guesses = [entrant.candidate.score for entrant in self.entrants]
        return digits.comparing(
            [self.tree.root.group.impurity, self.error_after], [self.best.score, *guesses]
        )

    @property
    def score_name(self) -> str:
        name = self.words.impurity_name
        return f"weighted {name}" if self.score == "weighted" else f"{name} sum"

    @cached_property
    def sweep(self) -> Sweep:
        return Sweep(self.scan, glides=self.thresholds == "midpoints")

    @cached_property
    def new_value(self) -> float:
        return self.words.rounded(0, roomy_value(self.scan, self.best))

    def steps(self) -> list[Step]:
        words, root = self.words, self.tree.root.group
        if not self.splits:
            return self.lone_leaf_steps()
        best, rule, side = (
            self.best,
            words.cut(0, self.best.threshold),
            int(self.new_value > self.best.threshold),
        )
        values = {
            "x": words.short(self.dataset.features[0].label),
            "y": words.target_name,
            "rows": self.dataset.count(root.n),
            "impurity": words.impurity_name,
            "prediction": words.with_unit(root),
            "candidates": f"{len(self.scan):,}",
            "rule": str(rule),
            "score": self.digits(best.score),
            "before": self.digits(root.impurity),
            "after": self.digits(self.error_after),
            "left": words.with_unit(best.left),
            "right": words.with_unit(best.right),
            "new": words.value(0, self.new_value, [best.threshold]),
            "answer": rule.answers[side],
            "new_prediction": words.with_unit((best.left, best.right)[side]),
        }
        falls = "falls from {before} to {after}" if self.gains else "stays at {after}"
        steps = [
            Step(
                "data",
                "Predict {y} from {x} with one question. Where would you cut?",
                values,
                motion=1.5,
                rest=2,
            ),
            Step("no-split", self._no_split_caption(), values, motion=2.2, rest=1.5),
            Step("scan", self._scan_caption(), values, motion=self.sweep.seconds, rest=0.5),
            Step("best", self._best_caption(), values, motion=1.4, rest=1.8),
            Step("result", f"One question, two leaves: {{impurity}} {falls}.", values, motion=1, rest=2.3),
            Step(
                "predict",
                "A new point with {x} = {new} answers “{answer}”, so the tree predicts {new_prediction}."
                + class_tie((best.left, best.right)[side]),
                values,
                motion=2,
            ),
        ]
        if self.entrants:
            values |= {"cart_rule": str(self.entrants[-1].rule)} if self.is_variant else {}
            steps.append(Step("compare", self._compare_caption(), values, motion=1, rest=3))
        return steps

    def _no_split_caption(self) -> str:
        if self.dataset.classes:
            return "With no split, the tree predicts the commonest class for all: {prediction}." + class_tie(
                self.tree.root.group
            )
        return f"With no split, predict the {self.words.centre_name} for all. Each stick is an error."

    def _scan_caption(self) -> str:
        kind = self.threshold_noun
        which = f"all {{candidates}} {kind}s" if len(self.scan) > 2 else f"each {kind}"
        if self.thresholds == "grid":
            which += " on a grid"
        if self.sweep.is_sampled:
            which += " (a sample is shown)"
        if self.score == "sum":
            return f"Try {which}. The score adds the two sides’ {{impurity}}, unweighted."
        if self.dataset.classes:
            return f"Try {which}. Each side predicts its commonest class (shaded)."
        return (
            f"Try {which}. Each side predicts its {self.words.centre_name}; "
            "the bigger side’s error counts more."
        )

    def _best_caption(self) -> str:
        tie = " It is a tie, so the lowest threshold wins." * self.scan.tied
        return f"The lowest {self.score_name} is {{score}}, at {{rule}}.{tie}"

    def _compare_caption(self) -> str:
        said = []
        if guesses := self.entrants[: len(self.cut)]:
            top = min(guess.candidate.score for guess in guesses)
            leaders = [guess.name for guess in guesses if no_worse(guess.candidate.score, top)]
            who = f"Guess{'es' * (len(leaders) > 1)} {listed(leaders)}"
            if not no_worse(self.best.score, top):
                sizes = [min(g.candidate.left.n, g.candidate.right.n) for g in guesses if g.name in leaders]
                barred = ", but left too few points on one side" * (max(sizes) < self.min_samples_leaf)
                said.append(f"{who} beat every threshold that was tried{barred}.")
            elif self.dataset.features[0].kind == "category":
                said.append(f"{who} had no rival: {{rule}} was the only question tried.")
            elif all(g.candidate.left.n == self.best.left.n for g in guesses if g.name in leaders):
                said.append(f"{who} parted the points as the best cut does, and scored the same.")
            elif no_worse(top, self.best.score):
                said.append(f"{who} scored as well as the best cut.")
            else:
                came = "came closest" if len(guesses) > 1 else "fell short"
                said.append(f"{who} {came}: {self.digits(top)} against the best, {{score}}.")
        if self.is_variant:
            same = self.entrants[-1].candidate.left.n == self.best.left.n
            how = "weights each side by its size" if self.score == "sum" else "tries every midpoint"
            said.append(
                f"CART {how} and picks {{cart_rule}}: {'the same' if same else 'a different'} partition."
            )
        return " ".join(said)

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)

    def facts(self, brief: bool) -> Facts:
        name = self.dataset.features[0].name
        facts = super().facts(brief) | {"thresholds": self.thresholds, "score": self.score}
        facts["scan"] = scan_facts({name: self.scan} if self.splits else {}, brief)
        if self.splits:
            facts["cuts"] = [
                candidate_facts(name, guess.candidate) for guess in self.entrants[: len(self.cut)]
            ]
        if self.splits and self.is_variant:
            facts["cart"] = candidate_facts(name, self.cart[self.cart.best])
        return facts
