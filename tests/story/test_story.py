"""Timing, digits and printed rules."""

import numpy as np
import pytest
from checks import frame_moments

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset, Variable
from splitviz.engine import Split
from splitviz.story import Step, Timeline
from splitviz.text.numbers import Digits, date_days, equals, exactly, just_above, percent, read
from splitviz.text.shorten import Names, shortened
from splitviz.words.errors import ErrorWords
from splitviz.words.table import Words

STEPS = [
    Step("one", "Two words.", motion=2, rest=1),
    Step("two", "word " * 20),
    Step("three", "End.", motion=1),
]


def test_steps_last_their_motion_or_their_reading_time_and_speed_scales_them():
    assert [(span.start, span.end) for span in Timeline(STEPS).spans] == [(0, 3.5), (3.5, 10), (10, 12.5)]
    assert Timeline(STEPS, speed=2).duration == 6.25
    assert [(span.name, span.start) for span in Timeline(STEPS, only=["three", "one"]).spans] == [
        ("one", 0),
        ("three", 3.5),
    ]


def test_a_hold_is_one_moment_and_the_last_frame_is_the_end():
    timeline = Timeline(STEPS)
    assert timeline.at(2.6) == timeline.at(3.4) != timeline.at(2.4)
    assert (
        timeline.at(1.5).progress("one"),
        timeline.at(1.5).progress("three"),
        timeline.at(5).progress("one"),
    ) == (0.5, 0, 1)
    hurried = Timeline(STEPS, speed=100)
    assert frame_moments(hurried, 1) == [hurried.end]


def test_what_leaves_is_gone_before_what_comes_appears():
    timeline = Timeline(STEPS)
    assert all(min(now.during("one"), now.during("two")) == 0 for now in frame_moments(timeline, 60))


def test_placeholders_are_substituted_and_never_evaluated():
    step = Step("one", "", {"rule": "x ≤ {rule}"})
    assert step.recaptioned("{rule} {{braces}}").caption == "x ≤ {rule} {braces}"
    with pytest.raises(InputError, match="no placeholder"):
        step.recaptioned("{rule.__class__}")


@pytest.mark.parametrize(
    ("digits", "value", "text"),
    [
        (Digits.of(0.12), -0.0001, "0.000"),
        (Digits.of(0.12), -0.25, "−0.250"),
        (Digits.of(600), 641251.3, "641,251"),
        (Digits.of(2e24), 4.236e24, "4.24e24"),
        (Digits.of(2e-9), 1.234e-9, "1.23e−9"),
        (Digits.of(2e-9), 1e-30, "0"),
        (Digits.of(2e-4).finer(), 2.128e-4, "0.0002128"),
        (Digits.of(2), 1e9 + 0.25, "1,000,000,000.25"),
        (Digits.of(1e10, least=2), 0.0412, "0.041"),
    ],
)
def test_numbers_are_written_to_their_scale(digits, value, text):
    assert digits(value) == text


def test_different_values_look_different():
    assert list(map(Digits(-2).telling_apart([0.12341, 0.12372]), [0.12341, 0.12372])) == ["0.123", "0.124"]
    assert [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [exactly(value) for value in (5.7, 0.0, 1200.0, 1e-9)] == ["5.7", "0", "1200", "1e−9"]
    assert (equals(0.812, "0.811", Digits(-3)), equals(0.8112, "0.811", Digits(-3))) == ("≈", "=")


def words_for(x, kind="number"):
    return Words(
        Dataset(x[:, None], x, (Variable("x", "x", kind=kind),), Variable("y", "y")), "squared_error", 1
    )


@pytest.mark.parametrize("seed", range(25))
def test_a_printed_rule_sorts_the_rows_as_the_real_one_does(seed):
    random = np.random.RandomState(seed)
    x = random.choice([0, 1e9, -3.0]) + random.standard_cauchy(40) * 10.0 ** random.randint(-12, 13)
    words, values = words_for(x), np.unique(x)
    for threshold in [*values, *((values[:-1] + values[1:]) / 2)]:
        assert ((x <= read(words.cut(0, threshold).test[2:])) == (x <= threshold)).all()


@pytest.mark.parametrize("days_apart", [30, 1, 1 / 24, 1 / 86400])
def test_a_printed_date_sorts_the_rows_as_the_real_one_does(days_apart):
    x = np.round((19800 + np.arange(9) * days_apart) * 86_400_000) / 86_400_000
    for threshold in (x[:-1] + x[1:]) / 2:
        assert ((x <= date_days(words_for(x, "date").cut(0, threshold).test[2:])) == (x <= threshold)).all()


def test_a_short_midpoint_is_printed_whole():
    assert str(words_for(np.array([32.1, 43.3, 43.4, 59.6])).cut(0, 43.35)) == "x ≤ 43.35"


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


@pytest.mark.parametrize("float32", [False, True])
def test_a_threshold_that_is_all_but_on_a_value_is_still_short_and_true(float32):
    x = np.arange(48, 172) / 100
    words, stored = words_for(x), x.astype(np.float32).astype(float) if float32 else x
    for threshold in (stored[:-2] + stored[2:]) / 2:  # as at a node that lacks the value between
        split = Split(0, threshold, 1, 2, float32=float32)
        text = words.rule(split).test[2:]
        assert len(text) <= 6 and ((x <= read(text)) == split.goes_left(x)).all()


def test_a_small_value_of_a_skewed_column_keeps_its_digits():
    words = words_for(np.array([0.022, 1.619, 1.638, 783.274]))
    assert [words.target_value(value) for value in (0.022, 1.619, 783.274, 1e-17)] == [
        "0.022",
        "1.6",
        "783",
        "0",
    ]
    assert [words.value(0, value) for value in (0.022, 1.619)] == ["0.022", "1.62"]


def test_errors_that_are_compared_look_different_at_any_size_and_ties_look_alike():
    dataset = words_for(np.arange(3.0)).dataset
    error = ErrorWords(dataset, 0.5, [1.6e-9, 1.63e-9])
    assert [error(value) for value in (1.6e-9, 1.63e-9, 0.5, 2.8e46)] == [
        "1.60e−9",
        "1.63e−9",
        "0.500",
        "2.80e46",
    ]
    assert Digits(-3)(0.4375) == Digits(-3)(np.nextafter(0.4375, 0))
    assert Digits(-3).comparing([0.3, 0.1 + 0.2]) == Digits(-3)


@pytest.mark.parametrize(
    ("low", "high", "between"),
    [
        (0.003864, 0.01, 0.00387),
        (0.003864, 0.003866, 0.003865),
        (0.125, 1, 0.126),
        (0, 0.03, 0.001),
        (999.5, np.inf, 1000),
    ],
)
def test_a_price_is_rounded_up_but_not_past_the_next(low, high, between):
    assert just_above(low, high) == between
