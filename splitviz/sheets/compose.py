"""Turn posed lessons into the two documents: the students' sheet, and its solutions."""

from collections.abc import Sequence
from math import ceil

from splitviz.lesson.style import Style
from splitviz.sheets.cells import printed_table
from splitviz.sheets.document import Copy, Document, Drawing, Section, Task
from splitviz.sheets.figures import Easel, logo_drawing
from splitviz.sheets.lessons import Assignment, Posed
from splitviz.sheets.wording import Wording
from splitviz.story.exercise import Exercise, Grid, Statement
from splitviz.text.arithmetic import Equation
from splitviz.text.messages import message, message_in
from splitviz.text.numbers import whole

_ARITHMETIC_LINE, _SENTENCE_LINE = 60, 90  # letters of a solution that call for a ruled line
_ROOMS = (2, 3, 4, 6, 8, 10, 12)  # in lines; so few sizes that none tells how long the working is


def compose(assignment: Assignment, styles: Sequence[Style], solved: bool) -> Document:
    """There is a style for each lesson. What belongs to the whole follows the first."""
    wording, title, variants = Wording(styles[0].language), assignment.title, assignment.variants
    is_one_lesson = len(styles) == 1 and not title
    copies = []
    for number, lessons in enumerate(variants, 1):
        variant = message("Variant {number}", number=whole(number)) if len(variants) > 1 else ""
        sections = [
            _section("" if is_one_lesson else posed.title, posed, style, solved)
            for posed, style in zip(lessons, styles, strict=True)
        ]
        copies.append(Copy(wording.text(variant), sections))
    blanks = [message_in("a student fills it in", "Name"), message_in("a student fills it in", "Date")]
    return Document(
        title=wording.text(variants[0][0].title if is_one_lesson else title),
        is_solved=solved,
        kind=wording.text(message("Solutions") if solved else message("Worksheet")),
        blanks=[wording.text(blank) for blank in blanks],
        language=styles[0].language.tag,
        paper=variants[0][0].layout.paper,
        copies=copies,
        font=styles[0].font,
        logo=logo_drawing(styles[0]),
    )


def _section(title: str, posed: Posed, style: Style, solved: bool) -> Section:
    sheet, wording = posed.sheet, Wording(style.language)
    style.check_font()
    easel = Easel(posed.scene, style)

    def drawings(under: str) -> list[Drawing]:
        figures = [figure for figure in sheet.figures if figure.under == under]
        return [easel.drawing(figure, solved) for figure in figures]

    task = _solution if solved else _question
    return Section(
        title=wording.text(title),
        language=style.language.tag,
        font=style.font,
        briefing=wording.blocks(sheet.briefing),
        table=wording.table(printed_table(posed.scene.dataset)),
        drawings=drawings(""),
        tasks=[task(exercise, drawings(exercise.name), wording) for exercise in sheet.exercises],
        answer_label=wording.text(message_in("to an exercise", "Answer")),
    )


def _question(exercise: Exercise, drawings: Sequence[Drawing], wording: Wording) -> Task:
    has_box = not isinstance(exercise.answer, Statement)
    lines = _lines_of_arithmetic(exercise)
    if not (exercise.form or drawings):  # which would be where the answer goes
        prose = [line for line in (*exercise.working, exercise.answer.text) if isinstance(line, str)]
        lines += ceil(sum(map(len, prose)) / _SENTENCE_LINE)
    return Task(
        prompt=wording.text(exercise.prompt),
        drawings=drawings,
        form=wording.table(exercise.form) if exercise.form else None,
        room=next((room for room in _ROOMS if room >= lines), _ROOMS[-1]) if lines or has_box else 0,
        has_box=has_box,
    )


def _lines_of_arithmetic(exercise: Exercise) -> int:
    lines = 0
    for line in exercise.working:
        if isinstance(line, Equation):
            lines += ceil(len(line.text) / _ARITHMETIC_LINE)
        elif isinstance(line, Grid) and not exercise.form:
            lines += len(line.rows)
    return lines


def _solution(exercise: Exercise, drawings: Sequence[Drawing], wording: Wording) -> Task:
    return Task(
        prompt=wording.text(exercise.prompt),
        drawings=drawings,
        working=wording.blocks(exercise.working),
        answer=wording.text(exercise.answer.text),
    )
