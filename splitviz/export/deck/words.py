"""Real text in a template's placeholders, at a size that fits."""

from copy import deepcopy
from dataclasses import dataclass

from splitviz.base.errors import InputError
from splitviz.export.deck.layouts import Placeholder
from splitviz.export.deck.markup import POINT, Element, every, first, made, one, share
from splitviz.lesson.film import Film
from splitviz.stage.typeface import Typeface
from splitviz.text.shorten import Names

_USUAL_SIZE, _LEAST_SIZE = 18, 10  # points
_LINE = 1.2  # of the size, at single spacing


class TextRoom:
    """What a placeholder can hold. Lengths are in points."""

    def __init__(self, placeholder: Placeholder) -> None:
        self.size = int(placeholder.lettering("sz") or 100 * _USUAL_SIZE) / 100
        sides = placeholder.text_box.width / POINT, placeholder.text_box.height / POINT
        self._width, self._height = sides if placeholder.is_upright else sides[::-1]
        self._is_bold = placeholder.lettering("b") in ("1", "true")
        self._is_capitals = placeholder.lettering("cap") in ("all", "small")
        self._wraps = placeholder.setting("wrap") != "none"
        spacing = first(placeholder.paragraph_styles, "a:lnSpc")
        self._spacing = _LINE * (share(one(spacing, "a:spcPct")) or 1)
        self._fixed_line = sum(int(exact.get("val")) / 100 for exact in every(spacing, "a:spcPts"))

    def holds(self, text: str, size: float, typeface: Typeface) -> bool:
        text, bold = text.upper() if self._is_capitals else text, self._is_bold
        if typeface.width(text, size, bold) <= self._width:
            return True  # the template itself chose this height for one line
        if not self._wraps or typeface.widest(typeface.words(text), size, bold) > self._width:
            return False
        lines = typeface.wrap(text, self._width, size, bold)
        return len(lines) * (self._fixed_line or size * self._spacing) <= self._height


@dataclass(frozen=True)
class Words:
    placeholder: Placeholder
    text: str
    size: int | None = None  # in points, where the template's own is too large

    @classmethod
    def fitted(cls, placeholder: Placeholder, text: str, film: Film) -> "Words":
        # The template's font may not be installed here. Our usual one is wider than most, which is safe.
        typeface = Typeface(None if text.isascii() else film.font, film.language, [], [], Names([]))
        room = TextRoom(placeholder)
        if room.holds(text, room.size, typeface):
            return cls(placeholder, text)
        for size in range(int(room.size), _LEAST_SIZE - 1, -1):
            if room.holds(text, size, typeface):
                return cls(placeholder, text, size)
        raise InputError(
            f"The title {text!r} does not fit the template, even at {_LEAST_SIZE} points. Shorten it."
        )

    def paragraph(self) -> Element:
        paragraph = made("<a:p><a:r><a:t/></a:r></a:p>")
        run, prompt = paragraph[0], self.placeholder.prompt
        run[0].text = self.text
        for style in every(prompt, "a:pPr"):
            paragraph.insert(0, deepcopy(style))
        for style in every(prompt, "a:r/a:rPr")[:1]:
            run.insert(0, deepcopy(style))
            run[0].attrib.pop("lang", None)
        if self.size:
            run.get_or_add_rPr().set("sz", str(100 * self.size))
        return paragraph
