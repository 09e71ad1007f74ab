"""Every pair of a vacancy and a finish.

The problems share work in two ways. A solution from A to B, with its jumps in the opposite order, leads from
B to A. And all the problems that have one hole at either end, the *hub*, become positions of one game, which
ends there. They share that game's transposition table and its pagoda functions.
"""

from __future__ import annotations

import csv
import io
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from itertools import filterfalse
from typing import Any, Unpack

from pegsol.model import (
    Drawn,
    Goal,
    Hole,
    Jumps,
    LimitReached,
    Notation,
    OutOfMemory,
    Puzzle,
    PuzzleError,
    Status,
    as_moves,
    confirmed,
    counted,
)
from pegsol.model.line_board import unquoted
from pegsol.model.value import Value
from pegsol.questions.common import Answer, team_for
from pegsol.questions.fewest_moves import shortest_solution
from pegsol.reading.load import BoardKeywords, BoardLike, board_to_survey
from pegsol.runtime.limits import NEVER, Hopeless, Limits, Stopping
from pegsol.runtime.team import Team
from pegsol.search.encoding import encoding_for, problem_of
from pegsol.search.levels.engine import engine_for
from pegsol.search.solver import Solver
from pegsol.search.turns import WAIT, Turns
from pegsol.showing.figures import lettered_figure, scene_of
from pegsol.showing.sheet import Panel, Sheet
from pegsol.showing.text import EMPTY, Writer, abreast, duration, wrapped

# The nodes that a problem may use in each round. The limits keep a hard problem from starving the others.
DECIDING_ROUNDS = (1 << 21, 1 << 25)
SHORTENING_ROUNDS = (1 << 16, 1 << 23, NEVER)
SMALL_BOARD = 41  # holes. On a larger board, a search with no limit might never end

Pair = tuple[int, int]  # a vacancy and a finish, as indices into the holes


COLUMNS = ("vacancy", "goal", "status", "moves", "lower_bound", "best_moves")
START, FINISH, BOTH, UNKNOWN = "S", "F", "B", "?"  # the letters on a *map* of starts or finishes
_WORDS: dict[Status, str] = {"solved": "solvable", "impossible": "impossible", "unknown": "unknown"}


class SurveyKeywords(BoardKeywords, Limits):
    """A survey takes only a board's holes, and so no start and no goal."""


def survey(
    board: BoardLike = "english", *, fewest_moves: bool = False, **keywords: Unpack[SurveyKeywords]
) -> Survey:
    """Decide every pair of a vacancy and a finish on a board, up to symmetry. Its pegs are ignored.

    fewest_moves: also find each solvable problem's shortest solution.
    A limit or Ctrl-C gives the table so far, with the rest "unknown". With no time limit, the hardest
    problems on a board of over 41 holes are left "unknown" too. `solve` explains the other arguments.
    """
    with team_for(keywords, SurveyKeywords, holds_levels=True) as team:
        return _survey(board_to_survey(board, keywords), bool(fewest_moves), team)


class SurveyProblem(Value, Mapping[str, Any]):
    """One pair of a vacancy and a finish. It also maps each of the table's columns to a value, for pandas."""

    puzzle: Puzzle
    status: Status  # whether it can be solved
    jumps: Jumps = ()  # a solution: the shortest found, if the fewest moves were asked for
    lower_bound: int | None = None  # no solution has fewer moves. None until the fewest moves are sought

    @cached_property
    def vacancy(self) -> Hole:
        return next(filterfalse(self.puzzle.pegs.__contains__, self.puzzle.holes))

    @property
    def goal(self) -> Hole:
        return next(iter(self.puzzle.goal.holes))

    @property
    def best_moves(self) -> int | None:
        """How many moves `jumps` make. None until the fewest moves are sought."""
        return self.lower_bound and len(as_moves(self.jumps))

    @property
    def moves(self) -> int | None:
        """The fewest moves, if they were asked for and are proved."""
        return self.lower_bound if self.lower_bound == self.best_moves else None

    def __getitem__(self, column: str) -> Any:
        """The keys "vacancy" and "goal" give a hole's name, where the attributes give the hole."""
        if column not in COLUMNS:
            raise KeyError(column)
        value = getattr(self, column)
        return self.puzzle.board.key(value) if column in ("vacancy", "goal") else value

    def __iter__(self) -> Iterator[str]:
        return iter(COLUMNS)

    def __len__(self) -> int:
        return len(COLUMNS)

    def to_dict(self) -> dict[str, Any]:
        return dict(self) | {"jumps": [jump.to_dict() for jump in self.jumps]}

    def __repr__(self) -> str:
        moves = f" in {counted(self.moves, 'move')}" if self.moves else ""
        return f"<SurveyProblem {self['vacancy']} to {self['goal']}: {self.status}{moves}>"

    def _moves_in_words(self) -> str:
        if self.lower_bound is None:
            return UNKNOWN if self.jumps else ""
        return str(self.moves or f"{self.lower_bound} to {self.best_moves}")


class Survey(Answer, Drawn):
    """A table of problems, whose `puzzle` is the full board.

    The status is "unknown" if the work was cut short, and otherwise "solved" if any problem is.
    """

    problems: tuple[SurveyProblem, ...]  # the pairs that pass the position-class test, once up to symmetry

    def finishes(self, vacancy: Hole | str | int) -> dict[Hole, Status]:
        """The status of each finish from any vacancy. Finishes that are left out cannot be reached."""
        start = self.puzzle.board.hole(vacancy, "vacancy")
        found: dict[Hole, Status] = {}
        for image in self.puzzle.symmetries("board"):
            before = next(hole for hole in image if image[hole] == start)
            found |= {image[each.goal]: each.status for each in self._by_vacancy[before]}
        return {hole: found[hole] for hole in self.puzzle.board.in_order(found)}

    @cached_property
    def _by_vacancy(self) -> dict[Hole, list[SurveyProblem]]:
        found: dict[Hole, list[SurveyProblem]] = {hole: [] for hole in self.puzzle.holes}
        for problem in self.problems:
            found[problem.vacancy].append(problem)
        return found

    def _details(self) -> dict[str, Any]:
        return {"problems": [problem.to_dict() for problem in self.problems]}

    def __repr__(self) -> str:
        solved = sum(problem.status == "solved" for problem in self.problems)
        return f"<Survey {self.status}: {solved} of {counted(len(self.problems), 'problem')} solved>"

    def _maps(self, notation: Notation) -> Iterator[tuple[str, dict[Hole, str]]]:
        """Each map's caption and letters: first the starts, and then the finishes from each start."""
        letters = {"solved": FINISH, "unknown": UNKNOWN}
        finishes = {}  # for each start that is not ruled out, a letter for each finish that is not
        for start in self.puzzle.holes:
            if ends := {end: letters[each] for end, each in self.finishes(start).items() if each in letters}:
                finishes[start] = ends
        if starts := {
            start: START if FINISH in ends.values() else UNKNOWN for start, ends in finishes.items()
        }:
            yield "Where to start", starts
        for start in dict.fromkeys(problem.vacancy for problem in self.problems):  # one of each symmetric set
            if start in finishes:
                on_start = {FINISH: BOTH, UNKNOWN: START + UNKNOWN}.get(finishes[start].get(start, ""), START)
                yield f"From {notation.hole(start)}", finishes[start] | {start: on_start}

    def _legend(self) -> str:
        key = (
            f"Fill the board, and empty a hole marked {START}. The last peg can end in those marked "
            f"{FINISH}, and {BOTH} is both."
        )
        if any(problem.status == "unknown" for problem in self.problems):
            key += f" {UNKNOWN} is not decided."
        if len(self.puzzle.symmetries("board")) > 1:
            key += " For another start, turn or mirror a picture."
        return key

    def _summary(self) -> str:
        if not self.problems:
            return "No vacancy can leave one peg: the position class rules out every finish"
        counts = Counter(problem.status for problem in self.problems)
        parts = [
            f"{counts[each]} {word}" for each, word in _WORDS.items() if counts[each] or each == "solved"
        ]
        return f"{counted(len(self.problems), 'problem')}: {', '.join(parts)}"

    def _text(self, out: Writer) -> str:
        def drawing(letters: dict[Hole, str]) -> list[str]:
            return out.draw(lambda hole: letters.get(hole, EMPTY))

        heading = out.heading(f"Board: {counted(len(self.puzzle.holes), 'hole')}, {out.board_kind}")
        maps = [[caption, *drawing(letters)] for caption, letters in self._maps(out.notation)]
        pictures = [*wrapped(self._legend()), *abreast(maps)] if maps else drawing({})
        lines = [*self.puzzle.notes, heading, *pictures, ""]
        if self.problems:
            name = out.notation.hole
            table = [["vacancy", "finish", "status", "fewest moves"]]
            table += [
                [name(p.vacancy), name(p.goal), _WORDS[p.status], p._moves_in_words()] for p in self.problems
            ]
            if not any(problem.lower_bound for problem in self.problems):
                table = [row[:-1] for row in table]
            lines += out.table(table, has_totals=False)
            lines.append("Turns and mirror images are left out. No other pair can be solved.")
        if self.status == "unknown":
            return "\n".join([*lines, f"{self._summary()}.", out.unknown(self.stats)])
        verdict = f"{self._summary()}. Found in {duration(self.stats.seconds)}."
        return "\n".join([*lines, out.verdict(self.status, verdict)])

    def _picture(self, notation: str | None) -> Sheet:
        scene = scene_of(self.puzzle.board, notation)
        maps = self._maps(scene.notation)
        panels = [
            Panel(text, scene, lettered_figure(scene, letters, (FINISH, BOTH))) for text, letters in maps
        ]
        if not panels:
            return Sheet("No vacancy can leave one peg", [Panel("", scene, lettered_figure(scene, {}, ()))])
        return Sheet(self._summary(), panels, self._legend())

    def _csv(self, notation: Notation) -> str:
        """A number that is unknown, or was not asked for, is left empty."""
        writer = csv.writer(text := io.StringIO(), lineterminator="\n")
        writer.writerow(COLUMNS)
        for problem in self.problems:
            holes = (_as_text(unquoted(notation.hole(hole))) for hole in (problem.vacancy, problem.goal))
            writer.writerow([*holes, *(problem[column] for column in COLUMNS[2:])])
        return text.getvalue().removesuffix("\n")


def _as_text(label: str) -> str:
    """A spreadsheet would run a label that starts like a formula. An apostrophe before it prevents that."""
    return f"'{label}" if label.lstrip().startswith(("=", "+", "-", "@")) else label


def _survey(full: Puzzle, shortest: bool, team: Team) -> Survey:
    if len(full.holes) < 3:
        raise PuzzleError("a survey needs a board of three holes or more")
    table = _Problems(full, shortest, team)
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


class _Problems:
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
        with engine_for(known.puzzle, team) as engine:
            found = shortest_solution(known.puzzle, engine, nodes)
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
