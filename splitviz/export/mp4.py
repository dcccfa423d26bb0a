"""H.264 that plays in slide programs and browsers, in true colours."""

from pathlib import Path

from splitviz.errors import InputError
from splitviz.export.blit import Blitter
from splitviz.export.ffmpeg import TIMED_INPUT, run_ffmpeg, timed_frames
from splitviz.export.progress import Progress, reporting
from splitviz.film import Projector
from splitviz.options import Size
from splitviz.story import Timeline

# Left alone, ffmpeg converts as BT.601 and says nothing, while players assume BT.709.
TO_VIDEO_COLOURS = (
    "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
    "setparams=range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709"
)
X264 = ["-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-profile:v", "high"]
CONTAINER = ["-movflags", "+faststart", "-f", "mp4"]


def check_size(size: Size) -> None:
    width, height = size
    if width % 2 or height % 2:
        raise InputError(
            f"Video needs an even width and height. Try --size {width + width % 2}x{height + height % 2}."
        )


def write_mp4(projector: Projector, timeline: Timeline, fps: int, path: Path, progress: Progress) -> None:
    count = timeline.frame_count(fps)
    changes = reporting(Blitter(projector).changes(timeline, fps), count, progress)
    # Held frames are repeated after the colour conversion, which they then skip.
    filters = f"{TO_VIDEO_COLOURS},fps={fps},trim=end_frame={count}"
    run_ffmpeg(
        [*TIMED_INPUT, "-vf", filters, *X264, *CONTAINER, f"file:{path}"],
        timed_frames(changes, projector.size, fps, count),
    )
