"""Checks a saved result by the plain rules alone. Nothing here uses the core."""

import os
from collections.abc import Mapping
from functools import partial
from typing import Any

from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.jump import Jump, as_moves
from pegsol.model.proofs import ClassProof, PagodaProof
from pegsol.model.puzzle import Puzzle, replay
from pegsol.model.results import Result, Verification
from pegsol.reading.documents import check_format, parse_json
from pegsol.reading.files import read_text
from pegsol.reading.load import load

_verified, _rejected = partial(Verification, "verified"), partial(Verification, "rejected")


def verify(result: Result | Mapping[str, Any] | str | os.PathLike[str]) -> Verification:
    saved = _as_dict(result)
    try:
        written = saved["puzzle"]
        puzzle = load(written["board"], goal=written["goal"], lattice=written["lattice"], legend="o.#")
        if saved["status"] == "impossible":
            return _verify_proof(puzzle, saved)
        if saved["status"] not in ("solved", "unknown"):
            raise PuzzleError(f"unknown status {quoted(saved['status'])}")
        return _verify_jumps(puzzle, saved)
    except KeyError as error:
        raise PuzzleError(f"this is not a saved result of solve: it has no {error}") from None
    except (TypeError, AttributeError):
        raise PuzzleError("this is not a saved result of solve: a value has the wrong type") from None


def _as_dict(result: object) -> Mapping[str, Any]:
    if isinstance(result, Result):
        return result.to_dict()
    if isinstance(result, os.PathLike):
        result = read_text(result)
    if isinstance(result, str):
        result = parse_json(result)
    if not isinstance(result, Mapping) or "format" not in result:
        raise PuzzleError("this is not a saved result of solve: it has no 'format'")
    check_format(result)
    return result


def _verify_jumps(puzzle: Puzzle, saved: Mapping[str, Any]) -> Verification:
    if saved["proof"] is not None:
        return _rejected(f"It carries a proof, but says {saved['status']}.")
    jumps: list[Jump] = []
    last = puzzle
    for number, written in enumerate(saved["jumps"], 1):
        try:
            source, over, target = (puzzle.board.hole(written[key]) for key in ("from", "over", "to"))
            jumps.append(Jump(source, over, target, ""))
            last = replay(last, jumps[-1:])
        except PuzzleError as error:
            return _rejected(f"Jump {number}: {error}.")
    if saved["moves"] != len(as_moves(jumps)):
        return _rejected(f"The jumps make {len(as_moves(jumps))} moves, not {quoted(saved['moves'])}.")
    rerun = "is the best can only be checked by running the search again."
    if "pegs_left" in saved:
        if saved["pegs_left"] != len(last.pegs):
            return _rejected(f"The jumps leave {len(last.pegs)} pegs, not {quoted(saved['pegs_left'])}.")
        if len(last.pegs) > 1:
            return _verified(f"The jumps are legal and leave {len(last.pegs)} pegs. That this {rerun}")
    if not last.is_solved:
        if saved["status"] == "unknown":
            return Verification("unverifiable", "The result is unknown, so it claims nothing.")
        return _rejected("The jumps are legal, but do not reach the goal.")
    caveat = f" That this number of moves {rerun}" if "lower_bound" in saved else ""
    return _verified(f"The jumps are legal and reach the goal.{caveat}")


def _verify_proof(puzzle: Puzzle, saved: Mapping[str, Any]) -> Verification:
    written = saved["proof"]
    if written is None or saved["jumps"] or saved["moves"]:
        return _rejected("An impossible result has a proof and no jumps.")
    if puzzle.is_solved:
        return _rejected("The start is the goal already.")
    if written["kind"] == "exhaustive":
        return Verification(
            "unverifiable", "An exhaustive search leaves nothing to check. It can only be run again."
        )
    if written["kind"] not in ("class", "pagoda"):
        return _rejected(f"There is no proof of kind {quoted(written['kind'])}.")
    proof: ClassProof | PagodaProof
    try:
        colourings = tuple(frozenset(map(puzzle.board.hole, holes)) for holes in written["colourings"])
        proof = ClassProof(puzzle, colourings)
        if written["kind"] == "pagoda":
            weights = tuple(written["weights"][row][column] for row, column in puzzle.holes)
            if not all(type(weight) is int for weight in weights):
                return _rejected("Every hole must have a whole number for its weight.")
            proof = PagodaProof(puzzle, weights, proof)
    except (PuzzleError, IndexError) as error:
        return _rejected(f"The proof does not fit the board: {error}.")
    if flaw := proof.flaw():
        return _rejected(flaw)
    for key, value in proof.to_dict().items():
        if key not in ("explanation", "colourings") and written[key] != value:
            return _rejected(f"The proof's {key} should be {quoted(value)}, not {quoted(written[key])}.")
    return _verified(f"The {proof.kind} proof holds, so the puzzle is impossible.")
