"""Designs the puzzles of a pack, each with a pattern of its own, in rounds of jobs that run side by side.

Each job has its own dice, and sees only the puzzles of earlier rounds. So the threads never change a pack.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, count, cycle, islice
from typing import NamedTuple

from pegsol.making.brief import DIFFICULTIES, Brief
from pegsol.making.design import Designed, Pattern, designs, hints_of, pattern_of
from pegsol.making.dice import Dice
from pegsol.model import Position
from pegsol.runtime.team import Team

USUAL_CURVE = (1.0, 1.0, 1.0)
JOB_PUZZLES = 8  # the most that one job makes
MOST_JOBS = 64  # for one slot in one round


class Slot(NamedTuple):
    """A kind of puzzle that a pack wants some of."""

    tier: int  # an index into DIFFICULTIES
    pegs: int


class Made(NamedTuple):
    design: Designed
    hints: tuple[int, ...] | None


class Rounds:
    def __init__(
        self,
        brief: Brief,
        pegs: Sequence[int],
        curve: Sequence[float] | None,
        seed: int,
        hints: bool,
        team: Team,
    ) -> None:
        """`curve` has the share of each difficulty. With None, the usual shares are only a preference."""
        self.brief, self._pegs, self._curve = brief, pegs, curve
        self._seed, self._hints, self._team = seed, hints, team
        self.made: list[Made] = []
        self.taken: set[Pattern] = set()
        self._wanted, self._have = Counter[Slot](), Counter[Slot]()
        self._briefs: dict[Slot, list[Brief]] = {}  # those that each slot has not given up yet
        self._serials = count()  # one for each job

    def run(self, puzzles: int) -> None:
        """Goes on until `made` has this many puzzles, or no more are found. A limit keeps those so far."""
        if not self._briefs:
            self._plan(puzzles)
        while jobs := self._next_round(puzzles):
            found: list[list[Made]] = [[] for _ in jobs]
            work = [partial(self._work, *job, into, puzzles) for job, into in zip(jobs, found, strict=True)]
            briefs = {slot: self._briefs[slot] for slot, _, _ in jobs}
            try:
                self._team.side_by_side(work)
            finally:
                for (slot, _, size), made in zip(jobs, found, strict=True):
                    self._accept(slot, made)
                    if len(made) < size:
                        self._briefs[slot] = briefs[slot][1:]

    @property
    def spent(self) -> list[int]:
        """The numbers of pegs that have run out of puzzles."""
        return sorted({slot.pegs for slot, briefs in self._briefs.items() if not briefs})

    def lacking(self) -> Brief:
        """What the pack could not get enough of."""
        slot = min(self._wanted - self._have)
        difficulty = list(DIFFICULTIES)[slot.tier] if self._curve else None
        return self.brief._replace(pegs=slot.pegs, difficulty=difficulty)

    def _plan(self, puzzles: int) -> None:
        """Spreads the puzzles evenly over the numbers of pegs. The easy ones take the fewest pegs."""
        curve = self._curve or USUAL_CURVE
        ends = [int(puzzles * share / sum(curve) + 0.5) for share in accumulate(curve)]
        for place in range(puzzles):
            if 1 < puzzles < len(self._pegs):  # two or more puzzles reach both ends of the range
                index = round(place * (len(self._pegs) - 1) / (puzzles - 1))
            else:
                index = place * len(self._pegs) // puzzles
            self._wanted[Slot(bisect(ends, place), self._pegs[index])] += 1
        for tier, difficulty in enumerate(DIFFICULTIES):
            for pegs in self._pegs:
                brief = self.brief._replace(pegs=pegs, difficulty=difficulty)
                if self._curve:
                    briefs = list(filter(None, [brief, brief.with_any_goal()]))
                else:  # the nearest other difficulty will do, and in the end any
                    liked = (
                        [difficulty, "hard" if difficulty == "medium" else "medium"] if puzzles > 1 else []
                    )
                    briefs = [brief._replace(difficulty=each, is_preference=True) for each in liked]
                    briefs.append(brief._replace(difficulty=None))
                self._briefs[Slot(tier, pegs)] = briefs

    def _next_round(self, puzzles: int) -> list[tuple[Slot, int, int]]:
        """Each job's slot, serial and number of puzzles. A slot that is spent passes on its share."""
        if puzzles > self._wanted.total():
            self._wanted[min(self._wanted)] += puzzles - self._wanted.total()
        for spent, missing in sorted((self._wanted - self._have).items()):
            if self._briefs[spent]:
                continue
            heirs = [slot for slot, briefs in self._briefs.items() if briefs and slot.tier == spent.tier]
            # The heirs are the slots that already have a share, or else the nearest in its number of pegs.
            heirs.sort(key=lambda slot: abs(slot.pegs - spent.pegs))
            for heir in islice(cycle([slot for slot in heirs if self._wanted[slot]] or heirs[:1]), missing):
                self._wanted[heir] += 1
                self._wanted[spent] -= 1
        jobs = []
        for slot, missing in sorted((self._wanted - self._have).items()):
            # A slot gets more jobs only as it shows that it has plenty, since each would be slow to give up.
            most = min(MOST_JOBS, 1 + self._have[slot] // (2 * JOB_PUZZLES)) if self._briefs[slot] else 0
            sizes = (min(JOB_PUZZLES, left) for left in range(missing, 0, -JOB_PUZZLES))
            jobs += [(slot, next(self._serials), size) for size in islice(sizes, most)]
        return jobs

    def _work(self, slot: Slot, serial: int, size: int, found: list[Made], puzzles: int, team: Team) -> None:
        """Adds up to `size` puzzles to `found`. It has fewer only if the job gives up."""
        self._team.budget.activity = f"level {len(self.made) + 1:,} of {puzzles:,}"
        found.clear()  # a job that runs out of its share of the memory has another go
        own: set[Pattern] = set()

        def is_new(pegs: Position) -> bool:
            pattern = pattern_of(pegs, self.brief.lattice)
            return pattern not in self.taken and pattern not in own

        for design in islice(
            designs(self._briefs[slot][0], is_new, Dice(self._seed, serial), team.budget), size
        ):
            own.add(pattern_of(design.puzzle.pegs, self.brief.lattice))
            found.append(Made(design, hints_of(design.puzzle, team.budget) if self._hints else None))

    def _accept(self, slot: Slot, found: list[Made]) -> None:
        """Two jobs of one round may find one pattern. The first keeps it."""
        for made in found:
            if (pattern := pattern_of(made.design.puzzle.pegs, self.brief.lattice)) not in self.taken:
                self.taken.add(pattern)
                self.made.append(made)
                self._have[slot] += 1
