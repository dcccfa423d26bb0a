"""Set a lesson up for paper: on the lecturer's table, or on a practice table that it generates."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from numpy.random import default_rng

from splitviz.base.errors import InputError
from splitviz.lesson.builtin import SCENES, WITH_A_WORKSHEET, scene_named
from splitviz.lesson.by_hand import ByHand, Sheet
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.options import declared, read_options
from splitviz.sheets.cells import check_by_hand
from splitviz.sheets.options import Layout, Practice

_MOST_TRIES = 2000


@dataclass(frozen=True)
class Posed:
    """One lesson's exercises on one table."""

    name: str
    scene: DataScene
    sheet: Sheet
    layout: Layout
    is_practice: bool

    @property
    def title(self) -> str:
        return self.scene.question if self.layout.title is None else self.layout.title


@dataclass(frozen=True)
class Assignment:
    """All that one command sets."""

    variants: Sequence[Sequence[Posed]]  # each has the same lessons
    notes: Sequence[Sequence[str]]  # for each lesson, phrases for the summary
    # Of a lecture:
    title: str = ""
    left_out: Sequence[str] = ()
    inputs: Sequence[Path] = ()


def those_with_a_worksheet() -> str:
    return f"These have one: {', '.join(WITH_A_WORKSHEET)}."


def lesson_named(name: str) -> type[DataScene]:
    if name not in SCENES:
        raise InputError(f"There is no worksheet for {name!r}. {those_with_a_worksheet()}")
    return checked_lesson(name, scene_named(name))


def checked_lesson(name: str, kind: type) -> type[DataScene]:
    if not (issubclass(kind, ByHand) and issubclass(kind, DataScene)):
        raise InputError(f"The scene {name} has no worksheet. {those_with_a_worksheet()}")
    return kind


def has_own_table(options: Mapping[str, Any]) -> bool:
    """In Python, `x` and `y` may be the arrays themselves."""
    return options.get("data") is not None or not isinstance(options.get("y"), str | None)


def check_for_practice(kind: type[DataScene], options: Mapping[str, Any]) -> None:
    assert issubclass(kind, ByHand)
    for name, value in options.items():
        if name not in kind.hand_options and value is not None:
            flag = declared(kind)[name].flag
            raise InputError(f"{flag} applies to a table of your own. Name one with --data, or drop it.")


def check_for_own_table(practice: Mapping[str, Any]) -> None:
    for name, value in practice.items():
        if value is not None and (name, value) != ("variants", 1):
            raise InputError(
                f"--{name} applies to practice tables, and --data gives one of your own. Drop one of them."
            )


def scene_for_paper(kind: type[DataScene], options: Mapping[str, Any]) -> DataScene:
    assert issubclass(kind, ByHand)
    return kind(**read_options({**kind.hand_options, **options}, kind)[0])


def on_own_table(name: str, kind: type[DataScene], options: Mapping[str, Any], layout: Layout) -> Posed:
    scene = scene_for_paper(kind, options)
    assert isinstance(scene, ByHand)
    check_by_hand(scene.dataset)
    return Posed(name, scene, scene.worksheet(), layout, is_practice=False)


class PracticeTables:
    """No table is dealt twice. Go through the groups in order, and no later one changes an earlier."""

    def __init__(self) -> None:
        self._dealt: set[tuple[bytes, bytes]] = set()

    def pose(
        self,
        lesson: tuple[str, type[DataScene]],
        options: Mapping[str, Any],
        layout: Layout,
        practice: Practice,
        variant: int,
    ) -> Posed:
        name, kind = lesson
        random = default_rng([practice.seed, variant, zlib.crc32(name.encode())])
        maker = scene_for_paper(kind, options)
        assert isinstance(maker, ByHand)
        for _ in range(_MOST_TRIES):
            table = maker.practice_table(random, practice.samples)
            scene = scene_for_paper(kind, {**options, "data": table})
            assert isinstance(scene, ByHand)
            cells = table.x.tobytes(), table.y.tobytes()
            if cells not in self._dealt and scene.is_friendly():
                sheet = scene.worksheet()
                if scene.story:
                    sheet = replace(sheet, briefing=[scene.story, *sheet.briefing])
                self._dealt.add(cells)
                return Posed(name, scene, sheet, layout, is_practice=True)
        raise InputError(
            f"None of {_MOST_TRIES:,} practice tables had friendly numbers with these options. "
            "Try another --seed or --samples, or fewer --variants."
        )
