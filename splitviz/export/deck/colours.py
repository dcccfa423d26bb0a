"""What a template's colours come to on one layout."""

import colorsys
import re
from typing import Any, NamedTuple

from PIL import ImageColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml

from splitviz.export.deck.markup import Element, every, first, name_of, one, share
from splitviz.stage.colour import level_of, light_of

DEGREE = 60_000
_KINDS = ("srgbClr", "schemeClr", "sysClr", "scrgbClr", "hslClr", "prstClr")
_SHORTENED = {"dk": "dark", "lt": "light", "med": "medium"}
_HLS = ("hue", "lum", "sat")


class Paint(NamedTuple):
    """Each from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @property
    def levels(self) -> tuple[int, ...]:
        return tuple(round(255 * _clamped(part)) for part in self)


BLACK = Paint(0, 0, 0)


class Palette:
    """The theme of a layout's master, seen through the layout's own overrides."""

    def __init__(self, layout: Any) -> None:
        master = layout.slide_master
        self.theme_part = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
        self._theme = parse_xml(self.theme_part.blob)
        overrides = [
            parse_xml(relation.target_part.blob)
            for relation in layout.part.rels.values()
            if relation.reltype == RELATIONSHIP_TYPE.THEME_OVERRIDE
        ]
        self._scheme = first([*overrides, self._theme], ".//a:clrScheme")
        own = every(layout.element, "p:clrMapOvr/a:overrideClrMapping")
        self._roles = dict([*own, *every(master.element, "p:clrMap")][0].attrib)

    def paint(self, holder: Element, given: Paint = BLACK) -> Paint | None:
        """The colour inside an element. In a theme's styles, `given` is that of the shape that uses one."""
        colour = next((child for child in every(holder, "*") if name_of(child) in _KINDS), None)
        return None if colour is None else self.resolved(colour, given)

    def resolved(self, colour: Element, given: Paint = BLACK) -> Paint:
        paint = self._plain(colour, given)
        for change in every(colour, "*"):
            paint = _changed(paint, change)
        return paint

    def fill_style(self, reference: Element) -> Element:
        """The fill in the theme that a `bgRef` or a `fillRef` points to, or None."""
        number = 0 if reference is None else int(reference.get("idx"))
        styles = every(self._theme, ".//a:bgFillStyleLst/*" if number > 1000 else ".//a:fillStyleLst/*")
        return styles[number % 1000 - 1] if 0 < number % 1000 <= len(styles) else None

    def _plain(self, colour: Element, given: Paint) -> Paint:
        kind, value = name_of(colour), colour.get("val")
        if kind == "schemeClr":
            if value == "phClr":
                return given
            return self.paint(one(self._scheme, f"a:{self._roles.get(value, value)}")) or BLACK
        if kind == "scrgbClr":
            return Paint(*(_encoded(share(colour, channel)) for channel in "rgb"))
        if kind == "hslClr":
            hue = int(colour.get("hue")) / DEGREE / 360
            return Paint(*colorsys.hls_to_rgb(hue, share(colour, "lum"), share(colour, "sat")))
        if kind == "prstClr":
            name = re.sub("^(dk|lt|med)(?=[A-Z])", lambda found: _SHORTENED[found[0]], value)
        elif kind == "sysClr":
            name = "#" + colour.get("lastClr", "FFFFFF" if value == "window" else "000000")
        else:
            name = f"#{value}"
        return Paint(*(level / 255 for level in ImageColor.getrgb(name)))


def _changed(paint: Paint, change: Element) -> Paint:
    kind, amount, rgb = name_of(change), share(change), paint[:3]
    if kind == "alpha":
        return paint._replace(alpha=amount)
    if kind in ("shade", "tint"):  # these mix light itself, with black or with white
        white = 1 - amount if kind == "tint" else 0
        red, green, blue = (_encoded(light_of(level) * amount + white) for level in rgb)
    elif kind[:3] in _HLS:
        hls, at = list(colorsys.rgb_to_hls(*rgb)), _HLS.index(kind[:3])
        if kind in ("hue", "hueOff"):
            amount = int(change.get("val")) / DEGREE / 360
        hls[at] = {"Mod": hls[at] * amount, "Off": hls[at] + amount}.get(kind[3:], amount)
        red, green, blue = colorsys.hls_to_rgb(hls[0] % 1, _clamped(hls[1]), _clamped(hls[2]))
    else:
        return paint
    return Paint(red, green, blue, paint.alpha)


def _clamped(level: float) -> float:
    return min(max(level, 0.0), 1.0)


def _encoded(light: float) -> float:
    return _clamped(level_of(light))
