"""A rule in a limited width. The name gives way; the number never does."""

from splitviz.stage.pen import Page
from splitviz.text.messages import notation
from splitviz.words.rules import Rule


def fit_rule(page: Page, rule: Rule, width: float, size: float, bold: bool = True) -> str:
    test = page.type.write(rule.test)
    room = width - page.type.width(f" {test}", size, bold)
    if room < min(2 * size, page.type.width(rule.name, size, bold)):
        return page.type.fit(test, width, size, bold) if rule.kind == "category" else test
    return f"{page.type.fit(rule.name, room, size, bold)} {test}"


def rule_lines(page: Page, rule: Rule, width: float, size: float) -> list[str]:
    """One bold line, or the name above the test."""
    line = notation("{} {}", rule.name, rule.test)
    if page.type.width(line, size, True) <= width:
        return [line]
    test = page.type.fit(rule.test, width, size, True) if rule.kind == "category" else rule.test
    return [page.type.fit(rule.name, width, size, True), test]
