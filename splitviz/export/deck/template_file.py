"""Open a lecturer's template, or say why it cannot be used. The file is only ever read."""

from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from pptx.opc.constants import CONTENT_TYPE
from pptx.package import Package

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_FILE_BYTES

_OLD_OFFICE = bytes.fromhex("D0CF11E0A1B11AE1")  # also the wrapper of any encrypted Office file
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_WITHOUT_MACROS = (
    CONTENT_TYPE.PML_PRESENTATION_MAIN,
    CONTENT_TYPE.PML_TEMPLATE_MAIN,
    CONTENT_TYPE.PML_SLIDESHOW_MAIN,
)
SAVE_AGAIN = "Save it as .pptx or .potx, and give that file."


def open_template(path: Path) -> Any:
    """python-pptx's presentation. A damaged file raises whatever its reader does."""
    content = _content(path)
    if content.startswith(_OLD_OFFICE):
        if _ENCRYPTED in content:
            raise InputError(
                f"The template {path} is encrypted. Save a copy without its password or protection."
            )
        raise InputError(f"The template {path} is in the format of Office 2003. {SAVE_AGAIN}")
    with ZipFile(BytesIO(content)) as archive:
        names, unpacked = archive.namelist(), sum(entry.file_size for entry in archive.infolist())
    if unpacked > MAX_FILE_BYTES:
        raise _too_large(path)
    if "META-INF/manifest.xml" in names:
        raise InputError(f"The template {path} is an OpenDocument file. {SAVE_AGAIN}")
    main: Any = Package.open(BytesIO(content)).main_document_part
    if "macroEnabled" in main._content_type or any(name.endswith("vbaProject.bin") for name in names):
        raise InputError(f"The template {path} has macros. {SAVE_AGAIN}")
    if main._content_type not in _WITHOUT_MACROS:
        raise InputError(f"The template {path} is not a PowerPoint file. Give a .pptx or .potx.")
    main._content_type = CONTENT_TYPE.PML_PRESENTATION_MAIN  # all that sets a .potx apart
    return main.presentation


def _content(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise InputError(f"There is no file {path}. Give --template a .pptx or .potx.")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise _too_large(path)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read the template {path}: {error.strerror}.") from error


def _too_large(path: Path) -> InputError:
    return InputError(
        f"The template {path} is over {MAX_FILE_BYTES // 1_000_000} MB. Save a copy without its slides."
    )
