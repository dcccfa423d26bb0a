"""The first two trees side by side, each over its own bars, and the sum that combines them."""

from splitviz.panels.cards.bar_table import BESIDE_A_BAR, BarColumn
from splitviz.panels.cards.card import card
from splitviz.panels.trees.skeleton import NodeColour, Skeleton, to_depth
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY
from splitviz.story import Moment
from splitviz.text.messages import notation
from splitviz.text.numbers import equals
from splitviz.words.common import tree_name

from .credit_bars import CreditBars
from .ensemble import Ensemble
from .layout import SIDE_TINT, TreesLayout
from .running_bars import COMBINING, MAKING_ROOM
from .terms import BOTH_TREES_SHOWN, Terms

STEP = "second-tree"
_TURNS = (MAKING_ROOM, 0.28), (0.32, BOTH_TREES_SHOWN)  # of the step: when each tree and its bars come
_TALLEST_CARD, _WIDEST_TREE, _LEADING = 220, 440, 38


class TreePair:
    """All three columns have one scale, so that the bars can be seen to average or add up."""

    def __init__(
        self, layout: TreesLayout, ensemble: Ensemble, bars: CreditBars, terms: Terms, colour: NodeColour
    ) -> None:
        assert bars.running
        self._running, self._places = bars.running, ensemble.earners[:2].tolist()
        own, *boxes = layout.pair.trim(left=bars.name_width + BESIDE_A_BAR).equal_columns(3, Space.XXL)
        self.bars_box = own._replace(left=layout.pair.left)
        self._columns = [BarColumn(box, bars.ranks, bars.figure_width, ranked=0) for box in boxes]
        band = layout.band
        self._skeletons = [
            Skeleton(
                Box(
                    box.left,
                    band.top + Space.M,
                    min(box.right, box.left + _WIDEST_TREE),
                    band.bottom - Space.XL,
                ),
                ensemble.trees[place],
                colour,
            )
            for box, place in zip(boxes, self._places, strict=True)
        ]
        self._card = band._replace(right=own.right, top=max(band.top, band.bottom - _TALLEST_CARD))
        self._feature, self.row = terms.words.name(ensemble.example), int(bars.row_of[ensemble.example])
        self._sum = _worked(ensemble, terms)

    @staticmethod
    def worked(now: Moment) -> float:
        """The opacity of the sum, which comes just before the bars take in the second tree."""
        return min(now.during(STEP), now.progress(STEP, COMBINING[0] - 0.05, COMBINING[0]))

    def draw(self, pen: Pen, now: Moment, lit: list[int]) -> None:
        if not (pen := pen.fade(now.during(STEP))):
            return
        colour, running = pen.theme.tint(pen.theme.quiet, SIDE_TINT), self._running
        for index, (column, skeleton, turn) in enumerate(
            zip(self._columns, self._skeletons, _TURNS, strict=True)
        ):
            start, end = turn
            shown, amounts = pen.fade(now.progress(STEP, start, start + 0.06)), running.amounts[index]
            grown = now.eased(STEP, start, end)
            skeleton.draw(shown, to_depth(skeleton.tree.depth * (grown if index else 1)))
            column.draw_heading(shown, tree_name(self._places[index]), pen.theme.quiet)
            column.draw_bars(shown, (amounts / running.pair_scale * grown).tolist(), [colour] * len(amounts))
            column.draw_figures(
                shown.fade(now.progress(STEP, end - 0.05, end)), running.written(amounts), lit
            )
        if shown := pen.fade(self.worked(now)):
            room = card(shown, self._card, self._feature)
            lines = pen.type.wrap(self._sum, room.width, BODY)
            shown.lines(lines, room.left, room.y, _LEADING, role="sum")


def _worked(ensemble: Ensemble, terms: Terms) -> str:
    one, other = map(terms.each, ensemble.amounts[:2, ensemble.example])
    result, total = terms.each(ensemble.running[1, ensemble.example]), one.seen + other.seen
    if ensemble.is_forest:
        return notation("({} + {}) ÷ 2 {} {}", one, other, equals(total / 2, result, terms.each), result)
    return notation("{} + {} {} {}", one, other, equals(total, result, terms.each), result)
