"""Turns a question's limits into a budget."""

import os
from collections.abc import Callable
from functools import cache

from pegsol._core.budget import Budget
from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.holes import is_integer
from pegsol.model.results import Progress

OnProgress = Callable[[Progress], object]

MOST_THREADS = 256
SEARCH_MEMORY = 2 << 30  # the most that a search takes unasked; it can forget, so more gains it little
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@cache
def machine_memory() -> int:
    """In bytes: the machine's, or the container's if that is less."""
    sizes = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    for path in _CONTAINER_LIMITS:
        try:
            with open(path, "rb") as file:
                sizes.append(int(file.read()))
        except (OSError, ValueError):
            continue  # no container, or one with no limit
    return min(sizes)


def search_memory(searches: int = 1) -> int:
    """The default for each of so many searches at once."""
    return min(SEARCH_MEMORY, machine_memory() // 2 // searches)


def free_memory() -> int:
    """What levels may take without the system killing us: three quarters of what is free now."""
    try:
        with open("/proc/meminfo", "rb") as file:
            free = next(int(line.split()[1]) * 1024 for line in file if line.startswith(b"MemAvailable:"))
    except (OSError, StopIteration):
        free = machine_memory() * 2 // 3
    return min(free, machine_memory() - (100 << 20)) * 3 // 4


def unlimited() -> Budget:
    """For small work that belongs to no question."""
    return Budget(None, 1 << 62)


def level_budget(time_limit: float | None, memory_limit: int | None, progress: OnProgress | None) -> Budget:
    """For the questions that hold whole levels, and take whatever memory they are given."""
    _check("memory_limit", memory_limit, "bytes")
    free = max(0, free_memory())
    return make_budget(time_limit, free if memory_limit is None else min(memory_limit, free), progress)


def make_budget(time_limit: float | None, memory_limit: int | None, progress: OnProgress | None) -> Budget:
    _check("time_limit", time_limit, "seconds")
    _check("memory_limit", memory_limit, "bytes")
    if memory_limit is None:
        memory_limit = search_memory()
    return Budget(time_limit and min(time_limit, 1e18), int(min(memory_limit, 1 << 62)), progress)


def _check(name: str, limit: object, unit: str) -> None:
    if limit is None:
        return
    try:
        valid = not isinstance(limit, bool) and limit >= 0  # type: ignore[operator]
    except TypeError:
        valid = False
    if not valid:
        raise PuzzleError(f"{name} must be a number of {unit}, 0 or more, not {quoted(limit)}")


def thread_count(threads: int | None) -> int:
    if threads is not None and not (is_integer(threads) and threads >= 1):
        raise PuzzleError(f"threads must be a whole number, 1 or more, not {quoted(threads)}")
    return min(threads or core_count(), MOST_THREADS)


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
