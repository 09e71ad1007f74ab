"""Chooses the board's holes among the cells of the lattice.

First each cell is weighed by its look alone: a spot may be a button, and a faint hole may have made no spot.
Where that evidence is weak, a regular outline decides.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from pegsol.model import Hole
from pegsol.reading.images.grid import FEWEST_HOLES
from pegsol.reading.images.looks import RIMS, RINGS, Look, distances_between, kinds_of, pairwise
from pegsol.reading.images.operations import Array
from pegsol.reading.names import named_puzzle
from pegsol.reading.shapes import ENGLISH_HOLES, HoleSet, around, largest_group, size_of, well_known

# Evidence for a hole. It adds up over cells, as log odds do.
CLEAR, LIKELY, POSSIBLE, UNLIKELY, ABSENT = 4.0, 2.2, 1.0, -0.7, -2.5

_INSIDE = RINGS < 0.47
_ALIKE = 0.45
_SAME_GROUND = 25  # levels of colour
_OTHER_SHADE = 10  # levels of colour between the filler and an empty hole
_KNOWN_BONUS, _MIRRORED_BONUS = 3.5, 2.0  # in the units of the evidence


def drawn_board(looks: dict[Hole, Look], lattice: str) -> tuple[set[Hole], set[Hole]]:
    """The holes, if they make a board, and the cells that may as well have been taken the other way."""
    holes, disputed = _choose_holes(_weigh_cells(looks), lattice)
    if not _is_board(looks, holes):
        return set(), set()
    board, maybe_filler = _without_filler(looks, holes, lattice)
    return board, maybe_filler | (disputed if board == holes else disputed & board)


def real_board(looks: dict[Hole, Look], lattice: str) -> tuple[set[Hole], set[Hole]]:
    """The same for a photo. Only roundness tells of a hole there, so the board must be a well-known one."""
    least = 0.8 * np.median([look.roundness[RIMS].max() for look in looks.values() if look.radius])
    weights = {cell: look.roundness[RIMS].max() - least for cell, look in looks.items()}
    seen = largest_group([cell for cell in looks if weights[cell] >= 0])
    boards = [board for board in _known_boards(seen, lattice) if board <= looks.keys()]
    holes = max(boards, key=lambda board: sum(weights[hole] for hole in board), default=set())
    if len(holes) < max(ENGLISH_HOLES, 5 * len(holes ^ seen)):
        return set(), set()
    return holes, {cell for cell in holes ^ seen if abs(weights[cell]) > 0.1}


def _weigh_cells(looks: dict[Hole, Look]) -> dict[Hole, float]:
    """Each cell is compared with the *core*: the largest group of spots that each have several twins."""
    cells, seen = list(looks), list(looks.values())
    unlikeness = _unlikeness(seen)
    has_spot = np.array([look.radius > 0 for look in seen])
    has_twin = (unlikeness[:, has_spot] < _ALIKE).sum(axis=1) >= 3
    roundness = np.array([look.roundness for look in seen])
    core = largest_group([cells[i] for i in np.flatnonzero(has_spot & has_twin)])
    if len(core) < has_spot.sum() / 3:  # as with marbles of many colours
        core = largest_group([cells[i] for i in np.flatnonzero(has_spot & (roundness.max(axis=1) > 0.6))])
    numbered = {cell for cell, look in looks.items() if look.is_numbered and look.radius > 0}
    core = largest_group(sorted(core | numbered))
    is_core = np.array([cell in core for cell in cells], bool)
    if len(core) < 4 or np.median(roundness[is_core].max(axis=1)) < 0.4:
        return {}

    twins = np.flatnonzero(is_core)[unlikeness[:, is_core].argmin(axis=1)]
    # A button is round too, but seldom at the radius of the holes, and often on a panel of its own.
    rims = roundness[is_core].mean(axis=0) > 0.5 * roundness[is_core].mean(axis=0).max()
    rims |= np.isin(np.arange(len(RINGS)), roundness[is_core].argmax(axis=1))
    ground_gaps = pairwise(np.array([look.ground for look in seen]))[:, is_core].min(axis=1)
    weights = {}
    for i, cell in enumerate(cells):
        rim = roundness[twins[i]] > 0.8 * roundness[twins[i]].max()
        is_round_as_twin = roundness[i, rim].mean() > max(0.2, 0.6 * roundness[twins[i], rim].mean())
        is_on_board, best = ground_gaps[i] < _SAME_GROUND, roundness[i, RINGS < 0.5].max()
        if is_core[i] or (unlikeness[i, twins[i]] < _ALIKE and is_round_as_twin):
            weights[cell] = CLEAR
        elif is_on_board and (roundness[i, rims].max() > 0.6 or (has_spot[i] and best > 0.75)):
            weights[cell] = LIKELY if best > 0.85 else POSSIBLE
        else:
            weights[cell] = UNLIKELY if has_spot[i] or (is_on_board and best > 0.35) else ABSENT
    gaps = _gaps({cell: looks[cell] for cell in cells if weights[cell] > 0})
    return weights | dict.fromkeys(gaps, UNLIKELY)


def _is_board(looks: dict[Hole, Look], holes: set[Hole]) -> bool:
    """Letters fall on a lattice too. But they are less round, less alike, and have more letters around."""
    seen = [looks[hole] for hole in holes if hole in looks]
    if len(seen) < FEWEST_HOLES or sum(look.radius > 0 for look in seen) < len(seen) / 2:
        return False
    if np.median([look.roundness.max() for look in seen]) > 0.93:
        return True
    border = {cell for hole in holes for cell in around(hole) if cell in looks} - holes
    busy = sum(looks[cell].roundness[RINGS < 0.4].max() > 0.35 for cell in border) / max(1, len(border))
    are_alike = np.median(_unlikeness(seen).min(axis=1)) < 0.15
    return bool(busy < 0.3 if are_alike else busy < 0.2 and len(seen) >= 2 * FEWEST_HOLES)


def _unlikeness(looks: list[Look]) -> Array:
    """For each two cells, how their marks differ, as a share of the stronger. No cell is like itself."""
    marks = np.array([(look.rings[_INSIDE, ::2] - look.ground).ravel() for look in looks])
    strengths = np.sqrt((marks**2).sum(axis=1) + 4 * marks.shape[1])
    return np.asarray(pairwise(marks) / np.maximum(strengths[:, None], strengths) + 9 * np.eye(len(looks)))


def _gaps(looks: dict[Hole, Look]) -> list[Hole]:
    """A bare frame is an empty hole in some games. Where holes have a mark, it is a gap in the board."""
    marks = {cell: abs(look.profile[RINGS < 0.4] - look.ground).max() for cell, look in looks.items()}
    bare = [cell for cell, mark in marks.items() if mark < np.clip(max(marks.values()) / 12, 3, 8)]
    marked = [look for cell, look in looks.items() if cell not in bare]
    if not bare or len(marked) < 4 * len(bare):
        return []
    kinds = kinds_of(distances_between(marked))
    return bare if len(kinds) > 1 and len(kinds[1]) > 2 else []


def _without_filler(looks: dict[Hole, Look], holes: set[Hole], lattice: str) -> tuple[set[Hole], set[Hole]]:
    """Some games draw every cell of a rectangle, and give the *filler*, which is no hole, a look of its own.

    The filler is the kind in the corners, if two kinds remain for pegs and empty holes. This returns the
    holes, and the cells that may as well have been taken the other way.
    """
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*holes, strict=True))
    cells = [cell for cell in product(rows, columns) if cell in looks]
    if len(holes) < 0.8 * len(rows) * len(columns):
        return holes, set()
    roundness = np.array([looks[cell].roundness[RINGS < 0.4].max() for cell in cells])
    # A faint hole has almost the colour of a bare cell, but is round.
    distances = distances_between([looks[cell] for cell in cells]) + 30 * abs(roundness - roundness[:, None])
    kinds = [{cells[i] for i in kind} for kind in kinds_of(distances, _OTHER_SHADE)]
    corners = set(product((rows[0], rows[-1]), (columns[0], columns[-1])))
    filler = max(kinds, key=lambda kind: len(kind & corners))
    rest = largest_group(sorted(holes - filler))
    if len(kinds) < 3 or len(filler & corners) < 3 or not filler & holes or len(rest) < FEWEST_HOLES:
        return holes, set()
    known = min(_known_boards(rest, lattice), key=lambda board: len(board ^ rest), default=set())
    if known <= rest and len(rest - known) <= 2:  # buttons may stand among the filler
        return known, rest - known
    # Bare cells may also be the empty holes of a rectangle whose pegs have several colours.
    if np.median(roundness[[cell in filler for cell in cells]]) > 0.5:
        return holes, set()
    if len(rest) > 0.8 * len(holes - filler):
        return rest, holes - rest
    return holes, holes & filler


def _choose_holes(weights: dict[Hole, float], lattice: str) -> tuple[set[Hole], set[Hole]]:
    """The holes, and the cells that may as well have been taken the other way."""
    seen = largest_group([cell for cell, weight in weights.items() if weight > 0])
    if not seen:
        return set(), set()
    # A cell in the midst of the board is suspect even if it is blank.
    odds = weights | {cell: UNLIKELY for cell in weights if weights[cell] < 0 and _is_within(cell, seen)}
    options = [(_KNOWN_BONUS, holes) for holes in _known_boards(seen, lattice)]
    options += [(_MIRRORED_BONUS, holes) for holes in _mirrored(weights, seen, lattice)]
    options.append((0.0, seen))
    bonus, holes = max(options, key=lambda option: option[0] + sum(odds.get(h, ABSENT) for h in option[1]))
    if bonus == _KNOWN_BONUS:
        return holes, {cell for cell in holes ^ seen if weights.get(cell, ABSENT) in (ABSENT, CLEAR)}
    if bonus == _MIRRORED_BONUS:
        return holes, holes ^ seen
    marks = largest_group([*seen, *(cell for cell, weight in weights.items() if weight == UNLIKELY)])
    disputed = {cell for cell in marks if weights[cell] < CLEAR and (cell in seen or _is_within(cell, seen))}
    missing = _missing(seen, lattice)
    return seen, disputed | (missing if len(missing) < len(seen) / 4 else set())


def hidden_holes(pegs: set[Hole], lattice: str) -> set[Hole]:
    """For a game that draws only its pegs: the rest of a known board, or else the gaps between them."""
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*pegs, strict=True))
    gaps = {cell for cell in product(rows, columns) if _is_within(cell, pegs)} - pegs
    return _missing(pegs, lattice) or gaps


def _missing(seen: set[Hole], lattice: str) -> set[Hole]:
    """The other holes of the smallest known board that has the holes seen, and their height and width."""
    size = size_of(seen)
    boards = [board for board in _known_boards(seen, lattice) if board >= seen and size_of(board) == size]
    return min(boards, key=len, default=seen) - seen


def _is_within(cell: Hole, holes: set[Hole]) -> bool:
    """Whether there are holes on all four sides of it, however far."""
    row, column = cell
    sides = {(r < row, c < column, r == row) for r, c in holes if (r == row) != (c == column)}
    return len(sides) == 4


def _known_boards(seen: set[Hole], lattice: str) -> Iterator[set[Hole]]:
    """Each known board that is about the size of what was seen, in every place where it may lie."""
    (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*seen, strict=True))
    for outline in _outlines(lattice):
        if len(seen) - 6 <= len(outline) < 2 * len(seen):
            height, width = size_of(outline)
            for row, column in product({top, bottom - height + 1}, {left, right - width + 1}):
                yield {(r + row, c + column) for r, c in outline}


def _outlines(lattice: str) -> list[HoleSet]:
    triangles = [frozenset(named_puzzle(f"triangle:{side}").holes) for side in range(4, 11)]
    if lattice == "square":
        return [outline for outline in well_known() if outline not in triangles]
    return [*triangles, *(frozenset(named_puzzle(f"hexagon:{side}").holes) for side in (3, 4, 5))]


def _mirrored(weights: dict[Hole, float], seen: set[Hole], lattice: str) -> Iterator[set[Hole]]:
    """The likeliest board whose left mirrors its right, for each axis near the middle."""
    slant = lattice == "triangular"
    middle = round(sum(2 * c - slant * r for r, c in seen) / len(seen))
    for axis in (middle - 1, middle, middle + 1):
        pairs = [((r, c), (r, axis + slant * r - c)) for r, c in weights]
        yield largest_group([a for a, b in pairs if weights[a] + weights.get(b, 2 * -CLEAR) > 0])
