"""Proofs that need no search: the colourings of the position class, and Conway's pagoda function.

Conway's function is that of the solitaire army, in whole numbers and on any board. A hole's weight is a
Fibonacci number, one smaller for each step from the goal. A peg that jumps two steps nearer then gains
exactly what the peg that it takes was worth.
"""

from collections.abc import Iterator

from pegsol.model import ANYWHERE, Board, Hole, Position, Puzzle, flood
from pegsol.model.proofs import ClassProof
from pegsol.search.encoding import encoding_of

_FIBONACCI = [1, 1]
while _FIBONACCI[-1] < 10**40:
    _FIBONACCI.append(_FIBONACCI[-1] + _FIBONACCI[-2])
FINER = 12  # versions after the one that reaches the furthest hole. Their ratios are golden to five digits


def class_proof(puzzle: Puzzle) -> ClassProof:
    """A few colourings that between them rule out the goal, and every single last peg that any can."""
    goal = puzzle.goal
    ends = {*ANYWHERE.positions(puzzle.holes), *(goal.positions(puzzle.holes) if goal.is_listed else ())}
    differences = [end ^ puzzle.pegs for end in ends]
    rules_out = {
        holes: {i for i, difference in enumerate(differences) if len(holes & difference) % 2}
        for holes in _stripes(puzzle.board) + _basis(puzzle.board)
    }
    left = set[int]().union(*rules_out.values())
    chosen = []
    while left:
        chosen.append(max(rules_out, key=lambda holes: len(rules_out[holes] & left)))
        left -= rules_out[chosen[-1]]
    return ClassProof(puzzle, tuple(chosen))


def _basis(board: Board) -> list[frozenset[Hole]]:
    """Each binary digit of a position's class is the parity of its pegs on one colouring."""
    encoding = encoding_of(board, False)
    classes = {hole: encoding.layout.class_of(mask) for hole, mask in encoding.mask.items()}
    return [frozenset(hole for hole in classes if classes[hole] & digit) for digit in encoding.mask.values()]


def _stripes(board: Board) -> list[frozenset[Hole]]:
    """Colourings that mark two of every three diagonals. They are the easiest to check by eye."""
    slopes = {"square": (1, -1), "triangular": (1,), "mirrored-triangular": (-1,)}.get(board.lattice, ())
    return [
        frozenset(hole for hole in board.holes if (hole[0] + slope * hole[1]) % 3 != bare)
        for slope in slopes
        for bare in range(3)
    ]


def conway_pagodas(board: Board, goal: Position) -> Iterator[list[tuple[int, ...]]]:
    """Yields ever larger versions of these functions: one for each of the goal's holes, and their sum."""
    distances = [flood(board.index[hole], board.adjacent.__getitem__) for hole in board.in_order(goal)]
    for top in range(1, max(max(each.values()) for each in distances) + FINER):
        functions = [
            tuple(_FIBONACCI[max(0, top - steps[i])] if i in steps else 0 for i in range(len(board.holes)))
            for steps in distances
        ]
        if len(functions) > 1:
            functions.append(tuple(map(sum, zip(*functions, strict=True))))
        yield functions


def finest_within(board: Board, goal: Position, most: int) -> list[tuple[int, ...]]:
    """Of each function that `conway_pagodas` yields, the largest version with no weight above `most`."""
    finest: dict[int, tuple[int, ...]] = {}
    for functions in conway_pagodas(board, goal):
        fitting = {i: weights for i, weights in enumerate(functions) if max(weights) <= most}
        if not fitting:
            break
        finest |= fitting
    return list(finest.values())
