"""What a level is, and what an engine does with levels, wherever it keeps them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from pegsol._core import levels
from pegsol._core.budget import Budget
from pegsol._core.images import Images
from pegsol._core.rows import Rows
from pegsol._core.sieve import Sieve

SHARD_ROWS = 16_000  # as a hash table, a shard of this size fits a core's own cache
MAX_BITS = 12  # more buckets than 2 ** this would not
SCREENED_PER_WORD, MOST_SCREENED = 6, 12_000_000  # keys. A larger screen would miss the cache
PROBED, PROBE_EFFORT, VAST = 24, 4096, 1e12
PROBE_FROM, USUAL_BRANCHING = 5000, 10  # for fewer rows than this, a guess will do


class Figures(NamedTuple):
    size: int  # rows, each a position that stands for its symmetric images too
    total: int  # of the rows' numbers
    positions: int  # these two are 0 unless the level was surveyed
    dead_total: int  # of the numbers of the positions with no jump left

    @staticmethod
    def of(rows: Rows, survey: Images | None) -> "Figures":
        return Figures(len(rows), rows.total(), *(rows.survey(survey) if survey else (0, 0)))

    @staticmethod
    def sum(parts: Iterable["Figures"]) -> "Figures":
        return Figures(*map(sum, zip(*parts, strict=True)))


class Level(ABC):
    """A set of positions, each with a number. The top `bits` of a key's hash choose its shard."""

    bits: int
    limbs: int
    figures: Figures

    @abstractmethod
    def shard(self, index: int, budget: Budget) -> Rows: ...

    def __len__(self) -> int:
        return self.figures.size

    def shards(self, budget: Budget) -> Iterator[Rows]:
        return (self.shard(index, budget) for index in range(1 << self.bits))

    def sample(self, count: int, budget: Budget) -> list[int]:
        """Some keys, up to `count`: the same ones whatever the number of threads."""
        keys: list[int] = []
        for rows in self.shards(budget):
            keys += rows.sample(2 * count + 8)
            if len(keys) >= count:
                break
        return keys[:count]

    def overlapping(self, index: int, bits: int, budget: Budget) -> Iterator[Rows]:
        """The shards that could share keys with one of another level's 2 ** `bits`."""
        first, end = index << self.bits >> bits, (index + 1) << self.bits >> bits
        return (self.shard(each, budget) for each in range(first, max(end, first + 1)))


class Scales(NamedTuple):
    """Functions that weigh positions, as the core's Sieve takes them, in a form that can be sent."""

    regions: Sequence[int]
    functions: Sequence[Sequence[int]]
    floors: Sequence[int] = ()

    def sieve(self, images: Images, budget: Budget) -> Sieve:
        sieve = Sieve(images.layout, self.regions, self.functions, budget)
        if self.floors:
            sieve.set_floors(self.floors)
        return sieve


class Step(NamedTuple):
    """How one level follows from another. A child's number is the sum of its parents'."""

    # A "shared jump" first divides a parent's number among its jumps. "complement" swaps pegs and holes.
    kind: Literal["jump", "shared jump", "move", "complement"] = "jump"
    backward: bool = False
    numbered: bool = False
    survey: bool = False
    branching: float = 0  # children for each row, roughly, once `Engine.sized` has looked
    scales: Scales | None = None  # children below a floor are dropped,
    within: Level | None = None  # and those that are not in this level,
    without: Sequence[Level] = ()  # and those that are in these
    roughly: bool = False  # some that are not `within` may stay

    @property
    def usual_branching(self) -> float:
        """For sizing things. What is too small for a vast step grows as it goes."""
        return min(self.branching, PROBE_EFFORT)

    def limbs(self, source: Level, images: Images) -> int:
        """Enough that no sum overflows."""
        if not self.numbered:
            return 0
        most_children = len(images.layout.board.jumps) // 2 if self.kind == "jump" else 1
        return max(1, ((source.figures.total * most_children).bit_length() + 63) // 64)

    def bits(self, source: Level) -> int:
        repeats = 2 if self.kind == "move" else 6  # how often a child is reached, roughly
        shards = int(len(source) * max(1, self.usual_branching / repeats)) // SHARD_ROWS
        return max(min(shards.bit_length(), MAX_BITS), self.within.bits if self.within is not None else 0)

    def screen(self, source: Level, worker: "levels.Worker", budget: Budget) -> Rows | None:
        """A quick, rough test for `within`, where it will spare more work than it takes."""
        if self.within is None or len(self.within) > min(4 * len(source), MOST_SCREENED):
            return None
        return worker.make_screen(self.within.shards(budget), 1 + len(self.within) // SCREENED_PER_WORD)

    def selection(self, index: int, bits: int, budget: Budget) -> tuple[Iterator[Rows] | None, list[Rows]]:
        """A shard's `within` and `without`, as the core takes them."""
        within = None if self.within is None or self.roughly else self.within.overlapping(index, bits, budget)
        return within, [rows for level in self.without for rows in level.overlapping(index, bits, budget)]


class Engine(ABC):
    """Makes levels for one board and one group of symmetries. Each level of a job has its own name."""

    def __init__(self, images: Images, budget: Budget) -> None:
        self.images, self.budget = images, budget
        self.key_words = 2 if images.layout.wide else 1

    def seed(self, positions: Iterable[int], number: int = 0) -> Level:
        """A level of a few positions. The set must be symmetric, and each member starts with `number`."""
        numbers: dict[int, int] = {}
        for position in positions:
            key = min(self.images.of(position))
            numbers[key] = numbers.get(key, 0) + number
        rows = self._rows(numbers)
        return HeldLevel([rows], Figures.of(rows, self.images))

    def _rows(self, numbers: dict[int, int]) -> Rows:
        key_words, limbs = self.key_words, (sum(numbers.values()).bit_length() + 63) // 64
        rows = Rows(self.budget, key_words, limbs, len(numbers))
        memoryview(rows)[:] = b"".join(
            (key | value << 64 * key_words).to_bytes(8 * (key_words + limbs), "little")
            for key, value in numbers.items()
        )
        return rows

    def sized(self, source: Level, step: Step, effort: int = PROBE_EFFORT) -> Step:
        """The step, with its branching: VAST if one position has more children than `effort`.

        Moves that are taken back on an empty board can be billions.
        """
        if step.branching:
            return step
        if step.kind != "move" and len(source) < PROBE_FROM:
            return step._replace(branching=USUAL_BRANCHING)
        keys = source.sample(PROBED, self.budget)
        self._prober.open(step.kind, step.backward, 0, 0, 16 * effort, 16 * effort)
        done, _ = self._prober.spread(self._rows(dict.fromkeys(keys, 0)), 0)
        return step._replace(
            branching=max(1, len(self._prober.bucket(0)) / max(1, done)) if done or not keys else VAST
        )

    @cached_property
    def _prober(self) -> "levels.Worker":
        return levels.Worker(self.images, self.budget, False)

    @abstractmethod
    def step(self, name: str, source: Level, step: Step) -> Level: ...

    @abstractmethod
    def lightest(self, level: Level, scales: Scales) -> list[int]:
        """For each function, the least weight of any of the level's keys."""

    def join(self, one: Level, other: Level) -> int:
        """Over the positions in both levels, the sum of the products of their two numbers."""
        # A key's number is the sum over its images, so a product counts each of them too many times.
        return self._products(one, other) // len(self.images.symmetries)

    @abstractmethod
    def _products(self, one: Level, other: Level) -> int:
        """The sum of the core's joins over all shards."""

    def has(self, name: str) -> bool:
        """Whether an earlier run finished this level, so that the step to it will cost nothing."""
        return False

    def drop(self, level: Level) -> None:
        """Says that only the level's figures are still needed."""
        if isinstance(level, HeldLevel):
            level.release()

    @abstractmethod
    def close(self) -> None: ...


class HeldLevel(Level):
    """A level in memory."""

    def __init__(self, shards: list[Rows], figures: Figures) -> None:
        self._shards, self.figures = shards, figures
        self.bits, self.limbs = len(shards).bit_length() - 1, shards[0].limbs

    def shard(self, index: int, budget: Budget) -> Rows:
        return self._shards[index]

    def release(self) -> None:
        self._shards = []
