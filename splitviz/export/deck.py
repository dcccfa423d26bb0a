"""A PowerPoint deck with a slide for each step.

A video's poster is its first frame, which is the last of the slide before, so arriving shows no jump.
The step's finished picture lies on top. A slide show keeps it hidden until the motion is over, while
thumbnails, handouts and programs that play no video show it at once.
"""

import shutil
from collections.abc import Callable
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pptx
from pptx.dml.color import RGBColor
from pptx.oxml import parse_xml

from splitviz.export.programme import Cue
from splitviz.export.progress import Progress, portion
from splitviz.export.reels import STEPPED, Reels
from splitviz.export.stamp import BLANK
from splitviz.export.stills import png
from splitviz.lesson.options import Size
from splitviz.lesson.projector import Projector
from splitviz.story import Moment
from splitviz.text.language import ENGLISH

_SLIDE_HEIGHT = 6_858_000  # 7.5 inches, as in PowerPoint's own decks
_TITLE_ONLY = 5  # among the template's layouts
_ENCODING_SHARE = 0.8
_MAIN = "http://schemas.openxmlformats.org/presentationml/2006/main"
_2010 = "http://schemas.microsoft.com/office/powerpoint/2010/main"


def write_deck(reels: Reels, path: Path, progress: Progress) -> None:
    programme, cues = reels.programme, reels.programme.cues(reels.fps, STEPPED)
    videos = reels.steps(portion(progress, 0, _ENCODING_SHARE))
    deck = _empty_deck(programme.title, reels.size)
    draw = lru_cache(maxsize=1)(png)  # one slide's last frame is the next one's poster
    for done, (cue, video) in enumerate(zip(cues, videos, strict=True), 1):
        projector = programme.projector(cue.part, reels.size)
        if cue.said:
            _add_slide(deck, cue, projector, reels.voiced(video, cue), draw)
        else:
            _add_slide(deck, cue, projector, video if reels.moves(cue) else None, draw)
        progress(_ENCODING_SHARE + (1 - _ENCODING_SHARE) * done / len(cues))
    _list_notes_master(deck)
    if cues[0].chapter:
        _add_sections(deck, cues)
    deck.save(str(packed := reels.folder / "deck.zip"))
    _repack(packed, path)


def _empty_deck(title: str, size: Size) -> Any:
    deck: Any = pptx.Presentation()
    width = round(_SLIDE_HEIGHT * size[0] / size[1])
    # The template is 4:3. Slides that a lecturer adds should suit the deck's own shape.
    for layout in (deck.slide_master, *deck.slide_layouts):
        for edge, attribute in (("a:off", "x"), ("a:ext", "cx")):
            for element in layout.element.xpath(f".//p:spPr/a:xfrm/{edge}"):
                element.set(attribute, str(int(element.get(attribute)) * width // deck.slide_width))
    deck.slide_width, deck.slide_height = width, _SLIDE_HEIGHT
    deck.element.sldSz.attrib.pop("type", None)
    for name, relation in list(deck.part.package._rels.items()):
        if relation.reltype.endswith("/thumbnail"):  # a picture of the empty template
            deck.part.package.drop_rel(name)
    properties = deck.core_properties
    properties.title, properties.comments, properties.last_modified_by = title[:255], "", "splitviz"
    for date in properties._element.xpath("dcterms:created | dcterms:modified"):
        date.getparent().remove(date)
    return deck


def _add_slide(
    deck: Any, cue: Cue, projector: Projector, video: Path | None, draw: Callable[[Projector, Moment], bytes]
) -> None:
    slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
    slide.background.fill.solid()
    colour = RGBColor.from_string(cue.part.film.theme.background[1:])  # type: ignore[no-untyped-call]
    slide.background.fill.fore_color.rgb = colour
    # Hidden under the picture, the title serves the outline, lists of slides and screen readers.
    slide.shapes.title.text = cue.heading
    slide.notes_slide.notes_text_frame.text = cue.narration
    if cue.part.film.language is not ENGLISH:  # or a spelling check underlines every word
        for run in (*slide.element.xpath(".//a:r"), *slide.notes_slide.element.xpath(".//a:r")):
            run.get_or_add_rPr().set("lang", cue.part.film.language.tag)
    whole = (0, 0, deck.slide_width, deck.slide_height)
    description = " ".join(filter(None, (cue.part.film.title, cue.caption))) or cue.heading
    movie = None
    if video:
        poster = BytesIO(draw(projector, cue.shot.opening))
        movie = slide.shapes.add_movie(str(video), *whole, poster, "video/mp4")
        _describe(movie, "Animation", description)
    picture = slide.shapes.add_picture(BytesIO(draw(projector, cue.shot.closing)), *whole)
    _describe(picture, "Last frame", description)
    if movie:
        timing = files(__package__).joinpath("slide_timing.xml").read_text(encoding="utf-8")
        timing = timing.format(
            video=movie.shape_id, picture=picture.shape_id, delay=round(cue.shot.moving * 1000)
        )
        slide.element.replace(slide.element.xpath("p:timing")[0], parse_xml(timing))


def _describe(shape: Any, name: str, description: str) -> None:
    shape.name = name
    shape.element.xpath(".//p:cNvPr")[0].set("descr", description)


def _list_notes_master(deck: Any) -> None:
    """python-pptx adds the notes master without listing it, and Keynote refuses such a deck."""
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    name = deck.part.relate_to(deck.part.notes_master_part, f"{relations}/notesMaster")
    listing = f'<notesMasterIdLst xmlns="{_MAIN}" xmlns:r="{relations}"><notesMasterId r:id="{name}"/>'
    deck.element.sldMasterIdLst.addnext(parse_xml(f"{listing}</notesMasterIdLst>"))


def _add_sections(deck: Any, cues: list[Cue]) -> None:
    extensions = parse_xml(
        f'<p:extLst xmlns:p="{_MAIN}"><p:ext uri="{{521415D9-36F7-43E2-AB2F-B90AF26B5E84}}">'
        f'<p14:sectionLst xmlns:p14="{_2010}"/></p:ext></p:extLst>'
    )
    sections = extensions[0][0]
    for slide, cue in zip(deck.slides, cues, strict=True):
        if cue.chapter:
            identity = f"{{{UUID(int=slide.slide_id, version=4)}}}".upper()
            sections.append(sections.makeelement(f"{{{_2010}}}section", name=cue.chapter, id=identity))
            sections[-1].append(sections.makeelement(f"{{{_2010}}}sldIdLst"))
        sections[-1][0].append(sections.makeelement(f"{{{_2010}}}sldId", id=str(slide.slide_id)))
    for old in deck.element.xpath("p:extLst"):
        deck.element.remove(old)
    deck.element.append(extensions)


def _repack(packed: Path, path: Path) -> None:
    """The same archive without the time of day, and with room for the stamp."""
    with ZipFile(packed) as source, ZipFile(path, "w") as archive:
        archive.comment = BLANK.encode()
        for name in source.namelist():
            entry = ZipInfo(name)
            entry.compress_type = ZIP_DEFLATED
            with source.open(name) as content, archive.open(entry, "w") as copy:
                shutil.copyfileobj(content, copy)
