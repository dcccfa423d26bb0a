"""A split as a yes-or-no question."""

from dataclasses import dataclass
from typing import Literal

from splitviz.text.messages import message, notation

YES, NO = message("yes"), message("no")


@dataclass(frozen=True)
class Rule:
    """Such as `x` `≤ 0.37`. The two parts may go on two lines, and only the name is ever shortened."""

    name: str
    test: str
    kind: Literal["threshold", "category", "missing"] = "threshold"
    short_name: str = ""  # for a sentence

    @property
    def answers(self) -> tuple[str, str]:
        """Of the left side, then the right."""
        return (YES, NO) if self.kind == "threshold" else (NO, YES)

    @property
    def text(self) -> str:
        return notation("{} {}", self.short_name or self.name, self.test)

    def __str__(self) -> str:
        return str(self.text)
