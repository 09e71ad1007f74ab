"""Where a player's game went wrong."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Unpack

from pegsol.model import Drawn, Jump, Jumps, Puzzle, Status, as_moves, confirmed, counted, replay, until_won
from pegsol.questions.common import Answer, Keywords, puzzle_for, team_for
from pegsol.reading.load import BoardLike, MovesLike
from pegsol.reading.moves import read_moves
from pegsol.runtime.limits import NEVER, Stopping
from pegsol.runtime.team import Team
from pegsol.search.encoding import problem_of
from pegsol.search.solver import Solver
from pegsol.search.turns import Search, Turns
from pegsol.showing.figures import scene_of
from pegsol.showing.pictures import STATUS_TITLES, panel
from pegsol.showing.sheet import Sheet
from pegsol.showing.text import Writer, wrapped

FIRST_LOOK = 2000  # nodes that every position gets first, from the last one back. Most games need no more


def check(board: BoardLike, moves: MovesLike, **keywords: Unpack[Keywords]) -> Review:
    """Replay a player's moves, and find the jump that threw the game away, if one did.

    moves: text such as "d2-d4 f3-d3", a Path to such text, or Jumps. An illegal one raises `IllegalJump`.
    `solve` explains the other arguments.
    """
    with team_for(keywords) as team:
        puzzle = puzzle_for(board, keywords)
        return _review(puzzle, read_moves(puzzle, moves), team)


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

    def _words(self, out: Writer) -> Iterator[str]:
        yield out.heading(f"After {counted(len(self.jumps), 'legal jump')}:")
        yield from out.position(replay(self.puzzle, self.jumps))
        yield ""
        if self.mistake and self.lost_after:
            move = len(as_moves(self.jumps[: self.lost_after]))
            where = f"Jump {self.lost_after}, {out.notation.move([self.mistake])} (in move {move})"
            yield out.verdict("impossible", f"{where}, threw the game away.")
        elif self.lost_after == 0:
            yield out.verdict("impossible", "The game was lost from the start. `pegsol solve` says why.")
        elif self.lost_after:
            yield out.verdict("impossible", f"The game was lost by jump {self.lost_after} at the latest.")
        elif self.status == "solved":
            yield out.verdict(
                "solved", "The game can still be won." if self.continuation else "You have won."
            )
        if self.take_back:
            yield f"Take back {counted(self.take_back, 'jump')}, to here:"
            yield from out.position(replay(self.puzzle, self.jumps[: -self.take_back]))
        if self.continuation:
            yield from wrapped(f"One way on: {out.one_line(self.continuation)}")
        if self.take_back and not self.mistake:
            yield "A later position may be winnable too."
        if self.stats.limit:
            yield out.unknown(self.stats)

    def _picture(self, notation: str | None) -> Sheet:
        """The position after the game. Then, from a winnable position, the mistake and a winning jump."""
        scene, played = scene_of(self.puzzle.board, notation), self.jumps
        panels = [panel(f"After {counted(len(played), 'jump')}", scene, replay(self.puzzle, played))]
        if self.continuation:
            winning_jump = self.continuation[:1]
            winnable = replay(self.puzzle, played[: len(played) - (self.take_back or 0)])
            if self.mistake:
                caption = f"Jump {self.lost_after} lost: {scene.notation.move([self.mistake])}"
                panels.append(panel(caption, scene, winnable, [self.mistake]))
            panels.append(panel(f"{scene.notation.move(winning_jump)} wins", scene, winnable, winning_jump))
        return Sheet(STATUS_TITLES[self.status], panels)


def _review(puzzle: Puzzle, played: Jumps, team: Team) -> Review:
    """Closes in on the jump that lost. A position is known here by the number of jumps that led to it.

    All the undecided positions take turns, because a win is quick to find and may lie anywhere among them.
    But only the earliest of them need be proved lost, so that one gets most of the nodes.

    The player most wants to know about the position on the board. So until that is decided it gets half the
    nodes, for the very search that `solve` would make.
    """
    game, budget, played = problem_of(puzzle), team.budget, until_won(puzzle, played)
    if game is None:
        return Review("impossible", puzzle, budget.stats(), played, lost_after=0)
    won = -1  # the latest position that is known to win
    lost = min(len(played), game.length) + 1  # the earliest that is known to lose, or one past the end
    solver, continuation = Solver(game, team), None

    def attempt(made: int) -> Search:
        problem = game.starting_at(replay(puzzle, played[:made]))
        yield from (Solver(problem, team) if made == len(played) else solver).attempt(problem)

    def priority(made: int) -> tuple[float, int]:
        spent = turns.spent[made]
        if made == len(played):
            return -1 if 2 * spent <= sum(turns.spent.values()) else NEVER, 0
        return max(0, spent - FIRST_LOOK) * (made - won) ** 4, -made

    turns = Turns({made: attempt(made) for made in range(lost)})
    with Stopping() as stop:
        for made, outcome in turns.decisions(priority):
            if outcome.status == "solved":
                confirmed(puzzle, played[:made] + outcome.jumps)
                won, continuation = made, outcome.jumps
            else:
                lost = made
            turns.searches = {at: search for at, search in turns.searches.items() if won < at < lost}
    lost_after = lost if lost <= len(played) else None
    take_back = len(played) - won if won >= 0 else None
    status: Status = "unknown" if stop.limit else "solved"
    if lost_after is not None:
        status = "impossible"
    return Review(status, puzzle, budget.stats(stop.limit), played, lost_after, continuation, take_back)
