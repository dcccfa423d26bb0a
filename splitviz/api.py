"""The way in from Python: `clip()`."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from splitviz.base.errors import InputError
from splitviz.base.paths import user_path
from splitviz.export.delivery import Delivery
from splitviz.export.inputs import scene_inputs
from splitviz.export.programme import Programme
from splitviz.lesson.builtin import scene_named
from splitviz.lesson.facts import Facts
from splitviz.lesson.film import Film
from splitviz.lesson.options import declared, read_options
from splitviz.lesson.presentation import Presentation
from splitviz.lesson.scene import Scene

if TYPE_CHECKING:
    from splitviz.export.animation import FilmAnimation


class Clip:
    """One lesson on one table, ready to save, animate or explain."""

    def __init__(self, name: str, film: Film) -> None:
        self.name, self.film = name, film
        # Noted now, since the working directory may change before it is saved.
        self.inputs = [*scene_inputs(film.scene), *film.style.inputs]

    @classmethod
    def of(cls, name: str, scene: type[Scene], options: Mapping[str, object]) -> "Clip":
        for option in options:
            if option in declared(Delivery) and option not in declared(scene):
                raise InputError(f"{option} is an output option. Give it to save().")
        lesson, presentation = read_options(options, scene, Presentation)
        return cls(name, Film(scene(**lesson), Presentation(**presentation)))

    def presented(self, **options: object) -> Film:
        """The same lesson with other picture, time or sound options."""
        if not options:
            return self.film
        return Film(
            self.film.scene, replace(self.film.presentation, **read_options(options, Presentation)[0])
        )

    def programme(self, **options: object) -> Programme:
        """What the writers are given. Takes any picture, time or sound option."""
        film = self.presented(**options)
        return Programme.of(film, [*self.inputs, *film.style.inputs])

    def save(self, path: str | os.PathLike[str], **options: object) -> Path | list[Path]:
        """Write the clip in the format that the extension names. Takes any option but the scene's own.

        Returns the path; with `each_step`, the list of numbered paths, and a warning names any stale ones.
        """
        from splitviz.export.save import save

        presentation, output = read_options(options, Presentation, Delivery)
        programme, delivery = self.programme(**presentation), Delivery(**output)
        saved = save(programme, [user_path(path)], delivery)
        for note in saved.notes:
            warnings.warn(note, stacklevel=2)
        return saved.paths if delivery.each_step else saved.paths[0]

    def animation(self, **options: object) -> "FilmAnimation":
        """The clip as a matplotlib `FuncAnimation`. Takes any picture, time or sound option."""
        from splitviz.export.animation import FilmAnimation
        from splitviz.export.footage import Take

        programme = self.programme(**options)
        return FilmAnimation(programme, programme.parts[0], Take.of(programme.presentation))

    def explain(self, brief: bool = False) -> Facts:
        """The numbers behind the clip. `brief` keeps only the best few candidates of a scan."""
        timeline = self.film.timeline
        steps = [
            {
                "name": span.name,
                "start": span.start,
                "end": span.end,
                "caption": span.caption,
                "narration": self.film.narration(span.name),
                "placeholders": dict(timeline.step(span.name).values),
            }
            for span in timeline.spans
        ]
        return {"scene": self.name, **self.film.scene.facts(brief), "steps": steps}

    def summary(self) -> str:
        film = self.film
        phrases = [*film.scene.summary(), *film.sound_summary(), f"{film.timeline.duration:.1f} s"]
        return f"{self.name}: {'; '.join(phrases)}"

    def __repr__(self) -> str:
        return f"<Clip {self.summary()}>"

    def _repr_html_(self) -> str:
        return self._inline_video

    @cached_property
    def _inline_video(self) -> str:
        from splitviz.export.page.write import inline_video

        return inline_video(self.programme())


def clip(scene: str | type[Scene], /, **options: object) -> Clip:
    """Set up a lesson. Options are those of `splitviz render SCENE --help`, with underscores for dashes."""
    if isinstance(scene, str):
        return Clip.of(scene, scene_named(scene), options)
    if not (isinstance(scene, type) and issubclass(scene, Scene)):
        raise InputError(f"clip() takes a scene's name or a subclass of Scene, not {type(scene).__name__}.")
    return Clip.of(scene.__name__, scene, options)
