"""The worst game: the most pegs that can be left when no jump is possible."""

from itertools import repeat

from pegsol._core import Budget
from pegsol.model import Jumps, MostPegs, Puzzle, refuse_keep, replayed
from pegsol.runtime.limits import Stopping
from pegsol.search.levels.engine import Engine
from pegsol.search.levels.forward import levels_from
from pegsol.search.levels.level import Level
from pegsol.search.levels.step import Step
from pegsol.search.levels.traceback import trace


def most_pegs(puzzle: Puzzle, engine: Engine) -> MostPegs:
    """The first level that has a position with no jump holds the answer. The goal plays no part."""
    refuse_keep(puzzle, "the search for the most pegs")
    worst = _greedy_game(puzzle, engine.budget)  # the answer at a limit, or if no game is shorter
    start = engine.encoding.encode(puzzle.pegs)
    steps = repeat(Step(count_paths=True, tally=True), len(worst) - 1)
    passed: list[Level] = []
    with Stopping() as stop:
        for level in levels_from(engine, engine.seed([start], paths=1), "reachable", steps):
            if passed and level.statistics.dead_total:
                worst = trace(engine, start, passed, _dead_end(level, engine), (), "jump")
                break
            passed.append(level)
    if replayed(puzzle, worst).legal_jumps():
        raise RuntimeError(f"pegsol has a bug: its worst game for {puzzle!r} is not over")
    return MostPegs("unknown" if stop.limit else "solved", puzzle, engine.budget.stats(stop.limit), worst)


def _greedy_game(puzzle: Puzzle, budget: Budget) -> Jumps:
    """A whole game. Of the first 16 legal jumps, it takes the one that leaves the fewest jumps.

    Once the time is up, it takes the first legal jump, so that the game ends at little cost.
    """
    played: Jumps = ()
    while jumps := puzzle.legal_jumps():
        jump = jumps[0]
        if budget.seconds_left != 0:
            jump = min(jumps[:16], key=lambda jump: len(puzzle.apply(jump).legal_jumps()))
        played += (jump,)
        puzzle = puzzle.apply(jump)
    return played


def _dead_end(level: Level, engine: Engine) -> int:
    """A key of the level that has no jump left."""
    rows = next(rows for rows in level.shards(engine.budget) if rows.tally(engine.group)[1])
    return min(key for key, _ in rows if not any(engine.encoding.children(key)))
