"""The footer, date and number of a slide. They show only if the slide has copies of its layout's."""

import re
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from splitviz.export.deck.layouts import FOOTERS, Layout, Placeholder, placeholders_in
from splitviz.export.deck.markup import Element, every, first, is_on, made, remove, text_of

_NUMBER = '<a:p><a:fld id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}" type="slidenum"><a:t/></a:fld></a:p>'
_STAND_IN = re.compile("Footer|<.*>")  # what LibreOffice writes where there is no text
_NUMBER_FIELD = ".//a:fld[@type='slidenum']"


class Footers:
    def __init__(self, deck: Any) -> None:
        """Made while the deck still has its sample slides, which show the words that are really used."""
        self._on_covers = is_on(deck.element, "showSpecialPlsOnTitleSld", usually=True)
        self._first_number = int(deck.element.get("firstSlideNum", 1))
        shapes = [each for slide in deck.slides for each in placeholders_in(slide)]
        self._samples = {kind: [shape for other, shape in shapes if other == kind] for kind in FOOTERS}

    def on(self, layout: Layout, index: int) -> list[tuple[Placeholder, list[Element]]]:
        """Each placeholder that a slide shows, with its paragraphs."""
        if layout.is_cover and not self._on_covers:
            return []
        switches = first([layout.page.element, layout.master.element], "p:hf")
        # With no switches, samples that have a footer but no date are taken to mean it.
        is_dated = bool(self._samples["dt"]) or not any(self._samples.values())
        shown = [
            each
            for each in layout.footers
            if is_on(switches, each.kind, usually=switches is not None or each.kind != "dt" or is_dated)
        ]
        filled = [(each, self._paragraphs(each, self._first_number + index)) for each in shown]
        return [(each, paragraphs) for each, paragraphs in filled if paragraphs]

    def _paragraphs(self, footer: Placeholder, number: int) -> list[Element]:
        own = [] if is_on(footer.mark, "hasCustomPrompt") else footer.shapes
        if footer.kind == "sldNum":
            sources = [shape for shape in footer.shapes if every(shape, _NUMBER_FIELD)]
        else:
            sources = [*_commonest(self._samples[footer.kind]), *filter(_has_words, own)]
        paragraphs = [deepcopy(each) for shape in sources[:1] for each in every(shape, "p:txBody/a:p")]
        if footer.kind == "sldNum":
            paragraphs = paragraphs or [made(_NUMBER)]
        for paragraph in paragraphs:
            for field in every(paragraph, f"{_NUMBER_FIELD}/a:t"):
                field.text = str(number)
            for field in every(paragraph, ".//a:fld[@type='datetimeFigureOut']"):
                field.set("type", "datetime1")  # the first is for masters, and is not brought up to date
            # A link belongs to the part that it was copied from.
            for link in (*every(paragraph, ".//a:hlinkClick"), *every(paragraph, ".//a:hlinkMouseOver")):
                remove(link)
        return paragraphs


def _has_words(shape: Element) -> bool:
    text = text_of(shape)
    return bool(text) and not _STAND_IN.fullmatch(text)


def _commonest(shapes: Sequence[Element]) -> list[Element]:
    worded = list(filter(_has_words, shapes))
    counts = Counter(map(text_of, worded))
    return sorted(worded, key=lambda shape: -counts[text_of(shape)])[:1]
