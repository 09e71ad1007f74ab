"""A solution in steps that a person can learn. A step is one move, or the removal of a block."""

from collections.abc import Iterable, Sequence
from typing import Any

from pegsol.model.holes import Hole, Jump, Jumps, as_json, as_moves
from pegsol.model.puzzle import Puzzle, replay
from pegsol.model.value import Value

MOVE = "move"
LARGEST_BLOCK = 6  # pegs
MOST_BORROWED = 3  # holes in a catalyst


class Step(Value):
    """A run of jumps by one peg, or some jumps that empty a block of holes and leave all else as it was."""

    kind: str  # "move", or the block's shape
    jumps: Jumps
    clears: tuple[Hole, ...] = ()  # the block's holes
    repeats: str | None = None  # if it copies the step before: "shifted", "mirrored" or "turned ..."

    @property
    def catalyst(self) -> tuple[Hole, ...]:
        """The holes outside the block that the jumps borrow, and put back as they were."""
        touched = {hole for jump in self.jumps for hole in jump[:3]}
        return tuple(sorted(touched.difference(self.clears))) if self.clears else ()

    def to_dict(self) -> dict[str, Any]:
        written = {
            "kind": self.kind,
            "jumps": [jump.to_dict() for jump in self.jumps],
            "repeats": self.repeats,
        }
        holes = {"clears": list(map(as_json, self.clears)), "catalyst": list(map(as_json, self.catalyst))}
        return written | holes if self.clears else written


def moves_as_steps(jumps: Iterable[Jump]) -> list[Step]:
    return [Step(MOVE, tuple(move)) for move in as_moves(jumps)]


def flaw_in_steps(puzzle: Puzzle, steps: Sequence[Step]) -> str | None:
    for number, step in enumerate(steps, 1):
        if flaw := _flaw(step, puzzle):
            return f"Step {number} is wrong: {flaw}."
        puzzle = replay(puzzle, step.jumps)
    return None


def _flaw(step: Step, before: Puzzle) -> str | None:
    """Why a step is not what its kind says, by the plain rules. Its jumps must be legal in `before`."""
    if step.kind == MOVE:
        return None if len(as_moves(step.jumps)) == 1 and not step.clears else "it is not one move"
    block = set(step.clears)
    if not block or not block <= before.pegs or replay(before, step.jumps).pegs != before.pegs - block:
        return "its jumps do not empty its block and leave all else as it was"
    if len(block) > LARGEST_BLOCK or len(step.catalyst) > MOST_BORROWED:
        return f"it empties more than {LARGEST_BLOCK} holes, or borrows more than {MOST_BORROWED}"
    return None
