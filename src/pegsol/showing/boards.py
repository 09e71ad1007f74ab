"""Draws a board as text, with its coordinates."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from pegsol.model.holes import Hole
from pegsol.model.notation import Notation

PEG, EMPTY = "o", "."
LEFT, REMOVED, LANDED = "+", "x", "@"


def draw(notation: Notation, symbol: Callable[[Hole], str], paint: Callable[[str], str] = str) -> list[str]:
    """Lines of text, labelled as the notation names holes: by two axes, or by a key of numbers beside it.

    A triangular board is centred, with its columns' labels at the foot of their slant.
    """
    board = notation.board
    if notation.kind == "numbers":
        plain, painted = (_rows(notation, symbol, each)[0] for each in (str, paint))
        margin = max(map(len, plain)) + 5
        keyed = zip(plain, painted, _rows(notation, notation.hole, str)[0], strict=True)
        return [f"  {row}{' ' * (margin - len(bare))}{key}".rstrip() for bare, row, key in keyed]
    rows, axis = _rows(notation, symbol, paint)
    labels = [notation.row(row) for row in range(board.height)]
    rows = [f"{label:>{len(labels[-1])}}  {row}".rstrip() for label, row in zip(labels, rows, strict=True)]
    axis = [" " * (len(labels[-1]) + 2) + line for line in axis]
    return rows + axis if board.lattice == "triangular" else axis + rows


def _rows(
    notation: Notation, symbol: Callable[[Hole], str], paint: Callable[[str], str]
) -> tuple[list[str], list[str]]:
    """The rows of holes, and the lines that label their columns."""
    board, has_axis = notation.board, notation.kind != "numbers"
    symbols = {hole: symbol(hole) for hole in board.holes}
    labels = [notation.column(column) for column in range(board.width)] if has_axis else []
    cell = max(map(len, [*symbols.values(), *labels]))
    slanted = board.lattice == "triangular"
    pitch = cell + 1 + (slanted and cell % 2 == 0)

    def line(row: int, cells: Sequence[str], paint: Callable[[str], str] = str) -> str:
        indent = (board.height - 1 + 2 * has_axis - row) * pitch // 2 * slanted
        texts = (" " * (cell - len(text)) + (text and paint(text)) + " " * (pitch - cell) for text in cells)
        return (" " * indent + "".join(texts)).rstrip()

    columns = range(board.width)
    rows = [line(r, [symbols.get((r, c), "") for c in columns], paint) for r in range(board.height)]
    return rows, [line(board.height, ["/"] * board.width)] * slanted + [line(board.height + 1, labels)]


def side_by_side(drawings: Sequence[list[str]]) -> list[str]:
    widths = [max(map(len, lines)) + 4 for lines in drawings]
    return [
        "".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip()
        for row in zip_longest(*drawings, fillvalue="")
    ]
