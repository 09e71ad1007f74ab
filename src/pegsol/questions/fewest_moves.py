"""The solution with the fewest moves. Beams shorten the best known, and levels raise the lower bound."""

from collections.abc import Iterator

from pegsol.model.errors import Limit, LimitReached
from pegsol.model.jump import Jumps, as_moves
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import FewestMoves
from pegsol.questions.solve import solve
from pegsol.search.beams import Schedule, beam_runs
from pegsol.search.bounds.potentials import disjoint
from pegsol.search.encoding import Problem, problem_of
from pegsol.search.levels.bidirectional import MoveSearch
from pegsol.search.levels.engine import VAST, Engine
from pegsol.search.levels.traceback import trace
from pegsol.search.outcome import confirmed

# Dear moves give short solutions, but more often none at all.
SCHEDULE = Schedule(16, 1.6, plain_runs=0, both_ends=False, costs=((2, 1), (4, 3), (8, 5)), retreat=3)
# The beams' share of all nodes: large at first, when they often find the shortest and spare the levels.
EARLY_SHARE, EARLY_NODES, LATE_SHARE = 0.45, 200_000, 0.08
BEFORE_A_VAST_STEP = 5_000_000


def fewest_moves(puzzle: Puzzle, engine: Engine) -> FewestMoves:
    best: Jumps = ()
    bound, problem = 1, problem_of(puzzle)
    limit: Limit | None = None
    try:
        first = solve(puzzle, engine.team)
        if problem is None or not first.jumps:
            least = {"solved": 0, "impossible": None, "unknown": 1}[first.status]
            return FewestMoves(first.status, puzzle, first.stats, (), first.proof, least)
        for found in _closing_in(problem, engine, first.jumps):
            best, bound = found
    except LimitReached as error:
        limit = error.limit
    except KeyboardInterrupt:
        limit = "interrupt"
    if best and len(as_moves(confirmed(puzzle, best))) <= bound:
        return FewestMoves("solved", puzzle, engine.budget.stats(), best, None, len(as_moves(best)))
    return FewestMoves("unknown", puzzle, engine.budget.stats(limit), best, None, bound)


def _closing_in(problem: Problem, engine: Engine, best: Jumps) -> Iterator[tuple[Jumps, int]]:
    """The best solution and the lower bound, after each piece of work, until they agree."""
    budget, search, beam_nodes = engine.budget, MoveSearch(engine, problem), 0
    beams = beam_runs(problem, engine.team, SCHEDULE._replace(regions=disjoint(search.features.regions)))
    moves = len(as_moves(best))
    while moves > search.bound:
        yield best, search.bound
        budget.activity = f"best {moves} moves, lower bound {search.bound}"
        if not search.is_open:
            search.raise_bound()
        elif search.steps == search.bound:
            best, moves = trace(search), search.bound
        elif beam_nodes > _beams_due(budget.nodes, search):
            search.move()
        else:
            before, (_, run) = budget.nodes, next(beams)
            beam_nodes += budget.nodes - before
            if run.status == "solved" and len(as_moves(run.jumps)) < moves:
                best, moves = run.jumps, len(as_moves(run.jumps))
    yield best, search.bound


def _beams_due(nodes: int, search: MoveSearch) -> float:
    """A step whose moves are past counting may never end, so before one the beams get a long turn."""
    due = min(EARLY_SHARE * nodes, EARLY_NODES + LATE_SHARE * nodes)
    return max(due, BEFORE_A_VAST_STEP) if search.next_step()[0] >= VAST else due
