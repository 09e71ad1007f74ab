"""The turns and reflections that map a board onto itself."""

from functools import cache, lru_cache
from itertools import product

from pegsol.model.board import DIRECTIONS, Board
from pegsol.model.holes import Hole

Symmetry = dict[Hole, Hole]  # each hole's image


@cache
def lattice_maps(lattice: str) -> list[tuple[int, ...]]:
    """The matrices (a, b, c, d) that map the lattice's steps onto themselves, the identity first."""
    steps = set(DIRECTIONS[lattice])
    maps = [
        (a, b, c, d)
        for (a, c), (b, d) in product(DIRECTIONS[lattice], repeat=2)
        if {(a * row + b * column, c * row + d * column) for row, column in steps} == steps
    ]
    return sorted(maps, key=lambda matrix: matrix != (1, 0, 0, 1))


def turned(holes: tuple[Hole, ...], matrix: tuple[int, ...]) -> list[Hole]:
    """The holes' images, moved back to row 0 and column 0."""
    a, b, c, d = matrix
    rows = [a * row + b * column for row, column in holes]
    columns = [c * row + d * column for row, column in holes]
    top, left = min(rows), min(columns)
    return [(row - top, column - left) for row, column in zip(rows, columns, strict=True)]


@lru_cache(maxsize=64)
def symmetries(board: Board) -> tuple[Symmetry, ...]:
    """The board's distinct symmetries, the identity first."""
    images = dict.fromkeys(tuple(turned(board.holes, matrix)) for matrix in lattice_maps(board.lattice))
    return tuple(
        dict(zip(board.holes, image, strict=True)) for image in images if board.hole_set.issuperset(image)
    )
