"""What the `importance` lesson shows at each moment."""

from typing import TYPE_CHECKING

import numpy as np

from splitviz.engine import Node
from splitviz.engine.arrays import Floats, Ints
from splitviz.panels.bar_table import BarColumn
from splitviz.panels.cards import card, figure, paragraph
from splitviz.panels.tree_diagram import TreeDiagram
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import BODY, Colour
from splitviz.story import Moment, between, smooth
from splitviz.text.digits import equals, exactly, read
from splitviz.words.table import capital

if TYPE_CHECKING:
    from .importance import Importance

_MOST_ROWS, _MOST_IN_FLIGHT, _MOST_SEAMS = 14, 12, 60


class Picture:
    def __init__(self, scene: "Importance", page: Page) -> None:
        self.scene, self.tree, words, theme = scene, scene.tree, scene.words, page.theme
        importance = self.tree.importances()
        shown = list(range(len(importance)))
        if len(shown) > _MOST_ROWS:
            shown = list(
                dict.fromkeys(
                    [*(scene.counterexample or ()), *np.argsort(-importance, kind="stable").tolist()]
                )
            )
            shown = sorted(shown[: _MOST_ROWS - 1], key=lambda feature: -importance[feature])
        others = len(importance) - len(shown)
        self.names = [scene.dataset.features[feature].title for feature in shown] + [
            f"{others} others"
        ] * bool(others)
        self.row_of = np.full(len(importance), len(shown))
        self.row_of[shown] = range(len(shown))
        self.split_rows = self.row_of[scene.split_features]
        self.totals = self._by_row(scene.removed, self.split_rows)
        self.longest = self.totals.max() or 1.0
        self.shares = [scene.share(share) for share in self._by_row(importance, self.row_of)]

        left, right = page.body.trim(bottom=8).columns(0.45, 0.55, gap=40)
        self.name_width = min(page.type.widest(self.names, BODY, True), 0.42 * left.width)
        amounts = [scene.amount(total) for total in self.totals]
        self.bars = BarColumn(
            page, left.trim(left=self.name_width + 14), len(self.names), amounts + self.shares
        )
        upper, self.sum_card = right.rows(1, 250, gap=20)

        def colour(node: Node) -> Colour:
            return theme.group(int(node.group.prediction)) if node.group.counts else theme.quiet

        self.opening = TreeDiagram(
            page,
            upper,
            self.tree.keeping(lambda node: node in self.tree.branches[:2]),
            words,
            colour,
            detailed=False,
        )
        self.diagram = TreeDiagram(page, right, self.tree, words, colour, detailed=False)
        early = [self.diagram.boxes.get(node_id) for node_id in self.opening.tree.nodes]
        if all(box and box.bottom <= upper.bottom for box in early):
            self.opening = self.diagram  # there is room for the working under the tree's final layout
        self.bar_colour = theme.quiet if scene.dataset.classes else theme.group(0)
        self.order = {node.id: index for index, node in enumerate(self.tree.branches)}

        self.extras: list[tuple[str, str, Floats, list[str]]] = []
        if scene.dataset.coefficients and len(importance) > 1:
            truth = np.array(scene.dataset.coefficients)
            self.extras.append(
                ("coefficients", "true coefficient", np.abs(truth), [exactly(value) for value in truth])
            )
        uses = self._by_row(scene.uses.astype(np.float64), self.row_of)
        self.extras.append(("uses", "times used", uses, [f"{count:,.0f}" for count in uses]))
        boxes = right.columns(*[1] * len(self.extras), gap=40)
        self.last_box = boxes[-1]
        self.columns = [
            BarColumn(page, box, len(self.names), extra[3])
            for box, extra in zip(boxes, self.extras, strict=True)
        ]

    def _by_row(self, amounts: Floats, rows: Ints) -> Floats:
        return np.bincount(rows, amounts, minlength=len(self.names)).astype(np.float64)

    def _progress(self, now: Moment) -> Floats:
        """How far each split has got: it opens, its removed impurity flies, and lands at 1."""
        count = len(self.order)
        progress = np.zeros(count)
        progress[:2] = [now.progress(f"split-{number}") for number in (1, 2)[:count]]
        if count > 2:
            # Later splits come ever faster.
            starts, each = np.linspace(0, 1, count - 2) ** 0.7, max(0.14, 1 / (count - 2))
            progress[2:] = np.clip(
                (now.progress("all-splits") - starts * (1 - each)) / each + 1e-9, 0, 1
            ) * now.reached("all-splits")
        return progress.round(6)

    def paint(self, pen: Pen, now: Moment) -> None:
        pen, progress = pen.fade(now.shown("start")), self._progress(now)
        self._trees(pen, now, progress)
        lit = [int(self.row_of[feature]) for feature in self.scene.counterexample or () if now.shown("uses")]
        for row in lit:
            band = self.bars.span(row, 0, 1)._replace(
                left=pen.page.body.left - 16, right=pen.page.body.right + 16
            )
            pen.fade(now.shown("uses")).rect(band.inset(0, -6), None, 10, edge=pen.theme.text, edge_width=2.5)
        self._bars(pen, now, progress, lit)
        for (step, heading, values, figures), column in zip(self.extras, self.columns, strict=True):
            if extra := pen.fade(now.shown(step)):
                lengths = (values / (values.max() or 1) * now.eased(step)).tolist()
                column.draw_heading(extra, heading, pen.theme.quiet)
                column.draw_bars(extra, lengths, pen.theme.tint(pen.theme.quiet, 0.75))
                column.draw_figures(extra, figures, lit)

        if len(self.extras) > 1:
            self._truth(pen.fade(now.during("coefficients")))

    def _truth(self, pen: Pen) -> None:
        """How y was made, and which features come out in the wrong order."""
        if not pen:
            return
        truth, importance = self.extras[0][2], self.tree.importances()
        pairs = np.argwhere((truth[:, None] > truth) & (importance[:, None] <= importance))
        terms = [f"{figure}·{name}" for figure, name in zip(self.extras[0][3], self.names, strict=True)]
        formula = " + ".join(terms if len(terms) < 4 else [*terms[:2], "…", terms[-1]])
        made, wrong = self.last_box.rows(1, 1.2, gap=20)
        paragraph(
            pen,
            card(pen, made, "The data"),
            f"The sum that made {self.scene.words.target_name} includes {formula}.",
        )
        named = [
            f"{self.names[more]} {'ties with' if importance[more] == importance[less] else 'is below'} "
            f"{self.names[less]}"
            for more, less in pairs
        ]
        listing = "\n".join(named if len(named) <= 5 else [*named[:4], f"and {len(named) - 4} more"])
        paragraph(pen, card(pen, wrong, "Out of order"), listing or "none")

    def _trees(self, pen: Pen, now: Moment, progress: Floats) -> None:
        """The first two splits with their working, then the whole tree."""

        def opened(node: Node) -> float:
            return between(progress[self.order[node.id]], 0, 0.3)

        rest = "all-splits" if len(self.order) > 2 else "scaled"
        self.opening.draw_outline(pen.fade(now.before(rest)))
        moves = self.opening is not self.diagram
        self.opening.draw(pen.fade(now.before(rest) * moves), opened)
        self.diagram.draw(
            pen.fade(min(now.shown(rest if moves else "start"), now.before(self.extras[0][0]))), opened
        )
        if opening := pen.fade(now.during("start")):
            idea = (
                f"A split’s feature gets the credit for the {self.scene.words.impurity_name} that it removes."
            )
            paragraph(opening, card(opening, self.sum_card, "The idea"), idea, size=32)
        for index, node in enumerate(self.tree.branches[:2]):
            if working := pen.fade(now.during(f"split-{index + 1}")):
                self.opening.light(working, node)
                self._working(working, node, progress[index])

    def _bars(self, pen: Pen, now: Moment, progress: Floats, lit: list[int]) -> None:
        scene, bars, landed = self.scene, self.bars, progress == 1
        totals = self._by_row(scene.removed[landed], self.split_rows[landed])
        lengths = (totals / self.longest).tolist()
        bars.draw_names(pen, self.names, self.name_width, lit)
        bars.draw_bars(pen, lengths, self.bar_colour)
        raw, scaled = pen.fade(now.before("scaled")), pen.fade(now.shown("scaled"))
        bars.draw_heading(raw, "impurity removed", self.bar_colour)
        bars.draw_heading(scaled, "importance", self.bar_colour)
        bars.draw_figures(scaled, self.shares, lit)
        seams = [self._piece(index) for index in np.flatnonzero(landed[:_MOST_SEAMS]).tolist() if raw]
        seams = [piece for piece in seams if piece.width > 6]
        raw.segments(
            [(p.right, p.top) for p in seams], [(p.right, p.bottom) for p in seams], pen.theme.background, 2
        )
        for index in np.flatnonzero((progress > 0.6) & ~landed)[:_MOST_IN_FLIGHT].tolist():
            home, t = self._piece(index), between(progress[index], 0.6, 1)
            start = Box.around(
                *(self.opening if index < 2 else self.diagram).place(self.tree.branches[index]),
                min(max(home.width, 6), 40),
                20,
            )
            pen.fade(between(t, 0, 0.15)).rect(
                start.toward(home._replace(right=max(home.right, home.left + 2)), smooth(t)), self.bar_colour
            )

        bars.draw_figures(raw, [scene.amount(total) if total else "0" for total in totals])

    def _piece(self, index: int) -> Box:
        """The part of a bar that one split earned."""
        row, removed = self.split_rows[index], self.scene.removed
        start = removed[:index][self.split_rows[:index] == row].sum()
        return self.bars.span(row, start / self.longest, (start + removed[index]) / self.longest)

    def _working(self, pen: Pen, node: Node, t: float) -> None:
        amount, (left, right) = self.scene.amount, self.tree.children(node)
        inner = card(
            pen, self.sum_card, capital(f"{self.scene.size_name} × {self.scene.words.impurity_name}")
        )
        lines = [
            ("before the split", amount(node.total_impurity)),
            ("in its two children", amount(left.total_impurity + right.total_impurity)),
            ("removed", amount(self.tree.removed_impurity(node))),
        ]
        sign = equals(read(lines[0][1]) - read(lines[1][1]), lines[2][1], amount)
        lines[2] = ("impurity removed", f"{sign} {lines[2][1]}")
        for turn, ((name, value), row) in enumerate(zip(lines, inner.rows(1, 1, 1, gap=0), strict=True)):
            last = turn == 2
            figure(
                pen.fade(between(t, 0.15 * turn, 0.15 * turn + 0.1)),
                row,
                name,
                value,
                self.bar_colour if last else None,
                bold=last,
            )
