"""What the pictures say, in any format: titles, and the exhibits of a proof."""

from collections.abc import Iterator
from typing import NamedTuple

from pegsol.model import Hole, Notation, Position, Puzzle, Result, counted
from pegsol.model.proofs import Proof, RangeProof
from pegsol.showing.text import parity, result_size

KEY_TO_BLOCKS = "Orange: the block to clear. Green squares: its catalyst, which is borrowed and put back."


class Exhibit(NamedTuple):
    """One picture in a proof: a puzzle, with marks on some holes or with a weight in every hole."""

    puzzle: Puzzle
    captions: list[str]
    marks: Position = frozenset()
    weights: dict[Hole, int] | None = None


def goal_in_words(puzzle: Puzzle, notation: Notation) -> str:
    goal = puzzle.goal.in_words(puzzle.board, notation.hole) or "the ringed pegs"
    task = f"Leave {goal.removesuffix(', anywhere')}"
    return task if puzzle.keep is None else f"{task}, and keep the red one"


def headline(result: Result) -> str:
    play = result_size(result)
    if result.status == "impossible":
        return "Impossible"
    if result.final.is_solved:
        return f"Solved: {play}"
    if result.jumps:
        return f"{counted(len(result.final.pegs), 'peg')} left after {play}"
    return "No solution was found"


def exhibits(proof: Proof) -> Iterator[Exhibit]:
    colourings = [_colouring(proof.puzzle, marks) for marks in proof._shown_colourings()]
    # A colouring that decides comes first. It is known by its extra caption.
    yield from sorted(colourings, key=lambda exhibit: -len(exhibit.captions))
    if isinstance(proof, RangeProof):
        yield Exhibit(proof.puzzle, ["The kept peg stays on marks"], frozenset(proof.holes))
    for name, puzzle, weights, has, needs in proof._weighings():
        captions = [f"{name.capitalize() or 'Weights'}: {has} < {needs}"]
        captions += ["From the pegs to the rings"] if name else []
        yield Exhibit(puzzle, captions, weights=dict(zip(puzzle.holes, weights, strict=True)))


def _colouring(puzzle: Puzzle, marks: Position) -> Exhibit:
    """No jump changes whether the number of pegs on the marked holes is odd or even."""
    at_start = len(marks & puzzle.pegs)
    at_goal, *at_other_goals = {len(marks & pegs) for pegs in puzzle.goal.positions(puzzle.holes)}
    captions = [f"{at_start} on marks: {parity(at_start)}"]
    if at_other_goals:
        captions.append(f"So the last is {'on a mark' if at_start % 2 else 'off the marks'}")
    else:
        captions.append(f"The goal has {at_goal}: {parity(at_goal)}")
        if parity(at_start) != parity(at_goal):
            captions.append("This colouring decides")
    return Exhibit(puzzle, captions, marks)
