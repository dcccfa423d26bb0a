"""Make a lecture's clips: the slides, then every table, and only then the trees, which are slow."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from splitviz.api import Clip
from splitviz.base.waits import doing
from splitviz.lecture.earlier_trees import on_a_tree_that_suits
from splitviz.lecture.file import Entry, Values, located
from splitviz.lecture.scenes import Scenes
from splitviz.lecture.slide import slide_film
from splitviz.lecture.styles import Styles
from splitviz.lecture.tables import DefaultTables
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.film import Film
from splitviz.lesson.options import declared, read_options
from splitviz.lesson.presentation import Presentation

_NAMING_STEPS = {"only", "caption", "say", "recordings"}
_CHECKED_UNFITTED = {*declared(DataScene), *declared(Presentation)} - _NAMING_STEPS


def make_clips(
    path: Path, entries: Sequence[Entry], styles: Styles, take: Callable[[Entry, Values, Clip], object]
) -> None:
    """`take` gets each clip with its options as soon as it is made, which is not in the file's order."""
    scenes, lessons = Scenes(), [entry for entry in entries if not entry.is_slide]
    tables, style_of = DefaultTables(path, scenes), {entry.origin: styles.of(entry) for entry in entries}
    for entry in entries:
        if entry.is_slide:
            with _working_on(entry, "reading the slide"):
                clip = Clip(f"slide ({entry.title})", slide_film(entry.values, style_of[entry.origin]))
            take(entry, entry.values, clip)
    unfitted = {}
    for entry in lessons:
        with _working_on(entry, "reading the data"):
            unfitted[entry.origin] = options = tables.with_names(entry)
            if isinstance(scene := scenes.of(entry.scene, options), DataScene):
                _ = scene.growth  # reads the table, and refuses a criterion that does not suit it
    tables.check_names_used(lessons)

    def fit(entry: Entry, named: Values) -> tuple[Values, Film]:
        options = tables.with_steps(entry, named)
        scene = scenes.of(entry.scene, options)
        presentation = Presentation(**read_options(options, type(scene), Presentation)[1])
        return options, Film(scene, presentation, style_of[entry.origin])

    with doing("fitting") as progress:
        for done, entry in enumerate(sorted(lessons, key=_is_checked_unfitted), 1):
            with _working_on(entry, "fitting"):
                options, clip = on_a_tree_that_suits(entry.scene, unfitted[entry.origin], partial(fit, entry))
            take(entry, options, clip)
            progress(done / len(lessons))
    tables.check_steps_used(lessons)


def lessons_of(path: Path, entries: Sequence[Entry]) -> Iterator[tuple[Entry, Values]]:
    """Each lesson of the file at `path`, never a slide, and its options with the shared tables merged.

    Data is loaded only to match a shared table. A row that no lesson has is refused after the last one.
    """
    tables, lessons = DefaultTables(path, Scenes()), [entry for entry in entries if not entry.is_slide]
    for entry in lessons:
        with _working_on(entry, "matching the defaults"):
            options = tables.with_steps(entry, tables.with_names(entry))
        yield entry, options
    tables.check_names_used(lessons)
    tables.check_steps_used(lessons)


def _is_checked_unfitted(entry: Entry) -> bool:
    """Such a clip goes last. Another may name a step, a cut or a point that only fitting can check."""
    return _CHECKED_UNFITTED.issuperset(key for key, value in entry.own.items() if value is not None)


@contextmanager
def _working_on(entry: Entry, what: str) -> Iterator[None]:
    with located(entry.origin), doing(what, entry.origin):
        yield
