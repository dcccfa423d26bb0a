"""Which columns the user named."""

from collections.abc import Collection, Sequence
from numbers import Integral

from splitviz.base.errors import InputError
from splitviz.data.assemble import check_named_count
from splitviz.data.names import find
from splitviz.data.request import Request


def named_columns(names: Sequence[str], request: Request) -> tuple[list[int], int | None]:
    """The places of the columns given as x, and of the one given as y."""
    wanted = x_names(request.x)
    if wanted is None or not (request.y is None or is_name(request.y)):
        raise InputError("With this data, x and y must be column names. To pass arrays, leave data out.")
    x = [find(name, names) for name in wanted]
    y = None if request.y is None else find(str(request.y), names)
    if twice := [index for index in x if x.count(index) > 1]:
        raise InputError(f"--x names {names[twice[0]]!r} twice. Name each feature once.")
    if y is not None and y in x:
        raise InputError(f"{names[y]!r} is both a feature and the target. Name another --x or --y.")
    if len(x) == len(names):
        raise InputError("--x names every column, which leaves none to predict. Leave the target out.")
    check_named_count(len(x), request.needs)
    return x, y


def is_name(value: object) -> bool:
    return isinstance(value, str | Integral)


def x_names(x: object) -> list[str] | None:
    """The column names in the x option; None if it holds the values themselves."""
    if x is None:
        return []
    if is_name(x):
        return [str(x)]
    if isinstance(x, Collection) and getattr(x, "ndim", 1) == 1 and all(map(is_name, x)):
        return [str(name) for name in x]
    return None
