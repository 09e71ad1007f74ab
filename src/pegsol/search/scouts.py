"""The depth-first search that threads share.

A long search goes on as several *scouts*. Each scout searches the whole problem, but tries the jumps in an
order of its own, and so soon works on other positions than the rest. In one round, every scout searches a
fixed number of nodes. It reads the shared table of lost positions, and writes only to a small table of its
own. After the round, the small tables are merged into the shared one.

So no scout sees what another does during a round, and the result is the same on any number of threads.
"""

from pegsol._core import DepthFirst, Pagodas, SymmetryGroup, Table
from pegsol.model import Status
from pegsol.runtime.team import Team
from pegsol.search.encoding import Problem

SCOUTS = 8  # fixed, and not the number of cores, so that the answer is the same on any machine
ROUND_NODES = 4096  # for each scout
LEAST_MEMORY = 32 << 20  # bytes that must be free, so that the scouts' tables are only a small part of it


class Scouts:
    def __init__(self, shared: Table, group: SymmetryGroup, pagodas: Pagodas, team: Team) -> None:
        self._shared, self._pagodas, self._team = shared, pagodas, team
        self._tables = [Table(group.layout, team.budget, 2 * ROUND_NODES) for _ in range(SCOUTS)]
        self._scouts = [DepthFirst(own, group, pagodas, shared, i) for i, own in enumerate(self._tables)]

    def run_round(self, problem: Problem) -> tuple[Status, int, list[int], int]:
        """Gives what `DepthFirst.run` gives: for the first scout that decided, if any did."""
        runs = self._team.map(lambda scout: scout.run(problem, ROUND_NODES), self._scouts)
        self._shared.merge(self._tables, self._team.map)
        # The next pagoda function is learned where one scout paused. The scouts take turns to be that one.
        undecided = runs[self._pagodas.size % SCOUTS]
        status, _, jumps, paused_at = next((run for run in runs if run[0] != "unknown"), undecided)
        return status, sum(run[1] for run in runs), jumps, paused_at
