"""What the questions answer."""

from typing import Any, Literal

from pegsol.model.errors import Limit
from pegsol.model.jump import Jump, as_moves
from pegsol.model.proofs import Proof
from pegsol.model.puzzle import FORMAT, Puzzle, replay
from pegsol.model.value import Value

Status = Literal["solved", "impossible", "unknown"]


class Stats(Value):
    """The work behind an answer."""

    seconds: float
    nodes: int  # positions expanded, by all searches together
    limit: Limit | None = None  # what ended the work, if the answer is "unknown"

    def to_dict(self) -> dict[str, Any]:
        return {"seconds": self.seconds, "nodes": self.nodes, "limit": self.limit}


class Progress(Value):
    """The work so far, as a `progress` callback sees it."""

    seconds: float
    nodes: int
    activity: str  # for people; its wording may change


class Answer(Value):
    """What every answer has."""

    status: Status
    puzzle: Puzzle
    stats: Stats

    def _details(self) -> dict[str, Any]:
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """The answer as JSON values."""
        head = {"format": FORMAT, "status": self.status, "puzzle": self.puzzle.to_dict()}
        return head | self._details() | {"stats": self.stats.to_dict()}


class Result(Answer):
    """The jumps that solve a puzzle, or the proof that none do."""

    jumps: tuple[Jump, ...] = ()
    proof: Proof | None = None

    @property
    def moves(self) -> int:
        """How many moves the jumps make, a run by one peg counting once."""
        return len(as_moves(self.jumps))

    @property
    def final(self) -> Puzzle:
        """The puzzle after the jumps."""
        return replay(self.puzzle, self.jumps)

    def _details(self) -> dict[str, Any]:
        return {
            "jumps": [jump.to_dict() for jump in self.jumps],
            "moves": self.moves,
            "proof": self.proof and self.proof.to_dict(),
        }

    def __repr__(self) -> str:
        return f"<Result {self.status}: {len(self.jumps)} jumps in {self.moves} moves>"
