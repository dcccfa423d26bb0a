"""Each scene's default 1080p30 clip: ours, stock `FuncAnimation.save`, and ffmpeg alone."""

import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator
from itertools import islice

import imageio_ffmpeg
import matplotlib
import numpy as np
import psutil
from matplotlib.animation import FFMpegWriter, FuncAnimation

import splitviz
from benchmarks.timing import afresh, seconds
from splitviz.export.blit import Blitter
from splitviz.export.reels import TO_VIDEO_COLOURS, X264
from splitviz.film import Film, Projector, shots
from splitviz.story import Moment

SIZE, FPS = (1920, 1080), 30
SAME_SETTINGS = ["-vf", TO_VIDEO_COLOURS, *X264]
RUNS, RUN_LENGTH, BATCH = 20, 6, 60


def _moments(film: Film) -> list[Moment]:
    return [now for shot in shots(film.timeline, FPS) for now in shot]


def ours(scene: str, jobs: int) -> float:
    clip = splitviz.clip(scene)
    with tempfile.TemporaryDirectory() as folder:
        return seconds(lambda: clip.save(f"{folder}/clip.mp4", jobs=jobs))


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


def encoder_alone(scene: str) -> float:
    """Every frame as RGBA, holds included. ffmpeg and the clock are stopped while a batch is drawn."""
    film = splitviz.clip(scene).film
    blitter, moments = Blitter(Projector(film, SIZE)), iter(_moments(film))
    source = [
        "-f",
        "rawvideo",
        "-pix_fmt",
        "rgba",
        "-s",
        "{}x{}".format(*SIZE),
        "-r",
        str(FPS),
        "-i",
        "pipe:",
    ]
    with tempfile.TemporaryDirectory() as folder:
        command = [
            imageio_ffmpeg.get_ffmpeg_exe(),
            "-v",
            "error",
            *source,
            *SAME_SETTINGS,
            f"{folder}/clip.mp4",
        ]
        encoder, spent = psutil.Popen(command, stdin=subprocess.PIPE, pipesize=1 << 20), 0.0
        while True:
            encoder.suspend()
            batch = [(blitter.draw(now), blitter.pixels.tobytes())[1] for now in islice(moments, BATCH)]
            start = time.perf_counter()
            encoder.resume()
            encoder.stdin.writelines(batch)
            if not batch:
                encoder.stdin.close()
                if encoder.wait():
                    raise RuntimeError("ffmpeg failed")
                return spent + time.perf_counter() - start
            spent += time.perf_counter() - start


def table(scenes: Iterable[str], jobs: int) -> Iterator[list[str]]:
    yield ["Scene", "Clip", "splitviz", "Stock save", "ffmpeg alone", "Faster than stock", "Time ÷ ffmpeg's"]
    for scene in scenes:
        mine, plain, alone = afresh(ours, scene, jobs), afresh(stock, scene), afresh(encoder_alone, scene)
        length = splitviz.clip(scene).film.timeline.duration
        yield [
            f"`{scene}`",
            f"{length:.0f} s",
            f"{mine:.1f} s",
            f"{plain:.0f} s",
            f"{alone:.1f} s",
            f"{plain / mine:.1f}×",
            f"{mine / alone:.2f}",
        ]
