"""A document as a PDF, typeset by typst from `pages.typ`."""

import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib.font_manager import findfont

from splitviz.base.errors import InputError
from splitviz.export.stamp import stamped_pdf
from splitviz.sheets.document import Document
from splitviz.stage.fonts import families_for
from splitviz.stage.typeface import font_properties

_TEMPLATE = Path(__file__).with_name("pages.typ")


def check_typst() -> None:
    if not find_spec("typst"):
        raise InputError(
            "A PDF worksheet needs splitviz's worksheets extra: pip install typst. Or name a .md file."
        )


def pdf_content(document: Document) -> bytes:
    import typst

    record = asdict(document)
    letters = "".join(_words(record))
    parts = [record, *(section for copy in record["copies"] for section in copy["sections"])]
    needs = {part["font"]: families_for(letters, part["font"]) for part in parts}
    families = dict.fromkeys(family for needed in needs.values() for family in needed)
    with TemporaryDirectory(prefix="splitviz-") as folder:
        names = {family: _gathered(family, Path(folder, str(n))) for n, family in enumerate(families)}
        for part in parts:
            part["fonts"] = [names[family] for family in needs[part.pop("font")]]
        content = typst.compile(
            str(_TEMPLATE),
            font_paths=typst.Fonts(False, False, [Path(folder, str(n)) for n in range(len(families))]),
            sys_inputs={"document": json.dumps(record)},  # as data, so that no text is ever read as markup
        )
    return stamped_pdf(content)


def _words(record: object) -> Iterator[str]:
    if isinstance(record, str):
        yield record
    elif isinstance(record, dict):
        yield from _words([value for key, value in record.items() if key not in ("svg", "font")])
    elif isinstance(record, Sequence):
        for each in record:
            yield from _words(each)


def _gathered(family: str, folder: Path) -> str:
    """Copy the files that the figures use for a family, and return what typst calls it."""
    import typst

    folder.mkdir()
    for file in {Path(findfont(font_properties((family,), 10, bold))) for bold in (False, True)}:
        shutil.copyfile(file, folder / file.name)
    names = typst.Fonts(False, False, [folder]).families()  # without such words as "Condensed"
    return family if family in names or not names else names[0]
