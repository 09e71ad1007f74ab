"""The slowest inputs that we know, near the limits on size. Each must be read or refused within a second."""

import random
from contextlib import suppress

import pytest

import pegsol


def grid(gap, cell, side=500):
    return "\n".join(gap.join(cell(r, c) for c in range(side)) for r in range(side))


INPUTS = {
    "spaced": lambda: grid(" ", lambda r, c: random.choice("01")),
    "commas": lambda: grid(",", lambda r, c: random.choice("01")),
    "spaced, at the limit": lambda: grid(" ", lambda r, c: random.choice("xo+"), 316),
    "padded, at the limit": lambda: grid(",", lambda r, c: "#" if r or c > 2 else "oo."[c], 316),
    "mostly blank": lambda: grid("   ", lambda r, c: "x" if c in (0, 499) else " "),
    "blank lines": lambda: "\n" * 1_000_000 + "XX_",
    "brackets": lambda: "[1]," * 33_000,
}


@pytest.mark.parametrize("name", INPUTS)
def test_reading(measure, name):
    text = INPUTS[name]()

    def read():
        with suppress(pegsol.PuzzleError):
            return str(pegsol.load(text))

    assert measure(read, nodes=lambda _: 0, rounds=3) == (
        "oo." if "padded" in name or "lines" in name else None
    )
