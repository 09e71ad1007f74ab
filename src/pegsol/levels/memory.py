"""The engine that keeps its levels in memory, and works on them with threads."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, cast

from pegsol._core import levels
from pegsol._core.budget import Budget
from pegsol._core.images import Images
from pegsol._core.rows import Rows
from pegsol.levels.engine import Engine, Figures, HeldLevel, Level, Scales, Step

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

# A level's children would take ten times its memory, so they are spread and merged in a few rounds.
ROUNDS, SMALL_BUCKETS, LARGE_BUCKETS = 4, 40 << 20, 1 << 30  # bytes
WORK_PER_THREAD = 2_000_000  # children. For fewer, moving rows between cores costs what a thread gains

Found = TypeVar("Found")


class MemoryEngine(Engine):
    def __init__(self, images: Images, budget: Budget, threads: int = 1) -> None:
        super().__init__(images, budget)
        self._threads = threads
        self._workers = [levels.Worker(images, budget, False)]
        self._pool: ThreadPoolExecutor | None = None

    def step(self, name: str, source: Level, step: Step) -> Level:
        step = self.sized(source, step)
        budget, limbs, bits = self.budget, step.limbs(source, self.images), step.bits(source)
        workers = self._team(len(source) * step.usual_branching * (4 if step.kind == "move" else 1))
        sieve = step.scales.sieve(self.images, budget) if step.scales else None
        size, room = (each // len(workers) for each in self._bucket_bytes(source, step, limbs))
        waiting = deque((rows, 0) for rows in source.shards(budget))
        shards: list[list[Rows]] = [[] for _ in range(1 << bits)]  # each holds its rows so far, if any
        screen = step.screen(source, workers[0], budget)

        def spread(worker: levels.Worker) -> int:
            worker.open(step.kind, step.backward, limbs, bits, size, room, screen)
            done, full = 0, False
            while not full and (task := _take(waiting)):
                rows, first = task
                end, full = worker.spread(rows, first)
                done += end - first
                if end < len(rows):
                    waiting.appendleft((rows, end))
            return done

        def merge(worker: levels.Worker, index: int) -> Figures | None:
            # Sifting waits for the last round, unless most rows fail, as they do after a move.
            selection = (
                (sieve, *step.selection(index, bits, budget)) if step.kind == "move" or not waiting else ()
            )
            rows = worker.merge(bits, shards[index] + [each.bucket(index) for each in workers], *selection)
            shards[index] = [rows]
            return None if waiting else Figures.of(rows, self.images if step.survey else None)

        while True:
            done = sum(self._run(spread, workers))
            budget.nodes += done if step.kind != "complement" else 0
            if waiting and not done:  # one position has more moves than the buckets hold
                size *= 2
                continue
            figures = self._for_shards(merge, bits, workers)
            if not waiting:
                return HeldLevel([rows for (rows,) in shards], Figures.sum(cast(list[Figures], figures)))

    def lightest(self, level: Level, scales: Scales) -> list[int]:
        sieve = scales.sieve(self.images, self.budget)

        def weigh(worker: levels.Worker, index: int) -> list[int]:
            return worker.lightest(sieve, level.shard(index, self.budget))

        return [
            min(weights)
            for weights in zip(*self._for_shards(weigh, level.bits, self._team(4 * len(level))), strict=True)
        ]

    def _products(self, one: Level, other: Level) -> int:
        def multiply(worker: levels.Worker, index: int) -> int:
            others = other.overlapping(index, one.bits, self.budget)
            return worker.join(one.bits, one.shard(index, self.budget), others)

        return sum(self._for_shards(multiply, one.bits, self._team(4 * len(other))))

    def close(self) -> None:
        self._workers.clear()
        if self._pool:
            self._pool.shutdown()

    def _bucket_bytes(self, source: Level, step: Step, limbs: int) -> tuple[int, int]:
        """How much to use now, and how much to set aside for the next steps."""
        children = int(len(source) * step.usual_branching) + 256
        every = children * 9 * (self.key_words + limbs)  # with an eighth to spare
        held = sum(worker.bucket_bytes for worker in self._workers)
        most = min((self.budget.memory_limit - self.budget.memory_used + held) // 3, LARGE_BUCKETS)
        size = min(every, max(SMALL_BUCKETS, every // ROUNDS), most)
        return size, min(max(4 * size if size > 1 << 20 else size, held), most)

    def _team(self, work: float) -> list[levels.Worker]:
        count = min(self._threads, 1 + int(work // WORK_PER_THREAD))
        self._workers += [
            levels.Worker(self.images, self.budget, True) for _ in range(count - len(self._workers))
        ]
        return self._workers[:count]

    def _for_shards(
        self, work: Callable[[levels.Worker, int], Found], bits: int, workers: list[levels.Worker]
    ) -> list[Found]:
        """The results, in any order."""
        if len(workers) == 1:
            return [work(workers[0], index) for index in range(1 << bits)]
        waiting = deque((index,) for index in range(1 << bits))

        def work_through(worker: levels.Worker) -> list[Found]:
            return [work(worker, *task) for task in iter(lambda: _take(waiting), None)]

        return [found for part in self._run(work_through, workers) for found in part]

    def _run(self, work: Callable[[levels.Worker], Found], workers: list[levels.Worker]) -> list[Found]:
        """This thread takes the first worker, and so goes on hearing Ctrl-C and reporting progress."""
        if len(workers) == 1:
            return [work(workers[0])]
        from concurrent.futures import ThreadPoolExecutor, wait

        # The threads last for the whole job: the system is slow to give a new one a core of its own.
        self._pool = self._pool or ThreadPoolExecutor(self._threads - 1, "pegsol")
        helpers = [self._pool.submit(work, worker) for worker in workers[1:]]
        try:
            return [work(workers[0]), *(helper.result() for helper in helpers)]
        except BaseException:
            self.budget.cancel()
            wait(helpers)
            raise


def _take(waiting: deque[Found]) -> Found | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None
