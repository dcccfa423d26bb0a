"""A process that encodes the stretches it is sent.

It answers with a line for each advance, and an empty one whenever it is ready for more.
"""

import os
import pickle
import sys
from functools import lru_cache
from pathlib import Path

from splitviz.export.animation import FilmAnimation
from splitviz.export.footage import Take
from splitviz.export.programme import Programme
from splitviz.export.video.parcel import unpack


@lru_cache(maxsize=1)
def _footage(parcel: Path, take: Take) -> FilmAnimation:
    programme = Programme.of(unpack(parcel))
    return FilmAnimation(programme, programme.parts[0], take)


def _answer(line: object = "") -> None:
    sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()


def serve() -> None:
    """It ends on the error that comes when its input is closed, or nobody reads its answers."""
    while True:
        _answer()
        parcel, take, stretch = pickle.load(sys.stdin.buffer)
        stretch.encode(_footage(parcel, take), _answer)


if __name__ == "__main__":
    try:
        serve()
    finally:
        os._exit(0)  # the render may be waiting, and there is nothing left to tidy up
