"""Recovers the jumps of a solution from the levels of a meeting by moves."""

from collections.abc import Iterator

from pegsol._core.layout import Layout
from pegsol.levels.engine import PROBE_EFFORT, VAST, Level, Step
from pegsol.levels.meeting import Meeting
from pegsol.model.holes import Hole
from pegsol.model.jump import Jump, Path


def trace(meeting: Meeting) -> Path:
    """For frontiers that have met, so that one of them lies within the other."""
    course, engine = meeting.course, meeting.engine

    def least(level: Level) -> int:
        return min(key for rows in level.shards(engine.budget) for key, _ in rows)

    def neighbour(key: int, level: Level, backward: bool) -> int:
        """A key of the level that is one move away. Where the moves are too many to list, try each key."""
        seed = engine.seed([key])
        step = engine.sized(seed, Step("move", backward, within=level), PROBE_EFFORT + len(level))
        if step.branching < VAST:
            return least(engine.step("trace", seed, step))
        images = engine.images.of(key)
        for other in sorted(other for rows in level.shards(engine.budget) for other, _ in rows):
            engine.budget.check()
            if any(any(moves.between(*(other, image)[:: 1 if backward else -1])) for image in images):
                return other
        raise RuntimeError("pegsol has a bug: a position of a level has no parent")

    moves = _Moves(course.layout)
    keys = [least(min(meeting.ahead.frontier, meeting.behind.frontier, key=len))]
    for level in reversed(meeting.ahead.levels[:-1]):
        keys.insert(0, neighbour(keys[0], level, True))
    for level in reversed(meeting.behind.levels[:-1]):
        keys.append(neighbour(keys[-1], level, False))
    # The keys are only images of the positions that the game passes through.
    pegs = course.starts[0]
    path: Path = ()
    for key in keys[1:]:
        pegs, move = next((image, m) for image in engine.images.of(key) for m in moves.between(pegs, image))
        path += move
    return path


class _Moves:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._from: dict[Hole, list[tuple[Jump, int, int, int]]] = {hole: [] for hole in layout.board.holes}
        for jump in layout.board.jumps:
            source, over, target = (1 << layout.bit_of[hole] for hole in jump[:3])
            self._from[jump.source].append((jump, source, over, target))

    def between(self, pegs: int, after: int) -> Iterator[Path]:
        """The moves that turn one position into another."""
        if (after & ~pegs).bit_count() <= 1:
            for hole in sorted(self._layout.decode(pegs)):
                yield from self._going_on(hole, pegs, after)

    def _going_on(self, hole: Hole, pegs: int, after: int) -> Iterator[Path]:
        for jump, source, over, target in self._from[hole]:
            if pegs & over & ~after and not pegs & target:
                child = pegs ^ source ^ over ^ target
                rests = [()] if child == after else self._going_on(jump.target, child, after)
                yield from ((jump, *rest) for rest in rests)
