"""A rough picture of an empty slide: enough to tell its colour, and where its artwork is."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from splitviz.engine.arrays import Floats
from splitviz.export.deck.fills import Fill
from splitviz.export.deck.layouts import Layout
from splitviz.export.deck.markup import Element, every, first, is_on, name_of, one, text_of
from splitviz.export.deck.outlines import artwork, bounds, matrix_of, outlines, placed
from splitviz.stage.geometry import Box

_PIXELS = 256  # along the slide's longer side
_SMALL = 0.2  # of the slide: a logo or a rule, and not a panel for content to lie on


class Backdrop:
    def __init__(self, layout: Layout) -> None:
        self._palette, slide = layout.palette, layout.slide
        self._unit = max(slide.width, slide.height) / _PIXELS
        size = round(slide.width / self._unit), round(slide.height / self._unit)
        self._image = Image.new("RGBA", size, "white")
        self.unpainted: list[Box] = []  # words, tables, and pictures that cannot be read
        self.small_shapes: list[Box] = []
        self.has_artwork = False
        self._paint_background(layout)
        pages = [layout.master] if is_on(layout.page.element, "showMasterSp", usually=True) else []
        for page in (*pages, layout.page):
            for shape, matrix in artwork(one(page.element, "p:cSld/p:spTree"), np.eye(3)):
                self._add(shape, matrix, page.part, slide)
        for content in layout.contents[:1]:
            properties = [one(shape, "p:spPr") for shape in content.shapes]
            reference = first(content.shapes, "p:style/a:fillRef")
            fill = Fill.of(properties, reference, layout.page.part, self._palette)
            if fill and not fill.is_picture:
                self._fill(content.shapes[0], matrix_of(content.frame), fill)

    def within(self, box: Box) -> Floats:
        """The rows of RGB pixels that lie wholly inside a part of the slide."""
        left, top, right, bottom = np.array(box) / self._unit
        rows, columns = slice(int(np.ceil(top)), int(bottom)), slice(int(np.ceil(left)), int(right))
        return np.asarray(self._image, dtype=float)[rows, columns, :3]

    def _paint_background(self, layout: Layout) -> None:
        pages = [page for page in (layout.page, layout.master) if every(page.element, "p:cSld/p:bg")]
        for page in pages[:1]:
            holder = one(page.element, "p:cSld/p:bg")
            fill = Fill.of(every(holder, "p:bgPr"), one(holder, "p:bgRef"), page.part, self._palette)
            if fill and (picture := fill.picture(self._image.size)):
                self._image.alpha_composite(picture)
                self.has_artwork = fill.is_picture

    def _add(self, shape: Element, matrix: Floats, part: object, slide: Box) -> None:
        box = bounds(matrix)
        properties = [shape] if name_of(shape) == "pic" else every(shape, "p:spPr")
        fill = Fill.of(properties, one(shape, "p:style/a:fillRef"), part, self._palette)
        is_painted = fill is None or self._fill(shape, matrix, fill)
        has_line = self._stroke(shape, matrix)
        is_small = box.width * box.height < _SMALL * slide.width * slide.height
        if text_of(shape) or name_of(shape) == "graphicFrame" or (is_small and not is_painted):
            self.unpainted.append(box)
        elif is_small and (fill or has_line):
            self.small_shapes.append(box)
        self.has_artwork |= bool(fill and (fill.is_picture or every(shape, "p:spPr/a:custGeom")))

    def _polygons(self, shape: Element, matrix: Floats) -> list[list[float]]:
        # Pillow counts from the middle of a pixel.
        return [
            (placed(outline, matrix) / self._unit - 0.5).round().ravel().tolist()
            for outline in outlines(shape)
        ]

    def _fill(self, shape: Element, matrix: Floats, fill: Fill) -> bool:
        width, height = np.clip(np.hypot(*matrix[:2, :2]) / self._unit, 1, 2 * _PIXELS).round()
        picture = fill.picture((int(width), int(height)))
        if picture is None:
            return False
        back = np.diag([width, height, 1]) @ np.linalg.inv(matrix) @ np.diag([self._unit, self._unit, 1])
        layer = picture.transform(self._image.size, Image.Transform.AFFINE, back[:2].ravel().tolist())
        inside = Image.new("L", self._image.size)
        for polygon in self._polygons(shape, matrix):
            ImageDraw.Draw(inside).polygon(polygon, fill=255)
        layer.putalpha(ImageChops.multiply(layer.getchannel("A"), inside))
        self._image.alpha_composite(layer)
        return True

    def _stroke(self, shape: Element, matrix: Floats) -> bool:
        if every(shape, "p:spPr/a:ln/a:noFill"):
            return False
        styles = [style for style in every(shape, "p:style/a:lnRef") if style.get("idx") != "0"]
        paints = filter(None, map(self._palette.paint, [*every(shape, "p:spPr/a:ln/a:solidFill"), *styles]))
        if not (paint := next(paints, None)):
            return False
        for polygon in self._polygons(shape, matrix):
            ImageDraw.Draw(self._image).polygon(polygon, outline=paint.levels[:3])
        return True
