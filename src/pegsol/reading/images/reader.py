"""The steps from an image to a board, and what the user is told of it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pegsol.model import MAX_HOLES, Board, Hole, LatticeBoard, PuzzleError, check_hole_count, listed
from pegsol.reading.ambiguity import Unclear, plain_choice
from pegsol.reading.images.grid import PixelGrid, find_grid
from pegsol.reading.images.holes import drawn_board, hidden_holes, real_board
from pegsol.reading.images.looks import are_icons, cell_looks, is_photo
from pegsol.reading.images.operations import Array, resized
from pegsol.reading.images.pegs import find_marbles, find_pegs
from pegsol.reading.images.spots import Spots, find_spots
from pegsol.reading.picture import Cells, Picture, Request, cells_of, from_cells, plain_rows
from pegsol.reading.shapes import is_familiar

_NO_BOARD = (
    "no board was found in the image: crop it to the board, or take it from straight above. Tall pegs hide"
    " their holes, so such a board is quicker to enter by hand"
)

# Pixels to work at. The first suits nearly every image.
_USUAL, _FINE, _COARSE = 480_000, 1_500_000, 60_000
_MOST_ENLARGEMENT = 2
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


class Seen(NamedTuple):
    lattice: str
    holes: set[Hole]
    pegs: set[Hole]
    unclear: set[Hole]  # holes that may have a peg or not
    disputed: set[Hole]  # cells that may be holes or not, whichever way they were read
    may_be_swapped: bool

    def picture(self, cells: Cells) -> Picture:
        shown = None if self.lattice == "square" else self.lattice  # a square grid may have diagonal jumps
        found = from_cells(cells)
        swapped = "/".join(plain_rows(cells_of(found.holes, set(found.holes) - found.pegs)))
        option = f" with --lattice {shown}" if shown else ""
        note = f"Read from an image, so check it. To swap pegs and empty holes, give it as {swapped}{option}"
        return found._replace(lattice=shown, notes=(note,))

    def drafts(self) -> Iterator[Draft]:
        cells = cells_of(self.holes, self.pegs).items()
        for why, other in self._others(LatticeBoard(tuple(sorted(self.holes)), self.lattice)):
            changed = frozenset(cell for cell, _ in cells ^ other.items())
            if len(other) <= MAX_HOLES:
                yield Draft(why, self.picture(other), frozenset() if changed == self.holes else changed)

    def _others(self, board: Board) -> Iterator[tuple[str, Cells]]:
        """Each thing that is unclear, with the other reading."""
        holes, pegs = self.holes, self.pegs
        if self.may_be_swapped:
            yield "the image does not show clearly which holes have the pegs", cells_of(holes, holes - pegs)
        if len(self.unclear) == 1 and self.unclear == holes - pegs:
            name = board.name(min(self.unclear))
            what = f"the image is read as a start with {name} empty, but may show a full or an empty board"
            yield what, cells_of(holes, holes)
        elif odd := sorted(self.unclear):
            read = [f"{board.name(h)} is read as {'a peg' if h in pegs else 'empty'}" for h in odd]
            yield f"the image is unclear where {listed(read, 'and')}", cells_of(holes, pegs ^ self.unclear)
        if taken := self.disputed & holes:
            names = listed([board.name(hole) for hole in sorted(taken)], "and")
            what = f"the board is read as having {names}, which the image does not show clearly"
            yield what, cells_of(holes - taken or holes, pegs)
        if left_out := self.disputed - holes:
            beside = {min(board.holes, key=lambda h: abs(h[0] - r) + abs(h[1] - c)) for r, c in left_out}
            names = listed([board.name(hole) for hole in sorted(beside)], "and")
            yield f"a mark in the image beside {names} is read as no hole", cells_of(holes | left_out, pegs)


def read_board(rgba: Array, size: tuple[int, int]) -> Sighting:
    """The image may have been shrunk: `size` is its full width and height."""
    image = on_backdrop(rgba)
    # A second look is closer, for a small board on a large screen, or else farther, to blur away grain.
    second = _FINE if image.shape[0] * image.shape[1] > _FINE else _COARSE
    if sighting := _sighting(image, size, _USUAL) or _sighting(image, size, second):
        return sighting
    raise PuzzleError(_NO_BOARD, "by hand")


def _sighting(image: Array, size: tuple[int, int], pixels: int) -> Sighting | None:
    colours = working_colours(image, pixels)
    spots = find_spots(colours)
    if (grid := find_grid(spots)) is None or (seen := _seen(colours, grid, spots)) is None:
        return None
    top, left = map(min, zip(*seen.holes, strict=True))
    holes, pegs, unclear, disputed = ({(r - top, c - left) for r, c in cells} for cells in seen[1:5])
    reading = seen._replace(holes=holes, pegs=pegs, unclear=unclear, disputed=disputed)

    across, down = np.divide(size, colours.shape[1::-1])
    # The reader counts from the centre of the first pixel, and a browser from its corner.
    to_image = np.array([[across, 0, across / 2], [0, down, down / 2], [0, 0, 1]])
    homography = to_image @ grid.homography @ [[1, 0, left], [0, 1, top], [0, 0, 1]]
    picture = reading.picture(cells_of(holes, pegs))
    return Sighting(picture, tuple(reading.drafts()), size, tuple(homography.ravel().tolist()))


def _seen(colours: Array, grid: PixelGrid, spots: Spots) -> Seen | None:
    """The holes count from the lattice's origin. A photo of an unknown board is read as a drawing is."""
    looks, lattice = cell_looks(colours, grid, spots), grid.lattice
    if is_photo(looks):
        centred = cell_looks(colours, grid, spots, recentre=True)
        holes, disputed = real_board(centred, lattice)
        if holes:
            pegs, unclear, is_sure = find_marbles({hole: centred[hole] for hole in sorted(holes)})
            return Seen(lattice, holes, pegs, unclear, disputed, not is_sure)
    holes, disputed = drawn_board(looks, lattice)
    if not holes:
        return None
    if lattice == "square" and not is_familiar(holes) and are_icons([looks[x] for x in holes & looks.keys()]):
        raise PuzzleError("the image shows a grid of icons that all differ, and no board", "by hand")
    check_hole_count(len(holes))
    pegs, unclear, is_sure = find_pegs({hole: looks[hole] for hole in sorted(holes & looks.keys())}, lattice)
    if pegs == holes and (hidden := hidden_holes(pegs, lattice)):
        holes, disputed, is_sure = holes | hidden, disputed | hidden, True
    return Seen(lattice, holes, pegs, unclear, disputed, not is_sure)


def on_backdrop(rgba: Array) -> Array:
    """Red, green and blue bytes. The backdrop is white, as in a browser, unless the drawing is white too."""
    image, alpha = rgba[..., :3], rgba[..., 3]
    if alpha.min() == 255:
        return image
    is_drawn = alpha > 0
    is_white = is_drawn.any() and all(image[..., channel][is_drawn].mean() > 220 for channel in range(3))
    backdrop, shares = 0 if is_white else 255, alpha.astype(np.uint16)
    blended = np.empty(image.shape, np.uint8)
    for channel in range(3):  # one at a time, to save memory
        blended[..., channel] = (image[..., channel] * shares + backdrop * (255 - shares) + 127) // 255
    return blended


def working_colours(image: Array, pixels: int) -> Array:
    """Luma and two chromas, each a whole level from 0 to 255, in an image of about `pixels` pixels."""
    height, width = image.shape[:2]
    scale = min((pixels / (height * width)) ** 0.5, LONGEST_SIDE / max(height, width), _MOST_ENLARGEMENT)
    small = resized(image, max(1, round(width * scale)), max(1, round(height * scale)))
    red, green, blue = np.moveaxis(small.round(), 2, 0)
    luma = (0.299 * red + 0.587 * green + 0.114 * blue).round()
    return np.dstack([luma, 128 + 0.713 * (red - luma), 128 + 0.564 * (blue - luma)]).round().clip(0, 255)
