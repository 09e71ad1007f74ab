"""Takes jumps back, to get from a position to its *parents*: the positions that lead to it in one jump."""

from collections.abc import Collection, Iterable

from pegsol._core import Budget
from pegsol.making.dice import Dice
from pegsol.model import Jump, Jumps, Puzzle, Symmetry, confirmed
from pegsol.search.encoding import encoding_for

WIDTHS = (1, 2, 4, 8, 16, 32, 64, 128, *[256] * 20)  # positions that a random game keeps at each step


class BackwardPlay:
    """Positions are bits. Their order follows `Board.jumps`, so it never depends on which bit a hole has."""

    def __init__(self, setting: Puzzle) -> None:
        self.setting = setting
        self._encoding = encoding_for(setting)
        self.goals = list(map(self._encoding.encode, setting.goal.positions(setting.holes)))
        self._jumps = {(start | over | end, end): jump for jump, start, over, end in self._encoding.jumps}
        self._pairs: dict[int, int] = {}  # for each gap between two neighbours' bits, the lower bits
        for low, high in (sorted((start, over)) for _, start, over, _ in self._encoding.jumps):
            gap = high.bit_length() - low.bit_length()
            self._pairs[gap] = self._pairs.get(gap, 0) | low

    def parents(self, level: Iterable[int]) -> dict[int, int]:
        """Every parent of a level's positions, each mapped to one of its children in that level."""
        return {child ^ line: child for child in level for line, end in self._jumps if child & line == end}

    def twin_parents(self, level: Collection[int], mirror: Symmetry) -> list[int]:
        """The positions from which a jump and its mirror image lead into the level."""
        board, mask = self.setting.board, self._encoding.mask
        image = {hole: board.holes[i] for hole, i in zip(board.holes, mirror, strict=True)}
        twins = []  # the holes of both jumps, and their two targets
        for (line, end), jump in self._jumps.items():
            if not line & (mirrored := sum(mask[image[hole]] for hole in jump[:3])):
                twins.append((line | mirrored, end | mask[image[jump.target]]))
        return list(dict.fromkeys(x ^ both for x in level for both, ends in twins if x & both == ends))

    def _jump(self, parent: int, child: int) -> Jump:
        return self._jumps[parent ^ child, child & ~parent]

    def _room(self, position: int) -> int:
        """How many pairs of neighbouring holes are empty. Taking a jump back fills such a pair."""
        return sum([(~position & ~position >> gap & low).bit_count() for gap, low in self._pairs.items()])

    def puzzle(self, position: int) -> Puzzle:
        return Puzzle(self.setting.board, self._encoding.decode(position), self.setting.goal)

    def at_random(self, pegs: int, dice: Dice, budget: Budget) -> Puzzle | None:
        """For a puzzle that is too large to rate. A game that gets stuck is followed by a wider one."""
        goal = self.setting.goal
        for width in WIDTHS:
            level: dict[int, Jumps] = {dice.choose(self.goals): () for _ in range(width)}  # with solutions
            for _ in range(pegs - goal.pegs_left):
                budget.check()
                child_of = self.parents(level)
                kept = sorted(child_of, key=lambda parent: dice.below(3) - self._room(parent))[:width]
                level = {each: (self._jump(each, child_of[each]), *level[child_of[each]]) for each in kept}
            if level:
                puzzle = self.puzzle(start := dice.choose(list(level)))
                confirmed(puzzle, level[start])
                return puzzle
        return None
