"""Deal out colours that show on one ground, and differ from each other."""

from collections.abc import Sequence

from splitviz.stage.colour import APART, Colour, contrast, distance, shades


class Hues:
    def __init__(self, grounds: Sequence[Colour], taken: Sequence[Colour]) -> None:
        """Contrast is kept with each of the `grounds`. The `taken` colours already mean something."""
        self._grounds, self._taken = grounds, [*grounds, *taken]

    def is_free(self, colour: Colour) -> bool:
        return self._room(colour) >= APART

    def take(self, wishes: Sequence[Colour], ratio: float) -> Colour:
        """The nearest free shade of the first wish that has one, or else the shade with the most room."""
        visible = [shade for wish in wishes for shade in shades(wish) if self._shows(shade, ratio)]
        colour = next(filter(self.is_free, visible), None) or max(visible, key=self._room)
        self._taken.append(colour)
        return colour

    def _shows(self, colour: Colour, ratio: float) -> bool:
        return all(contrast(colour, ground) >= ratio for ground in self._grounds)

    def _room(self, colour: Colour) -> float:
        return min(distance(colour, other) for other in self._taken)
