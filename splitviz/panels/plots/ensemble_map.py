"""An ensemble's prediction everywhere, stage by stage: a curve along one feature, or a wash of colour."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from splitviz.engine.arrays import Floats, Targets
from splitviz.engine.forest import verdict
from splitviz.panels.plots.scatter import Scatter
from splitviz.panels.plots.territories import Territories, needs_territories
from splitviz.stage.colour import channels
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Stroke
from splitviz.story import part_way

_ALONG_LINE, _ALONG_MAP, _LANE = 600, 140, 16
_WASH = 0.3
_FAINTEST_OF_MANY = 0.4  # among many classes every lead is slight


def counts_to_map(last: int, most: int) -> list[int]:
    """From 1 to the last. Of very many trees, the later go by so fast that a few counts will do."""
    if last <= most:
        return list(range(1, last + 1))
    return sorted(set(np.geomspace(1, last, most).round().astype(int).tolist()))


class EnsembleMap:
    def __init__(self, view: Scatter, stages: Callable[[Floats], Iterable[Floats]]) -> None:
        """Given rows, `stages` yields each stage's numbers or class shares for them."""
        self._view, plot, theme = view, view.plot, view.theme
        self.is_curve = not (view.is_map or view.dataset.classes)
        count = _ALONG_MAP if view.is_map else _ALONG_LINE
        centres = (np.arange(count) + 0.5) / count
        self._across = plot.area.left + plot.area.width * centres
        across = np.array([plot.x.row_value(centre) for centre in centres], dtype=np.float64)
        grid = across[:, None]
        if view.is_map:
            down = np.array([plot.y.row_value(centre) for centre in centres[::-1]], dtype=np.float64)
            grid = np.column_stack([axis.ravel() for axis in np.meshgrid(across, down)])
        self._ramp = np.array([channels(theme.level(shade / 255)) for shade in range(256)])
        self._ground = np.array(channels(theme.background))
        washes = [
            channels(theme.tint(theme.group(label), _WASH)) for label in range(len(view.dataset.classes))
        ]
        self._washes = np.reshape(washes, (-1, 3)) - self._ground
        self._faintest = _FAINTEST_OF_MANY if needs_territories(view.dataset) else 0
        self._stages: list[Targets] = []
        self._leaders: list[NDArray[np.int16]] = []
        for values in stages(grid):
            self._stages.append(self._drawn(values))
            if needs_territories(view.dataset):
                self._leaders.append(verdict(values).astype(np.int16).reshape(count, count))

    def territories(self, stage: int) -> Territories | None:
        """None where colour alone tells the classes apart."""
        return Territories(self._view, self._leaders[stage].astype(np.intp)) if self._leaders else None

    def _drawn(self, values: Floats) -> Targets:
        """A stage as the points of a curve, or as pixels, which are far smaller to keep than its shares."""
        view = self._view
        if self.is_curve:
            return np.column_stack([self._across, view.plot.up(values)])
        if not view.is_map:
            pixels = np.repeat(
                self._ground + values.T[::-1, :, None] * self._washes[::-1, None], _LANE, axis=0
            )
        elif view.dataset.classes:
            # The leading class's colour, as strong as its lead: blending hues would give mud.
            second, first = np.sort(values, axis=1)[:, -2:].T
            strength = self._faintest + (1 - self._faintest) * (first - second)
            pixels = self._ground + strength[:, None] * self._washes[verdict(values).astype(np.intp)]
        else:
            pixels = self._ramp[(view.target.fraction(values) * 255).astype(np.intp)]
        return np.asarray(pixels.reshape(-1, len(self._across), 3).round().astype(np.uint8))

    def draw_wash(self, pen: Pen, position: float) -> None:
        """What goes under the points."""
        if pen and not self.is_curve:
            pixels = part_way(self._stages, position).round().astype(np.uint8)
            pen.picture(self._view.plot.area, pixels, role="ensemble")

    def draw_curve(self, pen: Pen, position: float) -> None:
        """What goes over them."""
        if pen and self.is_curve:
            pen.line(part_way(self._stages, position), pen.theme.group(0), Stroke.HEAVY, role="ensemble")
