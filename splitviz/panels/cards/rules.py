"""A rule in a limited width. The name gives way, and a list of values; a number never does."""

from collections.abc import Sequence

from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import BODY
from splitviz.text.messages import notation
from splitviz.words.rules import Rule

_NAME_SHARE = 0.4  # of the width, which a name keeps beside a list of values


def fit_rule(page: Page, rule: Rule, width: float, size: float, bold: bool = True) -> str:
    type, name_width = page.type, page.type.width(rule.name, size, bold)
    for_test = width - min(name_width, _NAME_SHARE * width) - type.width(" ", size, bold)
    test = type.write(type.first_fitting([rule.test, *rule.briefer], for_test, size, bold))
    room = width - type.width(f" {test}", size, bold)
    if room < min(2 * size, name_width):
        return type.fit(test, width, size, bold) if rule.kind == "category" else test
    return f"{type.fit(rule.name, room, size, bold)} {test}".rstrip()


def draw_over_cut(pen: Pen, text: str, x: float, y: float, room: Box, role: str = "") -> None:
    """A rule that has been fitted, as near to the cut at `x` as the room's sides allow."""
    x = Box.around(x, y, pen.type.width(text, BODY, True), 0).moved_into(room).x
    pen.text(text, x, y, BODY, bold=True, align="center", role=role)


def rule_lines(page: Page, rule: Rule, width: float, size: float) -> list[str]:
    """One bold line, or the name above the test, which may break between its words if there is room."""
    type, line = page.type, notation("{} {}", rule.name, rule.test) if rule.test else rule.name
    if type.width(line, size, True) <= width:
        return [line]
    name = type.fit(rule.name, width, size, True)
    for test in (rule.test, *rule.briefer):
        ways = [[name, test] if test else [name]]
        if len(words := type.words(test)) > 2 and type.widest(words, size, True) <= width:
            ways += [
                [name, *type.wrap(test, width, size, True)],
                type.wrap(f"{name} {type.write(test)}", width, size, True),
            ]
        fitting = [lines for lines in ways if len(lines) <= 2 and type.widest(lines, size, True) <= width]
        if fitting:
            return min(fitting, key=len)
    return [name, type.fit(test, width, size, True) if rule.kind == "category" else test]


def label_lines(page: Page, labels: Sequence[str], width: float, size: float, most: int) -> list[str]:
    """The first of ever briefer labels to fit in so many lines with no word broken, or the last cut short."""
    type = page.type
    for label in labels:
        lines = type.wrap(label, width, size)
        if len(lines) <= most and type.widest(type.words(label), size) <= width:
            return lines
    return [type.fit(labels[-1], width, size)]
