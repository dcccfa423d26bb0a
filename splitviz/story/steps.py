"""One step of a lesson, and the storyboard on which a script lays its steps."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from splitviz.base.errors import InputError, suggest
from splitviz.base.plain import one_line, plain
from splitviz.story.narration import Line, lines_of
from splitviz.story.pace import CHANGE, Pace
from splitviz.story.reading import reading_seconds
from splitviz.text.language import ENGLISH, Language
from splitviz.text.messages import PLACEHOLDER, Text, Values, capital, filled, message_in, sentences, written

HEADING_CONTEXT = "name of a step"


@dataclass(frozen=True)
class Step:
    """A change of picture, `motion` seconds of movement, then stillness until the caption can be read."""

    name: str
    template: str  # the caption, with {placeholders} for `values`
    values: Values = field(default_factory=dict)
    motion: float = 0.0
    rest: float = 1.0
    heading: str = ""  # in a list of chapters or slides; by default, made from its name
    narration: str | Sequence[str | Line] = ()  # running text or its sentences, with the same placeholders
    handle: str = ""  # what it sweeps, which a student can drag on the page; its painter says where
    pace: Pace | None = None  # once its speech has been measured

    @property
    def caption(self) -> str:
        return filled(self.template, self.values, ENGLISH)

    @property
    def lines(self) -> tuple[Line, ...]:
        return lines_of(self.narration)

    @property
    def still_from(self) -> float:
        return self.pace.still_from if self.pace else CHANGE + self.motion

    @property
    def seconds(self) -> float:
        seen = max(self.still_from + self.rest, CHANGE + reading_seconds(self.caption))
        return max(seen, self.pace.seconds) if self.pace else seen

    def elapsed(self, seconds: float) -> float:
        """How far the picture has come. All of the stillness at its end is one value."""
        if seconds >= self.still_from:
            return CHANGE + self.motion
        return self.pace.elapsed(seconds) if self.pace else seconds

    def written_in(self, language: Language) -> "Step":
        """The same step in plain strings."""
        values = {name: plain(written(value, language)) for name, value in self.values.items()}
        template = self.template
        if isinstance(template, Text):
            template = template.write(language, values).replace("{", "{{").replace("}", "}}")
        heading = written(self.heading or heading_of(self.name), language)
        lines = tuple(replace(line, text=self._spoken(line.text, language.spoken)) for line in self.lines)
        handle = plain(written(self.handle, language))
        step = replace(self, values=values, heading=heading, narration=lines, handle=handle)
        return step.recaptioned(plain(template))

    def _spoken(self, text: str, language: Language) -> str:
        if isinstance(text, Text):
            return one_line(plain(text.write(language, self.values)))
        self._check_placeholders(text)
        return one_line(plain(filled(text, self.values, language)))

    def recaptioned(self, template: str) -> "Step":
        self._check_placeholders(template)
        return replace(self, template=template)

    def _check_placeholders(self, template: str) -> None:
        for found in PLACEHOLDER.finditer(template):
            if found[1] is not None and found[1] not in self.values:
                mend = suggest(found[1], self.values) if self.values else "Write {{ and }} for plain braces."
                raise InputError(f"The step {self.name!r} has no placeholder {found[0]}. {mend}")


class Storyboard:
    """Steps in order. They share the `values` of their placeholders, unless a step is given its own."""

    def __init__(self, values: Values) -> None:
        self.values = dict(values)
        self.steps: list[Step] = []

    def step(
        self,
        name: str,
        *caption: str | None,
        motion: float = 0.0,
        rest: float = 1.0,
        number: int = 0,
        values: Values | None = None,
    ) -> None:
        """A name such as "cut-{number}" takes its `number`. The name is a message too, for its heading."""
        heading = message_in(HEADING_CONTEXT, heading_of(name), number=str(number))
        name = name.replace("{number}", str(number))
        self.steps.append(Step(name, sentences(*caption), values or self.values, motion, rest, heading))

    def say(self, *lines: str | Line | None) -> None:
        """Add sentences to the last step's narration. None stands for one that is not said this time."""
        last = self.steps[-1]
        self.steps[-1] = replace(last, narration=(*last.lines, *filter(None, lines)))

    def drag(self, handle: str) -> None:
        """Name what the last step sweeps."""
        self.steps[-1] = replace(self.steps[-1], handle=handle)


def heading_of(name: str) -> str:
    return capital(name).replace("-", " ").replace("_", " ")
