"""Small scenes and readers that the tests of every output share."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import imageio_ffmpeg
import matplotlib
import numpy as np
import pytest
from PIL import Image

from splitviz import Scene, Step, clip

KINDS = ("mp4", "gif", "pptx", "html", "pdf", "png", "svg", "vtt")
TINY = ("--size", "320x180", "--fps", "4", "--speed", "4")
SPLITVIZ = (sys.executable, "-m", "splitviz")
DOCS = Path(__file__).parents[2] / "docs"
AWKWARD = "-a </script> --> & = ; # \\ %d : \x1b[0m <b>\nnext \\"
AWKWARD_SHOWN = AWKWARD.replace("\x1b", "\\x1b")
COLOURS = {"red": (213, 94, 0), "green": (0, 158, 115), "blue": (0, 114, 178)}
needs_new_matplotlib = pytest.mark.skipif(
    matplotlib.__version_info__ < (3, 11),
    reason="3.10 shapes no text, reads one face of a font collection, and outlines Chinese in a PDF",
)


class Swatches(Scene):
    """Three steps of 1.5, 1.5 and 3.5 s. The left half is the step's colour; the right tells the time."""

    question = "Which colour?"

    def steps(self):
        return [Step(name, "Now {name}.", {"name": name}, motion=0.5, rest=0.5) for name in COLOURS]

    def painter(self, page):
        left, right = page.body.columns(1, 1)

        def paint(pen, now):
            pen.rect(left, "#{:02X}{:02X}{:02X}".format(*COLOURS[now.step]))
            pen.rect(right, "#" + f"{round(80 * (now.index + now.elapsed)):02X}" * 3)

        return paint


def write(kind, **options):
    """The smallest file of a kind."""
    swatches = clip(Swatches, size="160x90", fps=2)
    swatches.save(f"a.{kind}".replace("vtt", "mp4"), subtitles=kind == "vtt", **options)
    return Path(f"a.{kind}")


def swatch(frame):
    return np.asarray(frame)[len(frame) // 2, len(frame[0]) // 4, :3].astype(int)


def colour_name(frame):
    return min(COLOURS, key=lambda name: np.abs(swatch(frame) - COLOURS[name]).sum())


def grey(frame):
    return int(frame[len(frame) // 2, 3 * len(frame[0]) // 4, 0])


def picture(source):
    with Image.open(source) as image:
        return np.array(image.convert("RGB"))


def difference(one, other):
    return np.abs(one.astype(int) - other).mean()


def ffmpeg(path, *arguments):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-i", f"file:{path}", *arguments, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def chapters(path):
    """Start, end and title."""
    pattern = r"TIMEBASE=1/(\d+)\nSTART=(\d+)\nEND=(\d+)\ntitle=(.*)"
    return [
        (int(start) / int(base), int(end) / int(base), re.sub(r"\\(.)", r"\1", title).strip())
        for base, start, end, title in re.findall(pattern, ffmpeg(path, "-f", "ffmetadata"))
    ]


def frame_times(path):
    """Each frame's start and length, in exact seconds."""
    listing = ffmpeg(path, "-map", "0:v", "-c", "copy", "-f", "framecrc")
    base = int(re.search(r"#tb 0: 1/(\d+)", listing)[1])
    rows = [line.split(",") for line in listing.splitlines() if not line.startswith("#")]
    return np.array(sorted((int(row[2]), int(row[3])) for row in rows)) / base


def names_here():
    return sorted(path.name for path in Path().iterdir())


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"{' and '.join(missing)} is not installed")
