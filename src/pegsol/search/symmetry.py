"""Chooses the symmetries under which a search may treat two positions as one."""

from collections.abc import Collection
from functools import lru_cache

from pegsol._core import SymmetryGroup
from pegsol.model import Puzzle
from pegsol.search.encoding import Encoding, Problem, encoding_for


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
