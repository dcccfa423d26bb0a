"""A picture of the user's own: a logo, or a figure on a slide."""

import warnings
from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_PICTURE_PIXELS, MAX_SIZE
from splitviz.stage.colour import Colour, contrast
from splitviz.stage.geometry import Box

if TYPE_CHECKING:
    from PIL.Image import Image

_SAMPLES, _LEAST_CONTRAST = 200, 1.5
_PATCH_MARGIN = 0.12  # of the picture's shorter side


@dataclass(frozen=True)
class Artwork:
    pixels: NDArray[np.uint8] = field(compare=False, repr=False)  # rows of RGBA, the top one first
    digest: bytes

    @classmethod
    def of(cls, pixels: NDArray[np.uint8]) -> "Artwork":
        return cls(pixels, sha256(repr(pixels.shape).encode() + pixels.tobytes()).digest())

    @property
    def aspect(self) -> float:
        """Its width over its height."""
        return float(self.pixels.shape[1] / self.pixels.shape[0])

    def within(self, room: Box) -> Box:
        """The largest box of its shape, in the middle of the room."""
        height = min(room.height, room.width / self.aspect)
        return Box.around(room.x, room.y, height * self.aspect, height)

    def is_lost(self, ground: Colour, backing: Colour) -> bool:
        """Whether it is see-through and shows better on the backing, as black axes do on white."""
        is_ink = self.pixels[..., 3] > 127
        rim = self.pixels[:, 1:][is_ink[:, 1:] & ~is_ink[:, :-1]]
        colours = ["#" + bytes(pixel[:3]).hex() for pixel in rim[:: len(rim) // _SAMPLES + 1]]
        on_ground, on_backing = (
            sum(contrast(colour, each) < _LEAST_CONTRAST for colour in colours) for each in (ground, backing)
        )
        return on_ground > on_backing

    def on_patch(self, colour: Colour) -> "Artwork":
        from PIL import Image, ImageDraw

        height, width = self.pixels.shape[:2]
        margin = round(_PATCH_MARGIN * min(width, height))
        patch = Image.new("RGBA", (width + 2 * margin, height + 2 * margin))
        ImageDraw.Draw(patch).rounded_rectangle((0, 0, patch.width - 1, patch.height - 1), margin, colour)
        patch.alpha_composite(Image.fromarray(self.pixels), (margin, margin))
        return Artwork.of(np.array(patch))

    def png(self) -> bytes:
        from PIL import Image

        Image.fromarray(self.pixels).save(content := BytesIO(), format="png")
        return content.getvalue()


def read_picture(path: Path, most: tuple[int, int] = MAX_SIZE) -> Artwork:
    """A PNG or JPEG, the right way up, and shrunk if it is wider or higher than `most` pixels."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = InputError(f"{path} has over {MAX_PICTURE_PIXELS // 10**6} million pixels. Save it smaller.")
    if not path.is_file():
        raise InputError(f"There is no file {path}. Check the path.")
    try:
        # Pillow warns of sizes that are refused here, and of damaged notes that do not matter.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=("PNG", "JPEG")) as stored:
            if stored.width * stored.height > MAX_PICTURE_PIXELS:
                raise too_large
            image = _in_rgba(ImageOps.exif_transpose(stored))
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise InputError(f"{path} is not a PNG or JPEG picture. Save it as one.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {error}. Save the picture again.") from error
    image.thumbnail(most, Image.Resampling.LANCZOS)
    return Artwork.of(np.array(image))


def _in_rgba(image: "Image") -> "Image":
    from PIL import Image

    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    levels = np.asarray(image)  # 16 bits of grey, which Pillow would clip to white
    alpha = np.where(levels == image.info.get("transparency", -1), 0, 255)
    return Image.fromarray(np.dstack([levels >> 8] * 3 + [alpha]).astype(np.uint8))
