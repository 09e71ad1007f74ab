"""Game IDs for Pegs, in Simon Tatham's Portable Puzzle Collection: `WxH:` and a letter for each cell."""

import re

from pegsol.model.board import Board
from pegsol.model.errors import PuzzleError
from pegsol.model.holes import Position


def read_tatham_id(text: str) -> list[str] | None:
    """The plain rows, if the text is meant as a game ID."""
    found = re.fullmatch(r"(\d{1,6})x(\d{1,6})[a-z]*(?::([A-Z][A-Z\s]*)|(#\w+))", text.strip())
    if not found:
        return None
    if found[4]:
        raise PuzzleError("this is a Pegs random seed, which only that game can unfold: copy its game ID")
    width, height, cells = int(found[1]), int(found[2]), "".join(found[3].split())
    if stray := cells.strip("PHO"):
        if not found[3].strip().isalpha():
            return None  # a size line above a picture
        raise PuzzleError(f"a Pegs game ID holds only P, H and O, not {stray[0]}")
    if len(cells) != width * height:
        raise PuzzleError(f"a {width}x{height} Pegs game ID has {width * height} cells, not {len(cells)}")
    cells = cells.translate(str.maketrans("PHO", "o.#"))
    return [cells[first : first + width] for first in range(0, len(cells), width)]


def write_tatham_id(board: Board, pegs: Position) -> str:
    if board.lattice != "square":
        raise PuzzleError(f"a Pegs game ID cannot hold the {board.lattice} lattice")
    cells = "".join(board.plain(pegs)).translate(str.maketrans("o.#", "PHO"))
    return f"{board.width}x{board.height}:{cells}"
