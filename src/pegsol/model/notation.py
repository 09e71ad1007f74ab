"""The ways to write moves."""

from collections.abc import Sequence

from pegsol.model.board import Board
from pegsol.model.holes import Hole, hole_name
from pegsol.model.jump import Jump, as_moves
from pegsol.model.puzzle import Puzzle

NOTATIONS = ("letters", "numbers", "directions")
_TRIANGLE_OF_15 = tuple((row, column) for row in range(5) for column in range(row + 1))


def usual_notation(board: Board) -> str:
    return "numbers" if board.holes == _TRIANGLE_OF_15 and board.lattice == "triangular" else "letters"


def write_hole(board: Board, hole: Hole, notation: str) -> str:
    """`d2`; or `5`, counting from 1 in reading order; or `1,3`, the row and the column from 0."""
    if notation == "numbers":
        return str(board.holes.index(hole) + 1)
    return hole_name(hole) if notation == "letters" else f"{hole[0]},{hole[1]}"


def write_move(board: Board, jumps: Sequence[Jump], notation: str) -> str:
    """`d2-d4-f4`, or `5-17-19`, or `1,3 down right`."""
    source = write_hole(board, jumps[0].source, notation)
    if notation == "directions":
        return " ".join([source, *(jump.direction for jump in jumps)])
    return "-".join([source, *(write_hole(board, jump.target, notation) for jump in jumps)])


def write_plan(puzzle: Puzzle, jumps: Sequence[Jump]) -> str:
    names = puzzle.pddl_names or [f"pos-{row}-{column}" for row, column in puzzle.holes]
    name = dict(zip(puzzle.holes, names, strict=True))
    moves, lines = as_moves(jumps), []
    for move in moves:
        for made, jump in enumerate(move):
            action = "jump-continue-move" if made else "jump-new-move"
            lines.append(f"({action} {name[jump.source]} {name[jump.over]} {name[jump.target]})")
        lines.append(f"(end-move {name[move[-1].target]})")
    return "\n".join([*lines, f"; cost = {len(moves)}"])
