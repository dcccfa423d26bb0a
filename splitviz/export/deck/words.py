"""Real text in a template's placeholders, at a size that fits."""

from copy import deepcopy
from dataclasses import dataclass

from splitviz.base.errors import InputError
from splitviz.export.deck.layouts import Placeholder
from splitviz.export.deck.markup import POINT, Element, every, first, made, one, share
from splitviz.stage.typeface import Typeface

_USUAL_SIZE, _LEAST_SIZE = 18, 10  # points
_LINE = 1.2  # of the size, at single spacing


@dataclass(frozen=True)
class Words:
    placeholder: Placeholder
    text: str
    size: int | None = None  # in points, where the template's own is too large

    @classmethod
    def fitted(cls, placeholder: Placeholder, text: str, typeface: Typeface) -> "Words":
        """The template's font may not be installed here. Ours is wider than most, so it errs on the safe side."""
        usual = int(placeholder.lettering("sz") or 100 * _USUAL_SIZE) / 100
        if _fits(placeholder, text, usual, typeface):
            return cls(placeholder, text)
        for size in range(int(usual), _LEAST_SIZE - 1, -1):
            if _fits(placeholder, text, size, typeface):
                return cls(placeholder, text, size)
        raise InputError(f"The title {text!r} does not fit the template, even at {_LEAST_SIZE} points. Shorten it.")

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


def _fits(placeholder: Placeholder, text: str, size: float, typeface: Typeface) -> bool:
    box, bold = placeholder.text_box, placeholder.lettering("b") in ("1", "true")
    width, height = box.width / POINT, box.height / POINT
    if not placeholder.is_upright:
        width, height = height, width
    if placeholder.lettering("cap") in ("all", "small"):
        text = text.upper()
    if typeface.width(text, size, bold) <= width:
        return True  # the template itself chose this height for one line
    if placeholder.setting("wrap") == "none" or typeface.widest(typeface.words(text), size, bold) > width:
        return False
    return len(typeface.wrap(text, width, size, bold)) * _line_height(placeholder, size) <= height


def _line_height(placeholder: Placeholder, size: float) -> float:
    spacing = first(placeholder.paragraph_styles, "a:lnSpc")
    if (exact := one(spacing, "a:spcPts")) is not None:
        return int(exact.get("val")) / 100
    return size * _LINE * (share(one(spacing, "a:spcPct")) or 1)
