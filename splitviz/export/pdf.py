"""A vector page for each step."""

from io import BytesIO
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages

from splitviz.export.programme import Programme
from splitviz.export.progress import Progress
from splitviz.export.stamp import BLANK
from splitviz.stage.settings import own_settings


def write_pdf(programme: Programme, path: Path, progress: Progress) -> None:
    content, rests = BytesIO(), list(programme.rests())
    metadata = {"Title": programme.title, "Creator": "splitviz", "CreationDate": None}
    with own_settings(), PdfPages(content, metadata=metadata) as pages:
        for done, (part, now) in enumerate(rests, 1):
            projector = programme.projector(part, programme.presentation.pixels())
            projector.show(now)
            pages.savefig(projector.stage.figure)
            progress(done / len(rests))
    # Past the table of offsets, a comment moves nothing that the table points to.
    body, keyword, ending = content.getvalue().rpartition(b"startxref")
    path.write_bytes(body + f"% {BLANK}\n".encode() + keyword + ending)
