"""Designs the puzzles of a pack, all different, in rounds of jobs that run side by side.

Each job has its own dice, and sees only the puzzles of earlier rounds. So the threads never change a pack.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from heapq import merge
from itertools import accumulate, islice, pairwise, repeat, takewhile
from math import ceil
from typing import NamedTuple

from pegsol._core import Budget
from pegsol.making.brief import DIFFICULTIES, Brief
from pegsol.making.design import Designed, graph_for, tries
from pegsol.making.dice import Dice
from pegsol.model import ANYWHERE, LATTICES, LatticeBoard, Puzzle
from pegsol.runtime.limits import NEVER
from pegsol.runtime.team import Team
from pegsol.search.encoding import encoding_for

JOBS_AT_ONCE = 1024  # a round may have a million jobs, which are too many to list
PATIENCE = 6  # tries that a job makes once it has enough new puzzles, in the hope of a new `_pattern` too


class PackRequest(NamedTuple):
    brief: Brief
    pegs: Sequence[int]  # the numbers of pegs to spread the puzzles over
    puzzles: int
    seed: int
    hints: bool
    curve: tuple[float, ...] | None = None  # the shares of easy, medium and hard puzzles
    excluded: Iterable[Puzzle] = ()  # read as it is needed, and so within the limits


class Job(NamedTuple):
    serial: int  # tells apart the jobs with the same number of pegs, in all rounds
    pegs: int
    puzzles: int


class Made(NamedTuple):
    design: Designed
    claims: tuple[Puzzle, ...]  # what no later puzzle may have: its canonical form, and its pattern if new
    hints: tuple[int, ...] | None = None


class Rounds:
    def __init__(self, request: PackRequest, team: Team) -> None:
        self.request, self._team = request, team
        self.made: list[Made] = []
        self._excluded, self._claimed = set[Puzzle](), set[Puzzle]()
        for puzzle in request.excluded:
            team.budget.check()
            if puzzle.lattice in LATTICES:
                self._excluded.add(_start(puzzle))
                self._claimed.add(_pattern(puzzle))
        # For each number of pegs: the briefs not yet given up, the puzzles wanted, and the next job's serial.
        self._briefs = {pegs: request.brief._replace(pegs=pegs).with_fallback() for pegs in request.pegs}
        self._wanted = spread(request.pegs, request.puzzles)
        self._serials = Counter[int]()
        self._found: dict[Job, list[Made]] = {}  # in this round. An empty list means that the job gave up
        self._given_up_at: dict[int, int] = {}  # for a number of pegs, the serial of a job that gave up

    @property
    def spent(self) -> list[int]:
        """The numbers of pegs that have run out of puzzles."""
        return [pegs for pegs, briefs in self._briefs.items() if not briefs]

    def run(self) -> None:
        """Even if a limit or Ctrl-C ends the work, `made` has the puzzles so far."""
        while series := self._next_round():
            jobs = merge(*series)
            try:
                while some := list(islice(jobs, JOBS_AT_ONCE)):
                    self._team.side_by_side([partial(self._work, job) for job in some])
            finally:
                self._accept()

    def _next_round(self) -> list[Iterable[Job]]:
        """Jobs for each number of pegs that lacks puzzles. A spent number passes its share to the others."""
        have = Counter(len(made.design.puzzle.pegs) for made in self.made)
        for pegs in self.spent:
            self._wanted[pegs] = have[pegs]
        if live := [pegs for pegs, briefs in self._briefs.items() if briefs]:
            for _ in range(self.request.puzzles - self._wanted.total()):
                self._team.budget.check()
                self._wanted[min(live, key=self._wanted.__getitem__)] += 1
        series: list[Iterable[Job]] = []
        for pegs, missing in (self._wanted - have).items():
            # Each job makes one puzzle. But once jobs have clashed or given up, one job makes all the rest.
            first = self._serials[pegs]
            jobs, size = (1, missing) if first > have[pegs] else (missing, 1)
            every = map(Job, range(first, first + jobs), repeat(pegs), repeat(size))
            series.append(takewhile(self._is_wanted, every))
            self._serials[pegs] += missing
        return series

    def _is_wanted(self, job: Job) -> bool:
        """`_accept` ignores the jobs after one that gave up."""
        return job.serial <= self._given_up_at.get(job.pegs, job.serial)

    def _work(self, job: Job, team: Team) -> None:
        if not self._is_wanted(job):
            return
        number = min(len(self.made) + len(self._found) + 1, self.request.puzzles)
        self._team.budget.activity = f"level {number:,} of {self.request.puzzles:,}"
        if not (found := self._new_puzzles(job, team.budget)):
            self._given_up_at[job.pegs] = job.serial
        if self.request.hints:
            found = [made._replace(hints=hints_of(made.design.puzzle, team.budget)) for made in found]
        self._found[job] = found

    def _new_puzzles(self, job: Job, budget: Budget) -> list[Made]:
        """Empty if the job gives up. An old pattern of pegs in a new place is used only as a last resort."""
        brief = self._briefs[job.pegs][0]
        seen: set[Puzzle] = set()
        fresh, last_resorts = list[Made](), list[Made]()
        patience = PATIENCE
        for designs in tries(brief, Dice(self.request.seed, job.pegs, job.serial), budget):
            for design in designs:
                if (puzzle := design.puzzle.canonical()) in self._claimed or puzzle in seen:
                    continue
                if self._excluded and _start(puzzle) in self._excluded:
                    continue
                pattern = _pattern(puzzle)
                is_old = pattern in self._claimed or pattern in seen
                seen |= {puzzle, pattern}
                if is_old:
                    last_resorts.append(Made(design, (puzzle,)))
                    continue
                fresh.append(Made(design, (puzzle, pattern)))
                if len(fresh) == job.puzzles:
                    return fresh
                if not brief.setting:
                    break  # so that the next puzzle gets another made-up board
            if len(fresh) + len(last_resorts) >= job.puzzles:
                patience -= 1
            if patience == 0:
                break
        return [*fresh, *last_resorts][: job.puzzles]

    def _accept(self) -> None:
        """Takes in the round's puzzles in the order of their jobs, but none that repeats an earlier one."""
        given_up = set()
        for job, found in sorted(self._found.items()):
            if job.pegs in given_up:
                continue  # whether this job ran at all depended on the threads
            if not found:
                given_up.add(job.pegs)
                del self._briefs[job.pegs][0]
            for made in found:
                if self._claimed.isdisjoint(made.claims):
                    self._claimed.update(made.claims)
                    self.made.append(made)
        self._found, self._given_up_at = {}, {}


def spread(pegs: Sequence[int], count: int) -> Counter[int]:
    """Shares `count` puzzles evenly among the numbers of pegs. Two or more puzzles reach both ends."""
    if 1 < count < len(pegs):
        return Counter(pegs[round(i * (len(pegs) - 1) / (count - 1))] for i in range(count))
    firsts = [ceil(i * count / len(pegs)) for i in range(len(pegs) + 1)]  # where each number's share begins
    return Counter({number: firsts[i + 1] - firsts[i] for i, number in enumerate(pegs)})


def _start(puzzle: Puzzle) -> Puzzle:
    """The board and the pegs, up to symmetry. A start that comes again with another goal is a repeat too."""
    return Puzzle(puzzle.board, puzzle.pegs, ANYWHERE).canonical()


def _pattern(puzzle: Puzzle) -> Puzzle:
    """The shape of the pegs alone, up to symmetry, as a puzzle whose board has no other holes."""
    return Puzzle(LatticeBoard(tuple(sorted(puzzle.pegs)), puzzle.lattice), puzzle.pegs, ANYWHERE).canonical()


def hints_of(puzzle: Puzzle, budget: Budget) -> tuple[int, ...]:
    """The positions on any of the puzzle's solutions, sorted, with bit i for hole i."""
    import numpy as np

    encoding, graph = encoding_for(puzzle), graph_for(puzzle, budget)
    graph.rate(encoding.encode(puzzle.pegs), NEVER)
    words = np.frombuffer(b"".join([pegs.to_bytes(16, "little") for pegs in graph.winning()]), np.uint64)
    rows = np.packbits(encoding.unpacked(words.reshape(-1, 2)), axis=1, bitorder="little")
    return tuple(sorted(int.from_bytes(row.tobytes(), "little") for row in rows))


def rounds_of(request: PackRequest, team: Team) -> Iterator[Rounds]:
    """The caller runs each before it asks for the next.

    Easy puzzles have few pegs, and hard ones many. So each difficulty first takes its own part of the range
    of pegs, and only then the whole range.
    """
    if request.curve is None:
        yield Rounds(request, team)
        return
    every_size, excluded = sorted(spread(request.pegs, request.puzzles).elements()), list(request.excluded)
    ends = [int(request.puzzles * share / sum(request.curve) + 0.5) for share in accumulate(request.curve)]
    for difficulty, (first, end) in zip(DIFFICULTIES, pairwise([0, *ends]), strict=True):
        brief, missing = request.brief._replace(difficulty=difficulty, is_curved=True), end - first
        own = sorted(set(every_size[first:end]))
        for pegs in (own, [each for each in request.pegs if each not in own]):
            if missing and pegs:
                yield (
                    rounds := Rounds(
                        request._replace(brief=brief, pegs=pegs, puzzles=missing, excluded=excluded), team
                    )
                )
                excluded += [made.design.puzzle for made in rounds.made]
                missing -= len(rounds.made)
