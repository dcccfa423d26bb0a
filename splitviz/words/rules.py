"""A split's question, in words."""

from dataclasses import dataclass, replace
from typing import Literal

from splitviz.text.messages import message, message_in

YES, NO, MISSING = message("yes"), message("no"), message("missing")


@dataclass(frozen=True)
class Rule:
    """Such as `x` `≤ 0.37`. The two parts may go on two lines, and a number is never shortened."""

    name: str
    test: str  # empty where each value has a branch
    kind: Literal["threshold", "category", "missing"] = "threshold"
    short_name: str = ""  # for a sentence
    answers: tuple[str, ...] = (YES, NO)  # of its branches, from the left
    briefer: tuple[str, ...] = ()  # the test with ever fewer of its values named
    # In a diagram: what the node says, and each branch's label followed by ever briefer ones.
    asks: str = ""  # the test again, or nothing where the branches have the values
    branches: tuple[tuple[str, ...], ...] = ((YES,), (NO,))
    outcomes: tuple[str, ...] = ()  # what is true of the rows that take each branch, such as "> 0.37"

    @property
    def heading(self) -> "Rule":
        """What stands over the `branches`."""
        return replace(self, test=self.asks, briefer=())

    @property
    def text(self) -> str:
        name = self.short_name or self.name
        if not self.test:
            return name
        return message_in("a column and its test, such as x ≤ 3", "{name} {test}", name=name, test=self.test)

    def __str__(self) -> str:
        return str(self.text)
