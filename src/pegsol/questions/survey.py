"""Every pair of a vacancy and a finish.

The problems share work in two ways. A solution from A to B, with its jumps in the opposite order, leads from
B to A. And all the problems that have one hole at either end, the *hub*, become positions of one game, which
ends there. They share that game's transposition table and its pagoda functions.
"""

from collections import Counter
from contextlib import suppress
from functools import partial

from pegsol.model import (
    Goal,
    Hole,
    Jumps,
    LimitReached,
    OutOfMemory,
    Puzzle,
    PuzzleError,
    Status,
    as_moves,
    confirmed,
)
from pegsol.model.surveys import Survey, SurveyProblem
from pegsol.questions.fewest_moves import fewest_moves
from pegsol.runtime.limits import NEVER, Hopeless, Stopping
from pegsol.runtime.team import Team
from pegsol.search.encoding import encoding_for, problem_of
from pegsol.search.levels.engine import engine_for
from pegsol.search.solver import Solver
from pegsol.search.turns import WAIT, Turns

# The nodes that a problem may use in each round. The limits keep a hard problem from starving the others.
DECIDING_ROUNDS = (1 << 21, 1 << 25)
SHORTENING_ROUNDS = (1 << 16, 1 << 23, NEVER)
SMALL_BOARD = 41  # holes. On a larger board, a search with no limit might never end

Pair = tuple[int, int]  # a vacancy and a finish, as indices into the holes


def survey(full: Puzzle, shortest: bool, team: Team) -> Survey:
    if len(full.holes) < 3:
        raise PuzzleError("a survey needs a board of three holes or more")
    table = _Table(full, shortest, team)
    with Stopping(at_ctrl_c=True) as stop:
        for nodes in DECIDING_ROUNDS:
            table.decide(nodes)
        table.shorten()
        if table.undecided():
            if len(full.holes) > SMALL_BOARD and team.budget.seconds_left is None:
                raise Hopeless("effort", "some problems may never be decided: give a time limit to go on")
            table.decide(NEVER)
            table.shorten()
    problems = tuple(table.problems.values())
    status: Status = "solved" if any(problem.jumps for problem in problems) else "impossible"
    if table.undecided() or table.unproved():
        return Survey(
            "unknown", full, stop.stats(team.budget)._replace(limit=stop.limit or "memory"), problems
        )
    return Survey(status, full, team.budget.stats(), problems)


class _Table:
    """The problems so far. Of the pairs that are images of each other, the least stands for them all."""

    def __init__(self, full: Puzzle, shortest: bool, team: Team) -> None:
        self._full, self._shortest, self._team = full, shortest, team
        self._symmetries = full.board.symmetries()
        encoding = encoding_for(full)
        classes = [encoding.layout.class_of(encoding.mask[hole]) for hole in full.holes]
        whole, holes = encoding.layout.class_of(encoding.layout.full), range(len(classes))
        pairs = {self._least((a, b)) for a in holes for b in holes if whole ^ classes[a] == classes[b]}
        # The problems share their starts and goals, since a graph of 128 holes may have 16,384 problems.
        self._starts = [full.pegs - {hole} for hole in full.holes]
        self._goals = [Goal(frozenset([hole])) for hole in full.holes]
        self.problems = {pair: SurveyProblem(self._puzzle(pair), "unknown") for pair in sorted(pairs)}
        self._solved, self._impossible, self._shortened = set[Pair](), set[Pair](), set[Pair]()  # for `_tell`

    def undecided(self) -> list[Pair]:
        return [pair for pair, problem in self.problems.items() if problem.status == "unknown"]

    def unproved(self) -> list[Pair]:
        """The problems that are solved, but whose fewest moves are wanted and not yet known."""
        asked = self.problems.items() if self._shortest else ()
        return [pair for pair, problem in asked if problem.jumps and not problem.moves]

    def decide(self, nodes: int) -> None:
        self._team.budget.check()
        jobs = [partial(self._decide, pairs, nodes) for pairs in self._games()]
        if nodes < NEVER:
            return self._side_by_side(jobs)
        for job in jobs:  # each game has all the threads and memory in turn
            self._side_by_side([job])

    def shorten(self) -> None:
        pairs = [pair for pair in self.unproved() if self.problems[pair].lower_bound is None]
        for nodes in SHORTENING_ROUNDS:
            pairs = [pair for pair in pairs if not self.problems[pair].moves]
            self._side_by_side([partial(self._shorten, pair, nodes) for pair in pairs])

    def _side_by_side(self, jobs: list[partial[None]]) -> None:
        """A problem that runs out of memory stays unknown, and the others go on."""
        self._tell()
        with suppress(OutOfMemory):
            self._team.side_by_side(jobs)

    def _games(self) -> list[list[Pair]]:
        """The undecided problems in as few games as it can find: a game's problems all end in its hub."""
        # A problem may take either of its ends for the hub. `ways` has the pair to search for each choice.
        ends = {tuple(sorted([pair, self._least(pair[::-1])])) for pair in self.undecided()}
        ways = [{hub: (other, hub) for hub, other in both} for both in sorted(ends)]
        games = []
        while ways:
            self._team.budget.check()
            ((hub, _),) = Counter(hub for each in ways for hub in each).most_common(1)
            games.append(sorted({each[hub] for each in ways if hub in each}))
            ways = [each for each in ways if hub not in each]
        return games

    def _decide(self, pairs: list[Pair], nodes: int, team: Team) -> None:
        problems = {pair: problem for pair in pairs if (problem := problem_of(self._puzzle(pair)))}
        solver = Solver(problems[pairs[0]], team)
        turns = Turns({pair: solver.attempt(problem) for pair, problem in problems.items()})
        for pair, outcome in turns.decisions(lambda pair: WAIT if turns.spent[pair] >= nodes else 0):
            self._record(pair, outcome.status, outcome.jumps)
            self._record(pair[::-1], outcome.status, outcome.jumps[::-1])

    def _record(self, pair: Pair, status: Status, jumps: Jumps) -> None:
        """Files a result under the least image of its pair, with the solution turned to match."""
        board, least = self._full.board, self._least(pair)
        turn = next(each for each in self._symmetries if (each[pair[0]], each[pair[1]]) == least)
        image: dict[Hole, Hole] = {hole: board.holes[i] for hole, i in zip(board.holes, turn, strict=True)}
        puzzle = self.problems[least].puzzle
        turned = tuple(board.jump(image[jump.source], image[jump.target], image[jump.over]) for jump in jumps)
        self.problems[least] = SurveyProblem(puzzle, status, turned and confirmed(puzzle, turned))
        if status != "unknown":
            (self._solved if status == "solved" else self._impossible).add(least)
        self._tell()

    def _shorten(self, pair: Pair, nodes: int, team: Team) -> None:
        known = self.problems[pair]
        with engine_for(known.puzzle, team.budget, team.size) as engine:
            found = fewest_moves(known.puzzle, engine, nodes)
        best = min(found.jumps or known.jumps, known.jumps, key=lambda jumps: len(as_moves(jumps)))
        bound = max(found.lower_bound or 1, known.lower_bound or 1)
        self.problems[pair] = known._replace(jumps=best, lower_bound=bound)
        if self.problems[pair].moves:
            self._shortened.add(pair)
        self._tell()
        if found.stats.limit:
            raise LimitReached(found.stats.limit)

    def _tell(self) -> None:
        solved, impossible = len(self._solved), len(self._impossible)
        left = len(self.problems) - solved - impossible
        done = f"{solved} solvable, {impossible} impossible, {left} to decide"
        if self._shortest:
            done += f", {solved - len(self._shortened)} to shorten"
        self._team.budget.activity = f"{done} (Ctrl-C shows the table)"

    def _least(self, pair: Pair) -> Pair:
        return min((each[pair[0]], each[pair[1]]) for each in self._symmetries)

    def _puzzle(self, pair: Pair) -> Puzzle:
        return Puzzle(self._full.board, self._starts[pair[0]], self._goals[pair[1]])
