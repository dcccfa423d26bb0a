"""Deal out colours that show on one ground, and differ from each other."""

from collections.abc import Sequence

from splitviz.stage.colour import APART, Colour, contrast, distance, shades

_FROM_GREYS = 0.7 * APART  # a hue may come nearer to these than to another hue


class Hues:
    def __init__(self, ground: Colour, greys: Sequence[Colour]) -> None:
        self._ground = ground
        self._berths = dict.fromkeys([ground, *greys], _FROM_GREYS)

    def take(self, wishes: Sequence[Colour], ratio: float) -> Colour:
        """The nearest free shade of the first wish that has one, or else the shade with the most room."""
        visible = [each for wish in wishes for each in shades(wish) if contrast(each, self._ground) >= ratio]
        colour = next((each for each in visible if self._room(each) >= 1), None) or max(
            visible, key=self._room
        )
        self._berths[colour] = APART
        return colour

    def _room(self, colour: Colour) -> float:
        """1 or more, if it keeps its distance from all that are taken."""
        return min(distance(colour, other) / berth for other, berth in self._berths.items())
