"""A language: its catalogue of messages, and how it writes numbers and lists."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from gettext import NullTranslations
from typing import Literal

from babel import Locale
from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol

Joint = Literal["and", "or", "comma"]
_LIST_STYLES: dict[Joint, Literal["standard", "or"]] = {"and": "standard", "or": "or"}


@dataclass(frozen=True, eq=False)
class Language:
    tag: str  # as a web page names it, such as pt-BR
    locale: Locale
    translations: NullTranslations = field(default_factory=NullTranslations)
    letters: str = ""  # all that its catalogue uses, so that fonts can be found for them
    digest: str = ""  # differs whenever its catalogue does
    is_spoken: bool = False  # signs and abbreviations are then written out in words
    figures: int | None = None  # the most significant figures that a spoken number has

    @cached_property
    def spoken(self) -> "Language":
        return replace(self, is_spoken=True)

    def number(self, figures: str) -> str:
        """Figures with a decimal point and commas, in this language's own marks."""
        return figures.translate(self._marks)

    def percent(self, figures: str) -> str:
        pattern = self.locale.percent_formats[None]
        return f"{pattern.prefix[0]}{figures}{pattern.suffix[0]}"

    def joined(self, items: Sequence[str], joint: Joint) -> str:
        """Semicolons part items that have a decimal comma, as in "0,5; 0,7 und 0,9"."""
        has_commas = self.number(".") == "," and any(re.search(r"\d,\d", item) for item in items)
        if joint == "comma":
            comma = self.locale.list_patterns["standard"].get("middle", "{0}, {1}").format("", "")
            return ("; " if has_commas else comma).join(items)
        if has_commas and len(items) > 2:
            items = ["; ".join(items[:-1]), items[-1]]
        return format_list(items, _LIST_STYLES[joint], self.locale)

    @cached_property
    def _marks(self) -> dict[int, str]:
        return str.maketrans({".": get_decimal_symbol(self.locale), ",": get_group_symbol(self.locale)})


ENGLISH = Language("en", Locale("en", "GB"))  # British lists have no comma before "and"
