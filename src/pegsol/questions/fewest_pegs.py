"""The best finish there is."""

from itertools import islice

from pegsol.model import ANYWHERE, FewestPegs, Jumps, Puzzle, replayed
from pegsol.runtime.limits import Stopping
from pegsol.runtime.team import Team
from pegsol.search.beam.schedule import Schedule, beam_runs
from pegsol.search.encoding import Problem, encoding_for, problem_of
from pegsol.search.solver import Solver

SCHEDULE = Schedule(keeps_failures=True)


def fewest_pegs(puzzle: Puzzle, team: Team) -> FewestPegs:
    """Narrow beams find a good finish. Then the solver looks for one jump more, until it finds no way."""
    puzzle, budget = puzzle._replace(goal=ANYWHERE), team.budget
    encoding = encoding_for(puzzle)
    starts = [encoding.encode(puzzle.pegs, puzzle.keep)]
    # The longest game that the position class allows leaves one peg, or else two.
    longest = problem_of(puzzle) or Problem(encoding, starts, (), len(puzzle.pegs) - 2)
    best: Jumps = ()
    with Stopping() as stop:
        for run in islice(beam_runs(longest, team, SCHEDULE), SCHEDULE.narrow_runs):
            best = max(best, run.jumps, key=len)
            if run.status == "solved":
                break
        for length in range(len(best) + 1, longest.length + 1):
            problem = longest if length == longest.length else Problem(encoding, starts, (), length)
            if (outcome := Solver(problem, team).decide(problem)).status == "impossible":
                break
            best = outcome.jumps
    replayed(puzzle, best)
    return FewestPegs("unknown" if stop.limit else "solved", puzzle, budget.stats(stop.limit), best)
