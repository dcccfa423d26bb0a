"""Arithmetic that is written and worked from the same figures, so that a reader gets the same result."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import reduce
from operator import add
from typing import NamedTuple

from splitviz.text.messages import Text, notation, parted_by
from splitviz.text.numbers import HALF_UP, Digits, Number, whole

_LARGEST_NUDGE, _FLOAT_NOISE = 1e-4, 1e-6  # in units of a result's last digit
_LAST_BITS = 1e-14  # as a share of a value


class Stacked(NamedTuple):
    """A fraction."""

    top: "Term"
    bottom: "Term"


class Bracketed(NamedTuple):
    inside: "Term"
    brackets: str = "()"


Piece = str | Stacked | Bracketed


class _Binding(IntEnum):
    """How tightly a term holds together. A looser one needs brackets inside a tighter."""

    NEGATIVE = auto()
    SUM = auto()
    PRODUCT = auto()
    FRACTION = auto()
    POWER = auto()  # or a function of something
    ONE_PIECE = auto()


@dataclass(frozen=True)
class Term:
    """Start one with `term`, and go on with + − * and /. Its value comes from its figures as written."""

    value: float
    pieces: tuple[Piece, ...]
    binding: _Binding = _Binding.ONE_PIECE

    def __add__(self, other: "Operand") -> "Term":
        right = term(other)
        pieces = (*self.pieces, " + ", *right._within(_Binding.SUM).pieces)
        return Term(self.value + right.value, pieces, min(self.binding, _Binding.SUM))

    def __sub__(self, other: "Operand") -> "Term":
        right = term(other)
        pieces = (*self.pieces, " − ", *right._within(_Binding.PRODUCT).pieces)
        return Term(self.value - right.value, pieces, min(self.binding, _Binding.SUM))

    def __mul__(self, other: "Operand") -> "Term":
        left, right = self._within(_Binding.PRODUCT), term(other)._within(_Binding.PRODUCT)
        return Term(left.value * right.value, (*left.pieces, " × ", *right.pieces), _Binding.PRODUCT)

    def __truediv__(self, other: "Operand") -> "Term":
        bottom = term(other)
        return Term(self.value / bottom.value, (Stacked(self, bottom),), _Binding.FRACTION)

    def __neg__(self) -> "Term":
        return Term(-self.value, ("−", *self._within(_Binding.PRODUCT).pieces), _Binding.NEGATIVE)

    def __abs__(self) -> "Term":
        return Term(abs(self.value), (Bracketed(self, "||"),))

    def squared(self) -> "Term":
        return Term(self.value**2, (*self._within(_Binding.ONE_PIECE).pieces, "²"), _Binding.POWER)

    def _within(self, binding: _Binding) -> "Term":
        return self if self.binding >= binding else Term(self.value, (Bracketed(self),))

    @property
    def text(self) -> Text:
        """On one line."""
        return parted_by("", [_on_one_line(piece) for piece in self.pieces])


Operand = Term | Number | int


def _on_one_line(piece: Piece) -> str:
    if isinstance(piece, Stacked):
        return notation("{}/{}", *(part._within(_Binding.POWER).text for part in piece))
    if isinstance(piece, Bracketed):
        return notation("{}{}{}", piece.brackets[0], piece.inside.text, piece.brackets[1])
    return piece


def term(operand: Operand) -> Term:
    if isinstance(operand, Term):
        return operand
    number = operand if isinstance(operand, Number) else whole(operand)
    if number.seen < 0:
        return Term(number.seen, (number,), _Binding.NEGATIVE)
    has_exponent = "e" in number  # which would seem to be all that is squared
    return Term(number.seen, (number,), _Binding.POWER if has_exponent else _Binding.ONE_PIECE)


def total(operands: Iterable[Operand]) -> Term:
    return reduce(add, map(term, operands))


def log2(of: Term) -> Term:
    return Term(math.log2(of.value), ("log₂", Bracketed(of)), _Binding.POWER)


def ln(of: Term) -> Term:
    return Term(math.log(of.value), ("ln", Bracketed(of)), _Binding.POWER)


def exp(of: Term) -> Term:
    return Term(math.exp(of.value), ("exp", Bracketed(of)), _Binding.POWER)


def rounded(value: float, digits: Digits) -> Number:
    """With halves away from zero, whatever a float makes of them."""
    last_digit = 10.0 ** digits.place_for(value)
    nudge = min(abs(value) * (HALF_UP - 1), last_digit * _LARGEST_NUDGE)
    number = digits(value + math.copysign(nudge, value))
    number.value = value  # only its figures are nudged
    return number


def _are_equal(one: float, other: float, digits: Digits) -> bool:
    """But for what floats lose."""
    noise = max(10.0 ** digits.place_for(other) * _FLOAT_NOISE, digits.noise)
    return math.isclose(one, other, rel_tol=_LAST_BITS, abs_tol=noise)


def figure(value: float, digits: Digits) -> Number:
    """As a person writes a result: in full if one more digit ends it, and else rounded, with halves up."""
    in_full = digits.finer().trimmed(value)
    return in_full if _are_equal(in_full.seen, value, digits) else rounded(value, digits)


@dataclass(frozen=True)
class Equation:
    """One line of working: a name, then each stage, then the `value` that the engine computed."""

    name: str
    stages: tuple[Term, ...]
    value: float
    digits: Digits

    @property
    def result(self) -> Number:
        return figure(self.value, self.digits)

    @property
    def chain(self) -> list[tuple[str, Term]]:
        """Each stage and the result, after its sign. That is "≈" where rounding has changed the figures."""
        chain: list[tuple[str, Term]] = []
        for stage in self.stages:
            agrees = not chain or _are_equal(chain[-1][1].value, stage.value, self.digits)
            chain.append(("=" if agrees else "≈", stage))
        if not chain or chain[-1][1].text != self.result:
            agrees = not chain or self._gives_the_result(chain[-1][1].value)
            chain.append(("=" if agrees else "≈", term(self.result)))
        return chain

    def _gives_the_result(self, worked: float) -> bool:
        seen = self.result.seen
        return _are_equal(worked, seen, self.digits) or rounded(worked, self.digits).seen == seen

    @property
    def text(self) -> Text:
        pattern = "{}" + "".join(f" {sign} {{}}" for sign, _ in self.chain)
        return notation(pattern, self.name, *(stage.text for _, stage in self.chain))
