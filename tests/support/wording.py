"""All the words that a clip says, draws or puts on its page."""

import re
from html.parser import HTMLParser

from babel.dates import get_month_names
from checks import FULL_HD, moments

from splitviz.lesson.projector import Projector
from splitviz.stage.marks import Label

SAME_IN_ANY_LANGUAGE = {"argmin", "CART"}
FRENCH = {"et", "ou", *get_month_names(locale="fr").values()}  # lists and spoken dates need no catalogue


def untranslated(texts, names=()):
    """English words, and numbers with a decimal point. A piece of one of the data's `names` is neither."""
    found = set()
    for text in texts:
        words = re.findall(r"(?<![\w-])[A-Za-z]{2,}(?!\w)|\d\.\d|[{}]", re.sub(r"--[a-z-]+", "", text))
        found |= {(word, text) for word in words if not any(word in name for name in names)}
    return sorted((word, text) for word, text in found if word not in SAME_IN_ANY_LANGUAGE | FRENCH)


def said(clip):
    steps = clip.explain()["steps"]
    values = [value for step in steps for value in step["placeholders"].values()]
    narration = [line.text for step in clip.film.timeline.steps for line in step.lines]
    return [clip.film.title, *(cue.heading for cue in clip.programme().cues(10)), *values, *narration]


def drawn_at(projector, now):
    for label in (mark for mark in projector.marks(now) if isinstance(mark, Label)):
        assert type(label.text) is type(label.role) is str
        # Of a formula, only what is set upright is a word or a number.
        yield from re.findall(r"\\mathrm\{([^{}]*)", label.text) if label.formula else [label.text]


def drawn(clip):
    projector, times = Projector(clip.film, FULL_HD), moments(clip.film.timeline, shares=(0.5, 1), changes=())
    return {text for now in times for text in drawn_at(projector, now)}


class PageText(HTMLParser):
    """All that a page shows, or tells a screen reader."""

    def __init__(self, page):
        super().__init__()
        self.texts, self.language = [], None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.language = attributes.get("lang", self.language)
        shown = ("aria-label", "title", "data-play", "data-pause", "data-step")
        self.texts += [re.sub(r"\{\w+\}", "", attributes[name]) for name in shown if name in attributes]

    def handle_data(self, text):
        if self.lasttag not in ("script", "style"):
            self.texts.append(text)
