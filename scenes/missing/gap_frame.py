"""The dashed frame that stands for a gap throughout: a cell, a heap, a lane."""

import numpy as np

from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Radius, Stroke


def draw_gap_frame(pen: Pen, box: Box, fill: Colour | None = None) -> None:
    if fill:
        pen.rect(box, fill, Radius.PILL)
    outline = box.outline(Radius.PILL)
    pen.line(np.vstack([outline, outline[0]]), pen.theme.text, Stroke.THIN, dashed=True, role="gap-frame")
