"""A user's picture is read as a viewer shows it."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from splitviz.base.errors import InputError
from splitviz.stage import artwork
from splitviz.stage.artwork import read_picture


@pytest.mark.parametrize(
    ("name", "mode", "stored", "options", "seen"),
    [
        ("a.png", "RGBA", (10, 20, 30, 40), {}, (10, 20, 30, 40)),
        ("a.png", "LA", (90, 128), {}, (90, 90, 90, 128)),
        ("a.png", "P", (200, 0, 0), {"transparency": 0}, (200, 0, 0, 0)),
        ("a.png", "I;16", 0x8000, {}, (128, 128, 128, 255)),
        ("a.jpg", "CMYK", (0, 255, 255, 0), {}, (255, 0, 0, 255)),
    ],
)
def test_each_kind_of_pixel_is_read(name, mode, stored, options, seen):
    Image.new(mode, (8, 4), stored).save(name, **options)
    pixels = read_picture(Path(name)).pixels
    assert pixels.shape == (4, 8, 4) and np.allclose(pixels, seen, atol=2)


def test_a_photograph_is_turned_upright_and_shrunk():
    photo, exif = Image.new("RGB", (80, 40), "black"), Image.Exif()
    photo.paste("white", (0, 0, 40, 40))
    exif[0x0112] = 6  # its left side is the top
    photo.save("a.jpg", exif=exif)
    pixels = read_picture(Path("a.jpg"), (20, 20)).pixels
    assert pixels.shape == (20, 10, 4) and pixels[2, 5, 0] > 240 and pixels[17, 5, 0] < 15


def test_what_cannot_be_shown_is_refused(monkeypatch):
    monkeypatch.setattr(artwork, "MAX_PICTURE_PIXELS", 5000)
    Image.new("RGB", (100, 100)).save("large.png")
    Image.new("RGB", (8, 8)).save("a.gif")
    Image.effect_noise((64, 64), 50).save("whole.png")
    Path("half.png").write_bytes(Path("whole.png").read_bytes()[:500])
    causes = {
        "large.png": "smaller",
        "a.gif": "not a PNG or JPEG",
        "half.png": "truncated",
        "b.png": "no file",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_picture(Path(name))
