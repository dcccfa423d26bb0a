"""Cross-validation as rows of blocks, each round holding one block out."""

from splitviz.panels.cards import card
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.theme import SMALL, Colour
from splitviz.story import between

_MOST_ROUNDS = 6


def draw_folds(pen: Pen, box: Box, folds: int, progress: float, colour: Colour) -> None:
    if not pen:
        return
    rounds = min(folds, _MOST_ROUNDS)
    inner = card(pen, box, f"{folds} folds", "grey: learn; outlined: test").trim(bottom=12)
    for turn, row in enumerate(inner.rows(*[1] * rounds, gap=10)):
        shown = pen.fade(between(progress * rounds, turn, turn + 0.4))
        # With many folds, the last row shown is the last round.
        held = folds - 1 if turn == rounds - 1 else turn
        shown.text(f"round {held + 1}", row.left, row.y, SMALL, pen.theme.quiet)
        for fold, block in enumerate(row.trim(left=140).columns(*[1] * folds, gap=6)):
            if fold == held:
                shown.rect(block.inset(2), pen.theme.background, 6, edge=colour, edge_width=4)
            else:
                shown.rect(block, pen.theme.tint(pen.theme.quiet, 0.55), 6)
