"""One step of a lesson."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from splitviz.base.errors import InputError, suggest

CHANGE = 0.5  # seconds at a step's start: what is leaving fades out, then what is new fades in
SECONDS_A_WORD = 0.3
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")


@dataclass(frozen=True)
class Step:
    """A change of picture, `motion` seconds of movement, then stillness until the caption can be read."""

    name: str
    template: str  # the caption, with {placeholders} for `values`
    values: Mapping[str, str] = field(default_factory=dict)
    motion: float = 0.0
    rest: float = 1.0

    @property
    def caption(self) -> str:
        # Plain substitution: str.format would evaluate attribute lookups in a lecturer's text.
        return PLACEHOLDER.sub(
            lambda found: found[0][0] if found[1] is None else self.values[found[1]], self.template
        )

    @property
    def seconds(self) -> float:
        return CHANGE + max(self.motion + self.rest, SECONDS_A_WORD * _words(self.caption))

    def recaptioned(self, template: str) -> "Step":
        for found in PLACEHOLDER.finditer(template):
            if found[1] is not None and found[1] not in self.values:
                mend = suggest(found[1], self.values) if self.values else "Write {{ and }} for plain braces."
                raise InputError(f"The step {self.name!r} has no placeholder {found[0]}. {mend}")
        return replace(self, template=template)


def _words(caption: str) -> float:
    """Chinese and Japanese put no spaces between words: two characters count as one."""
    return len(caption.split()) + sum(unicodedata.east_asian_width(letter) == "W" for letter in caption) / 2
