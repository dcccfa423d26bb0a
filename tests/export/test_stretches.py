"""Video that is encoded in stretches, with ready-made frames for its holds, is still one sound stream."""

import re
import subprocess
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from checks import decode
from export_support import frame_times

from splitviz import SplitvizError
from splitviz.base.ffmpeg import ffmpeg_program, run_ffmpeg
from splitviz.export.footage import Change
from splitviz.export.stock import TO_VIDEO_COLOURS
from splitviz.export.video.h264 import counted, frames_in, write_video
from splitviz.export.video.stretches import stretches_of
from splitviz.export.video.yuv import YuvFrame

SIZE = (70, 38)  # no whole number of tiles
WHOLE = [np.s_[:, :]]


class Slides:
    """A bar that takes a new place and shade at each of some frames."""

    def __init__(self, changing):
        self.changing = changing

    def picture(self, frame):
        turn = np.searchsorted(self.changing, frame, side="right")
        pixels = np.full((SIZE[1], SIZE[0], 4), 255, np.uint8)
        pixels[:, turn * 11 % 60 :][:, :10, :3] = turn * 37 % 160
        return pixels

    def changes(self, frames):
        for frame in frames:
            if frame == frames[0] or frame in self.changing:
                yield Change(frame, self.picture(frame), WHOLE)


def slice_headers(path):
    """Each frame's kind and its own count, as ffmpeg parses them. A decoder would hide a gap in the count."""
    command = [ffmpeg_program(), "-i", path, "-c", "copy", "-bsf:v", "trace_headers", "-f", "null", "-"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    found = re.findall(
        r"Slice Header.*?nal_unit_type\W[^=]*= (\d+).*?frame_num\W[^=]*= (\d+)", log, re.DOTALL
    )
    return np.array(found, int).T


@pytest.mark.parametrize(("seed", "rate"), [(0, 30), (1, 7), (2, Fraction(30000, 1001)), (3, 60)])
def test_every_frame_shows_its_own_picture_and_counts_on_from_its_key_frame(seed, rate):
    random, rate = np.random.default_rng(seed), Fraction(rate)
    ends = np.cumsum(random.permutation([0, 1, 2, 17, 33, 130, 250, 251, 520])).tolist()
    slides = Slides(np.cumsum(random.choice([1, 1, 1, 2, 15, 16, 17, 18, 33, 260], 60)))
    stretches = stretches_of(ends, SIZE, rate, Path("a.mp4").absolute())
    for stretch in stretches:
        stretch.encode(slides, lambda _: None)
    write_video((frame for each in stretches for frame in frames_in(each.path)), SIZE, rate, Path("a.mp4"))

    assert len(stretches) > 3
    wanted = np.array([slides.picture(frame)[..., 1] for frame in range(ends[-1])], float)
    assert np.abs(np.array(decode("a.mp4"))[..., 1] - wanted).mean(axis=(1, 2)).max() < 2
    times = [(float(frame / rate), float(1 / rate)) for frame in range(ends[-1])]
    np.testing.assert_allclose(frame_times("a.mp4"), times)
    kinds, counts = slice_headers("a.mp4")
    keys = np.flatnonzero(kinds == 5).tolist()
    assert set(ends) - {ends[-1]} <= set(keys)
    lengths = [stop - start for start, stop in pairwise([*keys, ends[-1]])]
    assert max(lengths) <= 250
    assert counts.tolist() == [place % 16 for length in lengths for place in range(length)]


def test_a_frame_of_an_unknown_form_is_refused_and_not_altered():
    with pytest.raises(SplitvizError, match="unknown way"):
        counted(b"\x00\x00\x00\x01\x41\xe0\x20", 3)


def converted(pixels):
    frame = YuvFrame(pixels.shape[1::-1])
    frame.update(pixels, WHOLE)
    return b"".join(frame.planes())


def test_colours_are_converted_as_ffmpeg_converts_them():
    blocks = np.random.default_rng(0).integers(0, 256, (19, 35, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    blocks[0, :2, :3] = [[0], [255]]
    pixels = blocks.repeat(2, axis=0).repeat(2, axis=1)
    source = ["-f", "rawvideo", "-pix_fmt", "rgba", "-s", "70x38", "-i", "pipe:"]
    target = ["-vf", f"{TO_VIDEO_COLOURS},format=nv12", "-f", "rawvideo", "theirs"]
    run_ffmpeg(Path(), [*source, *target], [pixels.tobytes()])
    ours = np.frombuffer(converted(pixels), np.uint8).astype(int)
    assert np.abs(ours - np.fromfile("theirs", np.uint8)).max() <= 1
    assert ours[:4].tolist() == [16, 16, 235, 235]


@pytest.mark.parametrize("seed", range(3))
def test_converting_patches_equals_converting_everything(seed):
    random, frame = np.random.default_rng(seed), YuvFrame(SIZE)
    pixels = np.full((SIZE[1], SIZE[0], 4), 255, np.uint8)
    frame.update(pixels, WHOLE)
    for _ in range(20):
        row, column = random.integers(0, SIZE[::-1])
        pixels[row : row + 3, column : column + 5, :3] = random.integers(0, 256, 3)
        frame.update(pixels, [np.s_[row : row + 30, column : column + 30], np.s_[:4, :4]])
        assert b"".join(frame.planes()) == converted(pixels)
