"""From an image file's bytes to pixels. No other file of the reader needs Pillow."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps
from pillow_heif import register_heif_opener

from pegsol.model import PuzzleError
from pegsol.reading.images import LONGEST_SIDE
from pegsol.reading.images.operations import Array

MAX_PIXELS = 51_000_000  # a phone's "50 megapixels" is up to 8192 by 6144

register_heif_opener()


def decode(data: bytes) -> tuple[Array, tuple[int, int]]:
    """Red, green, blue and alpha bytes, the right way up, and the image's full width and height.

    The size is checked before any pixel is decoded. A large image is shrunk first, so that copies are small.
    """
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of a huge size, and of odd EXIF
            image: Image.Image = Image.open(io.BytesIO(data))
            width, height = image.size
            if width * height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))  # a JPEG can be decoded at half its size
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BOX, reducing_gap=None)
            stored = image.size
            ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        raise PuzzleError(f"the image is too large: the limit is {MAX_PIXELS:,} pixels") from None
    except Exception:  # each of Pillow's decoders has its own errors
        raise PuzzleError("the image is damaged or cut short") from None
    if image.mode == "I;16":  # `convert` would clip its greys, and not scale them
        image = image.point(lambda grey: grey / 257)
    return np.asarray(image.convert("RGBA")), (width, height) if image.size == stored else (height, width)
