"""Turn posed lessons into the two documents: the students' sheet, and its solutions."""

from collections.abc import Sequence
from math import ceil

from splitviz.sheets.cells import printed_table
from splitviz.sheets.document import Copy, Document, Drawing, Section, Task
from splitviz.sheets.figures import Easel, logo_drawing
from splitviz.sheets.lessons import Posed
from splitviz.sheets.style import Style
from splitviz.sheets.wording import Wording
from splitviz.story.exercise import Exercise, Grid, Statement
from splitviz.text.arithmetic import Equation
from splitviz.text.messages import message, message_in
from splitviz.text.numbers import whole

_HANDWRITTEN_LINE = 70  # letters
_ROOMS = (2, 3, 4, 6, 8, 10, 12)  # in lines; so few sizes that none tells how long the working is


def compose(title: str, variants: Sequence[Sequence[Posed]], styles: Sequence[Style], solved: bool) -> Document:
    """There is a style for each lesson. What belongs to the whole follows the first."""
    wording = Wording(styles[0].language)
    copies = []
    for number, lessons in enumerate(variants, 1):
        variant = message("Variant {number}", number=whole(number)) if len(variants) > 1 else ""
        sections = [_section(posed, style, solved) for posed, style in zip(lessons, styles, strict=True)]
        copies.append(Copy(wording.text(variant), sections))
    blanks = [message_in("a student fills it in", "Name"), message_in("a student fills it in", "Date")]
    return Document(
        title=wording.text(title),
        kind=wording.text(message("Solutions") if solved else message("Worksheet")),
        blanks=[] if solved else [wording.text(blank) for blank in blanks],
        language=styles[0].language.tag,
        paper=variants[0][0].layout.paper,
        copies=copies,
        fonts=list(dict.fromkeys(style.font for style in styles if style.font)),
        logo=logo_drawing(styles[0]),
    )


def _section(posed: Posed, style: Style, solved: bool) -> Section:
    sheet, wording = posed.sheet, Wording(style.language)
    easel = Easel(posed.scene, style)

    def drawings(under: str) -> list[Drawing]:
        figures = [figure for figure in sheet.figures if figure.under == under]
        return [easel.drawing(figure, solved) for figure in figures]

    task = _solution if solved else _question
    return Section(
        title=wording.text(posed.title),
        language=style.language.tag,
        briefing=wording.blocks(sheet.briefing),
        table=wording.table(printed_table(posed.scene.dataset)),
        drawings=drawings(""),
        tasks=[task(exercise, drawings(exercise.name), wording) for exercise in sheet.exercises],
        answer_label=wording.text(message_in("to an exercise", "Answer")),
    )


def _question(exercise: Exercise, drawings: Sequence[Drawing], wording: Wording) -> Task:
    is_statement = isinstance(exercise.answer, Statement)
    lines = _lines_of_working(exercise)
    # A form or a figure may be all the room that a statement needs.
    needs_none = is_statement and not lines and bool(exercise.form or drawings)
    if is_statement and not (exercise.form or drawings):
        lines += ceil(len(exercise.answer.text) / _HANDWRITTEN_LINE)
    return Task(
        prompt=wording.text(exercise.prompt),
        drawings=drawings,
        form=wording.table(exercise.form) if exercise.form else None,
        room=0 if needs_none else next((room for room in _ROOMS if room >= lines), _ROOMS[-1]),
        has_box=not is_statement,
    )


def _lines_of_working(exercise: Exercise) -> int:
    """What a student has to write. The sentences of a solution only explain it."""
    lines = 0
    for line in exercise.working:
        if isinstance(line, Equation):
            lines += ceil(len(line.text) / _HANDWRITTEN_LINE)
        elif isinstance(line, Grid) and not exercise.form:
            lines += len(line.rows)
    return lines and lines + 1


def _solution(exercise: Exercise, drawings: Sequence[Drawing], wording: Wording) -> Task:
    return Task(
        prompt=wording.text(exercise.prompt),
        drawings=drawings,
        working=wording.blocks(exercise.working),
        answer=wording.text(exercise.answer.text),
    )
