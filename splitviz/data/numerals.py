"""How people write one number: decimal marks, thousands separators, units, and words for none."""

import math
import re

GAP_WORDS = frozenset({"NA", "N/A", "n/a", "N.A.", "n.a.", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?"})
# Among words these may be labels: sodium, a name, a sign.
NUMBER_GAP_WORDS = GAP_WORDS | {
    "na",
    "Na",
    "Nan",
    "NAN",
    "N/a",
    "NaT",
    "Null",
    "\\N",
    ".",
    "-",
    "--",
    "–",
    "—",
}

_CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽]|(?:USD|EUR|GBP|CHF|JPY|CNY|INR)"
_UNIT = r"(?:[^\W\d]|[%‰°℃$€£¥₹₩₽])[^\d]{0,11}"
_SPACES = " \u00a0\u2009\u202f'’"
_TO_ASCII = str.maketrans("−–\uff0d\uff0b\uff0e\uff0c", "---+.,")
_DIGITS = rf"[-+−]?[.,]?\d(?:[\d.,{_SPACES}]*\d)?(?:[eE][-+]?\d+)?"
_WITH_UNIT = re.compile(rf"[-+−]?({_CURRENCY})\s*{_DIGITS}|{_DIGITS}\s*({_UNIT})")
_NUMBER_LIKE = re.compile(rf"[-+−<>=~≈≤≥(' ]*(?:{_CURRENCY})?\s*{_DIGITS}\s*(?:{_UNIT}\d?)?[-+*).]?")
_DATE_LIKE = re.compile(r"\d{1,4}[-/.]\d{1,2}\b.*|\d{1,2}:\d\d.*")


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    group = f"[{other}{_SPACES}]"
    whole = rf"\d+|(?!0)\d{{1,3}}(?:{group}\d{{2,3}})*{group}\d{{3}}"
    return re.compile(
        rf"[-+]?(?:(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:e[-+]?\d+)?|inf(?:inity)?)", re.I
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_PLAIN = {".": str.maketrans("", "", "," + _SPACES), ",": str.maketrans(",", ".", "." + _SPACES)}


def number(text: str, mark: str) -> float:
    """The value of a text written with this decimal mark; NaN if it is no such number."""
    text = text.translate(_TO_ASCII)
    return float(text.translate(_PLAIN[mark])) if _PATTERNS[mark].fullmatch(text) else math.nan


def marks_allowed(text: str) -> str:
    """The decimal marks under which a text is a number: none, one, or both as in 12 and 1,234."""
    text = text.translate(_TO_ASCII)
    return "".join(mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(text))


def unit_of(text: str) -> str:
    match = None if marks_allowed(text) else _WITH_UNIT.fullmatch(text)
    return match[1] or match[2] if match else ""


def looks_like_number(text: str) -> bool:
    """Whether it is a number, even with a unit or a sign such as < beside it."""
    return bool(marks_allowed(text) or _NUMBER_LIKE.fullmatch(text))


def looks_like_value(text: str) -> bool:
    """Whether it is a number, a date or a time, and so unlikely to be a column's name."""
    return bool(marks_allowed(text) or _DATE_LIKE.fullmatch(text))
