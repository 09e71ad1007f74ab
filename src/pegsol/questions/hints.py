"""Which jumps keep the game alive."""

from pegsol.model import Hints, Hole, Jump, Jumps, Puzzle, Status, Verdict, confirmed
from pegsol.runtime.limits import Stopping
from pegsol.runtime.team import Team
from pegsol.search.encoding import problem_of
from pegsol.search.solver import Solver
from pegsol.search.turns import Search, Turns


def hints(puzzle: Puzzle, team: Team) -> Hints:
    game, budget = problem_of(puzzle), team.budget
    verdicts: dict[Jump, Verdict] = dict.fromkeys(puzzle.legal_jumps(), "unknown")
    if game is None or game.length == 0:  # no search is needed, and only a jump straight to the goal wins
        verdicts = {jump: "wins" if puzzle.apply(jump).is_solved else "loses" for jump in verdicts}
        return Hints("solved" if puzzle.is_solved else "impossible", puzzle, budget.stats(), verdicts)
    solver = Solver(game, team)
    status: Status = "unknown"

    def attempt(jump: Jump) -> Search:
        yield from solver.attempt(game.starting_at(puzzle.apply(jump)))

    def note_wins(solution: Jumps) -> None:
        """A jump of a solution that shares no hole with the jumps before it could as well come first."""
        touched: set[Hole] = set()
        for at, jump in enumerate(solution):
            if verdicts.get(jump) == "unknown" and touched.isdisjoint(jump[:3]):
                confirmed(puzzle, (jump, *solution[:at], *solution[at + 1 :]))
                verdicts[jump] = "wins"
                turns.searches.pop(jump, None)
            touched.update(jump[:3])

    turns = Turns({jump: attempt(jump) for jump in verdicts})
    with Stopping() as stop:
        if (outcome := solver.decide(game)).status == "impossible":
            return Hints("impossible", puzzle, budget.stats(), dict.fromkeys(verdicts, "loses"))
        status = "solved"
        note_wins(outcome.jumps)
        for jump, rest in turns.decisions():
            if rest.status == "solved":
                note_wins((jump, *rest.jumps))
            else:
                verdicts[jump] = "loses"
    return Hints(status, puzzle, budget.stats(stop.limit), verdicts)
