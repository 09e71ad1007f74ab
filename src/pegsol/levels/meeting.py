"""Two frontiers, one from the start and one from the goals, that advance until they meet.

Pruning leaves every position that is on a solution.
"""

from pegsol._core.course import Course
from pegsol.levels.engine import PROBE_EFFORT, Engine, Level, Step
from pegsol.levels.potentials import terms_of
from pegsol.levels.pruning import Distances, Pruner


class Side:
    def __init__(self, pruner: Pruner, first: Level) -> None:
        self.pruner, self.levels = pruner, [first]
        self.steps, self.backward = 0, pruner.sign < 0

    @property
    def frontier(self) -> Level:
        return self.levels[-1]


class Meeting:
    """`ahead` sets out from the start and `behind` from the goals."""

    ahead: Side
    behind: Side

    def __init__(self, engine: Engine, course: Course, moves: bool) -> None:
        self.engine, self.course = engine, course
        terms = terms_of(course.layout, moves)
        self._pruners = (
            Pruner(engine, terms, course.starts, course.goals, 1),
            Pruner(engine, terms, course.goals, course.starts, -1),
        )

    def begin(self, ahead: int = 0, behind: int = 0) -> None:
        """A side that begins with the number 1 counts the ways to each position. With 0 it counts nothing."""
        self.ahead = Side(self._pruners[0], self.engine.seed(self.course.starts, ahead))
        self.behind = Side(self._pruners[1], self.engine.seed(self.course.goals, behind))

    @property
    def steps(self) -> int:
        """By both sides together."""
        return self.ahead.steps + self.behind.steps if hasattr(self, "behind") else 0

    @property
    def is_open(self) -> bool:
        return len(self.ahead.frontier) > 0 and len(self.behind.frontier) > 0

    def other(self, side: Side) -> Side:
        return self.ahead if side.backward else self.behind

    def advance(self, side: Side, step: Step, distances: Distances) -> None:
        name = f"{'behind' if side.backward else 'ahead'}-{side.steps + 1}"
        if step.within is None and not self.engine.has(name):
            step = self.engine.sized(side.frontier, step)
            step = step._replace(
                scales=side.pruner.scales(side.frontier, step, self.other(side).frontier, distances)
            )
        side.levels.append(self.engine.step(name, side.frontier, step))
        side.steps += 1


class JumpMeeting(Meeting):
    def __init__(self, engine: Engine, course: Course) -> None:
        super().__init__(engine, course, moves=False)

    def approach(self, *, keep_behind: bool) -> None:
        """Advances the smaller frontier by a jump, until one jump is left between them or one is empty."""
        course, engine, ahead, behind = self.course, self.engine, self.ahead, self.behind
        # If the puzzle is its own reverse, each level behind is the complement of the one ahead.
        mirrored = course.goals == (course.layout.full ^ course.starts[0],)
        while self.steps + 1 < course.length and self.is_open:
            engine.budget.activity = f"level {self.steps + 1} of {course.length}, from both ends"
            cost = len(behind.frontier) * (2 if keep_behind else 1)  # kept levels are passed through again
            side = behind if not mirrored and cost < len(ahead.frontier) else ahead
            self.advance(side, Step(backward=side.backward, numbered=side.frontier.limbs > 0), Distances())
            if not (side.backward and keep_behind):
                engine.drop(side.levels.pop(0))
            if mirrored and ahead.steps == (course.length - 1) // 2:
                swap = Step("complement", numbered=behind.frontier.limbs > 0, branching=1)
                behind.levels, behind.steps = [engine.step("behind", ahead.frontier, swap)], ahead.steps


class MoveMeeting(Meeting):
    def __init__(self, engine: Engine, course: Course) -> None:
        super().__init__(engine, course, moves=True)
        self._sized: dict[tuple[bool, int, int, int], Step] = {}

    def _children(self, side: Side, effort: int) -> tuple[float, Step]:
        key = side.backward, side.steps, len(side.frontier), effort  # the first levels recur at each bound
        if key not in self._sized:
            self._sized[key] = self.engine.sized(side.frontier, Step("move", side.backward), effort)
        return len(side.frontier) * self._sized[key].branching, self._sized[key]

    def obvious_bound(self) -> int:
        """No solution has fewer moves."""
        terms, (start,) = self._pruners[0].terms, self.course.starts
        climbs = (
            min(terms.weigh(potential, goal) for goal in self.course.goals) - terms.weigh(potential, start)
            for potential in terms.obvious()
            if potential.rise == 1
        )
        return max(1, *climbs)

    def move(self, moves: int) -> None:
        """Advances the frontier with fewer children by one move, on the way to a solution of `moves`.

        There must be none shorter. A position that the last level had cannot then be on the way.
        """
        ahead, step = self._children(self.ahead, PROBE_EFFORT)
        effort = PROBE_EFFORT << min(8, int(ahead // (16 * PROBE_EFFORT)).bit_length())
        behind, back = self._children(self.behind, effort)
        side, step = (self.behind, back) if behind < ahead else (self.ahead, step)
        gap = moves - self.steps - 1
        step = step._replace(within=None if gap else self.other(side).frontier, without=[side.frontier])
        self.advance(side, step, Distances(gap, moves - side.steps - 1, moves))
