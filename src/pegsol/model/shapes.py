"""Boards by shape (`cross:7/2`) and by name (`english`)."""

import re
from collections.abc import Callable
from itertools import product

from pegsol.model.board import MAX_HOLES
from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.goal import ANYWHERE
from pegsol.model.holes import Hole
from pegsol.model.lattices import LatticeBoard
from pegsol.model.puzzle import Puzzle
from pegsol.model.value import Value


class Outline(Value):
    height: int
    width: int
    has_hole: Callable[[int, int], bool]
    lattice: str = "square"
    vacancy: Hole | None = None  # None is the centre


def _cross(size: int, cut: int) -> Outline:
    if 2 * cut >= size:
        raise PuzzleError(f"cross:{size}/{cut} has nothing left: N/M needs M to be less than half of N")
    return Outline(size, size, lambda r, c: cut <= r < size - cut or cut <= c < size - cut)


def _diamond(size: int) -> Outline:
    if size % 2 == 0:
        raise PuzzleError(f"diamond:{size} has no centre: N must be odd")
    return Outline(size, size, lambda r, c: abs(r - size // 2) + abs(c - size // 2) <= size // 2)


def _triangle(side: int) -> Outline:
    return Outline(side, side, lambda r, c: c <= r, "triangular", vacancy=(0, 0))


def _hexagon(side: int) -> Outline:
    return Outline(2 * side - 1, 2 * side - 1, lambda r, c: abs(r - c) < side, "triangular")


def _rectangle(rows: int, columns: int) -> Outline:
    return Outline(rows, columns, lambda r, c: True)


class Shape(Value):
    sizes: str  # what follows the colon, with a capital for each number
    outline: Callable[..., Outline]
    about: str


SHAPES = {
    "cross": Shape("N/M", _cross, "an N by N square with M by M corners cut away"),
    "diamond": Shape("N", _diamond, "a diamond N holes across, for an odd N"),
    "triangle": Shape("N", _triangle, "a triangle with N holes on a side"),
    "hexagon": Shape("N", _hexagon, "a hexagon with N holes on a side"),
    "rectangle": Shape("RxC", _rectangle, "R rows of C holes"),
    "line": Shape("N", lambda length: _rectangle(1, length), "one row of N holes"),
}


def shape(text: str) -> Puzzle:
    """The shape that `text` describes, full but for one hole."""
    kind, _, sizes = text.partition(":")
    pattern = re.sub("[A-Z]", "([0-9]+)", SHAPES[kind].sizes)
    if not (found := re.fullmatch(pattern, sizes)):
        raise PuzzleError(f"cannot read the shape {quoted(text)}: write {kind}:{SHAPES[kind].sizes}")
    # Every shape has at least as many holes as its largest number, so this spares drawing a huge one.
    if any(len(number) > 9 or int(number) > MAX_HOLES for number in found.groups()):
        raise PuzzleError(f"{quoted(text)} is too large: the limit is {MAX_HOLES} holes")
    outline = SHAPES[kind].outline(*map(int, found.groups()))
    box = product(range(outline.height), range(outline.width))
    holes = tuple(hole for hole in box if outline.has_hole(*hole))
    vacancy = outline.vacancy or ((outline.height - 1) // 2, (outline.width - 1) // 2)
    return Puzzle(LatticeBoard(holes, outline.lattice), frozenset(holes) - {vacancy}, ANYWHERE)


class Named(Value):
    title: str  # what the page calls it
    about: str
    start: str  # a shape, or plain rows
    vacancy: str | None = None
    goal: str = "any"
    lattice: str = "square"
    keep: str | None = None


def _pattern(title: str, about: str, rows: str) -> Named:
    return Named(title, f"{about}, on the English board", rows, goal="d4")


NAMED = {
    "english": Named("English", "the 33-hole cross, from the centre to the centre", "cross:7/2", goal="d4"),
    "french": Named(
        "French", "the 37-hole European board", "##.oo##/#ooooo#/ooooooo/ooooooo/ooooooo/#ooooo#/##ooo##"
    ),
    "wiegleb": Named("Wiegleb", "the 45-hole German cross", "cross:9/3"),
    "asymmetric": Named(
        "Long cross",
        "the 39-hole cross with two long arms",
        "##ooo###/##ooo###/##ooo###/oooooooo/ooo.oooo/oooooooo/##ooo###/##ooo###",
    ),
    "diamond-41": Named("Diamond", "the 41-hole diamond", "diamond:9", vacancy="d2"),
    "cracker-barrel": Named("Triangle", "the 15-hole triangle", "triangle:5"),
    "hoppers": Named(
        "Hoppers",
        "13 lily pads, where the red frog must be the last",
        ".#.#./#o#o#/.#o#./#o#o#/o#o#o",
        lattice="hoppers",
        keep="d4",
    ),
    "latin-cross": _pattern(
        "Cross", "a cross of 6 pegs", "##...##/##.o.##/..ooo../...o.../...o.../##...##/##...##"
    ),
    "plus": _pattern("Plus", "a plus of 9 pegs", "##...##/##.o.##/...o.../.ooooo./...o.../##.o.##/##...##"),
    "fireplace": _pattern(
        "Fireplace", "an arch of 11 pegs", "##ooo##/##ooo##/..ooo../..o.o../......./##...##/##...##"
    ),
    "arrow": _pattern(
        "Arrow", "an arrow of 17 pegs", "##.o.##/##ooo##/.ooooo./...o.../...o.../##ooo##/##ooo##"
    ),
    "pyramid": _pattern(
        "Pyramid", "a pyramid of 16 pegs", "##...##/##.o.##/..ooo../.ooooo./ooooooo/##...##/##...##"
    ),
    "diamond-pattern": _pattern(
        "Jewel", "a diamond of 24 pegs", "##.o.##/##ooo##/.ooooo./ooo.ooo/.ooooo./##ooo##/##.o.##"
    ),
}
