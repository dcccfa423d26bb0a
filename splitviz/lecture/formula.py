"""A lecturer's formula as mathtext: checked, and measured."""

import re
from dataclasses import dataclass

from splitviz.base.errors import InputError
from splitviz.base.plain import plain

_MEASURED_AT = 100
_ESCAPES = {"\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r", "\x1b": "e"}  # TOML's, in double quotes
_ENCLOSED = re.compile(r"\$\$(.*)\$\$|\$(.*)\$|\\\[(.*)\\\]|\\\((.*)\\\)")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.")
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
# With its limits. Mathtext leaves no space around one.
_BIG_OPERATOR = re.compile(rf"\\(?:sum|prod)(?:\s*[_^]\s*(?:{_GROUP}|\w))+(?!\s*[_^])")
# LaTeX's everyday spellings that mathtext lacks, and signs that it takes only after a backslash.
_RESPELT = {
    r"\le": r"\leq",
    r"\ge": r"\geq",
    r"\lvert": "|",
    r"\rvert": "|",
    r"\lVert": r"\|",
    r"\rVert": r"\|",
    r"\tfrac": r"\frac",
    r"\displaystyle": " ",
    r"\limits": " ",
    "%": r"\%",
    "#": r"\#",
}
_LINES = "For several lines, give a list: formula = ['a = 1', 'b = 2']."


@dataclass(frozen=True)
class Formula:
    """One line. Its lengths are in type sizes."""

    source: str  # between dollars
    width: float
    above: float  # the baseline
    below: float
    smallest: float  # of its letters: a subscript is 0.7


def read_formula(written: str) -> Formula:
    # Imported here, so that reading a lecture file needs no matplotlib.
    from matplotlib.font_manager import findfont, get_font
    from matplotlib.mathtext import MathTextParser

    from splitviz.stage.fonts import DEFAULT
    from splitviz.stage.settings import own_settings
    from splitviz.stage.typeface import font_properties

    source = f"${_respelt(_bare(written))}$"
    font = font_properties((DEFAULT,), _MEASURED_AT, False)
    for letter in source:
        if not get_font(findfont(font)).get_char_index(ord(letter)):
            raise InputError(f"A formula's font has no {letter!r}. Put those words in a point.")
    try:
        with own_settings():
            parsed = MathTextParser("path").parse(source, 72, font)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The formula cannot be set. {_cause(error)}") from error
    if not parsed.glyphs:
        raise InputError("The formula is empty. Write one, or leave the key out.")
    smallest = min(size for _, size, *_ in parsed.glyphs)
    lengths = parsed.width, parsed.height - parsed.depth, parsed.depth, smallest
    return Formula(source, *(float(length) / _MEASURED_AT for length in lengths))


def _bare(written: str) -> str:
    """Without the dollars around it, if it has any."""
    text = written.rstrip(" \n")  # three quotes may close on a line of their own
    if found := re.search(f"([{''.join(_ESCAPES)}])([A-Za-z]*)", text):
        lines = f" {_LINES}" if found[1] == "\n" else ""
        meant = f"\\{_ESCAPES[found[1]]}{found[2]}"
        raise InputError(
            f"The formula has a control character, which is what TOML makes of {meant} "
            f"in double quotes. Put the formula in single quotes.{lines}"
        )
    if plain(text) != text:
        raise InputError("The formula has a control character. Take it out.")
    enclosed = _ENCLOSED.fullmatch(text.strip())
    return "".join(enclosed.groups("")) if enclosed else text


def _respelt(text: str) -> str:
    """A fraction that is inside nothing else gets full-size letters, as in a formula that LaTeX displays."""
    tokens, depth = [], 0
    for token in _TOKEN.findall(text):
        if token == "$":
            raise InputError(
                r"The formula has a $ inside it. Put words in \text{...}, or write \$ for a dollar."
            )
        if token in (r"\\", r"\begin"):
            raise InputError(
                f"A formula cannot hold {token}, and a backslash is not doubled in single quotes. {_LINES}"
            )
        depth += (token == "{") - (token == "}")
        tokens.append(r"\dfrac" if token == r"\frac" and not depth else _RESPELT.get(token, token))
    return _BIG_OPERATOR.sub(r"\\,\g<0>\\,", "".join(tokens)) or r"\,"


def _cause(error: Exception) -> str:
    """The gist of what the parser says."""
    said = str(error).strip().splitlines()[-1]
    if unknown := re.search(r"Unknown symbol: (\\\w+)", said):
        return f"Matplotlib's mathtext has no {unknown[1]}. Check its spelling, or write it another way."
    if "Double s" in said:
        return "It has two subscripts or superscripts in a row. Group them in braces."
    if usage := re.search(r"Expected (\\\S+), found", said):
        return f"Write {usage[1].replace('dfrac', 'frac')}."
    return r"Check that each { has its }, each \left its \right, and each ^ or _ something after it."
