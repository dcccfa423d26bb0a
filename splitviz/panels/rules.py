"""A rule in a limited width. The name gives way; the number never does."""

from splitviz.stage.pen import Page
from splitviz.words.table import Rule


def fit_rule(page: Page, rule: Rule, width: float, size: float, bold: bool = True) -> str:
    room = width - page.type.width(f" {rule.test}", size, bold)
    if room < min(2 * size, page.type.width(rule.name, size, bold)):
        return page.type.fit(rule.test, width, size, bold) if rule.test.startswith("=") else rule.test
    return f"{page.type.fit(rule.name, room, size, bold)} {rule.test}"


def rule_lines(page: Page, rule: Rule, width: float, size: float) -> list[str]:
    """One bold line, or the name above the test."""
    whole = f"{rule.name} {rule.test}"
    if page.type.width(whole, size, True) <= width:
        return [whole]
    test = page.type.fit(rule.test, width, size, True) if rule.test.startswith("=") else rule.test
    return [page.type.fit(rule.name, width, size, True), test]
