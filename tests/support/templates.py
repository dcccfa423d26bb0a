"""Templates as a university might make them, built on python-pptx's blank one."""

import re
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pptx
from PIL import Image
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

WIDE, OLD = (12_192_000, 6_858_000), (9_144_000, 6_858_000)
COVER, CONTENT, SECTION, TWO, TITLE_ONLY, BLANK = 0, 1, 2, 3, 5, 6
PLACES = {  # left, top, right and bottom, as shares of the slide
    "title": (0.07, 0.03, 0.86, 0.16),
    "body": (0.07, 0.18, 0.97, 0.91),
    "dt": (0.07, 0.93, 0.25, 0.98),
    "ftr": (0.3, 0.93, 0.7, 0.98),
    "sldNum": (0.8, 0.93, 0.97, 0.98),
}


def xml(markup):
    return parse_xml(f"<holder {nsdecls('a', 'p', 'r')}>{markup}</holder>")[0]


def solid(colour):
    """Of six hex digits, or of a colour's own XML."""
    colour = colour if colour.startswith("<") else f'<a:srgbClr val="{colour}"/>'
    return f"<a:solidFill>{colour}</a:solidFill>"


def gradient(top, bottom):
    stops = (
        f'<a:gs pos="{at}"><a:srgbClr val="{each}"/></a:gs>' for at, each in ((0, top), (100_000, bottom))
    )
    return f'<a:gradFill><a:gsLst>{"".join(stops)}</a:gsLst><a:lin ang="5400000"/></a:gradFill>'


def picture_fill(page, image):
    image.save(content := BytesIO(), "png")
    _, name = page.part.get_or_add_image_part(content)
    return f'<a:blipFill><a:blip r:embed="{name}"/><a:stretch><a:fillRect/></a:stretch></a:blipFill>'


class Design:
    def __init__(self, size=WIDE):
        self.deck, self.size = pptx.Presentation(), size
        self.master, self.layouts = self.deck.slide_master, list(self.deck.slide_layouts)
        for page in self.layouts:
            for edge, attribute in (("a:off", "x"), ("a:ext", "cx")):
                for each in page.element.xpath(f".//p:spPr/a:xfrm/{edge}"):
                    each.set(attribute, str(int(each.get(attribute)) * size[0] // OLD[0]))
        self.deck.slide_width, self.deck.slide_height = size
        self.deck.element.sldSz.attrib.pop("type")
        for kind, place in PLACES.items():
            self.move(kind, place)
        title = self.master.element.xpath(".//p:titleStyle/a:lvl1pPr")[0]
        title.set("algn", "l")
        title.find("{*}defRPr").attrib.update({"sz": "3200", "b": "1"})
        for number, layout in enumerate(self.layouts):
            layout.name = f"Folie {number}"

    def lengths(self, place):
        left, top, right, bottom = (round(at * self.size[side % 2]) for side, at in enumerate(place))
        return left, top, right - left, bottom - top

    def move(self, kind, place):
        shape = self.master.element.xpath(f".//p:sp[.//p:ph/@type='{kind}']")[0]
        shape.x, shape.y, shape.cx, shape.cy = self.lengths(place)

    def background(self, fill, page=None):
        holder = (page or self.master).element.cSld
        holder._remove_bg()
        inside = fill if fill.startswith("<p:") else f"<p:bgPr>{fill}<a:effectLst/></p:bgPr>"
        holder.insert(0, xml(f"<p:bg>{inside}</p:bg>"))

    def shape(self, place, fill, page=None):
        tree = (page or self.master).shapes._spTree
        frame = '<a:xfrm><a:off x="{}" y="{}"/><a:ext cx="{}" cy="{}"/></a:xfrm>'.format(*self.lengths(place))
        shape = xml(
            f'<p:sp><p:nvSpPr><p:cNvPr id="{tree.max_shape_id + 1}" name="Art"/>'
            "<p:cNvSpPr/><p:nvPr/></p:nvSpPr>"
            f'<p:spPr>{frame}<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>{fill}</p:spPr></p:sp>'
        )
        tree.xpath("p:sp[.//p:ph]")[0].addprevious(shape)
        return shape

    def logo(self, place=(0.89, 0.03, 0.97, 0.15), image=None):
        return self.shape(place, picture_fill(self.master, image or Image.new("RGB", (8, 8), "#B01030")))

    def scheme(self, **colours):
        theme = self.master.part.part_related_by(pptx.opc.constants.RELATIONSHIP_TYPE.THEME)
        for name, colour in colours.items():
            new = f'<a:{name}><a:srgbClr val="{colour}"/></a:{name}>'
            theme.blob = re.sub(f"<a:{name}>.*?</a:{name}>".encode(), new.encode(), theme.blob, flags=re.S)

    def dark(self, background, text):
        """As PowerPoint does it: the master swaps the roles of the theme's light and dark."""
        self.scheme(dk1=background, lt1=text)
        self.master.element.find("{*}clrMap").attrib.update({"bg1": "dk1", "tx1": "lt1"})

    def switch(self, **switches):
        self.master.element.find("{*}txStyles").addprevious(header := xml("<p:hf/>"))
        header.attrib.update(switches)

    def footer(self, text, page):
        """On a slide, it is first copied from the layout."""
        if not page.element.xpath(".//p:ph[@type='ftr']"):
            own = page.slide_layout.element.xpath(".//p:sp[.//p:ph/@type='ftr']")[0]
            page.shapes._spTree.append(deepcopy(own))
        next(each for each in page.placeholders if each.element.xpath(".//p:ph[@type='ftr']")).text = text

    def keep(self, *numbers):
        for number, layout in enumerate(self.layouts):
            if number not in numbers:
                self.deck.slide_layouts.remove(layout)

    def save(self, name="t.pptx"):
        self.deck.save(name)
        if name.endswith(".potx"):
            rewrite(name, "[Content_Types].xml", b"presentation.main+xml", b"template.main+xml")
        return Path(name)


def contents(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, part, old, new):
    parts = contents(path)
    assert old in parts[part]
    parts[part] = parts[part].replace(old, new)
    with ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
