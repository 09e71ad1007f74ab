"""New puzzles that are certain to be solvable: each is a game played backwards from its goal."""

from collections.abc import Iterator

from pegsol._core.budget import Budget
from pegsol.model.board import LATTICES, MAX_HOLES
from pegsol.model.errors import PuzzleError, choice, listed, quoted
from pegsol.model.numbers import is_integer, whole_number
from pegsol.model.offers import Generated
from pegsol.model.puzzle import Puzzle
from pegsol.search.backward_play import Dice, grow_board, play_backwards
from pegsol.search.encoding import problem_of
from pegsol.search.levels.engine import engine_for
from pegsol.search.levels.random_play import win_chance
from pegsol.search.outcome import confirmed

# The chance that random play wins is at least the first figure, and below the second.
DIFFICULTIES = {"easy": (1 / 10, 2.0), "medium": (1 / 200, 1 / 10), "hard": (0.0, 1 / 200)}
# We give up after so much work with nothing new. Counting it, and not seconds, keeps seeds portable.
MOST_TRIES, MOST_EFFORT = 3000, 30_000_000
WIDEST = 256  # positions kept while playing backwards
MOST_RATED_PEGS = 24


def generate(
    on: Puzzle | None, lattice: str, pegs: int, seed: int, difficulty: str | None, budget: Budget
) -> Iterator[Generated]:
    """Puzzles that differ even when turned, on the board and with the goal of `on`, or on random boards."""
    if on and not (on.lattice in LATTICES and on.goal_rule.is_classic and on.keep is None):
        raise PuzzleError(
            f"new puzzles take the {listed(LATTICES)} lattice, no kept peg, and the goal any or exact pegs"
        )
    lattice = choice(lattice, LATTICES, "lattice")
    difficulty = None if difficulty is None else choice(difficulty, DIFFICULTIES, "difficulty")
    seed, pegs = whole_number(seed, "the seed", 0, 2**64 - 1), _checked_pegs(on, pegs, difficulty)
    dice, effort = Dice(seed), 0
    seen: set[str] = set()
    tries = width = 1
    while True:
        if tries > MOST_TRIES or effort > MOST_EFFORT:
            kind = f"{'further ' * bool(seen)}{difficulty or 'solvable'} puzzle with {pegs} pegs"
            raise PuzzleError(f"found no {kind} in {tries - 1:,} tries: ask for another number of pegs")
        budget.check()
        tries += 1
        found = play_backwards(on, pegs, width, dice, budget) if on else grow_board(lattice, pegs, dice)
        effort += width * pegs * len(on.board.jumps) // 2 if on else 500 * pegs
        if found is None:
            width = min(2 * width, WIDEST)
            continue
        puzzle, solution = found
        confirmed(puzzle, solution)
        if (key := repr(puzzle.canonical())) in seen:
            continue
        chance = None
        if difficulty and (problem := problem_of(puzzle)):
            with engine_for(puzzle, budget, 1) as engine:
                chance, positions = win_chance(engine, problem)
            effort += 2 * positions + 5000
            if not DIFFICULTIES[difficulty][0] <= chance < DIFFICULTIES[difficulty][1]:
                continue
        seen.add(key)
        tries, effort = 1, 0
        yield Generated(puzzle, seed, len(seen), difficulty, chance)


def _checked_pegs(on: Puzzle | None, pegs: int, difficulty: str | None) -> int:
    least = on.goal_rule.pegs_left + 1 if on else 2
    most = len(on.holes) - 1 if on else MAX_HOLES // 2
    if most < least:
        raise PuzzleError("the board is too small for a puzzle with this goal")
    if not is_integer(pegs) or not least <= int(pegs) <= most:
        raise PuzzleError(f"a puzzle here has from {least} to {most} pegs, not {quoted(pegs)}")
    if difficulty and pegs > MOST_RATED_PEGS:
        raise PuzzleError(f"a difficulty is measured exactly, so it takes {MOST_RATED_PEGS} pegs at most")
    return int(pegs)
