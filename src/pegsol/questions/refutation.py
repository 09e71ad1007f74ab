"""Writes the proof that a puzzle is impossible, and checks it on its way out."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from pegsol.model import Puzzle
from pegsol.model.proofs import ClassProof, ExhaustiveProof, PagodaProof, Proof, RangeProof
from pegsol.search.bounds.direct import class_proof, conway_pagodas
from pegsol.search.turns import Outcome

Made = TypeVar("Made", bound=Proof)


def checked(proof: Proof) -> Proof:
    """Only a search can check an exhaustive proof, and the core has checked its pagoda functions."""
    if proof.kind != "exhaustive" and (flaw := proof._flaw()):
        raise RuntimeError(f"pegsol has a bug: its proof for {proof.puzzle!r} fails. {flaw}")
    return proof


def proof_without_search(puzzle: Puzzle) -> Proof:
    """For a puzzle with too few pegs, or whose position class or kept peg rules out every goal."""
    if puzzle.goal.pegs_left >= len(puzzle.pegs):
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
