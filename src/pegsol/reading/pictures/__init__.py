"""Reads a picture that is not in the plain form. Each step proposes, and none changes what it is given.

    text ─ surroundings ─> blocks of lines ─ layouts ─> grids of symbols ─ legends ─> candidates

`conventions` then choose among the candidates. If they leave more than one, or if the picture may have met
with a mishap, the user is asked.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from pegsol.model import Note, PuzzleError, quoted
from pegsol.reading.ambiguity import Choice, Unclear, plain_choice
from pegsol.reading.picture import BLANK, PLAIN, TURNED, Picture, Request, cells_of, check_marks, from_cells
from pegsol.reading.pictures.conventions import Candidate, candidates, chosen, mishap, start_without_corners
from pegsol.reading.pictures.layouts import SymbolGrid, grids_of, literal_grids
from pegsol.reading.pictures.surroundings import (
    blocks,
    has_key,
    has_words,
    may_be_row,
    refuse_settings,
    title_of,
)
from pegsol.reading.shapes import lattice_by_shape, size_of

_LONG = 20_000  # characters. In a longer text only the first way to find the picture is tried, to save time
# Signs of a program's source: an opening array, `[name,`, a string before a comma, or a string after `=`.
_CODE = r"""(?m)[\[{(]\s*[\[{("'\d-]|\[\w+[,\].]|["'],\s*$|=\s*["'][^"']"""
_FLIPPED = {"triangular": "mirrored-triangular", "mirrored-triangular": "triangular"}
_NAME, _PAIR = r"[a-z]\d", r"\d[ ,;]*\d"  # ways to write a hole: `d4`, and `3,3`


def read_picture(text: str, request: Request) -> Picture:
    """The first way to find the picture that accounts for the whole text is taken."""
    check_marks(text)
    symbols = request.legend.symbols if request.legend else ()
    if "\n" not in text.strip() and "/" not in symbols:
        text = text.strip("\n").replace("/", "\n")
    errors = []
    for lines, around in islice(blocks(text, symbols), 1 if len(text) > _LONG else None):
        for has_labels in (False, True):
            try:
                found = candidates(grids_of(lines, has_labels, symbols), request.legend)
                _refuse_rows(around, found[0].grid, max(len(line.rstrip()) for line in lines), symbols)
            except PuzzleError as error:
                errors.append(error)
            else:
                return decided(found, request, around)._replace(title=title_of(text, around))
    if re.match(r"""\s*\{\s*["']\w+["']\s*:""", text):
        raise PuzzleError('a puzzle in JSON is an object with a "board", and has double quotes')
    if re.search(_CODE, text):
        grids, around = literal_grids(text, symbols)
        _refuse_rows(around, grids[0], 0, symbols)
        return decided(candidates(grids, request.legend), request, around)
    raise errors[0] if errors else PuzzleError("the board has no holes, since no line is a row of cells")


def _refuse_rows(lines: Iterable[str], grid: SymbolGrid, length: int, symbols: Collection[str]) -> None:
    """Refuses a line that may belong to the grid, whose own lines have `length` characters."""
    for line in lines:
        if may_be_row(line, {*grid.counts, *symbols}, grid.size, length):
            raise PuzzleError(f"the line {quoted(line.strip())} may be a row, but does not fit the others")


def decided(found: list[Candidate], request: Request, around: list[str]) -> Picture:
    """The candidate's picture, or else a question. `around` are the lines that were passed over."""
    refuse_settings(around, *found[0].grid.size)
    has_legend = request.legend is not None
    ranked, is_chosen = (found, True) if has_legend and len(found) == 1 else chosen(found, request)
    first = ranked[0]
    if not has_legend:
        if start := start_without_corners(first):
            first, is_chosen = start, True
        is_chosen = is_chosen and not has_key(around, first.grid.counts)
        is_full = len(first.grid.counts) == 1 and first.peg_count == len(first.cells)
        if is_full and not (request.refilled or request.is_goal):
            raise PuzzleError("the picture has one symbol, and so no empty hole")
    why = "the picture can be read in more than one way"
    if is_chosen:
        if request.is_goal or not (found_mishap := mishap(first, has_legend)):
            picture = _picture(first, request)
            passed = [f"Passed over {quoted(line.strip())}." for line in around[:3] if has_words(line)]
            return picture._replace(notes=(*passed, *picture.notes))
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
    note = Note.of(f"Read with {legend.option()}: {legend}.", f"In this reading, {legend}.")
    notes: list[str] = [] if request.legend or legend[:2] == PLAIN[:2] else [note]
    lattice = grid.lattice
    if len(cells) == grid.counts.total() and not lattice:  # it is not padded: `o\noo\nooo\noooo`
        lattice = lattice_by_shape(picture.holes)
    if lattice and not request.lattice:
        notes.append(f"Read as {lattice}, as it is drawn.")
    row = "".join(cells.get((0, column), "#") for column in grid.spans[0]) if len(grid.rows) == 1 else ""
    picture = picture._replace(legend=legend, lattice=lattice, notes=tuple(notes), one_row=row)
    return _with_labels(picture, grid)


def read_grid(grid: SymbolGrid, request: Request) -> Picture:
    return decided(candidates([grid], request.legend), request, [])


def _with_labels(picture: Picture, grid: SymbolGrid) -> Picture:
    """The picture, turned if that makes its holes' names ours, and with the forms that would mislead."""
    rows, columns = grid.row_labels, grid.column_labels
    if not (rows or columns):
        return picture
    if len(columns) not in (0, grid.size[1]):
        raise PuzzleError(f"the picture has {len(columns)} column labels, for {grid.size[1]} columns")
    is_padded = size_of(picture.holes) != grid.size  # pegsol counts from the first row and column with a hole
    if rows[-1:] == ("1",) and len(rows) > 1 and rows[0] != "0" and not is_padded:
        turned = from_cells({(-r, c): cell for (r, c), cell in cells_of(picture.holes, picture.pegs).items()})
        note = "The picture's rows count upward, so it is drawn upside down here. Each hole keeps its name."
        lattice, notes = _FLIPPED.get(picture.lattice or "", picture.lattice), (*picture.notes, note)
        return turned._replace(legend=picture.legend, lattice=lattice, notes=notes, misleading=TURNED)
    if rows[:1] not in ((), ("0",), ("1",), ("a",)):  # they count upward
        return picture._replace(misleading=f"{_NAME}|{TURNED}")
    names_agree = rows[:1] in ((), ("1",)) and not is_padded
    pairs_agree = {*rows[:1], *columns[:1]} == {"0"} and not is_padded
    if "a" in (*rows, *columns) and not names_agree:
        note = "The names below are not the picture's: the letter is the column, and rows count down from 1."
        return picture._replace(notes=(*picture.notes, note), misleading=f"{_NAME}|{_PAIR}")
    return picture if pairs_agree or "a" in columns else picture._replace(misleading=_PAIR)
