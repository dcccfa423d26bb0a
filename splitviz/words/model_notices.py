"""What stands under the title when a model was fitted elsewhere."""

from splitviz.data.dataset import Dataset
from splitviz.data.fitted import FittedForest
from splitviz.text import counts
from splitviz.text.messages import listed, message, plural
from splitviz.text.numbers import exactly, whole
from splitviz.words.table import Words


def model_notices(dataset: Dataset, with_importances: bool) -> list[str]:
    """`with_importances` says that those are shown of the model's own record, besides its predictions."""
    model = dataset.model
    if not (model and model.stands_apart) or model.steps_in:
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


def pipeline_notices(dataset: Dataset) -> list[str]:
    if not (steps := dataset.opaque_steps):
        return []
    return [
        plural(
            "The step {steps} cannot be undone, so its outputs are shown as they are.",
            "The steps {steps} cannot be undone, so their outputs are shown as they are.",
            len(steps),
            steps=listed(steps),
        )
    ]


def member_notices(words: Words, index: int) -> list[str]:
    """Which of an ensemble's trees is on show. The picture counts them from 1."""
    dataset, ensemble = words.dataset, words.dataset.ensemble
    assert ensemble
    count = len(ensemble.predictor.trees)
    which = message("This is tree {number} of {count}.", number=whole(index + 1), count=whole(count))
    if isinstance(ensemble, FittedForest):
        return [which]
    rate = exactly(ensemble.predictor.learning_rate)
    if not dataset.classes:
        return [
            which,
            message("A row’s residual is its {y} less what the earlier trees predict.", y=words.target_name),
            message("The model adds {rate} × a leaf’s step.", rate=rate),
        ]
    name = words.class_name(1 if len(dataset.classes) == 2 else index % len(dataset.classes), short=True)
    return [
        which,
        message("A row’s residual is 1 for {name} or else 0, less that chance so far.", name=name),
        message("The model adds {rate} × a leaf’s step to the score behind that chance.", rate=rate),
    ]
