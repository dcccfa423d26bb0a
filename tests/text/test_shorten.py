"""Shortened names."""

import numpy as np
import pytest

from splitviz.text.shorten import Names, shortened


@pytest.mark.parametrize(
    ("name", "count", "text"),
    [("species 10", 5, "spe…10"), ("week 2024 total", 7, "week…"), ("flipper length", 8, "flipper…")],
)
def test_shortening_never_cuts_into_a_number(name, count, text):
    assert shortened(name, count) == text


@pytest.mark.parametrize("seed", range(20))
def test_different_names_stay_different_at_any_two_lengths(seed):
    random = np.random.RandomState(seed)
    words, joint = (
        ["rate", "rates", "of", "week", "1", "12", "left", "lecturer", "学生"],
        random.choice([" ", "_", ""]),
    )
    stem = random.choice(words, 9)
    names = sorted(
        {joint.join(np.where(random.uniform(size=9) < 0.2, random.choice(words, 9), stem)) for _ in range(12)}
    )
    apart, owners = Names([names]), {}
    for name in names:
        for form in [apart.short(name), *(apart.shortened(name, count) for count in range(len(name)))]:
            assert owners.setdefault(form, name) == name


def test_a_shortened_name_keeps_the_word_that_tells_it_apart():
    names = [f"How satisfied were you with the course {part} overall" for part in ("materials", "lecturer")]
    assert list(map(Names([names]).short, names)) == [
        "How satisfied… materials overall",
        "How satisfied… lecturer overall",
    ]
    weeks = [
        f"How satisfied were you with the {part} in week {n}" for part in ("lectures", "labs") for n in (2, 1)
    ]
    assert [Names([weeks]).shortened(f"A: {name}", 16) for name in weeks[:2]] == [
        "A: How… lecture… 2",
        "A: How… lecture… 1",
    ]
    assert Names([["bill length", "bill depth"]]).shortened("bill depth", 5) == "b… dept…"


def test_a_shortened_name_and_value_keep_a_telling_part_of_each():
    names = Names([["ChestPain", "Chol", "Ca"], ["asymptomatic", "typical"]])
    assert [names.shortened("ChestPain = asymptomatic", count) for count in (6, 7, 8)] == [
        "Che… asy…",
        "Che… asym…",
        "Ches… asym…",
    ]
