"""The beams that look for a solution in few steps, and the block removals that they play with.

A block removal is a few jumps that take away a block of pegs, and leave every other hole as it was.
A removal borrows a *catalyst*: up to three holes beside the block, some full and some empty, which it puts
back. Only the blocks' shapes are given here. The catalysts and the jumps are found by search.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from functools import cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from pegsol._core import Budget, StepBeam
from pegsol.model import DIRECTIONS, Board, Hole, Jumps, Matrix, Puzzle, lattice_maps, replay
from pegsol.model.steps import LARGEST_BLOCK, MOST_BORROWED, MOVE, Step, moves_as_steps
from pegsol.search.encoding import Problem, encoding_for, group_of_problem

_LINE = ("ooo",)
_SQUARE = {"line": _LINE, "rectangle": ("ooo", "ooo"), "L": ("o", "o", "o", "ooo")}
# Of the 28 shapes of up to six pegs that can be removed on this lattice, the parallelogram saves most steps.
# No other three shapes do much better than these, which are easy to see and to name.
_TRIANGULAR = {"line": _LINE, "parallelogram": ("ooo", "ooo"), "triangle": ("o", "oo", "ooo")}
# The blocks of each lattice, as that lattice stores them. Any other board is played by moves alone.
SHAPES: dict[str, dict[str, tuple[str, ...]]] = {
    "square": _SQUARE,
    "diagonal": _SQUARE,
    "triangular": _TRIANGULAR,
    "mirrored-triangular": {kind: rows[::-1] for kind, rows in _TRIANGULAR.items()},
}
_TURNS = {
    2: "shifted",
    1: "turned a sixth",
    0: "turned a quarter",
    -1: "turned a third",
    -2: "turned half round",
}

Holes = tuple[Hole, ...]

FIRST_WIDTH, GROWTH = 12, 4
TIDY_WIDTH = 150  # a beam this wide has enough choice among solutions of one length to find a tidy one
PACE = 7  # jumps in a step. Few steps are longer, so a position that needs more is given up
EFFORT = 12_000_000  # nodes times holes, in one run. A node's cost grows with the board
SHORTEST_PART = 4  # jumps. A shorter part of a solution is not cut in two


class Removal(NamedTuple):
    """One way to clear a block. Removals with the same `method` are turned or mirrored copies."""

    method: int
    full: Holes  # the catalyst's pegs
    empty: Holes  # the catalyst's empty holes
    jumps: tuple[Holes, ...]  # each as its source, the hole between, and its target


class Block(NamedTuple):
    kind: str
    holes: Holes
    removals: list[Removal]


_BLOCKS: dict[str, list[Block]] = {}  # for each lattice, once they have been found


def blocks_on(lattice: str, holes: Set[Hole], poll: Callable[[], None]) -> Iterator[tuple[Block, Hole]]:
    """Each block that fits among the holes, with the offset that takes the block there."""
    if lattice in SHAPES and lattice not in _BLOCKS:
        _BLOCKS[lattice] = _blocks_of(lattice, poll)
    for block in _BLOCKS.get(lattice, ()):
        for offset in sorted(holes):
            if all(hole in holes for hole in shifted(block.holes, offset)):
                yield block, offset


def likeness(step: Step, last: Step, board: Board) -> str | None:
    """In words, how a step's jumps are a copy of the last step's. None if they are not, or are one jump."""
    if board.lattice not in DIRECTIONS or step.kind != last.kind or len(step.jumps) < 2:
        return None
    holes, last_holes = (tuple(hole for jump in each.jumps for hole in jump[:3]) for each in (step, last))
    matrices = lattice_maps(board.lattice)
    fitting = [each for each in matrices if _turned([last_holes], each) == _turned([holes], matrices[0])]
    # A matrix that turns by an angle has a determinant of 1, and a trace of twice the angle's cosine.
    traces = [a + d for a, b, c, d in fitting if a * d - b * c == 1]
    return _TURNS[max(traces)] if traces else "mirrored" if fitting else None


def shifted(holes: Holes, offset: Hole) -> Holes:
    return tuple([(row + offset[0], column + offset[1]) for row, column in holes])


def _blocks_of(lattice: str, poll: Callable[[], None]) -> list[Block]:
    """Every turn and reflection of the lattice's blocks, each with its first hole at (0, 0)."""
    blocks: dict[tuple[str, Holes], list[Removal]] = defaultdict(list)
    seen, method = set(), 0
    for kind, rows in SHAPES[lattice].items():
        holes = tuple((r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol == "o")
        for found in _removals(holes, lattice, poll):
            poll()
            method += 1
            for matrix in lattice_maps(lattice):
                image, full, empty, *jumps = _turned([holes, *found], matrix)
                if (key := (frozenset(image), frozenset(full), frozenset(empty))) not in seen:
                    seen.add(key)
                    blocks[kind, tuple(sorted(image))].append(Removal(method, full, empty, tuple(jumps)))
    return [Block(kind, holes, removals) for (kind, holes), removals in blocks.items()]


def _turned(parts: list[Holes], matrix: Matrix) -> list[Holes]:
    """The parts' images, moved so that the first hole of the first part is at (0, 0)."""
    a, b, c, d = matrix
    images = [tuple([(a * row + b * col, c * row + d * col) for row, col in part]) for part in parts]
    row, column = min(images[0])
    return [shifted(image, (-row, -column)) for image in images]


def _removals(block: Holes, lattice: str, poll: Callable[[], None]) -> Iterator[list[Holes]]:
    """Each way to clear a block, simplest first: the catalyst's full holes, its empty holes, and the jumps.

    This plays every game of as many jumps as the block has pegs. A hole outside the block is unknown until a
    jump first needs it, and is then taken to have been as that jump needs. Positions are sets of bits.
    """
    steps = DIRECTIONS[lattice]
    reach = range(-3, 4)  # the borrowed holes may run in a line away from the block
    near = sorted({(r + dr, c + dc) for r, c in block for dr in reach for dc in reach})
    bit = {hole: 1 << i for i, hole in enumerate(near)}
    lines = [tuple((r + n * dr, c + n * dc) for n in range(3)) for r, c in near for dr, dc in steps]
    jumps = [(bit[s] | bit[o], bit[t], (s, o, t)) for s, o, t in lines if o in bit and t in bit]
    inside = sum(map(bit.__getitem__, block))

    @cache
    def within_reach(known: int) -> list[tuple[int, int, Holes]]:
        """The jumps that would not borrow too many holes. They are among those for one known hole fewer."""
        outside = known & ~inside
        wider = within_reach(inside | outside & outside - 1) if outside else jumps
        return [
            jump for jump in wider if (outside | (jump[0] | jump[1]) & ~inside).bit_count() <= MOST_BORROWED
        ]

    # For (the holes known, the pegs now, the pegs at the start): the fewest moves so far, and their jumps.
    games: dict[tuple[int, int, int], tuple[int, tuple[Holes, ...]]] = {(inside, inside, inside): (0, ())}
    for _ in block:
        games, earlier = {}, games
        for (known, pegs, start), (moves, played) in earlier.items():
            poll()
            for taken, target, jump in within_reach(known):
                if not (taken & known & ~pegs or target & pegs):
                    state = known | taken | target, pegs & ~taken | target, start | taken & ~known
                    game = moves + (not played or played[-1][2] != jump[0]), (*played, jump)
                    games[state] = min(games.get(state, game), game)
    ends = [
        (known & ~inside, pegs, game)
        for (known, pegs, start), game in games.items()
        if pegs == start ^ inside
    ]
    found: list[tuple[int, int]] = []
    for borrowed, pegs, (_, played) in sorted(ends, key=lambda end: (end[0].bit_count(), end[2])):
        if not any(borrowed & holes == holes and pegs & holes == full for holes, full in found):
            found.append((borrowed, pegs))
            full, empty = (
                tuple(hole for hole in near if bit[hole] & part) for part in (pegs, borrowed ^ pegs)
            )
            yield [full, empty, *played]


class StepSearch:
    def __init__(self, puzzle: Puzzle, budget: Budget, with_blocks: bool = True) -> None:
        self._budget, self._encoding = budget, encoding_for(puzzle)
        self._blocks: list[tuple[int, int, list[tuple[int, int, int]]]] = []  # as the core takes them
        self._removals: list[tuple[Block, Removal, Hole]] = []  # one for each catalyst, in the core's order
        # Such a goal could be met in the middle of a removal, and the game would end there.
        untouched = puzzle.goal.holes if puzzle.goal.is_partial else frozenset()
        usable, encode = set(puzzle.holes) - untouched, self._encoding.encode
        for block, offset in blocks_on(puzzle.lattice, usable, budget.check) if with_blocks else ():
            budget.check()
            catalysts = []
            for removal in block.removals:
                if usable.issuperset(holes := shifted(removal.full + removal.empty, offset)):
                    catalysts.append((encode(holes), encode(holes[: len(removal.full)]), removal.method))
                    self._removals.append((block, removal, offset))
            kind = list(SHAPES[puzzle.lattice]).index(block.kind)
            self._blocks.append((encode(shifted(block.holes, offset)), kind, catalysts))

    def improve(
        self, start: Puzzle, problem: Problem, jumps: Jumps, effort: float = EFFORT
    ) -> Iterator[list[Step]]:
        """From a solution's jumps: yields solutions in ever fewer or tidier steps. The last is the best.

        In a tight puzzle every beam may miss the goal. Then each half of the known solution is improved.
        """
        yield (best := moves_as_steps(jumps))
        beam, is_found = StepBeam(problem, self._budget, group_of_problem(problem), self._blocks), False
        width, last_nodes = FIRST_WIDTH, 0
        while True:
            self._budget.activity = f"best {len(best)} steps"
            before = self._budget.nodes
            if found := beam.run(width, len(best), PACE):
                is_found = True
                yield (best := joined([self._step(each) for each in found]))
            nodes = self._budget.nodes - before
            is_short = len(best) <= ceil(len(jumps) / LARGEST_BLOCK) and width >= TIDY_WIDTH
            if is_short or nodes == last_nodes or GROWTH * nodes * len(start.holes) > effort:
                break
            width, last_nodes = GROWTH * width, nodes
        if not is_found and len(jumps) >= SHORTEST_PART:
            half = len(jumps) // 2
            middle = replay(start, jumps[:half])
            bits = self._encoding.encode(middle.pegs, middle.keep)
            opening = Problem(self._encoding, problem.starts, [bits], half)
            *_, first = self.improve(start, opening, jumps[:half], effort / 4)
            rest = Problem(
                self._encoding, [bits], problem.goals, problem.length - half, partial=problem.partial
            )
            *_, second = self.improve(middle, rest, jumps[half:], effort / 4)
            yield min(best, joined(first + second), key=len)

    def _step(self, found: int | list[int]) -> Step:
        board = self._encoding.board
        if isinstance(found, list):
            return Step(MOVE, board.jumps_at(found))
        block, removal, offset = self._removals[found]
        ends = (shifted(jump[::2], offset) for jump in removal.jumps)
        return Step(block.kind, tuple(board.jump(*each) for each in ends), shifted(block.holes, offset))


def joined(steps: list[Step]) -> list[Step]:
    """The steps, with any two moves in a row by one peg made into one."""
    found: list[Step] = []
    for is_move, group in groupby(steps, lambda step: step.kind == MOVE):
        run = list(group)
        found += moves_as_steps(jump for step in run for jump in step.jumps) if is_move else run
    return found
