"""The arithmetic from the trees' answers to the model's own, and the card that holds that answer."""

from splitviz.panels.cards.card import HEADING_HEIGHT, HEADING_MIDDLE, PAD, card, highlight, under_heading
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, HEADING, HEADLINE, SMALL
from splitviz.story import Moment
from splitviz.text.messages import message, plural
from splitviz.words.working import Worked

from .class_tables import CLASS_LINE, ChanceBars
from .lesson import EnsembleLesson
from .terms import SUM_IN, WORKING_OUT, EnsembleTerms

_LINE, _LINE_FOR_BODY, _ANSWER = 38, 42, 84  # the last is a type size
_TRUTH_LINE = 46


def _heading(lesson: EnsembleLesson, terms: EnsembleTerms) -> str:
    if not lesson.dataset.classes:
        return message("The trees’ steps") if lesson.booster else message("The trees’ predictions")
    name = terms.class_name(lesson.column)
    return (
        message("Steps for {name}", name=name) if lesson.booster else message("Votes for {name}", name=name)
    )


def _formula_names(lesson: EnsembleLesson) -> list[str]:
    """Each line of the working, in words."""
    if not (booster := lesson.booster):
        return [message("average = sum ÷ trees")]
    sum_ = message("start + rate × sum") if booster.knows_rate else message("start + sum")
    if not lesson.dataset.classes:
        return [message("prediction = {formula}", formula=sum_)]
    softmax, logistic = message("chance = exp(score) ÷ total"), message("chance = 1 ÷ (1 + exp(−score))")
    return [message("score = {formula}", formula=sum_), softmax if lesson.columns > 1 else logistic]


class Ledger:
    """It is laid out for a width, and takes any height from its `least_height` up."""

    def __init__(self, page: Page, width: float, lesson: EnsembleLesson, terms: EnsembleTerms) -> None:
        self._type, self._width, self._terms = page.type, width - 2 * PAD, terms
        self._heading, self._names = _heading(lesson, terms), list(terms.listed)
        if terms.unlisted:
            self._names.append(plural("{n} more, added up", "{n} more, added up", terms.unlisted))
        self._workings = [
            (name, self._broken(line))
            for name, line in zip(_formula_names(lesson), terms.working.lines, strict=True)
        ]
        self._count = len(self._names) + 1 + sum(1 + len(parts) for _, parts in self._workings)
        self.least_height = HEADING_HEIGHT + _LINE * self._count + Space.M

    def _broken(self, line: Worked) -> list[str]:
        if self._type.width(line.text, SMALL, True) <= self._width:
            return [line.text]
        return [*self._type.wrap(line.sum, self._width, SMALL, True), line.outcome]

    def draw(self, pen: Pen, box: Box, now: Moment) -> None:
        if not pen:
            return
        working, step, quiet = self._terms.working, self._terms.total_step, pen.theme.quiet
        lines = card(pen, box, self._heading).equal_rows(self._count)
        size = BODY if lines[0].height >= _LINE_FOR_BODY else SMALL

        def entry(pen: Pen, name: str, figure: str, role: str) -> None:
            line = lines.pop(0)
            taken = pen.text(figure, line.right, line.y, size, bold=role == "sum", align="right", role=role)
            pen.text(name, line.left, line.y, size, quiet, width=line.width - taken - Space.L)

        for name, figure in zip(self._names, working.figures, strict=True):
            entry(pen, name, figure, "says")
        summed, (left, top, right, _) = pen.fade(now.progress(step, *SUM_IN)), lines[0]
        summed.line([(left, top), (right, top)], quiet, Stroke.THIN)
        entry(summed, message("sum"), working.total, "sum")
        for (name, parts), own_step in zip(self._workings, (step, "chance"), strict=False):
            named, worked = (
                summed.fade(now.shown(own_step)),
                pen.fade(now.progress(own_step, WORKING_OUT, 0.95)),
            )
            named.text(name, left, lines.pop(0).y + Space.XS, SMALL, quiet, width=right - left)
            own_size = pen.type.fitting_size(parts, right - left, (BODY, SMALL), True)
            for part in parts:
                worked.text(part, right, lines.pop(0).y, own_size, bold=True, align="right", role="working")


class Verdict:
    """The model's answer, and the truth if it is known. It has the classes' chances too, if they fit."""

    def __init__(self, page: Page, box: Box, lesson: EnsembleLesson, terms: EnsembleTerms) -> None:
        self._box, self._inner = box, under_heading(box)
        self._answer, self._truth = terms.target(lesson.prediction), ""
        if lesson.truth is not None:
            self._truth = message("truth: {value}", value=terms.target(lesson.truth))
        self._room = self._inner.trim(bottom=_TRUTH_LINE if self._truth else 0)
        classes = len(lesson.dataset.classes)
        self.bars = None
        if classes and classes * CLASS_LINE <= self._room.height:
            self.bars = ChanceBars(page, self._room, lesson, terms)
        self._colour = page.theme.group(int(lesson.prediction)) if classes else page.theme.best

    def draw(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        box, inner, room, heading = self._box, self._inner, self._room, message("Prediction")
        card(pen, box, heading)
        waiting, told = pen.fade(now.before("result")), pen.fade(now.shown("result"))
        waiting.text("?", inner.x, inner.y, HEADLINE, pen.theme.quiet, bold=True, align="center")
        highlight(told, box)
        if self.bars:
            width = inner.width - pen.type.width(heading, HEADING, True) - Space.XXL
            y = box.top + HEADING_MIDDLE
            told.text(
                self._answer,
                inner.right,
                y,
                HEADING,
                self._colour,
                bold=True,
                align="right",
                width=width,
                role="prediction",
            )
            self.bars.draw(told, now.eased("result"))
        else:
            sizes = [each for each in (_ANSWER, HEADLINE) if each <= room.height]
            size = pen.type.fitting_size([self._answer], room.width, [*sizes, BODY], True)
            told.text(
                self._answer,
                room.x,
                room.y,
                size,
                self._colour,
                bold=True,
                align="center",
                width=room.width,
                role="prediction",
            )
        y = inner.bottom - _TRUTH_LINE / 2
        told.text(self._truth, inner.right, y, BODY, align="right", width=inner.width, role="truth")
