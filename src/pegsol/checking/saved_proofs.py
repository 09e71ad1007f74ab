"""From a proof's JSON back to a `Proof`. Whether the proof holds is for its `_flaw()` to say."""

from collections.abc import Mapping
from typing import Any

from pegsol.model import MAX_HOLES, Position, Puzzle, PuzzleError, quoted
from pegsol.model.cases import MOST_PARTS, SIDES, Case, CasesProof, CountSplit, Reason
from pegsol.model.proofs import ClassProof, ExhaustiveProof, PagodaProof, Proof, RangeProof, Weights

# These limits keep a forged proof from making its check slow.
MOST_DIGITS = 100  # in a weight
MOST_SPLITS = 300  # on counts, one inside another
MOST_PAGODAS = 1000  # in an exhaustive proof
HEAVIEST_PAGODA = 127  # a weight in an exhaustive proof, so that totals fit 16 bits

Saved = Mapping[str, Any]


class Refuted(Exception):
    """A result's claim is false. The message says why."""


class ProofReader:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._board = puzzle, puzzle.board
        self._parts = 0  # of a proof by cases, so far

    def read(self, written: Saved) -> Proof:
        kind, puzzle = written["kind"], self._puzzle
        if kind not in ("class", "pagoda", "range", "cases", "exhaustive"):
            raise Refuted(f"There is no proof of kind {quoted(kind)}.")
        if kind == "exhaustive":
            return self._exhaustive(written)
        classes = self._classes(written["colourings"])
        if kind == "pagoda":
            return PagodaProof(puzzle, self._weights(written["weights"]), classes)
        if kind == "cases":
            return CasesProof(puzzle, tuple(map(self._case, written["cases"])), classes)
        return RangeProof(puzzle, classes) if kind == "range" else classes

    def _exhaustive(self, written: Saved) -> ExhaustiveProof:
        """Releases before 1.2.0 wrote only the number of positions."""
        positions, direction = written["positions"], written.get("direction", "forward")
        if type(positions) is not int or positions < 1:
            raise Refuted(f"No search tries {quoted(positions)} positions.")
        if direction not in ("forward", "backward"):
            raise Refuted(f"A search runs forward or backward, not {quoted(direction)}.")
        if len(written.get("pagodas", ())) > MOST_PAGODAS:
            raise Refuted(f"The proof is too large: it may have {MOST_PAGODAS:,} pagoda functions.")
        pagodas = tuple(map(self._weights, written.get("pagodas", ())))
        if any(abs(weight) > HEAVIEST_PAGODA for weights in pagodas for weight in weights):
            raise Refuted(f"A search's weights must be from -{HEAVIEST_PAGODA} to {HEAVIEST_PAGODA}.")
        classes = self._classes(written.get("colourings", ()))
        return ExhaustiveProof(self._puzzle, positions, classes, pagodas, direction == "backward")

    def _case(self, written: Saved) -> tuple[Case, Reason]:
        case = Case(self._holes(written["start"]), self._holes(written["end"]))
        if written.get("split") in SIDES:
            self._count_part()
            return case, written["split"]
        return case, self._counting(written, 0)

    def _counting(self, written: Saved, depth: int) -> Weights | CountSplit:
        if "split" not in written:
            self._count_part()
            return self._weights(written["weights"])
        if depth == MOST_SPLITS:
            raise Refuted(f"The proof is too deep: it may nest {MOST_SPLITS} splits on counts.")
        if written["split"] != "count":
            raise Refuted(f"There is no split {quoted(written['split'])} at this place in a proof.")
        if type(most := written["at_most"]) is not int or not 0 <= most < MAX_HOLES:
            raise Refuted(f"A jump cannot be made at most {quoted(most)} times.")
        try:
            source, over, target = (self._board.hole(written["jump"][key]) for key in ("from", "over", "to"))
            jump = self._board.jump(source, target, over)
        except PuzzleError as error:
            raise _misfit(error) from None
        if jump.over != over:
            raise _misfit(f"the jump {jump} is over another hole")
        seldom = self._counting(written["seldom"], depth + 1)
        return CountSplit(jump, most, seldom, self._counting(written["often"], depth + 1))

    def _count_part(self) -> None:
        self._parts += 1
        if self._parts > MOST_PARTS:
            raise Refuted(f"The proof is too large: it may have {MOST_PARTS:,} parts.")

    def _classes(self, colourings: Any) -> ClassProof:
        if sum(map(len, colourings)) > MAX_HOLES**2:
            raise PuzzleError(f"the proof is too large: its colourings may name {MAX_HOLES**2:,} holes")
        different = tuple(dict.fromkeys(self._holes(holes) for holes in colourings if len(holes)))
        if len(different) > MAX_HOLES:  # more colourings than holes cannot be independent
            raise PuzzleError(f"the proof is too large: it may have {MAX_HOLES} different colourings")
        return ClassProof(self._puzzle, different)

    def _holes(self, written: Any) -> Position:
        if len(written) > MAX_HOLES:
            raise _misfit("a list of holes is too long")
        try:
            return frozenset(map(self._board.hole, written))
        except PuzzleError as error:
            raise _misfit(error) from None

    def _weights(self, written: Any) -> Weights:
        try:
            weights = self._board.read_weights(written)
        except IndexError:
            raise _misfit("some holes have no weight") from None
        if not all(type(weight) is int for weight in weights):
            raise Refuted("Every hole must have a whole number for its weight.")
        if max(map(abs, weights)) >= 10**MOST_DIGITS:
            raise PuzzleError(f"the proof is too large: a weight may have {MOST_DIGITS} digits")
        return weights


def _misfit(why: object) -> Refuted:
    return Refuted(f"The proof does not fit the board: {why}.")
