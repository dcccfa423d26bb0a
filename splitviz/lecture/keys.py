"""The key under which a clip's video is cached. No stale video can match it."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.font_manager import FontProperties, fontManager

from splitviz.base.cache import digest, file_digest
from splitviz.base.program import program_digest
from splitviz.base.version import VERSION
from splitviz.lesson.film import Film


def options_digest(scene: str, options: Mapping[str, object]) -> str:
    """A data file counts by its content and its format, not by where it is."""
    values = {
        name: (value.suffix, file_digest(value)) if isinstance(value, Path) else value
        for name, value in options.items()
    }
    return digest(scene, sorted(values.items()))


def film_key(asked: str, film: Film) -> str:
    """`asked` stands for the options and the data. The look, fonts, language and program decide the rest."""
    faces: list[str] = [
        fontManager.findfont(FontProperties(family=[family], weight=weight))
        for family in film.typeface.families
        for weight in ("normal", "bold")
    ]
    faces += [font for font in [film.font] if font and Path(font).is_file()]
    fonts = [file_digest(Path(face)) for face in faces]
    # The theme as it was read counts too, since its files may have changed since.
    look = [film.theme, film.look.logo, *map(file_digest, film.look.files)]
    return digest(asked, look, fonts, film.language.digest, VERSION, program_digest())
