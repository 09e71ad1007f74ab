"""The user's own puzzles, as a pack."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Unpack

from pegsol._core import Budget
from pegsol.making.brief import MOST_RATED_PEGS, check_rules
from pegsol.making.design import graph_for, hints_of
from pegsol.model import (
    Notation,
    OutOfMemory,
    Puzzle,
    PuzzleError,
    confirmed,
    first_few,
    listed,
    quoted,
    warn,
)
from pegsol.questions.advise import USUAL_SECONDS, changes_in_words, one_peg_changes
from pegsol.questions.common import Keywords, team_for
from pegsol.questions.pack import Pack, PackLevel, easiest_first
from pegsol.questions.solve import result_for
from pegsol.reading.batches import LevelsLike, read_levels
from pegsol.runtime.limits import NEVER, Stopping
from pegsol.runtime.team import Team
from pegsol.search.encoding import encoding_for


def rate(puzzles: LevelsLike, *, hints: bool = False, **keywords: Unpack[Keywords]) -> Pack:
    """Rate your own puzzles, and give them as a pack, easiest first. `pack` explains `hints`.

    puzzles: anything that `load` takes, in a list; or a Path to a file that `pegsol batch` could read.
    One that cannot be won is left out. The pack's `shortfall` then names it, with the changes of one peg that
    would mend it, and so does a `PuzzleWarning`.
    `solve` explains the other arguments, which hold for every puzzle.
    """
    with team_for(keywords) as team:
        return _rated(read_levels(puzzles, keywords, team.budget.check), bool(hints), team)


def _rated(given: Iterable[tuple[str, Puzzle]], hints: bool, team: Team) -> Pack:
    """Each puzzle comes with its name. One that cannot be won is left out, and the shortfall names it."""
    puzzles: list[tuple[str, Puzzle]] = []
    is_all_read = False
    rated: dict[int, PackLevel | str] = {}  # for a level that cannot be won, words that say so

    def rate_one(place: int, share: Team) -> None:
        name, puzzle = puzzles[place]
        if result_for(puzzle, share).status == "impossible":  # far quicker to learn so than from its graph
            rated[place] = f"{name!r} cannot be won{_mending(puzzle, share.budget)}"
            return
        graph, start = graph_for(puzzle, share.budget), encoding_for(puzzle).encode(puzzle.pegs)
        if (rating := graph.rate(start, NEVER)) is None:  # the graph is as large as it can be
            raise OutOfMemory
        if not rating[0]:  # only if a limit left the solver's answer unknown
            rated[place] = f"{name!r} cannot be won"
            return
        solution = confirmed(puzzle, puzzle.board.jumps_at(graph.shortest(start)))
        del graph  # to give its memory back
        winning = hints_of(puzzle, share.budget) if hints else None
        rated[place] = PackLevel(puzzle, solution, rating[0], winning, None, 0, name)

    with Stopping(at_ctrl_c=True) as stop:
        puzzles += map(_checked, given)
        if not puzzles:
            raise PuzzleError("there are no levels to rate")
        is_all_read = True
        team.side_by_side([partial(rate_one, place) for place in range(len(puzzles))])
    in_order = [each for _, each in sorted(rated.items())]
    reasons = [each for each in in_order if isinstance(each, str)]
    if len(rated) < len(puzzles) or not is_all_read:
        names = [repr(name) for place, (name, _) in enumerate(puzzles) if place not in rated]
        unrated = listed(first_few(names, "level"), "and") if is_all_read else "the levels"
        end = "the interruption" if stop.limit == "interrupt" else f"the {stop.limit} limit was reached"
        reasons.append(f"{unrated} had not been rated before {end}")
    shortfall = f"left out of the pack: {'; '.join(reasons)}" if reasons else None
    if shortfall:
        warn(shortfall)
    levels = easiest_first(each for each in in_order if isinstance(each, PackLevel))
    return Pack(levels, None, team.budget.stats(stop.limit), shortfall)


def _mending(puzzle: Puzzle, budget: Budget) -> str:
    seconds = USUAL_SECONDS if budget.seconds_left is None else min(USUAL_SECONDS, budget.seconds_left)
    changes = one_peg_changes(puzzle, Budget(seconds, budget.memory_limit, lambda _: budget.check()))
    mends = changes_in_words(*changes, Notation(puzzle.board))
    return mends and f", but can if you {mends}"


def _checked(level: tuple[str, Puzzle]) -> tuple[str, Puzzle]:
    name, puzzle = level
    check_rules(puzzle, f"{quoted(name)} cannot be rated: a level takes")
    if len(puzzle.pegs) > MOST_RATED_PEGS or puzzle.is_solved:
        why = "it is solved already" if puzzle.is_solved else f"the limit is {MOST_RATED_PEGS} pegs"
        raise PuzzleError(f"{quoted(name)} cannot be rated: {why}")
    return level
