"""Learns potentials from a sample of the next level, and keeps those that prune it most."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from pegsol._core.sieve import MAX_TOTAL
from pegsol.levels.engine import Level, Scales, Step
from pegsol.levels.memory import MemoryEngine
from pegsol.levels.potentials import Potential
from pegsol.levels.program import NDArray, Program, Vector, np

if TYPE_CHECKING:
    from pegsol.levels.pruning import Distances, Pruner

# Children in a step for each linear program that it pays for. A lesson about moves prunes far more.
CHILDREN_PER_LESSON = {"jump": 400_000, "move": 60_000}
FEWEST_LESSONS, MOST_LESSONS = 6, 200
SAMPLE_PER_LESSON, SMALLEST_SAMPLE = 20, 400
MOST_FUNCTIONS = 128
LEAST_USE = 0.003  # the share of the sample that a function must prune to be kept


class Lessons:
    def __init__(self, pruner: "Pruner") -> None:
        self._pruner, self._budget = pruner, pruner.engine.budget
        self._trial = MemoryEngine(pruner.engine.images, self._budget)
        self._program: Program | None = None
        self._whole = 0
        self._sample: Vector = np.zeros((0, 0))

    def learn(
        self, source: Level, step: Step, opposite: Level, distances: "Distances", earned: float
    ) -> None:
        """`earned` is the step's size, in children."""
        pruner, images = self._pruner, self._pruner.engine.images
        lessons = FEWEST_LESSONS + int(earned // CHILDREN_PER_LESSON[step.kind])
        lessons = min(lessons, MOST_LESSONS)
        size = SMALLEST_SAMPLE + SAMPLE_PER_LESSON * lessons
        program = self._program_for(distances)
        keys = opposite.sample(size // len(images.symmetries), self._budget)
        far = program.features([image for key in keys for image in images.of(key)])

        def floor(orbit: list[Potential]) -> int:
            """Going by a sample of the opposite frontier, and so a little too high."""
            return int(weighed(far, pruner.functions(orbit)).min()) - orbit[0].rise * distances.gap

        def spared_by(orbit: list[Potential]) -> NDArray[np.bool_]:
            return np.asarray((weighed(self._sample, pruner.functions(orbit)) >= floor(orbit)).all(axis=1))

        parents = self._trial.seed(source.sample(1 + int(4 * size / step.branching), self._budget))
        children = self._trial.step(
            "trial", parents, Step(step.kind, step.backward, branching=step.branching)
        )
        self._sample = program.features(children.sample(size, self._budget))
        alive = np.ones(len(self._sample), bool)
        for orbit in pruner.obvious + pruner.learned:
            alive &= spared_by(orbit)
        for i in islice((i for i in range(len(alive)) if alive[i]), lessons):
            self._budget.check()
            potential = program.refute(
                self._sample[i], distances.left, MAX_TOTAL // len(pruner.terms.masks) - 1
            )
            if potential and not any(potential in orbit for orbit in pruner.learned):
                pruner.learned.append(pruner.terms.images(potential, images))
                alive &= spared_by(pruner.learned[-1])

    def _program_for(self, distances: "Distances") -> Program:
        pruner = self._pruner
        if self._program is None or self._whole != distances.whole:
            self._program, self._whole = Program(pruner.terms, pruner.sign), distances.whole
            self._program.add_goals(self._program.features(pruner.ends))
            self._program.set_scale(self._program.features(pruner.origins).mean(axis=0), distances.whole)
        return self._program

    def choose(self, scales: Scales) -> Scales | None:
        """The functions that between them prune most of the sample. The rest are forgotten."""
        prunes = (weighed(self._sample, scales.functions) < np.array(scales.floors)).T
        chosen: list[int] = []
        while len(chosen) < MOST_FUNCTIONS and prunes.size:
            best = int(prunes.sum(axis=1).argmax())
            if prunes[best].sum() <= LEAST_USE * prunes.shape[1]:
                break
            chosen.append(best)
            prunes = prunes[:, ~prunes[best]]
        pruner = self._pruner
        potentials = [potential for orbit in pruner.obvious + pruner.learned for potential in orbit]
        useful = {potentials[i] for i in chosen}
        pruner.learned = [orbit for orbit in pruner.learned if not useful.isdisjoint(orbit)]
        functions, floors = [scales.functions[i] for i in chosen], [scales.floors[i] for i in chosen]
        return Scales(scales.regions, functions, floors) if chosen else None


def weighed(positions: Vector, functions: Sequence[Sequence[int]]) -> Vector:
    """A matrix product that wakes no pool of threads, which would spin and take the cores from ours."""
    return np.asarray(np.einsum("pt,ft->pf", positions, np.array(functions, np.float64)))
