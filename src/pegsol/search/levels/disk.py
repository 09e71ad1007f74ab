"""The store that keeps its levels in a folder, and the tasks that make them there.

A task may run on any machine that shares the folder. It gives its files random names, so a task that runs
twice, or runs late, spoils nothing.
"""

import errno
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from pegsol._core import Budget, Rows, SymmetryGroup, Worker
from pegsol.model import LimitReached, Puzzle, PuzzleError, checked_path, warn
from pegsol.runtime.executors import Workers, stop_when_cancelled
from pegsol.runtime.team import Team
from pegsol.search.encoding import Encoding, encoding_for
from pegsol.search.levels.folder import SUFFIX, Folder, Pieces, StoredLevel, read_header, write_file
from pegsol.search.levels.level import Found, Level, Plan, Statistics, Task

FEWEST_TASKS = 8  # in each half of a step, so that several workers have something to do
SHARDS_PER_TASK = 4  # a level that cannot give this many to each of those tasks gets fewer tasks
LEAST_MEMORY = 16 << 20  # bytes for one thread. With less, fewer threads work
RUN_FILL = 0.85  # the share of a run that a task is planned to fill, so that most tasks write only one
LARGEST_RUN = 256 << 20  # bytes. A run is as large as one task's buckets

Permutations = Sequence[Sequence[int]]
TaskLimits = (
    Budget | tuple[float | None, int]
)  # local threads share a budget. Executors get seconds and bytes


@contextmanager
def _disk_errors(where: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise LimitReached("disk") from None
        raise PuzzleError(f"cannot work in {where}: {error.strerror or error}") from None


class DiskStore:
    """With no executor, local threads share the memory limit. With one, each task may take all of it."""

    def __init__(
        self, puzzle: Puzzle, question: str, group: SymmetryGroup, team: Team, workdir: object, executor: Any
    ) -> None:
        self._encoding, self._group, self._budget = encoding_for(puzzle), group, team.budget
        self._job = {"puzzle": puzzle.to_dict(), "question": question}
        self._workdir = checked_path(workdir, "workdir")
        self._opened = ExitStack()
        self._threads = max(1, min(team.size, team.budget.memory_limit // LEAST_MEMORY))
        self._pool = ThreadPoolExecutor(self._threads, "pegsol")  # it starts no thread until it is used
        self._is_local = executor is None  # the tasks run in that pool
        self._workers = Workers(self._pool if self._is_local else executor)

    @property
    def _task_memory(self) -> int:
        return self._budget.memory_limit // (self._threads if self._is_local else 1)

    @cached_property
    def _folder(self) -> Folder:
        """Opened on first use, so that the question can report a limit that is reached during the checks."""
        with _disk_errors(self._workdir):
            folder = self._opened.enter_context(closing(Folder(self._workdir, self._job)))
            folder.open(self._budget)
        return folder

    def close(self) -> None:
        with self._opened:  # the folder stays locked until our threads have ended
            self._pool.shutdown()

    def finished(self, name: str) -> Level | None:
        return self._folder.levels.get(name)

    def make(self, name: str, plan: Plan) -> Level:
        folder, step = self._folder, plan.step
        for level in (plan.source, step.within, *step.without):
            if isinstance(level, StoredLevel):
                level.check_held()  # before anything is deleted
        with _disk_errors(folder.path):
            folder.delete_leftovers(name)
            try:
                folder.record(self._with_fallback(partial(self._write_level, name, plan)))
            except (LimitReached, OSError, KeyboardInterrupt):
                with suppress(OSError):  # give the space back. Other errors may mean damage: delete nothing
                    folder.delete_leftovers(name)
                raise
            folder.delete_leftovers(poll=self._budget.check)
        if step.kind != "complement":
            self._budget.nodes += len(plan.source)
        return folder.levels[name]

    def _write_level(self, name: str, plan: Plan) -> StoredLevel:
        making = Making(self._folder.path, self._job, name, plan, self._task_memory)
        size = plan.step.children(plan.source) * 8 * plan.row_words
        count = int(size // max(1, making.run_bytes * RUN_FILL)) + 1
        runs = [run for made in self._run(making.expand, plan.source.shard_bits, count) for run in made]
        merged = self._run(partial(making.merge, runs), plan.shard_bits, count)
        parts, statistics = zip(*merged, strict=True)
        return StoredLevel(name, plan.shard_bits, plan.limbs, Statistics.sum(statistics), list(parts))

    def map(self, task: Task[Found], shard_bits: int, rows: int) -> list[Found]:
        with _disk_errors(self._workdir):
            return self._with_fallback(partial(self._run, task, shard_bits, 1))

    def _with_fallback(self, work: Callable[[], Found]) -> Found:
        """A process pool that loses one worker takes no more tasks. The work then runs again, locally."""
        try:
            return work()
        except BrokenExecutor:
            warn("the executor lost a worker: going on without it", RuntimeWarning)
            self._workers = Workers(self._pool)
            self._is_local = True
            return work()

    def drop(self, level: Level) -> None:
        if isinstance(level, StoredLevel) and level.parts:
            with _disk_errors(self._workdir):
                self._folder.record(replace(level, parts=[]))
                self._folder.delete_leftovers(poll=self._budget.check)

    def _run(self, task: Task[Found], shard_bits: int, count: int) -> list[Found]:
        """Shares a level's shards among about `count` calls of a task, and waits for them."""
        budget = self._budget
        shards = 1 << shard_bits
        limits = budget if self._is_local else (budget.seconds_left, self._task_memory)
        remote = partial(_run_task, task, self._encoding, self._group.permutations, limits)
        count = max(1, min(count, shards), min(FEWEST_TASKS, shards // SHARDS_PER_TASK))
        futures = []
        budget.claim()
        try:
            for cut in pairwise(shards * i // count for i in range(count + 1)):
                futures.append(self._workers.submit(partial(remote, range(*cut))))
            return self._workers.results(futures, budget.check)
        except BaseException:
            running = [future for future in futures if not future.cancel()]
            if self._is_local:
                budget.cancel()
                wait(running)
            raise


def _run_task(
    task: Task[Found], encoding: Encoding, permutations: Permutations, limits: TaskLimits, shards: range
) -> Found:
    """Rebuilds what cannot be sent to another machine, and runs the task."""
    group = SymmetryGroup(encoding.layout, permutations)
    budget = limits if isinstance(limits, Budget) else Budget(*limits, stop_when_cancelled())
    return task(Worker(group, budget), shards)


class Making(NamedTuple):
    """The two tasks that make the level `name`."""

    folder: Path
    job: dict[str, Any]
    name: str
    plan: Plan
    memory: int  # bytes for one task

    @property
    def run_bytes(self) -> int:
        return min(LARGEST_RUN, self.memory // 2)

    def expand(self, worker: Worker, indices: Iterable[int]) -> list[Pieces]:
        """Writes the children of some shards as runs: files with a piece for every shard of the new level."""
        plan, shards = self.plan, list(indices)
        read_header(self.folder / f"job{SUFFIX}")  # fails clearly if the folder is not shared
        children = plan.step.children(plan.source) * len(shards) / (1 << plan.source.shard_bits)
        size = min(self.run_bytes, int(children * 10 * plan.row_words))  # with a quarter to spare
        new_shards = range(1 << plan.shard_bits)
        source = (plan.source.shard(index, worker.budget) for index in shards)

        def bucket(index: int) -> Rows:
            worker.budget.check()
            return worker.bucket(index)

        rounds = plan.expand(worker, source, size)
        return [self._write("run", new_shards, map(bucket, new_shards)) for _ in rounds]

    def merge(self, runs: list[Pieces], worker: Worker, indices: Iterable[int]) -> tuple[Pieces, Statistics]:
        """Writes some shards of the new level, from their pieces in every run."""
        plan, shards = self.plan, list(indices)
        bounds = plan.step.bounds and plan.step.bounds.compiled(worker)
        statistics = []

        def merged() -> Iterator[Rows]:
            for index in shards:
                pieces: list[Rows] = []
                waiting = 0  # bytes read since the last merge
                for run in runs:
                    if waiting > self.memory // 16:
                        pieces, waiting = [worker.merge(plan.shard_bits, pieces)], 0
                    worker.budget.check()
                    pieces.append(run.read(index, worker.budget))
                    waiting += memoryview(pieces[-1]).nbytes
                rows = plan.merge(worker, index, pieces, bounds)
                statistics.append(Statistics.of(rows, worker.group, plan.step.tally))
                yield rows

        return self._write("part", shards, merged()), Statistics.sum(statistics)

    def _write(self, kind: str, shards: Sequence[int], pieces: Iterable[Rows]) -> Pieces:
        path = self.folder / f"{self.name}.{kind}-{secrets.token_hex(8)}{SUFFIX}"
        made = Pieces(path, shards[0], shards[-1] + 1, self.plan.key_words, self.plan.limbs)
        header = {"job": self.job, "first": shards[0], "pieces": made.header()}
        write_file(path, header, pieces, durable=kind == "part")
        return made
