"""Spreadsheets: xlsx, xls and ods."""

import io
import re
from collections.abc import Iterator
from datetime import timedelta
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import (
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from splitviz.base.errors import InputError
from splitviz.data.names import quoted, sheet_named
from splitviz.data.numerals import plain_number
from splitviz.data.read.grid import columns_of, find_layout, table_of
from splitviz.data.read.header import first_rows
from splitviz.data.request import Request
from splitviz.data.table import UNSAVED, Table, check_size

# A cell that has a formula: its column, its row, its other attributes and its saved value.
_FORMULA = re.compile(rb'<c r="([A-Z]+)(\d+)"([^>]*)><f\b[^>]*?(?:/>|>[^<]*</f>)(?:<v>([^<]*))?')


def read_workbook(content: bytes, request: Request) -> Table:
    archive = ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    if archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for name in (
        _shown_sheets(book) if request.sheet is None else [sheet_named(request.sheet, book.sheet_names)]
    ):
        rows = _rows(book, name, request.decimal or ".")
        if archive and "xl/workbook.xml" in archive.namelist():
            for row, column in _unsaved_formulas(archive, name):
                _put(rows, row, column, UNSAVED)
        head = first_rows(rows)
        if request.sheet is not None or (len(head) > 1 and any(len(row.cells) > 1 for row in head)):
            layout = find_layout(head, request)
            table = table_of(layout, columns_of(rows, layout))
            was_chosen = request.sheet is None and len(book.sheet_names) > 1
            return table.noting(f"read the sheet {quoted(name)} (or --sheet)") if was_chosen else table
    raise InputError("No sheet holds a table. It needs two named columns, and rows of data below them.")


def _shown_sheets(book: CalamineWorkbook) -> list[str]:
    return [
        about.name
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    ]


def _rows(book: CalamineWorkbook, name: str, mark: str) -> list[list[str]]:
    """From the sheet's first, with a cell merged downwards repeated in each of its rows."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    if sheet.start is None:
        return []
    margin = [""] * sheet.start[1]
    rows = [margin + [_text(cell, mark) for cell in row] for row in sheet.iter_rows(preserve_errors=True)]
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _text(cell: object, mark: str) -> str:
    """A cell as a CSV file would hold it, so that one judge serves both."""
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            return plain_number(cell).replace(".", mark)
        case CellError():
            return cell.value
        case timedelta():
            minutes, seconds = divmod(cell.total_seconds(), 60)
            return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return str(cell)


def _unsaved_formulas(archive: ZipFile, name: str) -> Iterator[tuple[int, int]]:
    """Their rows and columns. A script saves no value for a formula, or 0, and calamine passes that on."""
    book = archive.read("xl/workbook.xml")
    sheet = next(
        each for each in ElementTree.fromstring(book).iterfind(".//{*}sheet") if each.get("name") == name
    )
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    part = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    formulas = _FORMULA.findall(archive.read(part[1:] if part.startswith("/") else f"xl/{part}"))
    all_stand_in = b'fullCalcOnLoad="1"' in book and all(value in (b"", b"0") for *_, value in formulas)
    for letters, row, attributes, value in formulas:
        is_empty_text = b't="str"' in attributes
        if all_stand_in or not (value or is_empty_text):
            column = sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1]))
            yield int(row) - 1, column - 1


def _put(rows: list[list[str]], row: int, column: int, text: str) -> None:
    rows.extend([] for _ in range(row + 1 - len(rows)))
    rows[row].extend([""] * (column + 1 - len(rows[row])))
    rows[row][column] = text
