"""Sets up the level-by-level engine for a puzzle."""

from collections.abc import Iterator
from contextlib import contextmanager

from pegsol._core.budget import Budget
from pegsol._core.course import Course
from pegsol.levels.engine import Engine
from pegsol.levels.memory import MemoryEngine
from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.holes import is_integer
from pegsol.model.puzzle import Puzzle
from pegsol.questions.courses import course_of, images_keeping, layout_of
from pegsol.questions.limits import core_count

MOST_THREADS = 256


@contextmanager
def engine_for(puzzle: Puzzle, budget: Budget, threads: int | None) -> Iterator[tuple[Course | None, Engine]]:
    """The puzzle's course, if it has one, and an engine with the symmetries that keep its start and goal."""
    if threads is not None and not (is_integer(threads) and threads >= 1):
        raise PuzzleError(f"threads must be a whole number, 1 or more, not {quoted(threads)}")
    layout = layout_of(puzzle.board)
    images = images_keeping(layout, *([layout.encode(end)] for end in (puzzle.pegs, puzzle.goal) if end))
    engine = MemoryEngine(images, budget, min(threads or core_count(), MOST_THREADS))
    try:
        yield course_of(puzzle), engine
    finally:
        engine.close()
