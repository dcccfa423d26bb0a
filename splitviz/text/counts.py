"""Counts of things, and what a table's rows are called."""

from collections.abc import Callable
from dataclasses import dataclass

from splitviz.text.messages import Text, message, plural


@dataclass(frozen=True)
class Noun:
    one: Text
    many: Text
    counted: Callable[[int], Text]


def rows(n: int) -> Text:
    return plural("{n} row", "{n} rows", n)


POINT = Noun(message("point"), message("points"), lambda n: plural("{n} point", "{n} points", n))
ROW = Noun(message("row"), message("rows"), rows)
PENGUIN = Noun(message("penguin"), message("penguins"), lambda n: plural("{n} penguin", "{n} penguins", n))
READING = Noun(message("reading"), message("readings"), lambda n: plural("{n} reading", "{n} readings", n))
DAY = Noun(message("day"), message("days"), lambda n: plural("{n} day", "{n} days", n))
BORROWER = Noun(
    message("borrower"), message("borrowers"), lambda n: plural("{n} borrower", "{n} borrowers", n)
)


def features(n: int) -> Text:
    return plural("{n} feature", "{n} features", n)


def splits(n: int) -> Text:
    return plural("{n} split", "{n} splits", n)


def leaves(n: int) -> Text:
    return plural("{n} leaf", "{n} leaves", n)


def trees(n: int) -> Text:
    return plural("{n} tree", "{n} trees", n)


def rounds(n: int) -> Text:
    return plural("{n} round", "{n} rounds", n)
