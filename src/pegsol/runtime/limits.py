"""Turns a question's limits into a budget, within the memory and the cores that this process may use.

Those are the machine's, or on Linux whatever its cgroups allow.
"""

import os
import time
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import Self, TypedDict

from pegsol._core import Budget, machine_memory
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
from pegsol.system import HAS_THREADS

OnProgress = Callable[[Progress], object]

MOST_THREADS = 256 if HAS_THREADS else 1
NEVER = 1 << 62  # a number of nodes that no search reaches
SEARCH_MEMORY = 2 << 30  # bytes, by default. A search can forget positions, so more would gain it little
LEFT_FREE = 3 << 30  # bytes that are left for other programs, but at most a quarter of the free memory

PROC, CGROUPS = "/proc", "/sys/fs/cgroup"
# The file with a limit, the file with the usage, and memory.stat's keys for the caches that can be dropped.
# The rows are for cgroups of version 2 and of version 1. memory.high is left out, since it only throttles.
_MEMORY_FILES = (
    ("memory.max", "memory.current", ("active_file", "inactive_file", "slab_reclaimable")),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", ("total_active_file", "total_inactive_file")),
)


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


def _read(path: str) -> str:
    try:
        with open(path, "rb", buffering=0) as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""  # this is not Linux, or that controller is not in use


def _numbers(path: str) -> list[int]:
    """The numbers in a file. "max" and -1 both mean that there is no limit, and are left out."""
    return [int(word) for word in _read(path).split() if word.isdigit()]


def _groups(controller: str) -> Iterator[str]:
    """The folders of this process's cgroup and its ancestors. In a container, some do not exist."""
    for line in _read(f"{PROC}/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            root = f"{CGROUPS}/{controller}" if controllers else CGROUPS  # version 2 names no controllers
            yield from accumulate(filter(None, path.split("/")), "{}/{}".format, initial=root)


@cache
def _memory_limits() -> list[tuple[int, str, str, tuple[str, ...]]]:
    return [
        (limit, group, usage, cached)
        for group in _groups("memory")
        for name, usage, cached in _MEMORY_FILES
        for limit in _numbers(f"{group}/{name}")
        if limit < installed_memory()
    ]


@cache
def installed_memory() -> int:
    return machine_memory()[0]


def cgroup_room() -> int:
    """The fewest bytes that any of our cgroups has left. Caches can be dropped, so they count as free."""
    room = installed_memory()
    for limit, group, usage, cached in _memory_limits():
        rows = map(str.split, _read(f"{group}/memory.stat").splitlines())
        caches = sum(int(row[1]) for row in rows if row and row[0] in cached)
        used = sum(_numbers(f"{group}/{usage}")) - caches
        room = min(room, max(0, limit - max(0, used)))
    return room


def free_memory() -> int:
    """The bytes that are free now. Where the system does not say, two thirds of the installed memory."""
    available = _read(f"{PROC}/meminfo").partition("MemAvailable:")[2].split(None, 1)[:1]  # in KiB
    free = 1024 * int(available[0]) if available else machine_memory()[1]
    return min(free or installed_memory() * 2 // 3, cgroup_room())


@cache
def _cpu_quota() -> int | None:
    """The tightest quota of our cgroups in cores, rounded up. Each is a CPU time and its period."""
    quotas = []
    for group in _groups("cpu"):
        version_1 = [*_numbers(f"{group}/cpu.cfs_quota_us"), *_numbers(f"{group}/cpu.cfs_period_us")]
        pairs = _numbers(f"{group}/cpu.max"), version_1
        quotas += [-(-pair[0] // pair[1]) for pair in pairs if len(pair) == 2]
    return min(quotas, default=None)


def core_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _cpu_quota() or cores)
