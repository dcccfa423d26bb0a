"""Whole messages with named placeholders, and the few ways in which texts may be put together.

A lesson builds its texts once, with no language in mind. Each is written in the clip's language only when
it is measured, drawn or printed. A plain string, such as a column's name, is the same in every language.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import Self

from splitviz.base.plain import one_line
from splitviz.text.breaks import is_wide
from splitviz.text.language import ENGLISH, Joint, Language

Values = Mapping[str, str]
Writer = Callable[[Language, Values], str]
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_WITHOUT_SPACES = ("zh", "ja")


class Text(str):
    """A string in English that can also `write` itself in another language.

    Adding to it, or putting it in an f-string, leaves only the English. Use the functions below.
    """

    write: Writer  # given a language, and values for any placeholders that it left open

    @classmethod
    def of(cls, write: Writer) -> Self:
        text = cls(write(ENGLISH, {}))
        text.write = write
        return text

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)  # a function cannot be pickled


def written(text: str, language: Language) -> str:
    """Any text as a plain string."""
    return text.write(language, {}) if isinstance(text, Text) and language is not ENGLISH else str(text)


def filled(template: str, values: Values, language: Language) -> str:
    """Plain substitution: str.format would evaluate attribute lookups in a lecturer's text."""

    def substitute(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0][0]  # a doubled brace stands for one
        return written(values.get(found[1], found[0]), language)

    return PLACEHOLDER.sub(substitute, template)


def message(source: str, /, **values: str) -> Text:
    """A whole sentence or label. In a caption, the step's values fill the placeholders left open."""
    return _looked_up(lambda language: language.translations.gettext(source), values)


def message_in(context: str, source: str, /, **values: str) -> Text:
    """The same, where the English alone does not tell a translator what is meant."""
    return _looked_up(lambda language: language.translations.pgettext(context, source), values)


def plural(one: str, many: str, n: int, /, **values: str) -> Text:
    """A message whose form depends on a count, which `{n}` writes."""
    count = Text.of(lambda language, _: language.number(f"{n:,}"))
    return _looked_up(lambda language: language.translations.ngettext(one, many, n), {"n": count, **values})


def _looked_up(look_up: Callable[[Language], str], own: Values) -> Text:
    def write(language: Language, others: Values) -> str:
        template, values = look_up(language), {**others, **own}
        if language.locale.language in _WITHOUT_SPACES:
            template = _closed_up(template, values, language)
        return filled(template, values, language)

    return Text.of(write)


def _closed_up(template: str, values: Values, language: Language) -> str:
    """Chinese has a space beside a Latin name or a number, but none beside a name in its own script."""

    def space(found: re.Match[str]) -> str:
        before, after = template[: found.start()], template[found.end() :]
        edges = filled(before, values, language)[-1:] + filled(after, values, language)[:1]
        return "" if all(is_wide(letter) or letter in "“”" for letter in edges) else " "

    return re.sub(r"(?<=\}) | (?=\{)", space, template)


def sentences(*texts: str | None) -> str:
    """Whole sentences in a row. None stands for one that is not said this time."""

    def followed(first: str, second: str) -> Text:
        def write(language: Language, values: Values) -> str:
            one, two = (
                each.write(language, values) if isinstance(each, Text) else each for each in (first, second)
            )
            return written(message_in("two sentences", "{first} {second}", first=one, second=two), language)

        return Text.of(write)

    return reduce(followed, [text for text in texts if text])


def notation(pattern: str, *texts: str) -> Text:
    """Names and numbers among signs, such as "{} = {}". The pattern has no words, so it is not looked up."""
    first, *signs = pattern.split("{}")

    def write(language: Language, _: Values) -> str:
        return first + "".join(
            written(text, language) + sign for text, sign in zip(texts, signs, strict=True)
        )

    return Text.of(write)


def parted_by(sign: str, texts: Sequence[str]) -> Text:
    """In a row, with the same sign between each two in every language."""
    return notation(sign.join("{}" for _ in texts), *texts)


def listed(items: Iterable[str], joint: Joint = "and", most: int | None = None) -> Text:
    """Such as "a, b and c". Past the `most` that are named, two or more become "and 5 more"."""
    named = list(items)
    if most is not None and len(named) > most + 1:
        named[most:] = [plural("{n} more", "{n} more", len(named) - most)]
        joint = "and" if joint == "comma" else joint
    return Text.of(
        lambda language, _: language.joined([one_line(written(item, language)) for item in named], joint)
    )


def said_as(shown: str, spoken: str) -> Text:
    """A sign or an abbreviation, and the words for it in narration."""
    return Text.of(lambda language, _: written(spoken if language.is_spoken else shown, language))


def altered(text: str, alter: Callable[[str], str]) -> Text:
    """A text that is changed after it is written, in whatever language."""
    return Text.of(lambda language, _: alter(written(text, language)))


def capital(text: str) -> Text:
    return altered(text, lambda phrase: phrase[:1].upper() + phrase[1:])
