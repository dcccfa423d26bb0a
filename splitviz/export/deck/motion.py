"""A step's video and its resting picture, on a slide.

A video's poster is its first frame, which is the last of the slide before, so arriving shows no jump.
The step's finished picture lies on top. A slide show keeps it hidden until the motion is over, while
thumbnails, handouts and programs that play no video show it at once.
"""

from collections.abc import Callable
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any

from pptx.oxml import parse_xml

from splitviz.export.programme import Cue
from splitviz.stage.geometry import Box
from splitviz.story import Moment


def add_step(
    slide: Any, cue: Cue, box: Box, video: Path | None, draw: Callable[[Moment], bytes], description: str
) -> None:
    place = [round(length) for length in (box.left, box.top, box.width, box.height)]
    movie = None
    if video:
        movie = slide.shapes.add_movie(str(video), *place, BytesIO(draw(cue.shot.opening)), "video/mp4")
        _describe(movie, "Animation", description)
    picture = slide.shapes.add_picture(BytesIO(draw(cue.shot.closing)), *place)
    _describe(picture, "Last frame", description)
    if movie:
        timing = files(__package__).joinpath("slide_timing.xml").read_text(encoding="utf-8")
        timing = timing.format(
            video=movie.shape_id,
            length=round(len(cue.shot) / cue.shot.fps * 1000),
            picture=picture.shape_id,
            delay=round(cue.shot.moving * 1000),
        )
        slide.element.replace(slide.element.xpath("p:timing")[0], parse_xml(timing))


def _describe(shape: Any, name: str, description: str) -> None:
    shape.name = name
    shape.element.xpath(".//p:cNvPr")[0].set("descr", description)
