"""Checks on a frame as a whole, made on its marks: every colour has a key, and no third of it is empty."""

from functools import cache

import numpy as np
from checks import text_faults

from splitviz.lesson.projector import Projector
from splitviz.lesson.surround import page_size
from splitviz.stage.colour import contrast
from splitviz.stage.marks import Dots, Label, Line, Picture, Quads, Shape

CELL = 20
_VISIBLE = 0.25  # the least opacity that counts
_INK = 1.5  # the least contrast with the background; a card, an axis or a faint outline has less


def _fills(mark):
    return set(mark.fills) if isinstance(mark, Quads) else {getattr(mark, "fill", None)}


@cache
def _ramp(theme):
    return {theme.level(step / 2000) for step in range(2001)}


def key_faults(marks, theme, n_classes):
    """A class's colour, or a shade of a number's, that the frame shows and its key does not."""
    keyed = set().union(*(_fills(mark) for mark in marks if mark.role == "key" and mark.alpha == 1))
    shown = set().union(*(_fills(mark) for mark in marks if mark.role != "key"))
    for label in range(n_classes):
        if theme.group(label) in shown - keyed:
            yield f"class {label} has a colour and no key"
    if not n_classes and shown & _ramp(theme) and not keyed & _ramp(theme):
        yield "a number has shades and no key"


def _boxes(mark, theme):
    """What a mark covers, as rows of left, top, right and bottom."""

    def is_ink(colour):
        return colour is not None and contrast(colour, theme.background) >= _INK

    match mark:
        case Label(x=x, y=y, size=size, width=width):
            return [(x - size, y - width, x, y) if mark.upright else (x, y - size, x + width, y)]
        case Picture():
            return [mark.box]
        case Dots():
            return np.hstack([mark.points.array] * 2)
        case Line() if is_ink(mark.colour):
            starts, ends = mark.points.array[:-1], mark.points.array[1:]
            steps = np.linspace(0, 1, 2 + int(np.nanmax(np.abs(ends - starts), initial=0) / CELL))
            return np.tile((starts + steps[:, None, None] * (ends - starts)).reshape(-1, 2), 2)
        case Shape() if mark.fill not in (None, theme.background, theme.card):
            return [mark.points.bounds(0)]
        case Quads():
            corners = mark.points.array.reshape(-1, 4, 2)
            return np.hstack([corners.min(axis=1), corners.max(axis=1)])
    return np.empty((0, 4))


def emptiest_share(marks, theme, size):
    """The largest rectangle with nothing in it, as a share of the frame. An empty card is nothing."""
    width, height = (round(length / CELL) for length in page_size(size))
    boxes = np.vstack([_boxes(mark, theme) for mark in marks if mark.alpha >= _VISIBLE])
    cells = np.clip(boxes[~np.isnan(boxes).any(axis=1)] // CELL, 0, [width - 1, height - 1] * 2).astype(int)
    inked = np.zeros((height, width), dtype=bool)
    is_small = (cells[:, :2] == cells[:, 2:]).all(axis=1)
    inked[cells[is_small, 1], cells[is_small, 0]] = True
    for left, top, right, bottom in cells[~is_small].tolist():
        inked[top : bottom + 1, left : right + 1] = True
    largest, places = 0, np.arange(1, width + 1)
    for top in range(height):
        blocked = np.logical_or.accumulate(inked[top:])
        runs = (places - np.maximum.accumulate(blocked * places, axis=1)).max(axis=1)
        largest = max(largest, int((runs * np.arange(1, len(runs) + 1)).max()))
    return largest / inked.size


def frame_faults(projector):
    """Of the frame on show, which is the end of a step."""
    film, marks = projector.film, [shown.mark for shown in projector.stage.shown]
    dataset = getattr(film.scene, "dataset", None)
    yield from key_faults(marks, film.theme, len(dataset.classes) if dataset else 2)
    if (share := emptiest_share(marks, film.theme, projector.size)) >= 1 / 3:
        yield f"{share:.0%} of the frame is empty"


def assert_good_stills(clip, size=(1920, 1080)):
    """Each step ends with clean text, a key to its colours, and no third of the frame empty."""
    projector, timeline = Projector(clip.film, size), clip.film.timeline
    faults = []
    for span in timeline.spans:
        found = list(text_faults(projector, timeline.end_of(span.name)))
        faults += [f"{span.name}: {fault}" for fault in [*found, *frame_faults(projector)]]
    assert not faults, "\n".join(faults[:8])
