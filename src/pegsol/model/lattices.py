"""The lattices that holes lie on: the directions that pegs jump in, and the turns and reflections."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product
from typing import Literal

from pegsol.model.holes import Hole

LatticeName = Literal["square", "diagonal", "triangular", "mirrored-triangular", "hoppers"]
Symmetry = tuple[int, ...]  # for each of a board's holes, the index of its image
Matrix = tuple[int, ...]  # (a, b, c, d) takes (row, column) to (a * row + b * column, c * row + d * column)

_ROWS = {(0, -1): "left", (0, 1): "right"}
_COLUMNS = {(-1, 0): "up", (1, 0): "down"}
_DIAGONALS = {(-1, -1): "up-left", (-1, 1): "up-right", (1, -1): "down-left", (1, 1): "down-right"}
# A triangular board is stored left-aligned and drawn centred, so its columns run down and to the left.
_SLANTS = {(-1, -1): "up-left", (-1, 0): "up-right", (1, 0): "down-left", (1, 1): "down-right"}
_MIRRORED = {(-1, 0): "up-left", (-1, 1): "up-right", (1, -1): "down-left", (1, 0): "down-right"}
_HOPS = {(2 * dr, 2 * dc): name for (dr, dc), name in (_COLUMNS | _ROWS).items()}
# For each lattice, the (row, column) steps to a hole's neighbours, and what each direction is called.
DIRECTIONS: dict[str, dict[tuple[int, int], str]] = {
    "square": _COLUMNS | _ROWS,
    "diagonal": _COLUMNS | _ROWS | _DIAGONALS,
    "triangular": _SLANTS | _ROWS,
    "mirrored-triangular": _MIRRORED | _ROWS,
    "hoppers": _HOPS | _DIAGONALS,
}
LATTICES = [name for name in DIRECTIONS if name != "hoppers"]  # the lattices that allow any shape of board
HOPPERS = tuple((row, column) for row in range(5) for column in range(row % 2, 5, 2))  # that lattice's holes


@cache
def lattice_maps(lattice: str) -> list[Matrix]:
    """The turns and reflections that map the lattice's steps onto themselves, the identity first."""
    if lattice == "hoppers":
        return lattice_maps("square")
    steps = set(DIRECTIONS[lattice])
    maps = [
        (a, b, c, d)
        for (a, c), (b, d) in product(DIRECTIONS[lattice], repeat=2)
        if {(a * row + b * column, c * row + d * column) for row, column in steps} == steps
    ]
    return sorted(maps, key=lambda matrix: matrix != (1, 0, 0, 1))


def turned(holes: tuple[Hole, ...], matrices: Iterable[Matrix]) -> Iterator[Iterator[Hole]]:
    """The holes' images under each matrix, moved back to row 0 and column 0."""
    axes: dict[tuple[int, ...], list[int]] = {}  # the matrices share their rows, so each is worked out once
    for matrix in matrices:
        for a, b in {matrix[:2], matrix[2:]} - axes.keys():
            least = min(axis := [a * row + b * column for row, column in holes])
            axes[a, b] = [place - least for place in axis] if least else axis
        yield zip(axes[matrix[:2]], axes[matrix[2:]], strict=True)


@lru_cache(maxsize=64)
def symmetries_of(holes: tuple[Hole, ...], lattice: str) -> tuple[Symmetry, ...]:
    """The distinct turns and reflections that map the holes onto themselves, the identity first."""
    index = {hole: i for i, hole in enumerate(holes)}
    found = []
    for images in turned(holes, lattice_maps(lattice)):
        with suppress(KeyError):  # an image is off the board, so this matrix is no symmetry
            found.append(tuple(map(index.__getitem__, images)))
    return tuple(dict.fromkeys(found))
