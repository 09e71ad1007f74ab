"""The work on disk, as plain functions that may run on any machine that shares the folder.

Each gives its files new names, so a task that runs twice, or runs late, spoils nothing.
"""

import secrets
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pegsol._core import levels
from pegsol._core.budget import Budget
from pegsol._core.images import Images
from pegsol._core.layout import Layout
from pegsol._core.rows import Rows
from pegsol.disk import files
from pegsol.disk.files import Pieces
from pegsol.levels.engine import Figures, Level, Scales, Step
from pegsol.model.board import Board
from pegsol.model.symmetry import Symmetry

LARGEST_RUN = 256 << 20  # bytes


class Setting(NamedTuple):
    """What every task needs to know."""

    folder: Path
    job: dict[str, Any]
    board: Board
    symmetries: tuple[Symmetry, ...]
    key_words: int
    memory: int  # for one task
    seconds: float | None
    shared_budget: Budget | None  # for tasks on our own threads

    @property
    def run_bytes(self) -> int:
        return min(LARGEST_RUN, self.memory // 2)

    def begin(self) -> tuple[Images, Budget, "levels.Worker"]:
        images = Images(Layout(self.board), self.symmetries)
        budget = self.shared_budget or Budget(self.seconds, self.memory)
        return images, budget, levels.Worker(images, budget, True)

    def write(self, name: str, shards: range, limbs: int, pieces: Iterable[Rows], durable: bool) -> Pieces:
        path = self.folder / f"{name}-{secrets.token_hex(8)}{files.SUFFIX}"
        made = Pieces(path, shards.start, shards.stop, self.key_words, limbs)
        files.write(
            path, {"job": self.job, "first": shards.start, "pieces": made.header()}, pieces, durable=durable
        )
        return made


class Plan(NamedTuple):
    """A step to the level `name`."""

    name: str
    source: Level
    step: Step
    bits: int
    limbs: int


def expand(setting: Setting, plan: Plan, shards: range) -> list[Pieces]:
    """Writes the children of some shards as runs: files with a piece for every shard of the new level."""
    _, budget, worker = setting.begin()
    files.read_header(setting.folder / f"job{files.SUFFIX}")  # fails clearly if the folder is not shared
    step, every, runs = plan.step, range(1 << plan.bits), []
    fits = step.within is not None and 16 * len(step.within) < setting.memory
    screen = step.screen(plan.source, worker, budget) if fits else None
    children = len(plan.source) * step.usual_branching * len(shards) / (1 << plan.source.bits)
    size = min(setting.run_bytes, int(children * 10 * (plan.limbs + setting.key_words)))

    def flush() -> None:
        runs.append(setting.write(f"{plan.name}.run", every, plan.limbs, map(worker.bucket, every), False))

    worker.open(step.kind, step.backward, plan.limbs, plan.bits, size, size, screen)
    for index in shards:
        rows, first = plan.source.shard(index, budget), 0
        while first < len(rows):
            first, full = worker.spread(rows, first)
            if full:
                flush()
                worker.open(step.kind, step.backward, plan.limbs, plan.bits, size, size, screen)
    if not runs or any(map(len, map(worker.bucket, every))):
        flush()
    return runs


def merge(setting: Setting, plan: Plan, runs: list[Pieces], shards: range) -> tuple[Pieces, Figures]:
    """Writes some shards of the new level, from their pieces in every run."""
    images, budget, worker = setting.begin()
    step, figures = plan.step, []
    sieve = step.scales.sieve(images, budget) if step.scales else None

    def merged() -> Iterator[Rows]:
        for index in shards:
            pieces: list[Rows] = []
            waiting = 0
            for run in runs:
                if waiting > setting.memory // 16:
                    pieces, waiting = [worker.merge(plan.bits, pieces)], 0
                pieces.append(run.read(index, budget))
                waiting += memoryview(pieces[-1]).nbytes
            rows = worker.merge(plan.bits, pieces, sieve, *step.selection(index, plan.bits, budget))
            figures.append(Figures.of(rows, images if step.survey else None))
            yield rows

    return setting.write(f"{plan.name}.part", shards, plan.limbs, merged(), True), Figures.sum(figures)


def lightest(setting: Setting, level: Level, scales: Scales, shards: range) -> list[list[int]]:
    images, budget, worker = setting.begin()
    sieve = scales.sieve(images, budget)
    return [worker.lightest(sieve, level.shard(index, budget)) for index in shards]


def join(setting: Setting, one: Level, other: Level, shards: range) -> int:
    _, budget, worker = setting.begin()
    return sum(
        worker.join(one.bits, one.shard(i, budget), other.overlapping(i, one.bits, budget)) for i in shards
    )
