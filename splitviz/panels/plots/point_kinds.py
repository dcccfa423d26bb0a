"""What the rows' points look like, and the order in which they are drawn."""

from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats, Mask, Targets
from splitviz.stage.colour import Colour
from splitviz.stage.theme import Theme

_SHADES = 16
_LAYERS = (0.5, 0.75, 0.9)  # the share of the points that is under each layer after the first
_RARE = 0.02  # of the points
_MOST_UNMIXED, _MOST_OVERLAID = 150, 0.1  # points; and the share of them that lies on others


class Kind(NamedTuple):
    """Points that look alike and are drawn at once."""

    members: Mask
    colour: Colour
    marker: str
    edge: Colour | None


def by_class(theme: Theme, labels: Targets, count: int) -> list[Kind]:
    return [Kind(labels == label, theme.group(label), theme.marker(label), None) for label in range(count)]


def by_shade(theme: Theme, levels: Floats) -> list[Kind]:
    """`levels` run from 0 to 1."""
    shades = np.minimum(levels * _SHADES, _SHADES - 1).astype(int)
    return [Kind(shades == k, theme.level((k + 0.5) / _SHADES), "o", theme.text) for k in range(_SHADES)]


def interleaved(kinds: list[Kind], spots: Floats, size: float) -> list[Kind]:
    """Where points pile up, the kinds take turns, so that the last does not hide the rest.

    Rare ones go on top. A layer costs a mark for each kind, so there are few, and the upper ones are thin.
    """
    count = len(spots)
    if count <= _MOST_UNMIXED or len(np.unique(spots // (0.7 * size), axis=0)) > (1 - _MOST_OVERLAID) * count:
        return kinds
    layers = np.searchsorted(_LAYERS, np.random.default_rng(0).random(count))
    common = [kind for kind in kinds if kind.members.sum() > _RARE * count]
    rare = [kind for kind in kinds if kind.members.sum() <= _RARE * count]
    return [
        *(
            kind._replace(members=kind.members & (layers == layer))
            for layer in range(len(_LAYERS) + 1)
            for kind in (reversed(common) if layer % 2 else common)
        ),
        *rare,
    ]
