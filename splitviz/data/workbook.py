"""Spreadsheets: xlsx, xls and ods."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from splitviz.base.errors import InputError
from splitviz.data.column import plain_number
from splitviz.data.grid import table_from_rows
from splitviz.data.names import find, matches, quoted
from splitviz.data.table import Asked, Table, check_size


def read_workbook(content: bytes, wanted: str | None, asked: Asked) -> Table:
    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet = _first_with_table(book) if wanted is None else _named(book, wanted)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"The workbook cannot be read ({error}). Save it again as xlsx or CSV.") from None
    table = table_from_rows(_rows(*sheet), asked)
    if wanted is None and len(book.sheet_names) > 1:
        return replace(table, notes=(f"read the sheet {quoted(sheet[0].name)} (or --sheet)", *table.notes))
    return table


Merged = list[tuple[tuple[int, int], tuple[int, int]]]


def _open(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, Merged]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _named(book: CalamineWorkbook, wanted: str) -> tuple[CalamineSheet, Merged]:
    names = book.sheet_names
    if not matches(wanted, names) and wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return _open(book, names[int(wanted) - 1])
    return _open(book, names[find(wanted, names, "sheet")])


def _first_with_table(book: CalamineWorkbook) -> tuple[CalamineSheet, Merged]:
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet, merged = _open(book, about.name)
            if sheet.width > 1 and sheet.height > 1:
                return sheet, merged
    raise InputError("No sheet holds a table. It needs two named columns, and rows of data below them.")


def _rows(sheet: CalamineSheet, merged: Merged) -> Iterator[list[str]]:
    """The rows from the sheet's first, with a cell merged downwards repeated in each of its rows."""
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    repeats: dict[int, list[int]] = {}
    for (top, column), (bottom, _) in merged:
        for index in range(top + 1, min(bottom, sheet.total_height) + 1):
            repeats.setdefault(index, []).append(column)
    above: list[str] = []
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for index, cells in enumerate(rows):
        row = margin + [_text(cell) for cell in cells]
        for column in repeats.get(index, ()):
            row[column : column + 1] = above[column : column + 1]
        yield (above := row)


def _text(cell: object) -> str:
    """A cell as a CSV file would hold it, so that one judge serves both."""
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            return plain_number(cell)
        case CellError():
            return cell.value
        case timedelta():
            minutes, seconds = divmod(cell.total_seconds(), 60)
            return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return str(cell)
