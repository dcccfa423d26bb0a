"""An ensemble's prediction everywhere: a curve along one feature, or a smooth wash of colour."""

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.scatter import Scatter
from splitviz.stage.pen import Pen
from splitviz.stage.theme import Colour, channels

_ALONG_LINE, _ALONG_MAP, _LANE = 600, 140, 16


class Field:
    """Predict at `grid`, then pass the numbers or the class shares to `draw`."""

    def __init__(self, view: Scatter) -> None:
        self._view, plot, theme = view, view.plot, view.theme
        count = _ALONG_MAP if view.is_map else _ALONG_LINE
        centres = (np.arange(count) + 0.5) / count
        across = np.array([plot.x.value(centre) for centre in centres])
        if view.is_map:
            down = np.array([plot.y.value(centre) for centre in centres[::-1]])
            self.grid = np.column_stack([axis.ravel() for axis in np.meshgrid(across, down)])
        else:
            self.grid = across[:, None]
        self._ramp = np.array([channels(theme.level(shade / 255)) for shade in range(256)])
        self._ground = np.array(channels(theme.background))
        self._washes = np.array(
            [channels(theme.tint(theme.group(k), 0.3)) for k in range(len(view.dataset.classes))]
        )

    def curve(self, values: Floats) -> Floats:
        return self._view.plot.points(self.grid[:, 0], values)

    def draw(self, pen: Pen, values: Floats, colour: Colour | None = None) -> None:
        view = self._view
        if not pen:
            return
        if not view.is_map and not view.dataset.classes:
            pen.line(self.curve(values), colour or pen.theme.group(0), 6, role="ensemble")
            return
        if not view.is_map:
            lanes = self._ground + values.T[::-1, :, None] * (self._washes[::-1, None] - self._ground)
            pixels = np.repeat(lanes, _LANE, axis=0)
        elif view.dataset.classes:
            # The leading class's colour, as strong as its lead: blending hues would give mud.
            second, first = np.sort(values, axis=1)[:, -2:].T
            wash = self._washes[values.argmax(axis=1)] - self._ground
            pixels = (self._ground + (first - second)[:, None] * wash).reshape(_ALONG_MAP, _ALONG_MAP, 3)
        else:
            pixels = self._ramp[(view.target.fraction(values) * 255).astype(np.intp)].reshape(
                _ALONG_MAP, _ALONG_MAP, 3
            )
        pen.picture(view.plot.area, pixels.round().astype(np.uint8), role="ensemble")
