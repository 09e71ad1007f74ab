"""New puzzles that are certain to be solvable: each is a game played backwards from its goal."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple, TypeVar

from pegsol._core.budget import Budget
from pegsol.model.board import DIRECTIONS, MAX_HOLES, Board
from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.holes import Hole, Position, is_integer
from pegsol.model.jump import Jump, Path
from pegsol.model.puzzle import Puzzle
from pegsol.model.symmetry import lattice_maps, turned
from pegsol.questions.census import win_chance
from pegsol.questions.engines import engine_for
from pegsol.questions.solve import confirm

# The chance that random play wins is at least the first figure, and below the second.
DIFFICULTIES = {"easy": (1 / 10, 2.0), "medium": (1 / 200, 1 / 10), "hard": (0.0, 1 / 200)}
# We give up after so much work with nothing new. Counting it, and not seconds, keeps seeds portable.
MOST_TRIES, MOST_EFFORT = 3000, 30_000_000
WIDEST = 256  # positions kept while playing backwards
MOST_RATED_PEGS = 24

Item = TypeVar("Item")


class Dice:
    """SplitMix64. Python's own generator promises the same choices only within one version."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, limit: int) -> int:
        mask = (1 << 64) - 1
        z = self._state = (self._state + 0x9E3779B97F4A7C15) & mask
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & mask
        z = (z ^ z >> 27) * 0x94D049BB133111EB & mask
        return (z ^ z >> 31) * limit >> 64

    def choose(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]


class Made(NamedTuple):
    puzzle: Puzzle
    chance: float | None  # that random play wins, if a difficulty was asked for


def generate(
    on: Puzzle | None, lattice: str, pegs: int, seed: int, difficulty: str | None, budget: Budget
) -> Iterator[Made]:
    """Puzzles that differ even when turned, on the board and with the goal of `on`, or on random boards."""
    _check(on, lattice, pegs, seed, difficulty)
    dice, effort = Dice(int(seed)), 0
    seen: set[bytes] = set()
    tries = width = 1
    while True:
        if tries > MOST_TRIES or effort > MOST_EFFORT:
            kind = f"{'further ' * bool(seen)}{difficulty or 'solvable'} puzzle with {pegs} pegs"
            raise PuzzleError(f"found no {kind} in {tries - 1:,} tries: ask for another number of pegs")
        budget.check()
        tries += 1
        found = _play_backwards(on, pegs, width, dice, budget) if on else _grow(lattice, pegs, dice)
        effort += width * pegs * len(on.board.jumps) // 2 if on else 500 * pegs
        if found is None:
            width = min(2 * width, WIDEST)
            continue
        puzzle, solution = found
        confirm(puzzle, solution)
        if (key := _shape_of(puzzle)) in seen:
            continue
        chance = None
        if difficulty:
            with engine_for(puzzle, budget, 1) as (course, engine):
                chance, positions = win_chance(course, engine)
            effort += 2 * positions + 5000
            if not DIFFICULTIES[difficulty][0] <= chance < DIFFICULTIES[difficulty][1]:
                continue
        seen.add(key)
        tries, effort = 1, 0
        yield Made(puzzle, chance)


def _check(on: Puzzle | None, lattice: str, pegs: int, seed: int, difficulty: str | None) -> None:
    Board(((0, 0),), lattice)
    if not is_integer(seed) or not 0 <= seed < 1 << 64:
        raise PuzzleError(f"the seed must be a whole number from 0 to 2**64 - 1, not {quoted(seed)}")
    if difficulty not in (None, *DIFFICULTIES):
        raise PuzzleError(f"unknown difficulty {quoted(difficulty)}: choose easy, medium or hard")
    least = len(on.goal) + 1 if on and on.goal else 2
    most = len(on.holes) - 1 if on else MAX_HOLES // 2
    if most < least:
        raise PuzzleError("the board is too small for a puzzle with this goal")
    if not is_integer(pegs) or not least <= pegs <= most:
        raise PuzzleError(f"a puzzle here has from {least} to {most} pegs, not {quoted(pegs)}")
    if difficulty and pegs > MOST_RATED_PEGS:
        raise PuzzleError(
            f"difficulty is measured exactly, which is quick for {MOST_RATED_PEGS} pegs at most"
        )


def _play_backwards(
    on: Puzzle, pegs: int, width: int, dice: Dice, budget: Budget
) -> tuple[Puzzle, Path] | None:
    """A width of 1 is a random game. More keeps those that leave the most jumps to take back."""
    bit = {hole: 1 << i for i, hole in enumerate(on.holes)}
    jumps = [(sum(bit[hole] for hole in jump[:3]), bit[jump.target], jump) for jump in on.board.jumps]
    pairs = {bit[jump.source] | bit[jump.over] for jump in on.board.jumps}
    gaps = {ends.bit_length() - (ends & -ends).bit_length() for ends in pairs}
    firsts = {gap: sum(p & -p for p in pairs if p == (p & -p) * (1 + (1 << gap))) for gap in gaps}

    def promise(position: int) -> int:
        """Empty holes that lie side by side can still be filled."""
        touching = sum((~position & ~position >> gap & first).bit_count() for gap, first in firsts.items())
        return dice.below(3) - touching if width > 1 else dice.below(1 << 20)

    ends = [on.goal] if on.goal else [{dice.choose(on.holes)} for _ in range(width)]
    level: dict[int, Path] = {sum(bit[hole] for hole in end): () for end in ends}
    for _ in range(pegs - len(ends[0])):
        budget.check()
        before = {
            position ^ holes: (jump, *path)
            for position, path in level.items()
            for holes, target, jump in jumps
            if position & holes == target
        }
        level = {position: before[position] for position in sorted(before, key=promise)[:width]}
    if not level:
        return None
    position = dice.choose(list(level))
    return Puzzle(on.board, frozenset(hole for hole in on.holes if position & bit[hole]), on.goal), level[
        position
    ]


def _grow(lattice: str, pegs: int, dice: Dice) -> tuple[Puzzle, Path] | None:
    """Plays backwards on an open field, and takes for the board just the holes that were used."""
    holes, full = {(0, 0)}, {(0, 0)}
    played: list[tuple[Hole, Hole]] = []
    for _ in range(pegs - 1):
        ways = [
            ((r + 2 * dr, c + 2 * dc), (r + dr, c + dc), (r, c))
            for r, c in sorted(full)
            for dr, dc in sorted(DIRECTIONS[lattice])
            if (r + dr, c + dc) not in full and (r + 2 * dr, c + 2 * dc) not in full
        ]
        # Of a few at random, the one that needs the fewest new holes: that keeps the board compact.
        way = min((dice.choose(ways) for _ in range(4)), key=lambda way: len(set(way) - holes))
        holes.update(way)
        full.symmetric_difference_update(way)
        played.insert(0, (way[0], way[2]))
    if len(holes) > MAX_HOLES:
        return None
    order = tuple(sorted(holes))
    moved = dict(zip(order, turned(order, (1, 0, 0, 1)), strict=True))
    board = Board(tuple(moved.values()), lattice)
    solution: list[Jump] = [board.jump(moved[source], moved[target]) for source, target in played]
    return Puzzle(board, frozenset(moved[hole] for hole in full), None), tuple(solution)


def _shape_of(puzzle: Puzzle) -> bytes:
    """The same for a puzzle and all its mirror images."""
    goal: Position = puzzle.goal or frozenset()
    marks = [(hole in puzzle.pegs) + 2 * (hole in goal) for hole in puzzle.holes]
    images = (
        sorted(zip(turned(puzzle.holes, matrix), marks, strict=True))
        for matrix in lattice_maps(puzzle.lattice)
    )
    return blake2b(repr(min(images)).encode(), digest_size=16).digest()
