"""Bidirectional search: one side sets out from the start and one from the goals, until they meet.

A side's *frontier* is its newest level. Pruning never drops a position that is on a solution.

Every solution passes through the opposite side's frontier. So a position is dropped if, by some potential
(`bounds/potentials.py`), it cannot rise to the weight of that frontier's lightest position. The obvious
potentials are always in use. Before a large step, more are learned, each by one linear program.
"""

from functools import cached_property
from itertools import islice
from operator import neg
from typing import TYPE_CHECKING, NamedTuple

from pegsol._core import MAX_TOTAL, SymmetryGroup
from pegsol.model import Jumps
from pegsol.search.bounds import has_highs
from pegsol.search.bounds.potentials import Features, Orbit, features_of
from pegsol.search.encoding import Problem
from pegsol.search.levels.engine import VAST, Engine
from pegsol.search.levels.forward import trace
from pegsol.search.levels.level import MOST_BRANCHING, Bounds, Level, LevelStep

if TYPE_CHECKING:
    from pegsol.search.bounds.learner import Learner, Sample

# These three are in children of a step, on a board of 33 holes. Potentials prune moves far better than jumps.
LEARN_FROM = {"jump": 2_000_000, "move": 400_000}  # a smaller step is over sooner than HiGHS is imported
LEARN_AGAIN_FROM = 50_000  # once HiGHS is imported
CHILDREN_PER_PROGRAM = {"jump": 400_000, "move": 60_000}  # they pay for one more linear program
FEWEST_PROGRAMS, MOST_PROGRAMS = 6, 200  # before one step
SMALLEST_SAMPLE, SAMPLE_PER_PROGRAM = 400, 20  # positions to learn from

PRUNE_FROM = 2500  # children. A smaller level of moves is quicker to keep whole than to make at each bound


class Distances(NamedTuple):
    """In moves. They are all 0 in a search by jumps."""

    gap: int = 0  # from the new level to the opposite frontier
    left: int = 0  # from the new level to the far end of the game
    total: int = 0  # of the whole game


class Pruner:
    """`sign` is 1 for the forward side. It is -1 for the backward side, which negates every weight."""

    def __init__(self, group: SymmetryGroup, features: Features, problem: Problem, sign: int) -> None:
        self._group, self._features, self._problem, self._sign = group, features, problem, sign
        self._obvious = [features.orbit(potential, group) for potential in features.obvious()]
        self._orbits = self._obvious  # the potentials in use, each with its symmetric images
        self._learn_from = LEARN_FROM["move" if features.moves else "jump"]
        self._lightest: dict[Level, list[int]] = {}  # remembers the last opposite frontier's least weights

    def bounds(
        self, source: Level, step: LevelStep, opposite: Level, away: Distances, engine: Engine
    ) -> Bounds | None:
        """The bounds for the step from `source`."""
        sample = self._learn(source, step, opposite, away, engine) if self.learns(source, step) else None
        if not self._orbits:
            return None
        bounds = self._against(opposite, away.gap, engine)
        return bounds if sample is None else self._most_useful(bounds, sample)

    def learns(self, source: Level, step: LevelStep) -> bool:
        is_large = step.branching != VAST and self._scaled_children(source, step) >= self._learn_from
        return is_large and has_highs()

    def _scaled_children(self, source: Level, step: LevelStep) -> float:
        """Scaled to a board of 33 holes: a linear program's time grows as the square of the board's size."""
        return step.children(source) / max(1, self._features.holes / 33) ** 2

    @cached_property
    def _learner(self) -> "Learner":
        from pegsol.search.bounds.learner import Learner

        largest = MAX_TOTAL // len(self._features.masks) - 1
        return Learner(self._features, self._group, self._problem, largest, self._sign)

    def _learn(
        self, source: Level, step: LevelStep, opposite: Level, away: Distances, engine: Engine
    ) -> "Sample":
        """Samples the next level, and learns from each position of the sample that nothing prunes yet."""
        from pegsol.search.bounds.learner import Sample

        budget = engine.budget
        earned = int(self._scaled_children(source, step) // CHILDREN_PER_PROGRAM[step.kind])
        programs = min(FEWEST_PROGRAMS + earned, MOST_PROGRAMS)
        size = SMALLEST_SAMPLE + SAMPLE_PER_PROGRAM * programs
        keys = opposite.sample(size // len(self._group), budget)
        far = Sample(self._features, [image for key in keys for image in self._group.images(key)])
        parents = engine.seed(source.sample(1 + int(4 * size / step.branching), budget))
        children = engine.scratch_step(parents, LevelStep(step.kind, step.backward, branching=step.branching))
        sample = Sample(self._features, children.sample(size, budget))

        def prune_by(orbit: Orbit) -> None:
            """The threshold comes from a sample of the opposite frontier, and so is a little too high."""
            functions = self._functions(orbit)
            sample.prune(functions, int(far.weights(functions).min()) - orbit[0].rise * away.gap)

        for orbit in self._orbits:
            prune_by(orbit)
        for pegs in islice(sample.survivors(), programs):
            if orbit := self._learner.learn(pegs, budget, away.left, away.total):
                prune_by(orbit)
        self._learn_from = LEARN_AGAIN_FROM
        self._use_learned()
        return sample

    def _most_useful(self, bounds: Bounds, sample: "Sample") -> Bounds | None:
        """The few functions that prune most of the sample. The other learned potentials are forgotten."""
        chosen = sample.cover(bounds.functions, bounds.thresholds)
        potentials = [potential for orbit in self._orbits for potential in orbit]
        useful = {potentials[i] for i in chosen}
        self._learner.learned = [orbit for orbit in self._learner.learned if not useful.isdisjoint(orbit)]
        functions, thresholds = [bounds.functions[i] for i in chosen], [bounds.thresholds[i] for i in chosen]
        self._use_learned()
        return Bounds(bounds.regions, functions, thresholds) if chosen else None

    def _use_learned(self) -> None:
        self._orbits = self._obvious + self._learner.learned
        self._lightest = {}

    def _functions(self, orbit: Orbit) -> list[tuple[int, ...]]:
        return [each.weights if self._sign > 0 else tuple(map(neg, each.weights)) for each in orbit]

    def _against(self, opposite: Level, gap: int, engine: Engine) -> Bounds:
        """Every potential in use, with the threshold from which `gap` moves can reach `opposite`."""
        functions = [function for orbit in self._orbits for function in self._functions(orbit)]
        bounds = Bounds(self._features.regions, functions)
        if opposite not in self._lightest:
            self._lightest = {opposite: engine.lightest(opposite, bounds)}
        # A key stands for all its images, so every function of an orbit takes the orbit's least weight.
        lightest, thresholds = iter(self._lightest[opposite]), []
        for orbit in self._orbits:
            thresholds += [min(islice(lightest, len(orbit))) - orbit[0].rise * gap] * len(orbit)
        return bounds._replace(thresholds=thresholds)


class Side:
    def __init__(self, pruner: Pruner, first: Level, is_backward: bool) -> None:
        self.pruner, self.is_backward = pruner, is_backward
        self.levels = [first]
        self.sizes = [len(first)]  # of every level that this side has made
        self.steps = 0
        self.whole_steps = 0  # how many of the first steps were not pruned

    @property
    def frontier(self) -> Level:
        return self.levels[-1]


class Bidirectional:
    def __init__(self, engine: Engine, problem: Problem, moves: bool, paths: tuple[int, int]) -> None:
        """`paths` are the path counts of the start and of each goal. A side with 0 counts no paths."""
        self.engine, self.problem = engine, problem
        self.features = features_of(problem.encoding, moves)
        forward, backward = (Pruner(engine.group, self.features, problem, sign) for sign in (1, -1))
        self.forward = Side(forward, engine.seed(problem.starts, paths[0]), is_backward=False)
        self.backward = Side(backward, engine.seed(problem.goals, paths[1]), is_backward=True)

    @property
    def steps(self) -> int:
        return self.forward.steps + self.backward.steps

    @property
    def is_open(self) -> bool:
        """Whether the sides can still meet."""
        return len(self.forward.frontier) > 0 and len(self.backward.frontier) > 0

    def opposite(self, side: Side) -> Level:
        return (self.forward if side.is_backward else self.backward).frontier

    def advance(self, side: Side, name: str, step: LevelStep, distances: Distances | None) -> None:
        """Makes the side's next level. Without `distances`, no bounds prune it."""
        if distances and step.within is None and self.engine.store.finished(name) is None:
            step = self.engine.probed(side.frontier, step)
            self.engine.team.is_awake |= side.pruner.learns(side.frontier, step)  # so the step is long
            bounds = side.pruner.bounds(side.frontier, step, self.opposite(side), distances, self.engine)
            step = step._replace(bounds=bounds)
        side.levels.append(self.engine.step(name, side.frontier, step))
        side.sizes.append(len(side.frontier))
        side.steps += 1


class JumpSearch(Bidirectional):
    """A step is a jump. Work folders call the forward levels "ahead", and the backward ones "behind"."""

    def approach(self, *, keep_backward: bool, until_sweep: bool = False) -> None:
        """Advances the smaller frontier, until one jump is left between the two or one is empty.

        If the levels grow so fast that a sweep pays, the forward side goes on alone, through the winning
        positions. Every level but the frontiers is dropped, unless `keep_backward` keeps that side's.
        With `until_sweep` it stops where a sweep pays, and a later call may go on from there.
        """
        problem, engine, forward, backward = self.problem, self.engine, self.forward, self.backward
        # If the puzzle is its own reverse, each backward level is the complement of a forward one.
        is_mirrored = problem.reversed().starts == problem.starts
        backward_cost = 2 if keep_backward else 1  # the caller passes through kept levels again
        winning = None
        while self.steps + 1 < problem.length and self.is_open:
            if until_sweep and engine.prefers_sweep("count", forward.sizes, problem.length):
                return
            winning = winning or engine.sweep_back(problem, forward.sizes)
            if not winning:
                engine.stop_if_too_large(forward.sizes, problem.length)
            engine.budget.activity = f"level {self.steps + 1} of {problem.length}, from both ends"
            if is_mirrored or winning or len(forward.frontier) <= backward_cost * len(backward.frontier):
                step = LevelStep(count_paths=forward.frontier.limbs > 0, among=winning)
                self.advance(forward, f"ahead-{forward.steps + 1}", step, None if winning else Distances())
                engine.store.drop(forward.levels.pop(0))
            else:
                step = LevelStep(backward=True, count_paths=backward.frontier.limbs > 0)
                self.advance(backward, f"behind-{backward.steps + 1}", step, Distances())
                if not keep_backward:
                    engine.store.drop(backward.levels.pop(0))
            if is_mirrored and forward.steps == (problem.length - 1) // 2:
                swap = LevelStep("complement", count_paths=backward.frontier.limbs > 0, branching=1)
                backward.levels = [engine.step("behind", forward.frontier, swap)]
                backward.steps = forward.steps


class MoveSearch(Bidirectional):
    """A step is a move, and the search deepens iteratively. If it is open after `bound` moves, it has won."""

    def __init__(self, engine: Engine, problem: Problem) -> None:
        super().__init__(engine, problem, moves=True, paths=(0, 0))
        self.children = 0.0  # roughly how many all the steps so far have listed
        self._probed: dict[tuple[bool, int, int, int], LevelStep] = {}
        weigh, (start,) = self.features.weigh, problem.starts
        climbs = (
            min(weigh(potential, goal) for goal in problem.goals) - weigh(potential, start)
            for potential in self.features.obvious()
            if potential.rise == 1
        )
        self.bound = max(1, *climbs)  # no solution has fewer moves

    def raise_bound(self) -> None:
        """Once a frontier is empty, begins again with one more move. The levels that were not pruned stay."""
        self.bound += 1
        for side in (self.forward, self.backward):
            side.steps = side.whole_steps
            del side.levels[1 + side.steps :]

    def next_step(self) -> tuple[float, Side, LevelStep]:
        """The side with fewer children: their number, the side, and its step. VAST or more means too many."""
        ahead = self._option(self.forward, MOST_BRANCHING)
        # The dearer the forward step, the longer the backward one is probed: up to 256 times as long.
        doublings = min(8, int(ahead[0] // (16 * MOST_BRANCHING)).bit_length())
        behind = self._option(self.backward, MOST_BRANCHING << doublings)
        return behind if behind[0] < ahead[0] else ahead

    def move(self) -> None:
        """Takes the next step.

        No solution is shorter than the bound, so none passes through a position that the last level had.
        """
        children, side, step = self.next_step()
        gap = self.bound - self.steps - 1
        step = step._replace(within=None if gap else self.opposite(side), without=[side.frontier])
        # The name says all that the level depends on: the bound, how far each side has come, and the side.
        name = f"moves-{self.bound}-{self.forward.steps}-{self.backward.steps}-{'ab'[side.is_backward]}"
        if gap > 0 and side.whole_steps == side.steps and children < PRUNE_FROM:
            self.advance(side, name, step, None)
            side.whole_steps += 1
        else:
            self.advance(side, name, step, Distances(gap, self.bound - side.steps - 1, self.bound))
        if children < VAST:
            self.children += children

    def solution(self) -> Jumps:
        """Call this once the sides have met. The smaller frontier then lies within the other."""
        (*before, ahead), (*after, behind) = self.forward.levels, self.backward.levels
        key = min(min(ahead, behind, key=len).rows(self.engine.budget))[0]
        return trace(self.engine, self.problem.starts[0], before, key, after[::-1], "move")

    def _option(self, side: Side, effort: int) -> tuple[float, Side, LevelStep]:
        key = side.is_backward, side.steps, len(side.frontier), effort  # the first levels recur at each bound
        if key not in self._probed:
            self._probed[key] = self.engine.probed(side.frontier, LevelStep("move", side.is_backward), effort)
        return len(side.frontier) * self._probed[key].branching, side, self._probed[key]
