"""From holes to bits and back. The searches see only bits."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from pegsol._core.geometry import Layout
from pegsol._core.problem import BitProblem
from pegsol.model.board import Board
from pegsol.model.holes import Hole, Position
from pegsol.model.puzzle import Puzzle

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MASKS = [1 << bit for bit in range(128)]
Ends = Sequence[int]  # positions that all have one number of pegs


class Encoding:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.layout = Layout(board.holes, board.lines, board.neighbours, board.row_step)
        self.mask = dict(zip(board.holes, map(_MASKS.__getitem__, self.layout.bits), strict=True))

    def encode(self, holes: Iterable[Hole]) -> int:
        return sum(map(self.mask.__getitem__, holes))

    def decode(self, bits: int) -> Position:
        return frozenset([hole for hole, mask in self.mask.items() if bits & mask])

    def array(self, positions: Iterable[int]) -> "NDArray[np.bool_]":
        """A row for each position, and a column for each hole."""
        import numpy as np

        packed = np.frombuffer(b"".join([bits.to_bytes(16, "little") for bits in positions]), np.uint8)
        bits = np.array(self.layout.bits, np.uint8)
        return np.asarray(packed.reshape(-1, 16)[:, bits // 8] >> bits % 8 & 1, bool)


@lru_cache(maxsize=64)
def encoding_of(board: Board) -> Encoding:
    return Encoding(board)


class Problem(BitProblem):
    """What a search is asked: `length` jumps from any of the starts to any of the goals.

    With no goals, any `length` jumps will do.
    """

    def __init__(
        self, encoding: Encoding, starts: Ends, goals: Ends, length: int, backward: bool = False
    ) -> None:
        super().__init__(encoding.layout, starts, goals, length, backward)
        self.encoding, self.starts, self.goals = encoding, starts, goals

    def starting_at(self, pegs: Position) -> "Problem":
        """From a later position of the same game."""
        made = self.starts[0].bit_count() - len(pegs)
        return Problem(self.encoding, [self.encoding.encode(pegs)], self.goals, self.length - made)

    def reversed(self) -> "Problem":
        """From its other end. A jump that turns position A into B turns B's complement into A's."""
        full = self.encoding.layout.full
        starts, goals = [full ^ goal for goal in self.goals], [full ^ start for start in self.starts]
        return Problem(self.encoding, starts, goals, self.length, not self.backward)


def problem_of(puzzle: Puzzle) -> Problem | None:
    """From the start to the goals that its position class and its number of pegs allow, if any do."""
    encoding, goal = encoding_of(puzzle.board), puzzle.goal_rule
    layout, start = encoding.layout, encoding.encode(puzzle.pegs)
    if goal.is_anywhere:  # the core finds these far sooner than the line below would
        goals = layout.finishes(start)
    else:
        ends = map(encoding.encode, goal.positions(puzzle.holes))
        goals = [end for end in ends if layout.class_of(end) == layout.class_of(start)]
    length = len(puzzle.pegs) - goal.pegs_left
    return Problem(encoding, [start], goals, length) if goals and length >= 0 else None
