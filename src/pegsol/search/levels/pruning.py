"""Chooses the bounds by which one side of a bidirectional search prunes its next level.

Every solution passes through the opposite side's frontier. So a position is dropped if, by some potential
(`bounds/potentials.py`), it cannot rise to the weight of that frontier's lightest position. The obvious
potentials are always in use. Before a large step, more are learned, each by one linear program.
"""

from functools import cached_property
from itertools import islice
from operator import neg
from typing import TYPE_CHECKING, NamedTuple

from pegsol._core import MAX_TOTAL, SymmetryGroup
from pegsol.search.bounds import has_highs
from pegsol.search.bounds.potentials import Features, Orbit
from pegsol.search.encoding import Problem
from pegsol.search.levels.engine import VAST, Engine
from pegsol.search.levels.level import Level
from pegsol.search.levels.step import Bounds, Step

if TYPE_CHECKING:
    from pegsol.search.bounds.learner import Learner, Sample

# These three are in children of a step, on a board of 33 holes. Potentials prune moves far better than jumps.
LEARN_FROM = {"jump": 2_000_000, "move": 400_000}  # a smaller step is over sooner than HiGHS is imported
LEARN_AGAIN_FROM = 50_000  # once HiGHS is imported
CHILDREN_PER_PROGRAM = {"jump": 400_000, "move": 60_000}  # they pay for one more linear program
FEWEST_PROGRAMS, MOST_PROGRAMS = 6, 200  # before one step
SMALLEST_SAMPLE, SAMPLE_PER_PROGRAM = 400, 20  # positions to learn from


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
        self, source: Level, step: Step, opposite: Level, away: Distances, engine: Engine
    ) -> Bounds | None:
        """The bounds for the step from `source`."""
        sample = self._learn(source, step, opposite, away, engine) if self.learns(source, step) else None
        if not self._orbits:
            return None
        bounds = self._against(opposite, away.gap, engine)
        return bounds if sample is None else self._most_useful(bounds, sample)

    def learns(self, source: Level, step: Step) -> bool:
        is_large = step.branching != VAST and self._scaled_children(source, step) >= self._learn_from
        return is_large and has_highs()

    def _scaled_children(self, source: Level, step: Step) -> float:
        """Scaled to a board of 33 holes: a linear program's time grows as the square of the board's size."""
        return step.children(source) / max(1, self._features.holes / 33) ** 2

    @cached_property
    def _learner(self) -> "Learner":
        from pegsol.search.bounds.learner import Learner

        largest = MAX_TOTAL // len(self._features.masks) - 1
        return Learner(self._features, self._group, self._problem, largest, self._sign)

    def _learn(self, source: Level, step: Step, opposite: Level, away: Distances, engine: Engine) -> "Sample":
        """Samples the next level, and learns from each position of the sample that nothing prunes yet."""
        from pegsol.search.bounds.learner import Sample

        budget = engine.budget
        earned = int(self._scaled_children(source, step) // CHILDREN_PER_PROGRAM[step.kind])
        programs = min(FEWEST_PROGRAMS + earned, MOST_PROGRAMS)
        size = SMALLEST_SAMPLE + SAMPLE_PER_PROGRAM * programs
        keys = opposite.sample(size // len(self._group), budget)
        far = Sample(self._features, [image for key in keys for image in self._group.images(key)])
        parents = engine.seed(source.sample(1 + int(4 * size / step.branching), budget))
        children = engine.scratch_step(parents, Step(step.kind, step.backward, branching=step.branching))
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
