"""A solution in few steps: moves, and removals of blocks."""

from itertools import pairwise

from pegsol.model import Puzzle, confirmed, until_won
from pegsol.model.steps import Explanation, Step, flaw_in_steps, moves_as_steps
from pegsol.questions.solve import solve
from pegsol.runtime.limits import Stopping
from pegsol.runtime.team import Team
from pegsol.search.beam.steps import StepSearch
from pegsol.search.blocks import likeness
from pegsol.search.encoding import problem_of


def explain(puzzle: Puzzle, team: Team, method: str) -> Explanation:
    """`solve` decides the puzzle, and its solution is the one to beat."""
    first, problem = solve(puzzle, team, method), problem_of(puzzle)
    if problem is None or not first.jumps:
        return Explanation(first.status, puzzle, first.stats, (), first.proof)
    best = moves_as_steps(first.jumps)
    with Stopping() as stop:
        for steps in StepSearch(puzzle, team.budget).improve(puzzle, problem, first.jumps):
            best = _until_won(puzzle, steps)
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
