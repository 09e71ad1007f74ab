"""The store that keeps its levels in memory, and works on them with threads.

A level's children would take ten times the level's memory, so a step goes in a few *rounds*. In a round,
each thread expands shards of the source until its buckets are full. Then the threads share out the new
level's shards, and merge every thread's bucket into each. `level.py` and `step.py` explain those words.
"""

from collections import deque
from collections.abc import Iterable
from functools import partial

from pegsol._core import Budget, Rows, SymmetryGroup, Worker
from pegsol.runtime.team import Team, take
from pegsol.search.levels.level import Found, Level, Plan, Statistics, Task

# Each round merges the whole of the new level again, so a step that has many rounds is slow.
ROUNDS = 4  # in a step, unless the next size or the memory limit says otherwise
SMALL_BUCKETS = 40 << 20  # bytes. Children that take less are not worth a second round
LARGE_LEVEL = 30_000_000  # rows
WORK_TO_START = 2_000_000  # children. A smaller step does not pay for starting threads
WORK_PER_THREAD = 100_000  # children that pay for one more thread, in a step that uses threads
MOVE_WORK = 6  # a child by a move costs this many children by a jump: most are distinct, and must be weighed
ROW_WORK = 4  # a row that `map` reads costs this many children


class HeldLevel(Level):
    def __init__(self, plan: Plan, held: list[Rows], statistics: Statistics) -> None:
        self.shard_bits, self.limbs = plan.shard_bits, plan.limbs
        self.held, self.statistics = held, statistics

    def shard(self, index: int, budget: Budget) -> Rows:
        return self.held[index]


class MemoryStore:
    def __init__(self, group: SymmetryGroup, team: Team) -> None:
        self._group, self._budget, self._team = group, team.budget, team
        self._workers: list[Worker] = []  # one for each thread. They keep their buffers between steps

    def make(self, name: str, plan: Plan) -> Level:
        """Makes a level in rounds. Only a work folder needs its `name`."""
        cost = MOVE_WORK if plan.step.kind == "move" else 1
        workers = self._workers_for(plan.step.children(plan.source), cost)
        bounds = plan.step.bounds and plan.step.bounds.compiled(workers[0])
        size = self._bucket_bytes(plan) // len(workers)
        waiting = deque(plan.source.shards(self._budget))
        expanding = {worker: plan.expand(worker, take(waiting), size) for worker in workers}
        shards: dict[int, Rows] = {}  # the new level so far, by index
        statistics = []
        # Exact filters wait for the last round. But they drop the most after a move, and in a large level
        # whatever they would drop is dear to hold and to merge again.
        filters_every_round = plan.step.kind == "move" or len(plan.source) >= LARGE_LEVEL

        def merge(filled: list[Worker], worker: Worker, indices: Iterable[int]) -> None:
            """Adds the buckets of the `filled` workers to some shards of the new level."""
            for index in indices:
                pieces = [shards[index]] if index in shards else []
                pieces += [each.bucket(index) for each in filled]
                if expanding and not filters_every_round:
                    shards[index] = worker.merge(plan.shard_bits, pieces)
                else:
                    shards[index] = plan.merge(worker, index, pieces, bounds)
                if not expanding:
                    statistics.append(Statistics.of(shards[index], self._group, plan.step.tally))

        while filled := list(expanding):
            pauses = self._team.run([partial(next, expanding[worker]) for worker in filled])
            for worker, (expanded, has_more) in zip(filled, pauses, strict=True):
                self._budget.nodes += 0 if plan.step.kind == "complement" else expanded
                if not has_more:
                    del expanding[worker]
            self._share(partial(merge, filled), plan.shard_bits, workers)
        return HeldLevel(plan, [shards[index] for index in sorted(shards)], Statistics.sum(statistics))

    def finished(self, name: str) -> Level | None:
        """A work folder may hold a level that an earlier run made. Memory never does."""
        return None

    def map(self, task: Task[Found], shard_bits: int, rows: int) -> list[Found]:
        """Shares a level's shards among several calls of a task. Together they read about `rows` rows."""
        return self._share(task, shard_bits, self._workers_for(ROW_WORK * rows))

    def drop(self, level: Level) -> None:
        while isinstance(level, HeldLevel) and level.held:
            level.held.pop()
            self._budget.check()  # freeing a large level takes long

    def close(self) -> None:
        """Frees the workers' buffers. The store can still be used."""
        self._workers.clear()

    def _workers_for(self, children: float, cost: int = 1) -> list[Worker]:
        """A worker for each thread that the work pays for. One of the `children` is `cost` units of work."""
        is_worth_threads = children >= WORK_TO_START or self._team.is_awake
        count = min(self._team.size, 1 + int(cost * children // WORK_PER_THREAD)) if is_worth_threads else 1
        self._workers += [Worker(self._group, self._budget) for _ in range(count - len(self._workers))]
        return self._workers[:count]

    def _bucket_bytes(self, plan: Plan) -> int:
        """The size of all the threads' buckets together."""
        needed = (int(plan.step.children(plan.source)) + 256) * 9 * plan.row_words  # 8 bytes a word, 1 spare
        held = sum(worker.bucket_bytes for worker in self._workers)
        most = (self._budget.memory_left + held) // 3
        return min(needed, max(SMALL_BUCKETS, needed // ROUNDS), most)

    def _share(self, task: Task[Found], shard_bits: int, workers: list[Worker]) -> list[Found]:
        """Runs the task on each worker's thread. A thread takes the next shard whenever it is ready."""
        waiting = deque(range(1 << shard_bits))
        return self._team.run([partial(task, worker, take(waiting)) for worker in workers])
