"""What a board's shape says, whoever read it, and what it asks: is it folded, and how do its pegs jump?

A board's *outline* is its holes, moved to row 0 and column 0. A familiar one speaks for a reading.
"""

from collections.abc import Collection
from functools import cache
from math import isqrt

from pegsol.model import (
    HOPPERS,
    JUMP_WORDS,
    LATTICES,
    MAX_HOLES,
    NAMED,
    Board,
    Hole,
    LatticeBoard,
    Puzzle,
    flood,
    with_origin,
)
from pegsol.reading.ambiguity import AmbiguousPuzzle, Choice, Unclear, plain_choice
from pegsol.reading.names import named_puzzle
from pegsol.reading.picture import Picture, from_cells

ENGLISH_HOLES = 33  # a smaller well-known board fits scattered pegs too easily to be evidence

HoleSet = frozenset[Hole]

# Programs often store a board as one row. These are the boards, by their numbers of holes.
_FLATTENED = {15: "cracker-barrel", 33: "english", 37: "french", 41: "diamond:9", 45: "wiegleb"}


def outline(holes: Collection[Hole]) -> HoleSet:
    top, left = min((r for r, _ in holes), default=0), min((c for _, c in holes), default=0)
    return frozenset((r - top, c - left) for r, c in holes)


@cache
def well_known() -> list[HoleSet]:
    """The outlines of the named boards and of the diamonds, the smallest first."""
    names = [*(f"diamond:{size}" for size in range(5, 16, 2)), *(name for name in NAMED if name != "hoppers")]
    return sorted(dict.fromkeys(frozenset(named_puzzle(name).holes) for name in names), key=len)


@cache
def familiar(height: int, width: int) -> list[HoleSet]:
    """The outlines of this size that people play on, the smallest first. A rectangle is not among them."""
    found = [board for board in well_known() if size_of(board) == (height, width)]
    found += _slanted(height, width)
    if 4 <= height == width <= 15:
        for corner in range(1, height // 2):  # crosses
            arm = range(corner, height - corner)
            found.append(frozenset(hole for r in arm for c in range(width) for hole in ((r, c), (c, r))))
    return sorted(dict.fromkeys(board for board in found if len(board) <= MAX_HOLES), key=len)


def is_familiar(holes: Collection[Hole]) -> bool:
    return (moved := outline(holes)) in familiar(*size_of(moved))


@cache
def _slanted(height: int, width: int) -> dict[HoleSet, str]:
    """A triangle in each corner, and the hexagon, with their lattices. Under four rows are no evidence."""
    if not 4 <= height == width <= 15:
        return {}
    box = [(r, c) for r in range(height) for c in range(width)]
    shapes = [[(r, c) for r, c in box if c <= r], [(r, c) for r, c in box if c >= r]]
    if height % 2:
        shapes.append([(r, c) for r, c in box if abs(r - c) <= height // 2])
    mirrored = {frozenset((r, width - 1 - c) for r, c in shape): "mirrored-triangular" for shape in shapes}
    return {frozenset(shape): "triangular" for shape in shapes} | mirrored


def lattice_by_shape(holes: Collection[Hole]) -> str | None:
    """The lattice of a triangle or a hexagon, for holes that count from 0."""
    return _slanted(*size_of(holes)).get(frozenset(holes))


def around(cell: Hole) -> list[Hole]:
    """The cell, and the eight that touch it by a side or a corner."""
    row, column = cell
    return [(row + dr, column + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]


def largest_group(cells: Collection[Hole]) -> set[Hole]:
    """The most cells that are joined to each other by sides or corners."""
    unseen, largest = set(cells), set[Hole]()
    while unseen:
        group = set(flood(unseen.pop(), lambda cell: filter(cells.__contains__, around(cell))))
        unseen -= group
        largest = max(largest, group, key=len)
    return largest


def size_of(holes: Collection[Hole]) -> tuple[int, int]:
    """The numbers of rows and columns, for holes that count from 0."""
    return max(r for r, _ in holes) + 1, max(c for _, c in holes) + 1


def with_lattice(picture: Picture, given: str | None) -> Picture:
    """The picture on the given lattice, or on the one that its shape demands. Its shape may be a question."""
    holes, lattice = picture.holes, given or picture.lattice
    if given is None and holes == HOPPERS and lattice in (None, "square"):
        return picture._replace(lattice="hoppers", notes=(*picture.notes, "Read as hoppers, from its shape."))
    if len(picture.one_row) >= 9 and (lattice is None or not picture.is_literal):
        _ask_if_folded(picture)
    # The number of holes is a quick test, which spares most boards the look at their outline.
    side = holes[-1][0] + 1
    is_triangle, is_hexagon = len(holes) == side * (side + 1) // 2, len(holes) == 3 * side * side // 4 + 1
    usual = lattice_by_shape(holes) if is_triangle or is_hexagon else None
    if usual and lattice is None and (is_triangle or not picture.is_literal):
        choices = [
            Choice(f"pegs jump {JUMP_WORDS[x]}", f"--lattice {x}", {"lattice": x}) for x in (usual, "square")
        ]
        raise Unclear("this shape is usually played with slanting jumps, which its rows do not show", choices)
    if (given, usual) == ("triangular", "mirrored-triangular"):
        return picture._replace(lattice=usual, notes=(*picture.notes, f"Read as {usual}, from its shape."))
    return picture if lattice == picture.lattice else picture._replace(lattice=lattice)


def _ask_if_folded(picture: Picture) -> None:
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


def answerable(puzzle: Puzzle, is_thorough: bool = True) -> Puzzle:
    """Every question passes its puzzle through here, so none is answered while its rules are in question.

    A peg is *stranded* if no jump could ever touch it. On another lattice, one might.
    A peg with no neighbour at all puts the rules in question at once. One that has a neighbour, but is on no
    line, is common among walls. Only a thorough look asks about that peg, before anything is solved.
    """
    board = puzzle.board
    stranded = _on_no_line(board) & puzzle.pegs if puzzle._origin.lattice_is_default else set()
    if not is_thorough:
        sides = ((-1, 0), (1, 0), (0, -1), (0, 1))
        stranded = {(r, c) for r, c in stranded if all((r + i, c + j) not in board.index for i, j in sides)}
    if not stranded:
        return puzzle
    boards = [LatticeBoard(board.holes, name) for name in LATTICES]
    freed = {each: stranded - _on_no_line(each) for each in boards}
    if better := sorted(filter(freed.__getitem__, boards), key=lambda each: -len(freed[each])):
        peg = board.name(min(freed[better[0]]))
        why = f"no jump along a row or a column could ever touch {peg}, so your game may have slanting jumps"
        readings = [on_lattice(puzzle, each.lattice) for each in (*better, board)]
        offers = [(f"pegs jump {JUMP_WORDS[x.lattice]}", f"--lattice {x.lattice}", x) for x in readings]
        raise AmbiguousPuzzle(why, offers)
    return puzzle


def on_lattice(puzzle: Puzzle, lattice: str) -> Puzzle:
    """The puzzle on a lattice that the user has chosen."""
    return with_origin(puzzle._replace(board=LatticeBoard(puzzle.holes, lattice)), lattice_is_default=False)


def _on_no_line(board: Board) -> set[Hole]:
    return {hole for hole, near in zip(board.holes, board.adjacent, strict=True) if not near}
