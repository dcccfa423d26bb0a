"""Choose a template's layouts by their placeholders and their room. Names may be in any language."""

from collections.abc import Sequence

from splitviz.base.errors import InputError
from splitviz.export.deck.layouts import Layout
from splitviz.export.deck.room import Room, room_on

_ROOMY = 0.8  # of the size that a lesson has on the roomiest layout
_FOR_ANYTHING = ("obj", "body")


def named_layout(layouts: Sequence[Layout], name: str, used: Sequence[Layout]) -> tuple[Layout, Room]:
    """`used` has the layout of each sample slide. Where masters share a name, "2:Name" picks the second."""
    masters = list(dict.fromkeys(layout.master.part for layout in layouts))
    numbered = {layout: f"{masters.index(layout.master.part) + 1}:{layout.name}" for layout in layouts}
    asked = name.strip().casefold()
    matches = [each for each in layouts if asked in (each.name.casefold(), numbered[each].casefold())]
    if not matches:
        names = ", ".join(map(repr, dict.fromkeys(layout.name for layout in layouts)))
        raise InputError(f"The template has no layout {name!r}. Choose from {names}.")
    if not (best := _best(matches, used)):
        raise InputError(f"The layout {name!r} has no room for a picture. Choose another, or drop --layout.")
    return best


def usual_layout(layouts: Sequence[Layout], used: Sequence[Layout]) -> tuple[Layout, Room]:
    ordinary = [each for each in layouts if not (each.is_cover or each.is_section)]
    titled = [each for each in ordinary if each.title and each.title.is_upright]
    for group in (titled, ordinary, layouts):
        if best := _best(group, used):
            return best
    raise InputError("No layout of the template has room for a picture. Add one with a title and content.")


def _best(layouts: Sequence[Layout], used: Sequence[Layout]) -> tuple[Layout, Room] | None:
    simple = [each for each in layouts if len(each.contents) <= 1]
    rooms = _rooms(simple) or _rooms(layouts)
    if not rooms:
        return None
    roomy = [
        layout for layout in rooms if rooms[layout].worth >= _ROOMY * max(r.worth for r in rooms.values())
    ]
    masters = [layout.master.part for layout in used if not (layout.is_cover or layout.is_section)]

    def merit(layout: Layout) -> tuple[int, ...]:
        is_for_content = any(each.kind in _FOR_ANYTHING and each.is_upright for each in layout.contents)
        return masters.count(layout.master.part), is_for_content, used.count(layout), not layout.contents

    best = max(roomy, key=merit)  # among equals, the template's own order decides
    return best, rooms[best]


def _rooms(layouts: Sequence[Layout]) -> dict[Layout, Room]:
    return {layout: room for layout in layouts if (room := room_on(layout))}


def card_layouts(
    layouts: Sequence[Layout], content: Layout, used: Sequence[Layout]
) -> tuple[Layout | None, Layout | None]:
    """For a lecture's opening, and for the card before each clip. Either stands in for the other."""
    masters = {content.master.part, *(layout.master.part for layout in used[:1])}

    def merit(layout: Layout) -> tuple[bool, ...]:
        # The first sample's master may be one for covers alone.
        master = layout.master.part
        return master in masters, layout in used, master is content.master.part

    titled = [layout for layout in layouts if layout.title]
    cover = max((each for each in titled if each.is_cover), key=merit, default=None)
    section = max((each for each in titled if each.is_section), key=merit, default=None)
    return cover or section, section or cover
