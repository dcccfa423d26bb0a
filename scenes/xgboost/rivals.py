"""The best gain of each feature at the root."""

from splitviz.panels.cards.bars import Bar, stacked_bars
from splitviz.panels.cards.card import HEADING_HEIGHT, card
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.text.messages import message
from splitviz.text.numbers import whole

from .terms import Terms

_LOWEST_BAR = 68


def draw_rivals(pen: Pen, box: Box, terms: Terms, grown: float) -> None:
    rivals, theme = terms.lesson.rivals, pen.theme
    listed = rivals[: int((box.height - HEADING_HEIGHT) // _LOWEST_BAR)]
    note = message("top {listed} of {all}", listed=whole(len(listed)), all=whole(len(rivals)))
    bars = [
        Bar(
            terms.words.dataset.features[rival.feature].label,
            rival.gain,
            terms.gain(rival.gain),
            theme.quiet if place else theme.best,
            bold=not place,
        )
        for place, rival in enumerate(listed)
    ]
    stacked_bars(
        pen, card(pen, box, message("Best gain"), note if len(listed) < len(rivals) else ""), bars, grown
    )
