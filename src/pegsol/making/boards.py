"""Made-up boards: compact ones for designed puzzles, and irregular ones that grow around a random game."""

from math import ceil, isqrt

from pegsol.making.dice import Dice
from pegsol.model import ANYWHERE, DIRECTIONS, MAX_HOLES, Board, Hole, Jumps, LatticeBoard, Puzzle, flood

Size = tuple[int, int]  # rows and columns
Game = tuple[Puzzle, Jumps]  # a puzzle and a solution
ANY_SIZE = MAX_HOLES, MAX_HOLES


def compact_board(lattice: str, pegs: int, area: int, most: Size, dice: Dice) -> Board:
    """A nearly square field of about `area` holes, with up to a quarter worn away at its corners.

    The wear keeps one of the field's symmetries, and leaves no corridors: see `_in_blocks`.
    """
    rows = min(most[0], max(isqrt(area) + dice.below(3) - 1, 3, ceil(area / most[1])))
    field = _field(lattice, rows, min(most[1], max(3, (area + rows // 2) // rows)))
    symmetry = dice.choose(field.symmetries())
    holes, steps = set(field.holes), DIRECTIONS[lattice]
    fewest_holes = max(pegs + 2, ceil(3 * len(holes) / 4))
    for _ in range(2 + dice.below(len(holes) // 2 + 1)):
        neighbours = {(r, c): sum([(r + dr, c + dc) in holes for dr, dc in steps]) for r, c in sorted(holes)}
        corners = [hole for hole, count in neighbours.items() if 2 * count <= len(steps)]
        worn = flood(field.index[dice.choose(corners)], lambda hole: [symmetry[hole]])  # and its images
        rest = holes.difference(field.holes[hole] for hole in worn)
        if len(rest) >= fewest_holes and _in_blocks(rest) == rest:
            holes = rest
    return board_of(holes, lattice)


def _field(lattice: str, rows: int, columns: int) -> Board:
    """The largest board that fits the size both as it is written and as it is drawn, where rows may slant."""
    slant = board_of({(0, 0)}, lattice).row_step[0]
    left = slant * (rows // 2)
    holes = {(r, c) for r in range(rows) for c in range(columns) if 0 <= c + slant * r - left <= columns - 1}
    return board_of(_in_blocks(holes) or holes, lattice)


def _in_blocks(holes: set[Hole]) -> set[Hole]:
    """The holes that are part of a block of two by two holes."""
    blocks = ({(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)} for r, c in holes)
    return set[Hole]().union(*filter(holes.issuperset, blocks))


def board_of(holes: set[Hole], lattice: str) -> LatticeBoard:
    """Moves the holes so that they begin in row 0 and column 0."""
    top, left = map(min, zip(*holes, strict=True))
    return LatticeBoard(tuple(sorted((r - top, c - left) for r, c in holes)), lattice)


def grow_board(lattice: str, pegs: int, dice: Dice) -> Game | None:
    """Plays backwards on an endless field. The holes that were used are the board, unless too many were."""
    holes, full = {(0, 0)}, {(0, 0)}
    played: list[tuple[Hole, Hole, Hole]] = []
    for _ in range(pegs - 1):
        jumps = [
            ((r + 2 * dr, c + 2 * dc), (r + dr, c + dc), (r, c))
            for r, c in sorted(full)
            for dr, dc in sorted(DIRECTIONS[lattice])
            if (r + dr, c + dc) not in full and (r + 2 * dr, c + 2 * dc) not in full
        ]
        # Of a few random jumps, the one that needs the fewest new holes keeps the board compact.
        jump = min((dice.choose(jumps) for _ in range(4)), key=lambda jump: len(set(jump) - holes))
        holes.update(jump)
        full.symmetric_difference_update(jump)
        played.append(jump)
    if len(holes) > MAX_HOLES:
        return None
    board = board_of(holes, lattice)
    moved = dict(zip(sorted(holes), board.holes, strict=True))
    solution = tuple(board.jump(moved[source], moved[target]) for source, _, target in reversed(played))
    return Puzzle(board, frozenset(moved[hole] for hole in full), ANYWHERE), solution
