"""What stands under the title: whatever was left out, and whose numbers are on show."""

from collections.abc import Iterable

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine import Group
from splitviz.engine.balance import balanced_weights
from splitviz.engine.validation import Parts
from splitviz.text.language import Joint
from splitviz.text.messages import listed, message, notation, parted_by, plural
from splitviz.text.numbers import Digits, whole
from splitviz.words.table import Words

_MOST_NAMED = 3


def _named(words: Words, variables: Iterable[Variable], joint: Joint = "and") -> str:
    return listed((words.short(variable.label) for variable in variables), joint, _MOST_NAMED)


def left_out_notices(words: Words) -> list[str]:
    dataset = words.dataset
    notices = [_dropped_notice(words)] if dataset.dropped else []
    unused = [_named(words, dataset.unfit)] if dataset.unfit else []
    if dataset.set_aside:
        unused.append(plural("{n} other feature", "{n} other features", len(dataset.set_aside)))
    if unused:
        notices.append(message("Not used: {features}.", features=parted_by("; ", unused)))
    return notices


def _dropped_notice(words: Words) -> str:
    dataset = words.dataset
    values = {"dropped": whole(dataset.dropped), "rows": dataset.count(len(dataset) + dataset.dropped)}
    columns = _named(words, (each for each in dataset.variables if each.name in dataset.gappy), "or")
    if dataset.had_empty_rows and dataset.gappy:
        return message(
            "Left out: {dropped} of {rows}, for a gap in {columns} or in every feature.",
            columns=columns,
            **values,
        )
    if dataset.had_empty_rows:
        columns = _named(words, dataset.features)
    return message("Left out: {dropped} of {rows}, for a gap in {columns}.", columns=columns, **values)


def gap_notice(words: Words) -> str:
    """How to read a rule, where some rows have a gap."""
    dataset = words.dataset
    gappy = [feature for feature, gaps in zip(dataset.features, dataset.gaps, strict=True) if gaps]
    return message(
        "A gap in {columns} answers “no”, unless the rule says “or missing”.",
        columns=_named(words, gappy, "or"),
    )


def guessed_notice(words: Words, features: Iterable[int]) -> str:
    """For text features with too many values for every subset to be tried."""
    columns = _named(words, (words.dataset.features[feature] for feature in features))
    if words.by_median:
        return message(
            "Not every subset of {columns} is tried: only cuts in order of median.", columns=columns
        )
    if len(words.dataset.classes) > 2:
        return message(
            "Not every subset of {columns} is tried: only cuts in order of each class’s share.",
            columns=columns,
        )
    return message("Not every subset of {columns} is tried: only cuts in sorted order.", columns=columns)


def balance_notice(words: Words, root: Group) -> str:
    """Enough to turn any node's rows into its weights. The `root` may hold only the training rows."""
    present = [label for label, rows in enumerate(root.tally) if rows]
    if len(present) <= 2:
        weights = listed(_class_weight(words, root, label, len(present)) for label in present)
        return message("Classes are balanced: a row counts {weights}.", weights=weights)
    sizes = {"rows": whole(root.n), "classes": whole(len(present))}
    if root.n < len(words.dataset):
        return message(
            "Classes are balanced: a row counts {rows} ÷ ({classes} × the training rows of its class).",
            **sizes,
        )
    return message(
        "Classes are balanced: a row counts {rows} ÷ ({classes} × all the rows of its class).", **sizes
    )


def _class_weight(words: Words, root: Group, label: int, classes: int) -> str:
    """The exact weight stands first, since a rounded one times some hundreds of rows misses their total."""
    weight = float(balanced_weights(root.tally)[label])
    rounded = Digits.of(weight).trimmed(weight)
    sign = "=" if rounded.seen == weight else "≈"
    worked = notation(
        "{}/({} × {}) {} {}", whole(root.n), whole(classes), whole(root.tally[label]), sign, rounded
    )
    return message("{weight} for {name}", weight=worked, name=words.class_name(label, short=True))


def thinned_notice(dataset: Dataset, drawn: int) -> str:
    return message(
        "Dots are thinned to {drawn} of the {rows}; that changes no number.",
        drawn=whole(drawn),
        rows=dataset.count(len(dataset)),
    )


def dealt_notice(parts: Parts, keyed: bool = False) -> str:
    """With `keyed`, it also says how the held-out points are drawn."""
    sizes = {part: whole(size) for part, size in parts.sizes.items()}
    if keyed:
        return message(
            "Rows: {train} to train, {validation} to validate (hollow), {test} to test (ringed).", **sizes
        )
    return message("Rows: {train} to train, {validation} to validate, {test} to test.", **sizes)
