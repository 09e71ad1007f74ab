"""Which jumps keep the game alive."""

from pegsol._core.budget import Budget
from pegsol.model.errors import LimitReached
from pegsol.model.jump import Jump
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import Hints, Status, Verdict
from pegsol.search.encoding import problem_of
from pegsol.search.outcome import confirmed
from pegsol.search.solver import Solver, in_turns


def hints(puzzle: Puzzle, budget: Budget) -> Hints:
    game = problem_of(puzzle)
    verdicts: dict[Jump, Verdict] = dict.fromkeys(puzzle.legal_jumps(), "loses")
    if game is None or game.length == 0:
        return Hints("solved" if puzzle.is_solved else "impossible", puzzle, budget.stats(), verdicts)
    solver = Solver(game, budget)
    status: Status = "unknown"
    unknown: dict[Jump, Verdict] = dict.fromkeys(verdicts, "unknown")
    try:
        if (outcome := solver.decide(game)).status == "impossible":
            return Hints("impossible", puzzle, budget.stats(), verdicts)
        first = confirmed(puzzle, outcome.jumps)[0]
        status, verdicts[first] = "solved", "wins"
        del unknown[first]
        attempts = {jump: solver.attempt(game.starting_at(puzzle.apply(jump).pegs)) for jump in unknown}
        for jump, rest in in_turns(attempts):
            if rest.status == "solved":
                confirmed(puzzle, (jump, *rest.jumps))
                verdicts[jump] = "wins"
            del unknown[jump]
    except LimitReached as error:
        return Hints(status, puzzle, budget.stats(error.limit), verdicts | unknown)
    return Hints(status, puzzle, budget.stats(), verdicts)
