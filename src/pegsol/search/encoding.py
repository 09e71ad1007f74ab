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

    from pegsol._core.rows import Rows

_MASKS = [1 << bit for bit in range(128)]
_ROWS_AT_ONCE = 4096  # so that they stay in the cache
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

        data = b"".join([bits.to_bytes(16, "little") for bits in positions])
        return self.unpacked(np.frombuffer(data, np.uint64).reshape(-1, 2))

    def unpacked(self, words: "NDArray[np.uint64]") -> "NDArray[np.bool_]":
        """As `array`, from a row of words for each position."""
        import numpy as np

        rows = np.empty((len(words), len(self.mask)), np.uint8)
        for at in range(0, len(words), _ROWS_AT_ONCE):
            bits = np.unpackbits(words[at : at + _ROWS_AT_ONCE].view(np.uint8), axis=1, bitorder="little")
            rows[at : at + _ROWS_AT_ONCE] = bits[:, self.layout.bits]
        return rows.view(bool)

    def words(self, pieces: Iterable["Rows"]) -> "NDArray[np.uint64]":
        """A row for each of the pieces' positions, which have no path counts."""
        import numpy as np

        arrays = [np.frombuffer(memoryview(rows), np.uint64) for rows in pieces]
        return np.concatenate([np.empty(0, np.uint64), *arrays]).reshape(-1, 1 + self.layout.wide)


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
