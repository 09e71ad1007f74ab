"""Turns a question's limits into a budget."""

import os
from collections.abc import Callable
from functools import cache

from pegsol._core.budget import Budget
from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.numbers import amount, whole_number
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
    free = max(0, free_memory())
    wanted = free if memory_limit is None else int(amount(memory_limit, "memory_limit", "bytes"))
    return make_budget(time_limit, min(wanted, free), progress)


def make_budget(time_limit: float | None, memory_limit: int | None, progress: OnProgress | None) -> Budget:
    if not (progress is None or callable(progress)):
        raise PuzzleError(f"progress must be a function, not {quoted(progress)}")
    seconds = None if time_limit is None else amount(time_limit, "time_limit", "seconds")
    memory = search_memory() if memory_limit is None else int(amount(memory_limit, "memory_limit", "bytes"))
    return Budget(seconds, memory, progress)


def thread_count(threads: int | None) -> int:
    return min(core_count() if threads is None else whole_number(threads, "threads", 1), MOST_THREADS)


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
