"""Cost-complexity pruning, with cross-validation to say when to stop."""

from functools import cached_property
from math import log
from typing import Annotated

from splitviz.engine import Node
from splitviz.engine.pruning import (
    Pruning,
    cross_validate,
    errors_along,
    pruned,
    pruning_path,
    typical_alphas,
)
from splitviz.engine.scan import no_worse
from splitviz.engine.validation import first_lowest
from splitviz.errors import InputError
from splitviz.options import Option
from splitviz.panels import readout
from splitviz.panels.cards import card, figure
from splitviz.panels.error_curves import ErrorCurves, Series, halving_axis
from splitviz.panels.fit_view import FitView
from splitviz.panels.folds import draw_folds
from splitviz.panels.scatter import held_out_colour
from splitviz.panels.skeleton import Skeleton
from splitviz.scene import Painter, TreeScene
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import LARGE
from splitviz.story import Moment, Step, between, lerp, stepwise
from splitviz.story.digits import Digits
from splitviz.story.errors import ErrorWords
from splitviz.story.facts import Facts, node_facts
from splitviz.story.words import counted


class Prune(TreeScene):
    """Cut a grown tree back by its weakest links, and let cross-validation say where to stop."""

    question = "How far should a tree be pruned?"
    default_data = "moons"

    max_depth: int = 8
    folds: Annotated[int, Option("parts for cross-validation", "N", least=2, most=20)] = 5

    @cached_property
    def path(self) -> list[Pruning]:
        return pruning_path(self.tree)

    @cached_property
    def cv_errors(self) -> list[float]:
        x, y = self.dataset.x, self.dataset.y
        if self.folds > len(y):
            raise InputError(f"{len(y)} rows cannot make {self.folds} folds. Use --folds {len(y)} or fewer.")
        errors: list[float] = cross_validate(
            x, y, self.growth, typical_alphas(self.path), self.folds, self.seed or 0
        ).tolist()
        return errors

    @cached_property
    def best(self) -> int:
        """The place on the path with the lowest cross-validated error; of equals, the smallest tree."""
        return len(self.path) - 1 - first_lowest(self.cv_errors[::-1])

    @cached_property
    def error(self) -> ErrorWords:
        return ErrorWords(self.dataset, self.cv_errors)

    def alpha(self, place: int) -> str:
        alpha = self.path[place].alpha
        return Digits.of(alpha)(alpha) if alpha else "0"

    def steps(self) -> list[Step]:
        if not self.tree.root.split:
            return self.lone_leaf_steps()
        whole, best = self.path[0], self.path[self.best]
        values = {
            "leaves": f"{whole.leaves:,}",
            "impurity": self.words.impurity_name,
            "error": self.error.name,
            "folds": str(self.folds),
            "first_alpha": self.alpha(1),
            "best_alpha": self.alpha(self.best),
            "best_leaves": counted(best.leaves, "leaf", "leaves"),
            "whole_error": self.error(self.cv_errors[0]),
            "best_error": self.error(self.cv_errors[self.best]),
        }
        first_cut = "Once α reaches {first_alpha}, that branch costs as much as it gains. Prune it."
        if not self.path[1].alpha:
            first_cut = "That branch gains nothing, so any α at all is too much to pay. Prune it."
        rising = "As α rises, the weakest link goes again and again, until only the root is left."
        if len(self.path) < 4:
            rising = "With α high enough, only the root is left."
        tied = sum(no_worse(error, self.cv_errors[self.best]) for error in self.cv_errors) > 1
        tie = " Of equals, keep the smallest." * tied
        if not self.best:
            result = "On this data pruning does not help: the whole tree, with {best_leaves}, does best."
        elif no_worse(self.cv_errors[0], self.cv_errors[self.best]):
            result = (
                "With {best_leaves} instead of {leaves}, "
                "the cross-validated {error} is the same: {best_error}."
            )
        else:
            result = (
                "With {best_leaves} instead of {leaves}, the cross-validated "
                "{error} falls from {whole_error} to {best_error}."
            )
        return [
            Step(
                "grown",
                "This tree has {leaves} leaves. Are they all worth having? Charge a price, α, for each.",
                values,
                motion=1.5,
                rest=2,
            ),
            Step(
                "weakest",
                "The weakest link lowers {impurity} the least per extra leaf: {first_alpha}.",
                values,
                motion=0.8,
                rest=3,
            ),
            Step(
                "first-cut",
                first_cut,
                values,
                motion=1.6,
            ),
            Step(
                "validate",
                "To score an α, cross-validate: test on each of {folds} parts in turn, "
                "after growing and pruning on the rest.",
                values,
                motion=5,
            ),
            Step(
                "path",
                rising,
                values,
                motion=min(1.2 * (len(self.path) - 2), 13),
            ),
            Step(
                "choose",
                "Go back to the lowest cross-validated {error}, at α = {best_alpha}." + tie,
                values,
                motion=2.5,
                rest=1.5,
            ),
            Step("result", result, values, rest=4),
        ]

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.tree.root.split else self.lone_leaf_painter(page)

    def summary(self) -> list[str]:
        if not self.tree.root.split:
            return super().summary()
        return [
            *self.data_summary(),
            f"{self.path[0].leaves:,} leaves pruned to {self.path[self.best].leaves:,} "
            f"at alpha {self.alpha(self.best)}",
        ]

    def facts(self, brief: bool) -> Facts:
        splits = bool(self.tree.root.split)
        errors, chosen = (self.cv_errors, self.best) if splits else ([None], 0)
        kept = pruned(self.tree, self.path[: chosen + 1])
        return super().facts(brief) | {
            "path": [
                {"alpha": step.alpha, "leaves": step.leaves, "impurity": step.impurity, "cv_error": error}
                for step, error in zip(self.path, errors, strict=True)
            ],
            "best_alpha": self.path[chosen].alpha,
            "best_leaves": len(kept.leaves),
            "pruned_tree": None if brief else node_facts(self.dataset, kept, kept.root),
        }


class Picture:
    def __init__(self, scene: Prune, page: Page) -> None:
        self.scene, tree, path, error, theme = scene, scene.tree, scene.path, scene.error, page.theme
        left, right = page.body.columns(1, max(0.46 * page.body.width, 680), gap=44)
        self.fit = FitView(page, left, scene.words, tree)
        chart, strip = right.trim(bottom=8).rows(1, readout.HEIGHT, gap=12)
        self.skeleton = None
        if self.fit.regions:
            above, chart = chart.rows(0.8, 1.2, gap=20)
            self.skeleton = Skeleton(above.inset(10, 16), tree, self.fit.colour)
        self.working = chart._replace(bottom=min(strip.bottom, chart.top + 480))
        series = [
            Series(
                "training", errors_along(tree, path, scene.dataset.x, scene.dataset.y).tolist(), theme.quiet
            ),
            Series("cross-validated", scene.cv_errors, held_out_colour(theme, scene.dataset), held_out=True),
        ]
        places = [-log(step.leaves) for step in path]
        self.curves = ErrorCurves(
            page,
            chart,
            halving_axis("leaves left", path[0].leaves),
            places,
            error.name,
            series,
            error.is_rate,
            focus=1.9 * max(scene.cv_errors[: scene.best + 1]),
        )
        figures = {
            "α": [scene.alpha(place) for place in range(len(path))],
            "leaves": [f"{step.leaves:,}" for step in path],
            "cross-validated": [error(value) for value in scene.cv_errors],
        }
        self.readout = readout.Readout(page, strip, figures, {"cross-validated": series[1].colour})
        self.marking_colour = theme.spare(len(scene.dataset.classes))
        self.held_colour = series[1].colour
        self.pruned_at = {step.node: place for place, step in enumerate(path)}

    def paint(self, pen: Pen, now: Moment) -> None:
        scene, last = self.scene, len(self.scene.path) - 1
        # Many small early prunings go by quickly; the last few, which matter, go slowly.
        progress = now.progress("path")
        reached = now.progress("first-cut") + (
            stepwise(progress, last - 1) if last < 12 else (last - 1) * (1 - (1 - progress) ** 2)
        )
        position = lerp(reached, scene.best, now.eased("choose"))

        def opened(node: Node) -> float:
            place = self.pruned_at.get(node.id)
            return 1.0 if place is None else 1 - between(position, place - 1, place)

        shown = pen.fade(now.progress("grown", 0, 0.6))
        self.fit.draw(shown, opened)
        if self.skeleton:
            self.skeleton.draw(shown.fade(0.14 * now.changed("first-cut")))
            self.skeleton.draw(shown, opened)
        weakest = scene.tree.nodes[
            scene.path[min(int(position) + 1, last) if now.reached("path") else 1].node or 0
        ]
        marking = pen.fade(
            now.progress("weakest") * (now.before("validate") + now.during("path") * (position < last))
        )
        self.fit.light(marking, weakest, self.marking_colour)
        if self.skeleton:
            marking.dots(
                self.skeleton.places[weakest.id],
                None,
                42,
                edge=self.marking_colour,
                edge_width=6,
                role="weakest",
            )
        self._working(shown.fade(now.before("validate")), now)
        draw_folds(
            pen.fade(now.during("validate")),
            self.working,
            scene.folds,
            now.progress("validate"),
            self.held_colour,
        )
        shown = pen.fade(now.shown("path"))
        self.curves.draw(shown, reached)
        self.curves.draw_cursor(shown, position)
        self.curves.draw_best(pen.fade(now.shown("choose")), scene.best)
        self.readout.draw(shown, round(position))

    def _working(self, pen: Pen, now: Moment) -> None:
        """What a tree costs, and then the first link's alpha."""
        if not pen:
            return
        (whole, next_one, *_), name = self.scene.path, self.scene.words.impurity_name
        cost, link = self.working.rows(120, 1, gap=16)
        card(pen, cost)
        pen.text(f"cost = {name} + α × leaves", cost.x, cost.y, LARGE, bold=True, align="center")
        pen = pen.fade(now.shown("weakest"))
        removed = max(next_one.impurity - whole.impurity, 0) * bool(next_one.alpha)
        rows = card(pen, link, "The weakest link").rows(1, 1, 1, gap=0)
        figure(pen, rows[0], f"{name} it removes", Digits.of(removed)(removed) if removed else "0")
        figure(pen, rows[1], "÷ leaves it adds", f"{whole.leaves - next_one.leaves:,}")
        figure(pen, rows[2], "α at which it goes", self.scene.alpha(1), pen.theme.text, bold=True)
