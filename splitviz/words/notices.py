"""What stands under the title: whatever was left out, and whose numbers are on show."""

from collections.abc import Iterable

from splitviz.data.dataset import Dataset
from splitviz.engine.validation import Parts
from splitviz.words.table import Words, counted, listed

_MOST_NAMED = 4


def left_out_notices(words: Words) -> list[str]:
    dataset, notices = words.dataset, []
    labels = {variable.column: words.short(variable.label) for variable in dataset.variables}

    def named(columns: Iterable[str], joint: str = "and") -> str:
        return listed((labels[column] for column in columns), joint, _MOST_NAMED)

    if dataset.dropped:
        rows, gappy = dataset.count(len(dataset) + dataset.dropped), named(dataset.gappy, "or")
        notices.append(f"Left out: {dataset.dropped:,} of {rows}, for a gap in {gappy}.")
    shown = {feature.column for feature in dataset.features}
    set_aside = list(dict.fromkeys(feature.column for feature in dataset.set_aside))
    unused = [named(variable.column for variable in dataset.unfit)] if dataset.unfit else []
    if whole := [column for column in set_aside if column not in shown]:
        unused.append(counted(len(whole), "other feature"))
    if partly := [column for column in set_aside if column in shown]:
        unused.append(f"other questions on {named(partly)}")
    if unused:
        notices.append(f"Not used: {'; '.join(unused)}.")
    return notices


def dealt_notice(parts: Parts, keyed: bool = False) -> str:
    """With `keyed`, it also says how the held-out points are drawn."""
    train, validation, test = parts.sizes.values()
    if keyed:
        return f"Rows: {train:,} to train, {validation:,} to validate (hollow), {test:,} to test (ringed)."
    return f"Rows: {train:,} to train, {validation:,} to validate, {test:,} to test."


def model_notices(dataset: Dataset, its_own: str) -> list[str]:
    """`its_own` names what is shown of the model's own record, such as "predictions"."""
    model = dataset.model
    if not (model and model.stands_apart):
        return []
    supplied = f"On show: the {counted(len(dataset), 'row')} supplied."
    if not (model.weighted or model.counts_differ):
        return [supplied, "The model’s predictions are its own, and not always what those rows would give."]
    rows = counted(model.tree.root.group.n, "weighted row" if model.weighted else "row")
    return [supplied, f"The model’s {its_own} come from the {rows} it was fitted on."]
