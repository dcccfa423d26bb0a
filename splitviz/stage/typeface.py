"""Measure, shorten and wrap text, keeping users' words as they wrote them."""

import logging
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from splitviz.stage.fonts import covering, families_for
from splitviz.stage.scale import Space
from splitviz.stage.settings import own_settings
from splitviz.text.breaks import pieces
from splitviz.text.language import Language
from splitviz.text.messages import written
from splitviz.text.shorten import Names

# A font without a bold face is no news to a lecturer.
logging.getLogger("matplotlib.font_manager").addFilter(lambda record: "font weight" not in str(record.msg))

_MEASURED_AT = 100
_STOP = re.compile(r"(?<=[.:;]) |(?<=[。：；？！，、])(?![”）])")
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_WORDS = re.compile(f"[{_RIGHT_TO_LEFT}](?:[{_RIGHT_TO_LEFT} _-]*[{_RIGHT_TO_LEFT}])?")


@cache
def font_properties(families: tuple[str, ...], size: float, bold: bool) -> FontProperties:
    with own_settings():
        weight = "bold" if bold else "normal"
        return FontProperties(family=list(families), size=size, weight=weight, math_fontfamily="dejavusans")


@lru_cache(maxsize=65536)
def _advance(families: tuple[str, ...], run: str, bold: bool, formula: bool) -> float:
    """A run's width, in type sizes."""
    if formula:
        font = font_properties(families, _MEASURED_AT, bold)
        return float(text_to_path.get_text_width_height_descent(run, font, ismath=True)[0]) / _MEASURED_AT
    # Shaping is slow and words recur, so each is measured once, with the spaces that may kern against it.
    # Among several fonts, though, a sign's font depends on its neighbours.
    needed = covering(run, families)
    inked, words = partial(_between_bars, needed, bold), run.split(" ") if len(needed) == 1 else [run]
    spaced = [" " * (place > 0) + word + " " * (place < len(words) - 1) for place, word in enumerate(words)]
    whole = sum(map(inked, spaced)) - (len(words) - 1) * inked(" ")
    return whole / _MEASURED_AT - _between_bars(families, bold, "") / _MEASURED_AT


@lru_cache(maxsize=65536)
def _between_bars(families: tuple[str, ...], bold: bool, text: str) -> float:
    """Matplotlib measures ink; between two bars, the spaces at the ends count too."""
    font = font_properties(families, _MEASURED_AT, bold)
    return float(text_to_path.get_text_width_height_descent(f"|{text}|", font, ismath=False)[0])


@lru_cache(maxsize=256)
def _ink_height(families: tuple[str, ...], text: str) -> float:
    """From the highest accent to the lowest tail, in type sizes."""
    font = font_properties(covering(text, families), _MEASURED_AT, False)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[1]) / _MEASURED_AT


def is_formula(name: str) -> bool:
    """Only a name that is wholly `$...$`, and valid, is typeset."""
    if not re.fullmatch(r"\$[^$]+\$", name):
        return False
    try:
        _advance(("DejaVu Sans",), name, False, True)
    except (ValueError, RecursionError):
        return False
    return True


class Typeface:
    """The fonts and the language of one clip. Whatever it is asked to measure, it writes first."""

    def __init__(
        self, font: str | None, language: Language, names: Iterable[str], prose: Iterable[str], apart: Names
    ) -> None:
        """`names` are the user's own, and `prose` any other text that is known before it is drawn."""
        self._language, self._apart = language, apart.written_in(language)
        names = set(map(self.write, names))
        self.needs = "".join([*names, *map(self.write, prose), language.letters]), font
        self.families = families_for(*self.needs)
        self._formulas = {name for name in names if is_formula(name)}
        kept_whole = "|".join(map(re.escape, sorted(self._formulas, key=len, reverse=True))) or "(?!)"
        self._formula_pattern = re.compile(f"({kept_whole})")
        self._letter_pattern = re.compile(f"{kept_whole}|.")
        self._wrapped = lru_cache(maxsize=256)(self._balanced)
        self._shortened = lru_cache(maxsize=1024)(self._shorten)

    def write(self, text: str) -> str:
        return written(text, self._language)

    def runs(self, text: str) -> list[tuple[str, bool]]:
        """The pieces of a line, each with whether it is a formula."""
        text = self.write(text)
        runs = self._formula_pattern.split(text) if self._formulas else [text]
        return [(run, True) if run in self._formulas else (_isolated(run), False) for run in runs if run]

    def run_width(self, run: str, size: float, bold: bool = False, formula: bool = False) -> float:
        """Of a run that is already written."""
        return _advance(self.families, run, bold, formula) * size

    def formula_width(self, source: str, size: float) -> float:
        return self.run_width(self.write(source), size, formula=True)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return sum(self.run_width(run, size, bold, formula) for run, formula in self.runs(text))

    def widest(self, texts: Iterable[str], size: float, bold: bool = False) -> float:
        return max((self.width(text, size, bold) for text in texts), default=0.0)

    def leading(self, lines: Sequence[str], size: float, usual: float) -> float:
        """How far apart to set lines: further than `usual` where accents would touch the line above."""
        if len(lines) < 2:
            return usual
        return max(usual, _ink_height(self.families, " ".join(map(self.write, lines))) * size + Space.XS)

    def fit(self, text: str, width: float, size: float, bold: bool = False) -> str:
        """The text, shortened if it is too wide. Different names stay different."""
        text = self.write(text)
        return text if self.width(text, size, bold) <= width else self._shortened(text, width, size, bold)

    def first_fitting(self, texts: Sequence[str], width: float, size: float, bold: bool = False) -> str:
        """Of ever briefer ways to say one thing, the first that fits, or else the last."""
        return next((text for text in texts[:-1] if self.width(text, size, bold) <= width), texts[-1])

    def fitting_size(
        self, texts: Sequence[str], width: float, sizes: Sequence[float], bold: bool = False
    ) -> float:
        """Of ever smaller sizes, the first at which all the texts fit, or else the last."""
        return next((size for size in sizes[:-1] if self.widest(texts, size, bold) <= width), sizes[-1])

    def wrap(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        return self._wrapped(self.write(text), width, size, bold)

    def _shorten(self, text: str, width: float, size: float, bold: bool) -> str:
        letters = self._letter_pattern.findall(self._apart.in_full(text))
        low, high = 0, len(letters) - 1
        while low < high:
            middle = (low + high + 1) // 2
            fits = self.width(self._apart.shortened(letters, middle), size, bold) <= width
            low, high = (middle, high) if fits else (low, middle - 1)
        return self._apart.shortened(letters, low)

    def _balanced(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        """Break into as few lines as fit: after a sentence if it can, or else evenly."""
        if "\n" not in text and self.width(line := "".join(self._words(text)).strip(), size, bold) <= width:
            return [line] if line else []
        lines = self._greedy(text, width, size, bold)
        stops = _STOP.finditer(text) if len(lines) == 2 and "\n" not in text else []
        for stop in sorted(stops, key=lambda found: abs(found.start() - len(text) / 2)):
            halves = [text[: stop.start()], text[stop.end() :].lstrip()]
            if self.widest(halves, size, bold) <= width and min(map(len, halves)) > 0.22 * len(text):
                return halves
        longest_word = self.widest(self._words(text), size, bold)
        for share in (0.55, 0.62, 0.7, 0.78, 0.86, 0.93) if len(lines) > 1 else ():
            narrower = self._greedy(text, share * width, size, bold)
            if len(narrower) == len(lines) and share * width >= longest_word:
                return narrower
        return lines

    def _greedy(self, text: str, width: float, size: float, bold: bool) -> list[str]:
        """Break between words."""
        lines: list[str] = []
        for paragraph in text.splitlines():
            lines.append("")
            for word in self._words(paragraph):
                for piece in self._within(word, width, size, bold):
                    if lines[-1] and self.width((lines[-1] + piece).rstrip(), size, bold) > width:
                        lines.append("")
                    lines[-1] += piece
        return [line.strip() for line in lines if line.strip()]

    def _within(self, word: str, width: float, size: float, bold: bool) -> list[str]:
        """A word that is wider than a line breaks after its hyphens if that is enough, or else anywhere."""
        if self.width(word.rstrip(), size, bold) <= width:
            return [word]
        parts = self._keeping_formulas(re.split(r"(?<=[^\W\d]-)(?=[^\W\d])", word))
        fits = self.widest(map(str.rstrip, parts), size, bold) <= width
        return parts if fits else self._letter_pattern.findall(word)

    def words(self, text: str) -> list[str]:
        """What `wrap` keeps whole wherever there is room."""
        return [word.strip() for word in self._words(self.write(text)) if word.strip()]

    def _words(self, text: str) -> list[str]:
        words = map(self._letter_pattern.findall, self._keeping_formulas(pieces(text)))
        return ["".join(" " if letter.isspace() else letter for letter in word) for word in words]

    def _keeping_formulas(self, parts: list[str]) -> list[str]:
        """The parts of a text, joined again where a formula was cut."""
        if not self._formulas:
            return parts
        text = "".join(parts)
        formulas = [found.span() for found in self._formula_pattern.finditer(text)]
        ends = [
            end
            for end in accumulate(map(len, parts))
            if not any(first < end < last for first, last in formulas)
        ]
        return [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _isolated(text: str) -> str:
    """Keep an Arabic or Hebrew name from turning the rule around it, such as `name ≤ 3`, back to front."""
    if text.isascii() or not (names := _RIGHT_TO_LEFT_WORDS.findall(text)):
        return text
    is_sentence = sum(len(name.split()) for name in names) >= 4 and not re.search("[A-Za-z]{4}", text)
    return text if is_sentence else "\u200e" + _RIGHT_TO_LEFT_WORDS.sub("\\g<0>\u200e", text)
