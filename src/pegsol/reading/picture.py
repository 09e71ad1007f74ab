"""What the readers take and give, and the quick reader of the plain form.

A *legend* says which symbol is a peg, which an empty hole, and which symbols are no hole.
"""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import compress, product
from shlex import quote
from typing import Any, NamedTuple

from pegsol.model import Hole, Position, PuzzleError, check_hole_count, is_integer, listed, quoted
from pegsol.reading.files import narrow, tidy

BLANK = " "

# The few symbols that speak for themselves. Any other symbol means opposite things in different sources.
PEGS = {"*", "P", "peg", "true", "marble", "ball", "full", "filled", "occupied"}
EMPTIES = {*"._-0\u00b7\u30fb", "empty", "hole", "false", "free", "vacant"}
OUTSIDES = {BLANK, "#", "-1", "none", "null", "nil", "nan", "invalid", "wall", "blocked", "undefined"}
WORDS = {symbol for symbol in PEGS | EMPTIES | OUTSIDES if len(symbol) > 2}

SETTINGS = ("vacancy", "pegs_at", "after", "goal", "lattice", "legend", "keep")  # what goes with a board
MAX_SIDE = 500  # rows, or cells in a row
MAX_MARKS = 100_000  # characters, blanks and commas aside. This keeps any reading within a second

# In a picture that was turned upside down, only names keep their meaning: not numbers, pairs or directions.
TURNED = r"(?<![a-z\d])\d+(?!\d|[.):] )|\b(?:up|down|[a-px]{1,2})\b"

NO_RED_FROG = "Read as hoppers. No frog is red (R)."
Cells = dict[Hole, str]  # for each hole, "o" if it has a peg and "." if not

_IS_HOLE = bytes.maketrans(b"o.#", b"\1\1\0")
_IS_PEG = bytes.maketrans(b"o.#", b"\1\0\0")


def spoken(symbol: str) -> str:
    """A symbol as the sets above spell it. A word has any letter case, and may end a name: Cell.PEG."""
    return symbol if len(symbol) < 3 else re.split(r"\.|::", symbol)[-1].lower()


class Legend(NamedTuple):
    """If a blank is both empty and outside, blanks between symbols are empty holes and the rest no hole."""

    peg: str
    empty: str
    outside: tuple[str, ...] = ()

    @property
    def symbols(self) -> tuple[str, ...]:
        return self.peg, self.empty, *self.outside

    def __str__(self) -> str:
        peg, empty, *outside = ("blank" if symbol == BLANK else repr(symbol) for symbol in self.symbols)
        words = f"{peg} is a peg, {empty} an empty hole"
        return f"{words}, {listed(outside, 'and')} no hole" if outside else words

    def option(self) -> str:
        """The option that gives this legend, as typed in a shell."""
        separator = "" if all(len(symbol) == 1 for symbol in self.symbols) else ","
        return "--legend=" + quote(separator.join(self.symbols))


PLAIN = Legend("o", ".", ("#",))


def parse_legend(legend: str | Sequence[str]) -> Legend:
    """From characters (`o.#`), symbols between commas (`1,0,-1`) or blanks (`o . #`), or a sequence."""
    given: Sequence[object] = legend if isinstance(legend, list | tuple) else ()
    if isinstance(legend, str):
        text = narrow(tidy(legend))
        if re.fullmatch(r"[^,]+,(?:[^,]*,.*|[^,# ][^,]*)", text):
            given = text.split(",")
        else:
            given = text.split() if re.fullmatch(r"\S+(?: \S+){2,}", text) else text
    usable = (isinstance(each, str) or (is_integer(each) and len(quoted(each)) < 9) for each in given)
    if 2 <= len(given) <= 20 and all(usable):
        peg, empty, *outside = (narrow(tidy(str(symbol))).strip() or BLANK for symbol in given)
        if peg not in (empty, *outside, BLANK) and (empty not in outside or empty == BLANK):
            return Legend(peg, empty, tuple(dict.fromkeys(outside)))
    raise PuzzleError(
        f"the peg, the empty hole and then no hole each need a symbol of their own, not {quoted(legend)}",
        "legend",
    )


class Picture(NamedTuple):
    holes: tuple[Hole, ...]
    pegs: Position
    legend: Legend = PLAIN
    lattice: str | None = None  # where the text says or shows it
    goal: str | Sequence[str] | None = None  # as `load` takes it, with any picture in the plain form
    notes: tuple[str, ...] = ()
    is_literal: bool = True  # False for an image or a free text, whose shape may put its rules in question
    keep: Hole | None = None
    one_row: str = ""  # if the text had only one row: that row in the plain form, with any # at its ends
    misleading: str = ""  # as in a puzzle's `Origin`
    title: str = ""  # the line above it


class Request(NamedTuple):
    """What the caller of a reader knows."""

    legend: Legend | None = None
    lattice: str | None = None
    refilled: bool = False  # the pegs will be replaced, so it matters only where the holes are
    is_goal: bool = False  # a goal is no start, so a lone symbol is a peg
    usual: Legend | None = None  # the legend of the other pictures in a batch


def as_python(value: Any) -> Any:
    """A NumPy array as lists, and a NumPy number as a Python one."""
    return value.tolist() if hasattr(value, "tolist") else value


def is_plain(rows: Sequence[str]) -> bool:
    return len(set(map(len, rows))) == 1 and not "".join(rows).strip("o.#")


def check_size(height: int, width: int) -> None:
    if max(height, width) > MAX_SIDE:
        raise PuzzleError(f"the picture is too large: the limit is {MAX_SIDE} rows and {MAX_SIDE} columns")


def check_marks(text: str) -> None:
    if len(text) - sum(map(text.count, " \t\n,")) > MAX_MARKS:
        raise PuzzleError(f"the picture is too large: the limit is {MAX_MARKS:,} symbols")


def from_plain(rows: Sequence[str]) -> Picture:
    """Holes count from the first row and column that hold one."""
    height, width = len(rows), len(rows[0])
    check_size(height, width)
    cells = "".join(rows).encode()
    check_hole_count(len(cells) - cells.count(b"#"))
    # The cache keeps only small rectangles.
    places = _places(height, width) if len(cells) <= 1024 else _places.__wrapped__(height, width)
    holes = tuple(compress(places, cells.translate(_IS_HOLE)))
    pegs = frozenset(compress(places, cells.translate(_IS_PEG)))
    if not holes:
        raise PuzzleError("the board has no holes")
    if holes[0][0] or not cells[::width].strip(b"#"):
        top, left = holes[0][0], min(column for _, column in holes)
        holes = tuple((row - top, column - left) for row, column in holes)
        pegs = frozenset((row - top, column - left) for row, column in pegs)
    return Picture(holes, pegs, one_row=rows[0] if height == 1 else "")


def from_cells(cells: Cells) -> Picture:
    """The picture of an image or a free text, whose holes lie anywhere."""
    check_hole_count(len(cells))
    return from_plain(plain_rows(cells))._replace(is_literal=False, one_row="")


def cells_of(holes: Iterable[Hole], pegs: Container[Hole]) -> Cells:
    return {hole: "o" if hole in pegs else "." for hole in holes}


def plain_rows(cells: Cells) -> list[str]:
    """The plain form for holes that lie anywhere."""
    if not cells:
        raise PuzzleError("the board has no holes")
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    check_size(len(rows), len(columns))
    return ["".join(cells.get((row, column), "#") for column in columns) for row in rows]


@lru_cache(maxsize=32)
def _places(height: int, width: int) -> list[Hole]:
    return list(product(range(height), range(width)))
