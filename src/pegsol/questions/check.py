"""Where a player's game went wrong."""

from pegsol._core.budget import Budget
from pegsol.model.errors import LimitReached
from pegsol.model.jump import Jumps
from pegsol.model.puzzle import Puzzle, replay
from pegsol.model.results import Review, Status
from pegsol.search.encoding import problem_of
from pegsol.search.outcome import confirmed
from pegsol.search.solver import Solver


def check(puzzle: Puzzle, played: Jumps, budget: Budget) -> Review:
    """Takes back one jump at a time. The late positions are quick, and their table serves the earlier."""
    game = problem_of(puzzle)
    if game is None:
        return Review("impossible", puzzle, budget.stats(), played, lost_after=0)
    solver = Solver(game, budget)
    lost_after = game.length + 1 if len(played) > game.length else None  # too few pegs are left
    try:
        for made in range(min(len(played), game.length), -1, -1):
            rest = solver.decide(game.starting_at(replay(puzzle, played[:made]).pegs))
            if rest.status == "solved":
                confirmed(puzzle, played[:made] + rest.jumps)
                status: Status = "solved" if lost_after is None else "impossible"
                return Review(status, puzzle, budget.stats(), played, lost_after, rest.jumps)
            lost_after = made
    except LimitReached as error:
        stats = budget.stats(error.limit)
        return Review("unknown" if lost_after is None else "impossible", puzzle, stats, played, lost_after)
    return Review("impossible", puzzle, budget.stats(), played, lost_after)
