"""Draws a board as text, with its coordinates."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from pegsol.model.board import Board
from pegsol.model.holes import Hole, Position, column_name
from pegsol.model.jump import Jump

PEG, EMPTY = "o", "."
LEFT, REMOVED, LANDED = "+", "x", "@"


def draw(board: Board, symbol: Callable[[Hole], str]) -> list[str]:
    """Lines of text. A triangular board is centred, with its letters at the foot of its slanting columns."""
    symbols = {hole: symbol(hole) for hole in board.holes}
    letters = [column_name(column) for column in range(board.width)]
    cell = max(map(len, [*symbols.values(), *letters]))
    slanted = board.lattice == "triangular"
    pitch = cell + 1 + (slanted and cell % 2 == 0)

    def indent(row: int) -> int:
        return (board.height + 1 - row) * pitch // 2 if slanted else 0

    def line(label: object, row: int, cells: Sequence[str]) -> str:
        text = "".join(text.rjust(cell).ljust(pitch) for text in cells)
        return f"{label:>{len(str(board.height))}}  {' ' * indent(row)}{text}".rstrip()

    rows = [
        line(r + 1, r, [symbols.get((r, c), "") for c in range(board.width)]) for r in range(board.height)
    ]
    if slanted:
        return [*rows, line("", board.height, ["/"] * board.width), line("", board.height + 1, letters)]
    return [line("", 0, letters), *rows]


def draw_position(board: Board, pegs: Position, after: Jump | None = None) -> list[str]:
    marks = {after.source: LEFT, after.over: REMOVED, after.target: LANDED} if after else {}
    return draw(board, lambda hole: marks.get(hole) or (PEG if hole in pegs else EMPTY))


def side_by_side(drawings: Sequence[list[str]]) -> list[str]:
    widths = [max(map(len, lines)) + 4 for lines in drawings]
    return [
        "".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip()
        for row in zip_longest(*drawings, fillvalue="")
    ]
