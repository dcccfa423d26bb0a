"""What belongs to a deck as a whole: its blank start, properties, sections and zip file."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pptx
from pptx.opc.constants import RELATIONSHIP_TYPE

from splitviz.export.deck.markup import made, remove
from splitviz.export.deck.samples import drop_samples
from splitviz.export.stamp import BLANK
from splitviz.lesson.options import Size

_SLIDE_HEIGHT = 6_858_000  # 7.5 inches, as in PowerPoint's own decks
_SECTIONS = "{521415D9-36F7-43E2-AB2F-B90AF26B5E84}"


def blank_deck(size: Size) -> Any:
    deck: Any = pptx.Presentation()
    width = round(_SLIDE_HEIGHT * size[0] / size[1])
    # python-pptx's template is 4:3. Slides that a lecturer adds should suit the deck's own shape.
    for layout in (deck.slide_master, *deck.slide_layouts):
        for edge, attribute in (("a:off", "x"), ("a:ext", "cx")):
            for element in layout.element.xpath(f".//p:spPr/a:xfrm/{edge}"):
                element.set(attribute, str(int(element.get(attribute)) * width // deck.slide_width))
    deck.slide_width, deck.slide_height = width, _SLIDE_HEIGHT
    deck.element.sldSz.attrib.pop("type", None)
    drop_samples(deck)
    return deck


def pack(deck: Any, title: str, chapters: Mapping[int, str], path: Path) -> None:
    """`chapters` has the name of each, by the id of its first slide."""
    properties = deck.core_properties
    properties.title, properties.last_modified_by = title[:255], "splitviz"
    for date in properties._element.xpath("dcterms:created | dcterms:modified"):
        remove(date)
    _list_notes_master(deck)
    if chapters:
        _add_sections(deck, chapters, title)
    deck.save(str(path))


def _list_notes_master(deck: Any) -> None:
    """python-pptx adds the notes master without listing it, and Keynote refuses such a deck."""
    name = deck.part.relate_to(deck.part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
    listing = made(f'<p:notesMasterIdLst><p:notesMasterId r:id="{name}"/></p:notesMasterIdLst>')
    deck.element.sldMasterIdLst.addnext(listing)


def _add_sections(deck: Any, chapters: Mapping[int, str], title: str) -> None:
    deck.element.append(made(f'<p:extLst><p:ext uri="{_SECTIONS}"><p14:sectionLst/></p:ext></p:extLst>'))
    sections = deck.element[-1][0][0]
    for slide in deck.slides:
        if slide.slide_id in chapters or len(sections) == 0:  # every slide must be in a section
            identity = f"{{{UUID(int=slide.slide_id, version=4)}}}".upper()
            sections.append(made(f'<p14:section name="" id="{identity}"><p14:sldIdLst/></p14:section>'))
            sections[-1].set("name", chapters.get(slide.slide_id, title))
        sections[-1][0].append(made(f'<p14:sldId id="{slide.slide_id}"/>'))


def repack(packed: Path, path: Path) -> None:
    """The same archive without the time of day, and with room for the stamp."""
    with ZipFile(packed) as source, ZipFile(path, "w") as archive:
        archive.comment = BLANK.encode()
        for name in source.namelist():
            entry = ZipInfo(name)
            entry.compress_type = ZIP_DEFLATED
            with source.open(name) as content, archive.open(entry, "w") as copy:
                shutil.copyfileobj(content, copy)
