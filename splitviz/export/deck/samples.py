"""Leave a template its masters, and nothing of its slides or of who made them.

A part is saved only if a relation leads to it, so whatever is not known to be design loses its relation.
"""

from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI

from splitviz.export.deck.layouts import placeholders_in
from splitviz.export.deck.markup import NAMESPACES, RELATION, every, name_of, remove

_DESIGN = ("slideMaster", "notesMaster", "handoutMaster", "theme", "tableStyles", "font")
_DESIGN_SETTINGS = (
    "sldMasterIdLst",
    "handoutMasterIdLst",
    "sldIdLst",
    "sldSz",
    "notesSz",
    "embeddedFontLst",
    "kinsoku",
    "defaultTextStyle",
)
# Every deck needs these. A template's own may name its slides, or play one of its custom shows.
_FRESH = {"presProps": "presentationPr", "viewProps": "viewPr"}
_TABLE_STYLE = "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}"  # PowerPoint's usual one


def drop_samples(deck: Any) -> None:
    package = deck.part.package
    for name, relation in list(package._rels.items()):
        if relation.reltype != RELATIONSHIP_TYPE.OFFICE_DOCUMENT:  # properties, a thumbnail, a signature
            package.drop_rel(name)
    for name, relation in list(deck.part.rels.items()):
        kind = relation.reltype.rpartition("/")[2]
        if kind not in _DESIGN or (kind == "notesMaster" and not _takes_notes(relation.target_part)):
            deck.part.rels.pop(name)
    for kind, root in _FRESH.items():
        _add_settings(deck, kind, f'<p:{root} xmlns:p="{NAMESPACES["p"]}"/>')
    if not any(relation.reltype == RELATIONSHIP_TYPE.TABLE_STYLES for relation in deck.part.rels.values()):
        _add_settings(
            deck, "tableStyles", f'<a:tblStyleLst xmlns:a="{NAMESPACES["a"]}" def="{_TABLE_STYLE}"/>'
        )
    for setting in every(deck.element, "*"):
        if name_of(setting) not in _DESIGN_SETTINGS:
            remove(setting)
    for sample in every(deck.element, "p:sldIdLst/*"):
        remove(sample)
    for master in deck.slide_masters:
        for page in (master, *master.slide_layouts):
            _unlink_slides(page)
    for part in package.iter_parts():
        if part.content_type.startswith("audio/"):  # python-pptx asks this of all media when it adds a video
            part.sha1 = ""


def _add_settings(deck: Any, kind: str, markup: str) -> None:
    content_type = f"application/vnd.openxmlformats-officedocument.presentationml.{kind}+xml"
    content = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{markup}'.encode()
    part = Part(PackURI(f"/ppt/{kind}.xml"), content_type, deck.part.package, content)
    deck.part.relate_to(part, f"{NAMESPACES['r']}/{kind}")


def _takes_notes(part: Any) -> bool:
    return any(kind == "body" for kind, _ in placeholders_in(part.notes_master))


def _unlink_slides(page: Any) -> None:
    """A logo that leads to the first slide would bring that slide along."""
    for name, relation in list(page.part.rels.items()):
        if relation.reltype == RELATIONSHIP_TYPE.SLIDE:
            page.part.rels.pop(name)
            for link in every(page.element, f".//*[@{RELATION}id='{name}']"):
                remove(link)
