"""Made-up boards: compact ones, and symmetric ones with shapes of pegs to start from."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from math import ceil, dist, hypot, isqrt

from pegsol.making.dice import Dice
from pegsol.model import DIRECTIONS, MAX_HOLES, Board, Hole, LatticeBoard, Point, Position, Symmetry, flood

Size = tuple[int, int]  # rows and columns
ANY_SIZE = MAX_HOLES, MAX_HOLES

# Whether (x, y) is inside a board. Both run from -1 to 1, and y runs down.
Silhouette = Callable[[float, float], bool]
OUTLINES: list[Silhouette] = [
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


def compact_board(lattice: str, pegs: int, area: int, most: Size, dice: Dice) -> Board:
    """A nearly square field of about `area` holes, with up to a quarter worn away at its corners.

    The wear keeps one of the field's symmetries, and leaves no corridors: see `_in_blocks`.
    """
    rows = min(most[0], max(isqrt(area) + dice.below(3) - 1, 3, ceil(area / most[1])))
    field = _field(lattice, rows, min(most[1], max(3, (area + rows // 2) // rows)))
    symmetry = dice.choose(field.symmetries())
    holes, steps = set(field.holes), DIRECTIONS[lattice]
    fewest_holes = max(pegs + 2, ceil(3 * len(holes) / 4))
    for _ in range(2 + dice.below(len(holes) // 2 + 1)):
        neighbours = {(r, c): sum([(r + dr, c + dc) in holes for dr, dc in steps]) for r, c in sorted(holes)}
        corners = [hole for hole, count in neighbours.items() if 2 * count <= len(steps)]
        worn = flood(field.index[dice.choose(corners)], lambda hole: [symmetry[hole]])  # and its images
        rest = holes.difference(field.holes[hole] for hole in worn)
        if len(rest) >= fewest_holes and _in_blocks(rest) == rest:
            holes = rest
    return board_of(holes, lattice)


def _field(lattice: str, rows: int, columns: int) -> Board:
    """The largest board that fits the size both as it is written and as it is drawn, where rows may slant."""
    slant = board_of({(0, 0)}, lattice).row_step[0]
    left = slant * (rows // 2)
    holes = {(r, c) for r in range(rows) for c in range(columns) if 0 <= c + slant * r - left <= columns - 1}
    return board_of(_in_blocks(holes) or holes, lattice)


def _in_blocks(holes: set[Hole]) -> set[Hole]:
    """The holes that are part of a block of two by two holes."""
    blocks = ({(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)} for r, c in holes)
    return set[Hole]().union(*filter(holes.issuperset, blocks))


def board_of(holes: set[Hole], lattice: str) -> LatticeBoard:
    """Moves the holes so that they begin in row 0 and column 0."""
    top, left = map(min, zip(*holes, strict=True))
    return LatticeBoard(tuple(sorted((r - top, c - left) for r, c in holes)), lattice)


def symmetric_board(lattice: str, pegs: int, most: Size, dice: Dice) -> Board | None:
    """An outline on the lattice, whole or with gaps. None if no board was found that fits the size."""
    for _ in range(TRIES_AT_A_BOARD):
        width = dice.choose([4, 5, 5, 6, 7, 7, 7, 9])
        height = width + dice.choose([0, 0, 0, 1, -1, 2, -2])
        points = _inside(dice.choose(OUTLINES), lattice, min(height, most[0]), min(width, most[1]))
        holes = set(points) - _gaps(points, lattice, dice)
        if max(pegs + 1, min(1.5 * pegs + 6, 0.7 * most[0] * most[1])) <= len(holes) <= 2.2 * pegs + 14:
            board = board_of(holes, lattice)
            is_joined = len(flood(0, board.adjacent.__getitem__)) == len(holes)
            if is_joined and board.height <= most[0] and board.width <= most[1]:
                return board
    return None


def _inside(outline: Silhouette, lattice: str, height: int, width: int) -> dict[Hole, Point]:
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
    """Grows joined shapes of pegs on one board, each its own image in `mirror`. Holes are indices."""

    def __init__(self, board: Board, dice: Dice, is_loose: bool) -> None:
        """In a loose shape, pegs are also joined if they only touch at a corner."""
        self._board, self._dice, self.mirror = board, dice, dice.choose(mirrors_of(board))
        points = board.points or ()
        reach = 1.8 if is_loose else 1.01
        self._near = [{i for i, other in enumerate(points) if 0 < dist(at, other) < reach} for at in points]
        # Places are whole numbers from the board's middle, so that every machine makes the same choices.
        middle = [(min(axis) + max(axis)) / 2 for axis in zip(*points, strict=True)]
        self._places = [
            complex(round(100 * (x - middle[0])), round(100 * (y - middle[1]))) for x, y in points
        ]
        by_distance = sorted(range(len(points)), key=lambda hole: self._off_centre({hole}))
        self._central = by_distance[: 2 + len(points) // 3]

    def starts(self, pegs: int, count: int, must_balance: bool) -> Iterator[Position]:
        """Up to `count` starts, which may repeat. Half of them try for a second symmetry."""
        others = self.mirror, self._dice.choose(self._board.symmetries())
        orbits = [self._orbits(other) for other in others]
        for _ in range(count):
            shape = self._grown(pegs, self._dice.choose(orbits))
            if shape and not (must_balance and self._off_centre(shape) > (MOST_OFF_CENTRE * pegs) ** 2):
                yield frozenset(self._board.holes[hole] for hole in shape)

    def _orbits(self, other: Symmetry) -> list[set[int]]:
        """Each hole with its images."""
        return [set(flood(hole, lambda at: (self.mirror[at], other[at]))) for hole in range(len(other))]

    def _grown(self, pegs: int, orbits: list[set[int]]) -> set[int] | None:
        """Adds a hole and its images at a time, from near the middle. None if that does not work out."""
        shape = set(orbits[self._dice.choose(self._central)])
        while len(shape) < pegs:
            beside = sorted({hole for at in shape for hole in self._near[at]} - shape)
            if not (fitting := [orbits[hole] for hole in beside if len(shape) + len(orbits[hole]) <= pegs]):
                return None
            shape |= self._dice.choose(fitting)
        joined = flood(min(shape), lambda at: self._near[at] & shape)
        return shape if len(joined) == len(shape) == pegs else None

    def _off_centre(self, shape: set[int]) -> float:
        """The square of the distance from the pegs' mean place to the middle, times the pegs squared."""
        total = sum(self._places[hole] for hole in shape)
        return (total * total.conjugate()).real
