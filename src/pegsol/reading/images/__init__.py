"""A board from a screenshot or a photo. NumPy and Pillow are imported only once an image is read."""

from typing import NamedTuple

from pegsol.model import Hole, PuzzleError, needs_extra
from pegsol.reading.ambiguity import Unclear, plain_choice
from pegsol.reading.files import MAX_IMAGE_BYTES, is_image
from pegsol.reading.picture import Picture, Request

LONGEST_SIDE = 3000  # pixels: a larger image is shrunk before it is read


class Draft(NamedTuple):
    """Another way to read an image, where it is unclear."""

    why: str
    picture: Picture
    cells: frozenset[Hole]  # the cells that it reads otherwise. Empty if that is all of them


class Sighting(NamedTuple):
    picture: Picture
    drafts: tuple[Draft, ...]
    size: tuple[int, int]  # the width and the height in pixels, as a browser shows the image
    homography: tuple[float, ...]  # row by row; takes a cell's (column, row, 1) to (x, y, w) in those pixels

    def confirmed(self, request: Request) -> Picture:
        """The picture, if the image is clear. With its pegs to be replaced, only its holes need be."""
        if request.legend and not request.is_goal:
            raise PuzzleError("an image has no symbols, so it takes no legend")
        drafts = [x for x in self.drafts if not request.refilled or x.picture.holes != self.picture.holes]
        if not drafts:
            return self.picture
        choices = [plain_choice("as it was seen", self.picture)]
        choices += [plain_choice(f"the other way, where {draft.why}", draft.picture) for draft in drafts]
        raise Unclear("the image is unclear. `pegsol play` lets you correct it by tapping", choices)


def read_image(data: bytes) -> Sighting:
    """Raises `PuzzleError` for an image that is too large or damaged, or that shows no board."""
    if not is_image(data):
        raise PuzzleError("this is not a PNG, JPEG, HEIC, AVIF, WebP, GIF or BMP image")
    if len(data) > MAX_IMAGE_BYTES:
        raise PuzzleError(f"the image is too large: the limit is {MAX_IMAGE_BYTES:,} bytes")
    with needs_extra("image", "reading an image"):
        from pegsol.reading.images.decoding import decode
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
    import numpy as np

    from pegsol.reading.images.reader import read_board

    if min(width, height, *full_size) < 1 or max(width, height) > LONGEST_SIDE:
        raise PuzzleError(f"each side of the image must have 1 to {LONGEST_SIDE:,} pixels")
    pixels = np.frombuffer(rgba, np.uint8)
    if len(pixels) != (needed := 4 * width * height):
        raise PuzzleError(f"{width} by {height} pixels take {needed:,} bytes, not {len(pixels):,}")
    return read_board(pixels.reshape(height, width, 4), full_size)
