"""Spell a sentence so that the voice says it rightly. Subtitles keep the sentence as it was."""

import re
import unicodedata

from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol

from splitviz.text.language import Language
from splitviz.text.messages import message_in, written

# Of the lecturer's own words, and of names such as "<=50K". Each pattern comes before any that is part of it.
_SIGNS = {
    "->|=>|→": ",",
    "≤|<=": message_in("spoken", "at most"),
    "≥|>=": message_in("spoken", "at least"),
    "≠|!=": message_in("spoken", "is not equal to"),
    "<": message_in("spoken", "below"),
    ">": message_in("spoken", "above"),
    "==?": message_in("spoken", "equals"),
    "≈": message_in("spoken", "is about"),
    r"\^|(?<=\w)\*\*(?=\d)": message_in("spoken", "to the power"),
    r"×|(?<=\w)\*(?=\w)| \* ": message_in("spoken", "times"),
    "÷": message_in("spoken", "divided by"),
    "−": message_in("spoken", "minus"),
}
_RAISED = re.compile("[⁻⁰¹²³⁴-⁹]+")
_PERCENTAGE = re.compile(r"(\d+(?:[.,]\d+)*)\s?%")
# Piper would read what is in double square brackets as phonemes. The rest is a name's or a formula's markup.
_UNSPOKEN = re.compile(r"[\[\]{}_\\|*“”„«»]|\$(?!\d)")
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_RESPELT_IN_ENGLISH = {
    r"\bto the power 2\b(?!\.\d)": "squared",
    r"\bXOR\b": "ex-or",
    r"\bscikit-learn\b": "sigh-kit learn",
    r"(?<=[\w,] )A\b": "eigh",  # the letter, which would be read as the article
}


def pronounced(sentence: str, language: Language, voice: Locale | None = None) -> str:
    """`voice` is the language that the voice was made for, which may be another."""

    def percentage(found: re.Match[str]) -> str:
        return written(message_in("spoken", "{number} percent", number=found[1]), language)

    text = _RAISED.sub(lambda found: "^" + unicodedata.normalize("NFKC", found[0]), sentence)
    text = _PERCENTAGE.sub(percentage, text)
    for sign, words in _SIGNS.items():
        text = f" {written(words, language)} ".join(re.split(sign, text))
    text = " ".join(_UNSPOKEN.sub(" ", _with_marks_of(voice or language.locale, text, language)).split())
    text = re.sub(r" (?=[.,:;?](?: |$))", "", text)
    if (voice or language.locale).language == "en":
        for pattern, respelt in _RESPELT_IN_ENGLISH.items():
            text = re.sub(pattern, respelt, text)
        text = re.sub(r"(?<=\d)\.(\d\d+)\b", _decimals_in_one_breath, text)
    return text


def _decimals_in_one_breath(found: re.Match[str]) -> str:
    """Left to itself the voice pauses between them, and 0.57 is heard as "0.5, 7"."""
    return " point " + "-".join(_DIGITS[int(digit)] for digit in found[1])


def _with_marks_of(voice: Locale, text: str, language: Language) -> str:
    """An English voice would read "0,5" as "zero, five"."""
    if language.number(".") == get_decimal_symbol(voice):
        return text
    marks = {language.number("."): get_decimal_symbol(voice), language.number(","): get_group_symbol(voice)}
    return re.sub(r"(?<=\d)\D(?=\d)", lambda found: marks.get(found[0], found[0]), text)
