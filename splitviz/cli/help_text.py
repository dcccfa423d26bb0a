"""Help as plain columns. Typer's own panels leave too little of 80 columns for the words."""

from collections.abc import Iterator, Mapping, Sequence
from shutil import get_terminal_size
from textwrap import wrap

import typer

from splitviz.base.plain import plain

Rows = Sequence[tuple[str, str]]  # names with their descriptions
Sections = Mapping[str, Rows]  # by their headings
_WIDEST_NAME, _INDENT, _GAP = 24, 2, 2
_LEAST_COLUMNS, _MOST_COLUMNS = 50, 110


def help_screen(usage: str, about: str, sections: Sections, examples: Rows) -> str:
    head = "\n".join([plain(f"Usage: {usage}"), "", *_wrapped(about, _width())])
    tail = columns({"Try": examples}, widest=_width() // 2) if examples else ""
    return "\n\n".join(filter(None, [head, columns(sections), tail]))


def columns(sections: Sections, widest: int = _WIDEST_NAME) -> str:
    """The descriptions of all the sections line up. A name wider than `widest` has a line to itself."""
    lengths = [len(plain(name)) for rows in sections.values() for name, _ in rows]
    margin = _INDENT + max((length for length in lengths if length <= widest), default=widest) + _GAP
    blocks = []
    for heading, rows in sections.items():
        lines = [line for name, description in rows for line in _row(name, description, margin)]
        blocks.append("\n".join([typer.style(f"{plain(heading)}:", bold=True), *lines]))
    return "\n\n".join(blocks)


def fits_beside(name: str) -> bool:
    """Whether its description can start on the same line."""
    return len(name) <= _WIDEST_NAME


def _row(name: str, description: str, margin: int) -> Iterator[str]:
    start, lines = " " * _INDENT + plain(name), _wrapped(description, _width() - margin)
    if lines and len(start) + _GAP <= margin:
        start = start.ljust(margin) + lines.pop(0)
    yield start
    yield from (" " * margin + line for line in lines)


def _wrapped(text: str, width: int) -> list[str]:
    """A flag or a choice is never broken, so that it can be copied."""
    paragraphs = plain(text).splitlines()
    return [
        line
        for each in paragraphs
        for line in wrap(each, width, break_long_words=False, break_on_hyphens=False)
    ]


def _width() -> int:
    return min(max(get_terminal_size().columns, _LEAST_COLUMNS), _MOST_COLUMNS) - 1
