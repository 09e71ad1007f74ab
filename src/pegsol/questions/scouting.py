"""The beams that scout for a solution, each twice as wide as the last."""

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from pegsol._core import beam
from pegsol._core.budget import Budget
from pegsol._core.course import Course
from pegsol._core.images import Images
from pegsol.model.jump import Path
from pegsol.questions.courses import images_keeping

FIRST_WIDTH = 8
THOROUGH_FROM = 128  # narrower beams cost less than setting up symmetries and the reversed problem


class Sortie(NamedTuple):
    width: int
    nodes: int
    won: bool
    path: Path  # to a goal if it won; else, in a narrow beam, to the fewest pegs seen
    complete: bool  # it dropped no position, so if it lost there is no way


def sorties(course: Course, budget: Budget) -> Iterator[Sortie]:
    """Never ends, but for a limit. Wide beams take turns from the two ends: one is often far easier."""

    def send(scout: beam.Beam, width: int, images: Images | None = None) -> Sortie:
        before = budget.nodes
        won, path = scout.run(width, images)
        return Sortie(width, budget.nodes - before, won, path, scout.complete)

    scouts, width = [beam.Beam(course, budget)], FIRST_WIDTH
    while width < THOROUGH_FROM:
        yield send(scouts[0], width)
        width *= 2
    images = images_keeping(course.layout, course.starts, course.goals)
    if course.goals:
        scouts.append(beam.Beam(course.reversed(), budget))
    for scout in cycle(scouts):
        budget.activity = f"scouting, {width:,} positions wide"
        yield send(scout, width, images if len(images.symmetries) > 1 else None)
        width *= 2
