"""Which engine runs when, to decide whether a position can be won.

1. Beams run first, each twice as wide as the last, and later from both ends. Beside the wide ones, two
   narrow beams learn to meet. A beam that never had to drop a position also proves a puzzle lost.
2. After a head start for the beams, the depth-first search takes turns with them. It can decide any puzzle.
3. Once that search is learning pagoda functions, two more engines share its turns: a second depth-first
   search, which plays back from the goal, and the search for a proof by cases.

The first engine to decide ends the race.
"""

from contextlib import suppress
from typing import TYPE_CHECKING

from pegsol.model import OutOfMemory
from pegsol.runtime.limits import NEVER
from pegsol.runtime.team import Team
from pegsol.search.beams import Schedule, beam_runs
from pegsol.search.encoding import Problem
from pegsol.search.turns import Outcome, Search, Turns

if TYPE_CHECKING:  # most puzzles never get this far, and do not pay for the imports
    from pegsol.search.learning import LearningSearch

SCHEDULE = Schedule(meets_from=2048)
# The head start is a width, which doubles for every few jumps still to make. A longer game is less likely to
# be lost already, and far slower to search to the end.
JUMPS_PER_DOUBLING = 3.2
WIDEST_HEAD_START = 1 << 14
MOST_SHARE = 8  # nodes of the provers for each node of a beam, long after the head start
SHORTEST_TURN = 2000  # nodes of the depth-first search
LEARN_AFTER = 50_000  # nodes. A search that gets this far is likely to be long, and to repay importing HiGHS
FAVOUR_GOAL_FROM = 4_000_000  # nodes. From here on, the search from a single goal nearly always ends first


class Race:
    """The engines, taking turns on one position."""

    def __init__(self, solver: "Solver", problem: Problem) -> None:
        self._solver, self._problem, self._team = solver, problem, solver.team
        self._provers: dict[str, Search] = {}  # all the engines but the beams, once they have started
        self._granted = 0  # the nodes that the provers have had so far

    def run(self) -> Search:
        """Each beam earns the provers a share of nodes, which grows with the beam's width."""
        method, length = self._solver.method, self._problem.length
        beams = beam_runs(self._problem, self._team, SCHEDULE)
        try:
            while method != "recursive":
                try:
                    yield (outcome := next(beams))
                except OutOfMemory:  # the beams give up, and the provers, if there are any, go on alone
                    if method == "beam":
                        raise
                    break
                head_start = min(2 ** (length / JUMPS_PER_DOUBLING), WIDEST_HEAD_START)
                lead = outcome.nodes / max(1, length) / head_start  # from the beam's mean width
                if method == "auto" and lead >= 0.5:
                    yield from self._prove_for(outcome.nodes * min(MOST_SHARE, lead**2))
            yield from self._prove_for(NEVER)
        finally:
            self._provers.clear()  # which frees their memory at once

    def _prove_for(self, nodes: float) -> Search:
        if not self._provers:
            self._provers["start"] = self._from_the_start()
        turns, until = Turns(self._provers), self._granted + nodes
        while self._granted < until and (turn := turns.take()):
            yield turn[1]

    def _from_the_start(self) -> Search:
        search = self._solver.forward_search()
        while True:
            yield self._depth_first_turn(search, self._problem)
            if search.is_learning and self._problem.is_reversible:
                break
        with suppress(OutOfMemory):  # `_from_the_goal` takes its memory at once
            self._provers["goal"] = self._from_the_goal()
        self._provers["cases"] = self._by_cases()
        while True:
            yield self._depth_first_turn(search, self._problem)

    def _from_the_goal(self) -> Search:
        """This search is often far shorter, since it meets the tight spots of the endgame first.

        Without pagoda functions it would be far longer, so it starts only once learning has begun.
        """
        from pegsol.search.learning import LearningSearch

        backward = self._problem.reversed()
        search = LearningSearch(backward, self._team, learn_after=0)
        return (self._depth_first_turn(search, backward) for _ in range(NEVER))

    def _by_cases(self) -> Search:
        from pegsol.search.cases import CaseSearch

        search = CaseSearch(self._problem, self._team.budget)
        while outcome := search.run(self._grant("looking for a proof by cases")):
            yield outcome

    def _depth_first_turn(self, search: "LearningSearch", problem: Problem) -> Outcome:
        """After much work, the search from the start gets shorter turns."""
        goal_is_favoured = self._granted > FAVOUR_GOAL_FROM and len(self._problem.goals) == 1
        gives_way = goal_is_favoured and not problem.backward and "goal" in self._provers
        activity = f"searching from the {'goal' if problem.backward else 'start'}"
        return search.run(problem, self._grant(activity, 80 if gives_way else 16))

    def _grant(self, activity: str, divisor: int = 16) -> int:
        """The nodes for a prover's turn. Turns grow with the work so far."""
        nodes = SHORTEST_TURN + self._granted // divisor
        self._granted += nodes
        self._team.budget.activity = activity
        return nodes


class Solver:
    """Decides positions of one game, which all have its board and goals.

    The positions share the depth-first search from the start, with its table and its pagoda functions.
    """

    def __init__(self, game: Problem, team: Team, method: str = "auto") -> None:
        self._game, self.team, self.method = game, team, method
        self._forward: LearningSearch | None = None

    def decide(self, problem: Problem) -> Outcome:
        for outcome in self.attempt(problem):
            if outcome.status != "unknown":
                break
        return outcome

    def attempt(self, problem: Problem) -> Search:
        """The search for one position, to be run in turns with others. It never gives up."""
        return Race(self, problem).run()

    def forward_search(self) -> "LearningSearch":
        from pegsol.search.learning import LearningSearch

        self._forward = self._forward or LearningSearch(self._game, self.team, LEARN_AFTER)
        return self._forward
