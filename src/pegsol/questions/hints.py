"""Which jumps keep the game alive."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, Unpack

from pegsol.model import Drawn, Hole, Jump, Jumps, Puzzle, Status, confirmed, counted
from pegsol.questions.common import Answer, Keywords, puzzle_for, team_for
from pegsol.reading.load import BoardLike
from pegsol.runtime.limits import Stopping
from pegsol.runtime.team import Team
from pegsol.search.encoding import problem_of
from pegsol.search.solver import Solver
from pegsol.search.turns import Search, Turns
from pegsol.showing.figures import scene_of
from pegsol.showing.pictures import STATUS_TITLES, panel
from pegsol.showing.sheet import Sheet
from pegsol.showing.text import Writer

Verdict = Literal["wins", "loses", "unknown"]
_VERDICT_STATUS = {"wins": "solved", "loses": "impossible", "unknown": "unknown"}


def hints(board: BoardLike = "english", **keywords: Unpack[Keywords]) -> Hints:
    """Say of every legal jump whether it wins, loses, or is unknown within the limits.

    `solve` explains the arguments.

    >>> list(pegsol.hints("oo.o.", goal="e1").verdicts.values())
    ['wins']
    """
    with team_for(keywords) as team:
        return _hints(puzzle_for(board, keywords), team)


class Hints(Answer, Drawn):
    """The verdict on every legal jump. The status is that of the position."""

    verdicts: dict[Jump, Verdict]

    def _details(self) -> dict[str, Any]:
        return {"jumps": [jump.to_dict() | {"verdict": verdict} for jump, verdict in self.verdicts.items()]}

    def _words(self, out: Writer) -> Iterator[str]:
        names = {jump: out.move([jump]) for jump in self.verdicts}
        width = max(map(len, names.values()), default=0)
        for jump, verdict in self.verdicts.items():
            yield f"  {names[jump]:{width}}  {out.verdict(_VERDICT_STATUS[verdict], verdict)}"
        if self.puzzle.is_solved:
            yield out.verdict("solved", "Already solved.")
        elif self.status == "solved":
            wins = sum(verdict == "wins" for verdict in self.verdicts.values())
            yield out.verdict("solved", f"This can be won, by {wins} of {counted(len(names), 'legal jump')}.")
        elif self.status == "impossible":
            yield out.verdict(
                "impossible", "This is lost, whatever you play." if names else "No jump is left."
            )
        if self.stats.limit:
            yield out.unknown(self.stats)

    def _picture(self, notation: str | None) -> Sheet:
        """A panel for each verdict, with an arrow for each jump that has that verdict."""
        scene, panels = scene_of(self.puzzle.board, notation), []
        for verdict, caption in (("wins", "These win"), ("unknown", "Undecided"), ("loses", "These lose")):
            if jumps := [jump for jump, each in self.verdicts.items() if each == verdict]:
                panels.append(panel(caption, scene, self.puzzle, jumps))
        return Sheet(STATUS_TITLES[self.status], panels or [panel("No jump is left", scene, self.puzzle)])


def _hints(puzzle: Puzzle, team: Team) -> Hints:
    game, budget = problem_of(puzzle), team.budget
    verdicts: dict[Jump, Verdict] = dict.fromkeys(puzzle.legal_jumps(), "unknown")
    if game is None or game.length == 0:  # no search is needed, and only a jump straight to the goal wins
        verdicts = {jump: "wins" if puzzle.apply(jump).is_solved else "loses" for jump in verdicts}
        return Hints("solved" if puzzle.is_solved else "impossible", puzzle, budget.stats(), verdicts)
    solver = Solver(game, team)
    status: Status = "unknown"

    def attempt(jump: Jump) -> Search:
        yield from solver.attempt(game.starting_at(puzzle.apply(jump)))

    def note_wins(solution: Jumps) -> None:
        """A jump of a solution that shares no hole with the jumps before it could as well come first."""
        touched: set[Hole] = set()
        for at, jump in enumerate(solution):
            if verdicts.get(jump) == "unknown" and touched.isdisjoint(jump[:3]):
                confirmed(puzzle, (jump, *solution[:at], *solution[at + 1 :]))
                verdicts[jump] = "wins"
                turns.searches.pop(jump, None)
            touched.update(jump[:3])

    turns = Turns({jump: attempt(jump) for jump in verdicts})
    with Stopping() as stop:
        if (outcome := solver.decide(game)).status == "impossible":
            return Hints("impossible", puzzle, budget.stats(), dict.fromkeys(verdicts, "loses"))
        status = "solved"
        note_wins(outcome.jumps)
        for jump, rest in turns.decisions():
            if rest.status == "solved":
                note_wins((jump, *rest.jumps))
            else:
                verdicts[jump] = "loses"
    return Hints(status, puzzle, budget.stats(stop.limit), verdicts)
