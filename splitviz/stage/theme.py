"""Colours, shapes and type sizes."""

from dataclasses import dataclass
from functools import lru_cache

Colour = str  # "#RRGGBB"

TITLE, CAPTION, LARGE, BODY, SMALL = 50, 38, 36, 30, 27
HEADING, FIGURE, RESULT, HEADLINE = 32, 34, 42, 46  # a card's heading, then ever weightier numbers
MARKERS = "oD^svPX"


def channels(colour: Colour) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def mix(start: Colour, end: Colour, t: float) -> Colour:
    pairs = zip(channels(start), channels(end), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * t):02X}" for a, b in pairs)


def contrast(one: Colour, other: Colour) -> float:
    """The WCAG contrast ratio."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    levels = (channel / 255 for channel in channels(colour))
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=512)
def _toward_contrast(colour: Colour, ground: Colour, ink: Colour, ratio: float) -> Colour:
    shades = (mix(colour, ink, step / 20) for step in range(21))
    return next((shade for shade in shades if contrast(shade, ground) >= ratio), ink)


@dataclass(frozen=True)
class Theme:
    background: Colour
    card: Colour
    text: Colour
    quiet: Colour
    rule: Colour
    best: Colour
    groups: tuple[Colour, ...]  # Okabe-Ito hues
    ramp: tuple[Colour, ...]  # low to high values of a numeric target

    def group(self, index: int) -> Colour:
        return self.groups[index % len(self.groups)]

    def marker(self, index: int) -> str:
        """When the colours come round again, each is paired with a new shape."""
        return MARKERS[(index + index // len(self.groups)) % len(MARKERS)]

    def spare(self, classes: int) -> Colour:
        """A hue that means nothing else: no class has it, nor a fit or held-out rows."""
        return self.groups[max(classes, 2)] if classes < 5 else self.text

    def tint(self, colour: Colour, strength: float = 0.1) -> Colour:
        """A wash of a colour. It is opaque, which draws far faster than a see-through fill."""
        return mix(self.background, colour, strength)

    def level(self, t: float) -> Colour:
        """The ramp's colour, from 0 to 1."""
        position = min(max(t, 0.0), 1.0) * (len(self.ramp) - 1)
        below = min(int(position), len(self.ramp) - 2)
        return mix(self.ramp[below], self.ramp[below + 1], position - below)

    def legible(self, colour: Colour) -> Colour:
        """The nearest shade that reads as small text, on a card too."""
        return _toward_contrast(colour, self.card, self.text, 4.5)

    def outline(self, colour: Colour) -> Colour:
        """A marker's edge: a shade that stands out if its fill does not, else a gap around it."""
        shade = _toward_contrast(colour, self.background, self.text, 3.0)
        return (
            self.background if shade == colour else _toward_contrast(colour, self.background, self.text, 4.5)
        )


THEMES = {
    "light": Theme(
        background="#FFFFFF",
        card="#F3F5F8",
        text="#1B2330",
        quiet="#5B6675",
        rule="#D9DEE5",
        best="#7A3E9D",
        groups=("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#F0E442"),
        ramp=("#FBF8D4", "#BFE5B8", "#62C0BE", "#2A86B8", "#1F3F86"),
    ),
    "dark": Theme(
        background="#12161D",
        card="#1C222C",
        text="#EEF1F5",
        quiet="#A3AEBD",
        rule="#323A47",
        best="#D5A6F2",
        groups=("#56B4E9", "#F5A142", "#3FCB9B", "#EE8FB8", "#F0E442", "#F2603C", "#4A7DE0"),
        ramp=("#1B2C58", "#20608F", "#2F9CA6", "#8FD09B", "#F8F0A0"),
    ),
}
