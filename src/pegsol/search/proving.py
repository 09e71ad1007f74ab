"""Writes the proof that a puzzle is impossible: from a search's evidence, or with no search at all.

The colourings of the position class need no search, and nor does Conway's pagoda function. That is the
function of the solitaire army, in whole numbers and on any board. A hole's weight is a Fibonacci number, one
smaller for each step from the goal. A peg that jumps two steps nearer then gains exactly what the peg that it
takes was worth.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from pegsol.model import ANYWHERE, Board, Hole, Position, Puzzle, flood
from pegsol.model.proofs import ClassProof, ExhaustiveProof, PagodaProof, Proof, RangeProof
from pegsol.search.encoding import encoding_of
from pegsol.search.turns import Outcome

Made = TypeVar("Made", bound=Proof)

_FIBONACCI = [1, 1]
while _FIBONACCI[-1] < 10**40:
    _FIBONACCI.append(_FIBONACCI[-1] + _FIBONACCI[-2])
FINER = 12  # versions after the one that reaches the furthest hole. Their ratios are golden to five digits


def checked(proof: Proof) -> Proof:
    """Only a search can check an exhaustive proof, and the core has checked its pagoda functions."""
    if proof.kind != "exhaustive" and (flaw := proof._flaw()):
        raise RuntimeError(f"pegsol has a bug: its proof for {proof.puzzle!r} fails. {flaw}")
    return proof


def proof_without_search(puzzle: Puzzle) -> Proof:
    """For a puzzle with too few pegs or no empty hole, or whose class or kept peg rules out every goal."""
    if not puzzle.goal.pegs_left < len(puzzle.pegs) < len(puzzle.holes):
        return ExhaustiveProof(puzzle, 1, ClassProof(puzzle, ()))
    classes = class_proof(puzzle)
    if puzzle.keep is not None and classes._flaw():
        return _with_classes_if_needed(puzzle, partial(RangeProof, puzzle))
    return classes


def proof_from(outcome: Outcome, puzzle: Puzzle) -> Proof:
    """The plainest proof that a search's evidence gives."""
    if outcome.certificate:
        proof = _with_classes_if_needed(puzzle, partial(PagodaProof, puzzle, outcome.certificate))
        if puzzle.keep is None or not proof._flaw():  # with a kept peg, it may refute only some of the goals
            return proof
    if outcome.cases:
        from pegsol.model.cases import CasesProof

        return _with_classes_if_needed(puzzle, partial(CasesProof, puzzle, outcome.cases))
    # The search knew only the finishes of the start's class. Its bounds and a backward start depend on that.
    has_finishes = puzzle.goal.kind in ("any", "one-of")
    needs_classes = has_finishes and (outcome.pagodas or outcome.backward)
    classes = class_proof(puzzle) if needs_classes else ClassProof(puzzle, ())
    return ExhaustiveProof(puzzle, max(1, outcome.tried), classes, outcome.pagodas, outcome.backward)


def conway_proof(puzzle: Puzzle) -> PagodaProof | None:
    """A proof by Conway's pagoda function, with the smallest weights that will do, if any do."""
    index, goal = puzzle.board.index, puzzle.goal.holes
    gained, lost = ([index[hole] for hole in holes] for holes in (goal - puzzle.pegs, puzzle.pegs - goal))
    for functions in conway_pagodas(puzzle.board, goal):
        for weights in functions:
            if sum(weights[i] for i in lost) < sum(weights[i] for i in gained):
                return PagodaProof(puzzle, weights, ClassProof(puzzle, ()))
    return None


def _with_classes_if_needed(puzzle: Puzzle, make: Callable[[ClassProof], Made]) -> Made:
    """Makes a proof with no colourings, which is easier to check, or with them if it fails without."""
    proof = make(ClassProof(puzzle, ()))
    return make(class_proof(puzzle)) if proof._flaw() else proof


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
