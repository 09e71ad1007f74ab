"""A level: the positions at one depth of a breadth-first search.

A level is made of *rows*. A row is a *key*, the canonical form that stands for all of a position's symmetric
images, and a *path count*, the number of ways to reach any of those images. The top bits of a key's hash put
its row in one *shard* of the level.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from pegsol._core import Budget, Rows, SymmetryGroup
from pegsol.runtime.limits import unlimited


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
