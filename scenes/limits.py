"""Three things that trees do badly."""

from dataclasses import replace
from functools import cached_property

from splitviz.data.dataset import Dataset
from splitviz.data.load import load
from splitviz.data.request import Request
from splitviz.engine import Growth, Node, Scan, Split, Tree, criterion_named, grow
from splitviz.engine.validation import mean_loss
from splitviz.lesson.facts import Facts, node_facts
from splitviz.lesson.scene import Painter, Scene, Seed
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text.digits import Digits
from splitviz.words.errors import ErrorWords
from splitviz.words.table import Words

from .limits_picture import BEYOND, Picture

STAIRCASE_DEPTH, TREND_DEPTH, FRESH_ROWS = 6, 3, 5000


def _growth(dataset: Dataset, depth: int) -> Growth:
    return Growth(
        criterion_named("gini" if dataset.classes else "squared_error", len(dataset.classes)), depth
    )


def _cut_at_centre(dataset: Dataset) -> Tree:
    """A root that cuts the first feature at 0, whatever that scores, then the best cut in each half."""
    growth, centre = _growth(dataset, 1), Split(feature=0, threshold=0.0, left=1, right=2)
    nodes = {0: Node(0, None, 0, growth.criterion.group(dataset.y), centre)}
    goes_left = centre.goes_left(dataset.x[:, 0])
    leaves: list[Node] = []
    for half_id, rows in ((centre.left, goes_left), (centre.right, ~goes_left)):
        stump = grow(dataset.x[rows], dataset.y[rows], growth)
        first = 3 + len(leaves)
        split = stump.root.split and replace(stump.root.split, left=first, right=first + 1)
        nodes[half_id] = Node(half_id, 0, 1, stump.root.group, split)
        for leaf_id, leaf in enumerate(stump.children(stump.root), first):
            leaves.append(Node(leaf_id, half_id, 2, leaf.group))
    return Tree(nodes | {leaf.id: leaf for leaf in leaves}, dataset.x.shape[1])


class Limits(Scene):
    """Show what trees do badly: greed is blind, cuts are square, and predictions end flat."""

    question = "What do trees do badly?"

    seed: Seed = None

    @cached_property
    def words(self) -> dict[str, Words]:
        """For each of the three data sets."""
        datasets = {name: load(Request(data=name, seed=self.seed)) for name in ("xor", "diagonal", "trend")}
        return {
            name: Words(data, _growth(data, 1).criterion.name, float(data.y.var()))
            for name, data in datasets.items()
        }

    def _grown(self, name: str, depth: int) -> Tree:
        dataset = self.words[name].dataset
        return grow(dataset.x, dataset.y, _growth(dataset, depth))

    @cached_property
    def trees(self) -> dict[str, Tree]:
        return {
            "greedy": self._grown("xor", 2),
            "centred": _cut_at_centre(self.words["xor"].dataset),
            "staircase": self._grown("diagonal", STAIRCASE_DEPTH),
            "trend": self._grown("trend", TREND_DEPTH),
        }

    @cached_property
    def xor_scans(self) -> list[Scan]:
        xor = self.words["xor"].dataset
        return [_growth(xor, 1).scan(column, xor.y) for column in xor.x.T]

    @cached_property
    def xor_errors(self) -> dict[str, float]:
        xor = self.words["xor"].dataset
        return {name: mean_loss(self.trees[name], xor.x, xor.y) for name in ("greedy", "centred")}

    @cached_property
    def stairs(self) -> list[tuple[int, float]]:
        """From depth 1: the leaves, and the error on fresh points from the same source."""
        fresh = load(Request(data="diagonal", samples=FRESH_ROWS, seed=((self.seed or 0) + 1) % 2**32))
        tops = [self.trees["staircase"].to_depth(depth + 1) for depth in range(self.trees["staircase"].depth)]
        return [(len(top.leaves), mean_loss(top, fresh.x, fresh.y)) for top in tops]

    @property
    def flat_prediction(self) -> float:
        return self.trees["trend"].leaves[-1].group.prediction

    @cached_property
    def rate(self) -> ErrorWords:
        return ErrorWords(self.words["xor"].dataset, scale=1)

    def steps(self) -> list[Step]:
        values = {
            "gini": self.words["xor"].impurity(min(scan.best_score for scan in self.xor_scans)),
            "greedy_error": self.rate(self.xor_errors["greedy"]),
            "centred_error": self.rate(self.xor_errors["centred"]),
            "leaves": str(self.stairs[-1][0]),
            "stair_error": self.rate(self.stairs[-1][1]),
            "beyond": f"{BEYOND:g}",
            "flat": Digits(-1)(self.flat_prediction),
        }
        return [
            Step(
                "xor", "Here no first cut helps: every one leaves Gini at {gini}.", values, motion=6, rest=1.5
            ),
            Step(
                "xor-greedy",
                "All cuts tie, so a greedy tree just takes the first. "
                "At depth 2 it gets {greedy_error} wrong.",
                values,
                motion=2.5,
                rest=2,
            ),
            Step(
                "xor-solved",
                "Yet a cut at the centre, then one in each half, "
                "gets {centred_error} wrong. Greed cannot see that far.",
                values,
                motion=3,
                rest=2,
            ),
            Step(
                "diagonal",
                "One slanted line parts these classes. But every cut is parallel to an axis.",
                values,
                motion=2,
            ),
            Step(
                "staircase",
                "A staircase chases the line. With {leaves} leaves, "
                "{stair_error} of new points are still wrong.",
                values,
                motion=7,
                rest=2,
            ),
            Step(
                "trend",
                "Within the data, a tree follows this rising trend in steps.",
                values,
                motion=3,
                rest=1.5,
            ),
            Step(
                "beyond",
                "Past the data it stays flat: at x = {beyond} the trend gives {beyond}, and the tree {flat}.",
                values,
                motion=3.5,
                rest=2,
            ),
            Step(
                "summary",
                "A tree never looks ahead, cuts only along the axes, and cannot continue a trend.",
                values,
                rest=4,
            ),
        ]

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint

    def summary(self) -> list[str]:
        return ["its own data: xor, diagonal and trend"]

    def facts(self, brief: bool) -> Facts:
        xor, centred = self.words["xor"].dataset, self.trees["centred"]
        return {
            "xor": {
                "parent_impurity": centred.root.group.impurity,
                "best_first_score": min(scan.best_score for scan in self.xor_scans),
                "greedy_error": self.xor_errors["greedy"],
                "centred_error": self.xor_errors["centred"],
            },
            "tree": node_facts(xor, centred, centred.root),
            "diagonal": [
                {"depth": depth, "leaves": leaves, "error": error}
                for depth, (leaves, error) in enumerate(self.stairs, 1)
            ],
            "trend": {"x": BEYOND, "trend": BEYOND, "prediction": self.flat_prediction},
        }
