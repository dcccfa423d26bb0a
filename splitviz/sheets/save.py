"""Write a worksheet and its solutions, once every name has been checked."""

from collections.abc import Callable, Sequence
from pathlib import Path

from splitviz.base.errors import InputError
from splitviz.base.waits import doing
from splitviz.export.files import check_distinct, check_writable, replacing
from splitviz.export.inputs import identities, identity
from splitviz.export.stale import stale_notes
from splitviz.sheets.document import Document
from splitviz.sheets.markdown import figures_of, markdown_files
from splitviz.sheets.pdf import check_typst, pdf_content


def save_pairs(
    compose: Callable[[bool], Document],
    paths: Sequence[Path],
    inputs: Sequence[Path],
    force: bool,
    written: Callable[[Path], object],
) -> list[Path]:
    """`compose` is told whether it makes the solutions, which go beside each path."""

    def check(names: list[Path]) -> None:
        check_distinct(names, inputs)
        for name in names:
            check_writable(name, force)

    pairs = [_pair(path) for path in dict.fromkeys(paths)]
    check([path for pair in pairs for path in pair])
    documents = compose(False), compose(True)
    # All is typeset first, so that a refusal cannot leave a new sheet beside old solutions.
    files: list[tuple[Path, bytes]] = []
    for pair in pairs:
        for path, document in zip(pair, documents, strict=True):
            is_pdf = path.suffix.lower() == ".pdf"
            with doing(f"typesetting {path.name}"):
                files += [(path, pdf_content(document))] if is_pdf else markdown_files(document, path).items()
    check([path for path, _ in files])  # now with the figures' names
    for path, content in files:
        with replacing(path, force) as draft:
            draft.write_bytes(content)
        written(path)
    return [path for path, _ in files]


def stale_figure_notes(written: Sequence[Path], inputs: Sequence[Path]) -> list[str]:
    """Lines about the figures that an earlier, longer sheet left beside a Markdown file."""
    new, given = set(map(identity, written)), identities(inputs)
    pages = [path for path in written if path.suffix.lower() == ".md"]
    return [note for page in pages for note in stale_notes(figures_of(page), new, given, "figures")]


def _pair(path: Path) -> tuple[Path, Path]:
    if path.suffix.lower() not in (".pdf", ".md"):
        raise InputError(
            f"A worksheet is written as .pdf or .md, and {path} is neither. Choose another name."
        )
    if path.suffix.lower() == ".pdf":
        check_typst()
    return path, path.with_name(f"{path.stem}-solutions{path.suffix}")
