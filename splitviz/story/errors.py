"""How a model's error is named and written."""

from collections.abc import Sequence

from splitviz.data.dataset import Dataset
from splitviz.story.digits import Digits


class ErrorWords:
    """MSE for a number; for classes the error rate in percent, or the log loss."""

    def __init__(self, dataset: Dataset, rivals: Sequence[float], log_loss: bool = False) -> None:
        """`rivals` are errors that a choice is made between: the lowest must look different from the next."""
        self.is_rate = bool(dataset.classes) and not log_loss
        self.name = "error rate" if self.is_rate else "log loss" if dataset.classes else "MSE"
        self._scale = 100 if self.is_rate else 1
        digits = Digits(-1) if self.is_rate else Digits.of(max(rivals, default=1), least=2)
        self._digits = digits.telling_apart(
            [self._scale * error for error in sorted(set(rivals))[:2]], most_added=5
        )

    def __call__(self, error: float) -> str:
        return self._digits(self._scale * error) + "%" * self.is_rate
