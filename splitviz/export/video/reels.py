"""Encode each film once, as H.264 that can be joined to others or cut into its steps without loss."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from splitviz.base.cache import file_digest
from splitviz.base.errors import InputError
from splitviz.base.ffmpeg import run_ffmpeg
from splitviz.export.footage import Shoot
from splitviz.export.programme import Cue, Part
from splitviz.export.progress import Progress, no_progress, portion
from splitviz.export.video.crew import encode_all
from splitviz.export.video.h264 import X264, forced_keys, frames_in, write_video
from splitviz.export.video.soundtrack import Soundtrack
from splitviz.export.video.stretches import stretches_of
from splitviz.lesson.options import Size
from splitviz.story.shots import shots

_SOUND_SHARE = 0.2  # of the wait
STEPPED = 2  # frames a step needs if it is to play by itself: where it starts, and where it rests


def check_size(size: Size) -> None:
    width, height = size
    if width % 2 or height % 2:
        raise InputError(
            f"Video needs an even width and height. Try --size {width + width % 2}x{height + height % 2}."
        )


class Reels:
    """A programme's video, made in a scratch folder and shared by all the outputs of one command."""

    def __init__(self, shoot: Shoot, folder: Path) -> None:
        self.shoot, self.programme, self.folder = shoot, shoot.programme, folder
        self.size, self.fps, self.rate = shoot.take.size, shoot.take.fps, shoot.rate
        self._made: dict[tuple[Part, str], Path] = {}

    def join(
        self,
        least: int,
        path: Path,
        progress: Progress,
        inputs: Sequence[str] = (),
        options: Sequence[str] = (),
    ) -> None:
        """Write the whole programme as one mp4. ffmpeg also gets `inputs`, from number 1, and `options`."""
        sound_share = _SOUND_SHARE if self.programme.has_sound else 0
        reels = self._all(least, portion(progress, 0, 1 - sound_share))
        listing = self.folder / "reels.txt"
        listing.write_text("".join(f"file {reel.name}\n" for reel in reels), encoding="utf-8")
        sources = ["-f", "concat", "-auto_convert", "0", "-i", listing.name, *inputs]
        # The second, older list of chapters would cut a long title in the middle of a letter.
        target = [
            *options,
            "-c",
            "copy",
            "-movflags",
            "+faststart+disable_chpl",
            "-f",
            "mp4",
            f"file:{path}",
        ]
        if self.programme.has_sound:
            cues = self.programme.all_cues(self.fps, least)
            self._with_sound(sources, target, cues, portion(progress, 1 - sound_share, sound_share))
        else:
            run_ffmpeg(self.folder, [*sources, *target])

    def _with_sound(
        self, sources: Sequence[str], target: Sequence[str], cues: Sequence[Cue], progress: Progress
    ) -> None:
        # ffmpeg's own clock for two tracks is so fine that a chapter of three minutes overflows it.
        clock = ["-movie_timescale", "1000"]
        sound = Soundtrack(cues).encoded(self.folder, self.programme.store, progress)
        run_ffmpeg(self.folder, [*sources, "-i", sound.name, *clock, *target])

    def steps(self, progress: Progress) -> list[Path]:
        """An mp4 for each step of the programme."""
        paths = []
        for part, reel in zip(self.programme.parts, self._all(STEPPED, progress), strict=True):
            ends = self._ends(part, STEPPED)
            run_ffmpeg(
                self.folder,
                [
                    *("-i", reel.name, "-c", "copy", "-f", "segment", "-reset_timestamps", "1"),
                    *("-segment_frames", ",".join(map(str, ends))),
                    *("-segment_format_options", "movflags=+faststart"),
                    f"{reel.stem}-%d.mp4",
                ],
            )
            paths += [reel.with_stem(f"{reel.stem}-{index}") for index in range(len(ends))]
        return paths

    def voiced(self, video: Path, cue: Cue) -> Path:
        """One of the `steps`, with its speech."""
        path = video.with_stem(f"{video.stem}-voiced")
        target = ["-c", "copy", "-movflags", "+faststart", path.name]
        self._with_sound(["-i", video.name], target, [cue], no_progress)
        return path

    def with_key_frames(self, video: Path, cue: Cue, frames: Sequence[int]) -> Path:
        """One of the `steps`, encoded again. In the reel they would swell every mp4 and deck too."""
        path, keys = video.with_stem(f"{video.stem}-keyed"), forced_keys(frames, self.rate)
        store, key = self.programme.store if cue.part.key else None, file_digest(video)
        if not (store and store.fetch(key, str(keys), path)):
            target = [*X264, *keys, "-movflags", "+faststart", path.name]
            run_ffmpeg(self.folder, ["-i", video.name, *target])
            if store:
                store.keep(key, str(keys), path)
        return path

    def moves(self, cue: Cue) -> bool:
        """Whether the video of a step shows any change."""
        return self.shoot.footage(cue.part, STEPPED).moves(cue.shot.frames)

    def _ends(self, part: Part, least: int) -> list[int]:
        return [shot.frames.stop for shot in shots(part.film.timeline, self.fps, least)]

    def _variant(self, part: Part, least: int) -> str:
        """What tells two videos of one part apart."""
        paces = [step.pace for step in part.film.timeline.playing]
        return f"{self.size} {self.fps} {self._ends(part, least)} {paces}"

    def _all(self, least: int, progress: Progress) -> list[Path]:
        store, reels, lacking = self.programme.store, [], {}
        for part in self.programme.parts:
            variant = self._variant(part, least)
            if (part, variant) not in self._made:
                path = self._made[part, variant] = self.folder / f"{len(self._made)}.mp4"
                if not (store and part.key and store.fetch(part.key, variant, path)):
                    lacking[part] = path
            reels.append(self._made[part, variant])
        if lacking:
            self._encode(lacking, least, progress)
        progress(1)
        return reels

    def _encode(self, reels: Mapping[Part, Path], least: int, progress: Progress) -> None:
        """Each is kept as soon as it is whole, so a lecture that is interrupted goes on from there."""
        stretches = {
            part: stretches_of(self._ends(part, least), self.size, self.rate, path)
            for part, path in reels.items()
        }
        with closing(encode_all(self.shoot, least, stretches, progress)) as finished:
            for part in finished:
                frames = (frame for stretch in stretches[part] for frame in frames_in(stretch.path))
                write_video(frames, self.size, self.rate, reels[part])
                for stretch in stretches[part]:
                    stretch.path.unlink()
                if self.programme.store and part.key:
                    self.programme.store.keep(part.key, self._variant(part, least), reels[part])
