"""What the readers take and give, and the quick reader of the plain form."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import compress, product
from typing import Any, NamedTuple

from pegsol.model import Hole, Position, PuzzleError, check_hole_count
from pegsol.reading.legend import PLAIN, Legend

SETTINGS = ("vacancy", "pegs_at", "after", "goal", "lattice", "legend", "keep")  # what goes with a board
MAX_SIDE = 500  # rows, or cells in a row
MAX_MARKS = 100_000  # characters, blanks and commas aside. This keeps any reading within a second

# In a picture that was turned upside down, only names keep their meaning: not numbers, pairs or directions.
TURNED = r"(?<![a-z\d])\d+(?!\d|[.):] )|\b(?:up|down|[a-px]{1,2})\b"

Cells = dict[Hole, str]  # for each hole, "o" if it has a peg and "." if not

_IS_HOLE = bytes.maketrans(b"o.#", b"\1\1\0")
_IS_PEG = bytes.maketrans(b"o.#", b"\1\0\0")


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
