"""The beams that look for a solution: one run after another, each wider than the last.

At each jump a beam keeps only the most promising positions. Beside the wide runs, two narrow beams learn to
meet, as `_core/guides.pyx` explains. Those win where a wide beam repeats one mistake.
"""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, product

from pegsol._core import MOST_IN_TUPLE, Beam, Meeting
from pegsol.model.value import Value
from pegsol.runtime.team import Team
from pegsol.search.encoding import Encoding, Problem, group_of_problem
from pegsol.search.turns import Outcome, Search, outcome_of

LOOK_BACK_BEFORE = 2  # the narrow run before which one beam plays back from the goal, which may be far easier
MEETING_SHARE = 4  # nodes of the meeting beams, for each node of a wide run

Costs = tuple[float, float]  # what a beam charges for a move, and for a full Merson region

MEETING_WIDTH = 40
MEETING_GROWTH = 1.01  # of the width, from round to round. More rounds teach more than wider ones
TUPLE_HOLES = 7  # a tuple is filled up to this size. A hole with more neighbours has a larger one
THREADS_FROM = 100_000  # nodes. A shorter search is over before a second thread has paid for its start


class Schedule(Value):
    first_width: float = 1.6  # times the square root of the game's length
    growth: float = 2  # of the width, from run to run
    narrow_runs: int = 5  # the first runs use no symmetry and no costs, and a rougher heuristic
    both_ends: bool = True  # later runs alternate between the two ends, since one is often far easier
    costs: Sequence[Costs] = ((0, 0),)  # later runs also go through these in turn
    regions: Sequence[int] = ()  # the disjoint Merson regions that are charged for
    meets_from: float = float("inf")  # a width. After each wider run, the meeting beams have a turn
    keeps_failures: bool = False  # a run that fails still gives its jumps, to the fewest pegs that it saw

    def width(self, run: int, length: int) -> int:
        return int(self.first_width * length**0.5 * self.growth**run) or 1


def beam_runs(problem: Problem, team: Team, schedule: Schedule) -> Search:
    """A search whose every turn is one run. It never gives up."""
    budget = team.budget
    search = Beam(problem, budget, is_narrow=True)
    can_reverse = schedule.both_ends and problem.is_reversible and problem.length > 0
    for number in range(schedule.narrow_runs):
        width = schedule.width(number, problem.length)
        if number == LOOK_BACK_BEFORE and can_reverse:
            backward = problem.reversed()
            yield outcome_of(Beam(backward, budget, is_narrow=True).run(width // 2), backward)
        yield outcome_of(search.run(width), problem, schedule.keeps_failures)

    searches, group, attempts = [Beam(problem, budget, schedule.regions)], group_of_problem(problem), count()
    if can_reverse:
        searches.insert(0, Beam(problem.reversed(), budget))
    for number, (search, costs) in enumerate(cycle(product(searches, schedule.costs)), schedule.narrow_runs):
        width = schedule.width(number, problem.length)
        budget.activity = f"beam search, {width:,} positions wide"
        outcome = outcome_of(search.run(width, group, *costs), search.problem, schedule.keeps_failures)
        if outcome.status == "unknown" and can_reverse and width >= schedule.meets_from:
            budget.activity = "beam search, from both ends"
            met = meet(problem, team, MEETING_SHARE * outcome.nodes, next(attempts))
            outcome = met._replace(nodes=outcome.nodes + met.nodes)
        yield outcome


def meet(problem: Problem, team: Team, nodes: float, attempt: int) -> Outcome:
    """Runs rounds until one decides, or they have taken `nodes`. In a round, each end runs once.

    The two beams can get stuck on the wrong idea. So each attempt learns afresh, from a width of its own.
    """
    meeting = Meeting(problem, list(_tuples(problem.encoding)), team.budget)
    beams = [Beam(end, team.budget, meeting=meeting, is_narrow=True) for end in (problem, problem.reversed())]
    width, spent = float(MEETING_WIDTH + attempt), 0

    def run(beam: Beam) -> Outcome:
        return outcome_of(beam.run(int(width)), beam.problem)

    while spent < nodes:
        outcomes = team.map(run, beams, 2 if team.is_awake or spent >= THREADS_FROM else 1)
        spent += sum(outcome.nodes for outcome in outcomes)
        for outcome in outcomes:
            if outcome.status != "unknown":
                return outcome._replace(nodes=spent)
        meeting.learn()
        width *= MEETING_GROWTH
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
