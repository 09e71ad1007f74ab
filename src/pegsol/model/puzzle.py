"""A puzzle, and the plain rules that every answer is checked by."""

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any

from pegsol.model.board import DIRECTIONS, Board
from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.goal import Goal, goal_of
from pegsol.model.holes import Hole, Position
from pegsol.model.jump import Jump
from pegsol.model.value import Value

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

FORMAT = 1  # the version of everything that `to_dict` writes


class Puzzle(Value):
    """A board, the pegs on it, and a goal. `pegsol.load` makes one."""

    board: Board
    pegs: Position
    goal: Position | None  # as users see it: None is one peg, anywhere. Our own code asks `goal_rule`
    # Where it came from. These do not count when puzzles are compared.
    notes: tuple[str, ...] = ()  # what was guessed in reading it
    pddl_names: tuple[str, ...] = ()
    goal_is_default: bool = False  # it came with the board's name, and so goes with another start
    pddl_domain: str | None = None

    def _key(self) -> tuple[Any, ...]:
        return self.board, self.pegs, self.goal

    @property
    def holes(self) -> tuple[Hole, ...]:
        """Every hole, full or empty, in reading order."""
        return self.board.holes

    @property
    def lattice(self) -> str:
        return self.board.lattice

    @property
    def goal_rule(self) -> Goal:
        return goal_of(self.goal)

    @property
    def is_solved(self) -> bool:
        return self.goal_rule.is_met(self.pegs)

    def legal_jumps(self) -> list[Jump]:
        pegs = self.pegs
        return [j for j in self.board.jumps if j.source in pegs and j.over in pegs and j.target not in pegs]

    def apply(self, jump: Jump | str | tuple[Hole | str | int, Hole | str | int]) -> "Puzzle":
        """The puzzle after a jump: a `Jump`, `"d2-d4"`, or a pair of holes. Raises `IllegalJump`."""
        if not isinstance(jump, Jump):
            ends = jump.split("-") if isinstance(jump, str) else jump
            if not isinstance(ends, list | tuple) or len(ends) != 2:
                raise PuzzleError(f"a jump names two holes, as d2-d4 does, not {quoted(jump)}")
            jump = self.board.jump(*map(self.board.place, ends))
        return replay(self, [jump])

    def to_dict(self) -> dict[str, Any]:
        goal = self.goal_rule.written(self.board)
        return {"format": FORMAT, "board": self.board.plain(self.pegs), "lattice": self.lattice, "goal": goal}

    def to_array(self) -> "NDArray[np.bool_]":
        """A boolean for each of `holes`: whether it has a peg. `with_pegs` is the way back."""
        import numpy as np

        return np.array([hole in self.pegs for hole in self.holes])

    def with_pegs(self, position: "ArrayLike") -> "Puzzle":
        """The same board and goal with another position: a row of booleans, or a packed one."""
        from pegsol.model.arrays import pegs_of

        return self._replace(pegs=pegs_of(self.board, position), notes=(), goal_is_default=False)

    def jump_table(self) -> "NDArray[np.intp]":
        """A row for each jump on the board: its source, over and target, as indices into `holes`."""
        from pegsol.model.arrays import jump_table

        return jump_table(self.board)

    def legal_mask(self, positions: "ArrayLike") -> "NDArray[np.bool_]":
        """For each position, as booleans or packed: which rows of `jump_table()` are legal in it."""
        from pegsol.model.arrays import legal_mask

        return legal_mask(self.board, positions)

    def tatham_id(self) -> str:
        """The game ID for Simon Tatham's Pegs. It holds no goal."""
        if self.lattice != "square":
            raise PuzzleError(f"a Pegs game ID cannot hold the {self.lattice} lattice")
        if not 2 <= len(self.pegs) < len(self.holes):
            raise PuzzleError("Pegs takes only a game ID with two pegs or more, and an empty hole")
        cells = "".join(self.board.plain(self.pegs)).translate(str.maketrans("o.#", "PHO"))
        return f"{self.board.width}x{self.board.height}:{cells}"

    def save(self, path: "str | PathLike[str]", *, notation: str | None = None) -> None:
        """Write a picture: .svg, .gif or .html. `notation` is "letters", "numbers" or "directions"."""
        from pegsol.showing.saving import save

        save(self, path, notation)

    def _repr_svg_(self) -> str:
        from pegsol.showing.svg import puzzle_svg

        return puzzle_svg(self)

    def __str__(self) -> str:
        return "\n".join(self.board.plain(self.pegs))

    def __repr__(self) -> str:
        return "pegsol.load({board!r}, goal={goal!r}, lattice={lattice!r})".format(**self.to_dict())


def replay(puzzle: Puzzle, jumps: Iterable[Jump]) -> Puzzle:
    """The puzzle after `jumps`, each checked against the rules."""
    holes, steps = puzzle.board.index, DIRECTIONS[puzzle.board.lattice]
    pegs = set(puzzle.pegs)
    for source, over, target, _ in jumps:
        (r0, c0), (r1, c1), (r2, c2) = source, over, target
        in_line = r0 + r2 == 2 * r1 and c0 + c2 == 2 * c1 and (r1 - r0, c1 - c0) in steps
        if not (in_line and source in pegs and over in pegs and target in holes and target not in pegs):
            raise puzzle.board.illegal(source, target, _why_illegal(puzzle.board, pegs, source, target))
        pegs.remove(source)
        pegs.remove(over)
        pegs.add(target)
    return puzzle._replace(pegs=frozenset(pegs), notes=())


def _why_illegal(board: Board, pegs: set[Hole], source: Hole, target: Hole) -> str:
    jump = board.jump(source, target)
    if jump.source not in pegs:
        return f"there is no peg in {board.name(jump.source)}"
    if jump.over not in pegs:
        return f"there is no peg in {board.name(jump.over)} to jump over"
    if jump.target in pegs:
        return f"{board.name(jump.target)} is not empty"
    return f"the hole between them is {board.name(jump.over)}"
