"""Each loss against the calculus that boosting rests on."""

import numpy as np
import pytest

from splitviz.engine.boosting_loss import loss_for

every_loss = pytest.mark.parametrize(("n_classes", "columns"), [(0, 1), (2, 1), (4, 4)])


def targets(n_classes):
    random = np.random.RandomState(0)
    return random.randint(n_classes, size=50) if n_classes else random.normal(size=50)


@every_loss
def test_residuals_are_the_negative_gradient(n_classes, columns):
    loss, y = loss_for(n_classes), targets(n_classes)
    scores = np.random.RandomState(1).normal(size=(len(y), columns))
    scale = 1 if n_classes else 2  # the textbook halves squared error, and the lessons show it whole
    for column, nudge in enumerate(np.eye(columns) * 1e-6):
        slope = (loss.each(y, scores + nudge) - loss.each(y, scores - nudge)) / 2e-6
        assert scale * loss.residuals(y, scores)[:, column] == pytest.approx(-slope, abs=1e-7)


@every_loss
def test_no_other_constant_has_less_loss_than_the_start(n_classes, columns):
    loss, y = loss_for(n_classes), targets(n_classes)
    scores = np.tile(loss.start(y), (len(y), 1))
    for nudge in np.eye(columns) * 1e-3:
        assert loss.mean(y, scores) < min(loss.mean(y, scores + nudge), loss.mean(y, scores - nudge))
