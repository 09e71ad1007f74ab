"""New puzzles that are certain to be solvable, one after another."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, count
from typing import Any, Unpack

from pegsol._core import Budget
from pegsol.making.backward import BackwardPlay
from pegsol.making.brief import MOST_RATED_PEGS, Brief, Difficulty, checked_brief, checked_pegs, difficulty_of
from pegsol.making.design import Pattern, are_few, made_up_setting, pattern_of
from pegsol.making.dice import Dice, checked_seed
from pegsol.making.rounds import Rounds
from pegsol.model import Puzzle, PuzzleError, warn
from pegsol.model.value import Value
from pegsol.questions.common import team_for
from pegsol.reading.load import BoardKeywords, BoardLike, GoalLike, board_to_fill
from pegsol.runtime.limits import Limits
from pegsol.runtime.team import Team

FEW = 50  # puzzles. If no more can reach a board's usual goal, other seeds would soon repeat them
PATIENCE = 20  # random games in a row that may give an old pattern


class GenerateKeywords(BoardKeywords, Limits, total=False):
    pegs: int
    seed: int | None
    difficulty: Difficulty | None
    vacancy: None  # refused with its reason, since a new puzzle gets a start of its own
    goal: GoalLike | None


def generate(board: BoardLike | None = None, **keywords: Unpack[GenerateKeywords]) -> Puzzle:
    """Make a solvable puzzle, as `pack` makes a level. If `board` is None, the board is made up too.

    pegs: how many, 10 by default.
    seed: one seed gives one puzzle, on every platform.
    difficulty: "easy", "medium" or "hard", for up to 24 pegs. "english" normally ends in the centre.
        If few puzzles of this difficulty can, the last peg may end anywhere, with a warning.
    Raises `PuzzleError` if there seems to be no such puzzle, and `LimitReached` at a limit.
    """
    return next(generate_many(board, **keywords)).puzzle


def generate_many(
    board: BoardLike | None = None, **keywords: Unpack[GenerateKeywords]
) -> Iterator[Generated]:
    """As `generate`, but it yields puzzles until it finds no more. No two have one pattern of pegs."""
    budget, get = team_for(keywords, GenerateKeywords).budget, keywords.get
    brief = checked_brief(board_to_fill(board, keywords), get("lattice"), get("difficulty"))
    pegs = checked_pegs(brief, get("pegs", 10), "a difficulty" if brief.difficulty else None)
    return _generated(brief._replace(pegs=pegs), checked_seed(get("seed")), budget)


class Generated(Value):
    """One of the puzzles that `generate_many` yields."""

    puzzle: Puzzle
    seed: int  # the seed of the whole series
    number: int  # the puzzle's place in the series, from 1
    difficulty: Difficulty | None  # None if the puzzle is too large to rate
    win_chance: float | None  # the chance that random play wins, or None likewise

    def to_dict(self) -> dict[str, Any]:
        rating = {"difficulty": self.difficulty, "win_chance": self.win_chance} if self.difficulty else {}
        return self.puzzle.to_dict() | {"name": f"{self.seed}-{self.number}", "seed": self.seed} | rating


def _generated(brief: Brief, seed: int, budget: Budget) -> Iterator[Generated]:
    taken: set[Pattern] = set()
    series: list[Iterator[tuple[Puzzle, float | None]]] = []
    if brief.pegs <= MOST_RATED_PEGS:
        series.append(_rated(brief, seed, taken, budget))
    if brief.difficulty is None:
        series.append(_unrated(brief, seed, taken, budget))
    for puzzle, chance in chain(*series):
        yield Generated(puzzle, seed, len(taken), difficulty_of(puzzle, chance) if chance else None, chance)
    raise PuzzleError(f"with {brief.pegs} pegs, {brief.complaint(len(taken))}")


def _rated(brief: Brief, seed: int, taken: set[Pattern], budget: Budget) -> Iterator[tuple[Puzzle, float]]:
    """Makes a pack of one level, and then asks for one more at a time."""
    asked = brief._replace(is_preference=brief.difficulty is None)  # since an unrated puzzle would do
    if (wider := brief.with_any_goal()) and are_few(brief, FEW, budget):
        asked = wider
    rounds = Rounds(asked, [brief.pegs], brief.curve, seed, False, Team(budget))
    rounds.taken, must_warn = taken, True
    for number in count(1):
        rounds.run(number)
        if len(rounds.made) < number:
            return
        puzzle, _, chance = rounds.made[-1].design
        if must_warn and brief.setting and puzzle.goal != brief.setting.goal:
            warn(brief.fallback_warning(str(brief.pegs)))
            must_warn = False
        yield puzzle, chance


def _unrated(brief: Brief, seed: int, taken: set[Pattern], budget: Budget) -> Iterator[tuple[Puzzle, None]]:
    """Plays backwards at random, for puzzles that reach too many positions to be rated."""
    dice, misses = Dice(seed), 0
    while misses < PATIENCE and (setting := brief.setting or made_up_setting(brief, dice)):
        if not (puzzle := BackwardPlay(setting).at_random(brief.pegs, dice, budget)):
            return
        misses += 1
        if (pattern := pattern_of(puzzle.pegs, brief.lattice)) not in taken:
            taken.add(pattern)
            misses = 0
            yield puzzle, None
