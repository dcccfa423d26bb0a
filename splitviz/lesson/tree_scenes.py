"""The base class of lessons about whole trees."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_DEPTH
from splitviz.data.request import Request
from splitviz.engine import Growth
from splitviz.lesson.facts import Facts, weight_facts
from splitviz.lesson.options import Option
from splitviz.lesson.split_scene import SplitScene
from splitviz.words.notices import balance_notice

_DEPTH_HELP = "the most questions from root to leaf, or none for a full tree"
MaxDepth = Annotated[int, Option(_DEPTH_HELP, "N", "Tree", 1, MAX_DEPTH, liftable=True)]


class TreeScene(SplitScene):
    """A lesson about whole trees."""

    max_depth: MaxDepth = 2
    min_samples_split: Annotated[int, Option("the fewest rows in a node that splits", "N", "Tree", 2)] = 2
    max_leaf_nodes: Annotated[
        int | None, Option("grow best first, to this many leaves; lifts the default depth", "N", "Tree", 2)
    ] = None
    ccp_alpha: Annotated[
        float | None, Option("prune at this price of a leaf; lifts the default depth", "ALPHA", "Tree", 0)
    ] = None
    class_weight: Annotated[
        Literal["balanced"] | None, Option("weigh rows so that the classes count alike", group="Tree")
    ] = None

    def __new__(cls, **given: object) -> Self:
        """A field cannot tell its default from the same value given, so which it was is noted here."""
        scene = super().__new__(cls)
        vars(scene)["_is_depth_given"] = "max_depth" in given
        return scene

    @property
    def depth_limit(self) -> int:
        """`max_depth`, unless that is only the scene's default and leaves or alpha set the size."""
        is_sized = self.max_leaf_nodes is not None or self.ccp_alpha is not None
        return MAX_DEPTH if is_sized and not vars(self)["_is_depth_given"] else self.max_depth

    def request(self) -> Request:
        request = super().request()
        return replace(request, preference=replace(request.preference, balanced=bool(self.class_weight)))

    @property
    def growth(self) -> Growth:
        if self.class_weight and not self.dataset.classes:
            raise InputError(
                f"--class-weight needs classes, but {self.dataset.target.name} is read as numbers. "
                "Leave it out, or name another --y."
            )
        return replace(
            super().growth,
            max_depth=self.depth_limit,
            min_samples_split=self.min_samples_split,
            max_leaf_nodes=self.max_leaf_nodes,
            ccp_alpha=self.ccp_alpha or 0.0,
            balanced=bool(self.class_weight),
        )

    def notices(self) -> list[str]:
        notices = super().notices()
        if self.class_weight:
            notices.append(balance_notice(self.words, self.tree.root.group))
        return notices

    def facts(self, brief: bool) -> Facts:
        weights = weight_facts(self.dataset, self.tree.root.group) if self.class_weight else None
        return super().facts(brief) | {"class_weights": weights}
