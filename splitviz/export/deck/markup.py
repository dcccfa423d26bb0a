"""Look things up in a deck's XML, and make more of it."""

from collections.abc import Iterable
from typing import Any

from pptx.oxml import parse_xml

Element = Any  # lxml's, which has no types
NAMESPACES = {
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "p": "http://schemas.openxmlformats.org/presentationml/2006/main",
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "p14": "http://schemas.microsoft.com/office/powerpoint/2010/main",
}
RELATION = f"{{{NAMESPACES['r']}}}"  # before the name of an attribute that points to another part
POINT = 12_700  # in the units of a slide
_DECLARATIONS = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMESPACES.items())


def made(markup: str) -> Element:
    """Users' words never go in `markup`; they are set on the element."""
    return parse_xml(f"<holder {_DECLARATIONS}>{markup}</holder>")[0]


def every(element: Element, path: str) -> list[Element]:
    return [] if element is None else list(element.findall(path, NAMESPACES))


def one(element: Element, path: str) -> Element:
    """The first match, or None."""
    return next(iter(every(element, path)), None)


def first(elements: Iterable[Element], path: str) -> Element:
    """The match in the first of the elements that has one, or None."""
    return next((found for element in elements for found in every(element, path)), None)


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def remove(element: Element) -> None:
    element.getparent().remove(element)


def text_of(element: Element) -> str:
    return "".join(run.text or "" for run in every(element, ".//a:t")).strip()


def is_on(element: Element, attribute: str, usually: bool = False) -> bool:
    value = None if element is None else element.get(attribute)
    return usually if value is None else value in ("1", "true")


def share(element: Element, attribute: str = "val") -> float:
    """A percentage, which is usually written in thousandths of a percent."""
    value = "0" if element is None else element.get(attribute, "0")
    return float(value[:-1]) / 100 if value.endswith("%") else float(value) / 100_000
