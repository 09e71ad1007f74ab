"""The solution with the fewest moves. Beams lower the best known, and meetings raise the bound."""

from collections.abc import Iterator
from itertools import cycle

from pegsol._core import beam
from pegsol._core.course import Course
from pegsol.levels.engine import Engine
from pegsol.levels.meeting import MoveMeeting
from pegsol.levels.potentials import disjoint, terms_of
from pegsol.levels.tracing import trace
from pegsol.model.errors import Limit, LimitReached
from pegsol.model.jump import Path, as_moves
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import FewestMoves
from pegsol.questions.solve import confirm, solve

# For a move and for a full region. Dear moves give short solutions, but more often none at all.
COSTS = ((2, 1), (4, 3), (8, 5))
FIRST_WIDTH, GROWTH = 16, 1.6
# The beams' share of all nodes: large at first, when they often find the shortest and spare a meeting.
EARLY_SHARE, EARLY_NODES, LATE_SHARE = 0.45, 200_000, 0.08


def fewest_moves(puzzle: Puzzle, course: Course | None, engine: Engine) -> FewestMoves:
    budget, search = engine.budget, None
    limit: Limit | None = None
    try:
        first = solve(puzzle, budget)
        if course is None or first.status != "solved" or not first.jumps:
            bound = {"solved": 0, "impossible": None, "unknown": 1}[first.status]
            return FewestMoves(first.status, puzzle, first.stats, (), first.proof, bound)
        search = _Search(course, engine, first.jumps)
        search.run()
    except LimitReached as error:
        limit = error.limit
    except KeyboardInterrupt:
        limit = "interrupt"
    if search is None:
        return FewestMoves("unknown", puzzle, budget.stats(limit), (), None, 1)
    confirm(puzzle, search.best)
    if search.bound >= search.moves:
        return FewestMoves("solved", puzzle, budget.stats(), search.best, None, search.moves)
    return FewestMoves("unknown", puzzle, budget.stats(limit), search.best, None, search.bound)


class _Search:
    def __init__(self, course: Course, engine: Engine, first: Path) -> None:
        self._course, self._engine, self._budget = course, engine, engine.budget
        self._meeting = MoveMeeting(engine, course)
        self._beams, self._beam_nodes = self._send_beams(), 0
        self._keep(first)
        self.bound = self._meeting.obvious_bound()  # no solution has fewer moves

    def _keep(self, path: Path) -> None:
        self.best, self.moves = path, len(as_moves(path))

    def run(self) -> None:
        """Each meeting finds a solution as short as the bound, or raises the bound by one."""
        meeting = self._meeting
        while self._scout():
            meeting.begin()
            while meeting.steps < self.bound and meeting.is_open:
                if not self._scout():
                    return
                meeting.move(self.bound)
            if meeting.is_open:
                self._keep(trace(meeting))
                return
            self.bound += 1

    def _scout(self) -> bool:
        """Gives the beams their share, and returns whether the best is still above the bound."""
        while self.moves > self.bound:
            self._budget.activity = f"best {self.moves} moves, lower bound {self.bound}"
            before = self._budget.nodes
            if self._beam_nodes > min(EARLY_SHARE * before, EARLY_NODES + LATE_SHARE * before):
                return True
            next(self._beams)
            self._beam_nodes += self._budget.nodes - before
        return False

    def _send_beams(self) -> Iterator[None]:
        scout, width = beam.Beam(self._course, self._budget), float(FIRST_WIDTH)
        regions = disjoint(terms_of(self._course.layout, True).regions)
        for move_cost, region_cost in cycle(COSTS):
            scout.charge_for_moves(move_cost, region_cost, regions)
            try:
                won, path = scout.run(int(width), self._engine.images)
            except LimitReached as error:
                if error.limit != "memory" or width == FIRST_WIDTH:
                    raise
                width = max(FIRST_WIDTH, width / GROWTH**3)
                continue
            if won and len(as_moves(path)) < self.moves:
                self._keep(path)
            width *= GROWTH
            yield
