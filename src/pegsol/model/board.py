"""What every board has: its holes, the lines of three holes that pegs jump along, and ways to write them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, TypeVar, get_args

from pegsol.model.errors import IllegalJump, PuzzleError, choice, is_integer, listed
from pegsol.model.holes import Hole, Jump, Jumps, Position, as_json, column_name, hole_name
from pegsol.model.value import Value

MAX_HOLES = 128  # the core keeps a position in at most 128 bits

Line = tuple[int, int, int]  # indices into a board's holes, with the middle one second
Symmetry = tuple[int, ...]  # for each of a board's holes, the index of its image
Point = tuple[float, float]  # (x, y), with y running down
Marks = Sequence[tuple[bool, ...]]  # facts about each hole, such as "has a peg", that turn with the board
Place = TypeVar("Place")

NotationName = Literal["letters", "numbers", "directions"]
NOTATIONS = get_args(NotationName)


def check_hole_count(count: int) -> None:
    if count > MAX_HOLES:
        raise PuzzleError(f"the board has {count:,} holes, and the limit is {MAX_HOLES}")


def flood(start: Place, neighbours: Callable[[Place], Iterable[Place]]) -> dict[Place, int]:
    """The flood fill: every place that can be reached from `start`, with its distance in steps."""
    distances, queue = {start: 0}, [start]
    for place in queue:
        for neighbour in neighbours(place):
            if neighbour not in distances:
                distances[neighbour] = distances[place] + 1
                queue.append(neighbour)
    return distances


class Board(Value, ABC):
    """A `LatticeBoard` has its holes in rows and columns. A `LineBoard` has any lines, between labels.

    The methods here need only the lines. `LatticeBoard` overrides those for which rows and columns say more.
    """

    holes: tuple[Hole, ...]
    lattice: str  # a key of DIRECTIONS, or "lines"

    # The rules.

    @property
    @abstractmethod
    def packed_lines(self) -> bytes:
        """The indices of three holes for each line, as the core takes them."""

    @cached_property
    def lines(self) -> list[Line]:
        """Each line once. Pegs jump along a line both ways."""
        packed = self.packed_lines
        return list(zip(packed[0::3], packed[1::3], packed[2::3], strict=True))

    def indices(self, holes: Iterable[Hole]) -> bytes:
        return bytes(map(self.index.__getitem__, holes))

    @abstractmethod
    def along_lines(self, jumps: Jumps) -> bytes | None:
        """The indices of each jump's three holes, or None unless every jump runs along a line."""

    @abstractmethod
    def jumps_at(self, numbers: Iterable[int]) -> Jumps:
        """Jumps from the core's numbers: jump 2n runs backwards along line n, and jump 2n + 1 forwards."""

    @abstractmethod
    def jump(self, source: Hole, target: Hole, over: Hole = None) -> Jump:
        """The jump between two holes, wherever the pegs are. Only a `LineBoard` may need `over`."""

    def illegal(self, source: Hole, target: Hole, why: str) -> IllegalJump:
        error = IllegalJump(f"{self.name(source)}-{self.name(target)} is illegal: {why}")
        error._why = why
        return error

    @cached_property
    def jumps(self) -> Jumps:
        """Every jump that some position allows, in the order in which users see them."""
        return tuple(sorted(self.jumps_at(range(2 * len(self.lines))), key=self._rank))

    def _rank(self, jump: Jump) -> tuple[int, ...]:
        return self.index[jump.source], self.index[jump.target], self.index[jump.over]

    @cached_property
    def index(self) -> dict[Hole, int]:
        return dict(zip(self.holes, range(len(self.holes)), strict=True))

    def in_order(self, holes: Iterable[Hole]) -> list[Hole]:
        return sorted(holes, key=self.index.__getitem__)

    @cached_property
    def ranges(self) -> dict[Hole, Position]:
        """For each hole, where a peg from that hole could ever stand, if it found pegs to jump over."""
        landings: dict[Hole, list[Hole]] = {hole: [] for hole in self.holes}
        for jump in self.jumps:
            landings[jump.source].append(jump.target)
        ranges: dict[Hole, Position] = {}
        for hole in self.holes:
            if hole not in ranges:
                reached = frozenset(flood(hole, landings.__getitem__))
                ranges |= dict.fromkeys(reached, reached)
        return ranges

    @cached_property
    def adjacent(self) -> list[set[int]]:
        """For each hole, the indices of the holes that are next to it on a line."""
        near = [set[int]() for _ in self.holes]
        for first, middle, end in self.lines:
            near[middle] |= {first, end}
            near[first].add(middle)
            near[end].add(middle)
        return near

    # The shape, which guides the searches and the pictures.

    @property
    @abstractmethod
    def points(self) -> tuple[Point, ...] | None:
        """Where each hole is drawn, if the board says."""

    @property
    def places(self) -> tuple[Hole, ...]:
        """Each hole's row and column, from which the core chooses its bit. By default, one long column."""
        return tuple((row, 0) for row in range(len(self.holes)))

    @property
    def row_step(self) -> Point:
        """As drawn, the (x, y) from a hole to the hole below it. (0, 0) says that rows have no distance."""
        return 0, 0

    @property
    def touching(self) -> bytes:
        """The indices of two holes for each pair of neighbours."""
        return bytes(hole for first, middle, end in self.lines for hole in (first, middle, middle, end))

    @cached_property
    def peg_types(self) -> list[int]:
        """For each hole, a number below 4 that is the same wherever a peg from there may jump."""
        return [min(map(self.index.__getitem__, self.ranges[hole])) % 4 for hole in self.holes]

    def symmetries(self) -> tuple[Symmetry, ...]:
        """The turns and reflections that map the board onto itself, the identity first."""
        return (tuple(range(len(self.holes))),)

    def least_image(self, marks: Marks) -> tuple["Board", dict[Hole, Hole]]:
        """The turn or reflection of a marked board that sorts first, and each hole's image in it."""
        return self, {hole: hole for hole in self.holes}

    # Names and written forms.

    @property
    def usual_notation(self) -> str:
        """How this board's players name holes: by "letters", by "numbers", or by the holes' own "labels"."""
        return "labels"

    @abstractmethod
    def key(self, hole: Hole) -> str:
        """What JSON and the page call a hole."""

    def name(self, hole: Hole) -> str:
        """What messages call a hole."""
        return self.key(hole)

    def word(self, hole: Hole) -> str:
        """A hole's key, quoted if it could not otherwise stand in a string beside other holes."""
        return self.key(hole)

    @abstractmethod
    def place(self, value: object, role: str = "hole") -> Hole:
        """The hole that a user's `value` names. It may be off the board. Errors call the value the `role`."""

    def hole(self, value: object, role: str = "hole") -> Hole:
        """As `place`, but the hole must be on the board."""
        hole = self.place(value, role)
        if hole not in self.index:
            raise PuzzleError(f"the {role} {hole_name(hole)} is off the board")
        return hole

    def table_jump(self, row: Any) -> Jump | None:
        """The jump for a row of `jump_table()`, or None. A list is no row: its numbers count from 1."""
        if getattr(row, "shape", None) != (3,) or not all(map(is_integer, row)):
            return None
        for jump in self.jumps:
            if [self.index[hole] for hole in jump[:3]] == list(row):
                return jump
        raise PuzzleError(f"{list(map(int, row))} is not a row of this board's jump_table()")

    @abstractmethod
    def read_jump(self, jump: object) -> Jump:
        """The jump that a string such as "d2-d4", or a list of holes, stands for."""

    @abstractmethod
    def plain(self, pegs: Collection[Hole]) -> list[str]:
        """A position as lines of text."""

    @abstractmethod
    def written(self, pegs: Collection[Hole]) -> dict[str, Any]:
        """The board and a position, as the JSON keys that `load` takes."""

    def written_position(self, pegs: Collection[Hole]) -> Any:
        """A position as the JSON value that `load` takes for a goal."""
        return self.written_holes(pegs)

    def written_holes(self, holes: Iterable[Hole]) -> list[Any]:
        """Holes as a list in JSON, in the board's order."""
        return list(map(as_json, self.in_order(holes)))

    def written_hole(self, hole: Hole) -> Any:
        """A hole as the JSON value that `load` takes for the kept peg."""
        return self.key(hole)

    def written_weights(self, weights: Iterable[int]) -> list[Any]:
        """A weight for each hole, as a proof's JSON holds them."""
        return list(weights)

    def read_weights(self, written: Any) -> tuple[Any, ...]:
        """The reverse of `written_weights`."""
        return tuple(written[i] for i in range(len(self.holes)))


class Notation:
    """How one board's holes are named, both along the axes of its picture and in text."""

    def __init__(self, board: Board, kind: str | None = None) -> None:
        self.board = board
        self.kind = board.usual_notation if kind is None else choice(kind, NOTATIONS, "notation")
        if kind is not None and board.usual_notation == "labels":
            raise PuzzleError("a board of lines takes no notation: its holes keep their labels")

    def row(self, row: int) -> str:
        return str(row + 1 if self.kind == "letters" else row)

    def column(self, column: int) -> str:
        return column_name(column) if self.kind == "letters" else str(column)

    def hole(self, hole: Hole) -> str:
        """`d2`; or `5`, counting from 1 in reading order; or `(1,3)`, the row and the column from 0."""
        if self.kind == "labels":
            return self.board.word(hole)
        if self.kind == "numbers":
            return str(self.board.index[hole] + 1)
        return hole_name(hole) if self.kind == "letters" else f"({hole[0]},{hole[1]})"

    def holes(self, holes: Sequence[Hole]) -> str:
        return listed(list(map(self.hole, holes)))

    def move(self, jumps: Sequence[Jump]) -> str:
        """`d2-d4-f4`, or `5-17-19`, or `1,3 down right`."""
        if self.kind == "directions":
            return " ".join([self.hole(jumps[0].source).strip("()"), *(jump.direction for jump in jumps)])
        return self.hole(jumps[0].source) + "".join([jump._onward(self.hole) for jump in jumps])
