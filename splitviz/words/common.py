"""Labels and sentences that several lessons use."""

from collections.abc import Sequence

from splitviz.engine import Group
from splitviz.text.messages import message, notation, parted_by, plural
from splitviz.text.numbers import whole

SIDES = message("left"), message("right")
DEPTH, LEAVES, TREES = message("depth"), message("leaves"), message("trees")
TRAINING, VALIDATION, TEST = message("training"), message("validation"), message("test")
NO_SPLIT, THRESHOLD = message("no split"), message("threshold")


def size_of(group: Group) -> str:
    return notation("n = {}", whole(group.n))


def added_up(parts: Sequence[str]) -> str:
    """Such as "a + b + c"."""
    return parted_by(" + ", parts)


def at_depth(depth: int) -> str:
    return notation("{} = {}", DEPTH, whole(depth))


def tree_name(index: int) -> str:
    """The picture counts a model's trees from 1."""
    return message("tree {number}", number=whole(index + 1))


def class_tie(group: Group) -> str | None:
    """A sentence to add where no one class is the commonest."""
    return message("The classes tie, so the first is taken.") if group.classes_tie else None


def split_ties(count: int, has_subsets: bool) -> str | None:
    """A sentence to add where some of many splits were ties."""
    if not count:
        return None
    if has_subsets:
        return message(
            "Ties ({ties} here) go to the first feature, then the first cut tried.", ties=whole(count)
        )
    return message(
        "Ties ({ties} here) go to the first feature, then the lowest threshold.", ties=whole(count)
    )


def all_questions(count: int, is_restricted: bool) -> str:
    """What a search tries where there are subsets or gaps."""
    if is_restricted:
        return plural("{n} allowed question", "{n} allowed questions", count)
    return plural("{n} question", "{n} questions", count)


def all_thresholds(count: int, is_restricted: bool) -> str:
    """What a scan tries. A least leaf size restricts it."""
    if is_restricted:
        return plural("all {n} allowed threshold", "all {n} allowed thresholds", count)
    return plural("all {n} threshold", "all {n} thresholds", count)
