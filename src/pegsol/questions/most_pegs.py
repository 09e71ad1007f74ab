"""The worst game: the most pegs that can be left when no jump is possible."""

from __future__ import annotations

from itertools import repeat
from typing import Any, ClassVar, Unpack

from pegsol._core import Budget
from pegsol.model import ANYWHERE, VARIANT_FORMAT, Jumps, Puzzle, refuse_keep, replayed
from pegsol.questions.common import Keywords, puzzle_for, team_for
from pegsol.questions.fewest_pegs import FewestPegs, refuse_goal
from pegsol.reading.load import BoardLike
from pegsol.runtime.limits import Stopping
from pegsol.search.levels.engine import Engine, engine_for
from pegsol.search.levels.forward import levels_from, trace
from pegsol.search.levels.level import Level, LevelStep
from pegsol.showing.text import Writer


def most_pegs(board: BoardLike = "english", **keywords: Unpack[Keywords]) -> MostPegs:
    """Find the game that ends, with no jump possible, on the most pegs. A limit gives the worst so far.

    `solve` explains the arguments. It takes no `goal`, and ignores the puzzle's.
    """
    refuse_goal(keywords.get("goal"))
    with team_for(keywords, holds_levels=True) as team:
        puzzle = puzzle_for(board, keywords)._replace(goal=ANYWHERE)
        with engine_for(puzzle, team) as engine:
            return _worst_finish(puzzle, engine)


class MostPegs(FewestPegs):
    """The jumps of a finished game that leaves the most pegs, or the most found if "unknown"."""

    _FINISH: ClassVar[str] = "The worst finish"

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"format": VARIANT_FORMAT, "question": "most_pegs"}

    def _text(self, out: Writer) -> str:
        start = out.start(self.puzzle, "as many pegs as can be left with no jump")
        return "\n".join([*start, "", *self._words(out)])


def _worst_finish(puzzle: Puzzle, engine: Engine) -> MostPegs:
    """The first level that has a position with no jump holds the answer. The goal plays no part."""
    refuse_keep(puzzle, "the search for the most pegs")
    worst = _greedy_game(puzzle, engine.budget)  # the answer at a limit, or if no game is shorter
    start = engine.encoding.encode(puzzle.pegs)
    steps = repeat(LevelStep(count_paths=True, tally=True), len(worst) - 1)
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
