"""Reads a picture that is not in the plain form. Each step proposes, and none changes what it is given.

    text ─ surroundings ─> blocks of lines ─ labels, layouts ─> grids of symbols ─ legends ─> candidates

`conventions` then choose among the candidates. If they leave more than one, or if the picture may have met
with one of the `mishaps`, the user is asked.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pegsol.model import PuzzleError, quoted
from pegsol.reading.ambiguity import Choice, Unclear
from pegsol.reading.legend import BLANK, PLAIN
from pegsol.reading.outlines import lattice_by_shape
from pegsol.reading.picture import Picture, Request, check_marks, from_cells
from pegsol.reading.pictures import surroundings
from pegsol.reading.pictures.conventions import Candidate, candidates, chosen
from pegsol.reading.pictures.grid import Grid
from pegsol.reading.pictures.labels import with_labels
from pegsol.reading.pictures.layouts import grids_of
from pegsol.reading.pictures.literals import literal_grids
from pegsol.reading.pictures.mishaps import mishap, start_without_corners
from pegsol.reading.shapes import plain_choice

_LONG = 20_000  # characters. In a longer text only the first way to find the picture is tried, to save time
_CODE = r"""(?m)[\[{(]\s*[\[{("'\d-]|\[\w+[,\].]|["'],\s*$|=\s*["'][^"']"""


def read_picture(text: str, request: Request) -> Picture:
    """The first way to find the picture that accounts for the whole text is taken."""
    check_marks(text)
    symbols = request.legend.symbols if request.legend else ()
    if "\n" not in text.strip() and "/" not in symbols:
        text = text.strip("\n").replace("/", "\n")
    errors = []
    for lines, around in islice(surroundings.blocks(text, symbols), 1 if len(text) > _LONG else None):
        for has_labels in (False, True):
            try:
                found = candidates(grids_of(lines, has_labels, symbols), request.legend)
                surroundings.refuse_rows(
                    around, found[0].grid, max(map(len, map(str.rstrip, lines))), symbols
                )
            except PuzzleError as error:
                errors.append(error)
            else:
                return decided(found, request, around)
    if re.match(r"""\s*\{\s*["']\w+["']\s*:""", text):
        raise PuzzleError('a puzzle in JSON is an object with a "board", and has double quotes')
    if re.search(_CODE, text):
        grids, around = literal_grids(text, symbols)
        surroundings.refuse_rows(around, grids[0], 0, symbols)
        return decided(candidates(grids, request.legend), request, around)
    raise errors[0] if errors else PuzzleError("the board has no holes, since no line is a row of cells")


def decided(found: list[Candidate], request: Request, around: list[str]) -> Picture:
    """`around` are the lines that were passed over."""
    surroundings.refuse_settings(around, *found[0].grid.size)
    why, first = "the picture can be read in more than one way", found[0]
    if request.legend and len(found) == 1:
        is_chosen, ranked = True, found
    else:
        ranked, is_chosen = chosen(found, request)
        first = ranked[0]
        if not request.legend and (start := start_without_corners(first)):
            first, is_chosen = start, True
        is_chosen = is_chosen and bool(request.legend or not surroundings.has_key(around, first.grid))
    if (
        len(first.grid.counts) == 1
        and first.peg_count == len(first.cells)
        and not (request.refilled or request.legend or request.is_goal)
    ):
        raise PuzzleError("the picture has one symbol, and so no empty hole")
    if is_chosen:
        if request.is_goal or not (found_mishap := mishap(first, bool(request.legend))):
            picture = _picture(first, request)
            passed = tuple(
                f"Passed over {quoted(line.strip())}." for line in around[:3] if surroundings.has_words(line)
            )
            return picture._replace(notes=passed + picture.notes)
        why = found_mishap[0]
        if first.legend.empty != BLANK:  # or else the mishap also weakens the choice of a legend
            ranked = [first]
    choices = [choice for each in ranked for choice in _choices(each, found, request)]
    raise Unclear(why, choices) if choices else PuzzleError(why)


def _choices(read: Candidate, found: list[Candidate], request: Request) -> Iterator[Choice]:
    """The words are the candidate's legend if that is enough to choose it, and else its plain form."""
    with suppress(PuzzleError):
        picture = _picture(read, request)
        why, other = mishap(read, bool(request.legend)) or ("", None)
        if other:
            yield plain_choice(f"{read.legend}; mended", _picture(read._replace(cells=other), request))
        is_only = all(each.cells == read.cells for each in found if each.legend == read.legend)
        if is_only and not (why or picture.one_row or read.legend.empty == BLANK):
            yield Choice(str(read.legend), read.legend.option(), {"board": picture})
        else:
            yield plain_choice(str(read.legend), picture)


def _picture(read: Candidate, request: Request) -> Picture:
    grid, legend, cells = read
    picture = from_cells(cells)
    notes = [] if request.legend or legend[:2] == PLAIN[:2] else [f"Read with {legend.option()}: {legend}."]
    lattice = grid.lattice
    if len(cells) == grid.counts.total() and not lattice:  # it is not padded: `o\noo\nooo\noooo`
        lattice = lattice_by_shape(picture.holes)
    if lattice and not request.lattice:
        notes.append(f"Read as {lattice}, as it is drawn.")
    row = "".join(cells.get((0, column), "#") for column in grid.spans[0]) if len(grid.rows) == 1 else ""
    return with_labels(
        picture._replace(legend=legend, lattice=lattice, notes=tuple(notes), one_row=row), grid
    )


def read_grid(grid: Grid, request: Request) -> Picture:
    return decided(candidates([grid], request.legend), request, [])
