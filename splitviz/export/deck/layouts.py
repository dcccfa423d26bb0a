"""A template's layouts and their placeholders, with all that they inherit from a master."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from splitviz.base.plain import one_line
from splitviz.export.deck.colours import Palette
from splitviz.export.deck.markup import Element, every, first, one
from splitviz.export.deck.outlines import bounds, box_of, matrix_of
from splitviz.stage.geometry import Box

TITLES, FOOTERS = ("title", "ctrTitle"), ("dt", "ftr", "sldNum")


def placeholders_in(page: Any) -> list[tuple[str, Element]]:
    """Those of a slide, a layout or a master, each with its kind."""
    shapes = every(page.element, "p:cSld/p:spTree/p:sp")
    marked = [(one(shape, "p:nvSpPr/p:nvPr/p:ph"), shape) for shape in shapes]
    return [(mark.get("type", "obj"), shape) for mark, shape in marked if mark is not None]


def _kind_on_master(kind: str) -> str:
    if kind in FOOTERS:
        return kind
    return "title" if kind in TITLES else "body"


@dataclass(frozen=True)
class Placeholder:
    kind: str
    shapes: list[Element]  # the layout's, then the master's
    style: Element  # the master's text style; LibreOffice writes none

    @property
    def mark(self) -> Element:
        return one(self.shapes[0], "p:nvSpPr/p:nvPr/p:ph")

    @property
    def frame(self) -> Element:
        """LibreOffice may give one master's layouts the places of another's, so there the master decides."""
        return first(self.shapes[::-1] if self.style is None else self.shapes, "p:spPr/a:xfrm[a:ext]")

    @property
    def box(self) -> Box:
        return bounds(matrix_of(self.frame))

    @property
    def text_box(self) -> Box:
        """Before any turn, and without its margins."""
        usual = {"lIns": 91_440, "tIns": 45_720, "rIns": 91_440, "bIns": 45_720}
        return box_of(self.frame).trim(*(int(self.setting(name) or inset) for name, inset in usual.items()))

    @property
    def is_upright(self) -> bool:
        return self.mark.get("orient") != "vert" and self.setting("vert") in (None, "horz")

    @property
    def prompt(self) -> Element:
        """LibreOffice formats only the paragraph that says "Click to edit", which slides do not inherit."""
        return first(self.shapes, "p:txBody/a:p/a:r/a:rPr[@sz]/../..") if self.style is None else None

    @property
    def paragraph_styles(self) -> list[Element]:
        """The nearest first."""
        lists = [*(one(shape, "p:txBody/a:lstStyle") for shape in self.shapes), self.style]
        return [
            *every(self.prompt, "a:pPr"),
            *(level for each in lists for level in every(each, "a:lvl1pPr")),
        ]

    @property
    def letter_styles(self) -> list[Element]:
        inherited = [style for level in self.paragraph_styles for style in every(level, "a:defRPr")]
        return [*every(self.prompt, "a:r/a:rPr")[:1], *inherited]

    def setting(self, name: str) -> str | None:
        """Of its text as a whole."""
        found = first(self.shapes, f"p:txBody/a:bodyPr[@{name}]")
        return None if found is None else str(found.get(name))

    def lettering(self, name: str) -> str | None:
        return next((str(style.get(name)) for style in self.letter_styles if name in style.attrib), None)


class Layout:
    def __init__(self, page: Any, slide: Box) -> None:
        """`page` is python-pptx's layout."""
        self.page, self.master, self.slide = page, page.slide_master, slide
        self.name, self.type = one_line(page.name), page.element.get("type")
        placeholders = [self._inheriting(kind, shape) for kind, shape in placeholders_in(page)]
        self._placeholders = [each for each in placeholders if each.frame is not None]
        self.title = next((each for each in self._placeholders if each.kind in TITLES), None)
        self.footers = [each for each in self._placeholders if each.kind in FOOTERS]
        contents = [each for each in self._placeholders if each.kind not in (*TITLES, *FOOTERS, "hdr")]
        # The largest first.
        self.contents = sorted(contents, key=lambda each: -each.box.width * each.box.height)

    def _inheriting(self, kind: str, shape: Element) -> Placeholder:
        family = _kind_on_master(kind)
        above = [each for other, each in placeholders_in(self.master) if _kind_on_master(other) == family]
        style = family if family in ("title", "body") else "other"
        return Placeholder(kind, [shape, *above[:1]], one(self.master.element, f"p:txStyles/p:{style}Style"))

    @cached_property
    def palette(self) -> Palette:
        return Palette(self.page)

    @property
    def body(self) -> Placeholder | None:
        """The main content's placeholder. Without one, the master's says where content usually goes."""
        above = (
            self._inheriting(kind, shape) for kind, shape in placeholders_in(self.master) if kind == "body"
        )
        return next((each for each in (*self.contents, *above) if each.frame is not None), None)

    @property
    def is_cover(self) -> bool:
        kinds = {each.kind for each in self._placeholders}
        return self.type == "title" or (not self.is_section and bool(kinds & {"ctrTitle", "subTitle"}))

    @property
    def is_section(self) -> bool:
        return bool(self.type == "secHead")

    @property
    def text(self) -> Placeholder | None:
        """Where words go, after the title."""
        texts = [each for each in self.contents if each.kind in ("subTitle", "body", "obj")]
        return min(texts, key=lambda each: each.kind != "subTitle", default=None)
