"""New puzzles that are certain to be solvable, one after another."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any, Unpack

from pegsol._core import Budget
from pegsol.making.brief import Brief, Difficulty, checked_brief, checked_pegs
from pegsol.making.design import Designed, count_easy_enough, repeats_itself, tries
from pegsol.making.dice import Dice, checked_seed
from pegsol.making.luck import lucky
from pegsol.model import Puzzle, PuzzleError, warn
from pegsol.model.value import Value
from pegsol.questions.common import team_for
from pegsol.reading.load import BoardKeywords, BoardLike, GoalLike, HolesLike, board_to_fill
from pegsol.runtime.limits import Limits

FEW = 100  # puzzles. A month of seeds that draw from fewer is almost sure to repeat one


class GenerateKeywords(BoardKeywords, Limits, total=False):
    pegs: int
    seed: int | None
    difficulty: Difficulty | None
    vacancy: HolesLike | None
    goal: GoalLike | None


def generate(board: BoardLike | None = None, **keywords: Unpack[GenerateKeywords]) -> Puzzle:
    """Make a solvable puzzle. If `board` is None, the board is made up too.

    pegs: how many, 10 by default.
    seed: one seed gives one puzzle, on every platform.
    difficulty: "easy", "medium" or "hard", by the chance that random play wins. "english" normally ends in
        the centre. If no puzzle of this difficulty can, the last peg may end anywhere, with a warning.
    Raises `PuzzleError` if there seems to be no such puzzle, and `LimitReached` at a limit.
    """
    return next(generate_many(board, **keywords)).puzzle


def generate_many(
    board: BoardLike | None = None, **keywords: Unpack[GenerateKeywords]
) -> Iterator[Generated]:
    """As `generate`, but it yields puzzles until it finds no more. No two are mirror images."""
    budget, get = team_for(keywords, GenerateKeywords).budget, keywords.get
    setting = board_to_fill(board, keywords)
    return _generated(setting, get("lattice"), get("pegs", 10), get("seed"), get("difficulty"), budget)


class Generated(Value):
    """One of the puzzles that `generate_many` yields."""

    puzzle: Puzzle
    seed: int  # the seed of the whole series
    number: int  # the puzzle's place in the series, from 1
    difficulty: str | None
    win_chance: float | None  # the chance that random play wins, if a difficulty was asked for

    def to_dict(self) -> dict[str, Any]:
        rating = {"difficulty": self.difficulty, "win_chance": self.win_chance} if self.difficulty else {}
        return self.puzzle.to_dict() | {"name": f"{self.seed}-{self.number}", "seed": self.seed} | rating


def _generated(
    setting: Puzzle | None, lattice: object, pegs: object, seed: object, difficulty: object, budget: Budget
) -> Iterator[Generated]:
    """Puzzles that differ even when turned, with the board and goal of `setting`, or on made-up boards."""
    brief, seed = checked_brief(setting, lattice, difficulty), checked_seed(seed)
    brief = brief._replace(pegs=checked_pegs(brief, pegs, "a difficulty" if brief.difficulty else None))
    dice = Dice(seed)
    seen: set[Puzzle] = set()  # the canonical form of each puzzle that was yielded

    def is_new(puzzle: Puzzle) -> bool:
        before = len(seen)
        seen.add(puzzle.canonical())
        return len(seen) > before

    def first_new(brief: Brief) -> Designed | None:
        designs = chain.from_iterable(tries(brief, dice, budget))
        return next((design for design in designs if is_new(design.puzzle)), None)

    def warn_of_repeats() -> None:
        few = f"{brief.kind}s with {brief.pegs} pegs are drawn from only a few on this board"
        warn(f"{few}, so other seeds will repeat them. One pack has no repeats")

    # Luck comes first, since released seeds name its puzzles. Design goes on where luck gives up.
    for puzzle, chance in lucky(brief, is_new, dice, budget):
        if len(seen) == 1 and (count_easy_enough(brief, budget) or FEW) < FEW:
            warn_of_repeats()
        yield Generated(puzzle, seed, len(seen), brief.difficulty, chance)
    if brief.difficulty:
        for each in brief.with_fallback():
            must_warn = each is not brief
            while found := first_new(each):
                if must_warn:
                    warn(brief.fallback_warning(str(brief.pegs)))
                    must_warn = False
                if len(seen) == 1 and repeats_itself(each, budget):
                    warn_of_repeats()
                yield Generated(found.puzzle, seed, len(seen), brief.difficulty, found.chance)
    raise PuzzleError(f"{brief.none_found(len(seen))} with {brief.pegs} pegs. {brief.advice()}")
