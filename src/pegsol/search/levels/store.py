"""Where levels are kept, and where the work on them runs."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from pegsol._core import levels
from pegsol.search.levels.level import Level
from pegsol.search.levels.step import Plan

Found = TypeVar("Found")
Task = Callable[["levels.Worker", Iterable[int]], Found]  # works on some shards, perhaps on another machine


class Store(Protocol):
    def finished(self, name: str) -> Level | None:
        """The level of this name, if an earlier run of the same job made it."""

    def make(self, name: str, plan: Plan) -> Level:
        """Carries out a plan."""

    def map(self, task: Task[Found], shard_bits: int, rows: int) -> list[Found]:
        """Shares a level's shards among runs of a task, which reads so many rows in all."""

    def drop(self, level: Level) -> None:
        """Says that only the level's statistics are still needed."""

    def close(self) -> None: ...
