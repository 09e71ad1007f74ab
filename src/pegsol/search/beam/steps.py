"""The beams that look for a solution in few steps, each wider than the last."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from pegsol._core import Budget, StepBeam
from pegsol.model import Hole, Jumps, Puzzle, replay
from pegsol.model.steps import LARGEST_BLOCK, MOVE, Step, moves_as_steps
from pegsol.search.blocks import SHAPES, Block, Removal, blocks_on, shifted
from pegsol.search.encoding import Problem, encoding_for
from pegsol.search.symmetry import group_of_problem

FIRST_WIDTH, GROWTH = 12, 4
TIDY_WIDTH = 150  # a beam this wide has enough choice among solutions of one length to find a tidy one
PACE = 7  # jumps in a step. Few steps are longer, so a position that needs more is given up
EFFORT = 12_000_000  # nodes times holes, in one run. A node's cost grows with the board
SHORTEST_PART = 4  # jumps. A shorter part of a solution is not cut in two


class StepSearch:
    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._budget, self._encoding = budget, encoding_for(puzzle)
        self._blocks: list[tuple[int, int, list[tuple[int, int, int]]]] = []  # as the core takes them
        self._removals: list[tuple[Block, Removal, Hole]] = []  # one for each catalyst, in the core's order
        # Such a goal could be met in the middle of a removal, and the game would end there.
        untouched = puzzle.goal.holes if puzzle.goal.is_partial else frozenset()
        usable, encode = set(puzzle.holes) - untouched, self._encoding.encode
        for block, offset in blocks_on(puzzle.lattice, usable, budget.check):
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
