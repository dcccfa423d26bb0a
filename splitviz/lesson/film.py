"""A scene with its presentation."""

from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_SECONDS
from splitviz.base.paths import user_path, whole_font
from splitviz.base.plain import one_line, plain
from splitviz.base.waits import doing
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.presentation import SILENT, Presentation
from splitviz.lesson.scene import Scene
from splitviz.lesson.style import Style
from splitviz.stage.theme import Theme
from splitviz.story import Step, Timeline
from splitviz.story.narration import lines_of
from splitviz.text.messages import sentences, written
from splitviz.text.shorten import Names

if TYPE_CHECKING:
    from splitviz.stage.typeface import Typeface
    from splitviz.voice.narrator import Narrator

LAST_REST = 2.5  # seconds: the conclusion stays up, even in a GIF that loops


class Film:
    """Checked, but neither laid out nor spoken: making one imports no matplotlib, and fetches no voice."""

    def __init__(self, scene: Scene, presentation: Presentation, style: Style | None = None) -> None:
        """`style` is the presentation's, if that has been read already."""
        presentation.check_sound()
        self.style = style or Style(presentation.language, presentation.theme, presentation.font)
        self.language, self.look, self.font = self.style.language, self.style.look, self.style.font
        # Whole paths outlast a change of working directory.
        theme = str(self.look.files[0]) if self.look.files else presentation.theme
        self.presentation = replace(presentation, theme=theme, font=whole_font(presentation.font))
        self.scene, self.shown = scene, scene.stand_in() or scene
        self.question = one_line(plain(written(scene.question, self.language)))
        self.theme = self.look.theme_for(scene.dataset.classes if isinstance(scene, DataScene) else ())
        self._names = Names(scene.name_groups())
        # Timed as it would be with no sound.
        self.script = Timeline(self._steps(), presentation.speed, presentation.only)
        self.narrator = self._narrator()
        check_length(self.least_duration)

    @property
    def title(self) -> str:
        asked = self.presentation.title
        return self.question if asked is None else one_line(plain(asked))

    def _steps(self) -> list[Step]:
        own, asked = Timeline(self.shown.steps()), self.presentation
        for name in (*asked.caption, *asked.say):
            own.position(name)
        steps = []
        for step in own.steps:
            is_unscripted = not (step.narration or step.name in asked.say)
            step = replace(step, narration=asked.say.get(step.name, step.narration)).written_in(self.language)
            step = step.recaptioned(asked.caption.get(step.name, step.template))
            lines = lines_of(step.caption) if is_unscripted else step.lines
            # A name that is shortened to fit a caption is spoken in full.
            lines = tuple(replace(line, text=self._names.in_full(line.text)) for line in lines)
            steps.append(replace(step, narration=lines))
        steps[-1] = replace(steps[-1], rest=max(steps[-1].rest, LAST_REST))
        return steps

    def _narrator(self) -> "Narrator | None":
        asked = self.presentation
        if not asked.has_sound:
            return None
        from splitviz.voice.hub import chosen_voice
        from splitviz.voice.narrator import Narrator
        from splitviz.voice.recordings import recordings_in
        from splitviz.voice.speaker import Speaker

        speaker = Speaker(chosen_voice(asked.voice, self.language)) if asked.narrate else None
        names = list(self.script.positions)
        files = recordings_in(user_path(asked.recordings), names) if asked.recordings else {}
        narrator = Narrator(self.language, speaker, files)
        for step in self.script.playing:
            narrator.check(step)
        return narrator

    @property
    def least_duration(self) -> float:
        """As far as is known without making any more speech."""
        if not self.narrator:
            return self.script.duration
        steps = [replace(step, pace=self.narrator.briskest(step)) for step in self.script.playing]
        return Timeline(steps, self.presentation.speed).duration

    @cached_property
    def timeline(self) -> Timeline:
        """The script, with each step as long as its speech."""
        if not self.narrator:
            return self.script
        with doing("making speech"):
            paces = {step.name: self.narrator.pace(step) for step in self.script.playing}
        steps = [replace(step, pace=paces.get(step.name)) for step in self.script.steps]
        timeline = Timeline(steps, self.presentation.speed, self.presentation.only)
        check_length(timeline.duration)
        return timeline

    def silenced(self) -> "Film":
        if not self.narrator:
            return self
        film = Film(self.scene, replace(self.presentation, **SILENT), self.style)
        film.look, film.theme = self.look, self.theme  # it may have been restyled
        return film

    def restyled(self, theme: Theme, title: str | None) -> "Film":
        """The same script and speech in other colours, and with another title."""
        film = copy(self)
        film.theme, film.presentation = theme, replace(self.presentation, title=title)
        vars(film).pop("typeface", None)
        return film

    def narration(self, name: str) -> str:
        """All that is said in a step."""
        lines = [line.text for line in self.script.step(name).lines]
        return written(sentences(*lines), self.language) if any(lines) else ""

    def sound_summary(self) -> list[str]:
        """Phrases for the summary line."""
        if not self.narrator:
            return []
        speaker, steps = self.narrator.speaker, self.timeline.playing
        recorded = [step for step in steps if step.name in self.narrator.recordings]
        silent = [step.name for step in steps if not step.pace]
        phrases = [f"{len(recorded)} of {len(steps)} steps recorded"] if self.presentation.recordings else []
        if speaker and len(recorded) + len(silent) < len(steps):
            phrases += filter(None, [f"spoken by {speaker.name}", speaker.cache.trouble])
        return [*phrases, f"silent: {', '.join(silent)}"] if silent else phrases

    @cached_property
    def typeface(self) -> "Typeface":
        from splitviz.stage.typeface import Typeface

        captions = [step.caption for step in self.script.steps if self.presentation.captions]
        names, prose = [self.title, *self.scene.names()], [*captions, *self.scene.notices()]
        self.style.check_font()
        return Typeface(self.font, self.language, names, prose, self._names)


def check_length(seconds: float, what: str = "clip", mend: str = "Raise --speed.") -> None:
    """`seconds` may be only the least that it can last."""
    if seconds > MAX_SECONDS:
        raise InputError(
            f"This {what} would last over {seconds // 60:,.0f} minutes; "
            f"the limit is {MAX_SECONDS // 3600} hours. {mend}"
        )
