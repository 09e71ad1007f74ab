"""A puzzle, and the plain rules that every answer is checked by."""

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any

from pegsol.model.board import Board, NotationName
from pegsol.model.errors import IllegalJump, PuzzleError, choice
from pegsol.model.goal import Goal
from pegsol.model.grid import make_jumps
from pegsol.model.holes import Hole, Jump, Jumps, Position
from pegsol.model.value import Value

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from pegsol.showing.saving import Drawing

VERSION = "2.0.0"  # of pegsol
FORMAT = 1  # the version of what `to_dict` writes
VARIANT_FORMAT = 2  # written only where a reader of format 1 would get the puzzle or the answer wrong
CASES_FORMAT = 3  # written only for a result that has a proof by cases
CLASSIC_LATTICES = ("square", "diagonal", "triangular")  # the only ones that format 1 can hold


class Drawn:
    """A value that draws itself. Jupyter shows its picture."""

    def _picture(self, notation: str | None) -> "Drawing":
        raise NotImplementedError

    def to_svg(self, *, notation: NotationName | None = None) -> str:
        """The picture, as the text of an SVG file."""
        from pegsol.showing.saving import svg_of

        return svg_of(self._picture(notation))

    def save(self, path: str | PathLike[str], *, notation: NotationName | None = None) -> None:
        """Write the picture as .svg, .png or .html. A puzzle, a solution and a proof can also be a .gif."""
        from pegsol.showing.saving import save

        puzzle: Any = getattr(self, "puzzle", self)
        save(self._picture(notation), path, puzzle._origin.files)

    def _repr_svg_(self) -> str:
        return self.to_svg()


class Origin(Value):
    """Where a puzzle came from. It does not count when puzzles are compared."""

    goal_is_default: bool = False  # the user did not ask for this goal, so another start drops it
    lattice_is_default: bool = False  # it is from an image or a free text, and nobody named its lattice
    misleading: str = ""  # a pattern for the ways to write a hole that would go against its picture's labels
    files: tuple[str, ...] = ()  # the files that it was read from, which its pictures must not replace
    title: str = ""  # the line above its picture
    pddl_names: tuple[str, ...] = ()  # each hole's name in the PDDL problem
    pddl_domain: str = "pegsolitaire-sequential"


class Puzzle(Value, Drawn):
    """A board, the pegs on it, and a goal. `pegsol.load` makes one."""

    board: Board
    pegs: Position
    goal: Goal
    keep: Hole | None = None  # the hole of the peg that must never be jumped over
    notes: tuple[str, ...] = ()  # how the puzzle was read. They do not count when puzzles are compared
    _origin: Origin = Origin()

    def _key(self) -> tuple[Any, ...]:
        return self.board, self.pegs, self.goal, self.keep

    @property
    def holes(self) -> tuple[Hole, ...]:
        """Every hole, full or empty, in reading order."""
        return self.board.holes

    @property
    def lattice(self) -> str:
        return self.board.lattice

    @property
    def format(self) -> int:
        is_classic = self.lattice in CLASSIC_LATTICES and self.goal.is_classic and self.keep is None
        return FORMAT if is_classic else VARIANT_FORMAT

    @property
    def is_solved(self) -> bool:
        return self.goal.is_met(self.pegs)

    def legal_jumps(self) -> list[Jump]:
        pegs, prey = self.pegs, self.pegs - {self.keep}
        return [j for j in self.board.jumps if j.source in pegs and j.over in prey and j.target not in pegs]

    def apply(self, jump: "Jump | str | tuple[Hole | str | int, ...] | NDArray[np.intp]") -> "Puzzle":
        """The puzzle after a jump. Raises `IllegalJump`.

        jump: a `Jump`, `"d2-d4"`, a pair of holes, or a row of `jump_table()`.
        """
        if not isinstance(jump, Jump):
            jump = self.board.table_jump(jump) or self.board.read_jump(jump)
        return replay(self, [jump])

    def symmetries(self, keeping: str = "puzzle") -> tuple[dict[Hole, Hole], ...]:
        """The turns and reflections that change nothing, each as a dict from a hole to its image.

        keeping: the whole "puzzle", the board and its "goal", or the "board" alone. The identity is first.
        """
        parts = {"puzzle": [self.goal.holes, self.pegs], "goal": [self.goal.holes], "board": []}
        if self.keep is not None:
            parts["puzzle"].append(frozenset([self.keep]))
        kept, holes = parts[choice(keeping, parts, "thing to keep")], self.holes
        every = ({holes[i]: holes[j] for i, j in enumerate(each)} for each in self.board.symmetries())
        return tuple(image for image in every if all(image[hole] in part for part in kept for hole in part))

    def canonical(self) -> "Puzzle":
        """A standard turn or reflection of the whole puzzle. A puzzle and its images all give the same."""
        goal, kept = self.goal, self.keep
        marks = [(hole in self.pegs, hole in goal.holes, hole == kept) for hole in self.holes]
        board, image = self.board.least_image(marks)
        pegs, ends = (frozenset(map(image.__getitem__, holes)) for holes in (self.pegs, goal.holes))
        return Puzzle(board, pegs, goal._replace(holes=ends), keep=None if kept is None else image[kept])

    def to_dict(self) -> dict[str, Any]:
        goal = self.goal.written(self.board)
        keep = {} if self.keep is None else {"keep": self.board.written_hole(self.keep)}
        return {"format": self.format, **self.board.written(self.pegs), "goal": goal, **keep}

    def to_array(self) -> "NDArray[np.bool_]":
        """A boolean for each of `holes`: whether it has a peg. `with_pegs` is the reverse."""
        import numpy as np

        return np.array([hole in self.pegs for hole in self.holes])

    def with_pegs(self, position: "ArrayLike") -> "Puzzle":
        """This puzzle with another position: a boolean for each hole, or an integer's bits."""
        from pegsol.model.arrays import pegs_of

        pegs = pegs_of(self.board, position)
        if self.keep is not None and self.keep not in pegs:
            raise PuzzleError(f"the position has no peg in {self.board.name(self.keep)} to keep")
        return with_origin(self._replace(pegs=pegs, notes=()), goal_is_default=False)

    def jump_table(self) -> "NDArray[np.intp]":
        """A row for each jump on the board: its source, over and target, as indices into `holes`."""
        from pegsol.model.arrays import jump_table

        return jump_table(self.board)

    def legal_mask(self, positions: "ArrayLike") -> "NDArray[np.bool_]":
        """For each position, as booleans or packed: which rows of `jump_table()` are legal in it."""
        from pegsol.model.arrays import legal_mask

        refuse_keep(self, "an array of positions")
        return legal_mask(self.board, positions)

    def tatham_id(self) -> str:
        """The game ID for Simon Tatham's Pegs. It holds no goal."""
        refuse_keep(self, "a Pegs game ID")
        if self.lattice != "square":
            raise PuzzleError(f"a Pegs game ID cannot hold the {self.lattice} lattice")
        if not 2 <= len(self.pegs) < len(self.holes):
            raise PuzzleError("Pegs takes only a game ID with two pegs or more, and an empty hole")
        rows = self.board.plain(self.pegs)
        return f"{len(rows[0])}x{len(rows)}:" + "".join(rows).translate(str.maketrans("o.#", "PHO"))

    def _picture(self, notation: str | None) -> "Drawing":
        from pegsol.showing.pictures import Playback

        return Playback(self, notation)

    def __str__(self) -> str:
        return "\n".join(self.board.plain(self.pegs))

    def __repr__(self) -> str:
        written = self.to_dict()
        if written.keys() != {"format", "board", "goal", "lattice"}:
            return f"pegsol.load({written!r})"
        return "pegsol.load({board!r}, goal={goal!r}, lattice={lattice!r})".format(**written)


def with_origin(puzzle: Puzzle, **changes: Any) -> Puzzle:
    return puzzle._replace(_origin=puzzle._origin._replace(**changes))


def refuse_keep(puzzle: Puzzle, what: str) -> None:
    if puzzle.keep is not None:
        remedy = "--keep none takes that rule away"
        raise PuzzleError(f"{what} cannot tell the kept peg from the others: {remedy}")


def replay(puzzle: Puzzle, jumps: Iterable[Jump]) -> Puzzle:
    """The puzzle after `jumps`, each checked against the rules."""
    board, jumps = puzzle.board, tuple(jumps)
    kept = -1 if puzzle.keep is None else board.index[puzzle.keep]
    indices = board.along_lines(jumps)
    if indices is not None and (after := make_jumps(board.indices(puzzle.pegs), indices, kept)):
        pegs, keep = map(board.holes.__getitem__, after[0]), None if kept < 0 else board.holes[after[1]]
        return puzzle._replace(pegs=frozenset(pegs), notes=(), keep=keep)
    for jump in jumps[:-1]:  # to find the first illegal jump, make them one at a time
        puzzle = replay(puzzle, [jump])
    source, over, target, _ = jumps[-1]
    raise puzzle.board.illegal(source, target, _why_illegal(puzzle, source, over, target))


def until_won(puzzle: Puzzle, jumps: Jumps) -> Jumps:
    """The jumps up to the first position that meets the goal, which ends the game."""
    if puzzle.goal.is_listed:  # only one position of a game has the right number of pegs for such a goal
        return jumps
    for made, jump in enumerate(jumps):
        if puzzle.is_solved:
            return jumps[:made]
        puzzle = replay(puzzle, [jump])
    return jumps


def replayed(puzzle: Puzzle, jumps: Jumps) -> Puzzle:
    """The puzzle after a search's jumps. An illegal jump is our fault, and must not pass for bad input."""
    try:
        return replay(puzzle, jumps)
    except IllegalJump as error:
        raise RuntimeError(f"pegsol has a bug: in its answer to {puzzle!r}, {error}") from None


def confirmed(puzzle: Puzzle, jumps: Jumps) -> Jumps:
    """A search's solution, once the plain rules agree. It is cut off where the goal is first met."""
    if not replayed(puzzle, jumps).is_solved:
        raise RuntimeError(f"pegsol has a bug: its answer to {puzzle!r} misses the goal")
    return until_won(puzzle, jumps)


def _why_illegal(puzzle: Puzzle, source: Hole, over: Hole, target: Hole) -> str:
    board, pegs = puzzle.board, puzzle.pegs
    jump = board.jump(source, target, over)
    if source not in pegs:
        return f"there is no peg in {board.name(source)}"
    if jump.over not in pegs:
        return f"there is no peg in {board.name(jump.over)} to jump over"
    if target in pegs:
        return f"{board.name(target)} is not empty"
    if jump.over == over == puzzle.keep:
        return f"the peg in {board.name(over)} must be kept"
    return f"the hole between them is {board.name(jump.over)}"
