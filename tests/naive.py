"""The rules and the obvious searches, sharing no code with pegsol. The tests' yardstick."""

from collections import Counter
from functools import cache

KEPT = "the kept peg"
STEPS = {
    "square": [(0, 1), (1, 0)],
    "triangular": [(0, 1), (1, 0), (1, 1)],
    "diagonal": [(0, 1), (1, 0), (1, 1), (1, -1)],
}
OTHER_STEPS = {"mirrored-triangular": [(0, 1), (1, 0), (1, -1)], "hoppers": [(0, 2), (2, 0), (1, 1), (1, -1)]}


def lines(holes, lattice):
    """Every (source, over, target) on the board."""
    every = [
        ((r, c), (r + s * dr, c + s * dc), (r + 2 * s * dr, c + 2 * s * dc))
        for r, c in holes
        for dr, dc in (STEPS | OTHER_STEPS)[lattice]
        for s in (1, -1)
    ]
    return [line for line in every if set(line) <= set(holes)]


class Game:
    def __init__(self, puzzle):
        self.start, self.goal = puzzle.pegs, puzzle.goal.holes or None
        self.lines_from = {hole: [] for hole in puzzle.holes}
        for line in lines(puzzle.holes, puzzle.lattice):
            self.lines_from[line[0]].append(line)
        for name in ("wins", "solutions", "games", "chance", "moves", "ways"):
            setattr(self, name, cache(getattr(self, name)))

    def is_goal(self, pegs):
        return len(pegs) == 1 if self.goal is None else pegs == self.goal

    def children(self, pegs):
        for source in pegs:
            for line in self.lines_from[source]:
                if line[1] in pegs and line[2] not in pegs:
                    yield line, pegs ^ set(line)

    def wins(self, pegs):
        return self.is_goal(pegs) or any(self.wins(child) for _, child in self.children(pegs))

    def solutions(self, pegs):
        return 1 if self.is_goal(pegs) else sum(self.solutions(child) for _, child in self.children(pegs))

    def after(self, jumps):
        """The pegs that the jumps leave. An illegal one raises KeyError."""
        pegs = self.start
        for jump in jumps:
            pegs = dict(self.children(pegs))[jump.source, jump.over, jump.target]
        return pegs

    def status(self):
        return "solved" if self.wins(self.start) else "impossible"

    def levels(self):
        """The reachable positions, for each number of jumps."""
        levels = [{self.start}]
        while below := {child for pegs in levels[-1] for _, child in self.children(pegs)}:
            levels.append(below)
        return levels

    def winning_levels(self):
        """Of the reachable positions, those from which the goal can still be reached."""
        return [set(filter(self.wins, level)) for level in self.levels()]

    def games(self, pegs):
        return sum(self.games(child) for _, child in self.children(pegs)) or 1

    def chance(self, pegs):
        children = [child for _, child in self.children(pegs)]
        return 1 if self.is_goal(pegs) else sum(map(self.chance, children)) / max(1, len(children))

    def moves(self, pegs, landed=None):
        """The fewest moves to the goal, or infinity."""
        ways = ((line[0] != landed) + self.moves(child, line[2]) for line, child in self.children(pegs))
        return 0 if self.is_goal(pegs) else min(ways, default=float("inf"))

    def ways(self, pegs):
        """The solutions apart from their order: each as its jumps, sorted."""
        later = ((line, way) for line, child in self.children(pegs) for way in self.ways(child))
        return {()} if self.is_goal(pegs) else {tuple(sorted((line, *way))) for line, way in later}


class Variant(Game):
    """A game on any lines, each jumped both ways. A goal is a function of the pegs.

    The kept peg is in a position twice: as its hole, and as (KEPT, its hole).
    """

    def __init__(self, holes, lines, pegs, is_met, keep=None):
        self.start, self.holes, self.is_met = frozenset(pegs), frozenset(holes), is_met
        self.start |= set() if keep is None else {(KEPT, keep)}
        self.lines = {way for line in lines for way in (tuple(line), tuple(line)[::-1])}
        for name in ("wins", "solutions", "games", "chance", "moves", "children"):
            setattr(self, name, cache(getattr(self, name)))

    def is_goal(self, pegs):
        return self.is_met(pegs & self.holes)

    def children(self, pegs):
        return [
            ((a, b, c), pegs ^ {a, b, c} ^ ({(KEPT, a), (KEPT, c)} if (KEPT, a) in pegs else set()))
            for a, b, c in self.lines
            if a in pegs and b in pegs and c not in pegs and (KEPT, b) not in pegs
        ]

    def winning_levels(self):
        """The positions on some solution. A game ends at its goal."""
        levels = [{self.start}]
        for _ in self.levels()[1:]:
            live = (pegs for pegs in levels[-1] if not self.is_goal(pegs))
            levels.append({child for pegs in live for _, child in self.children(pegs)})
        return [set(filter(self.wins, level)) for level in levels]

    def games_by_pegs_left(self):
        paths, ended = {self.start: 1}, Counter()
        while paths:
            paths, before = Counter(), paths
            for pegs, count in before.items():
                ended[len(pegs)] += 0 if self.children(pegs) else count
                for _, child in self.children(pegs):
                    paths[child] += count
        return dict(+ended)


def last_level(puzzle):
    """The positions with the fewest pegs that can be reached. NumPy lets this take a million positions."""
    import numpy as np

    bit = {hole: 1 << i for i, hole in enumerate(puzzle.holes)}
    masks = [(bit[a] | bit[b], bit[a] | bit[b] | bit[c]) for a, b, c in lines(puzzle.holes, puzzle.lattice)]
    below = np.array([sum(bit[hole] for hole in puzzle.pegs)], np.uint64)
    while len(below):
        level = below
        below = np.sort(
            np.concatenate([level[level & line == pegs] ^ line for pegs, line in np.uint64(masks)])
        )
        below = below[np.diff(below, prepend=np.uint64(0)) != 0]
    return [{hole for hole in bit if pegs & bit[hole]} for pegs in level.tolist()]
