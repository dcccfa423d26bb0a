"""Hold every sentence shown or spoken to an independent answer, on tables that tempt it to lie."""

import math
import re
from decimal import Decimal
from functools import cache, cached_property

import by_hand
import numpy as np
import pandas as pd

import splitviz

NAMES = ["a", "b", "c"]
MEASURES = {
    "squared_error": "MSE",
    "absolute_error": "MAE",
    "gini": "Gini",
    "entropy": "entropy",
    "misclassification": "error rate",
}
SPOKEN_MEASURES = MEASURES | {
    "squared_error": "mean squared error",
    "absolute_error": "mean absolute error",
    "gini": "Gini impurity",
}


def _labels(codes):
    return np.array(["p", "q", "r"])[np.asarray(codes, dtype=int)]


TARGETS = {
    "noise": lambda random, x: random.normal(size=len(x)).round(3),
    "wave": lambda random, x: (np.sin(2 * x[:, 0]) + random.normal(0, 0.4, len(x))).round(3),
    "step": lambda random, x: 2.5 + 3 * (x[:, 0] > np.median(x[:, 0])),
    "skewed": lambda random, x: np.exp(random.normal(0, 4, len(x))).round(3),
    "minute": lambda random, x: 1e-5 * (x[:, 0] + random.normal(size=len(x))),
    "few numbers": lambda random, x: random.randint(3, size=len(x)) + 0.5,
    "coin": lambda random, x: _labels(random.randint(2, size=len(x))),
    "three coins": lambda random, x: _labels(random.randint(3, size=len(x))),
    "rare": lambda random, x: _labels(random.permutation(len(x)) < 1 + len(x) // 15),
    "blurred": lambda random, x: _labels(
        x.sum(axis=1) + random.normal(0, 0.7, len(x)) > x.sum(axis=1).mean()
    ),
    "parted": lambda random, x: _labels(x[:, 0] > np.median(x[:, 0])),
}


def tables(count, widths=(1, 2, 3), lengths=(5, 8, 14, 24, 40)):
    """Seeded tables, each with its random state. In a third, few values make for many ties."""
    for seed in range(count):
        random = np.random.RandomState(seed)
        shape = random.choice(lengths), random.choice(widths)
        x = random.randint(4, size=shape) + 0.0 if seed % 3 == 0 else random.normal(size=shape).round(2)
        yield random, x, list(TARGETS.values())[seed % len(TARGETS)](random, x)


def pick(random, *choices):
    return choices[random.randint(len(choices))]


def any_criterion(random, y):
    if by_hand.has_classes(y):
        return pick(random, "gini", "gini", "entropy", "misclassification")
    return pick(random, "squared_error", "squared_error", "absolute_error")


class Case:
    """One clip of one table. `step` is the name of the step being checked."""

    def __init__(self, scene, x, y, **options):
        self.x, self.y, self.options, self.step = np.asarray(x, dtype=float), np.asarray(y), options, ""
        self.has_classes, self.names = by_hand.has_classes(self.y), NAMES[: self.x.shape[1]]
        self.criterion = options.get("criterion", "gini" if self.has_classes else "squared_error")
        self.least = options.get("min_samples_leaf", 1)
        frame = pd.DataFrame(self.x, columns=self.names).assign(y=self.y)
        task = "classification" if self.has_classes else "regression"
        self.clip = splitviz.clip(scene, data=frame, x=self.names, y="y", task=task, **options)
        self.facts = self.clip.explain()

    def grown(self, rows=slice(None), depth=None, **more):
        depth = depth or self.options.get("max_depth", 1)
        least_to_split = self.options.get("min_samples_split", 2)
        return by_hand.grow(
            self.x[rows], self.y[rows], self.criterion, depth, self.least, least_to_split, **more
        )

    @cached_property
    def tree(self):
        return self.grown()

    @cached_property
    def cuts(self):
        return by_hand.cuts(self.x, self.y, self.criterion, self.least)

    @cached_property
    def parent(self):
        return by_hand.impurity(self.y, self.criterion)

    @property
    def measure(self):
        return MEASURES[self.criterion]

    @property
    def spoken_measure(self):
        return SPOKEN_MEASURES[self.criterion]

    @property
    def error_name(self):
        return "error rate" if self.has_classes else "MSE"

    @property
    def step_number(self):
        return int(re.search(r"\d+", self.step)[0])

    def goes_left(self, rule, x=None):
        """The rows for which a printed rule is true."""
        name, threshold = re.split(" ≤ | is at most ", rule)
        return (self.x if x is None else x)[:, self.names.index(name)] <= number(threshold)

    def is_rule_of(self, rule, cut):
        return (self.goes_left(rule) == (self.x[:, cut.feature] <= cut.threshold)).all()


def _in_figures(text):
    """A spoken number as it would be shown."""
    return text.removeprefix("about ").replace(" times ten to the power ", "e")


def number(text):
    """The number that starts a text, such as "1,200 points" or "12.5%"."""
    first = _in_figures(text).split()[0].replace("−", "-").replace(",", "")
    return float(first[:-1]) / 100 if first.endswith("%") else float(first)


def shows(text, value):
    """Whether a text is this class, or this number rounded. Something is never written as nothing."""
    if isinstance(value, str):
        return text == value
    digits = Decimal(text.replace("−", "-").replace(",", "").rstrip("%"))
    last_place = 10.0 ** digits.as_tuple().exponent / (100 if text.endswith("%") else 1)
    is_lost = not digits and abs(value) > 1e-14
    return abs(number(text) - value) <= 0.5001 * last_place + 1e-9 * abs(value) and not is_lost


def says(text, value):
    """The same for narration, where "about 4200" is right for 4,237. A unit may follow."""
    if isinstance(value, str):
        return text == value
    is_millions_written_out = text.split()[0].endswith("0") and abs(value) > 1e7
    if not (text.startswith("about ") or is_millions_written_out):
        return shows(_in_figures(text).split()[0], value)
    return shows(_in_figures(text).split()[0], value) or any(
        math.isclose(number(text), float(f"{near:.{figures}g}"))
        for figures in range(2, 16)
        for near in (value * (1 - 1e-9), value * (1 + 1e-9))
    )


def says_fall(before_text, before, after_text, after):
    are_right = says(before_text, before) and says(after_text, after)
    return are_right and by_hand.below(after, before) and number(after_text) < number(before_text)


def shows_fall(before_text, before, after_text, after):
    """Whether both are right, the second is lower, and it looks lower."""
    are_right = shows(before_text, before) and shows(after_text, after)
    return are_right and by_hand.below(after, before) and number(after_text) < number(before_text)


def items(text):
    return re.split(", | and | or ", text)


@cache
def _pattern(known):
    return re.compile("(.+?)".join(map(re.escape, known.split("{}"))).replace("point", "(?:point|row)"))


class Claims:
    """The sentences that a scene may say, with `{}` for what varies. The first that matches is checked."""

    def __init__(self):
        self._checks = {}

    def __call__(self, *sentences):
        def register(check):
            self._checks |= dict.fromkeys(sentences, check)
            return check

        return register

    def general(self, *sentences):
        """Instructions, definitions and questions, which are the same on any table."""
        self._checks |= dict.fromkeys(sentences)

    def hold(self, cases):
        """Every sentence said is known and true, and every sentence known is said."""
        unsaid = set(self._checks)
        for place, case in enumerate(cases):
            steps = case.facts["steps"]
            # A table with nothing to split has its own sentences, and its own test.
            for step in [] if steps[0]["caption"].startswith("There is nothing to split") else steps:
                case.step = step["name"]
                spoken = re.split(r"(?<=[.?]) ", step["narration"]) if step["narration"] else []
                for sentence in [*re.split(r"(?<=\.) (?=[A-Z])", step["caption"]), *spoken]:
                    try:
                        unsaid.discard(self._check(case, sentence))
                    except AssertionError as error:
                        error.add_note(f"Case {place} with {case.options}, step {case.step}: {sentence}")
                        raise
        assert not unsaid

    def _check(self, case, sentence):
        for known, check in self._checks.items():
            if found := _pattern(known).fullmatch(sentence):
                if check:
                    check(case, *found.groups())
                return known
        raise AssertionError("No check knows this sentence.")
