"""How people write numbers, dates and gaps, and which of these a column's texts are."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Literal

import numpy as np

from splitviz.base.limits import MAX_CLASSES
from splitviz.data.table import Cells
from splitviz.engine.arrays import Floats

ENOUGH_VOTES = 200
SAMPLE_SIZE = 1000

GAP_WORDS = frozenset({"NA", "N/A", "n/a", "N.A.", "n.a.", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?"})
# Among words these may be labels: sodium, a name, a sign.
NUMBER_GAPS = GAP_WORDS | {
    "",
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
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d{{4}}-(?:0\d|1[012])|\d\d?([-/.])\d\d?\2(?:\d\d){{1,2}}"
    rf"|\d{{4}}年\d\d?月\d\d?日"
    rf"|(?:\w+day,? )?(?:(?:\d\d?[- ])?{_MONTH}[- ](?:\d\d){{1,2}}|{_MONTH} \d\d?,? \d{{4}}))(?:[T ]\d.*)?",
    re.I,
)
CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?: ?([ap])m)?", re.I)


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


def numbers(texts: Cells, mark: str) -> Floats:
    """The same for a column, and quicker where it can be."""
    joined = "".join(texts)
    # Python's own float() would take 1_0 for ten, and knows no thousands separators.
    if "_" not in joined and ("," if mark == "." else ".") not in joined:
        with suppress(ValueError):
            plain = texts if mark == "." else (text.replace(",", ".") for text in texts)
            return np.fromiter(map(float, plain), np.float64, len(texts))
    return np.fromiter((number(text, mark) for text in texts), np.float64, len(texts))


def plain_number(value: float) -> str:
    return repr(value).removesuffix(".0")


def marks_allowed(text: str) -> str:
    """The decimal marks under which a text is a number: none, one, or both as in 12 and 1,234."""
    text = text.translate(_TO_ASCII)
    return "".join(mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(text))


def marks_shown(texts: Iterable[str]) -> Counter[str]:
    """Votes for each decimal mark, from the numbers that can be read only one way."""
    return Counter(islice((marks for marks in map(marks_allowed, texts) if len(marks) == 1), ENOUGH_VOTES))


def unit_of(text: str) -> str:
    match = None if marks_allowed(text) else _WITH_UNIT.fullmatch(text)
    return match[1] or match[2] if match else ""


def looks_like_number(text: str) -> bool:
    """Whether it is a number, even with a unit or a sign such as < beside it."""
    return bool(marks_allowed(text) or _NUMBER_LIKE.fullmatch(text))


def looks_like_value(text: str) -> bool:
    """Whether it is a number, a date or a time, and so unlikely to be a column's name."""
    return bool(marks_allowed(text) or _DATE_LIKE.fullmatch(text))


def sample(cells: Cells, size: int = SAMPLE_SIZE) -> list[str]:
    """Cells from all down a column, enough to tell what kind it is."""
    if len(cells) > size:
        cells = cells[np.sort(np.random.RandomState(0).randint(len(cells), size=size))]
    return list(cells.tolist())


def kind_of(texts: Cells) -> Literal["dates", "times", "numbers", "labels"]:
    """What a column is meant to hold, whatever strays are in it."""
    counts = Counter(text for text in sample(texts) if text not in NUMBER_GAPS)

    def mostly(pattern: re.Pattern[str]) -> bool:
        return 2 * sum(count for text, count in counts.items() if pattern.fullmatch(text)) > counts.total()

    if mostly(DATE):
        return "dates"
    if mostly(CLOCK):
        return "times"
    return "numbers" if counts and _are_numbers(counts) else "labels"


def _are_numbers(counts: Counter[str]) -> bool:
    total = counts.total()
    plain = [text for text in counts if marks_allowed(text)]
    words = [text for text in counts if not looks_like_number(text)]
    if len(words) > max(MAX_CLASSES, len(counts) / 10):
        return False  # codes, some of which happen to be all digits
    if 2 * sum(counts[text] for text in plain) >= total or len(plain) > max(4, 2 * len(words)):
        return True
    if 2 * sum(counts[text] for text in words) > total:
        return False
    # A few repeating texts such as 1st and 2nd, or <50K and >50K, are labels.
    units = {unit_of(text) for text in counts}
    return len(counts) > min(MAX_CLASSES, max(total / 2, 3)) or (len(units) == 1 and units != {""})
