"""The beams that look for a solution: one run after another, each wider than the last.

Beside the wide runs, two narrow beams learn to meet. Those win where a wide beam repeats one mistake.
"""

from collections.abc import Sequence
from itertools import count, cycle, product

from pegsol._core import Beam
from pegsol.model.value import Value
from pegsol.runtime.team import Team
from pegsol.search.encoding import Problem
from pegsol.search.turns import Search, outcome_of

LOOK_BACK_BEFORE = 2  # the narrow run before which one beam plays back from the goal, which may be far easier
MEETING_SHARE = 4  # nodes of the meeting beams, for each node of a wide run

Costs = tuple[float, float]  # what a beam charges for a move, and for a full Merson region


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
    search, can_reverse = Beam(problem, budget, is_narrow=True), schedule.both_ends and problem.is_reversible
    for number in range(schedule.narrow_runs):
        width = schedule.width(number, problem.length)
        if number == LOOK_BACK_BEFORE and can_reverse:
            backward = problem.reversed()
            yield outcome_of(Beam(backward, budget, is_narrow=True).run(width // 2), backward)
        yield outcome_of(search.run(width), problem, schedule.keeps_failures)

    from pegsol.search.symmetry import group_of_problem  # most puzzles are solved by now

    searches, group, attempts = [Beam(problem, budget, schedule.regions)], group_of_problem(problem), count()
    if can_reverse:
        searches.insert(0, Beam(problem.reversed(), budget))
    for number, (search, costs) in enumerate(cycle(product(searches, schedule.costs)), schedule.narrow_runs):
        width = schedule.width(number, problem.length)
        budget.activity = f"beam search, {width:,} positions wide"
        outcome = outcome_of(search.run(width, group, *costs), search.problem, schedule.keeps_failures)
        if outcome.status == "unknown" and can_reverse and width >= schedule.meets_from:
            from pegsol.search.beam.meeting import meet

            budget.activity = "beam search, from both ends"
            met = meet(problem, team, MEETING_SHARE * outcome.nodes, next(attempts))
            outcome = met._replace(nodes=outcome.nodes + met.nodes)
        yield outcome
