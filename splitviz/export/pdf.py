"""A vector page for each step."""

from io import BytesIO
from pathlib import Path

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages

from splitviz.export.programme import Programme
from splitviz.export.progress import Progress
from splitviz.export.stamp import stamped_pdf
from splitviz.export.stills import figure_of
from splitviz.stage.fonts import DEFAULT
from splitviz.stage.settings import own_settings


def write_pdf(programme: Programme, path: Path, progress: Progress, transparent: bool) -> None:
    content, size, frames = BytesIO(), programme.presentation.pixels(), []
    for part, now in programme.rests():
        projector = programme.projector(part, size)
        frames.append((projector.stage, projector.marks(now), part.film.theme))
    metadata = {"Title": programme.title, "Creator": "splitviz", "CreationDate": None}
    # Type 42 needs TrueType outlines, which fonts such as Noto Sans CJK lack.
    only_default = all(stage.fonts_of(marks) <= {DEFAULT} for stage, marks, _ in frames)
    with (
        own_settings(),
        rc_context({"pdf.fonttype": 42 if only_default else 3}),
        PdfPages(content, metadata=metadata) as pages,
    ):
        for done, frame in enumerate(frames, 1):
            pages.savefig(figure_of(*frame, transparent))
            progress(done / len(frames))
    path.write_bytes(stamped_pdf(content.getvalue()))
