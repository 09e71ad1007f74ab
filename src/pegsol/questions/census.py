"""Every position that can be reached, and every one that can still win."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING

from pegsol.model.counts import Census, CensusLevel, Tally
from pegsol.model.errors import LimitReached
from pegsol.model.holes import Position
from pegsol.model.puzzle import Puzzle
from pegsol.search.encoding import Problem, problem_of
from pegsol.search.levels.engine import Engine
from pegsol.search.levels.level import Level
from pegsol.search.levels.random_play import win_chance
from pegsol.search.levels.step import Step
from pegsol.search.limits import unlimited

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def census(puzzle: Puzzle, engine: Engine, games: bool) -> Census:
    """Plays forward to the end, and then back from the goal through the positions that were reached."""
    budget, pegs, problem = engine.budget, len(puzzle.pegs), problem_of(puzzle)
    reached: list[Level] = []
    played = chance = None
    try:
        level = engine.seed([engine.encoding.encode(puzzle.pegs)], paths=int(games))
        while len(level):
            reached.append(level)
            budget.activity = f"reaching level {len(reached)}, from {len(level):,} positions"
            level = engine.step(f"reachable-{len(reached)}", level, Step(count_paths=games, tally=True))
            if problem is None:
                engine.store.drop(reached[-1])
        winning = _winning(problem, engine, reached) if problem and problem.length < len(reached) else []
        if games:
            played = sum(level.statistics.dead_total for level in reached)
            chance = win_chance(engine, problem, winning)[0] if problem and winning else 0.0
    except LimitReached as error:
        levels = [CensusLevel(made, pegs - made, _tally(level), None) for made, level in enumerate(reached)]
        return Census("unknown", puzzle, budget.stats(error.limit), tuple(levels))
    tallies = zip_longest(map(_tally, reached), map(_tally, winning), fillvalue=Tally(0, 0))
    levels = [CensusLevel(made, pegs - made, *both) for made, both in enumerate(tallies)]
    found = tuple(levels), played, chance, WinningLevels(engine, winning)
    return Census("solved" if winning else "impossible", puzzle, budget.stats(), *found)


def _tally(level: Level) -> Tally:
    return Tally(level.statistics.positions, len(level))


def _winning(problem: Problem, engine: Engine, reached: list[Level]) -> list[Level]:
    """By jumps made, or none at all."""
    if problem.length == 0:
        return reached[:1] if problem.starts[0] in problem.goals else []
    goals = Step(tally=True, within=engine.seed(problem.goals))
    winning = [engine.step(f"winning-{problem.length}", reached[problem.length - 1], goals)]
    for made in range(problem.length - 1, -1, -1):
        engine.budget.activity = f"finding the winning positions of level {made}"
        back = Step(backward=True, tally=True, within=reached[made])
        winning.append(engine.step(f"winning-{made}", winning[-1], back))
        engine.store.drop(reached[made])
    return winning[::-1] if len(winning[0]) else []


class WinningLevels:
    """Unpacks the winning positions for a Census."""

    def __init__(self, engine: Engine, levels: list[Level]) -> None:
        self._encoding, self._group, self._levels = engine.encoding, engine.group, levels

    def _bits(self, jumps: int, up_to_symmetry: bool) -> list[int]:
        keys = [key for level in self._levels[jumps : jumps + 1] for key, _ in level.rows(unlimited())]
        return sorted(keys if up_to_symmetry else set().union(*map(self._group.images, keys)))

    def positions(self, jumps: int, up_to_symmetry: bool) -> Iterator[Position]:
        return map(self._encoding.decode, self._bits(jumps, up_to_symmetry))

    def array(self, jumps: int, up_to_symmetry: bool) -> "NDArray[np.bool_]":
        return self._encoding.array(self._bits(jumps, up_to_symmetry))
