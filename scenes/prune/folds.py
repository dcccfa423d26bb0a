"""Cross-validation as rows of blocks, each round holding one block out."""

from splitviz.panels.cards.card import card
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import SMALL, Colour
from splitviz.story import between
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole

_MOST_ROUNDS = 6
_NAME_WIDTH, _BETWEEN_ROUNDS, _BETWEEN_BLOCKS = 140, 10, 6
_LEARNING_TINT = 0.55


def draw_folds(pen: Pen, box: Box, folds: int, progress: float, colour: Colour) -> None:
    if not pen:
        return
    theme, heading = pen.theme, plural("{n} fold", "{n} folds", folds)
    inner = card(pen, box, heading, message("grey: learn; outlined: test")).trim(bottom=Space.M)
    held_out = [*range(min(folds, _MOST_ROUNDS) - 1), folds - 1]  # of many rounds, the first few and the last
    names = [message("round {number}", number=whole(fold + 1)) for fold in held_out]
    indent = max(_NAME_WIDTH, pen.type.widest(names, SMALL) + Space.M)
    for turn, row in enumerate(inner.equal_rows(len(held_out), _BETWEEN_ROUNDS)):
        shown = pen.fade(between(progress * len(held_out), turn, turn + 0.4))
        shown.text(names[turn], row.left, row.y, SMALL, theme.quiet)
        for fold, block in enumerate(row.trim(left=indent).equal_columns(folds, _BETWEEN_BLOCKS)):
            if fold == held_out[turn]:
                outline = block.inset(Stroke.STRONG / 2)
                shown.rect(outline, theme.background, Radius.BLOCK, edge=colour, edge_width=Stroke.STRONG)
            else:
                shown.rect(block, theme.tint(theme.quiet, _LEARNING_TINT), Radius.BLOCK)
