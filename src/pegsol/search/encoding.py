"""From holes to bits and back, and the symmetries under which a search may treat two positions as one.

The core sees only bits: a position is an integer with a bit for each peg.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from pegsol._core import BitProblem, Layout, SymmetryGroup
from pegsol.model import Board, Hole, Jump, Position, Puzzle

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from pegsol._core import Rows

_ROWS_AT_ONCE = 4096  # are unpacked, so that they stay in the cache
Ends = Sequence[int]  # positions that all have one number of pegs

BitJump = tuple[Jump, int, int, int]  # a jump, and the masks of its source, the hole between, and its target


class Encoding:
    """`mask` gives each hole's bit. With `keeps`, a position also says where the kept peg is."""

    def __init__(self, board: Board, keeps: bool) -> None:
        self.board, self.keeps = board, keeps
        self.layout = Layout(board.places, board.packed_lines, board.touching, board.row_step, keeps)

    @cached_property
    def mask(self) -> dict[Hole, int]:
        return {hole: 1 << bit for hole, bit in zip(self.board.holes, self.layout.bits, strict=True)}

    def __reduce__(self) -> tuple[Callable[..., "Encoding"], tuple[Board, bool]]:
        return encoding_of, (self.board, self.keeps)

    def encode(self, holes: Iterable[Hole], keep: Hole | None = None) -> int:
        pegs = self.layout.position(self.board.indices(holes))
        return pegs if keep is None else pegs | self.layout.marks[self.board.index[keep]]

    def decode(self, bits: int) -> Position:
        return frozenset([hole for hole, mask in self.mask.items() if bits & mask])

    @cached_property
    def jumps(self) -> list[BitJump]:
        """Every jump on the board, in the order of `Board.jumps`."""
        return [(j, self.mask[j.source], self.mask[j.over], self.mask[j.target]) for j in self.board.jumps]

    def children(self, pegs: int) -> Iterator[tuple[Jump, int]]:
        """Each legal jump of a position that has no kept peg, with the position after it."""
        for jump, source, over, target in self.jumps:
            if pegs & source and pegs & over and not pegs & target:
                yield jump, pegs ^ source ^ over ^ target

    def unpacked(self, words: "NDArray[np.uint64]") -> "NDArray[np.bool_]":
        """From rows of 64-bit words to a row for each position, with a column for each hole."""
        import numpy as np

        rows = np.empty((len(words), len(self.mask)), np.uint8)
        for at in range(0, len(words), _ROWS_AT_ONCE):
            bits = np.unpackbits(words[at : at + _ROWS_AT_ONCE].view(np.uint8), axis=1, bitorder="little")
            rows[at : at + _ROWS_AT_ONCE] = bits[:, self.layout.bits]
        return rows.view(bool)

    def words(self, pieces: Iterable["Rows"]) -> "NDArray[np.uint64]":
        """The positions in the pieces, each as a row of 64-bit words. The pieces must have no path counts."""
        import numpy as np

        arrays = [np.frombuffer(memoryview(rows), np.uint64) for rows in pieces]
        return np.concatenate([np.empty(0, np.uint64), *arrays]).reshape(-1, 1 + self.layout.wide)


@lru_cache(maxsize=16)
def encoding_of(board: Board, keeps: bool) -> Encoding:
    return Encoding(board, keeps)


def encoding_for(puzzle: Puzzle) -> Encoding:
    return encoding_of(puzzle.board, puzzle.keep is not None)


class Problem(BitProblem):
    """What a search is asked: `length` jumps from any of the starts to any of the goals.

    With no goals, any `length` jumps will do. A `partial` goal is met by any position that has the goal's
    pegs, after `length` jumps or fewer.
    """

    def __init__(
        self,
        encoding: Encoding,
        starts: Ends,
        goals: Ends,
        length: int,
        backward: bool = False,
        partial: bool = False,
    ) -> None:
        super().__init__(encoding.layout, starts, goals, length, backward, partial)
        self.encoding, self.starts, self.goals = encoding, starts, goals

    @property
    def is_reversible(self) -> bool:
        """Whether a search can set out from the goals."""
        return bool(self.goals) and not self.partial and not self.encoding.keeps

    def starting_at(self, later: Puzzle) -> "Problem":
        """The problem from a later position of the same game. That must have enough pegs for the goal."""
        made = (self.starts[0] & self.encoding.layout.full).bit_count() - len(later.pegs)
        start = self.encoding.encode(later.pegs, later.keep)
        return Problem(self.encoding, [start], self.goals, self.length - made, partial=self.partial)

    def reversed(self) -> "Problem":
        """The problem played backwards. A jump that turns position A into B turns B's complement into A's."""
        full = self.encoding.layout.full
        starts, goals = [full ^ goal for goal in self.goals], [full ^ start for start in self.starts]
        return Problem(self.encoding, starts, goals, self.length, backward=not self.backward)


def problem_of(puzzle: Puzzle) -> Problem | None:
    """The puzzle in bits. Goals that the position class or the kept peg rules out are left out.

    Returns None if no goal is left, or the start has too few pegs.
    """
    encoding, goal = encoding_for(puzzle), puzzle.goal
    layout, start = encoding.layout, encoding.encode(puzzle.pegs, puzzle.keep)
    length = len(puzzle.pegs) - goal.pegs_left
    if goal.is_anywhere:  # the core finds these far sooner than the lines below would
        goals = layout.finishes(start)
    elif goal.is_listed:
        ends = map(encoding.encode, goal.positions(puzzle.holes))
        goals = [end for end in ends if layout.have_one_class(start, end)]
    elif goal.is_partial:
        goals = [encoding.encode(goal.holes)]
    else:  # at most some number of pegs: any game that is long enough will do
        return Problem(encoding, [start], (), max(0, length))
    if encoding.keeps and goal.is_listed:  # the kept peg may be any of a goal's pegs that it can get to
        holes = puzzle.board.in_order(puzzle.board.ranges[puzzle.keep])
        kept = {encoding.mask[hole]: encoding.encode([hole], hole) for hole in holes}
        goals = [end | marked for end in goals for mask, marked in kept.items() if end & mask]
    if not goals or length < 0:
        return None
    return Problem(encoding, [start], goals, length, False, goal.is_partial)


def group_of_puzzle(puzzle: Puzzle) -> SymmetryGroup:
    """The symmetries of both start and goal. Searches that count, or meet in the middle, need that."""
    encoding = encoding_for(puzzle)
    return _keeping(encoding, [encoding.encode(puzzle.pegs)], [encoding.encode(puzzle.goal.holes)])


def group_of_problem(problem: Problem) -> SymmetryGroup:
    """For a beam. The goals' group would be sound too, but would seldom find more repeats."""
    return _keeping(problem.encoding, problem.starts, problem.goals)


def group_of_goals(problem: Problem) -> SymmetryGroup:
    """For the transposition table: whether a position is lost does not depend on the start."""
    return _keeping(problem.encoding, problem.goals)


def group_of_board_and_goal(puzzle: Puzzle) -> SymmetryGroup:
    """For a tablebase or a new puzzle, which has no start yet, and so has goals of every position class."""
    encoding = encoding_for(puzzle)
    return _keeping(encoding, [encoding.encode(puzzle.goal.holes)])


def group_of_board(encoding: Encoding) -> SymmetryGroup:
    return _keeping(encoding)


def _keeping(encoding: Encoding, *ends: Collection[int]) -> SymmetryGroup:
    """The board's symmetries that map each set of positions onto itself."""
    if encoding.keeps:  # the core cannot turn the marks that say where the kept peg is, so use no symmetry
        return _group(encoding, (0,))
    every = _group(encoding)
    images = [(positions, every.images(position)) for positions in ends for position in positions]
    kept = (g for g in range(len(every)) if all(of[g] in among for among, of in images))
    return _group(encoding, tuple(kept))


@lru_cache(maxsize=128)
def _group(encoding: Encoding, chosen: tuple[int, ...] | None = None) -> SymmetryGroup:
    """The group of the board's symmetries that have the `chosen` indices, or of all."""
    every = encoding.board.symmetries()
    return SymmetryGroup(encoding.layout, every if chosen is None else [every[g] for g in chosen])
