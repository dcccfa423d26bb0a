"""Printed arithmetic is redone from its text alone, as a reader would."""

import math
import random
import re
from decimal import ROUND_HALF_UP, Decimal

import pytest

from splitviz.story.exercise import Amount
from splitviz.text.arithmetic import Equation, exp, figure, ln, log2, term
from splitviz.text.numbers import Digits

NUMBER = r"\d[\d,]*(?:\.\d+)?(?:e−?\d+)?"


def read(figures):
    return Decimal(figures.replace(",", "").replace("−", "-"))


def redone(text):
    """In 28 decimal digits, by Python's own order of operations."""
    source = re.sub(NUMBER, lambda found: f"D('{read(found[0])}')", text)
    source = re.sub(r"(?<=[)²])\|+", lambda bars: ")" * len(bars[0]), source).replace("|", "abs(")
    for sign, python in {"−": "-", "×": "*", "²": "**2", "log₂": "log2"}.items():
        source = source.replace(sign, python)
    names = {"D": Decimal, "ln": Decimal.ln, "exp": Decimal.exp, "log2": lambda x: x.ln() / Decimal(2).ln()}
    return eval(source, names)


def any_sum(chance, depth, scale, digits):
    """A term from rounded figures, and the value that it would have had from the true ones."""
    if depth == 0:
        value = chance.choice([chance.uniform(-1, 1), chance.randint(-40, 40) / 16]) * scale or scale
        return term(figure(value, digits)), value
    (one, a), (other, b) = (any_sum(chance, chance.randrange(depth), scale, digits) for _ in range(2))
    part, count = chance.randint(1, 9), chance.randint(2, 16)
    share = term(part) / count
    return chance.choice(
        [
            (one + other, a + b),
            (one - other, a - b),
            (one * other, a * b),
            (share * one, part / count * a),
            (one / count, a / count),
            (one / share, a * count / part),
            (-one, -a),
            (abs(one), abs(a)),
            (one.squared(), a**2),
            (one * log2(share).squared(), a * math.log2(part / count) ** 2),
            (one * exp(-share) - ln(share) * other, a * math.exp(-part / count) - math.log(part / count) * b),
        ]
    )


def lines(count):
    for seed in range(count):
        chance = random.Random(seed)
        power = chance.choice([-8, -4, -2, 0, 0, 0, 2, 5, 9])
        digits = Digits(power + chance.choice([-3, -2, -1, 0]), least=chance.choice([0, 2, 3]))
        worked, value = any_sum(chance, chance.randint(1, 3), 10.0**power, digits)
        shown = Digits.of(value * chance.choice([1, 1, 30, 1000]), least=digits.least)
        yield Equation("x", (worked,), value, shown)


def test_a_terms_text_gives_its_value():
    for line in lines(600):
        (worked,) = line.stages
        largest = max(abs(read(each)) for each in re.findall(NUMBER, worked.text))
        assert float(redone(worked.text)) == pytest.approx(worked.value, rel=1e-9, abs=1e-13 * float(largest))


def test_an_equals_sign_is_true_to_the_last_printed_digit():
    signs = []
    for line in lines(1200):
        _, *parts = re.split(" ([=≈]) ", line.text)
        if len(parts) == 4:
            _, stage, sign, result = parts
            own = Decimal(f"{redone(stage):.20e}")
            signs.append(sign)
            if sign == "=":
                assert own.quantize(read(result), ROUND_HALF_UP) == read(result), line.text
            else:
                assert own != read(result), line.text
    assert min(signs.count("="), signs.count("≈")) > 100


def test_a_tiny_result_is_held_to_its_own_digits():
    digits = Digits(-3, least=2)
    line = Equation("gain", (term(digits(0.4972)) - digits(0.4968),), 0.00041, digits)
    assert line.text == "gain = 0.497 − 0.497 ≈ 0.00041"


def test_two_stages_are_equal_only_if_their_figures_are():
    third = term(1) / 3
    assert Equation("x", (third, term(2) / 6), 1 / 3, Digits(-2)).text == "x = 1/3 = 2/6 = 0.33"
    assert (
        Equation("x", (third * 3, term(Digits(-2)(1 / 3)) * 3), 1, Digits(-2)).text
        == "x = 1/3 × 3 ≈ 0.33 × 3 ≈ 1"
    )


@pytest.mark.parametrize(
    ("value", "digits", "shown"),
    [
        (0.375, Digits(-2), "0.375"),
        (0.0625, Digits(-2), "0.06"),
        (1e9 + 0.12341, Digits(-3), "1,000,000,000.123"),
    ],
)
def test_a_figure_is_in_full_only_if_one_more_digit_ends_it(value, digits, shown):
    assert figure(value, digits) == shown


def test_an_amount_takes_what_its_working_gives():
    for line in lines(600):
        amount = Amount.of(line)
        for right in (line.value, line.result.seen, line.stages[0].value):
            assert abs(right - amount.number.value) <= amount.within * (1 + 1e-9), line.text


@pytest.mark.parametrize(
    ("top", "bottom", "digits", "wrong"),
    [
        (31, 100_000, Digits(-3, least=2), [0, 0.0004, 0.001]),
        (6, 2, Digits(0), [2, 4, 3.4]),
        (600, 2, Digits(0), [299, 301]),
        (0, 5, Digits(-3), [0.001]),
        (2, 1000, Digits(-3), [0.001, 0.003]),
        (8, 35, Digits(-3), [0.226, 0.232, 0.16]),
        (36_631_587, 196, Digits(3), [186_000, 187_500]),
    ],
)
def test_an_amount_refuses_a_clearly_different_number(top, bottom, digits, wrong):
    amount = Amount.of(Equation("x", (term(top) / bottom,), top / bottom, digits))
    assert [each for each in wrong if abs(each - amount.number.value) <= amount.within] == []


def test_a_number_with_an_exponent_is_squared_as_a_whole():
    assert term(Digits.of(1.25e9)(1.25e9)).squared().text == "(1.25e9)²"
