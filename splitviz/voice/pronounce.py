"""Spell a sentence so that the voice says it rightly. Subtitles keep the sentence as it was."""

import re

from splitviz.text.language import Language
from splitviz.text.messages import message_in, written

_AT_MOST, _AT_LEAST = message_in("spoken", "at most"), message_in("spoken", "at least")
# In the lecturer's own words, and in names such as "<=50K".
_SIGNS = {
    "≤": _AT_MOST,
    "<=": _AT_MOST,
    "≥": _AT_LEAST,
    ">=": _AT_LEAST,
    "<": message_in("spoken", "below"),
    ">": message_in("spoken", "above"),
    "=": message_in("spoken", "equals"),
    "≈": message_in("spoken", "is about"),
    "×": message_in("spoken", "times"),
    "÷": message_in("spoken", "divided by"),
    "−": message_in("spoken", "minus"),
}
_ANY_SIGN = re.compile("|".join(_SIGNS))
# Piper would read what is in double square brackets as phonemes. The rest is a name's or a formula's markup.
_UNSPOKEN = re.compile(r"[\[\]{}_\\^|*“”„«»]|\$(?!\d)")
_RESPELT_IN_ENGLISH = {
    r"\bXOR\b": "ex-or",
    r"\bscikit-learn\b": "sigh-kit learn",
    r"(?<=[\w,] )A\b": "eigh",  # the letter, which would be read as the article
}


def pronounced(sentence: str, language: Language) -> str:
    text = _ANY_SIGN.sub(lambda found: f" {written(_SIGNS[found[0]], language)} ", sentence)
    text = " ".join(_UNSPOKEN.sub(" ", text).split())
    text = re.sub(r" (?=[.,:;?](?: |$))", "", text)
    if language.locale.language == "en":
        for pattern, respelt in _RESPELT_IN_ENGLISH.items():
            text = re.sub(pattern, respelt, text)
    return text
