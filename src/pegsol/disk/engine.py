"""The engine that keeps its levels in a folder, and hands the work to an executor."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_EXCEPTION, Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

from pegsol._core.budget import Budget
from pegsol._core.images import Images
from pegsol._core.rows import Rows
from pegsol.disk import tasks
from pegsol.disk.folder import Folder, StoredLevel
from pegsol.levels.engine import Engine, Figures, Level, Scales, Step
from pegsol.model.errors import LimitReached, PuzzleError

FEWEST_TASKS, SHARDS_PER_TASK = 8, 4  # a step has this many tasks, if it has so many shards for each
LEAST_MEMORY = 16 << 20  # for a thread. With less, fewer threads work

Found = TypeVar("Found")


class SeedLevel(Level):
    """A few rows that travel with each task."""

    def __init__(self, rows: Rows, figures: Figures) -> None:
        self._data, self._shape = bytes(memoryview(rows)), (rows.key_words, rows.limbs, len(rows))
        self.bits, self.limbs, self.figures = 0, rows.limbs, figures

    def shard(self, index: int, budget: Budget) -> Rows:
        rows = Rows(budget, *self._shape)
        memoryview(rows)[:] = self._data
        return rows


@contextmanager
def _disk_errors(where: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise LimitReached("disk") from None
        raise PuzzleError(f"cannot work in {where}: {error.strerror or error}") from None


class DiskEngine(Engine):
    """With no executor, our own threads share the budget's memory. With one, each task may take it all."""

    def __init__(
        self,
        images: Images,
        budget: Budget,
        workdir: str | os.PathLike[str],
        job: dict[str, Any],
        threads: int,
        executor: Executor | None,
    ) -> None:
        super().__init__(images, budget)
        self._workdir, self._job = workdir, job
        self._folder_or_none: Folder | None = None
        threads = max(1, min(threads, budget.memory_limit // LEAST_MEMORY))
        self._is_ours = executor is None
        self._executor = executor or ThreadPoolExecutor(threads, "pegsol")
        self._memory = budget.memory_limit // (threads if self._is_ours else 1)

    @property
    def _folder(self) -> Folder:
        """Opened on first use, so that a limit reached while checking it is the question's to report."""
        if self._folder_or_none is None:
            with _disk_errors(self._workdir):
                self._folder_or_none = Folder(self._workdir, self._job)
                self._folder_or_none.open(self.budget)
        return self._folder_or_none

    def close(self) -> None:
        if self._is_ours:
            self._executor.shutdown()
        if self._folder_or_none:
            self._folder_or_none.close()

    def seed(self, positions: Iterable[int], number: int = 0) -> Level:
        held = super().seed(positions, number)
        return SeedLevel(held.shard(0, self.budget), held.figures)

    def has(self, name: str) -> bool:
        return name in self._folder.levels

    def step(self, name: str, source: Level, step: Step) -> Level:
        folder = self._folder
        if self.has(name):
            return folder.levels[name]
        step = self.sized(source, step)
        plan = tasks.Plan(name, source, step, step.bits(source), step.limbs(source, self.images))
        size = len(source) * step.usual_branching * 8 * (self.key_words + plan.limbs)
        count = int(size // max(1, self._setting().run_bytes * 0.85)) + 1  # so that most tasks write one run
        with _disk_errors(folder.path):
            try:
                runs = [run for made in self._run(tasks.expand, [plan], source.bits, count) for run in made]
                parts, figures = zip(*self._run(tasks.merge, [plan, runs], plan.bits, count), strict=True)
                folder.record(StoredLevel(name, plan.bits, plan.limbs, Figures.sum(figures), list(parts)))
            except (LimitReached, OSError, KeyboardInterrupt):
                with suppress(OSError):  # give the space back; but leave a damaged folder as it is
                    folder.sweep()
                raise
            folder.sweep()
        self.budget.nodes += len(source) if step.kind != "complement" else 0
        return folder.levels[name]

    def lightest(self, level: Level, scales: Scales) -> list[int]:
        with _disk_errors(self._workdir):
            found = [each for part in self._run(tasks.lightest, [level, scales], level.bits) for each in part]
        return [min(weights) for weights in zip(*found, strict=True)]

    def _products(self, one: Level, other: Level) -> int:
        with _disk_errors(self._workdir):
            return sum(self._run(tasks.join, [one, other], one.bits))

    def drop(self, level: Level) -> None:
        if isinstance(level, StoredLevel) and level.parts:
            with _disk_errors(self._workdir):
                self._folder.record(StoredLevel(level.name, level.bits, level.limbs, level.figures, []))
                self._folder.sweep()

    def _setting(self) -> tasks.Setting:
        board, budget = self.images.layout.board, self.budget
        shared = budget if self._is_ours else None
        return tasks.Setting(
            self._folder.path,
            self._job,
            board,
            self.images.symmetries,
            self.key_words,
            self._memory,
            budget.seconds_left,
            shared,
        )

    def _run(
        self, task: Callable[..., Found], arguments: list[Any], bits: int, count: int = 1
    ) -> list[Found]:
        """Shares 2 ** `bits` shards among about `count` tasks, and waits for them."""
        shards, setting = 1 << bits, self._setting()
        count = max(1, min(count, shards), min(FEWEST_TASKS, shards // SHARDS_PER_TASK))
        cuts = pairwise(shards * i // count for i in range(count + 1))
        futures = []
        try:
            for cut in cuts:
                futures.append(self._executor.submit(partial(task, setting, *arguments, range(*cut))))
            waiting = set(futures)
            while waiting:
                self.budget.check()
                done, waiting = wait(waiting, 0.05, FIRST_EXCEPTION)
                for future in done:
                    future.result()
        except BaseException:
            self.budget.cancel()
            running = [future for future in futures if not future.cancel()]
            wait(running if self._is_ours else ())
            raise
        return [future.result() for future in futures]
