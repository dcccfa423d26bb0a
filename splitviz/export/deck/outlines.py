"""Where a template's shapes lie. A matrix takes the unit square to a shape's place on the slide."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.export.deck.colours import DEGREE
from splitviz.export.deck.markup import Element, every, is_on, name_of, one
from splitviz.stage.geometry import Box

_SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]
_TURN = np.linspace(0, 2 * np.pi, 48)
_LINE = [(0, 0), (1, 1)]
_PRESETS = {
    "ellipse": np.column_stack([1 + np.cos(_TURN), 1 + np.sin(_TURN)]) / 2,
    "triangle": [(0.5, 0), (1, 1), (0, 1)],
    "rtTriangle": [(0, 0), (1, 1), (0, 1)],
    "diamond": [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)],
    "line": _LINE,
    "straightConnector1": _LINE,
}
_ALONG_CURVE = np.linspace(0, 1, 9)[:, None]


def artwork(tree: Element, outer: Floats) -> Iterator[tuple[Element, Floats]]:
    """Each shape that slides show, back to front, and its matrix. Groups are taken apart."""
    for shape in every(tree, "*"):
        frame = one(shape, "p:xfrm" if name_of(shape) == "graphicFrame" else "*/a:xfrm")
        is_shown = one(shape, "*/p:nvPr/p:ph") is None and not is_on(one(shape, "*/p:cNvPr"), "hidden")
        if frame is None or not is_shown:
            continue
        matrix = outer @ matrix_of(frame)
        if name_of(shape) == "grpSp":
            yield from artwork(shape, matrix @ np.linalg.inv(_onto(box_of(frame, "a:chOff", "a:chExt"))))
        else:
            yield shape, matrix


def box_of(frame: Element, corner: str = "a:off", extent: str = "a:ext") -> Box:
    left, top = (int(one(frame, corner).get(name)) for name in ("x", "y"))
    width, height = (int(one(frame, extent).get(name)) for name in ("cx", "cy"))
    return Box(left, top, left + width, top + height)


def matrix_of(frame: Element) -> Floats:
    box, angle = box_of(frame), np.radians(int(frame.get("rot", 0)) / DEGREE)
    cos, sin = np.cos(angle), np.sin(angle)
    turned = np.array([[cos, -sin, box.x], [sin, cos, box.y], [0, 0, 1]])
    flipped = np.diag([-1 if is_on(frame, "flipH") else 1, -1 if is_on(frame, "flipV") else 1, 1])
    return np.asarray(turned @ flipped @ _onto(Box.around(0, 0, box.width, box.height)))


def _onto(box: Box) -> Floats:
    """A line is given a little breadth, so that its matrix has an inverse."""
    return np.array([[box.width or 1, 0, box.left], [0, box.height or 1, box.top], [0, 0, 1]], dtype=float)


def placed(points: Floats, matrix: Floats) -> Floats:
    return np.asarray(points @ matrix[:2, :2].T + matrix[:2, 2])


def bounds(matrix: Floats) -> Box:
    corners = placed(np.array(_SQUARE), matrix)
    return Box(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())


def outlines(shape: Element) -> list[Floats]:
    """Polygons in the unit square. A shape that is drawn by formulas counts as the whole square."""
    paths = every(shape, "p:spPr/a:custGeom/a:pathLst/a:path")
    if paths and all(map(_is_plain, paths)):
        return [outline for path in paths for outline in _traced(path)]
    preset = one(shape, "p:spPr/a:prstGeom")
    return [np.array(_PRESETS.get("" if preset is None else preset.get("prst"), _SQUARE), dtype=float)]


def _is_plain(path: Element) -> bool:
    values = [value for point in every(path, ".//a:pt") for value in point.attrib.values()]
    has_size = int(path.get("w", 0)) > 0 and int(path.get("h", 0)) > 0
    return has_size and one(path, "a:arcTo") is None and all(value.lstrip("-").isdigit() for value in values)


def _traced(path: Element) -> list[Floats]:
    pieces: list[list[Floats]] = []
    for move in every(path, "*[a:pt]"):
        points = [np.array([point.get("x"), point.get("y")], dtype=float) for point in every(move, "a:pt")]
        if name_of(move) == "moveTo" or not pieces:
            pieces.append(points)
            continue
        points.insert(0, pieces[-1][-1])
        while len(points) > 1:  # de Casteljau's construction
            points = [a + (b - a) * _ALONG_CURVE for a, b in pairwise(points)]
        pieces[-1].extend(points[0])
    return [np.array(piece) / (int(path.get("w")), int(path.get("h"))) for piece in pieces if len(piece) > 1]
