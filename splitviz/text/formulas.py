"""Numbers and words inside a formula of a lesson's own, as matplotlib's mathtext."""

import re

from splitviz.text.messages import Text, altered, notation

FORMULA_CONTEXT = "in a formula"
# Mathtext has one font, and reads signs as commands: only Latin, Greek and Cyrillic letters are safe.
_SAFE_WORDS = re.compile(r"[A-Za-z0-9À-ÖØ-öø-ɏΑ-ΡΣ-ώЀ-ӿ. ]+")
_SPACED_AS_OPERATORS = re.compile(r"[−,e]")


def suits_a_formula(words: str) -> bool:
    return bool(_SAFE_WORDS.fullmatch(words))


def upright(text: str) -> Text:
    """A word, not set in italics as a variable would be."""
    return altered(text, lambda words: r"\mathrm{" + words.replace(" ", r"\ ") + "}")


def typeset(number: str) -> Text:
    def source(figures: str) -> str:
        figures = _SPACED_AS_OPERATORS.sub(r"{\g<0>}", figures).replace("−", "-")
        return r"\mathrm{" + re.sub(r"\s", r"\\,", figures) + "}"

    return altered(number, source)


def typeset_result(sign: str, number: str) -> Text:
    return notation(r"\approx {}" if sign == "≈" else "= {}", typeset(number))


def fraction(top: float, bottom: float) -> str:
    return rf"\frac{{{top:.0f}}}{{{bottom:.0f}}}"
