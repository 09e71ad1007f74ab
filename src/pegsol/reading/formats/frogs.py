"""Reads pictures that show a kept peg as R: the plain form, and the game Hoppers with its red frog."""

import re
from itertools import product

from pegsol.model import HOPPERS, PuzzleError
from pegsol.reading.ambiguity import Unclear
from pegsol.reading.picture import MAX_MARKS, Picture, Request, from_plain_with_red, is_plain
from pegsol.reading.pictures.surroundings import refuse_settings
from pegsol.reading.shapes import plain_choice

_FROGS = "GgRroOFf"
_EMPTY = "._-0"
_WATER = "*#~"  # between the 13 lily pads, which are the holes
_TITLE = re.compile(r".*(?:[a-z]{3}|[1-9]).*")


def read_with_red(text: str, request: Request) -> Picture | None:
    if request.legend or len(text) > MAX_MARKS:
        return None
    return _hoppers(text, request.lattice) or _plain(text)


def _plain(text: str) -> Picture | None:
    """The plain form with one R: `oR./.o.`. It needs both o and ., or R might be the symbol for any peg."""
    rows = text.strip().replace("/", "\n").split("\n")
    cells = "".join(rows)
    fits = cells.count("R") == 1 and {"o", "."} <= set(cells)
    return from_plain_with_red(rows) if fits and is_plain([row.replace("R", "o") for row in rows]) else None


def _hoppers(text: str, lattice: str | None) -> Picture | None:
    """Five rows, below any title. They may be the rows of an array literal."""
    if len(text) > 1000 or lattice not in (None, "hoppers"):
        return None
    lines = [line for line in re.split(r"\n|/|\]\s*,\s*\[", text) if re.search(r"[^\s\[\],]", line)]
    titles, lines = lines[:-5], lines[-5:]
    rows = [re.sub(r"""[\s,\[\]"']""", "", line) for line in lines]
    cells = "".join(rows)
    lengths = list(map(len, rows))
    if not all(map(_TITLE.fullmatch, titles)) or cells.strip(_FROGS + _EMPTY + _WATER):
        return None
    says_hoppers = lattice or re.search("[GgRr]", cells)  # by the option, or by green and red frogs
    may_be_square = False
    if lengths == [5] * 5 and says_hoppers and not cells[1::2].strip(_EMPTY + _WATER):
        # Every second cell is a pad: `G*.*G/*R*G*/.*G*./*.*.*/G*.*.`.
        may_be_square = not (lattice or set(cells) & set(_WATER))
        cells = cells[::2]
    elif lengths != [3, 2, 3, 2, 3] or not (says_hoppers or re.match(r" +\S +\S *$", lines[1])):
        return None  # nor is it the pads alone: `G.G/RG/.G./../G..`, or with its short rows indented
    if set(cells) & set(_WATER):
        return None
    refuse_settings(titles)
    reds = [hole for hole, cell in zip(HOPPERS, cells, strict=True) if cell in "Rr"]
    if len(reds) > 1:
        raise PuzzleError(f"the picture has {len(reds)} red frogs (R), and Hoppers has one")
    frogs = frozenset(hole for hole, cell in zip(HOPPERS, cells, strict=True) if cell in _FROGS)
    note = "Read as hoppers, where R is the red frog." if reds else "Read as hoppers. No frog is red (R)."
    keep = reds[0] if reds else None
    pads = Picture(HOPPERS, frogs, lattice="hoppers", notes=(note,), keep=keep)
    if may_be_square:
        square = pads._replace(holes=tuple(product(range(5), repeat=2)), lattice="square", notes=())
        choices = [plain_choice("the 13 pads of Hoppers", pads), plain_choice("a square of 25 holes", square)]
        raise Unclear("the picture does not tell water from an empty pad", choices)
    return pads
