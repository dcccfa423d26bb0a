"""A document as Markdown, with its figures as files beside it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from splitviz.export.stamp import BLANK
from splitviz.sheets.document import Block, Calculation, Copy, Document, Drawing, Section, Table, Task

STAR = "★"
# What starts markup anywhere: in CommonMark, on GitHub or in pandoc. A "<" before a space starts nothing.
_MARKUP = re.compile(r"[\\`*_\[\]|~^$&@{}]|<(?! )|(?<=\S)#|#(?=\S)|(?<= )#$|:(?=//|\w+:)|(?<=www)\.")
_OPENING = re.compile(r"^[#>+=:-]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")
_BLANK_TO_FILL = "\\_" * 24
_STAMP = f"<!-- {BLANK} -->\n"


def markdown_files(document: Document, path: Path) -> dict[Path, bytes]:
    """The figures come first, so that no file is in place before those that it shows."""
    page = _Page(document, path)
    text = "\n\n".join([*page.paragraphs(), _STAMP])
    return {file: content.encode() for file, content in {**page.figures, path: text}.items()}


def figures_of(path: Path) -> Path:
    """The name that a page's figures are numbered after."""
    return path.with_name(f"{path.stem}-figure.svg")


def _inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _paragraph(text: str) -> str:
    return _OPENING.sub(r"\\\g<0>", _inline(text))


def _block(block: Block) -> str:
    if isinstance(block, Table):
        return _table(block)
    return _paragraph(block.on_one_line if isinstance(block, Calculation) else block)


def _table(table: Table) -> str:
    rows = [[_inline(cell) for cell in row] for row in (table.header, *table.rows)]
    is_numeric = list(table.is_numeric)
    if table.starred:
        rows = [[*row, STAR if index in table.starred else ""] for index, row in enumerate(rows, -1)]
        is_numeric.append(False)
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    columns = list(zip(widths, is_numeric, strict=True))
    lines = [
        [
            cell.rjust(width) if right else cell.ljust(width)
            for cell, (width, right) in zip(row, columns, strict=True)
        ]
        for row in rows
    ]
    lines.insert(1, ["-" * (width - 1) + (":" if right else "-") for width, right in columns])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


class _Page:
    def __init__(self, document: Document, path: Path) -> None:
        self._document, self._series = document, figures_of(path)
        self.figures: dict[Path, str] = {}

    def paragraphs(self) -> Iterator[str]:
        for copy in self._document.copies:
            yield from self._copy(copy)

    def _copy(self, copy: Copy) -> Iterator[str]:
        document = self._document
        yield f"# {_inline(document.title or document.kind)}"
        yield _paragraph(" · ".join(filter(None, [document.kind, copy.variant])))
        if document.logo:
            yield from self._drawings([document.logo])
        if not document.is_solved:
            yield " ".join(f"{_paragraph(blank)} {_BLANK_TO_FILL}" for blank in document.blanks)
        for section in copy.sections:
            if section.title:
                yield f"## {_inline(section.title)}"
            yield from self._section(section, "###" if section.title else "##")

    def _section(self, section: Section, heading: str) -> Iterator[str]:
        yield from map(_block, section.briefing)
        yield _table(section.table)
        yield from self._drawings(section.drawings)
        for number, task in enumerate(section.tasks, 1):
            yield f"{heading} {number}"
            yield from self._task(task, f"**{_inline(section.answer_label)}**")

    def _task(self, task: Task, answer_label: str) -> Iterator[str]:
        yield _paragraph(task.prompt)
        if task.form:
            yield _table(task.form)
        yield from map(_block, task.working)
        yield from self._drawings(task.drawings)
        if task.room:
            yield "<br>" * task.room
        if task.answer or task.has_box:
            yield f"> {answer_label} {_inline(task.answer) or _BLANK_TO_FILL}"

    def _drawings(self, drawings: Sequence[Drawing]) -> Iterator[str]:
        for drawing in drawings:
            file = self._series.with_stem(f"{self._series.stem}-{len(self.figures) + 1}")
            self.figures[file] = drawing.svg + _STAMP
            yield f"![{_inline(drawing.description)}]({quote(file.name, errors='surrogateescape')})"
