"""The contract that every lesson meets."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, dataclass_transform

from splitviz.lesson.facts import Facts
from splitviz.lesson.options import Option
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, Step
from splitviz.story.exercise import Ask

if TYPE_CHECKING:
    from splitviz.panels.plots.key import Key

Painter = Callable[[Pen, Moment], None]
Seed = Annotated[
    int | None, Option("seed of generated data and of any resampling", "N", "Data", 0, 2**32 - 1)
]


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class _FieldsAreOptions:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True, eq=False)(cls)


class Scene(_FieldsAreOptions, ABC):
    """A lesson. Its fields are its options; the first line of its docstring describes it."""

    @property
    @abstractmethod
    def question(self) -> str:
        """The title. A plain class attribute will do."""

    @abstractmethod
    def steps(self) -> Sequence[Step]:
        """The storyboard."""

    @abstractmethod
    def painter(self, page: Page) -> Painter:
        """Lay the panels out once, and return what draws any moment. It must keep nothing between calls."""

    def quiz(self) -> Sequence[Ask]:
        """What the page asks with `--questions`: at most one question before any step."""
        return ()

    def stand_in(self) -> "Scene | None":
        """A scene whose steps and picture replace these, when there is nothing to teach."""
        return None

    def facts(self, brief: bool) -> Facts:
        """The numbers behind the clip, for `explain`. If `brief`, a long list may keep just its best rows."""
        return {}

    def summary(self) -> list[str]:
        """Phrases for the summary line."""
        return []

    def names(self) -> list[str]:
        """The user's own words that the picture shows, so that a missing font is found before any render."""
        return []

    def name_groups(self) -> list[list[str]]:
        """Names that must still differ from each other when they are shortened."""
        return []

    def sources(self) -> list[Path]:
        """The files that it reads, which no output may replace."""
        return []

    def colour_key(self, page: Page, box: Box) -> "Key | None":
        """What the colours mean, laid out from the top left of a box; shown beside the title."""
        return None

    def key_shown(self, now: Moment) -> float:
        """The key's opacity, for a lesson with steps to which it does not apply."""
        return 1.0

    def notices(self) -> list[str]:
        """What a viewer must know to read every frame rightly; shown under the title."""
        return []
