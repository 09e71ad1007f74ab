"""What typing, editors and web pages do to a picture. Where one of these may have happened, pegsol asks."""

from pegsol.model import MAX_HOLES, PuzzleError
from pegsol.reading.legend import BLANK
from pegsol.reading.outlines import ENGLISH_HOLES, familiar, is_familiar, outline, size_of
from pegsol.reading.picture import Cells
from pegsol.reading.pictures.conventions import Candidate

Mishap = tuple[str, Cells | None]  # what may have happened, and the board with that mended, if it can be


def mishap(read: Candidate, has_legend: bool) -> Mishap | None:
    grid, legend, cells = read
    found = None
    if legend.empty == BLANK and BLANK not in legend.outside:
        found = _of_empty_blanks(read, has_legend)
    elif not all(grid.spans[min(cells)[0] : max(cells)[0]]):
        raise PuzzleError("a blank line parts the picture: for several boards, use `pegsol batch`")
    elif not is_familiar(cells):
        found = _of_first_row(read) or (None if grid.lattice else _of_outer_blanks(read))
    swapped = {hole: "o" if cell == "." else "." for hole, cell in cells.items()}
    if not (found or has_legend) and (
        kept := _without_corners(cells) or _without_corners(swapped, MAX_HOLES)
    ):
        return "the corners may be empty holes, or no holes", kept
    return found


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
    words = ["".join(row).split() for row in grid.rows if not (grid.is_spaced or grid.is_boxed)]
    if 2 * sum(len(row) > 1 == max(map(len, row)) for row in words if row) >= height:
        return "some rows are spaced out, and others are not", None
    if any(
        all((r, c) in blanks or c not in spans[r] for r in range(height)) for _, c in blanks - cells.keys()
    ):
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
