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
TELLING_STEPS = {"adaboost": "vote", "xgboost": "gamma"}  # where that is not the last

REAL_TABLE = {
    "data": "penguins",
    "x": ["island", "bill_length_mm", "flipper_length_mm", "body_mass_g", "sex"],
    "y": "species",
}


def picture(clip: splitviz.Clip, name: str, step: str | None = None) -> Image.Image:
    """The end of a step, or of the clip, which is also saved at half size."""
    timeline = clip.film.timeline
    frame = still(Projector(clip.film, (1920, 1080)), timeline.end_of(step) if step else timeline.end)
    frame.reduce(2).save(PICTURES / f"{name}.png", optimize=True)
    return frame


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    frames = [picture(splitviz.clip(scene), scene, TELLING_STEPS.get(scene)) for scene in SCENES]
    frames.append(picture(splitviz.clip("grow", **REAL_TABLE), "real-table", "node-3"))
    across, down = (length + GAP for length in TILE)
    sheet = Image.new("RGB", (ACROSS * across + GAP, math.ceil(len(frames) / ACROSS) * down + GAP), "#D9DEE5")
    for index, frame in enumerate(frames):
        sheet.paste(frame.reduce(4), (GAP + index % ACROSS * across, GAP + index // ACROSS * down))
    sheet.save(PICTURES / "gallery.png", optimize=True)
    splitviz.clip("1d", size="720x405", fps=12, speed=1.3).save(PICTURES / "1d.gif", force=True)


if __name__ == "__main__":
    main()
