"""Whole commands: beside the first release, and on the narrated course."""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

import imageio_ffmpeg

FIRST_RELEASE = "1a6bbbe"
CLONE = Path(__file__).parents[1]
COURSE = "docs/examples/course.toml"


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    video_seconds: float
    video_bytes: int

    def cells(self) -> list[str]:
        busy = self.processor_seconds / self.seconds
        return [f"{self.video_seconds:,.0f} s", f"{self.seconds:.1f} s", f"{busy:.2f}"]


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _run(python: Path | str, folder: Path, *arguments: str) -> Run:
    """In `folder`, which holds its cache too."""
    settings = os.environ | {"SPLITVIZ_CACHE": str(folder / "cache"), "PYTHONDONTWRITEBYTECODE": ""}
    command = [python, "-m", "splitviz", *arguments, "-o", "a.mp4", "--force"]
    start, before = time.perf_counter(), _children_seconds()
    subprocess.run(command, cwd=folder, env=settings, check=True, capture_output=True)
    seconds, spent = time.perf_counter() - start, _children_seconds() - before
    _, length = imageio_ffmpeg.count_frames_and_secs(folder / "a.mp4")
    return Run(seconds, spent, length, (folder / "a.mp4").stat().st_size)


def against_the_first_release() -> Iterator[list[str]]:
    """Ratios are for a second of video, since lessons have grown. The two take turns."""
    yield ["Command", "Version", "Video", "Time", "Cores busy", "Time ÷ 0.1.0's", "Bytes ÷ 0.1.0's"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "venv", with_pip=True)
        pythons = folder / "venv/bin/python", sys.executable
        release = f"git+{CLONE.as_uri()}@{FIRST_RELEASE}"
        subprocess.run([pythons[0], "-m", "pip", "install", release], check=True, capture_output=True)
        course = subprocess.check_output(["git", "show", f"{FIRST_RELEASE}:{COURSE}"], cwd=CLONE)
        (folder / "course.toml").write_bytes(course)
        for arguments, turns in ((["render", "1d"], 7), (["lecture", "course.toml"], 1)):
            runs = [[_cold(python, folder, *arguments) for python in pythons] for _ in range(turns)]
            old, new = (Run(*map(median, zip(*own, strict=True))) for own in zip(*runs, strict=True))
            longer = new.video_seconds / old.video_seconds
            ratios = new.seconds / old.seconds / longer, new.video_bytes / old.video_bytes / longer
            yield [f"`{' '.join(arguments)}`", "0.1.0", *old.cells(), "", ""]
            yield ["", "this one", *new.cells(), *(f"{ratio:.2f}" for ratio in ratios)]


def _cold(python: Path | str, folder: Path, *arguments: str) -> Run:
    shutil.rmtree(folder / "cache", ignore_errors=True)
    return _run(python, folder, *arguments)


def narrated_course() -> Iterator[list[str]]:
    """The edits add up, each to the file that the last one left."""
    yield ["The narrated course", "Video", "Time", "Cores busy", "Ratio"]
    edits = (
        ("a caption of `1d`", "1d", 'caption = { best = "This one wins." }'),
        ("a caption of `id3`, the longest lesson", "id3", 'caption = { table = "Here is our table." }'),
        ("the narration of a step of `gini`", "gini", 'say = { parent = "Here is our group." }'),
    )
    with tempfile.TemporaryDirectory() as name:
        folder, text = Path(name), (CLONE / COURSE).read_text(encoding="utf-8")

        def render(lecture: str) -> Run:
            (folder / "course.toml").write_text(lecture, encoding="utf-8")
            return _run(sys.executable, folder, "lecture", "course.toml", "--narrate")

        cold = render(text)
        yield [
            "Cold, speech included",
            *cold.cells(),
            f"{cold.seconds / cold.video_seconds:.2f} of its length",
        ]
        for what, scene, line in edits:
            text = text.replace(f'scene = "{scene}"', f'scene = "{scene}"\n{line}')
            warm = render(text)
            yield [f"After editing {what}", *warm.cells(), f"{warm.seconds / cold.seconds:.2f} of cold"]
