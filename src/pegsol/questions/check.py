"""Where a player's game went wrong."""

from pegsol.model import Jumps, Puzzle, Review, Status, confirmed, replay, until_won
from pegsol.runtime.limits import NEVER, Stopping
from pegsol.runtime.team import Team
from pegsol.search.encoding import problem_of
from pegsol.search.solver import Solver
from pegsol.search.turns import Search, Turns

FIRST_LOOK = 2000  # nodes that every position gets first, from the last one back. Most games need no more


def check(puzzle: Puzzle, played: Jumps, team: Team) -> Review:
    """Closes in on the jump that lost. A position is known here by the number of jumps that led to it.

    All the undecided positions take turns, because a win is quick to find and may lie anywhere among them.
    But only the earliest of them need be proved lost, so that one gets most of the nodes.

    The player most wants to know about the position on the board. So until that is decided it gets half the
    nodes, for the very search that `solve` would make.
    """
    game, budget, played = problem_of(puzzle), team.budget, until_won(puzzle, played)
    if game is None:
        return Review("impossible", puzzle, budget.stats(), played, lost_after=0)
    won = -1  # the latest position that is known to win
    lost = min(len(played), game.length) + 1  # the earliest that is known to lose, or one past the end
    solver, continuation = Solver(game, team), None

    def attempt(made: int) -> Search:
        problem = game.starting_at(replay(puzzle, played[:made]))
        yield from (Solver(problem, team) if made == len(played) else solver).attempt(problem)

    def priority(made: int) -> tuple[float, int]:
        spent = turns.spent[made]
        if made == len(played):
            return -1 if 2 * spent <= sum(turns.spent.values()) else NEVER, 0
        return max(0, spent - FIRST_LOOK) * (made - won) ** 4, -made

    turns = Turns({made: attempt(made) for made in range(lost)})
    with Stopping() as stop:
        for made, outcome in turns.decisions(priority):
            if outcome.status == "solved":
                confirmed(puzzle, played[:made] + outcome.jumps)
                won, continuation = made, outcome.jumps
            else:
                lost = made
            turns.searches = {at: search for at, search in turns.searches.items() if won < at < lost}
    lost_after = lost if lost <= len(played) else None
    take_back = len(played) - won if won >= 0 else None
    status: Status = "unknown" if stop.limit else "solved"
    if lost_after is not None:
        status = "impossible"
    return Review(status, puzzle, budget.stats(stop.limit), played, lost_after, continuation, take_back)
