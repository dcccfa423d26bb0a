"""The plot that a worksheet gives to draw on."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import splitviz
from splitviz.lesson.surround import Surround
from splitviz.panels.plots.graph_paper import GraphPaper
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen


def drawn(**data):
    film = splitviz.clip("gini", **data).film
    page, marks = Surround(film, (1920, 1080)).page, []
    paper = GraphPaper(page, Box(0, 0, 1440, 560), film.scene.words)
    paper.draw_points(Pen(page, marks))
    return paper, marks


@pytest.mark.parametrize(
    "data",
    [
        "seven-points",
        "tennis",
        pd.DataFrame({"a": [1, 1, 1, 2, 5], "b": [3, 3, 3, 4, 1], "y": list("pqpqp")}),
    ],
)
def test_each_row_has_its_own_point_and_a_number_clear_of_the_others(data):
    paper, marks = drawn(data=data)
    numbers = [mark for mark in marks if mark.role == "row-number"]
    assert [mark.text for mark in numbers] == [
        str(row + 1) for row in range(len(np.unique(paper.spots, axis=0)))
    ]
    boxes = [Box(mark.x, mark.y - 0.75 * mark.size, mark.x + mark.width, mark.y) for mark in numbers]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
