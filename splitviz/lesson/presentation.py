"""The options that change how a lesson looks and how long it lasts, but none of its numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_FPS, SPEECH_SPEEDS
from splitviz.lesson.options import Option, Size

SILENT: dict[str, Any] = {"narrate": False, "voice": None, "recordings": None}
VOICE_NEEDS_NARRATE = "--voice chooses who speaks, so it needs --narrate."


@dataclass(frozen=True, kw_only=True)
class Presentation:
    size: Annotated[
        Size | None, Option("in pixels (default: 1920x1080; a GIF 960x540)", "WxH", "Picture")
    ] = None
    theme: Annotated[
        str, Option("light, dark, or your own colours, font and logo", "NAME|FILE.toml", "Picture")
    ] = "light"
    title: Annotated[str | None, Option("replace the title", "TEXT", "Picture")] = None
    font: Annotated[str | None, Option("an installed font, or a font file", "NAME|FILE", "Picture")] = None
    language: Annotated[
        str | None, Option("de, es, zh, or a gettext catalogue of your own", "CODE|FILE.po", "Picture")
    ] = None
    captions: Annotated[bool, Option("leave the captions out of the picture", group="Picture")] = True
    caption: Annotated[
        Mapping[str, str],
        Option("replace a step's caption; explain lists its {placeholders}", "STEP=TEXT", "Picture"),
    ] = field(default_factory=dict)
    draft: Annotated[bool, Option("a small, quick look: 640x360 at 10 fps", group="Picture")] = False
    fps: Annotated[int | None, Option("smoothness only (default: 30; a GIF 20)", "N", "Time", 1, MAX_FPS)] = (
        None
    )
    speed: Annotated[float, Option("2 is twice as fast, and half as long", "FACTOR", "Time", 0.001, 1000)] = (
        1.0
    )
    only: Annotated[tuple[str, ...], Option("just this step; repeat for more", "STEP", "Time")] = ()
    narrate: Annotated[bool, Option("speak the narration; the picture follows it", group="Sound")] = False
    voice: Annotated[
        str | None, Option("a piper voice (default: one for the language)", "NAME|FILE", "Sound")
    ] = None
    recordings: Annotated[
        str | None, Option("your own voice: a file for each step, as `script` names them", "DIR", "Sound")
    ] = None
    say: Annotated[
        Mapping[str, str], Option("replace a step's narration; it takes {placeholders}", "STEP=TEXT", "Sound")
    ] = field(default_factory=dict)

    @property
    def has_sound(self) -> bool:
        return self.narrate or bool(self.recordings)

    def check_sound(self) -> None:
        if self.voice and not self.narrate:
            raise InputError(VOICE_NEEDS_NARRATE)
        if self.has_sound and not SPEECH_SPEEDS[0] <= self.speed <= SPEECH_SPEEDS[1]:
            raise InputError("With sound, --speed takes a number from {} to {}.".format(*SPEECH_SPEEDS))

    def pixels(self, usual: Size = (1920, 1080)) -> Size:
        return self.size or ((640, 360) if self.draft else usual)

    def frame_rate(self, usual: int = 30) -> int:
        return self.fps or (10 if self.draft else usual)
