"""A fitted model and a table become one `Dataset`. The model is read and asked, but never refitted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.columns.assemble import with_gaps
from splitviz.data.columns.choose import named_columns
from splitviz.data.columns.judge import variable_named
from splitviz.data.dataset import Dataset
from splitviz.data.fitted import Ensemble, FittedBooster, FittedForest
from splitviz.data.models.agreement import check_agreement
from splitviz.data.models.asking import Asker
from splitviz.data.models.features import Features
from splitviz.data.models.feeds import Feeder
from splitviz.data.models.libraries.foreign import Averaging, Foreign
from splitviz.data.models.libraries.opening import Opened, open_model
from splitviz.data.models.match import Match, match_by_name, match_in_order
from splitviz.data.models.members import beside_rows
from splitviz.data.models.packing import packed_trees
from splitviz.data.models.pipeline import Trace
from splitviz.data.models.source import Source
from splitviz.data.models.target import (
    check_ensemble_target,
    check_tree_target,
    class_targets,
    number_targets,
    target_expectation,
)
from splitviz.data.request import Needs, Request
from splitviz.engine.arrays import Floats
from splitviz.engine.boosting import Boosted, Stage
from splitviz.engine.boosting_loss import loss_for
from splitviz.engine.forest import Averaged
from splitviz.engine.packed import PackedTree


def from_model(source: Source, request: Request) -> Dataset:
    opened, notes = open_model(request.model), list(source.notes)
    foreign = opened.foreign
    _check_options(foreign, request)

    # 1. Find the table's column behind each of the model's inputs, and read it as the model needs it.
    asker, trace, matches, target_place = _matched(opened, source, request, notes)
    target = source.read(target_place, target_expectation(foreign))
    features = Features(asker, trace, matches, target, drops_gaps=request.gaps == "drop")
    x, kept = features.x, features.kept
    _check_fits_scene(x.shape[1], request.needs)

    # 2. Turn its splits into questions about those columns, and see that they predict as it does.
    trees = packed_trees(foreign, features.inputs, x.shape[1])
    ensemble = _ensemble(foreign, trees)
    predictor = ensemble.predictor if ensemble else trees[0]
    tried = check_agreement(asker, predictor, features.values, x)

    def checked_row(given: Mapping[str, float]) -> Floats:
        values, row = features.new_row(given)
        check_agreement(asker, predictor, values, row)
        return np.asarray(row[0])

    # 3. Set the supplied target beside it.
    if foreign.classes:
        y, classes = class_targets(foreign, target, kept, tried, notes)
    else:
        y, classes = number_targets(target, kept), ()
    model = None if ensemble else beside_rows(trees[0], foreign.criterion, x, y)
    if model and not classes:
        check_tree_target(model, y, target, notes)
    elif not classes:
        check_ensemble_target(foreign, tried.predictions, y, target)

    opaque = tuple(dict.fromkeys(trace.opaque_steps))
    notes += [f"the step {step} cannot be undone, so its outputs are shown as they are" for step in opaque]
    notes += dict.fromkeys(
        note for column in (*asker.feeder.columns.values(), target) for note in column.notes
    )
    shown = {variable.name for variable in features.variables}
    return Dataset(
        x=x,
        y=y,
        features=tuple(features.variables),
        target=target.variable,
        classes=classes,
        dropped=int((~kept).sum()),
        gappy=with_gaps(features.needed),
        transformed=tuple(each.feature for each in asker.feeder.columns.values() if each.name not in shown),
        notes=tuple(notes),
        model=model,
        ensemble=ensemble,
        opaque_steps=opaque,
        n_outputs=features.n_outputs,
        model_row=checked_row,
    )


def _matched(
    opened: Opened, source: Source, request: Request, notes: list[str]
) -> tuple[Asker, Trace, dict[int, Match], int]:
    foreign, fitted = opened.foreign, opened.fitted_names
    named = named_columns(source.names, replace(request, needs=Needs()))
    if fitted and source.named:
        trace = Trace(opened.steps, fitted, foreign)
        matches, target = match_by_name(fitted, trace.needed, source, named, notes)
    else:
        places, target = match_in_order(opened.fitted_count, source, named, notes)
        if fitted:
            source = _renamed(source, dict(zip(places, fitted, strict=True)))
        elif opened.fitted_count is None and source.named:  # a step that records nothing may want names
            fitted = [source.names[place] for place in places]
        trace = Trace(opened.steps, fitted or [source.names[place] for place in places], foreign)
        matches = {index: Match(places[index]) for index in sorted(trace.needed)}
    return Asker(opened, Feeder(source, matches, trace, foreign), fitted or None), trace, matches, target


def _renamed(source: Source, names: dict[int, str]) -> Source:
    """An array's columns take the names that the model knows them by."""
    return replace(
        source,
        read=lambda place, expect: replace(
            source.read(place, expect), variable=variable_named(names[place].strip())
        ),
    )


def _ensemble(foreign: Foreign, trees: Sequence[PackedTree]) -> Ensemble | None:
    if (joining := foreign.joining) is None:
        return None
    if isinstance(joining, Averaging):
        return FittedForest(
            name=foreign.name,
            predictor=Averaged(trees),
            criterion=foreign.criterion,
            inputs=foreign.n_inputs,
            inputs_allowed=joining.inputs_allowed,
            random_cuts=joining.random_cuts,
            picks=joining.picks,
            rows_fitted=joining.rows_fitted,
        )
    width = len(joining.start)
    rounds = (tuple(trees[first : first + width]) for first in range(0, len(trees), width))
    stages = tuple(Stage(own, tuple(tree.nodes.value for tree in own)) for own in rounds)
    return FittedBooster(
        name=foreign.name,
        library=joining.library,
        predictor=Boosted(loss_for(len(foreign.classes)), joining.start, joining.learning_rate, stages),
        importance_kind=joining.importance_kind,
        rounds_fitted=joining.rounds_fitted,
        knows_rate=joining.knows_rate,
        oddity=joining.oddity,
    )


def _check_options(foreign: Foreign, request: Request) -> None:
    task = "classification" if foreign.classes else "regression"
    if request.task not in (None, task):
        raise InputError(f"The model was fitted for {task}, not {request.task}. Leave task out.")
    if request.as_text:
        raise InputError("A model reads each column as it was fitted. Leave as_text out.")
    if request.log:
        raise InputError(
            "A model reads each column as it was fitted. Leave log out, and pass the logs as the data."
        )


def _check_fits_scene(count: int, needs: Needs) -> None:
    if not needs.least <= count <= (needs.most or count):
        bound = f"at least {needs.least}" if count < needs.least else f"at most {needs.most}"
        raise InputError(
            f"This scene shows {bound} of a model's features, but this model has {count}. "
            "Fit it on as many, or choose another scene."
        )
