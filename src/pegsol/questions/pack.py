"""A pack of levels. They are designed in rounds, each with a job for every level that is still missing.

A job has dice of its own, and sees only the levels of earlier rounds. So threads change nothing.
"""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from pegsol._core.budget import Budget
from pegsol.model.board import Board
from pegsol.model.errors import Limit, LimitReached, PuzzleWarning, listed
from pegsol.model.numbers import whole_number
from pegsol.model.packs import Pack, PackLevel
from pegsol.model.puzzle import Puzzle
from pegsol.reading.spans import read_size, read_span
from pegsol.search.making.backward_play import winning_positions
from pegsol.search.making.boards import ANY_SIZE
from pegsol.search.making.brief import Brief, checked_brief, checked_pegs
from pegsol.search.making.design import Designed, tries
from pegsol.search.making.dice import Dice, checked_seed
from pegsol.search.team import Team

USUAL_PEGS, MOST_LEVELS = range(5, 13), 1_000_000
PATIENCE = 6  # tries that a job makes once it has a new puzzle, in the hope of a new pattern too

Job = tuple[int, int]  # its serial number among those for its pegs, and the pegs


class Plan(NamedTuple):
    brief: Brief
    pegs: Sequence[int]
    total: int  # levels
    seed: int
    hints: bool


class Made(NamedTuple):
    level: Designed
    hints: tuple[int, ...] | None
    forms: tuple[Puzzle, ...]  # that no other level may have: its puzzle's canonical form, and its pattern's


def plan_of(
    on: Puzzle | None,
    lattice: object,
    count: object,
    pegs: object,
    seed: object,
    difficulty: object,
    unique: object,
    max_size: object,
    hints: object,
) -> Plan:
    size = ANY_SIZE if max_size is None else read_size(max_size, "max_size")
    brief = checked_brief(on, lattice, difficulty, size)._replace(unique=bool(unique))
    if pegs is None:
        span: Sequence[int] = [n for n in USUAL_PEGS if n in brief.possible_pegs] or brief.possible_pegs[-1:]
    else:
        span = read_span(pegs, "pegs")
    for end in span[0], span[-1]:
        checked_pegs(brief, end, is_rated=True)
    return Plan(brief, span, whole_number(count, "count", 1, MOST_LEVELS), checked_seed(seed), bool(hints))


def pack(plan: Plan, team: Team) -> Pack:
    maker, seed = _Maker(plan, team.budget), plan.seed
    limit: Limit | None = None
    try:
        while jobs := maker.next_round():
            team.side_by_side([partial(maker.design, job) for job in jobs])
            maker.accept()
    except LimitReached as error:
        limit = error.limit
    except KeyboardInterrupt:
        limit = "interrupt"
    maker.accept()
    made = sorted(maker.made, key=lambda each: (-each.level.chance, len(each.level.puzzle.pegs)))
    levels = tuple(PackLevel(*each.level, each.hints, seed, number) for number, each in enumerate(made, 1))
    shortfall = maker.shortfall(limit)
    for warning in filter(None, [maker.fallback(), shortfall or maker.unevenness()]):
        warnings.warn(warning, PuzzleWarning, stacklevel=3)
    return Pack(levels, seed, team.budget.stats(limit), shortfall)


def _spread(pegs: Sequence[int], count: int) -> Counter[int]:
    """Evenly, and from end to end."""
    if 1 < count < len(pegs):
        return Counter(pegs[round(i * (len(pegs) - 1) / (count - 1))] for i in range(count))
    return Counter(pegs[i * len(pegs) // count] for i in range(count))


class _Maker:
    def __init__(self, plan: Plan, budget: Budget) -> None:
        brief, pegs, count, self._seed, self._hints = plan
        self._brief, self._count, self._budget = brief, count, budget
        self.made: list[Made] = []
        self._briefs = {n: brief._replace(pegs=n).with_fallback() for n in pegs}  # until each is given up
        self._wanted, self._have, self._serials = _spread(pegs, count), Counter[int](), Counter[int]()
        self._seen: set[Puzzle] = set()
        self._given_up_at: dict[int, int] = {}  # for some pegs, the serial number of a job of this round
        self._found: dict[Job, Made | None] = {}  # in this round. None if the job gave up

    def next_round(self) -> list[Job]:
        """The levels that some number of pegs cannot give go to the others."""
        live = [pegs for pegs, briefs in self._briefs.items() if briefs]
        for spent in self._briefs.keys() - live:
            self._wanted[spent] = self._have[spent]
        for _ in range(self._count - self._wanted.total() if live else 0):
            self._wanted[min(live, key=self._wanted.__getitem__)] += 1
        missing = self._wanted - self._have
        jobs = sorted((self._serials[pegs] + i, pegs) for pegs in missing for i in range(missing[pegs]))
        self._serials += missing
        return jobs

    def design(self, job: Job, team: Team) -> None:
        serial, pegs = job
        if serial > self._given_up_at.get(pegs, serial):
            return
        self._budget.activity = f"level {len(self.made) + len(self._found) + 1:,} of {self._count:,}"
        made = self._first_new(tries(self._briefs[pegs][0], Dice(self._seed, pegs, serial), team.budget))
        if made is None:
            self._given_up_at[pegs] = serial
        elif self._hints:
            made = made._replace(hints=winning_positions(made.level.puzzle, team.budget))
        self._found[job] = made

    def _first_new(self, every_try: Iterable[Iterable[Designed]]) -> Made | None:
        """The same *pattern* of pegs in another place makes much the same level, and is a last resort."""
        resort, patience = None, PATIENCE
        for levels in every_try:
            for level in levels:
                puzzle, pegs = level.puzzle.canonical(), level.puzzle.pegs
                if puzzle not in self._seen:
                    pattern = Puzzle(Board(tuple(sorted(pegs)), puzzle.lattice), pegs, None).canonical()
                    if pattern not in self._seen:
                        return Made(level, None, (puzzle, pattern))
                    resort = resort or Made(level, None, (puzzle,))
            if resort and not (patience := patience - 1):
                break
        return resort

    def accept(self) -> None:
        """In order. Once a job has given up, later ones for its pegs do not count: they may not have run."""
        spent = set()
        for (_, pegs), made in sorted(self._found.items()):
            if pegs in spent:
                continue
            if made is None:
                spent.add(pegs)
                del self._briefs[pegs][0]
            elif self._seen.isdisjoint(made.forms):
                self._seen.update(made.forms)
                self.made.append(made)
                self._have[pegs] += 1
        self._found, self._given_up_at = {}, {}

    def fallback(self) -> str | None:
        goal = self._brief.on and self._brief.on.goal
        changed = {len(made.level.puzzle.pegs) for made in self.made if made.level.puzzle.goal != goal}
        return self._brief.fallback_warning(_in_words(changed)) if changed else None

    def unevenness(self) -> str | None:
        spent = [pegs for pegs, briefs in self._briefs.items() if not briefs]
        if not spent:
            return None
        scarce = f"{self._brief.kind}s with {_in_words(spent)} pegs"
        return f"found too few {scarce}, so the pack has more with other numbers"

    def shortfall(self, limit: Limit | None) -> str | None:
        if len(self.made) == self._count:
            return None
        made = f"made {len(self.made):,} of {self._count:,} levels"
        if limit == "interrupt":
            return f"{made} before the interruption"
        if limit:
            return f"{made} before the {limit} limit was reached: raise it, or ask for fewer pegs"
        relaxations = self._brief._replace(pegs=min(self._briefs)).relaxations()
        return f"{made}, and found no further {self._brief.kind}: {relaxations}"


def _in_words(pegs: Iterable[int]) -> str:
    return listed(list(map(str, sorted(pegs))))
