"""A path, or standard input, goes to the reader for its format."""

import sys
from pathlib import Path

from splitviz.base.errors import InputError, suggest
from splitviz.base.limits import MAX_FILE_BYTES
from splitviz.base.paths import user_path
from splitviz.data.builtin import BUILTINS
from splitviz.data.delimited import read_delimited
from splitviz.data.parquet import read_parquet
from splitviz.data.table import Asked, Table, check_size

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_file(name: str, sheet: str | None, encoding: str | None, asked: Asked) -> Table:
    content = _standard_input() if name == "-" else _content(user_path(name))
    suffix = Path(name).suffix.lower()
    if content.startswith(_WORKBOOK_SIGNATURES) or suffix in (".xlsx", ".ods"):
        from splitviz.data.workbook import read_workbook

        return read_workbook(content, sheet, asked)
    if sheet is not None:
        raise InputError(f"--sheet applies to workbooks, and {name} is not one. Drop it.")
    if suffix == ".parquet" or (content.startswith(b"PAR1") and content.endswith(b"PAR1")):
        return read_parquet(content)
    return read_delimited(content, encoding, asked)


def _standard_input() -> bytes:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError(
            "--data - reads standard input, but nothing is piped in. Pipe a table, or name a file."
        )
    content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    check_size(len(content), "Standard input")
    return content


def _content(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)  # a named pipe has no size until it is read
    except FileNotFoundError:
        if path.suffix or len(path.parts) > 1:
            raise InputError(f"There is no file {path}. Check the path.") from None
        raise InputError(
            f"There is no file or built-in data set {str(path)!r}. {suggest(str(path), BUILTINS)}"
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Name a readable table.") from None
    check_size(len(content), str(path))
    return content
