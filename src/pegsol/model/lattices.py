"""The lattices, with their directions, turns and reflections; and a board whose holes lie on one.

On such a board, a hole is its (row, column).
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Any, ClassVar, Literal

from pegsol.model.board import Board, Marks, Point, Symmetry, check_hole_count
from pegsol.model.errors import PuzzleError, choice, is_integer, listed, quoted
from pegsol.model.grid import Grid
from pegsol.model.holes import CENTRE, Hole, Jump, Jumps, hole_name, parse_hole

LatticeName = Literal["square", "diagonal", "triangular", "mirrored-triangular", "hoppers"]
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
JUMP_WORDS = {
    "square": "across and down",
    "diagonal": "diagonally too",
    "triangular": "as on a triangle",
    "mirrored-triangular": "as on a mirrored triangle",
    "hoppers": "from pad to pad",
}
LATTICES = [name for name in DIRECTIONS if name != "hoppers"]  # the lattices that allow any shape of board
HOPPERS = tuple((row, column) for row in range(5) for column in range(row % 2, 5, 2))  # that lattice's holes

# As drawn: the (x, y) from a hole to the hole in the next row of its column. Other lattices have (0, 1).
_ROW_STEPS = {"triangular": (-0.5, 0.8660254), "mirrored-triangular": (0.5, 0.8660254)}
ALPHABET = "abcdefghijklmnopqrstuvwxyz"
_TRIANGLE_OF_15 = tuple((row, column) for row in range(5) for column in range(row + 1))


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


class LatticeBoard(Board):
    """The holes are in reading order. Row 0 and column 0 each have at least one hole."""

    _grid: ClassVar[Grid]  # each board has its own, but it is no field

    def __init__(self, holes: tuple[Hole, ...], lattice: str) -> None:
        lattice = choice(lattice, DIRECTIONS, "lattice")
        if not holes:
            raise PuzzleError("the board has no holes")
        check_hole_count(len(holes))
        if lattice == "hoppers" and holes != HOPPERS:
            raise PuzzleError("the hoppers lattice has just the 13 pads of the board named hoppers")
        self.__dict__.update(holes=holes, lattice=lattice, _grid=Grid(holes, DIRECTIONS[lattice]))

    def _key(self) -> tuple[Any, ...]:
        return self.holes, self.lattice

    def __hash__(self) -> int:
        return hash(self._grid.lines)  # bytes keep their hash, where a tuple works it out every time

    @property
    def places(self) -> tuple[Hole, ...]:
        return self.holes

    @property
    def height(self) -> int:
        return self.holes[-1][0] + 1

    @cached_property
    def width(self) -> int:
        return max(column for _, column in self.holes) + 1

    @property
    def row_step(self) -> Point:
        return _ROW_STEPS.get(self.lattice, (0, 1))

    @property
    def points(self) -> tuple[Point, ...]:
        across, down = self.row_step
        return tuple((column + across * row, down * row) for row, column in self.holes)

    @property
    def touching(self) -> bytes:
        return self._grid.touching

    @property
    def packed_lines(self) -> bytes:
        return self._grid.lines

    def indices(self, holes: Iterable[Hole]) -> bytes:
        return self._grid.indices(holes)

    def along_lines(self, jumps: Jumps) -> bytes | None:
        return self._grid.along_lines(jumps)

    @cached_property
    def peg_types(self) -> list[int]:
        return [row % 2 * 2 + column % 2 for row, column in self.holes]

    def jumps_at(self, numbers: Iterable[int]) -> Jumps:
        return self._grid.jumps_at(numbers, Jump)

    def _rank(self, jump: Jump) -> tuple[int, ...]:
        return self.index[jump.source], list(DIRECTIONS[self.lattice].values()).index(jump.direction)

    def symmetries(self) -> tuple[Symmetry, ...]:
        return symmetries_of(self.holes, self.lattice)

    def least_image(self, marks: Marks) -> tuple[Board, dict[Hole, Hole]]:
        images = map(list, turned(self.holes, lattice_maps(self.lattice)))
        least = min(images, key=lambda image: sorted(zip(image, marks, strict=True)))
        holes = tuple(sorted(least))
        board = self if holes == self.holes else LatticeBoard(holes, self.lattice)
        return board, dict(zip(self.holes, least, strict=True))

    @property
    def usual_notation(self) -> str:
        """Players of the triangle of 15 number its holes. Other boards go by letter and row."""
        return "numbers" if self.lattice == "triangular" and self.holes == _TRIANGLE_OF_15 else "letters"

    @property
    def letters(self) -> str:
        """Some players letter a triangular board's holes in reading order. Other boards have no letters."""
        has_letters = self.lattice.endswith("triangular") and len(self.holes) <= len(ALPHABET)
        return ALPHABET[: len(self.holes)] if has_letters else ""

    def key(self, hole: Hole) -> str:
        return hole_name(hole)

    def name(self, hole: Hole) -> str:
        is_numbered = self.usual_notation == "numbers" and hole in self.index
        return str(self.index[hole] + 1) if is_numbered else hole_name(hole)

    def place(self, value: object, role: str = "hole") -> Hole:
        """The value is a name such as "d4", a (row, column), a number from 1, a letter, or "centre"."""
        if (hole := parse_hole(value)) is not None:
            return hole
        word = value.strip().lower().removeprefix("the ") if isinstance(value, str) else ""
        if word in CENTRE:
            return self._centre()
        if len(word) == 1 and word.isalpha() and self.letters:
            if word not in self.letters:
                last = self.letters[-1].upper()
                raise PuzzleError(f"there is no hole {quoted(value)}: the letters run from A to {last}")
            return self.holes[self.letters.index(word)]
        number: Any = int(word) if word.isascii() and word.isdigit() and len(word) < 9 else value
        if not is_integer(number):
            forms = "a name such as d4, a number, centre, or (row, column)"
            raise PuzzleError(f"the {role} must be {forms}, not {quoted(value)}")
        if not 1 <= (number := int(number)) <= len(self.holes):
            raise PuzzleError(f"there is no hole {quoted(number)}: they run from 1 to {len(self.holes)}")
        return self.holes[number - 1]

    def _centre(self) -> Hole:
        """The hole nearest to the centre of mass."""
        points = [complex(*point) for point in self.points]
        centre = sum(points) / len(points)
        distances = [abs(point - centre) for point in points]
        tie = min(distances) + 1e-4  # allows for rounding
        nearest = [hole for hole, distance in zip(self.holes, distances, strict=True) if distance < tie]
        if len(nearest) > 1:
            raise PuzzleError(f"the board has no one centre: choose {listed(list(map(self.name, nearest)))}")
        return nearest[0]

    def jump(self, source: Hole, target: Hole, over: Hole = None) -> Jump:
        for hole in (source, target):
            if hole not in self.index:
                raise self.illegal(source, target, f"{hole_name(hole)} is off the board")
        for (dr, dc), direction in DIRECTIONS[self.lattice].items():
            if target == (source[0] + 2 * dr, source[1] + 2 * dc):
                over = source[0] + dr, source[1] + dc
                if over not in self.index:
                    raise self.illegal(source, target, f"there is no hole at {hole_name(over)}")
                return Jump(source, over, target, direction)
        raise self.illegal(
            source, target, f"they are not two holes apart, where pegs jump {JUMP_WORDS[self.lattice]}"
        )

    def read_jump(self, jump: object) -> Jump:
        ends = jump.split("-") if isinstance(jump, str) else jump
        if not isinstance(ends, list | tuple) or len(ends) != 2:
            raise PuzzleError(f"a jump names two holes, as d2-d4 does, not {quoted(jump)}")
        return self.jump(*map(self.place, ends))

    def plain(self, pegs: Collection[Hole]) -> list[str]:
        """Rows of equal length, with `o` for a peg, `.` for an empty hole and `#` for no hole."""
        grid = [["#"] * self.width for _ in range(self.height)]
        for hole in self.holes:
            grid[hole[0]][hole[1]] = "o" if hole in pegs else "."
        return ["".join(row) for row in grid]

    def written(self, pegs: Collection[Hole]) -> dict[str, Any]:
        return {"board": self.plain(pegs), "lattice": self.lattice}

    def written_position(self, pegs: Collection[Hole]) -> Any:
        return hole_name(*pegs) if len(pegs) == 1 else self.plain(pegs)

    def written_weights(self, weights: Iterable[int]) -> list[Any]:
        """Rows, with None where there is no hole."""
        weight = dict(zip(self.holes, weights, strict=True))
        return [[weight.get((r, c)) for c in range(self.width)] for r in range(self.height)]

    def read_weights(self, written: Any) -> tuple[Any, ...]:
        return tuple(written[row][column] for row, column in self.holes)
