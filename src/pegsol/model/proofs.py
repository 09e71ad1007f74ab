"""Why a puzzle is impossible."""

from typing import Any, ClassVar

from pegsol.model.holes import Hole, hole_name
from pegsol.model.puzzle import Puzzle
from pegsol.model.value import Value


class Proof(Value):
    """The reason for an "impossible". `kind` says which, and `explanation` puts it in words."""

    kind: ClassVar[str]
    puzzle: Puzzle

    @property
    def explanation(self) -> str:
        raise NotImplementedError

    def _evidence(self) -> dict[str, Any]:
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "explanation": self.explanation, **self._evidence()}


class ClassProof(Proof):
    """The start and the goal are in different position classes.

    A colouring is a set of holes that meets every line of three in 0 or 2 holes. A jump flips all three
    holes of its line, so the number of pegs on coloured holes stays odd, or stays even, for ever.
    """

    kind: ClassVar[str] = "class"
    colourings: tuple[frozenset[Hole], ...]

    def allows(self, last: frozenset[Hole]) -> bool:
        """Whether the colourings let a game end in this position."""
        return all(len(holes & (self.puzzle.pegs ^ last)) % 2 == 0 for holes in self.colourings)

    @property
    def finishes(self) -> tuple[Hole, ...]:
        """The holes where the colourings allow a last peg. Not all of them need be reachable."""
        return tuple(hole for hole in self.puzzle.holes if self.allows(frozenset([hole])))

    @property
    def explanation(self) -> str:
        rule = (
            "Every jump changes the number of pegs on the marked holes by 0 or 2, "
            "so an odd number stays odd and an even one even."
        )
        if self.puzzle.goal and len(self.puzzle.goal) > 1:
            return f"{rule} The start has an odd number where the goal has an even one, or the reverse."
        if not self.finishes:
            return f"{rule} No hole fits that for a single last peg."
        return f"{rule} So a single last peg could only be in {listed(self.finishes, 'or')}."

    def _evidence(self) -> dict[str, Any]:
        return {
            "colourings": [[list(hole) for hole in sorted(holes)] for holes in self.colourings],
            "finishes": [hole_name(hole) for hole in self.finishes],
        }


class ExhaustiveProof(Proof):
    """A complete search found no way."""

    kind: ClassVar[str] = "exhaustive"
    positions: int

    @property
    def explanation(self) -> str:
        if not self.puzzle.legal_jumps():
            return "No jump can be made, and this position is not the goal."
        if self.puzzle.goal and len(self.puzzle.goal) >= len(self.puzzle.pegs):
            return "Every jump removes a peg, and the start has no more pegs than the goal."
        searched = f"{self.positions:,} position{'s' * (self.positions != 1)}"
        return f"A complete search of {searched} found that every way of playing fails."

    def _evidence(self) -> dict[str, Any]:
        return {"positions": self.positions}


def listed(holes: tuple[Hole, ...], conjunction: str) -> str:
    """The holes as "a1, b2 or c3"."""
    *rest, last = map(hole_name, holes)
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last
