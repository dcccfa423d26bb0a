"""A scene with its presentation."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_SECONDS
from splitviz.base.plain import one_line, plain
from splitviz.lesson.presentation import Presentation
from splitviz.lesson.scene import Scene
from splitviz.stage.theme import THEMES
from splitviz.story import Step, Timeline
from splitviz.text.catalogue import read_language
from splitviz.text.language import ENGLISH
from splitviz.text.messages import sentences, written
from splitviz.text.shorten import Names

if TYPE_CHECKING:
    from splitviz.stage.typeface import Typeface

_LAST_REST = 2.5  # seconds: the conclusion stays up, even in a GIF that loops


class Film:
    """Checked and timed, but not yet laid out: making one imports no matplotlib."""

    def __init__(self, scene: Scene, presentation: Presentation) -> None:
        self.scene, self.presentation = scene, presentation
        self.shown = scene.stand_in() or scene
        self.language = ENGLISH if presentation.language is None else read_language(presentation.language)
        self.question = one_line(plain(written(scene.question, self.language)))
        self.title = self.question if presentation.title is None else one_line(plain(presentation.title))
        self.theme = THEMES[presentation.theme]
        script = Timeline(self.shown.steps())
        steps = list(script.steps)
        for name, text in presentation.say.items():
            steps[script.position(name)] = replace(steps[script.position(name)], narration=text)
        self._names = Names(scene.name_groups())
        steps = [self._with_whole_names(step.written_in(self.language)) for step in steps]
        for name, template in presentation.caption.items():
            steps[script.position(name)] = steps[script.position(name)].recaptioned(template)
        steps[-1] = replace(steps[-1], rest=max(steps[-1].rest, _LAST_REST))
        self.timeline = Timeline(steps, presentation.speed, presentation.only)
        if self.timeline.duration > MAX_SECONDS:
            raise InputError(
                f"This clip would last {self.timeline.duration / 60:,.0f} minutes; "
                "the limit is an hour. Raise --speed."
            )

    def _with_whole_names(self, step: Step) -> Step:
        """A name that is shortened to fit a caption is spoken in full."""
        lines = [replace(line, text=self._names.in_full(line.text)) for line in step.lines]
        return replace(step, narration=lines)

    def narration(self, name: str) -> str:
        """All that is said in a step."""
        lines = self.timeline.steps[self.timeline.position(name)].lines
        return written(sentences(*(line.text for line in lines)), self.language) if lines else ""

    @cached_property
    def typeface(self) -> "Typeface":
        from splitviz.stage.typeface import Typeface

        captions = [step.caption for step in self.timeline.steps if self.presentation.captions]
        names, prose = [self.title, *self.scene.names()], [*captions, *self.scene.notices()]
        return Typeface(self.presentation.font, self.language, names, prose, self._names)
