"""Colours, shapes and type sizes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from splitviz.stage.colour import (
    APART,
    BLACK,
    FOR_MARKS,
    FOR_TEXT,
    WHITE,
    Colour,
    contrast,
    distance,
    is_dark,
    mix,
    shades,
    toward_contrast,
)
from splitviz.stage.hues import Hues

TITLE, CAPTION, LARGE, BODY, SMALL = 50, 38, 36, 30, 27
HEADING, FIGURE, RESULT, HEADLINE = 32, 34, 42, 46  # a card's heading, then ever weightier numbers
FORMULA = 38  # so that the digits of a fraction are still large enough
MARKERS = "oD^svPX"
_TEXT_CONTRAST, _QUIET_CONTRAST = 6.0, 5.3  # more than text needs, to leave some for a wash under it
_UNDER_TEXT = 0.3  # the strongest wash that anything is written on
_CARD, _RULE, _QUIET = 0.05, 0.17, 0.7  # how far each lies from the ground toward the text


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
    own_groups: tuple[Colour | None, ...] = ()  # the user's, as given; None leaves a place to us
    own_best: Colour | None = None

    @property
    def is_dark(self) -> bool:
        return is_dark(self.background)

    def on(self, background: Colour, text: Colour | None = None) -> "Theme":
        """This theme on another ground. Every colour moves as far as its contrast needs, and no farther."""
        background = background.upper()
        family = THEMES["dark" if is_dark(background) else "light"]
        text = text.upper() if text else (self if self.is_dark == family.is_dark else family).text
        return _coloured(_grounded(family, background, text), self.own_groups, self.own_best)

    def with_own(self, groups: Sequence[Colour | None], best: Colour | None) -> "Theme":
        """With the user's colours first, and ours for the places that they leave."""
        return replace(self, own_groups=tuple(groups), own_best=best).on(self.background)

    def group(self, index: int) -> Colour:
        return self.groups[index % len(self.groups)]

    def marker(self, index: int) -> str:
        """When the colours come round again, each is paired with a new shape."""
        return MARKERS[sum(divmod(index, len(self.groups))) % len(MARKERS)]

    def spare(self, classes: int) -> Colour:
        """A hue that means nothing else: no class has it, nor a fit or held-out rows."""
        return self.groups[max(classes, 2)] if classes < 5 else self.text

    def tint(self, colour: Colour, strength: float = 0.1) -> Colour:
        """A wash of a colour. It is opaque, which draws far faster than a see-through fill."""
        wash = mix(self.background, colour, strength)
        if strength > _UNDER_TEXT:
            return wash
        return toward_contrast(wash, self.text, BLACK if is_dark(self.background) else WHITE, FOR_TEXT)

    def level(self, t: float) -> Colour:
        """The ramp's colour, from 0 to 1."""
        position = min(max(t, 0.0), 1.0) * (len(self.ramp) - 1)
        below = min(int(position), len(self.ramp) - 2)
        return mix(self.ramp[below], self.ramp[below + 1], position - below)

    def legible(self, colour: Colour) -> Colour:
        """The nearest shade that reads as small text, on a card too."""
        return _readable(colour, (self.card, self.background), self.text, FOR_TEXT)

    def outline(self, colour: Colour) -> Colour:
        """A marker's edge: a shade that stands out if its fill does not, else a gap around it."""
        shade = toward_contrast(colour, self.background, self.text, FOR_MARKS)
        return (
            self.background
            if shade == colour
            else toward_contrast(colour, self.background, self.text, FOR_TEXT)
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


@lru_cache(maxsize=512)
def _readable(colour: Colour, grounds: tuple[Colour, ...], text: Colour, ratio: float) -> Colour:
    blends = (mix(colour, text, step / 20) for step in range(21))
    return next((blend for blend in blends if all(contrast(blend, each) >= ratio for each in grounds)), text)


def _grounded(family: Theme, ground: Colour, text: Colour) -> Theme:
    """The greys. They lie on the same side of the ground as the text."""
    if (ground, text) == (family.background, family.text):
        return family
    ink, paper = (WHITE, BLACK) if family.is_dark else (BLACK, WHITE)
    readable = (shade for shade in shades(text) if contrast(shade, ground) >= _TEXT_CONTRAST)
    text = next(readable, ink)
    card = mix(ground, text, _CARD)
    if contrast(text, card) < _QUIET_CONTRAST:  # a mid-tone has no contrast to spare
        card = mix(ground, paper, 2 * _CARD)
    quiet = _readable(mix(ground, text, _QUIET), (card, ground), text, _QUIET_CONTRAST)
    return replace(
        family, background=ground, card=card, text=text, quiet=quiet, rule=mix(ground, text, _RULE)
    )


@lru_cache(maxsize=64)
def _coloured(theme: Theme, own: tuple[Colour | None, ...], own_best: Colour | None) -> Theme:
    """The user's colours are served first, so it is ours that give way."""
    if theme in THEMES.values() and not (own or own_best):
        return theme
    usual_ground = THEMES["dark" if theme.is_dark else "light"].background
    hues = Hues(theme.background, [theme.card, theme.text, theme.quiet])
    given = {place: hues.take([colour], FOR_MARKS) for place, colour in enumerate(own) if colour}

    def unlike_theirs_first(colours: Sequence[Colour]) -> list[Colour]:
        theirs = [*given.values(), *filter(None, [*own, own_best])]
        return sorted(colours, key=lambda ours: any(distance(ours, each) < 1.5 * APART for each in theirs))

    best = hues.take(
        [own_best] if own_best else unlike_theirs_first([theme.best, *theme.groups[::-1]]), FOR_MARKS
    )
    ours, groups = unlike_theirs_first(theme.groups), []
    for place in range(max(len(own), len(theme.groups))):
        if place in given:
            groups.append(given[place])
        else:
            # A late, pale hue may stay as pale as it is on its usual ground: an outline shows it.
            ratio = min(contrast(ours[0], usual_ground), FOR_MARKS) if place > 3 else FOR_MARKS
            groups.append(hues.take(ours, ratio))
            ours = [*ours[1:], ours[0]]
    return replace(theme, best=best, groups=tuple(groups), own_groups=own, own_best=own_best)
