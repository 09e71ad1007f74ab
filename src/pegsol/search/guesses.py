"""The beams that look for a solution with few moves, while a search by levels raises the lower bound.

A solution at the lower bound ends the work, and spares the last levels, which are by far the dearest.
Plain beams go first. Later beams are guided by a network, which first learns the problem by playing it.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain, count, cycle, islice

from pegsol._core import MOST_IN_TUPLE, Beam, Network
from pegsol.model import Jumps, OutOfMemory, as_moves
from pegsol.runtime.limits import NEVER
from pegsol.runtime.team import Team
from pegsol.search.beams import Schedule, beam_runs
from pegsol.search.encoding import Encoding, Problem, group_of_problem
from pegsol.search.levels.engine import VAST
from pegsol.search.turns import WAIT, Outcome, Search, Turns, outcome_of

# The plain beams go through three costs for a move. A high cost gives a short solution, but more often none.
SCHEDULE = Schedule(2.9, 1.6, narrow_runs=0, both_ends=False, costs=((2, 1), (4, 3), (8, 5)))
PLAIN_SHARE = 0.45  # of all the nodes so far
PLAIN_NODES = 200_000  # at most. Beyond that, the beams that learn are the better use of time
# The beams that learn are paid for by the levels' work, which is counted in children listed.
LEARN_FROM = 60_000_000  # children before their first round
CHILDREN_PER_NODE = 150  # for each node that they have used
MOST_ON_CREDIT = 300_000_000  # limits what the coming step counts for, since it may be too large to count
QUICK_SHARE = 0.2  # of a usual round's training
FIRST_NODES = 300_000  # of one network's training
GROWTH = 1.3  # of that, from round to round
BEAM_SHARE = 0.5  # a beam's nodes, for each node of its network's training
NETWORKS = 2  # in a round. Fixed, and not the number of cores, so that the answer is the same on any machine

# The ways to train a network, which `Network.train` explains: (temperature, failure, stranded, endings).
# No one way suits every board. Endings help where the goal is hard to hit, or the last move is very long.
MANNERS = [
    (0.28, 1, 1.2, 12),
    (0.25, 2, 1.3, 0),
    (0.33, 1, 0.7, 3),
    (0.38, 2, 2.0, 0),
    (0.2, 1, 0.4, 3),
    (0.18, 1, 0.8, 0),
]


class Guesses:
    def __init__(self, problem: Problem, team: Team, regions: Sequence[int]) -> None:
        self._problem, self._team = problem, team
        self._turns = Turns({"plain": beam_runs(problem, team, SCHEDULE._replace(regions=regions))})

    def take_turn(self, children: float, coming: float) -> Outcome | None:
        """Runs a beam, or returns None if it is the levels' turn.

        The levels have listed `children` so far, and their next step will list about `coming` more.
        """
        searches, spent = self._turns.searches, self._turns.spent
        earned = children + min(coming, children + MOST_ON_CREDIT) - LEARN_FROM
        allowed = {
            "plain": min(PLAIN_SHARE * self._team.budget.nodes, PLAIN_NODES),
            "learned": earned / CHILDREN_PER_NODE,
        }
        if earned >= 0 and "learned" not in searches:
            searches["learned"] = learned_rounds(self._problem, self._team)
            if coming >= VAST:  # where the moves are too many to count, plain beams find little
                quick = islice(learned_rounds(self._problem, self._team, QUICK_SHARE), 1)
                searches["learned"] = chain(quick, searches["learned"])
        try:  # of the two, the plain beams go first
            turn = self._turns.take(lambda name: name == "learned" if spent[name] <= allowed[name] else WAIT)
        except OutOfMemory:
            spent.update(plain=NEVER, learned=NEVER)
            return None
        return turn and turn[1]


def learned_rounds(problem: Problem, team: Team, share: float = 1) -> Search:
    """Each turn trains new networks, for longer than the last, and gives their beams' best solution.

    The first turn's training takes `share` of the usual nodes.
    """
    tuples, group, budget = _tuples(problem.encoding), group_of_problem(problem), team.budget
    seeds, nodes = zip(count(), cycle(MANNERS)), share * FIRST_NODES

    def attempt(seed: int, manner: tuple[float, float, float, int]) -> Jumps:
        network = Network(problem, tuples, budget, seed << 40)
        network.train(int(nodes), *manner)
        width = int(BEAM_SHARE * nodes / problem.length)
        run = Beam(problem, budget, network=network).run(width, group, move_cost=1)
        return outcome_of(run, problem).jumps

    while True:
        before = budget.nodes
        try:
            found = team.each([partial(attempt, *pair) for pair in islice(seeds, NETWORKS)])
            nodes *= GROWTH
        except OutOfMemory:  # go back to a size that fitted, if there was one
            if nodes <= FIRST_NODES:
                raise
            found, nodes = [], max(FIRST_NODES, nodes / GROWTH**3)
        best = min(filter(None, found), key=lambda jumps: len(as_moves(jumps)), default=())
        yield Outcome("solved" if best else "unknown", budget.nodes - before, best)


def _tuples(encoding: Encoding) -> list[int]:
    """A tuple for each hole: it, its neighbours and, if there is room, the holes that touch two of those."""
    masks, near = list(encoding.mask.values()), encoding.board.adjacent
    tuples = []
    for hole, ring in enumerate(near):
        touches = Counter(other for each in ring for other in near[each])
        block = {hole, *ring, *(other for other in touches if touches[other] > 1)}
        members = block if len(block) <= MOST_IN_TUPLE else [hole, *sorted(ring)][:MOST_IN_TUPLE]
        tuples.append(sum(masks[member] for member in members))
    return tuples
