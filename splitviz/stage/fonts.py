"""Choose fonts that between them have every letter a clip shows."""

import re
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import matplotlib
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, fontManager

from splitviz.base.errors import InputError, suggest
from splitviz.base.paths import FONT_FILES

DEFAULT = "DejaVu Sans"  # it comes with matplotlib, and has the signs that captions use
_NOT_FOR_TEXT = ("Last Resort", "LastResort", "Color Emoji", "Adobe Blank")
_HAN = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")  # with the kana, which only Japanese has
# The same character is drawn differently in each region. By its encoding, what a region's fonts are called.
_REGIONS = {
    "shift_jis": re.compile(r"\bJP\b|Yu Gothic|Meiryo|MS P?Gothic|Hiragino (Sans$|Kaku)"),
    "gb2312": re.compile(r"\b(SC|CN|GB)\b|YaHei|SimHei|DengXian|WenQuanYi"),
    "big5": re.compile(r"\b(TC|TW)\b|JhengHei"),
}
# Scripts that run from the right, or whose letters join or change places: Hebrew, Arabic, the Indic ones.
_SHAPED = re.compile("[\u0590-\u0dff\u0f00-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]+")
_FOR_HAN = "Install Noto Sans CJK (on Debian or Ubuntu: sudo apt install fonts-noto-cjk)"


def families_for(text: str, font: str | None) -> tuple[str, ...]:
    """The chosen font, the default, then installed fonts for any letters that both lack."""
    return covering(text, tuple(dict.fromkeys([_family(font) if font else DEFAULT, DEFAULT])))


@lru_cache(maxsize=8192)
def covering(text: str, first: tuple[str, ...]) -> tuple[str, ...]:
    """These families, and after them whichever others the text needs."""
    if matplotlib.__version_info__ < (3, 11) and (word := _SHAPED.search(text)):
        raise InputError(
            f"matplotlib {matplotlib.__version__} would draw the letters of {word[0][:20]!r} wrongly. "
            "Upgrade it with: pip install -U matplotlib (in a notebook, then restart the session)."
        )
    families = list(first)
    missing = {ord(letter) for letter in text if unicodedata.category(letter) not in ("Cc", "Cf")}
    for family in families:
        missing -= _letters(family)
    while missing:
        helpful = max(_suiting(text), key=lambda family: len(missing & _letters(family)))
        if not missing & _letters(helpful):
            raise _no_font_for("".join(map(chr, sorted(missing))))
        families.append(helpful)
        missing -= _letters(helpful)
    return tuple(families)


def _suiting(text: str) -> list[str]:
    """The installed families. For Chinese or Japanese, those of the text's own region come first."""
    if not (han := "".join(_HAN.findall(text))):
        return _installed()
    region = _REGIONS[max(_REGIONS, key=lambda encoding: len(han.encode(encoding, "ignore")))]
    return sorted(_installed(), key=lambda family: not region.search(family))


def _no_font_for(letters: str) -> InputError:
    han = _HAN.findall(letters)
    some = " ".join(f"{letter} (U+{ord(letter):04X})" for letter in (han or letters)[:3])
    mend = f"{_FOR_HAN}, or give a font's file" if han else "Install one that can, or give its file"
    return InputError(f"No installed font can draw {some}. {mend} to --font.")


def _family(font: str) -> str:
    if Path(font).suffix.lower() in FONT_FILES:
        try:
            fontManager.addfont(font)
            return font_manager.get_font(font).family_name
        except (OSError, RuntimeError) as error:
            raise InputError(f"--font {font} is not a font file that can be read. Check its path.") from error
    for family in _installed():
        if family.casefold() == font.casefold():
            return family
    raise InputError(f"--font {font!r} is not installed. {suggest(font, _installed())}")


@cache
def _installed() -> list[str]:
    """Sans-serif families first. Matplotlib's own list is made once, so it misses fonts installed since."""
    for path in set(font_manager.findSystemFonts()) - {entry.fname for entry in fontManager.ttflist}:
        with suppress(OSError, RuntimeError, NotImplementedError):
            fontManager.addfont(path)
    names = {entry.name for entry in fontManager.ttflist if Path(entry.fname).exists()}
    usable = (name for name in names if not any(word in name for word in _NOT_FOR_TEXT))
    return sorted(usable, key=lambda name: ("Sans" not in name, "Mono" in name, "JP" not in name, name))


@cache
def _letters(family: str) -> frozenset[int]:
    return frozenset(
        font_manager.get_font(fontManager.findfont(FontProperties(family=[family]))).get_charmap()
    )
