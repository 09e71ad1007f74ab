"""What can be done instead, when a puzzle is impossible."""

from pegsol._core.budget import Budget
from pegsol.model.errors import LimitReached
from pegsol.model.holes import Hole
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import Advice, Options
from pegsol.model.symmetry import symmetries
from pegsol.questions.courses import course_of
from pegsol.questions.fewest_pegs import fewest_pegs
from pegsol.questions.limits import make_budget
from pegsol.questions.solve import confirm
from pegsol.questions.solver import Solver, in_turns

SECONDS_EACH = 0.25  # for each of the three parts


def advise(puzzle: Puzzle, memory_limit: int | None) -> Advice:
    def budget() -> Budget:
        return make_budget(SECONDS_EACH, memory_limit, None)

    board = puzzle.board
    best = fewest_pegs(puzzle, budget())
    finishes = vacancies = None
    if puzzle.goal and best.pegs_left == 1:
        others = {hole: Puzzle(board, puzzle.pegs, frozenset([hole])) for hole in board.holes}
        finishes = _try_all(others, puzzle, budget())
    if len(puzzle.pegs) >= len(board.holes) - 1 > 0:
        others = {hole: Puzzle(board, board.hole_set - {hole}, puzzle.goal) for hole in board.holes}
        vacancies = _try_all(others, puzzle, budget())
    return Advice(best, finishes, vacancies)


def _try_all(puzzles: dict[Hole, Puzzle], impossible: Puzzle, budget: Budget) -> Options:
    """Solves one of each set of symmetric puzzles."""
    leaders: dict[Puzzle, Puzzle] = {}
    for puzzle in (impossible, *puzzles.values()):
        for symmetry in symmetries(puzzle.board):
            pegs = frozenset(symmetry[hole] for hole in puzzle.pegs)
            goal = puzzle.goal and frozenset(symmetry[hole] for hole in puzzle.goal)
            leaders.setdefault(Puzzle(puzzle.board, pegs, goal), puzzle)
    courses = {leader: course_of(leader) for leader in leaders.values() if leader != impossible}
    attempts = {
        leader: Solver(course, budget).attempt(course) for leader, course in courses.items() if course
    }
    undecided, won = set(attempts), set()
    try:
        for leader, path in in_turns(attempts):
            undecided.remove(leader)
            if path is not None:
                confirm(leader, path)
                won.add(leader)
    except LimitReached:
        pass
    return Options(
        tuple(hole for hole, puzzle in puzzles.items() if leaders[puzzle] in won),
        tuple(hole for hole, puzzle in puzzles.items() if leaders[puzzle] in undecided),
    )
