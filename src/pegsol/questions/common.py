"""What all questions share: the keywords that they take, and the base of their answers."""

from collections.abc import Iterator
from typing import Any

from pegsol.model import VERSION, LimitReached, Puzzle, Stats, Status, check_keywords
from pegsol.model.value import Value
from pegsol.reading.load import BoardLike, PuzzleKeywords, loaded
from pegsol.reading.shapes import answerable
from pegsol.runtime.limits import Limits, make_budget
from pegsol.runtime.team import Team
from pegsol.showing.text import Writer


class Keywords(PuzzleKeywords, Limits):
    """The keywords of `load`, and the limits."""


def team_for(keywords: Limits, known: type = Keywords, *, holds_levels: bool = False) -> Team:
    """Starts the clock. `known` is the class of the question's keywords."""
    check_keywords(keywords, known)
    return Team(make_budget(keywords, holds_levels), keywords.get("threads"))


def puzzle_for(board: BoardLike, keywords: Keywords) -> Puzzle:
    return answerable(loaded(board, keywords))


class Answer(Value):
    """What the answers have in common. `print` shows what the command prints."""

    status: Status  # "solved", "impossible", or "unknown" if a limit ended the work
    puzzle: Puzzle
    stats: Stats

    def _details(self) -> dict[str, Any]:
        """The JSON keys that only this kind of answer has."""
        raise NotImplementedError

    def _words(self, out: Writer) -> Iterator[str]:
        """The answer as lines of text, to follow the puzzle."""
        raise NotImplementedError

    def _text(self, out: Writer) -> str:
        return "\n".join([*out.start(self.puzzle), "", *self._words(out)])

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

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.status}>"

    def __str__(self) -> str:
        return self._text(Writer(self.puzzle.board))
