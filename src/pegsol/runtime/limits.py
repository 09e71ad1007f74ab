"""Turns a question's limits into a budget."""

import time
from collections.abc import Callable
from functools import lru_cache
from typing import Self, TypedDict

from pegsol._core import Budget
from pegsol.model import (
    Limit,
    LimitReached,
    Progress,
    PuzzleError,
    Stats,
    amount,
    quoted,
    read_bytes,
    whole_number,
)
from pegsol.runtime.resources import cgroup_room, core_count, free_memory, installed_memory
from pegsol.system import HAS_THREADS

OnProgress = Callable[[Progress], object]

MOST_THREADS = 256 if HAS_THREADS else 1
NEVER = 1 << 62  # a number of nodes that no search reaches
SEARCH_MEMORY = 2 << 30  # bytes, by default. A search can forget positions, so more would gain it little
LEFT_FREE = 3 << 30  # bytes that are left for other programs, but at most a quarter of the free memory


class Limits(TypedDict, total=False):
    """The keywords that every question takes. `pegsol.solve` explains them."""

    time_limit: float | None
    memory_limit: float | str | None
    threads: int | None
    progress: OnProgress | None


class Hopeless(LimitReached):
    """The work stops before it reaches a limit, because it could not succeed. The message says what to do."""


class Stopping:
    """A `with` block that a limit ends without an error, so that a question can answer with what it has.

    With `at_ctrl_c`, Ctrl-C ends the block in the same way. Afterwards `limit` says what ended it.
    """

    def __init__(self, *, at_ctrl_c: bool = False) -> None:
        self.limit: Limit | None = None
        self._advice: str | None = None
        self._at_ctrl_c = at_ctrl_c

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, LimitReached):
            self.limit = error.limit
            self._advice = str(error) if isinstance(error, Hopeless) else None
        elif isinstance(error, KeyboardInterrupt) and self._at_ctrl_c:
            self.limit = "interrupt"
        return self.limit is not None

    def stats(self, budget: Budget) -> Stats:
        return budget.stats(self.limit)._replace(advice=self._advice)


def search_memory(searches: int = 1) -> int:
    """The default memory limit of a search, if `searches` of them run at once."""
    return min(SEARCH_MEMORY, _memory_for_searches(time.monotonic() // 1) // searches)


@lru_cache(maxsize=1)
def _memory_for_searches(second: float) -> int:
    """Cached for a second, because reading a cgroup's files takes as long as a whole quick solve."""
    return min(installed_memory() // 2, cgroup_room() * 3 // 4)


def unlimited() -> Budget:
    """For small work that belongs to no question."""
    return Budget(None, 1 << 62)


def make_budget(limits: Limits, holds_levels: bool = False) -> Budget:
    """A question that holds whole levels can use any amount of memory. It gets at most what is free."""
    seconds, size, progress = limits.get("time_limit"), limits.get("memory_limit"), limits.get("progress")
    if not (progress is None or callable(progress)):
        raise PuzzleError(f"progress must be a function, not {quoted(progress)}")
    memory = None if size is None else read_bytes(size, "memory_limit")
    if holds_levels:
        free = free_memory()
        free -= min(free // 4, LEFT_FREE)  # if we took it all, the system might kill the process
        memory = free if memory is None else min(memory, free)
    seconds = None if seconds is None else amount(seconds, "time_limit", "seconds")
    return Budget(seconds, search_memory() if memory is None else memory, progress)


def thread_count(threads: int | None) -> int:
    return min(core_count() if threads is None else whole_number(threads, "threads", 1), MOST_THREADS)
