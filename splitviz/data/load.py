"""The one way in: a `Request` becomes a `Dataset`."""

from splitviz.data.builtin import BUILTINS
from splitviz.data.dataset import Dataset
from splitviz.data.from_builtin import from_builtin
from splitviz.data.request import Request
from splitviz.errors import InputError, suggest


def load(request: Request) -> Dataset:
    name = str(request.data)
    if name not in BUILTINS:
        raise InputError(f"There is no built-in data set {name!r}. {suggest(name, BUILTINS)}")
    return from_builtin(BUILTINS[name], request)
