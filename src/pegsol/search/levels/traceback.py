"""Recovers the jumps of a solution from the levels of a search by moves."""

from collections.abc import Iterator

from pegsol.model.jump import Jump, Jumps
from pegsol.search.encoding import Encoding
from pegsol.search.levels.bidirectional import MoveSearch
from pegsol.search.levels.engine import VAST
from pegsol.search.levels.level import Level
from pegsol.search.levels.step import MOST_BRANCHING, Step


def trace(search: MoveSearch) -> Jumps:
    """For frontiers that have met, so that one of them lies within the other."""
    engine, moves = search.engine, _Moves(search.problem.encoding).between

    def neighbour(key: int, level: Level, backward: bool) -> int:
        """A key of the level that is one move away. Where the moves are too many to list, try each key."""
        seed = engine.seed([key])
        step = engine.probed(seed, Step("move", backward, within=level), MOST_BRANCHING + len(level))
        if step.branching < VAST:
            return min(engine.step(None, seed, step).rows(engine.budget))[0]
        images = engine.group.images(key)
        for other, _ in sorted(level.rows(engine.budget)):
            engine.budget.check()
            if any(any(moves(other, image) if backward else moves(image, other)) for image in images):
                return other
        raise RuntimeError("pegsol has a bug: a position of a level has no parent")

    keys = [min(min(search.forward.frontier, search.backward.frontier, key=len).rows(engine.budget))[0]]
    for level in reversed(search.forward.levels[:-1]):
        keys.insert(0, neighbour(keys[0], level, True))
    for level in reversed(search.backward.levels[:-1]):
        keys.append(neighbour(keys[-1], level, False))
    # The keys are only images of the positions that the game passes through.
    pegs = search.problem.starts[0]
    jumps: Jumps = ()
    for key in keys[1:]:
        pegs, move = next((image, m) for image in engine.group.images(key) for m in moves(pegs, image))
        jumps += move
    return jumps


class _Moves:
    def __init__(self, encoding: Encoding) -> None:
        self._from: dict[int, list[tuple[Jump, int, int]]] = {mask: [] for mask in encoding.mask.values()}
        for jump in encoding.board.jumps:
            source, over, target = map(encoding.mask.__getitem__, jump[:3])
            self._from[source].append((jump, over, target))

    def between(self, pegs: int, after: int) -> Iterator[Jumps]:
        """The moves that turn one position into another."""
        landed = after & ~pegs  # or else the peg came back to the hole that it left
        left = pegs & ~after if landed else pegs
        sources = filter(left.__and__, self._from) if landed.bit_count() <= 1 else ()
        return (move for source in sources for move in self._going_on(source, pegs, after))

    def _going_on(self, source: int, pegs: int, after: int) -> Iterator[Jumps]:
        for jump, over, target in self._from[source]:
            if pegs & over & ~after and not pegs & target:
                child = pegs ^ source ^ over ^ target
                rests = [()] if child == after else self._going_on(target, child, after)
                yield from ((jump, *rest) for rest in rests)
