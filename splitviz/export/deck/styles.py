"""The slides that pictures go on: full-bleed, or dressed in a lecturer's template."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from pptx.dml.color import RGBColor

from splitviz.base.cache import digest
from splitviz.base.plain import one_line
from splitviz.export.deck.archive import blank_deck
from splitviz.export.deck.layouts import FOOTERS, Layout, Placeholder
from splitviz.export.deck.markup import Element, first, made, one
from splitviz.export.deck.template import Template
from splitviz.export.deck.video import pixels_for
from splitviz.export.deck.words import Words
from splitviz.export.programme import Cue, Part, Programme, TitleCard, refusals_of
from splitviz.stage.geometry import Box

_TITLE_ONLY = 5  # among python-pptx's layouts
_OUTLINE_SIZE = 10  # points
_PLACEHOLDER = (
    '<p:sp><p:nvSpPr><p:cNvPr id="{}" name="{}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr/>'
    "</p:nvSpPr><p:spPr/><p:txBody><a:bodyPr/><a:lstStyle/></p:txBody></p:sp>"
)
_NAMES = {"title": "Title", "ctrTitle": "Title", "dt": "Date", "ftr": "Footer", "sldNum": "Slide Number"}


class FullBleed:
    def __init__(self, programme: Programme) -> None:
        self.size = programme.presentation.pixels()
        self.deck = blank_deck(self.size)
        self.box = Box(0, 0, self.deck.slide_width, self.deck.slide_height)
        self.pictured = {part: part for part in programme.parts}
        self.notes: list[str] = []

    def add_slide(self, part: Part, cue: Cue) -> Any:
        slide = self.deck.slides.add_slide(self.deck.slide_layouts[_TITLE_ONLY])
        slide.background.fill.solid()
        colour = RGBColor.from_string(part.film.theme.background[1:])  # type: ignore[no-untyped-call]
        slide.background.fill.fore_color.rgb = colour
        # Hidden under the picture, the title serves the outline, lists of slides and screen readers.
        slide.shapes.title.text = cue.heading
        return slide


class Dressed:
    def __init__(self, programme: Programme, template: Template) -> None:
        self._template, self.deck = template, template.deck
        self.notes = template.notes(programme.presentation.size)
        room = template.room.box
        self.size = width, height = pixels_for(room, programme.presentation.pixels())
        scale = min(room.width / width, room.height / height)
        self.box = Box.around(room.x, room.y, width * scale, height * scale)
        self.pictured: dict[Part, Part] = {}  # each part that needs pictures, and as it is drawn here
        self._words: dict[Part, tuple[Layout, list[Words]]] = {}
        for part in programme.parts:
            with refusals_of(part):
                self._prepare(part, is_first=part is programme.parts[0])

    def _prepare(self, part: Part, is_first: bool) -> None:
        template, film = self._template, part.film
        card = film.scene if isinstance(film.scene, TitleCard) else None
        layout = template.cover if is_first and card and not card.number else template.section
        if card and layout and not film.narrator:  # speech needs a video to carry it
            under = f"{card.number} · {card.lecture}" if card.lecture else ""
            texts = [(layout.title, part.opens), (layout.text, under)]
        else:
            layout = template.layout
            texts = [(layout.title, film.title)]
            self.pictured[part] = self._restyled(part)
        self._words[part] = (
            layout,
            [Words.fitted(place, text, film) for place, text in texts if place and text],
        )

    def _restyled(self, part: Part) -> Part:
        room = self._template.room
        title = "" if self._template.layout.title else part.film.presentation.title
        film = part.film.restyled(part.film.theme.on(room.background, room.text), title=title)
        logo, its_ground = film.look.logo, part.film.theme.background
        if room.has_artwork:  # the template is taken to have a logo of its own
            film.look = replace(film.look, logo=None)
        elif logo and logo.is_lost(room.background, its_ground):
            film.look = replace(film.look, logo=logo.on_patch(its_ground))
        # It starts with the clip's own key, by which the summary asks the cache about it.
        key = part.key and part.key + digest(room.background, room.text, room.has_artwork, title, self.size)
        return replace(part, film=film, key=key)

    def add_slide(self, part: Part, cue: Cue) -> Any:
        layout, words = self._words[part]
        slide = self._empty_slide(layout)
        # A lecturer's slide has one heading throughout, and its points for captions.
        slide.name = heading = (one_line(cue.caption) if part.opens else "") or cue.heading
        for each in words:
            _add_placeholder(slide, each.placeholder, [each.paragraph()])
        # Every step of a clip has the same title, so the outline tells them apart by their headings.
        outline = layout.text if words or not layout.title else layout.title
        if outline and part in self.pictured:
            self._add_unseen(slide, Words(outline, heading, _OUTLINE_SIZE))
        for footer, paragraphs in self._template.footers.on(layout, len(self.deck.slides) - 1):
            _add_placeholder(slide, footer, paragraphs)
        return slide

    def _empty_slide(self, layout: Layout) -> Any:
        name, slide = self.deck.part.add_slide(layout.page)  # unlike `slides.add_slide`, with no placeholders
        self.deck.element.get_or_add_sldIdLst().add_sldId(name)
        if (colours := one(layout.page.element, "p:clrMapOvr[a:overrideClrMapping]")) is not None:
            slide.element.replace(one(slide.element, "p:clrMapOvr"), deepcopy(colours))
        if first([layout.page.element, layout.master.element], ".//p:transition") is not None:
            slide.element.append(made("<p:transition/>"))  # the template's would cut into a clip
        return slide

    def _add_unseen(self, slide: Any, words: Words) -> None:
        """It lies under the picture too, for programs that show hidden shapes."""
        shape = _add_placeholder(slide, words.placeholder, [words.paragraph()])
        one(shape, "p:nvSpPr/p:cNvPr").set("hidden", "1")
        box = self.box.inset(self.box.width / 10, self.box.height / 10)
        shape.x, shape.y, shape.cx, shape.cy = map(round, (box.left, box.top, box.width, box.height))


def _add_placeholder(slide: Any, placeholder: Placeholder, paragraphs: Sequence[Element]) -> Element:
    tree = slide.shapes.element
    shape = made(_PLACEHOLDER.format(tree.max_shape_id + 1, _NAMES.get(placeholder.kind, "Text")))
    mark = made("<p:ph/>")
    mark.attrib.update({key: value for key, value in placeholder.mark.items() if key != "hasCustomPrompt"})
    one(shape, "p:nvSpPr/p:nvPr").append(mark)
    # With no place of its own, Impress swaps a footer for the master's, in another font and colour.
    if placeholder.kind in FOOTERS or placeholder.style is None:
        one(shape, "p:spPr").append(deepcopy(placeholder.frame))
    one(shape, "p:txBody").extend(paragraphs)
    tree.append(shape)
    return shape
