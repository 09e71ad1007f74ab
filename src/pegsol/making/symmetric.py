"""Boards and starts that are their own mirror image, and that read as shapes."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from math import dist, hypot

from pegsol.making.boards import Size, board_of
from pegsol.making.dice import Dice
from pegsol.model import DIRECTIONS, Board, Hole, Point, Position, Symmetry, flood

Outline = Callable[[float, float], bool]  # whether (x, y) is inside. Both run from -1 to 1, and y runs down
OUTLINES: list[Outline] = [
    lambda x, y: True,  # a rectangle
    lambda x, y: abs(x) < 0.45 or abs(y) < 0.45,  # a cross
    lambda x, y: abs(x) < 0.6 or abs(y) < 0.6,  # a stout cross
    lambda x, y: abs(x) + abs(y) < 1.01,  # a diamond
    lambda x, y: abs(x) + abs(y) < 1.2,  # a blunt diamond
    lambda x, y: hypot(x, y) < 1.02,  # a disc
    lambda x, y: abs(x) < 0.55 * y + 0.75,  # a pyramid
    lambda x, y: abs(x) > 0.3 or abs(y) < 0.45,  # an H
]
TRIES_AT_A_BOARD = 500
MOST_OFF_CENTRE = 90  # from the pegs' mean place to a made-up board's middle, in hundredths of a step
GROWN_FOR_EACH = 4  # shapes for each start. The one whose pegs balance nearest the board's middle is taken


def symmetric_board(lattice: str, pegs: int, most: Size, dice: Dice) -> Board | None:
    """An outline on the lattice, whole or with gaps. None if no board was found that fits the size."""
    for _ in range(TRIES_AT_A_BOARD):
        width = dice.choose([4, 5, 5, 6, 7, 7, 7, 9])
        height = width + dice.choose([0, 0, 0, 1, -1, 2, -2])
        points = _inside(dice.choose(OUTLINES), lattice, min(height, most[0]), min(width, most[1]))
        holes = set(points) - _gaps(points, lattice, dice)
        if (
            min(1.5 * pegs + 6, 0.7 * most[0] * most[1]) <= len(holes) <= 2.2 * pegs + 14
            and len(holes) > pegs
        ):
            board = board_of(holes, lattice)
            is_joined = len(flood(0, board.adjacent.__getitem__)) == len(holes)
            if is_joined and board.height <= most[0] and board.width <= most[1]:
                return board
    return None


def _inside(outline: Outline, lattice: str, height: int, width: int) -> dict[Hole, Point]:
    """The lattice's holes within an outline of this size, each with its place from the outline's middle."""
    slant, rise = board_of({(0, 0)}, lattice).row_step
    points = {}
    for row, column in product(range(height), range(-height, width + height)):
        x, y = column + slant * (row - height // 2) - (width - 1) / 2, row - (height - 1) / 2
        if abs(x) < width / 2 and outline(2 * x / width, 2 * y / height):
            points[row, column] = x, y * rise
    return points


def _gaps(points: dict[Hole, Point], lattice: str, dice: Dice) -> set[Hole]:
    """Holes to leave out, away from the rim: none, the middle for a ring, or one hole and its images."""
    steps = DIRECTIONS["diagonal" if lattice == "square" else lattice]
    inner = [(r, c) for r, c in points if all((r + dr, c + dc) in points for dr, dc in steps)]
    kind = dice.choose(["none", "none", "ring", "ring", "gaps"]) if inner else "none"
    if kind == "ring":
        radius = dice.choose([0.8, 1.1, 1.6])
        return {hole for hole in inner if hypot(*points[hole]) < radius}
    if kind == "gaps":
        x, y = points[dice.choose(inner)]
        return {hole for hole in inner if dist(map(abs, points[hole]), (abs(x), abs(y))) < 0.1}
    return set()


@lru_cache(maxsize=16)
def mirrors_of(board: Board) -> list[Symmetry]:
    """The board's reflections. If one swaps left and right, only that one, since the eye finds it best."""
    points = [complex(*point) for point in board.points or ()]

    def area(a: int, b: int, c: int) -> float:
        """Of a triangle of holes, with a sign that a reflection changes."""
        return ((points[b] - points[a]).conjugate() * (points[c] - points[a])).imag

    far = max(range(len(points)), key=lambda hole: abs(area(0, -1, hole)))
    others = board.symmetries()[1:]
    mirrors = [each for each in others if area(0, -1, far) * area(each[0], each[-1], each[far]) < 1e-3]
    upright = [each for each in mirrors if all(points[i].imag == points[j].imag for i, j in enumerate(each))]
    return upright or mirrors


class Shapes:
    """Grows joined shapes of pegs on one board. Holes are indices."""

    def __init__(self, board: Board, dice: Dice) -> None:
        self._board, self._dice = board, dice
        points = board.points or ()
        self._near = [{i for i, other in enumerate(points) if 0 < dist(at, other) < 1.01} for at in points]
        # Places are whole numbers from the board's middle, so that every machine makes the same choices.
        middle = [(min(axis) + max(axis)) / 2 for axis in zip(*points, strict=True)]
        self._places = [
            complex(round(100 * (x - middle[0])), round(100 * (y - middle[1]))) for x, y in points
        ]

    def starts(self, pegs: int, count: int, must_balance: bool) -> Iterator[Position]:
        """Up to `count` starts, which may repeat. Half of them try for a second symmetry."""
        for _ in range(count):
            mirror = self._dice.choose(mirrors_of(self._board))
            other = self._dice.choose(self._board.symmetries()) if self._dice.below(2) else mirror
            shapes = filter(None, (self._grown(pegs, mirror, other) for _ in range(GROWN_FOR_EACH)))
            best = min(shapes, key=self._off_centre, default=None)
            if best and not (must_balance and self._off_centre(best) > (MOST_OFF_CENTRE * pegs) ** 2):
                yield frozenset(self._board.holes[hole] for hole in best)

    def _grown(self, pegs: int, mirror: Symmetry, other: Symmetry) -> set[int] | None:
        """Adds a hole and its images at a time, from near the middle. None if that does not work out."""

        def with_images(hole: int) -> set[int]:
            return set(flood(hole, lambda at: (mirror[at], other[at])))

        some = [self._dice.below(len(self._near)) for _ in range(5)]
        shape = with_images(min(some, key=lambda hole: self._off_centre({hole})))
        while len(shape) < pegs:
            beside = sorted({hole for at in shape for hole in self._near[at]} - shape)
            if not (fitting := [each for each in map(with_images, beside) if len(shape | each) <= pegs]):
                return None
            shape |= self._dice.choose(fitting)
        return (
            shape if len(flood(min(shape), lambda at: self._near[at] & shape)) == len(shape) == pegs else None
        )

    def _off_centre(self, shape: set[int]) -> float:
        """The square of the distance from the pegs' mean place to the middle, times the pegs squared."""
        total = sum(self._places[hole] for hole in shape)
        return (total * total.conjugate()).real
