"""How hard a puzzle is, by two models of a player: one plays at random, and one keeps the pegs together."""

from functools import cache
from typing import Literal

from pegsol.model import Puzzle

Difficulty = Literal["easy", "medium", "hard"]
# The chance that random play wins is at least the first figure, and below the second.
DIFFICULTIES = {"easy": (1 / 10, 2.0), "medium": (1 / 200, 1 / 10), "hard": (0.0, 1 / 200)}


def greedy_chance(puzzle: Puzzle) -> float:
    """The exact chance that this player wins, on a lattice and with no kept peg.

    The player takes a jump that wins at once, if there is one. Otherwise the player takes a jump that leaves
    the least sum of squared distances between all pairs of pegs, and chooses among equals at random.
    """
    board, goal = puzzle.board, puzzle.goal
    twice_slant = round(2 * board.row_step[0])

    def square(row: int, column: int) -> int:
        """Of the distance from (0, 0), as the board is drawn."""
        return row * row + column * column + twice_slant * row * column

    # What each jump adds to three sums over the pegs: of their rows, their columns and their squares.
    jumps = []
    for source, over, target, _ in board.jumps:
        row, column = (target[axis] - source[axis] - over[axis] for axis in (0, 1))
        jumps.append((source, over, target, row, column, square(*target) - square(*source) - square(*over)))

    @cache
    def chance(pegs: frozenset[tuple[int, int]]) -> float:
        if len(pegs) <= goal.pegs_left:
            return float(goal.is_met(pegs))
        rows, columns = map(sum, zip(*pegs, strict=True))
        spreads = {}
        for source, over, target, row, column, squares in jumps:
            if source in pegs and over in pegs and target not in pegs:
                # Over n pegs, that sum is n times the sum of the squares, less the square of the sum.
                spreads[source, over, target] = (len(pegs) - 1) * squares - square(
                    rows + row, columns + column
                )
        if len(pegs) == goal.pegs_left + 1:
            return float(any(goal.is_met(pegs.symmetric_difference(jump)) for jump in spreads))
        least = min(spreads.values(), default=0)
        best = [chance(pegs.symmetric_difference(jump)) for jump in spreads if spreads[jump] == least]
        return sum(best) / len(best) if best else 0.0

    return chance(puzzle.pegs)
