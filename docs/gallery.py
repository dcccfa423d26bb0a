"""Regenerate every picture in the README and the docs: `python docs/gallery.py`."""

import math
from pathlib import Path

from PIL import Image

import splitviz
from splitviz.export.stills import still
from splitviz.lesson.builtin import SCENES
from splitviz.lesson.projector import Projector

PICTURES = Path(__file__).parent / "pictures"
TILE, ACROSS, GAP = (480, 270), 3, 6


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    across, down = (length + GAP for length in TILE)
    sheet = Image.new("RGB", (ACROSS * across + GAP, math.ceil(len(SCENES) / ACROSS) * down + GAP), "#D9DEE5")
    for index, scene in enumerate(SCENES):
        film = splitviz.clip(scene).film
        last = still(Projector(film, (1920, 1080)), film.timeline.end)
        last.reduce(2).save(PICTURES / f"{scene}.png", optimize=True)
        sheet.paste(last.reduce(4), (GAP + index % ACROSS * across, GAP + index // ACROSS * down))
    sheet.save(PICTURES / "gallery.png", optimize=True)
    splitviz.clip("1d", size="720x405", fps=12, speed=1.3).save(PICTURES / "1d.gif", force=True)


if __name__ == "__main__":
    main()
