"""A board: its holes, and the lattice that says which of them lie in a line."""

from collections.abc import Callable, Collection
from functools import cached_property

from pegsol.model.errors import IllegalJump, PuzzleError, quoted
from pegsol.model.holes import Hole, hole_name, parse_hole
from pegsol.model.jump import Jump
from pegsol.model.value import Value

MAX_HOLES = 128

_SQUARE = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}
_DIAGONALS = {(-1, -1): "up-left", (-1, 1): "up-right", (1, -1): "down-left", (1, 1): "down-right"}
# A triangular board is stored left-aligned and drawn centred, so its columns run down and to the left.
_TRIANGULAR = {
    (-1, -1): "up-left",
    (-1, 0): "up-right",
    (1, 0): "down-left",
    (1, 1): "down-right",
    (0, -1): "left",
    (0, 1): "right",
}
# For each lattice, the (row, column) steps to a hole's neighbours, and what each direction is called.
DIRECTIONS: dict[str, dict[tuple[int, int], str]] = {
    "square": _SQUARE,
    "diagonal": _SQUARE | _DIAGONALS,
    "triangular": _TRIANGULAR,
}


class Board(Value):
    holes: tuple[Hole, ...]  # in reading order; row 0 and column 0 each hold one
    lattice: str

    def __init__(self, holes: tuple[Hole, ...], lattice: str) -> None:
        if not isinstance(lattice, str) or lattice not in DIRECTIONS:
            raise PuzzleError(f"unknown lattice {quoted(lattice)}: choose square, diagonal or triangular")
        if not holes:
            raise PuzzleError("the board has no holes")
        if len(holes) > MAX_HOLES:
            raise PuzzleError(f"the board has {len(holes)} holes, and the limit is {MAX_HOLES}")
        super().__init__(holes, lattice)

    @cached_property
    def hole_set(self) -> frozenset[Hole]:
        return frozenset(self.holes)

    @property
    def height(self) -> int:
        return self.holes[-1][0] + 1

    @cached_property
    def width(self) -> int:
        return max(column for _, column in self.holes) + 1

    @cached_property
    def jumps(self) -> tuple[Jump, ...]:
        """Every jump that some position allows."""
        return tuple(
            Jump((r, c), (r + dr, c + dc), (r + 2 * dr, c + 2 * dc), direction)
            for r, c in self.holes
            for (dr, dc), direction in DIRECTIONS[self.lattice].items()
            if (r + dr, c + dc) in self.hole_set and (r + 2 * dr, c + 2 * dc) in self.hole_set
        )

    def hole(self, value: object, role: str = "hole") -> Hole:
        """The hole of this board that `value` names."""
        hole = parse_hole(value, role)
        if hole not in self.hole_set:
            raise PuzzleError(f"the {role} {hole_name(hole)} is off the board")
        return hole

    def jump(self, source: Hole, target: Hole) -> Jump:
        """The jump between two holes, wherever the pegs are."""
        name = f"{hole_name(source)}-{hole_name(target)}"
        for hole in (source, target):
            if hole not in self.hole_set:
                raise IllegalJump(f"{name} is illegal: {hole_name(hole)} is off the board")
        for (dr, dc), direction in DIRECTIONS[self.lattice].items():
            if target == (source[0] + 2 * dr, source[1] + 2 * dc):
                over = source[0] + dr, source[1] + dc
                if over not in self.hole_set:
                    raise IllegalJump(f"{name} is illegal: there is no hole at {hole_name(over)}")
                return Jump(source, over, target, direction)
        raise IllegalJump(f"{name} is illegal: they are not two holes apart on the {self.lattice} lattice")

    def rows(self, symbol: Callable[[Hole], str]) -> list[str]:
        """The board as rows of equal length, with `#` where there is no hole."""
        grid = [["#"] * self.width for _ in range(self.height)]
        for hole in self.holes:
            grid[hole[0]][hole[1]] = symbol(hole)
        return ["".join(row) for row in grid]

    def plain(self, pegs: Collection[Hole]) -> list[str]:
        """A position in the plain form."""
        return self.rows(lambda hole: "o" if hole in pegs else ".")
