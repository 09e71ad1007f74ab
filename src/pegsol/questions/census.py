"""Every position that can be reached, and every one that can still win."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import repeat, takewhile, zip_longest
from typing import TYPE_CHECKING, Any, Unpack

from pegsol._core import Rows
from pegsol.model import Position, Puzzle, PuzzleError, Status, counted, refuse_keep, whole_number
from pegsol.model.value import Value
from pegsol.questions.common import Answer, Keywords, puzzle_for, team_for
from pegsol.reading.load import BoardLike
from pegsol.runtime.limits import Stopping, unlimited
from pegsol.search.encoding import Problem, problem_of
from pegsol.search.levels.engine import Engine, engine_for
from pegsol.search.levels.forward import levels_from, play_forward, win_chance
from pegsol.search.levels.level import Level, LevelStep
from pegsol.search.sweep.closure import closure, fits, index_for
from pegsol.search.sweep.contents import Contents
from pegsol.showing.text import TableRows, Writer, duration, odds, table_html

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Lister = Callable[[], Iterable[Rows]]  # lists the winning positions of one level, or at least their keys


COLUMNS = ("jumps", "pegs", "reachable", "reachable_up_to_symmetry", "winning", "winning_up_to_symmetry")


def census(
    board: BoardLike = "english",
    *,
    games: bool = False,
    workdir: str | os.PathLike[str] | None = None,
    executor: Any = None,
    **keywords: Unpack[Keywords],
) -> Census:
    """Count the reachable and the winning positions for each number of jumps.

    games: also count the complete games, by pegs left, and find the chance that random play wins.
    `count` explains `workdir` and `executor`, and `solve` the other arguments.
    """
    with team_for(keywords, holds_levels=True) as team:
        puzzle, question = puzzle_for(board, keywords), "census with games" if games else "census"
        with engine_for(puzzle, team, workdir, executor, question) as engine:
            return census_of(puzzle, engine, bool(games))


class Tally(Value):
    """A number of positions, counted in two ways."""

    positions: int
    up_to_symmetry: int  # under the symmetries that keep both the start and the goal

    def to_dict(self) -> dict[str, Any]:
        return {"positions": str(self.positions), "up_to_symmetry": str(self.up_to_symmetry)}


class CensusLevel(Value, Mapping[str, int | None]):
    """The positions after one number of jumps. It also maps each of COLUMNS to a number, for pandas."""

    jumps: int
    pegs: int
    reachable: Tally
    winning: Tally | None  # None if unknown

    def __getitem__(self, column: str) -> int | None:
        winning = self.winning._key() if self.winning else (None, None)
        cells = self.jumps, self.pegs, *self.reachable._key(), *winning
        return dict(zip(COLUMNS, cells, strict=True))[column]

    def __iter__(self) -> Iterator[str]:
        return iter(COLUMNS)

    def __len__(self) -> int:
        return len(COLUMNS)

    def to_dict(self) -> dict[str, Any]:
        reachable, winning = self.reachable.to_dict(), self.winning and self.winning.to_dict()
        return {"jumps": self.jumps, "pegs": self.pegs, "reachable": reachable, "winning": winning}


class Census(Answer):
    """The reachable positions, and the winning ones: those on some solution."""

    levels: tuple[CensusLevel, ...]  # if the status is "unknown", only the finished levels
    games: int | None = None  # how many sequences of jumps go on until no jump is possible
    win_chance: float | None = None  # the chance that random legal jumps reach the goal
    _winning_set: _WinningSet | None = None
    games_by_pegs_left: dict[int, int] | None = None  # `games`, split by the number of pegs left

    @property
    def reachable(self) -> Tally | None:
        """The reachable positions of all levels together, or None if unknown."""
        return self._sum([level.reachable for level in self.levels])

    @property
    def winning(self) -> Tally | None:
        """The winning positions of all levels together, or None if unknown."""
        return self._sum([level.winning for level in self.levels if level.winning])

    def _sum(self, tallies: list[Tally]) -> Tally | None:
        if self.status == "unknown":
            return None
        return Tally(sum(each.positions for each in tallies), sum(each.up_to_symmetry for each in tallies))

    def winning_positions(
        self, jumps: int | None = None, *, up_to_symmetry: bool = False
    ) -> Iterator[Position]:
        """The winning positions after `jumps` jumps, or all of them. Each is the set of its pegs' holes."""
        levels = range(len(self.levels)) if jumps is None else [whole_number(jumps, "jumps", 0)]
        found = self._found()
        return (pegs for made in levels for pegs in found.positions(made, up_to_symmetry))

    def winning_array(self, jumps: int, *, up_to_symmetry: bool = False) -> NDArray[np.bool_]:
        """A row for each winning position after `jumps` jumps, and a column for each of `puzzle.holes`."""
        return self._found().array(whole_number(jumps, "jumps", 0), up_to_symmetry)

    def sample(
        self, count: int, *, pegs: int, winning: bool = True, seed: int | None = None
    ) -> NDArray[np.bool_]:
        """Rows of `count` different positions of this game with `pegs` pegs, drawn evenly; or all, if fewer.

        With `winning` false they are the near misses: lost positions, one jump after a winning one.
        """
        from pegsol.model.arrays import drawn, near_misses

        jumps = len(self.puzzle.pegs) - whole_number(pegs, "pegs", 0, len(self.puzzle.pegs))
        rows = self.winning_array(jumps)
        if not winning:
            if not self.puzzle.goal.is_listed:
                raise PuzzleError("near misses need the goal any, one-of, or exact pegs")
            rows = near_misses(self.puzzle.board, self.winning_array(jumps - 1) if jumps else rows[:0], rows)
        return drawn(
            rows, whole_number(count, "count", 0), None if seed is None else whole_number(seed, "seed", 0)
        )

    def _found(self) -> _WinningSet:
        if self._winning_set is None:
            raise PuzzleError("this census does not hold its winning positions: it was cut short, or copied")
        return self._winning_set

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_winning_set": None}

    def _details(self) -> dict[str, Any]:
        by_pegs = {str(pegs): str(games) for pegs, games in (self.games_by_pegs_left or {}).items()}
        return {
            "reachable": self.reachable and self.reachable.to_dict(),
            "winning": self.winning and self.winning.to_dict(),
            "games": None if self.games is None else str(self.games),
            "win_chance": self.win_chance,
            **({"games_by_pegs_left": by_pegs} if by_pegs else {}),
            "levels": [level.to_dict() for level in self.levels],
        }

    def __repr__(self) -> str:
        return f"<Census {self.status}: reachable {self.reachable}, winning {self.winning}>"

    def _table(self) -> TableRows:
        def cells(level: CensusLevel) -> list[str]:
            return ["?" if figure is None else f"{figure:,}" for figure in level.values()]

        totals = cells(CensusLevel(0, 0, self.reachable, self.winning))[2:] if self.reachable else ["?"] * 4
        headings = ["jumps", "pegs", "reachable", "up to symmetry", "winning", "up to symmetry"]
        return [headings, *map(cells, self.levels), ["all", "", *totals]]

    def _verdict(self, out: Writer) -> Iterator[str]:
        if self.games is not None:
            yield f"Complete games, won or lost: {self.games:,}"
            for pegs, games in (self.games_by_pegs_left or {}).items():
                yield f"  leaving {counted(pegs, 'peg'):8}{games:>{len(f'{self.games:,}') + 1},}"
            yield f"Random play wins {odds(self.win_chance or 0)}."
        if self.status == "unknown":
            yield out.unknown(self.stats)
        else:
            outcome = "The goal can be reached" if self.status == "solved" else "The goal cannot be reached"
            yield out.verdict(self.status, f"{outcome}. Counted in {duration(self.stats.seconds)}.")

    def _words(self, out: Writer) -> Iterator[str]:
        yield from [*out.table(self._table()), *self._verdict(out)]

    def _repr_html_(self) -> str:
        return table_html(self._table(), self._verdict(Writer(self.puzzle.board)))

    def _csv(self) -> Iterator[str]:
        """The cells are numbers, so none needs quoting. An unknown number is left empty."""
        yield ",".join(COLUMNS)
        for level in self.levels:
            yield ",".join("" if figure is None else str(figure) for figure in level.values())


def census_of(puzzle: Puzzle, engine: Engine, games: bool) -> Census:
    refuse_keep(puzzle, "a census")
    work = _Counting(puzzle, engine)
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


class _Counting:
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
        steps = repeat(LevelStep(count_paths=games, tally=True))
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
                winning.append(_step_back(engine, "winning", made, winning[-1], LevelStep(among=reachable)))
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
    to_goals = LevelStep(tally=True, within=engine.seed(problem.goals))
    winning = [engine.step(f"winning-{problem.length}", reached[problem.length - 1], to_goals)]
    for made in reversed(range(problem.length)):
        winning.append(_step_back(engine, "winning", made, winning[-1], LevelStep(within=reached[made])))
        engine.store.drop(reached[made])
    return winning[::-1] if len(winning[0]) else []


def _winning_forward(problem: Problem, engine: Engine) -> list[Level]:
    """The winning levels for a goal that is not a list of positions, where games can end at any depth."""
    stages = list(play_forward(problem, engine, LevelStep(tally=True), "playing"))
    while stages and not len(stages[-1][0]):  # no game is won so late
        stages.pop()
    winning = [won for won, _ in stages[-1:]]
    for made in reversed(range(len(stages) - 1)):
        won, live = stages[made]
        level = _step_back(engine, "going-on", made, winning[-1], LevelStep(within=live))
        if len(won):  # no step unites two levels, so find the positions in neither, and leave those out
            _, parents = stages[made - 1]
            others = engine.step(f"others-{made}", parents, LevelStep(without=[level, won]))
            level = engine.step(f"winning-{made}", parents, LevelStep(tally=True, without=[others]))
        winning.append(level)
    return winning[::-1]


def _step_back(engine: Engine, name: str, made: int, later: Level, step: LevelStep) -> Level:
    engine.budget.activity = f"finding the winning positions of level {made}"
    return engine.step(f"{name}-{made}", later, step._replace(backward=True, tally=True))


class _WinningSet:
    """Unpacks the winning positions for a Census. It sorts them, so that levels and sweeps give one order."""

    def __init__(self, engine: Engine, listers: list[Lister]) -> None:
        self._encoding, self._group, self._listers = engine.encoding, engine.group, listers

    def _words(self, jumps: int, up_to_symmetry: bool) -> NDArray[np.uint64]:
        import numpy as np

        pieces = self._listers[jumps]() if jumps < len(self._listers) else ()
        whole = not up_to_symmetry
        words = self._encoding.words(rows.orbits(self._group, whole, unlimited()) for rows in pieces)
        return words[np.lexsort(words.T)] if self._encoding.layout.wide else np.sort(words, axis=0)

    def positions(self, jumps: int, up_to_symmetry: bool) -> Iterator[Position]:
        words = self._words(jumps, up_to_symmetry)
        return (self._encoding.decode(int.from_bytes(row.tobytes(), "little")) for row in words)

    def array(self, jumps: int, up_to_symmetry: bool) -> NDArray[np.bool_]:
        return self._encoding.unpacked(self._words(jumps, up_to_symmetry))
