"""Finding the trees in whatever was handed over: a search holds a pipeline, and a pipeline a model."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_CLASSES
from splitviz.data.models.libraries import scikit
from splitviz.data.models.libraries.foreign import Foreign, Summing, is_a, not_supported
from splitviz.data.models.libraries.lgbm import read_lightgbm
from splitviz.data.models.libraries.xgb import read_xgboost

Step = tuple[str, Any]  # a transformer, and its name in the pipeline
_SUPPORTED = (
    "a fitted scikit-learn tree, random forest, extra trees or gradient booster, an XGBoost or LightGBM "
    "model, or a pipeline or search that ends in one"
)
# For each base class, its reader and an attribute that only a fitted one has.
_READERS: dict[str, tuple[Callable[[Any], Foreign], str]] = {
    "BaseDecisionTree": (scikit.read_tree, "tree_"),
    "ForestClassifier": (scikit.read_forest, "estimators_"),
    "ForestRegressor": (scikit.read_forest, "estimators_"),
    "BaseGradientBoosting": (scikit.read_gradient_booster, "estimators_"),
    "BaseHistGradientBoosting": (scikit.read_histogram_booster, "n_iter_"),
    "XGBModel": (read_xgboost, "n_features_in_"),
    "LGBMModel": (read_lightgbm, "booster_"),
}


@dataclass(frozen=True, eq=False)
class Opened:
    whole: Any  # what predicts from the table
    steps: list[Step]  # those before the model
    foreign: Foreign

    @property
    def fitted_names(self) -> list[str]:
        """Those of the columns that it takes, if it was fitted on a frame."""
        if self.steps:
            return list(getattr(self.steps[0][1], "feature_names_in_", ()))
        return list(self.foreign.input_names)

    @property
    def fitted_count(self) -> int | None:
        """A step of the user's own may not say."""
        return getattr(self.steps[0][1], "n_features_in_", None) if self.steps else self.foreign.n_inputs


def open_model(handed: Any) -> Opened:
    if isinstance(handed, type):
        raise InputError(
            f"{handed.__name__} is a class, not a fitted model. Pass {handed.__name__}().fit(X, y)."
        )
    whole = model = _best(handed)
    steps: list[Step] = []
    while is_a(model, "Pipeline"):
        steps += active_steps(model.steps[:-1])
        model = _best(model.steps[-1][1])
    foreign = _read(model)
    if len(foreign.classes) > MAX_CLASSES:
        raise InputError(
            f"The model has {len(foreign.classes):,} classes; the limit is {MAX_CLASSES}. "
            "Merge some, and fit it again."
        )
    if len(foreign.classes) == 2 and isinstance(foreign.joining, Summing) and len(foreign.joining.start) == 2:
        raise not_supported(model, "it scores each of its two classes. Fit it with the binary objective.")
    return Opened(whole, steps, foreign)


def active_steps(steps: list[Step]) -> list[Step]:
    """Those that a prediction goes through. A sampler acts only on the training rows."""
    return [
        (name, step)
        for name, step in steps
        if step not in (None, "passthrough") and not hasattr(step, "fit_resample")
    ]


def _best(model: Any) -> Any:
    if hasattr(model, "best_estimator_"):
        return model.best_estimator_
    if hasattr(model, "best_params_"):
        raise InputError(f"The {type(model).__name__} kept no model. Fit it with refit=True.")
    if is_a(model, "BaseSearchCV"):
        raise _not_fitted(model)
    return model


def _not_fitted(model: Any) -> InputError:
    return InputError(f"The {type(model).__name__} is not fitted. Call model.fit(X, y) first.")


def _read(model: Any) -> Foreign:
    reader = _reader(model)
    try:
        return reader(model)
    except (AttributeError, KeyError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise not_supported(model, "its trees could not be read. Fit it with a newer release.") from error


def _reader(model: Any) -> Callable[[Any], Foreign]:
    if is_a(model, "Booster"):
        return read_xgboost if hasattr(model, "save_raw") else read_lightgbm
    for base, (reader, fitted) in _READERS.items():
        if is_a(model, base):
            if not hasattr(model, fitted):
                raise _not_fitted(model)
            return reader
    kind = type(model).__name__
    if any(hasattr(each, "tree_") for each in getattr(model, "estimators_", ())):
        raise InputError(
            f"This {kind} is not supported. Pass one of its trees, such as model.estimators_[0]."
        )
    raise InputError(f"This {kind} is not supported. Pass {_SUPPORTED}.")
