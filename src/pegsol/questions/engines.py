"""Sets up the level-by-level engine for a puzzle."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, cast

from pegsol._core.budget import Budget
from pegsol._core.course import Course
from pegsol.levels.engine import Engine
from pegsol.levels.memory import MemoryEngine
from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.holes import is_integer
from pegsol.model.puzzle import Puzzle
from pegsol.questions.courses import course_of, images_keeping, layout_of
from pegsol.questions.limits import core_count

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_THREADS = 256


@contextmanager
def engine_for(
    puzzle: Puzzle,
    budget: Budget,
    threads: int | None,
    workdir: str | os.PathLike[str] | None = None,
    executor: Any = None,
    question: str = "",
) -> Iterator[tuple[Course | None, Engine]]:
    """The puzzle's course, if it has one, and an engine with the symmetries that keep its start and goal."""
    if threads is not None and not (is_integer(threads) and threads >= 1):
        raise PuzzleError(f"threads must be a whole number, 1 or more, not {quoted(threads)}")
    threads = min(threads or core_count(), MOST_THREADS)
    layout = layout_of(puzzle.board)
    images = images_keeping(layout, *([layout.encode(end)] for end in (puzzle.pegs, puzzle.goal) if end))
    engine: Engine
    if workdir is not None:
        from pegsol.disk.engine import DiskEngine

        if not isinstance(workdir, str | os.PathLike) or not os.fspath(workdir):
            raise PuzzleError(f"workdir must be the path of a folder, not {quoted(workdir)}")
        job = {"puzzle": puzzle.to_dict(), "question": question}
        engine = DiskEngine(images, budget, workdir, job, threads, as_executor(executor))
    elif executor is not None:
        raise PuzzleError("an executor needs a workdir that all its workers share")
    else:
        engine = MemoryEngine(images, budget, threads)
    try:
        yield course_of(puzzle), engine
    finally:
        engine.close()


def as_executor(executor: Any) -> "Executor | None":
    """A Dask client, or any executor of `concurrent.futures`."""
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor(pure=False)
    if executor is not None and not hasattr(executor, "submit"):
        raise PuzzleError(f"executor must be a Dask client or an Executor, not {quoted(executor)}")
    return cast("Executor | None", executor)
