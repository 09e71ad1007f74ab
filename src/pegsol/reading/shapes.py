"""The questions that a board's shape raises, whoever read it: is it folded, and how do its pegs jump?"""

from math import isqrt
from shlex import quote

from pegsol.model import LATTICES, AmbiguousPuzzle, Board, Hole, LatticeBoard, Puzzle
from pegsol.reading.ambiguity import Choice, Unclear
from pegsol.reading.names import named_puzzle
from pegsol.reading.outlines import lattice_by_shape
from pegsol.reading.picture import TURNED, Picture, cells_of, from_cells, plain_rows

# Programs often store a board as one row. These are the boards, by their numbers of holes.
_FLATTENED = {15: "cracker-barrel", 33: "english", 37: "french", 41: "diamond:9", 45: "wiegleb"}


def plain_choice(about: str, picture: Picture) -> Choice:
    """A reading that the user chooses by typing its plain form."""
    cells = cells_of(picture.holes, picture.pegs) | ({picture.keep: "R"} if picture.keep else {})
    words = quote("/".join(plain_rows(cells)))
    if picture.lattice:
        words += f" --lattice {picture.lattice}"
    if picture.misleading == TURNED:
        about += "; upside down, to keep the names of its labels"
    return Choice(about, words, {"board": picture})


def ask_if_triangle(picture: Picture) -> None:
    """A triangle that is padded to a square does not show that it has the usual game's slanting jumps."""
    side = picture.holes[-1][0] + 1
    is_triangle = 2 * len(picture.holes) == side * (side + 1)
    if (usual := lattice_by_shape(picture.holes)) and (is_triangle or not picture.is_literal):
        choices = [Choice(f"the {x} lattice", f"--lattice {x}", {"lattice": x}) for x in (usual, "square")]
        raise Unclear("this shape is usually played with slanting jumps, which its rows do not show", choices)


def ask_if_folded(picture: Picture) -> None:
    """For a picture of one row. The plain form is asked about only if it is plainly a larger board."""
    row = picture.one_row
    side, cells = isqrt(len(row)), row.replace("#", "")
    choices = []
    if side * side == len(row) >= 9 and ("#" in row.strip("#") or not picture.is_literal):  # `oo.##o##.`
        square = from_cells({divmod(i, side): cell for i, cell in enumerate(row) if cell != "#"})
        choices.append(plain_choice(f"{side} rows of {side}", square._replace(is_literal=True)))
    if len(cells) in _FLATTENED and (cells.count(".") == 1 or not picture.is_literal):  # `.oooooooooooooo`
        board = named_puzzle(name := _FLATTENED[len(cells)]).board
        folded = from_cells(dict(zip(board.holes, cells, strict=True)))._replace(lattice=board.lattice)
        choices.append(plain_choice(f"the rows of {name} in turn", folded))
    if choices:
        as_written = plain_choice("one row", picture._replace(one_row="", lattice="square"))
        raise Unclear("this is one row, but it may be a whole board", [*choices, as_written])


def ask_if_stranded(puzzle: Puzzle, is_thorough: bool) -> None:
    """A peg is *stranded* if no jump could ever touch it. On another lattice, one might.

    A peg with no neighbour at all puts the rules in question at once. One that has a neighbour, but is on no
    line, is common among walls. Only a thorough look asks about that peg, before anything is solved.
    """
    board = puzzle.board
    stranded = {hole for hole in _on_no_line(board) if hole in puzzle.pegs}
    if not is_thorough:
        sides = ((-1, 0), (1, 0), (0, -1), (0, 1))
        stranded = {(r, c) for r, c in stranded if all((r + i, c + j) not in board.index for i, j in sides)}
    if not stranded:
        return
    boards = [LatticeBoard(board.holes, name) for name in LATTICES]
    freed = {each: stranded - _on_no_line(each) for each in boards}
    if better := sorted(filter(freed.__getitem__, boards), key=lambda each: -len(freed[each])):
        peg = board.name(min(freed[better[0]]))
        why = f"no jump along a row or a column could ever touch {peg}, so your game may have slanting jumps"
        readings = [puzzle._replace(board=each, lattice_is_default=False) for each in (*better, board)]
        raise AmbiguousPuzzle(
            why, [(f"the {x.lattice} lattice", f"--lattice {x.lattice}", x) for x in readings]
        )


def _on_no_line(board: Board) -> set[Hole]:
    return {hole for hole, near in zip(board.holes, board.adjacent, strict=True) if not near}
