"""A board from a screenshot or a photo. Only `decode` needs Pillow, and `reader.py` does the rest."""

import io
import warnings

import numpy as np

from pegsol.model import Hole as Hole, PuzzleError, needs_extra
from pegsol.reading.ambiguity import Unclear as Unclear, plain_choice as plain_choice
from pegsol.reading.files import MAX_IMAGE_BYTES, is_image
from pegsol.reading.images.operations import Array
from pegsol.reading.images.reader import LONGEST_SIDE, Sighting, read_board
from pegsol.reading.picture import Picture as Picture, Request as Request

MAX_PIXELS = 51_000_000  # a phone's "50 megapixels" is up to 8192 by 6144


def read_image(data: bytes) -> Sighting:
    """Raises `PuzzleError` for an image that is too large or damaged, or that shows no board."""
    if not is_image(data):
        raise PuzzleError("this is not a PNG, JPEG, HEIC, AVIF, WebP, GIF or BMP image")
    if len(data) > MAX_IMAGE_BYTES:
        raise PuzzleError(f"the image is too large: the limit is {MAX_IMAGE_BYTES:,} bytes")
    rgba, size = decode(data)
    return read_pixels(rgba.data, rgba.shape[1], rgba.shape[0], size)


def read_pixels(
    rgba: bytes | bytearray | memoryview, width: int, height: int, full_size: tuple[int, int]
) -> Sighting:
    """Reads an image that is already decoded, upright, and shrunk to fit `LONGEST_SIDE`. Needs no Pillow.

    `rgba` has four bytes for each pixel, row by row, and its colours are not premultiplied by alpha.
    `full_size` is the upright width and height before shrinking. The sighting counts in those pixels.
    Raises `PuzzleError` if the sizes are wrong, or the image shows no board.
    """
    if min(width, height, *full_size) < 1 or max(width, height) > LONGEST_SIDE:
        raise PuzzleError(f"each side of the image must have 1 to {LONGEST_SIDE:,} pixels")
    pixels = np.frombuffer(rgba, np.uint8)
    if len(pixels) != (needed := 4 * width * height):
        raise PuzzleError(f"{width} by {height} pixels take {needed:,} bytes, not {len(pixels):,}")
    return read_board(pixels.reshape(height, width, 4), full_size)


def decode(data: bytes) -> tuple[Array, tuple[int, int]]:
    """Red, green, blue and alpha bytes, the right way up, and the image's full width and height.

    The size is checked before any pixel is decoded. A large image is shrunk first, so that copies are small.
    """
    with needs_extra("image", "reading an image"):
        from PIL import Image, ImageOps
        from pillow_heif import register_heif_opener
    register_heif_opener()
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
