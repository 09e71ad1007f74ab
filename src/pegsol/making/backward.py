"""Takes jumps back, to get from a position to its *parents*: the positions that lead to it in one jump."""

from collections.abc import Collection

from pegsol.model import Jump, Puzzle
from pegsol.search.encoding import encoding_for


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

    def parents(self, level: Collection[int]) -> dict[int, int]:
        """Every parent of a level's positions, each mapped to one of its children in that level."""
        return {child ^ line: child for child in level for line, end in self._jumps if child & line == end}

    def jump(self, parent: int, child: int) -> Jump:
        return self._jumps[parent ^ child, child & ~parent]

    def room(self, position: int) -> int:
        """How many pairs of neighbouring holes are empty. Taking a jump back fills such a pair."""
        return sum([(~position & ~position >> gap & low).bit_count() for gap, low in self._pairs.items()])

    def puzzle(self, position: int) -> Puzzle:
        return Puzzle(self.setting.board, self._encoding.decode(position), self.setting.goal)
