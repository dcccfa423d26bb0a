"""A template's fills as small pictures: solid, gradient, pattern or photograph."""

from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from splitviz.export.deck.colours import BLACK, DEGREE, Paint, Palette
from splitviz.export.deck.markup import RELATION, Element, every, name_of, one, share

_KINDS = ("noFill", "solidFill", "gradFill", "pattFill", "blipFill")
_MOST_PIXELS = 512  # along a side


@dataclass(frozen=True)
class Fill:
    element: Element
    part: Any  # the one whose relations lead to its picture
    palette: Palette
    given: Paint = BLACK

    @classmethod
    def of(cls, properties: list[Element], reference: Element, part: Any, palette: Palette) -> "Fill | None":
        """The first fill among a shape's properties, or else the theme's that it refers to."""
        own = [child for holder in properties for child in every(holder, "*") if name_of(child) in _KINDS]
        if own:
            return None if name_of(own[0]) == "noFill" else cls(own[0], part, palette)
        style = palette.fill_style(reference)
        if style is None or name_of(style) == "noFill":
            return None
        return cls(style, palette.theme_part, palette, palette.paint(reference) or BLACK)

    @property
    def is_picture(self) -> bool:
        return name_of(self.element) == "blipFill"

    def picture(self, size: tuple[int, int]) -> Image.Image | None:
        """In RGBA. None for a picture that is only linked, or in a format that Pillow cannot draw."""
        kind = name_of(self.element)
        if kind == "blipFill":
            return self._photograph(size)
        if kind == "gradFill":
            return self._gradient(size)
        holder = one(self.element, "a:bgClr") if kind == "pattFill" else self.element
        return Image.new("RGBA", size, self._levels(holder))

    def _levels(self, holder: Element) -> tuple[int, ...]:
        return (self.palette.paint(holder, self.given) or BLACK).levels

    def _gradient(self, size: tuple[int, int]) -> Image.Image | None:
        stops = sorted((share(stop, "pos"), self._levels(stop)) for stop in every(self.element, ".//a:gs"))
        if not stops:
            return None
        x, y = np.meshgrid(np.linspace(0, 1, size[0]), np.linspace(0, 1, size[1]))
        if one(self.element, "a:path") is not None:
            focus = one(self.element, "a:path/a:fillToRect")
            middle_x, middle_y = (
                (1 + share(focus, near) - share(focus, far)) / 2 for near, far in ("lr", "tb")
            )
            way = np.hypot(x - middle_x, y - middle_y)
        else:
            line = one(self.element, "a:lin")
            angle = np.radians(90 if line is None else int(line.get("ang", 0)) / DEGREE)
            way = x * np.cos(angle) + y * np.sin(angle)
        way = (way - way.min()) / (np.ptp(way) or 1)
        places, colours = zip(*stops, strict=True)
        channels = [np.interp(way, places, levels) for levels in zip(*colours, strict=True)]
        return Image.fromarray(np.dstack(channels).round().astype(np.uint8))

    def _photograph(self, size: tuple[int, int]) -> Image.Image | None:
        blip = one(self.element, "a:blip")
        name = None if blip is None else blip.get(f"{RELATION}embed")
        picture = _decoded(self.part.related_part(name).blob) if name in self.part.rels else None
        if picture is None:
            return None
        if one(self.element, "a:tile") is not None:  # a texture counts as its mean colour
            picture = picture.resize((1, 1), Image.Resampling.BOX)
        else:
            left, top, right, bottom = (share(one(self.element, "a:srcRect"), edge) for edge in "ltrb")
            width, height = picture.size
            picture = picture.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))
        picture = picture.resize(size, Image.Resampling.BOX)
        opacity = picture.getchannel("A")
        if tones := every(blip, "a:duotone/*"):
            dark, light = (self.palette.resolved(tone, self.given).levels[:3] for tone in tones)
            picture = ImageOps.colorize(picture.convert("L"), dark, light)
        if (faded := one(blip, "a:alphaModFix[@amt]")) is not None:
            opacity = opacity.point(lambda level: round(level * share(faded, "amt")))
        picture.putalpha(opacity)
        return picture


@lru_cache(maxsize=16)
def _decoded(content: bytes) -> Image.Image | None:
    try:
        with Image.open(BytesIO(content), formats=["PNG", "JPEG", "GIF", "BMP", "TIFF"]) as image:
            image.draft("RGB", (_MOST_PIXELS, _MOST_PIXELS))
            picture = image.convert("RGBA")
    except (OSError, Image.DecompressionBombError):
        return None
    picture.thumbnail((_MOST_PIXELS, _MOST_PIXELS), Image.Resampling.BOX)
    return picture
