"""A picture's own labels for its rows and columns. A hole's name must mean what those labels say."""

import re
from string import ascii_lowercase

from pegsol.model import PuzzleError
from pegsol.reading.picture import TURNED, Picture, cells_of, from_cells
from pegsol.reading.pictures.grid import Grid

Labels = tuple[str, ...]

_ROW_LABEL = re.compile(r"[ |]*(\d{1,3}|[A-Za-z])(?:[:)]|\.(?= )| *(?=\|)| *([,;\t])|(?= |$))")
_FLIPPED = {"triangular": "mirrored-triangular", "mirrored-triangular": "triangular"}
_NAME, _PAIR = r"[a-z]\d", r"\d[ ,;]*\d"


def _is_run(labels: Labels) -> bool:
    numbers = tuple(map(str, range(len(labels) + 1)))
    return labels in (numbers[:-1], numbers[1:], tuple(ascii_lowercase[: len(labels)]))


def without_labels(lines: list[str]) -> tuple[list[str], Labels, Labels]:
    """Column labels stand above the rows or below them. Row labels stand at the left, or at both sides."""
    columns: Labels = ()
    for at in (0, -1):
        words = re.findall(r"[^\s|,;]+", lines[at].lower().replace("(index)", ""))
        if (
            len(lines) > 1
            and len(found := tuple(words[0] if len(words) == 1 else words)) > 1
            and _is_run(found)
        ):
            columns, lines = found, lines[1:] if at == 0 else lines[:-1]
    matches = [match for line in lines if (match := _ROW_LABEL.match(line))]
    rows = tuple(match[1].lower() for match in matches)
    if len(rows) < sum(bool(line.strip()) for line in lines) or not (_is_run(rows) or _is_run(rows[::-1])):
        return lines, (), columns
    if {*rows} <= {*"".join(x.string[x.end() :] for x in matches)}:  # they are a column of cells
        return lines, (), columns
    # The cells keep their places, unless the label is itself a cell of a table.
    lines = [("" if x[2] or "|" in x[0] else " " * x.end()) + x.string[x.end() :] for x in matches]
    if all(line.lower().split()[-1:] == [label] for line, label in zip(lines, rows, strict=True)):
        lines = [line.rstrip()[: -len(label)] for line, label in zip(lines, rows, strict=True)]
    return lines, rows, columns


def with_labels(picture: Picture, grid: Grid) -> Picture:
    """The picture, turned if that makes its holes' names ours, and with the forms that would mislead."""
    rows, columns = grid.row_labels, grid.column_labels
    if not (rows or columns):
        return picture
    if len(columns) not in (0, grid.size[1]):
        raise PuzzleError(f"the picture has {len(columns)} column labels, for {grid.size[1]} columns")
    bottom, right = map(max, zip(*picture.holes, strict=True))
    is_padded = (
        bottom + 1,
        right + 1,
    ) != grid.size  # pegsol counts from the first row and column with a hole
    if rows[-1:] == ("1",) and len(rows) > 1 and rows[0] != "0" and not is_padded:
        turned = from_cells({(-r, c): cell for (r, c), cell in cells_of(picture.holes, picture.pegs).items()})
        note = "The picture's rows count upward, so it is drawn upside down here. Each hole keeps its name."
        picture = picture._replace(holes=turned.holes, pegs=turned.pegs, notes=(*picture.notes, note))
        return picture._replace(
            lattice=_FLIPPED.get(picture.lattice or "", picture.lattice), misleading=TURNED
        )
    if rows[:1] not in ((), ("0",), ("1",), ("a",)):  # they count upward
        return picture._replace(misleading=f"{_NAME}|{TURNED}")
    names_agree = rows[:1] in ((), ("1",)) and not is_padded
    pairs_agree = {*rows[:1], *columns[:1]} == {"0"} and not is_padded
    if "a" in (*rows, *columns) and not names_agree:
        note = "The names below are not the picture's: the letter is the column, and rows count down from 1."
        return picture._replace(notes=(*picture.notes, note), misleading=f"{_NAME}|{_PAIR}")
    return picture if pairs_agree or "a" in columns else picture._replace(misleading=_PAIR)
