"""Random choices that one seed repeats on every platform."""

import secrets
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import TypeVar

from pegsol.model import whole_number

Item = TypeVar("Item")


class Dice:
    """SplitMix64. Python's own generator promises the same choices only within one version."""

    def __init__(self, seed: int, *keys: int) -> None:
        """Different `keys` give unrelated choices from one seed, so that each job can have its own dice."""
        self._state = seed
        for key in keys:
            self._state = self.below(1 << 64) ^ key

    def below(self, limit: int) -> int:
        mask = (1 << 64) - 1
        z = self._state = (self._state + 0x9E3779B97F4A7C15) & mask
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & mask
        z = (z ^ z >> 27) * 0x94D049BB133111EB & mask
        return (z ^ z >> 31) * limit >> 64

    def choose(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        """It draws as it takes each item, so an iterator that checks the limits covers the draws too."""
        drawn = [(self.below(1 << 20), item) for item in items]
        return [item for _, item in sorted(drawn, key=itemgetter(0))]


def checked_seed(seed: object) -> int:
    return secrets.randbelow(10**9) if seed is None else whole_number(seed, "the seed", 0, 2**64 - 1)
