"""The answers about one game: from `solve` and its variants, `advise`, `hints`, `check`, `verify`."""

from typing import TYPE_CHECKING, Any, Literal

from pegsol.model.errors import Limit, LimitReached
from pegsol.model.holes import Hole
from pegsol.model.jump import Jump, Jumps, as_moves
from pegsol.model.numbers import counted
from pegsol.model.puzzle import CASES_FORMAT, FORMAT, VARIANT_FORMAT, Puzzle, replay
from pegsol.model.value import Drawn, Saved, Value

if TYPE_CHECKING:
    from pegsol.model.proofs import Proof

VERSION = "2.0.0"  # of pegsol

Status = Literal["solved", "impossible", "unknown"]
Verdict = Literal["wins", "loses", "unknown"]
Finding = Literal["verified", "rejected", "unverifiable"]


class Stats(Value):
    """The work behind an answer."""

    seconds: float
    nodes: int  # positions expanded, by all searches together
    limit: Limit | None = None  # what ended the work, if the answer is "unknown"
    advice: str | None = None  # if the work stopped before it reached that limit: why, and what to do

    def to_dict(self) -> dict[str, Any]:
        figures = {"seconds": self.seconds, "nodes": self.nodes, "limit": self.limit}
        return figures | {"advice": self.advice} if self.advice else figures


class Progress(Value):
    """The work so far, as a `progress` callback sees it."""

    seconds: float
    nodes: int
    activity: str  # what the search is doing, for people to read. The wording may change


class Answer(Value):
    """What every answer has."""

    status: Status
    puzzle: Puzzle
    stats: Stats

    def _details(self) -> dict[str, Any]:
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """The answer as JSON values."""
        head = {"format": self.puzzle.format, "status": self.status, "puzzle": self.puzzle.to_dict()}
        return head | self._details() | {"stats": self.stats.to_dict(), "pegsol_version": VERSION}

    def __bool__(self) -> bool:
        """True if "solved", and false if "impossible". An unknown answer is neither, so it raises."""
        if self.status == "unknown":
            why = "this answer is unknown, and so neither true nor false: look at its `status`"
            raise LimitReached(self.stats.limit or "effort", why)
        return self.status == "solved"

    def __str__(self) -> str:
        """What the command line prints."""
        from pegsol.showing.answers import answer_text

        return answer_text(self)


class Result(Answer, Saved):
    """The jumps that solve a puzzle, or the proof that none do."""

    jumps: Jumps = ()
    proof: "Proof | None" = None

    @property
    def moves(self) -> int:
        """How many moves the jumps make. A move is a run of jumps by one peg."""
        return len(as_moves(self.jumps))

    @property
    def runs(self) -> tuple[Jumps, ...]:
        """The moves, each as its run of jumps."""
        return tuple(map(tuple, as_moves(self.jumps)))

    @property
    def final(self) -> Puzzle:
        """The puzzle after the jumps."""
        return replay(self.puzzle, self.jumps)

    def pddl_plan(self) -> str:
        """The jumps as a plan for the puzzle's own PDDL domain, or else for the sequential `pegsol` one."""
        from pegsol.showing.plans import write_plan

        return write_plan(self.puzzle, self.jumps)

    def _details(self) -> dict[str, Any]:
        jumps = [jump.to_dict() for jump in self.jumps]
        details = {"jumps": jumps, "moves": self.moves, "proof": self.proof and self.proof.to_dict()}
        return details | {"format": CASES_FORMAT} if self.proof and self.proof.kind == "cases" else details

    def _size(self) -> str:
        return counted(self.moves, "move")

    def __repr__(self) -> str:
        if self.proof:
            about = f"{self.proof.kind} proof"
        elif self.jumps or self.status == "solved":
            about = f"{counted(len(self.jumps), 'jump')} in {self._size()}"
        else:
            about = f"{self.stats.limit} limit"
        return f"<{type(self).__name__} {self.status}: {about}>"


class FewestPegs(Result):
    """The jumps that leave the fewest pegs: proved so if "solved", the best found if "unknown"."""

    @property
    def pegs_left(self) -> int:
        return len(self.puzzle.pegs) - len(self.jumps)

    def _details(self) -> dict[str, Any]:
        return super()._details() | {"pegs_left": self.pegs_left}


class MostPegs(FewestPegs):
    """The jumps of a finished game that leaves the most pegs, or the most found if "unknown"."""

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"format": VARIANT_FORMAT, "question": "most_pegs"}


class FewestMoves(Result):
    """The solution with the fewest moves: proved so if "solved", the best found if "unknown"."""

    lower_bound: int | None = None  # no solution has fewer moves; None if impossible

    def _details(self) -> dict[str, Any]:
        return super()._details() | {"lower_bound": self.lower_bound}


class Options(Value):
    """Holes to choose as the finish or the vacancy: those that can be won, and those left undecided."""

    won: tuple[Hole, ...]
    undecided: tuple[Hole, ...]


class Advice(Value):
    """What can be done instead of an impossible puzzle."""

    best: FewestPegs
    finishes: Options | None  # other holes for the last peg, if the goal names a hole and one peg can be left
    vacancies: Options | None  # other holes to empty, if the start is full but for one
    lattices: tuple[str, ...] = ()  # the other lattices on which this very puzzle was found to be winnable
    other_game: Result | None = None  # a solved vacancy and finish, if to change only one of them is no help

    def __str__(self) -> str:
        from pegsol.showing.answers import advice_text

        return advice_text(self)


class Hints(Answer, Drawn):
    """The verdict on every legal jump. The status is that of the position."""

    verdicts: dict[Jump, Verdict]

    def _details(self) -> dict[str, Any]:
        return {"jumps": [jump.to_dict() | {"verdict": verdict} for jump, verdict in self.verdicts.items()]}


class Review(Answer, Drawn):
    """A player's game. The status is that of its last position: "solved" means that it can be won."""

    jumps: Jumps  # the jumps that were played
    lost_after: int | None = None  # the game was lost after this many jumps; under a limit, perhaps sooner
    continuation: Jumps | None = None  # jumps that win, once the last `take_back` jumps are taken back
    take_back: int | None = None  # the fewest jumps to take back for a win; under a limit, fewer may do

    @property
    def mistake(self) -> Jump | None:
        """The jump that threw the game away, if that is proved."""
        is_proved = self.lost_after and self.take_back == len(self.jumps) - self.lost_after + 1
        return self.jumps[self.lost_after - 1] if self.lost_after and is_proved else None

    def _details(self) -> dict[str, Any]:
        continuation = None if self.continuation is None else [jump.to_dict() for jump in self.continuation]
        return {
            "jumps": [jump.to_dict() for jump in self.jumps],
            "lost_after": self.lost_after,
            "mistake": self.mistake and self.mistake.to_dict(),
            "take_back": self.take_back,
            "continuation": continuation,
        }


class Verification(Value):
    """What `verify` found. As a boolean, it is true only if the outcome is "verified"."""

    outcome: Finding
    explanation: str
    checked: tuple[str, ...] = ()  # the result's keys whose claims hold by the plain rules
    unchecked: tuple[str, ...] = ()  # the keys that only a search can settle, or that were not reached

    def __bool__(self) -> bool:
        return self.outcome == "verified"

    def __str__(self) -> str:
        return f"{self.outcome.capitalize()}. {self.explanation}"

    def to_dict(self) -> dict[str, Any]:
        claims = {"checked": list(self.checked), "unchecked": list(self.unchecked)}
        return {"format": FORMAT, "outcome": self.outcome, "explanation": self.explanation} | claims
