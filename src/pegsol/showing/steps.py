"""A solution as numbered steps. The text and every picture take their numbers and words from here."""

from collections.abc import Iterator
from typing import NamedTuple

from pegsol.model import Hole, Jumps, Notation, Puzzle, Result, as_moves, listed, replay
from pegsol.model.steps import Explanation, Step, moves_as_steps


class Stage(NamedTuple):
    """A step, as it is shown."""

    number: int
    step: Step
    before: Puzzle
    title: str  # "6. c6-c4", or "2. Clear the L"
    likeness: str  # "the same again, mirrored", or nothing

    def moves(self) -> Iterator[tuple[Puzzle, Jumps]]:
        """Each move of the step, with the puzzle before it."""
        puzzle = self.before
        for move in map(tuple, as_moves(self.step.jumps)):
            yield puzzle, move
            puzzle = replay(puzzle, move)


def stages(result: Result, notation: Notation) -> Iterator[Stage]:
    """The steps of an explanation. In any other result, each move is a step."""
    puzzle = result.puzzle
    steps = result.steps if isinstance(result, Explanation) else moves_as_steps(result.jumps)
    for number, step in enumerate(steps, 1):
        task = f"Clear the {step.kind}" if step.clears else notation.move(step.jumps)
        likeness = f"the same again, {step.repeats}" if step.repeats else ""
        yield Stage(number, step, puzzle, f"{number}. {task}", likeness)
        puzzle = replay(puzzle, step.jumps)


def catalyst_in_words(stage: Stage, notation: Notation) -> str:
    """Such as "Catalyst: b4 full, d4 and d5 empty"."""
    states: dict[str, list[Hole]] = {"full": [], "empty": []}
    for hole in stage.step.catalyst:
        states["full" if hole in stage.before.pegs else "empty"].append(hole)
    parts = [
        f"{listed(list(map(notation.hole, holes)), 'and')} {state}"
        for state, holes in states.items()
        if holes
    ]
    return f"Catalyst: {', '.join(parts)}"
