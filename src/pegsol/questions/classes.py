"""Builds the proof for a puzzle that fails the position-class test."""

from pegsol.model.board import Board
from pegsol.model.holes import Hole
from pegsol.model.proofs import ClassProof
from pegsol.model.puzzle import Puzzle
from pegsol.questions.courses import layout_of


def class_proof(puzzle: Puzzle) -> ClassProof:
    """A few colourings that between them rule out the goal, and every last peg that can be ruled out."""
    ends = [frozenset([hole]) for hole in puzzle.holes]
    if puzzle.goal and len(puzzle.goal) > 1:
        ends.append(puzzle.goal)
    differences = [end ^ puzzle.pegs for end in ends]
    rules_out = {
        holes: {i for i, difference in enumerate(differences) if len(holes & difference) % 2}
        for holes in _stripes(puzzle.board) + layout_of(puzzle.board).colourings()
    }
    left = set[int]().union(*rules_out.values())
    chosen = []
    while left:
        chosen.append(max(rules_out, key=lambda holes: len(rules_out[holes] & left)))
        left -= rules_out[chosen[-1]]
    return ClassProof(puzzle, tuple(chosen))


def _stripes(board: Board) -> list[frozenset[Hole]]:
    """Two of every three diagonals: the colourings that are easiest to check by eye, where they work."""
    slopes = {"square": (1, -1), "triangular": (1,), "diagonal": ()}[board.lattice]
    return [
        frozenset(hole for hole in board.holes if (hole[0] + slope * hole[1]) % 3 != bare)
        for slope in slopes
        for bare in range(3)
    ]
