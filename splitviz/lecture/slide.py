"""The lecturer's own slide: a title, points that appear in turn, a formula or a picture."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from splitviz.base.errors import InputError, suggest
from splitviz.base.plain import one_line, plain
from splitviz.lecture.card import Card
from splitviz.lecture.formula import Formula, read_formula
from splitviz.lecture.slide_picture import slide_painter
from splitviz.lesson.film import Film
from splitviz.lesson.options import Option, read_options
from splitviz.lesson.presentation import Presentation
from splitviz.lesson.scene import Painter, Scene
from splitviz.lesson.style import Style
from splitviz.stage.artwork import Artwork, read_picture
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.narration import lines_of
from splitviz.story.reading import reading_seconds

_TO_TAKE_IN = 3.0  # seconds for a picture, or for a line of a formula
_LEAST_REST = 2.0


class Slide(Scene):
    """Like a card, it adds no word of its own."""

    question = ""  # its title is the film's

    heading: Annotated[str, Option("its title", name="title")] = ""
    points: Annotated[tuple[str, ...], Option("each appears in a step of its own")] = ()
    formula: Annotated[tuple[str, ...], Option("mathtext; a list for several lines")] = ()
    picture: Annotated[object, Option("a picture's file")] = None
    alt: Annotated[str, Option("the picture and the formula in words")] = ""

    @cached_property
    def figures(self) -> tuple[list[Formula], Artwork | None]:
        """Read once, so that the cache's key and the frames are of the same picture."""
        return list(map(read_formula, self.formula)), next(map(read_picture, self.sources()), None)

    def steps(self) -> list[Step]:
        """A caption is never drawn. It times its step, and gives the words to the other outputs."""
        formulas, artwork = self.figures
        figures = len(formulas) + bool(artwork)
        rest = max(reading_seconds(self.heading) + _TO_TAKE_IN * figures, _LEAST_REST)
        described = _literal(self.alt or " ".join(map(str.strip, self.formula)))
        steps = [Step("title", described, rest=rest, narration=[_literal(self.heading)])]
        for number, point in enumerate(self.points, 1):
            rest = max(reading_seconds(point) + 1, _LEAST_REST)
            steps.append(Step(f"point-{number}", _literal(point), rest=rest))
        return steps

    def names(self) -> list[str]:
        # A name between dollars would be typeset.
        return [point.replace("$", "") for point in self.points]

    def sources(self) -> list[Path]:
        return [self.picture] if isinstance(self.picture, Path) else []

    def painter(self, page: Page) -> Painter:
        steps = [step.name for step in self.steps()[1:]]
        points = dict(zip(steps, map(plain, self.points), strict=True))
        return slide_painter(page, points, *self.figures)


def slide_film(options: Mapping[str, Any], style: Style) -> Film:
    """`options` are a slide's keys, as the lecture file has read them."""
    given = dict(options)
    say = given.pop("say", {})
    own, look = read_options(given, Slide, Presentation)  # both take the title
    slide = Slide(**own)
    if not all(point.strip() for point in slide.points):
        raise InputError("One of the points is empty. Write it, or take it out.")
    if slide.alt and not (slide.picture or slide.formula):
        raise InputError(
            "alt describes a picture or a formula, and there is neither. Add one, or leave alt out."
        )
    steps = [step.name for step in slide.steps()]
    said = _dealt(say, steps) if isinstance(say, str) else say
    for name in said:
        if name not in steps:
            raise InputError(f"This slide has no step {name!r}. {suggest(name, steps)}")
    presentation = replace(
        Presentation(**look), captions=False, say={name: _literal(text) for name, text in said.items()}
    )
    if slide.points or slide.formula or slide.picture:
        return Film(slide, presentation, style)
    return Film(Card(heading=one_line(plain(slide.heading))), replace(presentation, title=None), style)


def _dealt(narration: str, steps: Sequence[str]) -> dict[str, str]:
    """The sentences of a whole slide, shared out in order. The title has some only once every point has."""
    sentences = [line.text for line in lines_of(narration)]
    speakers = steps if len(sentences) >= len(steps) else steps[1:]
    each, spare = divmod(len(sentences), len(speakers) or 1)
    said, start = dict.fromkeys(steps, ""), 0
    for place, name in enumerate(speakers):
        end = start + each + (place < spare)
        said[name], start = "\n\n".join(sentences[start:end]), end
    return said


def _literal(text: str) -> str:
    """A slide has no placeholders, so its braces are braces."""
    return text.replace("{", "{{").replace("}", "}}")
