"""Tracing each of a model's inputs back through a pipeline's steps, to the column that it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.models.libraries.foreign import Foreign, is_a
from splitviz.data.models.libraries.opening import Step, active_steps


@dataclass(frozen=True)
class Origin:
    """A column part way through a pipeline. Unless it was encoded, it is `scale` × its source + `offset`."""

    name: str
    source: int | None  # among the pipeline's own columns; None after a step that cannot be undone
    scale: float = 1.0
    offset: float = 0.0
    is_encoded: bool = False
    stand_in: Any = None  # the constant that an imputer has put in its gaps
    filled_text: str | None = None  # a text, such as "?", that an imputer takes for a gap

    @property
    def is_plain(self) -> bool:
        return self.scale == 1 and self.offset == 0 and not self.is_encoded


class _Taken(NamedTuple):
    """What follows a step says how many columns the step gives, and perhaps their names."""

    width: int
    names: Sequence[str] = ()


class Trace:
    def __init__(self, steps: Sequence[Step], names: Sequence[str], model: Foreign) -> None:
        """`names` are those of the columns that the first step takes."""
        self.sources = names
        self.levels: dict[int, list[Any]] = {}  # of each source that an encoder knows
        self.needed: set[int] = set()  # the sources that some step, or the model, looks at
        self.opaque_steps: list[str] = []
        sources = [Origin(name, place) for place, name in enumerate(names)]
        self.origins = self._through_all(steps, sources, _Taken(model.n_inputs, model.input_names))
        self._need(self.origins)

    def _need(self, origins: Sequence[Origin]) -> None:
        self.needed |= {each.source for each in origins if each.source is not None}

    def _through_all(self, steps: Sequence[Step], origins: list[Origin], taken: _Taken) -> list[Origin]:
        for place, (name, step) in enumerate(steps, 1):
            own = taken if place == len(steps) else _taken_by(steps[place][1], len(origins))
            try:
                origins = self._through(name, step, origins, own)
            except AttributeError as error:
                raise InputError(
                    f"The pipeline's {type(step).__name__} is not fitted, or cannot be read. "
                    "Fit the whole pipeline again."
                ) from error
        return origins

    def _through(self, name: str, step: Any, origins: list[Origin], taken: _Taken) -> list[Origin]:
        if is_a(step, "Pipeline"):
            return self._through_all(active_steps(step.steps), origins, taken)
        if is_a(step, "ColumnTransformer"):
            return self._side_by_side(step, origins)
        self._need(origins)
        # By the exact class, since a subclass may do anything.
        match type(step).__name__:
            case "StandardScaler" | "RobustScaler" | "MinMaxScaler" | "MaxAbsScaler":
                return _scaled(origins, *_line_of(step))
            case "SimpleImputer" if _fills_only_gaps(step):
                return _imputed(step, origins)
            case "MissingIndicator" if _fills_only_gaps(step):
                return _indicators(step, origins)
            case "OneHotEncoder" | "OrdinalEncoder" | "TargetEncoder" if _can_be_encoded(origins):
                return self._encoded(step, origins, taken)
            case "FunctionTransformer" if step.func is None:
                return origins
        if hasattr(step, "get_support"):
            return [origins[place] for place in step.get_support(indices=True)]
        return self._opaque(name, step, origins, taken)

    def _side_by_side(self, step: Any, origins: list[Origin]) -> list[Origin]:
        outputs = []
        for name, part, _ in step.transformers_:
            span = step.output_indices_[name]
            if width := span.stop - span.start:
                own = [origins[place] for place in step._transformer_to_input_indices[name]]
                weight = (step.transformer_weights or {}).get(name, 1.0)
                outputs += _scaled(
                    self._through_all(active_steps([(name, part)]), own, _Taken(width)), weight, 0.0
                )
        return outputs

    def _encoded(self, step: Any, origins: list[Origin], taken: _Taken) -> list[Origin]:
        is_one_hot = is_a(step, "OneHotEncoder")
        widths = step._n_features_outs if is_one_hot else [taken.width // len(origins)] * len(origins)
        owners = []
        for origin, levels, count in zip(origins, step.categories_, widths, strict=True):
            if origin.source is not None:
                own = [
                    level for level in levels.tolist() if origin.stand_in is None or level != origin.stand_in
                ]
                if origin.filled_text and origin.filled_text not in own:
                    own.append(origin.filled_text)
                self.levels.setdefault(origin.source, own)
            owners += [origin] * count
        names = _output_names(step, origins, taken)
        return [Origin(name, each.source, is_encoded=True) for name, each in zip(names, owners, strict=True)]

    def _opaque(self, name: str, step: Any, origins: list[Origin], taken: _Taken) -> list[Origin]:
        kind = type(step).__name__
        has_own_name = not name.startswith((kind.lower(), "pipeline", "remainder"))
        self.opaque_steps.append(f"{name} ({kind})" if has_own_name else kind)
        # An output must not pass for the table's column of that name.
        tag = name if has_own_name else kind
        outputs = _output_names(step, origins, taken)
        return [Origin(f"{each} ({tag})" if each in self.sources else each, None) for each in outputs]


def _taken_by(step: Any, guess: int) -> _Taken:
    """A step that keeps no count is one that cannot be undone, so the guess does no harm."""
    return _Taken(getattr(step, "n_features_in_", guess), list(getattr(step, "feature_names_in_", ())))


def _output_names(step: Any, origins: Sequence[Origin], taken: _Taken) -> list[str]:
    names = [each.name for each in origins]
    if hasattr(step, "get_feature_names_out"):
        return [str(name) for name in step.get_feature_names_out(getattr(step, "feature_names_in_", names))]
    if taken.names:
        return list(taken.names)
    if is_a(getattr(step, "func", None), "ufunc"):
        return names  # it works cell by cell, so each column is still in its place
    return [f"{type(step).__name__} {place}" for place in range(taken.width)]


def _line_of(scaler: Any) -> tuple[Any, Any]:
    """A scaler's slope and intercept, for each column or for all."""
    if is_a(scaler, "MinMaxScaler"):
        return scaler.scale_, scaler.min_
    slope = 1.0 if scaler.scale_ is None else 1 / scaler.scale_.astype(np.float64)
    centre = scaler.mean_ if getattr(scaler, "with_mean", False) else getattr(scaler, "center_", None)
    return slope, 0.0 if centre is None else -centre * slope


def _scaled(origins: Sequence[Origin], slope: Any, intercept: Any) -> list[Origin]:
    slopes, intercepts = (np.broadcast_to(each, len(origins)).tolist() for each in (slope, intercept))
    return [
        replace(origin, scale=origin.scale * times, offset=origin.offset * times + plus)
        for origin, times, plus in zip(origins, slopes, intercepts, strict=True)
    ]


def _can_be_encoded(origins: Sequence[Origin]) -> bool:
    """An encoder's levels must still be the table's own values."""
    return all(each.is_plain or each.source is None for each in origins)


def _fills_only_gaps(step: Any) -> bool:
    """Or a text, which is a value like any other. To replace one number would break their order."""
    return not isinstance(step.missing_values, int | float) or bool(np.isnan(step.missing_values))


def _imputed(step: Any, origins: list[Origin]) -> list[Origin]:
    """It drops a column that had no value to learn from. What it fills gaps with is found by trying it."""
    kept, text = [], step.missing_values if isinstance(step.missing_values, str) else None
    for origin, fill in zip(origins, step.statistics_.tolist(), strict=True):
        if step.keep_empty_features or not (isinstance(fill, float) and np.isnan(fill)):
            stand_in = fill if step.strategy == "constant" else None
            kept.append(replace(origin, stand_in=stand_in, filled_text=text))
    return kept + _indicators(step.indicator_, origins) if step.add_indicator else kept


def _indicators(step: Any, origins: list[Origin]) -> list[Origin]:
    """Each is 0 for any known value."""
    marked = [origins[place] for place in step.features_]
    return [
        Origin(f"{each.name} is missing", each.source, scale=float(each.source is None)) for each in marked
    ]
