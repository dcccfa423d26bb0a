"""A path, or standard input, goes to the reader for its format."""

import re
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_FILE_BYTES
from splitviz.base.paths import user_path
from splitviz.data.read.text import read_text
from splitviz.data.read.typed_files import read_arff, read_parquet, read_r, read_spss, read_stata
from splitviz.data.read.workbook import read_workbook
from splitviz.data.request import Request
from splitviz.data.table import Table, check_size

HEAD_BYTES = 65_536


@dataclass(frozen=True)
class Format:
    name: str
    read: Callable[[bytes, Request], Table]
    suffixes: tuple[str, ...]
    signature: bytes  # a pattern for its first bytes
    package: str = ""  # one that only an extra installs
    extra: str = ""
    has_sheets: bool = False


FORMATS = (
    Format("workbook", read_workbook, (".xlsx", ".ods"), rb"PK\x03\x04|\xd0\xcf\x11\xe0", has_sheets=True),
    Format("Parquet file", read_parquet, (".parquet",), rb"PAR1\x15", "pyarrow", "parquet"),
    Format(
        "R file",
        read_r,
        (".rda", ".rdata", ".rds"),
        rb"RD[AX][23]\n|X\n\0|A\n[23]\n\d{6}\n",
        "rdata",
        "r",
        has_sheets=True,
    ),
    Format("SPSS file", read_spss, (".sav", ".zsav"), rb"\$FL[23]@", "pyreadstat", "spss"),
    Format("Stata file", read_stata, (), rb"<stata_dta>|[f-s][\x01\x02]\x01"),
    Format("ARFF file", read_arff, (".arff",), rb"(?i)(\s|%.*\n)*@relation\s"),
)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")


def read_file(name: str, request: Request) -> Table:
    content = _standard_input() if name == "-" else _content(user_path(name))
    suffix = Path(name).suffix.lower()
    by_signature = (each for each in FORMATS if re.match(each.signature, content[:HEAD_BYTES]))
    found = next(by_signature, None) or next((each for each in FORMATS if suffix in each.suffixes), None)
    if request.sheet is not None and not (found and found.has_sheets):
        raise InputError(f"--sheet applies to workbooks and R files, and {name} is neither. Drop it.")
    try:
        return _read_as(found, content, request, name) if found else read_text(content, request)
    except UnicodeError:
        if not (found or request.encoding) and _CONTROL.search(content[:HEAD_BYTES]):
            raise _not_a_table(name, content) from None
        raise InputError(
            f"The file is not {request.encoding or 'UTF-8'} text. "
            "Save it as UTF-8, or name its encoding, such as --encoding cp1252 or --encoding shift_jis."
        ) from None


def _read_as(found: Format, content: bytes, request: Request, name: str) -> Table:
    try:
        with warnings.catch_warnings(action="ignore"):  # they speak to a library's programmers
            return found.read(content, request)
    except (InputError, UnicodeError, MemoryError):
        raise
    except Exception as error:  # on a broken file, each library fails in its own many ways
        if isinstance(error, ImportError) and found.package:
            raise InputError(
                f"This {found.name} needs splitviz's {found.extra} extra: pip install {found.package}"
            ) from None
        if found.read is read_workbook and Path(name).suffix.lower() not in (*found.suffixes, ".xls"):
            raise _not_a_table(name, content) from None  # documents and archives start as workbooks do
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        raise InputError(f"The {found.name} cannot be read ({cause}). Save it again, or as CSV.") from None


def _not_a_table(name: str, content: bytes) -> InputError:
    import filetype

    kind = filetype.guess_extension(content) or Path(name).suffix.removeprefix(".")
    what = f"a binary .{kind} file" if kind else "a binary file"
    mend = "Unpack it" if filetype.guess_extension(content) in ("zip", "gz", "bz2", "xz", "7z", "tar") else ""
    return InputError(
        f"{'Standard input' if name == '-' else name} is {what}, which splitviz does not read. "
        f"{mend or 'Save the table as CSV or xlsx'} first."
    )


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
        raise InputError(f"There is no file {path}. Check the path.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Name a readable table.") from None
    check_size(len(content), str(path))
    return content
