"""The turns and reflections of a board."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product

from pegsol.model.board import DIRECTIONS, Board
from pegsol.model.holes import Hole

Symmetry = tuple[int, ...]  # for each of a board's holes, the index of its image


@cache
def lattice_maps(lattice: str) -> list[tuple[int, ...]]:
    """The matrices (a, b, c, d) that map the lattice's steps onto themselves, the identity first."""
    if lattice == "hoppers":
        return lattice_maps("square")
    steps = set(DIRECTIONS[lattice])
    maps = [
        (a, b, c, d)
        for (a, c), (b, d) in product(DIRECTIONS[lattice], repeat=2)
        if {(a * row + b * column, c * row + d * column) for row, column in steps} == steps
    ]
    return sorted(maps, key=lambda matrix: matrix != (1, 0, 0, 1))


def turned(holes: tuple[Hole, ...], matrices: Iterable[tuple[int, ...]]) -> Iterator[Iterator[Hole]]:
    """The holes' images under each matrix, moved back to row 0 and column 0."""
    axes: dict[tuple[int, ...], list[int]] = {}  # the matrices have few different rows
    for matrix in matrices:
        for a, b in {matrix[:2], matrix[2:]} - axes.keys():
            least = min(axis := [a * row + b * column for row, column in holes])
            axes[a, b] = [place - least for place in axis] if least else axis
        yield zip(axes[matrix[:2]], axes[matrix[2:]], strict=True)


@lru_cache(maxsize=64)
def symmetries(board: Board) -> tuple[Symmetry, ...]:
    """The board's distinct symmetries, the identity first. Those of a board of lines are not sought."""
    if board.lattice == "lines":
        return (tuple(range(len(board.holes))),)
    found = []
    for images in turned(board.holes, lattice_maps(board.lattice)):
        with suppress(KeyError):  # at the first image that is off the board
            found.append(tuple(map(board.index.__getitem__, images)))
    return tuple(dict.fromkeys(found))


def least_image(board: Board, marks: Sequence[tuple[bool, ...]]) -> tuple[Board, dict[Hole, Hole]]:
    """Of a board with a mark on each hole: the image that sorts first, and where each hole goes."""
    if board.lattice == "lines":
        return board, {hole: hole for hole in board.holes}
    images = map(list, turned(board.holes, lattice_maps(board.lattice)))
    least = min(images, key=lambda image: sorted(zip(image, marks, strict=True)))
    holes = tuple(sorted(least))
    image = board if holes == board.holes else Board(holes, board.lattice)
    return image, dict(zip(board.holes, least, strict=True))
