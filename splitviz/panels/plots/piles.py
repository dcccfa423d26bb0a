"""Points gathered into tidy heaps and grids, or strewn evenly."""

from math import ceil

import numpy as np

from splitviz.engine.arrays import Floats, Targets
from splitviz.stage.geometry import Box

_LARGEST, _SMALLEST = 46.0, 5.0
_GOLDEN = 0.618034


def pile_pitch(count: int, width: float, height: float) -> float:
    """The widest spacing at which this many points fit."""
    pitches = np.arange(_LARGEST, _SMALLEST, -0.5)
    holds = np.maximum(width // pitches, 1) * (height // pitches)
    return float(pitches[holds >= count].max(initial=_SMALLEST))


def pile(box: Box, values: Targets, pitch: float) -> Floats:
    """A place for each point, sorted by value, in rows from the bottom. Rows close up if they must."""
    columns = min(max(int(box.width // pitch), 1), max(len(values), 1))
    row, column = np.divmod(np.argsort(np.argsort(values, kind="stable")), columns)
    rise = min(pitch, (box.height - pitch) / max(int(row.max(initial=0)), 1))
    return np.column_stack(
        [box.x + pitch * (column - (columns - 1) / 2), box.bottom - pitch / 2 - rise * row]
    )


def centred_pile(box: Box, values: Targets, pitch: float) -> Floats:
    """A pile with as much room over it as under it."""
    rows = ceil(len(values) / max(box.width // pitch, 1))
    return pile(box.inset(0, max(box.height - rows * pitch, 0) / 2), values, pitch)


def grid(box: Box, count: int, multiple: int = 1) -> tuple[int, int]:
    """The columns and rows whose cells are nearest to the largest squares. Columns come in a `multiple`."""
    shapes = ((columns, ceil(count / columns)) for columns in range(multiple, count + 1, multiple))
    return max(shapes, key=lambda shape: min(box.width / shape[0], box.height / shape[1]))


def strewn(turns: Targets) -> Floats:
    """A place from 0 to 1 for turns 0, 1, 2… Golden steps spread evenly, however many there are."""
    return np.asarray((0.5 + _GOLDEN * turns) % 1)
