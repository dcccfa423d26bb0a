"""Each scene's default 1080p30 clip: ours, and stock `FuncAnimation.save`."""

import subprocess
import tempfile
from collections.abc import Iterable, Iterator

import imageio_ffmpeg
import matplotlib
import numpy as np
from matplotlib.animation import FFMpegWriter, FuncAnimation

import splitviz
from benchmarks.timing import afresh, seconds
from splitviz.export.blit import Blitter
from splitviz.export.stock import TO_VIDEO_COLOURS
from splitviz.export.video.h264 import X264
from splitviz.lesson.film import Film
from splitviz.lesson.projector import Projector
from splitviz.story import Moment
from splitviz.story.shots import shots

SIZE, FPS = (1920, 1080), 30
SAME_SETTINGS = ["-vf", TO_VIDEO_COLOURS, *X264]
RUNS, RUN_LENGTH = 20, 6


def _moments(film: Film) -> list[Moment]:
    return [shot.moment(frame) for shot in shots(film.timeline, FPS) for frame in shot.frames]


def ours(scene: str, jobs: int, path: str) -> float:
    clip = splitviz.clip(scene)
    return seconds(lambda: clip.save(path, jobs=jobs))


def worst_luma(scene: str, path: str) -> float:
    """The lowest PSNR, in decibels, of every tenth decoded frame against the drawn one."""
    film, (width, height) = splitviz.clip(scene).film, SIZE
    blitter, errors = Blitter(Projector(film, SIZE)), []
    command = [
        imageio_ffmpeg.get_ffmpeg_exe(),
        "-v",
        "error",
        "-i",
        path,
        "-vf",
        "framestep=10,extractplanes=y",
    ]
    with subprocess.Popen(
        [*command, "-fps_mode", "passthrough", "-f", "rawvideo", "-"], stdout=subprocess.PIPE
    ) as decoder:
        for now in _moments(film)[::10]:
            blitter.draw(now)
            luma = np.frombuffer(decoder.stdout.read(width * height), np.uint8).reshape(height, width)
            drawn = blitter.pixels[..., :3] @ np.float32([0.2126, 0.7152, 0.0722])
            errors.append(np.mean(((luma - np.float32(16)) * (255 / 219) - drawn) ** 2))
    return float(10 * np.log10(255**2 / max(errors)))


def stock(scene: str) -> float:
    """Plain artists with our caches off, on short runs of frames spread evenly, scaled to the whole clip."""
    film = splitviz.clip(scene).film
    moments, projector = _moments(film), Projector(film, SIZE, cached=False)
    starts = np.linspace(0, len(moments) - RUN_LENGTH, RUNS).astype(int)
    sample = [now for start in starts for now in moments[start : start + RUN_LENGTH]]
    animation = FuncAnimation(projector.stage.figure, projector.show, sample)
    matplotlib.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
    with tempfile.TemporaryDirectory() as folder:
        spent = seconds(
            lambda: animation.save(f"{folder}/clip.mp4", FFMpegWriter(FPS, extra_args=SAME_SETTINGS))
        )
    return spent * len(moments) / len(sample)


def table(scenes: Iterable[str], jobs: int) -> Iterator[list[str]]:
    yield ["Scene", "Clip", "splitviz", "Stock save", "Faster than stock", "Luma"]
    for scene in scenes:
        with tempfile.TemporaryDirectory() as folder:
            mine = afresh(ours, scene, jobs, path := f"{folder}/clip.mp4")
            plain, luma = afresh(stock, scene), worst_luma(scene, path)
        times = f"{splitviz.clip(scene).film.timeline.duration:.0f} s", f"{mine:.1f} s", f"{plain:.0f} s"
        yield [f"`{scene}`", *times, f"{plain / mine:.1f}×", f"{luma:.0f} dB"]
