"""Jumps as a PDDL plan."""

from collections.abc import Sequence

from pegsol.model.jump import Jump, as_moves
from pegsol.model.puzzle import Puzzle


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
