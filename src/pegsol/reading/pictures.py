"""Reads a picture of a board."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, product
from typing import NamedTuple

from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.holes import Hole


class Legend(NamedTuple):
    peg: str
    empty: str
    outside: str


PLAIN = Legend("o", ".", "#")
LEGENDS = (PLAIN, Legend("O", ".", " "), Legend("o", " ", "x"))


class Picture(NamedTuple):
    holes: tuple[Hole, ...]
    pegs: frozenset[Hole]
    legend: Legend


def parse_legend(legend: str | Sequence[str]) -> Legend:
    if not isinstance(legend, str | list | tuple) or len(legend) != 3 or len(set(map(str, legend))) != 3:
        raise PuzzleError(f"a legend is three different symbols (peg, empty, no hole), not {quoted(legend)}")
    return Legend(*map(str, legend))


def read_picture(picture: str | Sequence[str], legend: Legend | None) -> Picture:
    text = picture if isinstance(picture, str) else "\n".join(picture)
    rows = text.splitlines() if "\n" in text else text.split("/")
    symbols = set("".join(rows))
    legend = legend or next((known for known in LEGENDS if symbols.issubset(known)), PLAIN)
    if not symbols.issubset(legend):
        r, c, symbol = next(
            (r, c, x) for r, row in enumerate(rows) for c, x in enumerate(row) if x not in legend
        )
        raise PuzzleError(f"unknown symbol {symbol!r} in line {r + 1}, column {c + 1} of the board")
    width = max(map(len, rows), default=0)
    cells = "".join([row.ljust(width, legend.outside) for row in rows])
    plain = cells.translate(str.maketrans("".join(legend), "o.#")).encode()
    places = _places(len(rows), width)
    holes = tuple(compress(places, plain.translate(_IS_HOLE)))
    pegs = frozenset(compress(places, plain.translate(_IS_PEG)))
    if not holes:
        raise PuzzleError("the board has no holes")
    if holes[0][0] or not plain[::width].strip(b"#"):
        top, left = holes[0][0], min(c for _, c in holes)
        holes = tuple((r - top, c - left) for r, c in holes)
        pegs = frozenset((r - top, c - left) for r, c in pegs)
    return Picture(holes, pegs, legend)


_IS_HOLE = bytes.maketrans(b"o.#", b"\1\1\0")
_IS_PEG = bytes.maketrans(b"o.#", b"\1\0\0")


@lru_cache(maxsize=16)
def _places(height: int, width: int) -> list[Hole]:
    return list(product(range(height), range(width)))
