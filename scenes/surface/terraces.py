"""A tree on two features in 3-D: a block for each leaf, as high as its prediction, among the points."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, cos, radians, sin

import numpy as np
from numpy.typing import ArrayLike

from splitviz.engine.arrays import Floats
from splitviz.panels.trees.region_map import Piece, RegionMap
from splitviz.panels.trees.skeleton import Opened
from splitviz.stage.colour import Colour, mix
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between, lerp, smooth

FIRST_TURN, LAST_TURN = 22.0, 48.0  # degrees; within one quarter, the same two walls always face us
_TILT, _HEIGHT = radians(42), 0.62  # the floor is 1 by 1
_WIDEST_TICK, _MOST_TICKS, _TICK_PITCH, _TITLE_ROOM, _LONGEST_TITLE = 170, 4, SMALL + 6, 62, 300
_UNDER_FLOOR, _OVERHANG = 30, 30
_MOST_STRETCH = 1.6  # in a wide box, which looks like a lower view of a larger floor
_CLASS_POINT, _NUMBER_POINT, _CLASS_WASH = 0.6, 0.4, 0.6  # a point's size beside the map's; a block's colour
_ARROW_HEAD, _ARROW_WING, _INSIDE_HEAD, _BESIDE_ARROW, _UNDER_FRONT_ARROW = 18, 7, 10, 22, 26
_FRONT_ARROW, _SIDE_ARROW = [(0.2, -0.05, 0), (0.8, -0.05, 0)], [(1.05, 0.2, 0), (1.05, 0.8, 0)]
_DIAMOND = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)])
# A block's corners as (right, far, top) flags: its front wall, its right wall and its top.
_FACES = np.array(
    [
        [(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)],
        [(1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1)],
        [(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)],
    ],
    dtype=bool,
)


@dataclass(frozen=True)
class Camera:
    """Looks down at the unit floor from its near right corner, without perspective."""

    centre: tuple[float, float]
    scale: tuple[float, float]  # across and down
    turn: float

    def __call__(self, places: ArrayLike) -> Floats:
        c, s = cos(radians(self.turn)), sin(radians(self.turn))
        onto_page = np.array([(c, s * sin(_TILT)), (s, -c * sin(_TILT)), (0, -_HEIGHT * cos(_TILT))])
        return np.asarray((np.asarray(places) - (0.5, 0.5, 0.5)) @ onto_page * self.scale + self.centre)


@lru_cache(maxsize=4096)
def _faces(colour: Colour) -> tuple[Colour, Colour, Colour]:
    return mix(colour, "#000000", 0.16), mix(colour, "#000000", 0.32), colour


class Terraces:
    def __init__(self, page: Page, box: Box, regions: RegionMap) -> None:
        self._box, self._whole, view = box, regions.whole, regions.view
        self._view, area = view, view.plot.area
        self._ticks = [
            (value, page.type.fit(name, _WIDEST_TICK, SMALL)) for value, name in view.target.named
        ] or view.target.ticks(_MOST_TICKS)
        self._margin = page.type.widest((label for _, label in self._ticks), SMALL) + _TITLE_ROOM
        room = box.trim(left=self._margin, bottom=_UNDER_FLOOR)
        across, down = room.width / 2**0.5, room.height / (2**0.5 * sin(_TILT) + _HEIGHT * cos(_TILT))
        self._scale = min(across, _MOST_STRETCH * down), min(across, down)
        self._centre = room.x, room.y
        fitting = max(int(self._scale[1] * _HEIGHT * cos(_TILT) / _TICK_PITCH), 1)
        self._ticks = self._ticks[:: max(ceil(len(self._ticks) / fitting), 1)]

        def floor(x: ArrayLike, y: ArrayLike) -> Floats:
            return np.array(
                [(np.asarray(x) - area.left) / area.width, (area.bottom - np.asarray(y)) / area.height]
            )

        self._places = np.column_stack([*floor(*view.spots.T), view.target.fraction(view.y)])
        self._point_colours = np.empty(len(view.y), dtype=object)
        for kind, colour, _, _ in view.kinds:
            # In the ramp's colours they would vanish against their own plateaus.
            self._point_colours[kind] = colour if view.dataset.classes else page.theme.text
        reaching = regions.tree.rows_by_node(view.x)
        self._rows, self._floors = {}, {}  # by piece
        for piece in (piece for pieces in regions.pieces.values() for piece in pieces):
            region, rows = piece.box, reaching[piece.node.id]
            self._floors[piece] = floor(region.left, region.bottom), floor(region.right, region.top)
            x, y = view.spots[rows].T
            self._rows[piece] = rows[
                (region.left <= x) & (x <= region.right) & (region.top <= y) & (y <= region.bottom)
            ]
        nodes = regions.tree.nodes.values()
        self._heights = {node.id: float(view.target.fraction(node.group.prediction)) for node in nodes}
        strength = _CLASS_WASH if view.dataset.classes else 1.0
        self._colours = {node.id: page.theme.tint(view.colour(node.group), strength) for node in nodes}

    def draw(self, pen: Pen, turned: float, opened: Opened, risen: float, points: float) -> None:
        """`turned`, `risen` (out of the floor) and `points` (their opacity) run from 0 to 1."""
        camera = Camera(self._centre, self._scale, lerp(FIRST_TURN, LAST_TURN, turned))
        self._draw_room(pen, camera)
        diamonds = (
            camera(self._places)[:, None]
            + _DIAMOND * (_CLASS_POINT if self._view.dataset.classes else _NUMBER_POINT) * self._view.size
        )
        corners: list[Floats] = []
        colours: list[Colour] = []
        for piece, height, colour in self.far_to_near(opened) if risen else ():
            (low, high), rows = self._floors[piece], self._rows[piece]
            corners.append(camera(np.where(_FACES, np.append(high, height * risen), np.append(low, 0))))
            above = rows[self._places[rows, 2] >= height * risen - 1e-9]
            corners.append(diamonds[above])
            colours += [*_faces(colour), *self._point_colours[above]]
        edge = mix(pen.theme.text, pen.theme.background, 0.25)
        if corners:
            pen.fade(between(risen, 0, 0.2)).quads(
                np.concatenate(corners), colours, edge=edge, edge_width=Stroke.HAIR, role="blocks"
            )
        # Until the first block has risen to hide some of them, every point shows.
        faint = pen.fade(points * (1 - between(risen, 0.2, 0.6)))
        faint.quads(diamonds, list(self._point_colours), edge=edge, edge_width=Stroke.HAIR, role="points-3d")

    def far_to_near(self, opened: Opened) -> Iterator[tuple[Piece, float, Colour]]:
        """Each cut is a plane with whole pieces behind it, so the tree sorts the blocks exactly."""
        waiting = [(self._whole, self._heights[0], self._colours[0])]
        while waiting:
            piece, height, colour = waiting.pop()
            split = piece.node.split
            if not (split and piece.parts and (t := opened(piece.node))):
                yield piece, height, colour
                continue
            t = smooth(between(t, 0.3, 1))
            near_first = piece.parts[::-1] if split.feature == self._view.features[0] else piece.parts
            for part in near_first:
                own_height, own_colour = self._heights[part.node.id], self._colours[part.node.id]
                waiting.append(
                    (part, lerp(height, own_height, t), own_colour if t == 1 else mix(colour, own_colour, t))
                )

    def _draw_room(self, pen: Pen, camera: Camera) -> None:
        theme, view = pen.theme, self._view
        pen.polygon(
            camera([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]),
            theme.card,
            edge=theme.rule,
            edge_width=Stroke.THIN,
        )
        for value, label in self._ticks:
            z = float(view.target.fraction(value))
            level = camera([(0, 0, z), (0, 1, z), (1, 1, z)])
            pen.line(level, theme.rule, Stroke.THIN)
            colour = view.target.colours[int(value)] if view.target.colours else theme.quiet
            pen.text(label, level[0, 0] - Space.M, level[0, 1], SMALL, colour, align="right")
        posts = [(0, 0), (0, 1), (1, 1)]
        pen.segments(
            camera([(*post, 0) for post in posts]),
            camera([(*post, 1) for post in posts]),
            theme.rule,
            Stroke.THIN,
        )
        x, y = camera((0, 0, 0.5))
        pen.text(
            view.target.title,
            x - self._margin + Space.L,
            y,
            BODY,
            theme.quiet,
            align="center",
            upright=True,
            width=_LONGEST_TITLE,
        )
        start, end = camera(_FRONT_ARROW)
        _draw_arrow(pen, start, end)
        x, y = 0.3 * start + 0.7 * end + (-_BESIDE_ARROW, _UNDER_FRONT_ARROW)
        pen.text(view.plot.x.title, x, y, BODY, theme.quiet, align="right", width=x - self._box.left)
        start, end = camera(_SIDE_ARROW)
        _draw_arrow(pen, start, end)
        x, y = 0.85 * start + 0.15 * end + _BESIDE_ARROW
        pen.text(view.plot.y.title, x, y, BODY, theme.quiet, width=self._box.right + _OVERHANG - x)


def _draw_arrow(pen: Pen, start: Floats, tip: Floats) -> None:
    """Which way a feature grows along an edge of the floor."""
    along = (tip - start) / np.hypot(*(tip - start))
    neck, wing = tip - _ARROW_HEAD * along, along[::-1] * (_ARROW_WING, -_ARROW_WING)
    pen.line([start, tip - _INSIDE_HEAD * along], pen.theme.quiet, Stroke.LIGHT)
    pen.polygon([tip, neck + wing, neck - wing], pen.theme.quiet)
