"""One step of a lesson, and the storyboard on which a script lays its steps."""

import unicodedata
from dataclasses import dataclass, field, replace

from splitviz.base.errors import InputError, suggest
from splitviz.base.plain import plain
from splitviz.text.language import ENGLISH, Language
from splitviz.text.messages import PLACEHOLDER, Text, Values, capital, filled, message_in, sentences, written

CHANGE = 0.5  # seconds at a step's start: what is leaving fades out, then what is new fades in
SECONDS_A_WORD = 0.3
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

    @property
    def caption(self) -> str:
        return filled(self.template, self.values, ENGLISH)

    @property
    def seconds(self) -> float:
        return CHANGE + max(self.motion + self.rest, SECONDS_A_WORD * _words(self.caption))

    def written_in(self, language: Language) -> "Step":
        """The same step in plain strings."""
        values = {name: plain(written(value, language)) for name, value in self.values.items()}
        template = self.template
        if isinstance(template, Text):
            template = template.write(language, values).replace("{", "{{").replace("}", "}}")
        heading = written(self.heading or heading_of(self.name), language)
        return replace(self, values=values, heading=heading).recaptioned(plain(template))

    def recaptioned(self, template: str) -> "Step":
        for found in PLACEHOLDER.finditer(template):
            if found[1] is not None and found[1] not in self.values:
                mend = suggest(found[1], self.values) if self.values else "Write {{ and }} for plain braces."
                raise InputError(f"The step {self.name!r} has no placeholder {found[0]}. {mend}")
        return replace(self, template=template)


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


def heading_of(name: str) -> str:
    return capital(name).replace("-", " ").replace("_", " ")


def _words(caption: str) -> float:
    """Chinese and Japanese put no spaces between words: two characters count as one."""
    return len(caption.split()) + sum(unicodedata.east_asian_width(letter) == "W" for letter in caption) / 2
