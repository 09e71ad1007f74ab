"""A solution in few steps: moves, and removals of blocks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, Unpack

from pegsol.model import Hole, Notation, Puzzle, choice, confirmed, counted, listed, replay, until_won
from pegsol.model.steps import Step, flaw_in_steps, moves_as_steps
from pegsol.questions.common import Keywords, puzzle_for, team_for
from pegsol.questions.solve import METHODS, Method, Result, result_for
from pegsol.reading.load import BoardLike
from pegsol.runtime.limits import Stopping
from pegsol.runtime.team import Team
from pegsol.search.encoding import problem_of
from pegsol.search.steps import StepSearch, likeness
from pegsol.showing.pictures import ShownStep, stages
from pegsol.showing.text import EMPTY, KEPT, MARKS, PEG, Writer, abreast, wrapped

BLOCK = "B"
INDENT = " " * 5
ABOUT = (
    "To clear a block of pegs, play the moves that are listed below it. The moves borrow two or three holes "
    "nearby, the catalyst, and put them back as they were. Each way to clear a block is drawn the first "
    f"time, with {BLOCK} for the block's pegs. {MARKS}"
)


def explain(
    board: BoardLike = "english", *, method: Method = "auto", **keywords: Unpack[Keywords]
) -> Explanation:
    """Find a solution that is easy to learn: few steps, each a move or the removal of a block of pegs.

    `solve` explains the arguments. A limit gives "unknown", with the best steps so far.
    """
    with team_for(keywords) as team:
        return _explanation(puzzle_for(board, keywords), team, choice(method, METHODS, "method"))


class Explanation(Result):
    """A solution in few steps, though not always the fewest. If "unknown", they are the best so far."""

    steps: tuple[Step, ...] = ()

    def _details(self) -> dict[str, Any]:
        return super()._details() | {"steps": [step.to_dict() for step in self.steps]}

    def _size(self) -> str:
        if not any(step.clears for step in self.steps):
            return super()._size()
        return f"{counted(len(self.jumps), 'jump')} in {counted(len(self.steps), 'step')}"

    def _steps(self) -> Sequence[Step]:
        return self.steps

    def _verdict(self, out: Writer, took: str) -> Iterator[str]:
        yield from super()._verdict(out, took)
        if self.status == "unknown" and self.jumps:
            yield "These steps solve it, but a higher limit may give fewer."

    def _game(self, out: Writer) -> Iterator[str]:
        every, taught = list(stages(self.puzzle, self.steps, out.notation)), list[Step]()
        if any(stage.step.clears for stage in every):
            yield from [*wrapped(ABOUT), ""]
        elif out.draws_moves:
            yield from [MARKS, ""]
        for stage in every:
            step = stage.step
            holes = f" at {' '.join(map(out.notation.hole, step.clears))}" if step.clears else ""
            margin = " " * (3 - len(str(stage.number)))
            likeness_words = f": {stage.likeness}" if stage.likeness else ""
            yield out.heading(margin + stage.title + holes) + likeness_words
            if step.clears:
                yield INDENT + _catalyst_in_words(stage, out.notation)
                yield f"{INDENT}Moves: {out.one_line(step.jumps)}"
            is_new = step.clears and not any(likeness(step, each, self.puzzle.board) for each in taught)
            if out.draws_moves or is_new:
                taught.append(step)
                yield from abreast(list(_drawings(out, stage)))
                if stage.number < len(every):
                    yield ""


def _drawings(out: Writer, stage: ShownStep) -> Iterator[list[str]]:
    plain, before = out.without_colour(), stage.before  # escape codes would spoil the drawings' widths
    if stage.step.clears:
        symbols = (
            dict.fromkeys(before.pegs, PEG) | {before.keep: KEPT} | dict.fromkeys(stage.step.clears, BLOCK)
        )
        yield [f"The {stage.step.kind}", *plain.draw(lambda hole: symbols.get(hole, EMPTY))]
    for puzzle, move in stage.moves():
        yield [f"After {out.notation.move(move)}", *plain.position(replay(puzzle, move), move)]


def _catalyst_in_words(stage: ShownStep, notation: Notation) -> str:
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


def _explanation(puzzle: Puzzle, team: Team, method: str) -> Explanation:
    """`solve` decides the puzzle, and its solution is the one to beat."""
    first, problem = result_for(puzzle, team, method), problem_of(puzzle)
    if problem is None or not first.jumps:
        return Explanation(first.status, puzzle, first.stats, (), first.proof)
    best = moves_as_steps(first.jumps)
    with Stopping() as stop:
        for steps in StepSearch(puzzle, team.budget).improve(puzzle, problem, first.jumps):
            best = _until_won(puzzle, steps)
        # Each kind of block must be learned. Several kinds that are each used once cost more than they save.
        kinds = [step.kind for step in best if step.clears]
        if len(set(kinds)) == len(kinds) > 1:
            known = tuple(jump for step in best for jump in step.jumps)
            *_, moves = StepSearch(puzzle, team.budget, with_blocks=False).improve(puzzle, problem, known)
            best = _until_won(puzzle, moves)
    jumps = confirmed(puzzle, tuple(jump for step in best for jump in step.jumps))
    if flaw := flaw_in_steps(puzzle, best):
        raise RuntimeError(f"pegsol has a bug in its answer to {puzzle!r}. {flaw}")
    best[1:] = [step._replace(repeats=likeness(step, last, puzzle.board)) for last, step in pairwise(best)]
    status = "unknown" if stop.limit else first.status
    return Explanation(status, puzzle, team.budget.stats(stop.limit), jumps, None, tuple(best))


def _until_won(puzzle: Puzzle, steps: list[Step]) -> list[Step]:
    """Cuts the steps off where a partial goal is first met. A solution improved in halves may go on."""
    left = len(until_won(puzzle, tuple(jump for step in steps for jump in step.jumps)))
    kept = []
    for step in steps:
        if left > 0:
            kept.append(step._replace(jumps=step.jumps[:left]))
        left -= len(step.jumps)
    return kept
