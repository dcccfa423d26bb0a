"""Arithmetic on colours: mixing them, their contrast, and how far apart they look."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

Colour = str  # "#RRGGBB"

BLACK, WHITE = "#000000", "#FFFFFF"
FOR_TEXT, FOR_MARKS = 4.5, 3.0  # the least contrast
APART = 0.1  # the least distance between two colours that mean different things

# Björn Ottosson's Oklab, in which equal distances look about equal.
_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_TO_OKLAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)


def channels(colour: Colour) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def from_channels(levels: Sequence[float]) -> Colour:
    return "#" + "".join(f"{round(level):02X}" for level in levels)


def mix(start: Colour, end: Colour, t: float) -> Colour:
    return from_channels([a + (b - a) * t for a, b in zip(channels(start), channels(end), strict=True)])


def contrast(one: Colour, other: Colour) -> float:
    """The WCAG contrast ratio."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(ground: Colour) -> bool:
    """Whether white reads better on it than black."""
    return contrast(ground, WHITE) > contrast(ground, BLACK)


def distance(one: Colour, other: Colour) -> float:
    """How different two colours look: 1 from black to white."""
    return math.dist(_oklab(one), _oklab(other))


@lru_cache(maxsize=512)
def toward_contrast(colour: Colour, ground: Colour, ink: Colour, ratio: float) -> Colour:
    blends = (mix(colour, ink, step / 20) for step in range(21))
    return next((blend for blend in blends if contrast(blend, ground) >= ratio), ink)


@lru_cache(maxsize=256)
def shades(colour: Colour) -> list[Colour]:
    """The colour, then lighter and darker ones of its hue, nearest first. Each is as vivid as it can be."""
    _, a, b = _oklab(colour)
    lightness, vividness = np.meshgrid(np.linspace(0, 1, 101), np.linspace(1, 0, 21), indexing="ij")
    lab = np.stack([lightness, vividness * a, vividness * b], axis=-1)
    light = (lab @ np.linalg.inv(_TO_OKLAB).T) ** 3 @ np.linalg.inv(_TO_CONES).T
    can_be_shown = (np.abs(light - 0.5) <= 0.5001).all(axis=-1)
    light = light[np.arange(len(light)), can_be_shown.argmax(axis=1)].clip(0, 1)
    others = (from_channels([255 * level_of(part) for part in each]) for each in light.tolist())
    return [colour, *sorted(others, key=lambda shade: distance(shade, colour))]


def light_of(level: float) -> float:
    """How much light an sRGB level gives. Both run from 0 to 1."""
    return level / 12.92 if level <= 0.04045 else math.pow((level + 0.055) / 1.055, 2.4)


def level_of(light: float) -> float:
    return light * 12.92 if light <= 0.0031308 else 1.055 * math.pow(light, 1 / 2.4) - 0.055


def _linear(colour: Colour) -> list[float]:
    return [light_of(channel / 255) for channel in channels(colour)]


def _luminance(colour: Colour) -> float:
    red, green, blue = _linear(colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=8192)
def _oklab(colour: Colour) -> tuple[float, ...]:
    return tuple((_TO_OKLAB @ np.cbrt(_TO_CONES @ _linear(colour))).tolist())
