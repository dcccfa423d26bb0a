from functools import cache

import pytest
from pseudo import write_pseudo

from splitviz.lesson import style


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    """The pseudo-language's catalogue. It is parsed once, since that takes longer than making most clips."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(style, "read_language", cache(style.read_language))
        yield write_pseudo(tmp_path_factory.mktemp("pseudo") / "pseudo.po")
