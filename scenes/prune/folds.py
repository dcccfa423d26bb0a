"""Cross-validation of the whole tree: rows of blocks, each round holding one block out and scoring it."""

from splitviz.panels.cards.card import NamedFigure, card
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole

from .lesson import Lesson
from .terms import Terms

_BETWEEN_ROUNDS, _BETWEEN_BLOCKS, _TALLEST_BLOCK, _SUM_HEIGHT = 10, 6, 76, 52
_LEARNING_TINT = 0.45


def draw_folds(pen: Pen, box: Box, lesson: Lesson, terms: Terms, progress: float, colour: Colour) -> None:
    if not pen:
        return
    theme, folds, error = pen.theme, lesson.folds, terms.error
    inner = card(pen, box, plural("{n} fold", "{n} folds", folds), message("grey: learn; outlined: test"))
    rounds, mean, spread = inner.rows(1, _SUM_HEIGHT, _SUM_HEIGHT, gap=Space.XS)
    held_out = [*range(terms.rounds - 1), folds - 1]  # of many rounds, the first few and the last
    names = [message("round {number}", number=whole(fold + 1)) for fold in held_out]
    scores = [error(lesson.fold_errors[fold]) for fold in held_out]
    margins = {
        "left": pen.type.widest(names, SMALL) + Space.L,
        "right": pen.type.widest(scores, BODY) + Space.XXL,
    }
    turns = progress * (len(held_out) + 1)
    for turn, row in enumerate(rounds.trim(bottom=Space.S).equal_rows(len(held_out), _BETWEEN_ROUNDS)):
        shown = pen.fade(between(turns, turn, turn + 0.4))
        shown.text(names[turn], row.left, row.y, SMALL, theme.quiet)
        shown.text(scores[turn], row.right, row.y, BODY, colour, align="right", role="fold-error")
        blocks = row.trim(**margins).inset(0, max(row.height - _TALLEST_BLOCK, 0) / 2)
        for fold, block in enumerate(blocks.equal_columns(folds, _BETWEEN_BLOCKS)):
            if fold == held_out[turn]:
                outline = block.inset(Stroke.STRONG / 2)
                shown.rect(outline, theme.background, Radius.BLOCK, edge=colour, edge_width=Stroke.STRONG)
            else:
                shown.rect(block, theme.tint(theme.quiet, _LEARNING_TINT), Radius.BLOCK)
    summed = pen.fade(between(turns, len(held_out), len(held_out) + 0.4))
    summed.line([(mean.left, mean.top), (mean.right, mean.top)], theme.rule, Stroke.THIN)
    overall = message("{error} over all rows", error=error.name)
    NamedFigure(overall, error(lesson.errors[0]), colour, bold=True).draw(summed, mean)
    standard_error = message("standard error: their SD ÷ √{folds}", folds=whole(folds))
    NamedFigure(standard_error, error(lesson.standard_errors[0])).draw(summed, spread)
