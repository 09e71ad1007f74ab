"""Reads a picture of a board."""

from collections.abc import Sequence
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
        r, c, symbol = next((r, c, x) for r, row in enumerate(rows) for c, x in enumerate(row) if x not in legend)
        raise PuzzleError(f"unknown symbol {symbol!r} in line {r + 1}, column {c + 1} of the board")
    peg, _, outside = legend
    holes = [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x != outside]
    if not holes:
        raise PuzzleError("the board has no holes")
    top, left = holes[0][0], min([c for _, c in holes])
    if top or left:
        holes, rows = [(r - top, c - left) for r, c in holes], [row[left:] for row in rows[top:]]
    return Picture(tuple(holes), frozenset([hole for hole in holes if rows[hole[0]][hole[1]] == peg]), legend)
