"""What a grid's symbols mean. Every legend gives a *candidate*, and a few conventions choose among those.

A *mishap* is what typing, editors and web pages do to a picture. Where one may have happened, pegsol asks.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from pegsol.model import MAX_HOLES, PuzzleError, quoted
from pegsol.reading.files import check_unicode
from pegsol.reading.picture import (
    BLANK,
    EMPTIES,
    OUTSIDES,
    PEGS,
    PLAIN,
    Cells,
    Legend,
    Request,
    check_size,
    spoken,
)
from pegsol.reading.pictures.layouts import SymbolGrid
from pegsol.reading.shapes import ENGLISH_HOLES, familiar, is_familiar, outline, size_of

_RINGS = set("oO\u25cb\u25ef\u26aa")
_PHONE = (Legend("o", BLANK, ("x",)), Legend("o", BLANK, ("#",)))  # as in several phone games

Mishap = tuple[str, Cells | None]  # what may have happened, and the board with that mended, if it can be


class Candidate(NamedTuple):
    grid: SymbolGrid
    legend: Legend
    cells: Cells

    @property
    def peg_count(self) -> int:
        return self.grid.counts[self.legend.peg]


def candidates(grids: list[SymbolGrid], given: Legend | None) -> list[Candidate]:
    """A candidate for each grid, and each legend that accounts for all its symbols. There is at least one."""
    found = []
    for grid in grids:
        check_size(len(grid.rows), max(map(len, grid.rows), default=0))
        for legend in _legends(grid, given):
            blanks = sum(row.count(BLANK) for row in grid.rows) if BLANK not in legend.outside else 0
            empties = blanks if legend.empty == BLANK else grid.counts[legend.empty]
            if grid.counts[legend.peg] + empties <= MAX_HOLES:
                found.append(Candidate(grid, legend, _cells(grid, legend)))
    if not (found := [each for each in found if 0 < len(each.cells) <= MAX_HOLES]):
        raise PuzzleError(f"the picture has no holes, or too many holes: the limit is {MAX_HOLES}")
    return found


def _legends(grid: SymbolGrid, given: Legend | None) -> Iterator[Legend]:
    if not (counts := grid.counts):
        raise PuzzleError("the board has no holes")
    check_unicode("".join(counts))
    usual = sorted(counts.keys() - set("[]{}()\"'|"), key=lambda x: (x not in PLAIN.symbols, -counts[x], x))
    known = given.symbols if given else usual[:3]
    if unknown := counts.keys() - known:
        symbol = min(sorted(unknown), key=counts.__getitem__)
        number = next(number for number, row in enumerate(grid.rows, 1) if symbol in row)
        cause = f"row {number} has the unknown symbol {quoted(symbol)}"
        raise PuzzleError(f"{cause}, where you say that {given}") if given else PuzzleError(cause, "legend")
    gap = _first_gap(grid)
    if given:
        shows_outside = BLANK not in given.symbols and not counts.keys().isdisjoint(given.outside)
    else:
        shows_outside = len(counts) == 3
    if gap and shows_outside:
        raise PuzzleError(f"{gap}, though the picture has a symbol for no hole")
    if given:
        yield given
    elif len(counts) == 1:
        yield from (Legend(peg, BLANK, outside) for peg in counts for outside in ((BLANK,), ()))
    else:
        for peg, other, *third in permutations(counts):
            yield Legend(peg, other, tuple(third) or (BLANK,))
            if not third and (gap or other == "#" or any(BLANK in row for row in grid.rows)):
                yield Legend(peg, BLANK, (other,))


def _first_gap(grid: SymbolGrid) -> str | None:
    """Says where the symbols fall short of a full rectangle. A margin around the whole picture is no gap."""
    usual = Counter(grid.spans).most_common(1)[0][0]
    for number, (span, row) in enumerate(zip(grid.spans, grid.rows, strict=True), 1):
        if len(span) != len(usual):
            other = grid.spans.index(usual) + 1
            return f"row {number} has {len(span)} cells, and row {other} has {len(usual)}"
        if span != usual or BLANK in row[span.start : span.stop]:
            return f"row {number} has a blank cell"
    return None


def _cells(grid: SymbolGrid, legend: Legend) -> Cells:
    """Where a blank is an empty hole, short rows are filled up with empty holes."""
    meanings = {legend.peg: "o", legend.empty: "."}
    width = max(map(len, grid.rows))
    columns = grid.spans if BLANK in legend.outside else [range(width)] * len(grid.rows)
    rows = (row + [BLANK] * (width - len(row)) for row in grid.rows)
    return {(r, c): meanings[row[c]] for r, row in enumerate(rows) for c in columns[r] if row[c] in meanings}


def chosen(found: list[Candidate], request: Request) -> tuple[list[Candidate], bool]:
    """The candidates that the conventions leave, the likeliest first; and whether they chose the first."""
    grid = found[0].grid
    usual = PLAIN if "#" in grid.counts and grid.counts.keys() <= {*PLAIN.symbols} else request.usual
    same = [each for each in found if usual and each.legend[:2] == usual[:2]]
    if usual and same and grid.counts.keys() <= {*usual.symbols}:
        return same + found, _are_alike(same, request)
    familiar = [each for each in found if is_familiar(each.cells)]
    found = familiar or found
    phone = [each for each in found if each.legend in _PHONE and 1 < each.peg_count < len(each.cells)]
    if phone and not grid.is_spaced:
        return phone + found, _are_alike(phone, request)
    if len(grid.counts) == 1 and not familiar:  # a blank is an empty hole, but an outer one may be no hole
        is_block = grid.is_boxed or ("o" in grid.counts and len(set(map(len, grid.rows))) == 1)
        is_crowded = 3 * found[0].peg_count > 2 * len(found[0].cells) > 12
        return found[::-1], _are_alike(found, request) or (is_block and not (is_crowded or grid.is_spaced))
    settled = familiar or [each for each in found if {*map(spoken, each.legend.outside)} <= OUTSIDES]
    speaking = [each for each in settled if _speaks(each.legend)]
    starts = [each for each in settled if _is_start(each, request.is_goal)]
    likeliest = starts + speaking or settled
    is_clear = bool(likeliest) and _are_alike(likeliest, request) and not _may_be_rings(likeliest[0], request)
    # Only a well-known outline lets a start overrule a symbol that speaks.
    overrules = any(spoken(x.legend.peg) in EMPTIES or spoken(x.legend.empty) in PEGS for x in starts)

    def rank(each: Candidate) -> tuple[bool, bool, int]:
        """More holes are likelier, since most cells of a picture are holes."""
        return each not in settled, not (_is_start(each) or _speaks(each.legend)), -len(each.cells)

    return starts + speaking + sorted(found, key=rank), is_clear and (bool(familiar) or not overrules)


def _are_alike(found: list[Candidate], request: Request) -> bool:
    """Whether all are one board. If the pegs are to be replaced, only the holes count."""

    def board(each: Candidate) -> object:
        top, left = map(min, zip(*each.cells, strict=True))
        return {(r - top, c - left): request.refilled or cell for (r, c), cell in each.cells.items()}

    return all(board(each) == board(found[0]) for each in found)


def _is_start(read: Candidate, is_goal: bool = False) -> bool:
    """A start has one empty hole. A goal has one peg."""
    return len(read.cells) > 3 and read.peg_count == (1 if is_goal else len(read.cells) - 1)


def _speaks(legend: Legend) -> bool:
    """Whether the peg or the empty hole speaks for itself, and neither says anything else."""
    peg, empty = spoken(legend.peg), spoken(legend.empty)
    if empty in ("o", "O"):
        return False  # that is the peg of the plain form
    if empty == "0" and (peg in _RINGS or any(symbol in "23456789" for symbol in legend.symbols)):
        return False  # beside O it may be a ring too, and among 0, 1 and 2 it may mean anything
    is_contrary = peg in EMPTIES | OUTSIDES or empty in PEGS | OUTSIDES
    return (peg in PEGS or empty in EMPTIES) and not is_contrary


def _may_be_rings(read: Candidate, request: Request) -> bool:
    """Some write a dot for a peg and a ring for an empty hole. Their first jump leaves two rings."""
    is_dotted = read.legend.peg in _RINGS and read.legend.empty in ".\u00b7" and len(read.cells) > 8
    return is_dotted and read.peg_count == 2 and not (request.refilled or request.is_goal)


def mishap(read: Candidate, has_legend: bool) -> Mishap | None:
    grid, legend, cells = read
    found = None
    if legend.empty == BLANK and BLANK not in legend.outside:
        found = _of_empty_blanks(read, has_legend)
    elif not all(grid.spans[min(cells)[0] : max(cells)[0]]):
        raise PuzzleError("a blank line parts the picture", "one board")
    elif not is_familiar(cells):
        found = _of_first_row(read) or (None if grid.lattice else _of_outer_blanks(read))
    is_plain = legend[:2] == PLAIN[:2] and not (grid.is_spaced or grid.is_boxed)  # but for a title
    if found or has_legend or is_plain:
        return found
    swapped = {hole: "o" if cell == "." else "." for hole, cell in cells.items()}
    kept = _without_corners(cells) or _without_corners(swapped, MAX_HOLES)
    return ("the corners may be empty holes, or no holes", kept) if kept else None


def _of_empty_blanks(read: Candidate, has_legend: bool) -> Mishap | None:
    """Where a blank is an empty hole, any blank that was added or lost changes the board."""
    grid, legend, cells = read
    left, right = min(span.start for span in grid.spans if span), max(span.stop for span in grid.spans)
    inner = {(r, c): cell for (r, c), cell in cells.items() if left <= c < right}
    ends_in_wall = all(row[right - 1 : right] in ([symbol] for symbol in legend.outside) for row in grid.rows)
    is_ragged = len(set(map(len, grid.rows))) > 1
    if not grid.is_boxed and inner != cells and (left or ends_in_wall or is_ragged):
        return "the blanks beside the picture may be a margin, or empty holes", inner
    if is_ragged and not has_legend:
        return "the rows differ in length, so blanks that are empty holes may have been lost", None
    return None


def _of_first_row(read: Candidate) -> Mishap | None:
    """Whatever trims a text takes the indentation from its first row alone."""
    starts = [span.start for span in read.grid.spans]
    for indent in range(1, 9):
        moved = {(r, c if r else c + indent): cell for (r, c), cell in read.cells.items()}
        if is_familiar(moved) or (starts[0] == 0 and sorted(starts[1:])[:2] == [indent, indent]):
            return "the first row may have lost its indentation", moved
    return None


def _of_outer_blanks(read: Candidate) -> Mishap | None:
    grid, _, cells = read
    spans, height = grid.spans, len(grid.rows)
    blanks = {(r, c) for r, span in enumerate(spans) for c in span if grid.rows[r][c] == BLANK}
    width = max(span.stop for span in spans)
    if len({span.start for span in spans}) == 1 and len(set(spans)) > 1 and not blanks:
        centred = {(r, c + (width - spans[r].stop) // 2): cell for (r, c), cell in cells.items()}
        why = "the rows differ in length, so cells or indentation may have been lost"
        hexagon = {(r, c + max(0, r - height // 2)): cell for (r, c), cell in cells.items()}
        return why, next(filter(is_familiar, (centred, hexagon)), None)
    spaced_rows = [row for row in grid.rows if re.fullmatch(r" *\S(?: +\S)+ *", "".join(row))]
    if 2 * len(spaced_rows) >= height and not (grid.is_spaced or grid.is_boxed):
        return "some rows are spaced out, and others are not", None
    drawn = {c for r, span in enumerate(spans) for c in span if (r, c) not in blanks}
    if any(c not in drawn for _, c in blanks - cells.keys()):
        return "a blank column parts the picture, so it may be more than one board", None
    for board in familiar(height, height) if len(set(spans)) > 1 else ():
        if len(board) >= ENGLISH_HOLES and len(odd := {r for r, _ in board ^ outline(cells)}) == 1:
            return f"but for row {min(odd) + 1}, this is a well-known board", None
    return None


def _without_corners(cells: Cells, large: int = ENGLISH_HOLES) -> Cells:
    """A rectangle of two symbols cannot show that its corners have no holes. This gives what it may mean.

    The pegs must more than half fill a familiar board, unless that board has `large` holes or more.
    """
    top, left = min(cells)
    height, width = size_of(outline(cells))
    pegs = {hole for hole, cell in cells.items() if cell == "o"}
    for board in familiar(height, width) if len(cells) == height * width else ():
        holes = {(r + top, c + left) for r, c in board}
        if pegs <= holes and (2 * len(pegs) > len(board) or len(board) >= large):
            return {hole: cells[hole] for hole in holes}
    return {}


def start_without_corners(read: Candidate) -> Candidate | None:
    """A matrix of 0 and 1 that shows a well-known board's start, with 0 in its corners too."""
    kept = _without_corners(read.cells) if read.legend.empty == "0" else {}
    return read._replace(cells=kept) if len(kept) == read.peg_count + 1 >= ENGLISH_HOLES else None
