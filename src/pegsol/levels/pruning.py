"""Chooses the potentials by which one side of a meeting prunes its next level."""

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from pegsol.levels.engine import VAST, Engine, Level, Scales, Step
from pegsol.levels.potentials import Potential, Terms

if TYPE_CHECKING:
    from pegsol.levels.lessons import Lessons

# In children, on a board of 33 holes. A smaller step is over sooner than HiGHS is imported; or, once it is,
# than a lesson would pay.
LEARN_FROM = {"jump": 2_000_000, "move": 400_000}
LEARN_AGAIN_FROM = 50_000


class Distances(NamedTuple):
    """In moves. They are all 0 where moves are not counted."""

    gap: int = 0  # from the new level to the opposite frontier
    left: int = 0  # from the new level to the far end
    whole: int = 0


class Pruner:
    """Every solution passes through the opposite frontier, so a position must be able to reach that."""

    def __init__(
        self, engine: Engine, terms: Terms, origins: tuple[int, ...], ends: tuple[int, ...], sign: int
    ) -> None:
        self.engine, self.terms, self.origins, self.ends, self.sign = engine, terms, origins, ends, sign
        self.obvious = [terms.images(potential, engine.images) for potential in terms.obvious()]
        self.learned: list[list[Potential]] = []  # each item is one potential's symmetric images
        self._lessons: Lessons | None = None
        self._weighed: tuple[Level, Scales, list[int]] | None = None

    def scales(self, source: Level, step: Step, opposite: Level, distances: Distances) -> Scales | None:
        """For the step from `source`."""
        # A linear program takes time as the square of the board's size, so a large board earns fewer.
        children = len(source) * step.usual_branching / max(1, len(self.terms.families) / 33) ** 2
        lessons = None
        if step.branching < VAST and children >= (
            LEARN_AGAIN_FROM if self._lessons else LEARN_FROM[step.kind]
        ):
            from pegsol.levels.lessons import Lessons

            lessons = self._lessons = self._lessons or Lessons(self)
            lessons.learn(source, step, opposite, distances, children)
        if not self.obvious and not self.learned:
            return None
        if lessons or self._weighed is None or self._weighed[0] is not opposite:
            self._weighed = opposite, *self._weigh(opposite)
        _, scales, rises = self._weighed
        floors = [floor - rise * distances.gap for floor, rise in zip(scales.floors, rises, strict=True)]
        scales = scales._replace(floors=floors)
        return lessons.choose(scales) if lessons else scales

    def functions(self, orbit: list[Potential]) -> list[list[int]]:
        return [[self.sign * weight for weight in potential.weights] for potential in orbit]

    def _weigh(self, opposite: Level) -> tuple[Scales, list[int]]:
        """Every function with its floor for a gap of 0, and their rises."""
        orbits = self.obvious + self.learned
        scales = Scales(self.terms.regions, [each for orbit in orbits for each in self.functions(orbit)])
        # A key stands for all its images, so the lightest by any of an orbit's functions is each one's floor.
        lightest = iter(self.engine.lightest(opposite, scales))
        floors = [floor for orbit in orbits for floor in [min(islice(lightest, len(orbit)))] * len(orbit)]
        return scales._replace(floors=floors), [potential.rise for orbit in orbits for potential in orbit]
