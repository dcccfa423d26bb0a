"""What the `theme` option stands for: colours, and from a theme file also a font and a logo."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import Any

from splitviz.base.cache import file_digest
from splitviz.base.errors import InputError, suggest
from splitviz.base.limits import MAX_CLASSES
from splitviz.base.paths import FONT_FILES, file_beside, user_path
from splitviz.base.toml_file import check_has_version, read_toml
from splitviz.stage.artwork import Artwork, read_picture
from splitviz.stage.colour import APART, Colour, distance
from splitviz.stage.theme import THEMES, Theme

FORMAT_VERSION = 1
THEME_KEYS = ("version", "background", "text", "highlight", "colours", "font", "logo", "classes")
_PATHS_START = "Paths start from the theme file's folder."
_LOGO_PIXELS = (1200, 400)  # enough for its corner of the largest frame, even if it has margins
_ALIKE = APART / 2  # nearer colours are refused; those up to APART are moved apart


@dataclass(frozen=True)
class Look:
    theme: Theme
    font: str | None = None  # an installed font's name, or the whole path of a file
    logo: Artwork | None = None
    classes: Mapping[str, Colour] = field(default_factory=dict)
    files: tuple[Path, ...] = ()  # all that it was read from

    def check_font(self) -> None:
        """Refuse a font that cannot be had, in the theme file's name. This imports matplotlib."""
        from splitviz.stage.fonts import families_for

        try:
            families_for("", self.font)
        except InputError as error:
            raise InputError(f"{self.files[0]}: {str(error).removeprefix('--')}") from error

    def theme_for(self, classes: Sequence[str]) -> Theme:
        """Each class that the file names has its colour. The others take the listed ones that are left."""
        named = {place: self.classes[name] for place, name in enumerate(classes) if name in self.classes}
        if not named:
            return self.theme
        _check_apart({repr(classes[place]): colour for place, colour in named.items()}, f"{self.files[0]}: ")
        listed = filter(None, self.theme.own_groups)
        left = [each for each in listed if all(distance(each, taken) >= APART for taken in named.values())]
        places, rest = range(max(max(named) + 1, len(named) + len(left))), iter(left)
        return self.theme.with_own(
            [named.get(place) or next(rest, None) for place in places], self.theme.own_best
        )


def look_named(theme: str) -> Look:
    """`light`, `dark`, or the path of a theme file."""
    if theme in THEMES:
        return Look(THEMES[theme])
    if theme.lower().endswith((".pptx", ".potx")):
        raise InputError(f"{theme} is a template, not a theme. Give it to '--template'.")
    if not theme.lower().endswith(".toml"):
        raise InputError(f"--theme cannot be {theme!r}. {suggest(theme, [*THEMES, 'FILE.toml'])}")
    return read_theme(user_path(theme))


def read_theme(path: Path) -> Look:
    try:
        return _look(_document(path), path.absolute())
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _document(path: Path) -> dict[str, Any]:
    document = read_toml(path, FORMAT_VERSION)
    for key in document:
        if key not in THEME_KEYS:
            raise InputError(f"A theme has no key {key!r}. {suggest(key, THEME_KEYS)}")
    check_has_version(document, FORMAT_VERSION)
    return document


def _look(document: dict[str, Any], path: Path) -> Look:
    files, font, logo = [path], _text(document, "font"), None
    if font and font.lower().endswith(FONT_FILES):
        files.append(file_beside(path.parent, font, _PATHS_START))
        font = str(files[-1])
    if name := _text(document, "logo"):
        files.append(file_beside(path.parent, name, _PATHS_START))
        logo = _logo(files[-1], file_digest(files[-1]))
    return Look(_theme(document), font, logo, _classes(document.get("classes", {})), tuple(files))


def _theme(document: dict[str, Any]) -> Theme:
    single = {
        key: _colour(key, document[key]) for key in ("background", "text", "highlight") if key in document
    }
    listed = document.get("colours", [])
    if not isinstance(listed, list) or len(listed) > MAX_CLASSES:
        raise InputError(f'colours takes a list of up to {MAX_CLASSES}, such as ["#0072B2", "#D55E00"].')
    groups = {f"colour {n}": _colour("each of colours", value) for n, value in enumerate(listed, 1)}
    highlight = single.get("highlight")
    _check_apart(groups | {"highlight": highlight} if highlight else groups)
    light = THEMES["light"]
    grounded = light.on(single.get("background", light.background), single.get("text"))
    return grounded.with_own(list(groups.values()), highlight)


def _classes(table: object) -> dict[str, Colour]:
    if not isinstance(table, dict):
        raise InputError('Write [classes], and under it Yes = "#D55E00". A list of colours goes in colours.')
    for name, value in table.items():
        if name in THEME_KEYS and not str(value).startswith("#"):
            raise InputError(f"{name} is not a class. Move it above [classes].")
    return {name: _colour(f"the class {name!r}", value) for name, value in table.items()}


def _colour(what: str, value: object) -> Colour:
    found = re.fullmatch(r"(#?)([0-9A-F]{6}|[0-9A-F]{3})", str(value).strip().upper())
    digits = found[2] if found else ""
    colour = "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))
    if found and found[1]:
        return colour
    raise InputError(
        f'{what} takes a colour as "#RRGGBB", not {value!r}. {_mend(value, colour if found else None)}'
    )


def _mend(value: object, meant: Colour | None) -> str:
    from PIL import ImageColor

    if (name := str(value).lower().replace(" ", "")) in ImageColor.colormap:
        meant = "#{:02X}{:02X}{:02X}".format(*ImageColor.getrgb(name))
    return f'Did you mean "{meant}"?' if meant else 'Write it like "#0072B2".'


def _check_apart(colours: Mapping[str, Colour], origin: str = "") -> None:
    for (one, first), (other, second) in combinations(colours.items(), 2):
        if distance(first, second) < _ALIKE:
            raise InputError(
                f"{origin}{one} ({first}) and {other} ({second}) look alike. Change one of them."
            )


def _text(document: dict[str, Any], key: str) -> str | None:
    value = document.get(key, "")
    if not isinstance(value, str):
        raise InputError(f"{key} takes text, not {value!r}. Put it in quotes.")
    return value or None


@lru_cache(maxsize=4)
def _logo(path: Path, _content: str) -> Artwork:
    """Without its clear margins, which would only make it smaller. Every clip of a lecture asks for it."""
    pixels = read_picture(path, _LOGO_PIXELS).pixels
    rows, columns = pixels[..., 3].nonzero()
    if not len(rows):
        raise InputError(f"The logo {path} is wholly transparent. Choose another.")
    return Artwork.of(pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1].copy())
