"""A *brief* says what a new puzzle must be. This file checks one, and words the advice when none meets it.

A puzzle's difficulty rests on two models of a player: one plays at random, and one keeps the pegs together.
"""

from functools import cache
from typing import Any, Literal, NamedTuple

from pegsol.making.boards import ANY_SIZE, Size
from pegsol.model import (
    ANYWHERE,
    LATTICES,
    MAX_HOLES,
    LatticeBoard,
    Puzzle,
    PuzzleError,
    choice,
    is_integer,
    listed,
    quoted,
)

Difficulty = Literal["easy", "medium", "hard"]
# In a puzzle made to a difficulty, random play's chance is at least the first figure, and below the second.
DIFFICULTIES = {"easy": (1 / 10, 2.0), "medium": (1 / 200, 1 / 10), "hard": (0.0, 1 / 200)}
GREEDY_EASY, GREEDY_HARD = 1 / 2, 1 / 10  # the greedy player's least chance if easy, and the limit if hard
MOST_RATED_PEGS = 24  # an exact chance needs every position that a puzzle reaches, which limits the pegs


def difficulty_of(puzzle: Puzzle, chance: float) -> Difficulty:
    """A puzzle is easy, or hard, only if it is so for both players. `chance` is that of random play."""
    if chance >= DIFFICULTIES["easy"][0] and greedy_chance(puzzle) >= GREEDY_EASY:
        return "easy"
    if chance < DIFFICULTIES["hard"][1] and greedy_chance(puzzle) < GREEDY_HARD:
        return "hard"
    return "medium"


def greedy_chance(puzzle: Puzzle) -> float:
    """The exact chance of the player who keeps the pegs together, on a lattice and with no kept peg.

    The player takes a jump that wins at once, if there is one. Otherwise the player takes a jump that leaves
    the least sum of squared distances between all pairs of pegs, and chooses among equals at random.
    """
    board, goal = puzzle.board, puzzle.goal
    twice_slant = round(2 * board.row_step[0])

    def square(row: int, column: int) -> int:
        """Of the distance from (0, 0), as the board is drawn."""
        return row * row + column * column + twice_slant * row * column

    # What each jump adds to three sums over the pegs: of their rows, their columns and their squares.
    jumps = []
    for source, over, target, _ in board.jumps:
        row, column = (target[axis] - source[axis] - over[axis] for axis in (0, 1))
        jumps.append((source, over, target, row, column, square(*target) - square(*source) - square(*over)))

    @cache
    def chance(pegs: frozenset[tuple[int, int]]) -> float:
        if len(pegs) <= goal.pegs_left:
            return float(goal.is_met(pegs))
        rows, columns = map(sum, zip(*pegs, strict=True))
        spreads = {}
        for source, over, target, row, column, squares in jumps:
            if source in pegs and over in pegs and target not in pegs:
                # Over n pegs, that sum is n times the sum of the squares, less the square of the sum.
                spread = (len(pegs) - 1) * squares - square(rows + row, columns + column)
                spreads[source, over, target] = spread
        if len(pegs) == goal.pegs_left + 1:
            return float(any(goal.is_met(pegs.symmetric_difference(jump)) for jump in spreads))
        least = min(spreads.values(), default=0)
        best = [chance(pegs.symmetric_difference(jump)) for jump in spreads if spreads[jump] == least]
        return sum(best) / len(best) if best else 0.0

    return chance(puzzle.pegs)


class Brief(NamedTuple):
    setting: Puzzle | None  # None asks for made-up boards, where the last peg may end anywhere
    lattice: str
    difficulty: str | None
    pegs: int = 0
    unique: bool = False
    size: Size = ANY_SIZE
    symmetric: bool = False
    is_preference: bool = False  # another kind of puzzle would do, so this one is soon given up

    @property
    def chances(self) -> tuple[float, float]:
        """A puzzle's chance must be at least the first figure, and below the second."""
        return DIFFICULTIES[self.difficulty] if self.difficulty else (0.0, 2.0)

    @property
    def curve(self) -> list[float] | None:
        """The share of each difficulty, if the brief names one."""
        return [float(each == self.difficulty) for each in DIFFICULTIES] if self.difficulty else None

    @property
    def possible_pegs(self) -> range:
        if self.setting is None:
            return range(2, min(MAX_HOLES // 2 + 1, self.size[0] * self.size[1]))
        return range(self.setting.goal.pegs_left + 1, len(self.setting.holes))

    def with_any_goal(self) -> "Brief | None":
        """The brief to turn to if this one cannot be met, if there is one.

        `english` normally ends in the centre, but no puzzle of 8 pegs or more that ends there is easy. So for
        an easy or medium puzzle, a goal that the user did not name gives way to one peg anywhere.
        """
        setting = self.setting
        if setting and setting._origin.goal_is_default and not setting.goal.is_anywhere and self.chances[0]:
            return self._replace(setting=setting._replace(goal=ANYWHERE))
        return None

    @property
    def kind(self) -> str:
        """For messages, such as "unique easy puzzle"."""
        words = ["unique" if self.unique else None, "symmetric" if self.symmetric else None, self.difficulty]
        return f"{' '.join(filter(None, words)) or 'solvable'} puzzle"

    def fallback_warning(self, pegs: str) -> str:
        return (
            f"found too few {self.kind}s with {pegs} pegs that reach the board's usual goal, "
            "so the last peg may end anywhere: name a goal to insist on it"
        )

    def complaint(self, made: int) -> str:
        """For when no new puzzle turns up, after `made` were found: what the user might ask for instead."""
        last_setting = (self.with_any_goal() or self).setting
        ways = {
            "a larger max size": not self.setting and self.size != ANY_SIZE,
            "fewer pegs" if self.difficulty == "easy" and self.pegs > 7 else "another number of pegs": True,
            "another difficulty": self.difficulty,
            "leaving out symmetric": self.symmetric,
            "leaving out unique": self.unique,
            "the goal any": last_setting and not last_setting.goal.is_anywhere,
            "another board": self.setting,
        }
        advice = ", or ".join(way for way, helps in ways.items() if helps)
        return f"found no {'further ' if made else ''}{self.kind}. Try {advice}"


def check_rules(puzzle: Puzzle, lead: str) -> None:
    """A game graph knows only the usual rules."""
    if not (puzzle.lattice in LATTICES and puzzle.goal.is_classic and puzzle.keep is None):
        raise PuzzleError(
            f"{lead} the {listed(LATTICES)} lattice, no kept peg, and the goal any or exact pegs"
        )


def checked_brief(given: Puzzle | None, lattice: object, difficulty: object, size: Size = ANY_SIZE) -> Brief:
    if given:
        check_rules(given, "new puzzles take")
    board = given.board if given and size != ANY_SIZE else None
    if isinstance(board, LatticeBoard) and (board.height > size[0] or board.width > size[1]):
        raise PuzzleError(f"the board is {board.height}x{board.width}, which is over the size allowed")
    difficulty = None if difficulty is None else choice(difficulty, DIFFICULTIES, "difficulty")
    brief = Brief(
        given,
        choice(given.lattice if given else lattice or "square", LATTICES, "lattice"),
        difficulty,
        size=size,
    )
    if not brief.possible_pegs:
        raise PuzzleError("the board is too small for a puzzle with this goal")
    return brief


def checked_pegs(brief: Brief, pegs: Any, rating: str | None) -> int:
    """`rating` is for errors, and names what needs the puzzle's exact chance. It is None if nothing does."""
    possible = brief.possible_pegs
    if rating and is_integer(pegs) and min(pegs, possible[-1]) > MOST_RATED_PEGS:
        raise PuzzleError(f"{rating} is measured exactly, so it takes {MOST_RATED_PEGS} pegs at most")
    if not is_integer(pegs) or int(pegs) not in possible:
        most = max(possible[0], min(possible[-1], MOST_RATED_PEGS)) if rating else possible[-1]
        raise PuzzleError(f"a puzzle here has from {possible[0]} to {most} pegs, not {quoted(pegs)}")
    return int(pegs)
