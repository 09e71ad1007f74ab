"""Runs the two narrow beams that learn to meet. `_core/meeting.pyx` explains what they learn."""

from collections.abc import Iterator

from pegsol._core import MOST_IN_TUPLE, Beam, Meeting
from pegsol.runtime.team import Team
from pegsol.search.encoding import Encoding, Problem
from pegsol.search.turns import Outcome, outcome_of

FIRST_WIDTH = 40
GROWTH = 1.01  # of the width, from round to round. More rounds teach more than wider ones
TUPLE_HOLES = 7  # a tuple is filled up to this size. A hole with more neighbours has a larger one
THREADS_FROM = 100_000  # nodes. A shorter search is over before a second thread has paid for its start


def meet(problem: Problem, team: Team, nodes: float, attempt: int) -> Outcome:
    """Runs rounds until one decides, or they have taken `nodes`. In a round, each end runs once.

    The two beams can get stuck on the wrong idea. So each attempt learns afresh, from a width of its own.
    """
    meeting = Meeting(problem, list(_tuples(problem.encoding)), team.budget)
    beams = [Beam(end, team.budget, meeting=meeting, is_narrow=True) for end in (problem, problem.reversed())]
    width, spent = float(FIRST_WIDTH + attempt), 0

    def run(beam: Beam) -> Outcome:
        return outcome_of(beam.run(int(width)), beam.problem)

    while spent < nodes:
        outcomes = team.map(run, beams, 2 if team.is_awake or spent >= THREADS_FROM else 1)
        spent += sum(outcome.nodes for outcome in outcomes)
        for outcome in outcomes:
            if outcome.status != "unknown":
                return outcome._replace(nodes=spent)
        meeting.learn()
        width *= GROWTH
    return Outcome("unknown", spent)


def _tuples(encoding: Encoding) -> Iterator[int]:
    """A tuple for each hole: the hole, its neighbours, and then the holes next to those.

    Holes with few neighbours are taken first, since the corners and the corridors are what is awkward.
    """
    masks, near = list(encoding.mask.values()), encoding.board.adjacent
    for hole, ring in enumerate(near):
        members = [hole, *sorted(ring)][:MOST_IN_TUPLE]
        beyond = {other for each in ring for other in near[each]} - {hole, *ring}
        members += sorted(beyond, key=lambda other: (len(near[other]), other))[
            : max(0, TUPLE_HOLES - len(members))
        ]
        yield sum(masks[member] for member in members)
