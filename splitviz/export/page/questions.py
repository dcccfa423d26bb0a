"""The questions that a page asks, each as a card that is hidden until its turn."""

from collections.abc import Mapping, Sequence
from functools import partial
from weakref import WeakKeyDictionary

from splitviz.base.errors import InputError
from splitviz.export.page.working import html_text, html_working
from splitviz.export.programme import Cue, Programme
from splitviz.lesson.film import Film
from splitviz.story.exercise import Amount, Ask, Choice, Statement
from splitviz.text.language import Language
from splitviz.text.messages import message, message_in

QUESTION = message_in("for the student to answer", "Question")
_YOUR_ANSWER, _CHECK = message("Your answer"), message_in("a button", "Check")
_TELL, _SKIP = message_in("a button", "Show the answer"), message_in("a button", "Skip")
_GO_ON = message_in("a button", "Continue")
_RIGHT, _WRONG = message("That is right."), message("That is not right.")
# A quiz is worked out for the check, and kept for the writing.
_ASKS = WeakKeyDictionary[Film, dict[str, Ask]]()


def check_questions(programme: Programme) -> None:
    asks = [_askable(part.film) for part in programme.parts]  # any clip's may be refused
    if not any(asks):
        raise InputError(
            "--questions finds nothing to ask here. A question needs its step and the one before it, "
            "and not every lesson has one. Drop --questions, or any --only."
        )


def _askable(film: Film) -> dict[str, Ask]:
    """By the step that each comes before. It is about the picture of the step before, so both must play."""
    if film in _ASKS:
        return _ASKS[film]
    script, asks = film.script, {}
    playing = {script.position(span.name) for span in script.spans}
    for ask in film.shown.quiz():
        if isinstance(ask.exercise.answer, Statement):
            raise InputError(f"The page cannot mark {ask.exercise.name!r}. Give it an Amount or a Choice.")
        if {script.position(ask.before) - 1, script.position(ask.before)} <= playing:
            asks[ask.before] = ask
    _ASKS[film] = asks
    return asks


def placed_questions(programme: Programme, cues: Sequence[Cue]) -> dict[int, Ask]:
    """By the place, among `cues`, of the step that each comes before."""
    asks = {part: _askable(part.film) for part in programme.parts}
    return {place: ask for place, cue in enumerate(cues) if (ask := asks[cue.part].get(cue.step.name))}


def cards(questions: Mapping[int, Ask], cues: Sequence[Cue]) -> str:
    if not questions:
        return ""
    ends = {cue.part: place for place, cue in enumerate(cues)}
    sections = "\n".join(
        f'<section class="question" tabindex="-1" aria-labelledby="prompt-{place}" '
        f'data-before="{place}" data-until="{ends[cues[place].part]}" hidden>'
        f"{_card(ask, place, cues[place].part.film.language)}</section>"
        for place, ask in questions.items()
    )
    return f'<div id="questions" hidden>\n{sections}\n</div>'


def _card(ask: Ask, place: int, language: Language) -> str:
    text, exercise = partial(html_text, language=language), ask.exercise
    answer = exercise.answer
    assert not isinstance(answer, Statement)
    return (
        f'<p class="kind">{text(QUESTION)}</p>'
        f'<h2 id="prompt-{place}" dir="auto">{text(exercise.prompt)}</h2>'
        f"{html_working(ask.given, language)}"
        f"{_field(answer, language) if isinstance(answer, Amount) else _options(answer, language)}"
        f'<div class="answered"><p class="verdict" tabindex="-1">'
        f'<b class="right">{text(_RIGHT)}</b> <b class="wrong">{text(_WRONG)}</b> '
        f"{text(message('Answer: {answer}', answer=answer.text))}</p>"
        f"{html_working(exercise.working, language)}</div>"
        f'<div class="ways"><button type="button" class="tell unanswered">{text(_TELL)}</button>'
        f'<button type="button" class="skip unanswered">{text(_SKIP)}</button>'
        f'<button type="button" class="go-on answered">{text(_GO_ON)}</button></div>'
    )


def _field(answer: Amount, language: Language) -> str:
    """A text field, since a phone's keypad for numbers has no minus and no slash."""
    text, number = partial(html_text, language=language), answer.number
    example = message(
        "Type a number, such as {decimal} or {fraction}.", decimal=language.number("8.6"), fraction="43/5"
    )
    return (
        f'<div class="reply"><input type="text" autocomplete="off" autocapitalize="off" spellcheck="false" '
        f'enterkeyhint="done" aria-label="{text(_YOUR_ANSWER)}" placeholder="{text(_YOUR_ANSWER)}" '
        f'data-point="{text(language.number("."))}" data-value="{float(number.value)!r}" '
        f'data-seen="{float(number.seen)!r}" data-within="{float(answer.within)!r}">'
        f'<button type="button" class="check unanswered">{text(_CHECK)}</button></div>'
        f'<p class="not-a-number" role="alert" hidden>{text(example)}</p>'
    )


def _options(answer: Choice, language: Language) -> str:
    buttons = "".join(
        f'<button type="button" class="option"{" data-right" if place in answer.right else ""}>'
        f'<span dir="auto">{html_text(option, language)}</span></button>'
        for place, option in enumerate(answer.options)
    )
    return f'<div class="options">{buttons}</div>'
