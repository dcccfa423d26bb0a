"""The cards that only this lesson has."""

from splitviz.engine import Group
from splitviz.panels.cards.bars import Bar, stacked_bars
from splitviz.panels.cards.card import PAD, NamedFigure, card, paragraph
from splitviz.panels.cards.group_card import share_bar
from splitviz.panels.cards.rules import fit_rule
from splitviz.panels.plots.legend import class_dot
from splitviz.panels.plots.score_curve import star
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import HEADING_DOT, KEY_DOT, Space
from splitviz.stage.theme import BODY, HEADING, LARGE, SMALL
from splitviz.text.messages import capital, message
from splitviz.text.numbers import whole
from splitviz.words.common import SIDES
from splitviz.words.measures import MEAN

from .contrast import Contrast
from .curves import MARKERS, way_colour
from .lesson import Lesson, Way, gap_side
from .terms import WAY_NAMES, Levels, Terms

_MOST_BARS, _SHARE_BAR, _HEADING_TO_NOTE = 3, 22, 20
_AFTER_MARKER, _LINE_RISE, _STAR = 40, 19, 40
_NO_CUT: str = message("no such cut")


def gap_counts(pen: Pen, box: Box, lesson: Lesson, grown: float) -> None:
    """For the first few features, each on a track as long as the table."""
    table, shown = lesson.table, lesson.ranked_features[:_MOST_BARS]
    bars = [
        Bar(
            table.features[feature].label,
            table.gaps[feature],
            whole(table.gaps[feature]),
            pen.theme.text,
            bold=feature == shown[0],
        )
        for feature in shown
    ]
    heading, note = message("Gaps"), ""
    if len(shown) < len(table.features):
        note = message("{some} of {all} shown", some=whole(len(shown)), all=whole(len(table.features)))
    inner = card(pen, box, heading, note)
    stacked_bars(pen, inner, [Bar("", len(table), "", pen.theme.rule)] * len(bars))
    stacked_bars(pen, inner, bars, grown, longest=len(table))


def the_problem(pen: Pen, box: Box, terms: Terms) -> None:
    text = message(
        "A row with a gap in {x} cannot answer a question about it, yet must go left or right.",
        x=terms.words.name(0),
    )
    paragraph(pen, card(pen, box, message("The problem")), text, size=HEADING)


def level_card(pen: Pen, box: Box, heading: str, group: Group, levels: Levels) -> None:
    """A group's mean, or its classes and the share of one."""
    if not pen:
        return
    contrast, words = levels.contrast, levels.words
    room = box.width - 2 * PAD - pen.type.width(heading, HEADING, True) - _HEADING_TO_NOTE
    inner = card(pen, box, heading, pen.type.first_fitting(words.sizes(group), room, SMALL))
    if not group.counts:
        NamedFigure(MEAN, levels(group), bold=True, role="level").draw(pen, inner)
        return
    bar, named, worked = inner.rows(0.6, 1, 1.1, gap=0)
    share_bar(pen, Box.around(bar.x, bar.y, bar.width, _SHARE_BAR), group.shares)
    label, colour = contrast.label, pen.theme.group(contrast.label)
    class_dot(pen, named.left + KEY_DOT / 2, named.y, label)
    name = named.trim(left=KEY_DOT + Space.M)
    pen.text(words.class_name(label), name.left, name.y, BODY, colour, width=name.width)
    part = message("{part} of {all}", part=whole(group.counts[label]), all=whole(group.n))
    NamedFigure(part, levels(group), bold=True, role="level").draw(pen, worked)


def informative_card(pen: Pen, box: Box, contrast: Contrast) -> None:
    heading, text = message("Too few to tell"), message("So few rows cannot show whether a gap is a clue.")
    if contrast.is_informative:
        heading, text = message("A gap is a clue"), message("The two groups differ by more than chance.")
    elif contrast.is_informative is not None:
        heading, text = message("No clear clue"), message("A difference of this size could be chance.")
    paragraph(pen, card(pen, box, heading), text)


def scoreboard(pen: Pen, box: Box, lesson: Lesson, terms: Terms, starred: float) -> None:
    """Each way's lowest score, over the question that earns it."""
    if not pen:
        return
    for way, row in zip(Way, card(pen, box, message("Best of each")).equal_rows(len(Way)), strict=True):
        finalist, colour = lesson.finalists.get(way), way_colour(pen.theme, lesson, way)
        wins = finalist is lesson.winner
        text, upper, lower = row.trim(left=_AFTER_MARKER), row.y - _LINE_RISE, row.y + _LINE_RISE
        marker = row.left + HEADING_DOT / 2, upper
        pen.fade(1 - starred * wins).dots(marker, colour, HEADING_DOT, MARKERS[way])
        star(pen.fade(starred * wins), marker, _STAR)
        figure, rule = "", _NO_CUT
        if finalist:
            figure = terms.digits(finalist.candidate.score)
            rule = fit_rule(pen.page, terms.words.rule(finalist.question), text.width, SMALL, bold=False)
        width = pen.text(figure, text.right, upper, LARGE, bold=wins, align="right", role="way-score")
        pen.text(
            WAY_NAMES[way], text.left, upper, BODY, colour, bold=wins, width=text.width - width - Space.M
        )
        pen.text(rule, text.left, lower, SMALL, pen.theme.quiet, width=text.width, role="way-rule")


def side_sizes(pen: Pen, box: Box, lesson: Lesson, grown: float) -> None:
    cut, theme = lesson.winner.cut, pen.theme
    bars = [
        Bar(capital(name), group.n, whole(group.n), theme.best if chosen else theme.quiet, bold=chosen)
        for name, group, chosen in zip(
            SIDES, cut.sides, (gap_side(cut) == 0, gap_side(cut) == 1), strict=True
        )
    ]
    stacked_bars(pen, card(pen, box, message("Rows on each side")), bars, grown)
