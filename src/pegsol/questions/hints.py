"""Which jumps keep the game alive."""

from pegsol._core.budget import Budget
from pegsol.model.errors import LimitReached
from pegsol.model.jump import Jump
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import Hints, Status, Verdict
from pegsol.questions.courses import course_of
from pegsol.questions.solve import confirm
from pegsol.questions.solver import Solver, in_turns


def hints(puzzle: Puzzle, budget: Budget) -> Hints:
    game = course_of(puzzle)
    verdicts: dict[Jump, Verdict] = dict.fromkeys(puzzle.legal_jumps(), "loses")
    if game is None or game.length == 0:
        return Hints("solved" if puzzle.is_solved else "impossible", puzzle, budget.stats(), verdicts)
    solver = Solver(game, budget)
    status: Status = "unknown"
    unknown: dict[Jump, Verdict] = dict.fromkeys(verdicts, "unknown")
    try:
        if (solution := solver.decide(game)) is None:
            return Hints("impossible", puzzle, budget.stats(), verdicts)
        confirm(puzzle, solution)
        status, verdicts[solution[0]] = "solved", "wins"
        del unknown[solution[0]]
        after = {jump: game.starting_at(game.layout.encode(puzzle.apply(jump).pegs)) for jump in unknown}
        for jump, rest in in_turns({jump: solver.attempt(course) for jump, course in after.items()}):
            if rest is not None:
                confirm(puzzle, (jump, *rest))
                verdicts[jump] = "wins"
            del unknown[jump]
    except LimitReached as error:
        return Hints(status, puzzle, budget.stats(error.limit), verdicts | unknown)
    return Hints(status, puzzle, budget.stats(), verdicts)
