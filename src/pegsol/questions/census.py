"""Every position that can be reached, and every one that can still win."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import repeat, takewhile, zip_longest
from typing import TYPE_CHECKING

from pegsol._core import Rows
from pegsol.model import Position, Puzzle, Status, refuse_keep
from pegsol.model.counts import Census, CensusLevel, Tally
from pegsol.runtime.limits import Stopping, unlimited
from pegsol.search.encoding import Problem, problem_of
from pegsol.search.levels.engine import Engine
from pegsol.search.levels.forward import levels_from, play_forward, win_chance
from pegsol.search.levels.level import Level
from pegsol.search.levels.step import Step
from pegsol.search.sweep.closure import closure, fits
from pegsol.search.sweep.contents import Contents
from pegsol.search.sweep.index import index_for

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Lister = Callable[[], Iterable[Rows]]  # lists the winning positions of one level, or at least their keys


def census(puzzle: Puzzle, engine: Engine, games: bool) -> Census:
    refuse_keep(puzzle, "a census")
    work = _Work(puzzle, engine)
    with Stopping() as stop:
        work.run(games)
    stats, pegs = engine.budget.stats(stop.limit), len(puzzle.pegs)
    if stop.limit:
        levels = [CensusLevel(made, pegs - made, tally, None) for made, tally in enumerate(work.reachable)]
        return Census("unknown", puzzle, stats, tuple(levels))
    tallies = zip_longest(work.reachable, work.winning, fillvalue=Tally(0, 0))
    levels = [CensusLevel(made, pegs - made, *both) for made, both in enumerate(tallies)]
    status: Status = "solved" if work.winning else "impossible"
    all_games = None if work.games is None else sum(work.games.values())
    winning_set = _WinningSet(engine, work.listers)
    return Census(status, puzzle, stats, tuple(levels), all_games, work.chance, winning_set, work.games)


class _Work:
    """Plays forward to the end, and then back from the goal through the positions that were reached.

    It begins with levels, and starts again with a sweep if their growth shows that to be cheaper.
    Every list here has an item for each number of jumps made. No winning levels means no solution.
    """

    def __init__(self, puzzle: Puzzle, engine: Engine) -> None:
        self._engine = engine
        self._problem = problem_of(puzzle)
        self._start, self._pegs = engine.encoding.encode(puzzle.pegs), len(puzzle.pegs)
        self.reachable: list[Tally] = []
        self.winning: list[Tally] = []
        self.listers: list[Lister] = []
        self.games: dict[int, int] | None = None  # whole games, by the number of pegs that they leave
        self.chance: float | None = None

    def run(self, games: bool) -> None:
        engine, problem = self._engine, self._problem
        first = engine.seed([self._start], paths=int(games))
        steps = repeat(Step(count_paths=games, tally=True))
        goes_back = problem is not None and problem.is_reversible  # through the levels, which must then stay
        levels = levels_from(engine, first, "reachable", steps, drop=not goes_back, doing="reaching ")
        reached: list[Level] = []
        for level in takewhile(len, levels):
            reached.append(level)
            self.reachable.append(_tally(level))
            if not games and engine.prefers_sweep("census", list(map(len, reached)), self._pegs):
                for each in reached:
                    engine.store.drop(each)
                engine.store.close()
                return self._sweep()
        winning = []
        if problem:
            winning = _winning(problem, engine, reached) if goes_back else _winning_forward(problem, engine)
        self._set_winning(winning)
        if games:
            ended = {self._pegs - made: level.statistics.dead_total for made, level in enumerate(reached)}
            self.games = {pegs: ended[pegs] for pegs in sorted(ended) if ended[pegs]}
            self.chance = win_chance(engine, problem, winning)[0] if problem and winning else 0.0

    def _sweep(self) -> None:
        """The winning positions take a second bitmap. With no room for that, they take levels."""
        engine, problem, team = self._engine, self._problem, self._engine.team
        index = index_for(engine.encoding)
        reachable = closure(index, [self._start], team)
        self.reachable = self._tallies(Contents(reachable, team))
        if problem and not problem.is_reversible:
            del reachable  # the levels may need its memory
            return self._set_winning(_winning_forward(problem, engine))
        if not (problem and (goals := [goal for goal in problem.goals if goal in reachable])):
            return
        if fits(index, 1, team):
            contents = Contents(closure(index, goals, team, backward=True, within=reachable), team)
            self.winning = self._tallies(contents)
            self.listers = [partial(contents.rows, self._pegs - made) for made in range(len(self.winning))]
        else:
            winning = [engine.seed(goals)]
            for made in reversed(range(problem.length)):
                winning.append(_step_back(engine, "winning", made, winning[-1], Step(among=reachable)))
            self._set_winning(winning[::-1])

    def _tallies(self, contents: Contents) -> list[Tally]:
        engine = self._engine
        orbits = contents.orbits(index_for(engine.encoding), engine.group, self._start, engine.team)
        tallies = (Tally(contents.by_pegs[pegs], orbits[pegs]) for pegs in range(self._pegs, -1, -1))
        return list(takewhile(lambda tally: tally.positions, tallies))

    def _set_winning(self, levels: list[Level]) -> None:
        self.winning = list(map(_tally, levels))
        self.listers = [partial(level.shards, unlimited()) for level in levels]


def _tally(level: Level) -> Tally:
    return Tally(level.statistics.positions, len(level))


def _winning(problem: Problem, engine: Engine, reached: list[Level]) -> list[Level]:
    """The winning levels of a problem that can be reversed. It drops the `reached` levels as it goes back."""
    if not 0 < problem.length < len(reached):
        return reached[:1] if problem.starts[0] in problem.goals else []
    to_goals = Step(tally=True, within=engine.seed(problem.goals))
    winning = [engine.step(f"winning-{problem.length}", reached[problem.length - 1], to_goals)]
    for made in reversed(range(problem.length)):
        winning.append(_step_back(engine, "winning", made, winning[-1], Step(within=reached[made])))
        engine.store.drop(reached[made])
    return winning[::-1] if len(winning[0]) else []


def _winning_forward(problem: Problem, engine: Engine) -> list[Level]:
    """The winning levels for a goal that is not a list of positions, where games can end at any depth."""
    stages = list(play_forward(problem, engine, Step(tally=True), "playing"))
    while stages and not len(stages[-1][0]):  # no game is won so late
        stages.pop()
    winning = [won for won, _ in stages[-1:]]
    for made in reversed(range(len(stages) - 1)):
        won, live = stages[made]
        level = _step_back(engine, "going-on", made, winning[-1], Step(within=live))
        if len(won):  # no step unites two levels, so find the positions in neither, and leave those out
            _, parents = stages[made - 1]
            others = engine.step(f"others-{made}", parents, Step(without=[level, won]))
            level = engine.step(f"winning-{made}", parents, Step(tally=True, without=[others]))
        winning.append(level)
    return winning[::-1]


def _step_back(engine: Engine, name: str, made: int, later: Level, step: Step) -> Level:
    engine.budget.activity = f"finding the winning positions of level {made}"
    return engine.step(f"{name}-{made}", later, step._replace(backward=True, tally=True))


class _WinningSet:
    """Unpacks the winning positions for a Census. It sorts them, so that levels and sweeps give one order."""

    def __init__(self, engine: Engine, listers: list[Lister]) -> None:
        self._encoding, self._group, self._listers = engine.encoding, engine.group, listers

    def _words(self, jumps: int, up_to_symmetry: bool) -> "NDArray[np.uint64]":
        import numpy as np

        pieces = self._listers[jumps]() if jumps < len(self._listers) else ()
        whole = not up_to_symmetry
        words = self._encoding.words(rows.orbits(self._group, whole, unlimited()) for rows in pieces)
        return words[np.lexsort(words.T)] if self._encoding.layout.wide else np.sort(words, axis=0)

    def positions(self, jumps: int, up_to_symmetry: bool) -> Iterator[Position]:
        words = self._words(jumps, up_to_symmetry)
        return (self._encoding.decode(int.from_bytes(row.tobytes(), "little")) for row in words)

    def array(self, jumps: int, up_to_symmetry: bool) -> "NDArray[np.bool_]":
        return self._encoding.unpacked(self._words(jumps, up_to_symmetry))
