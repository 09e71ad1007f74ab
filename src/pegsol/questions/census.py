"""Every position that can be reached, and every one that can still win."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pegsol._core.budget import Budget
from pegsol._core.course import Course
from pegsol._core.images import Images
from pegsol.levels.engine import Engine, Level, Step
from pegsol.model.counts import Census, CensusLevel, Tally
from pegsol.model.errors import LimitReached
from pegsol.model.holes import Position
from pegsol.model.puzzle import Puzzle

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def census(puzzle: Puzzle, course: Course | None, engine: Engine, games: bool) -> Census:
    """Plays forward to the end, and then back from the goal through the positions that were reached."""
    budget, pegs = engine.budget, len(puzzle.pegs)
    reached: list[Level] = []
    try:
        level = engine.seed([engine.images.layout.encode(puzzle.pegs)], number=int(games))
        while len(level):
            reached.append(level)
            budget.activity = f"reaching level {len(reached)}, from {len(level):,} positions"
            level = engine.step(f"reachable-{len(reached)}", level, Step(numbered=games, survey=True))
            if course is None:
                engine.drop(reached[-1])
        winning = _winning(course, engine, reached) if course and course.length < len(reached) else []
        chance = _chance(engine, winning) if games else None
    except LimitReached as error:
        levels = (CensusLevel(made, pegs - made, _tally(level), None) for made, level in enumerate(reached))
        return Census("unknown", puzzle, budget.stats(error.limit), tuple(levels))
    return Census(
        "solved" if winning else "impossible",
        puzzle,
        budget.stats(),
        tuple(
            CensusLevel(
                made,
                pegs - made,
                _tally(level),
                _tally(winning[made]) if made < len(winning) else Tally(0, 0),
            )
            for made, level in enumerate(reached)
        ),
        sum(level.figures.dead_total for level in reached) if games else None,
        chance,
        WinningLevels(engine.images, winning),
    )


def win_chance(course: Course | None, engine: Engine) -> tuple[float, int]:
    """That random play wins, in one pass over all positions; and how many they were."""
    if course is None:
        return 0.0, 0
    one, positions = _certainty(engine, course.length), 0
    level = engine.seed(course.starts, one)
    for made in range(1, course.length + 1):
        goals = engine.seed(course.goals) if made == course.length else None
        level = engine.step(f"chance-{made}", level, Step("shared jump", numbered=True, within=goals))
        positions += len(level)
    return level.figures.total / one, positions


def _certainty(engine: Engine, jumps: int) -> int:
    """A chance of 1 in fixed point, where the order of additions cannot matter.

    No game is rarer than one in (lines ** jumps), and 96 bits more drown the rounding.
    """
    return 1 << (jumps + 1) * (len(engine.images.layout.board.jumps) // 2).bit_length() + 96


def _tally(level: Level) -> Tally:
    return Tally(level.figures.positions, len(level))


def _winning(course: Course, engine: Engine, reached: list[Level]) -> list[Level]:
    """By jumps made, or none at all."""
    if course.length == 0:
        return reached[:1] if course.starts[0] in course.goals else []
    goals = Step(survey=True, within=engine.seed(course.goals))
    winning = [engine.step(f"winning-{course.length}", reached[course.length - 1], goals)]
    for made in range(course.length - 1, -1, -1):
        engine.budget.activity = f"finding the winning positions of level {made}"
        back = Step(backward=True, survey=True, within=reached[made])
        winning.append(engine.step(f"winning-{made}", winning[-1], back))
        engine.drop(reached[made])
    return winning[::-1] if len(winning[0]) else []


def _chance(engine: Engine, winning: list[Level]) -> float:
    """That random play wins. Only the winning positions need to be passed through."""
    if not winning:
        return 0.0
    one = _certainty(engine, len(winning) - 1)
    level = engine.seed([key for rows in winning[0].shards(engine.budget) for key, _ in rows], one)
    for made, within in enumerate(winning[1:], 1):
        engine.budget.activity = f"playing at random, level {made}"
        passed, level = (
            level,
            engine.step(f"chance-{made}", level, Step("shared jump", numbered=True, within=within)),
        )
        engine.drop(passed)
    return level.figures.total / one


class WinningLevels:
    """Unpacks the winning positions for a Census."""

    def __init__(self, images: Images, levels: list[Level]) -> None:
        self._images, self._levels = images, levels

    def _bits(self, jumps: int, up_to_symmetry: bool) -> list[int]:
        shards = self._levels[jumps].shards(Budget(None, 1 << 62)) if jumps < len(self._levels) else ()
        keys = [key for rows in shards for key, _ in rows]
        return sorted(keys if up_to_symmetry else {image for key in keys for image in self._images.of(key)})

    def positions(self, jumps: int, up_to_symmetry: bool) -> Iterator[Position]:
        return map(self._images.layout.decode, self._bits(jumps, up_to_symmetry))

    def array(self, jumps: int, up_to_symmetry: bool) -> "NDArray[np.bool_]":
        import numpy as np

        packed = b"".join([bits.to_bytes(16, "little") for bits in self._bits(jumps, up_to_symmetry)])
        bits = np.array(list(self._images.layout.bit_of.values()), np.uint8)
        return np.asarray(np.frombuffer(packed, np.uint8).reshape(-1, 16)[:, bits // 8] >> bits % 8 & 1, bool)
