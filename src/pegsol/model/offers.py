"""Other puzzles that pegsol offers: in place of an impossible one, or new."""

from typing import Any

from pegsol.model.holes import Hole
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import FewestPegs
from pegsol.model.value import Value


class Options(Value):
    """The holes for which a changed puzzle can be won, and those left undecided."""

    won: tuple[Hole, ...]
    undecided: tuple[Hole, ...]


class Advice(Value):
    """What can be done instead of an impossible puzzle."""

    best: FewestPegs
    finishes: Options | None  # other holes for the last peg, if the goal names a hole and one peg can be left
    vacancies: Options | None  # other holes to empty, if the start is full but for one

    def __str__(self) -> str:
        from pegsol.showing.answers import advice_text

        return advice_text(self)


class Generated(Value):
    """One of a run of new puzzles."""

    puzzle: Puzzle
    seed: int  # of the whole run
    number: int  # from 1
    difficulty: str | None
    win_chance: float | None  # of random play, if a difficulty was asked for

    def to_dict(self) -> dict[str, Any]:
        rating = {"difficulty": self.difficulty, "win_chance": self.win_chance} if self.difficulty else {}
        return self.puzzle.to_dict() | {"name": f"{self.seed}-{self.number}", "seed": self.seed} | rating
