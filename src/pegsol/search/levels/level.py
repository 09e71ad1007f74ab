"""A level: the positions at one depth of a breadth-first search. A step makes one level from its *source*.

A level is made of *rows*. A row is a *key*, the canonical form that stands for all of a position's symmetric
images, and a *path count*, the number of ways to reach any of those images. The top bits of a key's hash put
its row in one *shard* of the level.

A step has two halves, which both stores use. *Expanding* puts the source's children into *buckets*, one for
each shard of the new level. *Merging* makes a shard from its buckets. A *worker* holds one thread's buckets.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

from pegsol._core import Bitmap, BoundFilter, Budget, Rows, SymmetryGroup, Worker
from pegsol.runtime.limits import unlimited
from pegsol.search.encoding import Encoding

SHARD_ROWS = 6000  # as a hash table, a shard of this size fits one core's cache
MAX_SHARD_BITS = 12  # with more buckets, the places that are being written would not fit the cache
MOST_BRANCHING = 4096  # children of one row. No buffer is planned for more: it grows if it must

Pauses = Iterator[tuple[int, bool]]  # see `Plan.expand`
Found = TypeVar("Found")
Task = Callable[[Worker, Iterable[int]], Found]  # works on the shards with the given indices


class Statistics(NamedTuple):
    """The field names are part of a work folder's format."""

    size: int  # the number of rows
    total: int  # the sum of the path counts
    # The last two are 0 unless the step asked for a `tally`.
    positions: int  # the number of positions that the keys stand for
    dead_total: int  # the sum of the path counts of the positions with no jump left

    @staticmethod
    def of(rows: Rows, group: SymmetryGroup, tally: bool) -> "Statistics":
        return Statistics(len(rows), rows.total(), *(rows.tally(group) if tally else (0, 0)))

    @staticmethod
    def sum(parts: Iterable["Statistics"]) -> "Statistics":
        return Statistics(*map(sum, zip(*parts, strict=True)))


class Level:
    shard_bits: int  # there are 2 ** shard_bits shards
    limbs: int  # the number of 64-bit words in a path count. With 0, paths are not counted
    statistics: Statistics

    def shard(self, index: int, budget: Budget) -> Rows:
        raise NotImplementedError

    def __len__(self) -> int:
        return self.statistics.size

    def shards(self, budget: Budget) -> Iterator[Rows]:
        return (self.shard(index, budget) for index in range(1 << self.shard_bits))

    def rows(self, budget: Budget) -> Iterator[tuple[int, int]]:
        """Each key, with its path count."""
        return (row for rows in self.shards(budget) for row in rows)

    def sample(self, count: int, budget: Budget) -> list[int]:
        """Up to `count` keys: the same ones whatever the number of threads."""
        keys: list[int] = []
        for rows in self.shards(budget):
            keys += rows.sample(2 * count + 8)  # a shard gives only roughly the number asked for
            if len(keys) >= count:
                break
        return keys[:count]

    def overlapping(self, index: int, shard_bits: int, budget: Budget) -> Iterator[Rows]:
        """The shards that could share keys with shard `index` of another level, which has `shard_bits`."""
        first, end = index << self.shard_bits >> shard_bits, (index + 1) << self.shard_bits >> shard_bits
        return (self.shard(each, budget) for each in range(first, max(end, first + 1)))


class Seed(Level):
    """A level of a few rows. They are kept as bytes, so that they can be sent to another machine."""

    def __init__(self, path_counts: Mapping[int, int], group: SymmetryGroup) -> None:
        key_words = 1 + group.layout.wide
        self.shard_bits = 0
        self.limbs = (sum(path_counts.values()).bit_length() + 63) // 64
        self._shape = key_words, self.limbs, len(path_counts)
        rows = (key | count << 64 * key_words for key, count in path_counts.items())
        self._data = b"".join(row.to_bytes(8 * (key_words + self.limbs), "little") for row in rows)
        self.statistics = Statistics.of(self.shard(0, unlimited()), group, tally=True)

    def shard(self, index: int, budget: Budget) -> Rows:
        rows = Rows(budget, *self._shape)
        memoryview(rows)[:] = self._data
        return rows


class Bounds(NamedTuple):
    """Weight functions. A position passes if it weighs at least the threshold by every function."""

    regions: Sequence[int]
    functions: Sequence[Sequence[int]]  # each has a weight for each hole and then each region
    thresholds: Sequence[int] = ()

    def compiled(self, worker: Worker) -> BoundFilter:
        return BoundFilter(worker.group.layout, *self, worker.budget)


class LevelStep(NamedTuple):
    # A "shared jump" first divides a parent's path count among its jumps. "complement" swaps pegs and holes.
    kind: Literal["jump", "shared jump", "move", "complement"] = "jump"
    backward: bool = False
    count_paths: bool = False  # a child's path count is the sum of its parents'
    tally: bool = False  # gather all of the new level's statistics
    branching: float = 0  # roughly how many children a row has. `Engine.probed` fills it in
    bounds: Bounds | None = None  # keep only the children that pass these bounds
    within: Level | None = None  # keep only the children that are in this level
    among: Bitmap | None = None  # keep only the children that are in this bitmap
    without: Sequence[Level] = ()  # drop the children that are in any of these levels

    def children(self, source: Level) -> float:
        return len(source) * min(self.branching, MOST_BRANCHING)


class Plan:
    """A step from one source, with the shape of the new level."""

    def __init__(self, source: Level, step: LevelStep, encoding: Encoding) -> None:
        self.source, self.step = source, step
        most_paths = source.statistics.total * (len(encoding.board.lines) if step.kind == "jump" else 1)
        self.limbs = max(1, (most_paths.bit_length() + 63) // 64) if step.count_paths else 0
        self.key_words = 1 + encoding.layout.wide
        self.row_words = self.key_words + self.limbs
        repeats = 2 if step.kind == "move" else 6  # roughly how many parents a child has
        shards = int(len(source) * max(1, min(step.branching, MOST_BRANCHING) / repeats)) // SHARD_ROWS
        least_bits = 0 if step.within is None else step.within.shard_bits
        self.shard_bits = max(min(shards.bit_length(), MAX_SHARD_BITS), least_bits)

    def expand(self, worker: Worker, shards: Iterable[Rows], size: int) -> Pauses:
        """Puts the children of some of the source's shards in the worker's buckets, of `size` bytes in all.

        It pauses when the buckets are full, and at the end, so that the caller can empty them. Each pause
        yields the number of rows just expanded, and whether more are to come.
        """
        shape = self.step.kind, self.step.backward, self.limbs, self.shard_bits
        worker.open(*shape, size)
        done = 0
        for rows in shards:
            first = 0
            while first < len(rows):
                end, is_full = worker.expand(rows, first)
                done += end - first
                first = end
                if is_full:
                    yield done, True
                    if not done:  # one position has more moves than the buckets hold
                        size *= 2
                    worker.open(*shape, size)
                    done = 0
        yield done, False

    def merge(self, worker: Worker, index: int, pieces: list[Rows], bounds: BoundFilter | None) -> Rows:
        """Makes shard `index` of the new level: each key of the pieces once, unless the step drops it."""
        step, place = self.step, (index, self.shard_bits, worker.budget)
        within = None if step.within is None else step.within.overlapping(*place)
        without = [rows for level in step.without for rows in level.overlapping(*place)]
        return worker.merge(self.shard_bits, pieces, bounds, step.among, within, without)
