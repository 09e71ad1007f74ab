"""Reads back a board as pegsol draws it in a terminal, in any notation."""

import re

from pegsol.model.holes import column_name
from pegsol.reading.legend import BLANK, Legend
from pegsol.reading.picture import MAX_SIDE, Picture, check_marks, from_plain, plain_rows

_DRAWN = Legend("o", ".", BLANK)
_CAPTION = re.compile(r"^ {0,99}Start: \d+ holes?, \d+ pegs?, (\w+) lattice *\n", re.MULTILINE)
_GOAL = re.compile(
    r"^ {0,99}Goal: (?:one peg in (\S+)|this position|one peg, (any)where) *$\n?", re.MULTILINE
)
_DRAWING = re.compile(r"[ o./\d]*")


def read_drawing(text: str, legend: Legend | None) -> Picture | None:
    """With or without the words around it."""
    caption = _CAPTION.search(text)
    if legend and legend[:2] != _DRAWN[:2]:
        return None
    slanted = caption and caption[1] == "triangular"
    rows, slanted = _drawn_rows(text[caption.end() if caption else 0 :], slanted)
    if not rows:
        return None
    goal: str | list[str] | None = None
    if found := caption and _GOAL.search(text):
        goal = found[1] or found[2] or _drawn_rows(text[found.end() :], slanted)[0]
    lattice = caption[1] if caption else "triangular" if slanted else None
    return from_plain(rows)._replace(legend=_DRAWN, lattice=lattice, goal=goal)


def _drawn_rows(text: str, slanted: bool | None) -> tuple[list[str], bool]:
    """The plain rows of the drawing that the text begins with, if it does, and whether it is slanted.

    With None there was no caption to say so, and the drawing must be all of the text.
    """
    lines = [line.rstrip() for line in text.strip("\n").split("\n", MAX_SIDE + 3)]
    end = next(
        (i for i, line in enumerate(lines) if not (_DRAWING.fullmatch(line) or _pitch(line))), len(lines)
    )
    if slanted is None and any(lines[end:]):
        return [], False
    check_marks(drawing := "\n".join(lines[:end]).rstrip())
    lines = drawing.split("\n")
    feet = [i for i, line in enumerate(lines) if set(line) == {" ", "/"}]
    numbers = re.findall(r"\d+", drawing)
    holes = drawing.count("o") + drawing.count(".")
    if not feet and numbers == [str(i + 1) for i in range(holes)] and not _pitch(lines[0]):
        pitch = 2  # its holes are numbered beside it
        slanted = _is_staggered(lines) if slanted is None else slanted
    else:
        axis, lines = ("".join(lines[feet[0] + 1 :][:1]), lines[: feet[0]]) if feet else (lines[0], lines[1:])
        first = int("a" in axis)
        if slanted is None and not feet and not first:
            return [], False  # anyone may number a board from 0, and mean other things by o and .
        labels = [line.split()[0] if line else "" for line in lines]
        pitch, slanted = _pitch(axis), bool(feet)
        if not pitch or labels != [str(row + first) for row in range(len(lines))]:
            return [], False
    places = {
        (row, symbol.start() + slanted * row * pitch // 2): symbol[0]
        for row, line in enumerate(lines)
        for symbol in re.finditer("[o.]", line)
    }
    if len({x % pitch for _, x in places}) != 1:
        return [], False
    return plain_rows({(row, x // pitch): symbol for (row, x), symbol in places.items()}), slanted


def _pitch(line: str) -> int:
    """The distance between columns, if this is a line of their labels; or else 0."""
    labels = list(re.finditer(r"\S+", line[: 8 * MAX_SIDE]))
    if not labels or not line.startswith(" "):
        return 0
    if not any(
        [label[0] for label in labels] == list(map(name, range(len(labels)))) for name in (column_name, str)
    ):
        return 0
    return labels[1].end() - labels[0].end() if labels[1:] else 2


def _is_staggered(lines: list[str]) -> bool:
    return len({symbol.start() % 2 for line in lines for symbol in re.finditer("[o.]", line)}) > 1
