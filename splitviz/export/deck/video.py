"""How large and how smooth a deck's videos are, within what PowerPoint plays."""

import math
from itertools import count, islice, product

from splitviz.export.video.reels import STEPPED, Reels
from splitviz.lesson.options import Size
from splitviz.lesson.surround import page_size
from splitviz.stage.geometry import Box

MOST_FULL_SIZE = 25  # videos; PowerPoint is reported to stall near 30 of them in full HD
_BLOCK, _BLOCKS_A_SECOND = 16, 983_040  # H.264 level 5.1, the highest that Windows is said to decode
_GRAIN = 6  # pixels: two thirds of any multiple is whole and even


def most_fps(size: Size) -> int:
    """Every size that is allowed fits the level at 30 or more."""
    return _BLOCKS_A_SECOND // (math.ceil(size[0] / _BLOCK) * math.ceil(size[1] / _BLOCK))


def reduced(size: Size) -> Size:
    """As 1280x720 is to 1920x1080."""
    return size[0] * 2 // 3, size[1] * 2 // 3


def pixels_for(box: Box, limit: Size) -> Size:
    """A size of nearly the box's shape, within a limit. `reduced`, it has exactly the same layout."""
    scale = min(limit[0] / box.width, limit[1] / box.height)
    width, height = (max(round(side * scale) // _GRAIN, 1) * _GRAIN for side in (box.width, box.height))
    sizes = (
        (width - _GRAIN * x, height - _GRAIN * y)
        for most in count(1)
        for x, y in product(range(most), repeat=2)
    )
    return next(size for size in sizes if page_size(size) == page_size(reduced(size)))


def has_many_videos(reels: Reels) -> bool:
    """Told without encoding anything."""
    cues = reels.programme.cues(reels.fps, STEPPED)
    videos = (cue for cue in cues if cue.said or reels.moves(cue))
    return len(cues) > MOST_FULL_SIZE and any(islice(videos, MOST_FULL_SIZE, None))
