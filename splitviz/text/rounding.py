"""Numbers rounded as people say them."""

from dataclasses import replace
from math import isclose

from splitviz.text.language import ENGLISH, Language
from splitviz.text.messages import Text, message_in, written
from splitviz.text.numbers import Number

_FIGURES = range(2, 16)


def about(text: str) -> Text:
    """A number, percentage or amount to two figures: "about 0.37". An exact one has no "about"."""
    return about_each(text)[0]


def about_each(*texts: str) -> list[Text]:
    """The same, with as many more figures as it takes for those that look different to sound different."""

    def different(figures: int | None) -> int:
        return len({written(text, replace(ENGLISH.spoken, figures=figures)) for text in texts})

    figures = next((each for each in _FIGURES if different(each) == different(None)), None)
    return [_rounded(text, figures) for text in texts]


def _rounded(text: str, figures: int | None) -> Text:
    is_exact = not isinstance(text, Number) or isclose(text.seen, text.value) or not text.seen

    def write(language: Language) -> str:
        rough = written(text, replace(language.spoken, figures=figures))
        if is_exact and rough == written(text, language.spoken):
            return rough
        return written(message_in("spoken", "about {number}", number=rough), language)

    return Text.of(lambda language, _: write(language))
