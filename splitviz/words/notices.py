"""What stands under the title: whatever was left out, and whose numbers are on show."""

from collections.abc import Iterable

from splitviz.data.dataset import Dataset
from splitviz.engine.validation import Parts
from splitviz.text import counts
from splitviz.text.language import Joint
from splitviz.text.messages import listed, message, notation, plural
from splitviz.text.numbers import whole
from splitviz.words.table import Words

_MOST_NAMED = 3


def left_out_notices(words: Words) -> list[str]:
    dataset = words.dataset
    notices: list[str] = []
    labels = {variable.column: words.short(variable.label) for variable in dataset.variables}

    def named(columns: Iterable[str], joint: Joint = "and") -> str:
        return listed((labels[column] for column in columns), joint, _MOST_NAMED)

    if dataset.dropped:
        notices.append(
            message(
                "Left out: {dropped} of {rows}, for a gap in {columns}.",
                dropped=whole(dataset.dropped),
                rows=dataset.count(len(dataset) + dataset.dropped),
                columns=named(dataset.gappy, "or"),
            )
        )
    shown = {feature.column for feature in dataset.features}
    set_aside = list(dict.fromkeys(feature.column for feature in dataset.set_aside))
    unused = [named(variable.column for variable in dataset.unfit)] if dataset.unfit else []
    if wholly := [column for column in set_aside if column not in shown]:
        unused.append(plural("{n} other feature", "{n} other features", len(wholly)))
    if partly := [column for column in set_aside if column in shown]:
        unused.append(message("other questions on {columns}", columns=named(partly)))
    if unused:
        notices.append(
            message("Not used: {features}.", features=notation("; ".join("{}" for _ in unused), *unused))
        )
    return notices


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


def model_notices(dataset: Dataset, with_importances: bool) -> list[str]:
    """`with_importances` says that those are shown of the model's own record, besides its predictions."""
    model = dataset.model
    if not (model and model.stands_apart):
        return []
    supplied = message("On show: the {rows} supplied.", rows=counts.rows(len(dataset)))
    if not (model.weighted or model.counts_differ):
        return [
            supplied,
            message("The model’s predictions are its own, and not always what those rows would give."),
        ]
    fitted = model.tree.root.group.n
    rows = plural("{n} weighted row", "{n} weighted rows", fitted) if model.weighted else counts.rows(fitted)
    if with_importances:
        return [
            supplied,
            message(
                "The model’s predictions and importances come from the {rows} it was fitted on.", rows=rows
            ),
        ]
    return [supplied, message("The model’s predictions come from the {rows} it was fitted on.", rows=rows)]
