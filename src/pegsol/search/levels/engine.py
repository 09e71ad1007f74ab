"""The level engine: all that a question can do with levels, whether they are in memory or on disk."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias

from pegsol._core import Bitmap, SymmetryGroup, Worker
from pegsol.model import Puzzle, PuzzleError, size_in_words
from pegsol.runtime.limits import Hopeless
from pegsol.runtime.team import Team
from pegsol.search.encoding import Encoding, Problem, encoding_for, group_of_puzzle
from pegsol.search.levels.level import MOST_BRANCHING, Bounds, Level, LevelStep, Plan, Seed
from pegsol.search.levels.memory import MemoryStore
from pegsol.search.sweep.closure import closure, index_for, sizes_to_come, sweep_pays
from pegsol.system import HAS_THREADS

if TYPE_CHECKING:
    from pegsol.search.levels.disk import DiskStore

PROBED_KEYS = 24  # a probe expands this many keys to estimate a step's branching
PROBE_FROM = 5000  # rows. A smaller level of jumps is not worth a probe
USUAL_BRANCHING = 10  # the guess for such a level
GUESS_FROM = 2_000_000  # keys. From smaller levels, the size of the largest is too hard to guess
BYTES_PER_KEY = 48  # of the largest level, with its path count, the level before it and the buckets
VAST = 1e12  # stands for a branching that is too large to measure

Store: TypeAlias = "MemoryStore | DiskStore"  # keeps the levels, and runs the work on them


class Engine:
    """Makes the levels of one job."""

    def __init__(self, encoding: Encoding, group: SymmetryGroup, team: Team, store: Store) -> None:
        self.encoding, self.group, self.team, self.store = encoding, group, team, store
        self.budget = team.budget
        self._prober = Worker(group, team.budget)
        self._names: set[str] = set()

    def seed(self, positions: Iterable[int], paths: int = 0) -> Level:
        """A level of a few positions, each reached by `paths` paths. All their images must be among them."""
        keys = Counter(min(self.group.images(position)) for position in positions)
        return Seed({key: images * paths for key, images in keys.items()}, self.group)

    def step(self, name: str, source: Level, step: LevelStep) -> Level:
        """Makes the next level. A work folder knows a level only by its name, so the name must be new."""
        if name in self._names:
            raise RuntimeError(f"pegsol has a bug: two levels are called {name}")
        self._names.add(name)
        if (finished := self.store.finished(name)) is not None:
            return finished
        return self.store.make(name, Plan(source, self.probed(source, step), self.encoding))

    def scratch_step(self, source: Level, step: LevelStep) -> Level:
        """Makes a small level that has no name. It is in memory, even if the job has a work folder."""
        store = self.store if isinstance(self.store, MemoryStore) else MemoryStore(self.group, self.team)
        return store.make("", Plan(source, self.probed(source, step), self.encoding))

    def probed(self, source: Level, step: LevelStep, effort: int = MOST_BRANCHING) -> LevelStep:
        """The step, with its branching estimated from a few keys of the source.

        The branching is VAST if a key has more children than about `effort`. A nearly empty board can have
        billions of moves to take back.
        """
        if step.branching:
            return step
        if step.kind != "move" and len(source) < PROBE_FROM:
            return step._replace(branching=USUAL_BRANCHING)
        keys = source.sample(PROBED_KEYS, self.budget)
        self._prober.open(step.kind, step.backward, 0, 0, 16 * effort)
        done, _ = self._prober.expand(Seed(dict.fromkeys(keys, 0), self.group).shard(0, self.budget), 0)
        children = len(self._prober.bucket(0))
        return step._replace(branching=max(1, children / max(1, done)) if done or not keys else VAST)

    def prefers_sweep(self, question: str, sizes: Sequence[int], jumps: int) -> bool:
        """`sizes` are those of the forward levels so far. A job in a work folder never sweeps."""
        is_in_memory = isinstance(self.store, MemoryStore)
        return is_in_memory and sweep_pays(question, sizes, jumps, self.encoding, self.team)

    def sweep_back(self, problem: Problem, sizes: Sequence[int]) -> Bitmap | None:
        """Every position that leads to the problem's listed goals, if a sweep pays for a count."""
        if not (problem.goals and self.prefers_sweep("count", sizes, problem.length)):
            return None
        # A sweep ignores a kept peg. That is sound, since keeping a peg only forbids jumps.
        goals = [goal & self.encoding.layout.full for goal in problem.goals]
        return closure(index_for(self.encoding), goals, self.team, backward=True)

    def stop_if_too_large(self, sizes: Sequence[int], jumps: int) -> None:
        """Ends the work if the growth of the forward levels shows that the largest will not fit in memory."""
        if sizes[-1] < GUESS_FROM or not isinstance(self.store, MemoryStore):
            return
        needed = int(max(sizes_to_come(sizes, jumps)) * BYTES_PER_KEY)
        if needed > 2 * self.budget.memory_limit:  # the guess may be off by a factor of two
            need, limit = size_in_words(needed), size_in_words(self.budget.memory_limit)
            advice = "give it a work folder (--workdir) on a disk with that much room"
            raise Hopeless("memory", f"it needs about {need}, and the memory limit is {limit}: {advice}")

    def lightest(self, level: Level, bounds: Bounds) -> list[int]:
        """For each function of the bounds, the least weight of any of the level's keys."""
        found = self.store.map(partial(_lightest, level, bounds), level.shard_bits, len(level))
        return [min(weights) for weights in zip(*chain(*found), strict=True)]

    def join(self, one: Level, other: Level) -> int:
        """Over the positions in both levels, the sum of the products of their two path counts.

        A key with n images stands for n products, but each side holds n times one position's count. So the
        key's product must be divided by n. The core multiplies it by len(group) / n, which is an integer.
        """
        return sum(self.store.map(partial(_join, one, other), one.shard_bits, len(other))) // len(self.group)


def _lightest(level: Level, bounds: Bounds, worker: Worker, shards: Iterable[int]) -> list[list[int]]:
    compiled = bounds.compiled(worker)
    return [worker.lightest(compiled, level.shard(index, worker.budget)) for index in shards]


def _join(one: Level, other: Level, worker: Worker, shards: Iterable[int]) -> int:
    bits, budget = one.shard_bits, worker.budget
    return sum(worker.join(bits, one.shard(i, budget), other.overlapping(i, bits, budget)) for i in shards)


@contextmanager
def engine_for(
    puzzle: Puzzle,
    team: Team,
    workdir: str | os.PathLike[str] | None = None,
    executor: Any = None,
    question: str = "",
) -> Iterator[Engine]:
    """With a `workdir`, the levels are on disk. The folder then serves only this puzzle and `question`."""
    encoding, group = encoding_for(puzzle), group_of_puzzle(puzzle)
    store: Store
    if workdir is not None and not HAS_THREADS:
        raise PuzzleError("a workdir needs threads, and this Python has none")
    if workdir is not None:
        from pegsol.search.levels.disk import DiskStore

        store = DiskStore(puzzle, question, group, team, workdir, executor)
    elif executor is not None:
        raise PuzzleError("an executor needs a workdir that all its workers share")
    else:
        store = MemoryStore(group, team)
    with closing(store):
        yield Engine(encoding, group, team, store)
