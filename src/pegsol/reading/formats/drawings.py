"""Reads back a board as pegsol draws it in a terminal, below its caption and in any notation."""

import re

from pegsol.model import PuzzleError
from pegsol.reading.legend import BLANK, Legend
from pegsol.reading.picture import Picture, check_marks, from_plain_with_red, plain_rows
from pegsol.reading.pictures.surroundings import refuse_settings

_DRAWN = Legend("o", ".", (BLANK,))
_CAPTION = r"(?m)^ {0,99}Start: (\d+) holes?, \d+ pegs?, (?:([\w-]+) lattice|[\d,]+ lines?) *\n"
_GOAL = r" *Goal: (this position|one peg, anywhere|at most \d+ pegs|[\w ]{4,7} in .{1,2000}?) *(?:\n|$)"
# Column labels, and then rows. A slanted board has its labels below it, after strokes that point at them.
_AXIS = r"(?: +(?:a|0)(?: +(?:[a-z]{1,2}|\d+))* *(?:\n|$))?"
_DRAWING = rf"({_AXIS})((?:[ oR./\\\d]+(?:\n|$))+)({_AXIS})"
_SLANTS = {"triangular": 1, "mirrored-triangular": -1}  # half cells by which each row is drawn further left


def read_drawing(text: str, legend: Legend | None) -> Picture | None:
    if not (caption := re.search(_CAPTION, text)) or (legend and legend[:2] != _DRAWN[:2]):
        return None
    if not (lattice := caption[2]):
        raise PuzzleError("the drawing of a board of lines does not hold its lines: give its JSON")
    check_marks(text)
    rows, rest = _drawn_rows(text[caption.end() :], lattice, int(caption[1][:9]))
    goal: str | list[str] | None = None
    if found := re.match(_GOAL, rest):
        goal = _goal(found[1]) or _drawn_rows(rest[found.end() :], lattice, int(caption[1]))[0]
    else:
        refuse_settings(rest.split("\n")[:1])
    return from_plain_with_red(rows)._replace(legend=_DRAWN, lattice=lattice, goal=goal)


def _goal(words: str) -> str | None:
    """The goal as `load` takes it, or None if a drawing of the last position follows."""
    what, _, rest = words.partition(" in ")
    if rest:
        holes = re.sub(",? (?:or |and )?", ";", rest.removesuffix(", whatever else is left"))
        return f"one-of:{holes}" if what == "one peg" else f"reach:{holes}"
    if words.startswith("at most"):
        return f"at-most:{words.split()[2]}"
    return None if words == "this position" else "any"


def _drawn_rows(text: str, lattice: str, holes: int) -> tuple[list[str], str]:
    """The plain rows of the drawing that the text begins with, and the text that follows the drawing."""
    if drawing := re.match(_DRAWING, text):
        strokes = re.search(r"[/\\] +[/\\]", drawing[2])
        labels = [label.end() for label in re.finditer(r"\S+", drawing[1] or (strokes[0] if strokes else ""))]
        pitch = labels[1] - labels[0] if labels[1:] else 2  # the distance between columns
        places = {
            (row, symbol.start() + _SLANTS.get(lattice, 0) * (row * pitch // 2)): symbol[0]
            for row, line in enumerate(drawing[2].split("\n"))
            for symbol in re.finditer("[oR.]", line)
        }
        if len(places) == holes and len({x % pitch for _, x in places}) == 1 and drawing[2].count("R") < 2:
            rows = plain_rows({(row, x // pitch): symbol for (row, x), symbol in places.items()})
            return rows, text[drawing.end() :]
    raise PuzzleError(f"the drawing does not show the {holes} holes that its caption gives")
