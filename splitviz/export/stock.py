"""Save through matplotlib's own frame loop and writer, but with the bundled ffmpeg and a stamp."""

import shutil
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from subprocess import CalledProcessError

from matplotlib.animation import FFMpegWriter

from splitviz.base.ffmpeg import encoder_failure, ffmpeg_program
from splitviz.export import gif, mp4
from splitviz.export.save_arguments import SaveArguments
from splitviz.export.video.h264 import COLOUR_TAGS
from splitviz.stage.settings import own_settings

# Left alone, ffmpeg converts as BT.601 and says nothing, while players assume BT.709.
TO_VIDEO_COLOURS = f"scale=out_color_matrix=bt709:out_range=tv:flags=area,format=yuv420p,{COLOUR_TAGS}"
# Matplotlib's filter finds one palette for all the frames, and holds them in memory until it has.
_PALETTE_A_FRAME = "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none"


class _BundledWriter(FFMpegWriter):
    @classmethod
    def bin_path(cls) -> str:
        return ffmpeg_program()


def write_stock(
    save: Callable[..., None], asked: SaveArguments, rate: Fraction, unstamped: Path, path: Path
) -> None:
    """`save` is matplotlib's `Animation.save`. The suffix of `unstamped` tells it the format.

    `rate` is that of the file, which for a GIF may be lower than the animation's.
    """
    is_gif = unstamped.suffix == ".gif"
    writer = _gif_writer(asked, rate) if is_gif else _mp4_writer(asked)
    try:
        with own_settings():
            save(
                unstamped,
                writer,
                dpi=asked.dpi,
                extra_anim=asked.extra_anim,
                savefig_kwargs=asked.savefig_kwargs,
                progress_callback=asked.progress_callback,
            )
    except CalledProcessError as error:
        raise encoder_failure(error.returncode, error.stderr) from error
    if is_gif:
        gif.copy_with_stamp(unstamped, path)
    else:
        shutil.copyfile(unstamped, path)
        mp4.add_stamp(path)


def _gif_writer(asked: SaveArguments, rate: Fraction) -> FFMpegWriter:
    arguments = list(asked.extra_args or ())
    if "-filter_complex" not in arguments:
        arguments += ["-filter_complex", f"fps={rate},{_PALETTE_A_FRAME}"]
    return _writer(asked, arguments)


def _mp4_writer(asked: SaveArguments) -> FFMpegWriter:
    arguments = ["-movflags", "+faststart", *mp4.tag_arguments(asked.metadata), *(asked.extra_args or ())]
    if not (asked.codec or asked.extra_args):  # either may bring a pixel format or filters of its own
        arguments += ["-vf", TO_VIDEO_COLOURS]
    return _writer(asked, arguments)


def _writer(asked: SaveArguments, arguments: list[str]) -> FFMpegWriter:
    # Whatever is left as None would be read from the user's rcParams.
    return _BundledWriter(asked.fps, asked.codec or "h264", asked.bitrate or -1, arguments)  # type: ignore[arg-type]
