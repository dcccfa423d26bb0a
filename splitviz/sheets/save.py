"""Write a worksheet and its solutions, once every name has been checked."""

from collections.abc import Callable, Sequence
from pathlib import Path

from splitviz.base.errors import InputError
from splitviz.export.files import check_distinct, check_writable, replacing
from splitviz.sheets.document import Document
from splitviz.sheets.markdown import markdown_files
from splitviz.sheets.pdf import check_typst, pdf_content


def check_format(path: Path) -> None:
    if path.suffix.lower() not in (".pdf", ".md"):
        raise InputError(
            f"A worksheet is written as .pdf or .md, and {path} is neither. Choose another name."
        )
    if path.suffix.lower() == ".pdf":
        check_typst()


def save_pair(
    documents: tuple[Document, Document],
    paths: Sequence[Path],
    inputs: Sequence[Path],
    force: bool,
    written: Callable[[Path], object],
) -> list[Path]:
    """The first document takes each path, and the second the same with "-solutions"."""
    planned: list[tuple[Path, bytes | Document]] = []
    for asked in dict.fromkeys(paths):
        check_format(asked)
        pair = asked, asked.with_name(f"{asked.stem}-solutions{asked.suffix}")
        for path, document in zip(pair, documents, strict=True):
            is_pdf = path.suffix.lower() == ".pdf"
            planned += [(path, document)] if is_pdf else markdown_files(document, path).items()
    check_distinct([path for path, _ in planned], inputs)
    for path, _ in planned:
        check_writable(path, force)
    # All is typeset first, so that a refusal cannot leave a new sheet beside old solutions.
    contents = {path: each if isinstance(each, bytes) else pdf_content(each) for path, each in planned}
    for path, content in contents.items():
        with replacing(path, force) as draft:
            draft.write_bytes(content)
        written(path)
    return list(contents)
