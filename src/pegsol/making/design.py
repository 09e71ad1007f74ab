"""Puzzles by design: ever wider tries, in which a `Judge` steers backward play towards the brief.

A *try* is a game played backwards, where a judge keeps a few positions at each step.

To *rate* a position is to ask the game graph for the chance that random play wins, and whether its solution
is unique, apart from the order of its jumps. A child is one jump nearer the goal. A chance is the mean of the
children's chances, so an easy position has an easy child. Likewise, every winning child of a position with a
unique solution has a unique solution. So each step can reject positions that are too hard, or not unique.

Rating is slow where game graphs are vast. So a *blind* try rates only its last step. Until then it keeps the
positions that leave a player the fewest choices, which tend to be easy and to have small graphs.

Backward play would almost never end on a symmetric position. So for such a brief, the judge is handed shapes.
Few joined shapes are easy, since pegs that touch give a player many choices. So a try may also *spread* a
small shape, by taking back jumps on both sides alike.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, islice, product
from typing import NamedTuple

from pegsol._core import Beam, Budget, GameGraph
from pegsol.making.backward import BackwardPlay
from pegsol.making.boards import Shapes, compact_board, symmetric_board
from pegsol.making.brief import Brief, difficulty_of
from pegsol.making.dice import Dice
from pegsol.model import ANYWHERE, Board, Hole, Jumps, Position, Puzzle, confirmed, lattice_maps, turned
from pegsol.runtime.limits import NEVER
from pegsol.search.encoding import encoding_for, group_of_board_and_goal, problem_of

# A try's *width* is how many rated positions it keeps at each step. These limits bound its time and memory.
RATED_PER_WIDTH = 12  # positions rated in one step
GRAPH_PER_WIDTH = 1 << 19  # positions in the game graph
LARGEST_GRAPH = 1 << 23  # the same, at any width
BLIND_PER_WIDTH = 16  # positions kept in a step that rates none
WIDEST_BLIND = 1024  # the same, at any width
SHAPES_PER_TRY = 32  # symmetric starts
SMALL_SHAPES = range(4, 8)  # pegs, in a shape that is to be spread
SPREAD_FROM = {"easy": 1, "medium": 8, "hard": 32, None: 32}  # the width from which tries spread their shapes
BEAM_WIDTH = 64
CHECK_EVERY = 256  # positions, between two checks of the limits
# A try ranks positions by their odds, each doubled a random number of times that is below this one.
# Without that noise, every seed would lead to the same few puzzles.
NOISE = 8
MOST_AREA = 116  # of a made-up board. Whole rows may add a few holes, and the limit is 128

TRIES = list(product([1, 2, 4, 8, 16, 32, 64], [False, True]))  # each try's width, and whether it is blind
LAST_TRY = 4096, False  # only on the user's board. It is often wide enough to see every position
# Effort counts work and not seconds, so that a seed gives up at the same point on every machine.
MOST_EFFORT = 16_000_000  # for one new puzzle, where a position of a game graph costs 1
PREFERRED_SHARE = 4  # a brief that is only a preference gets this many times less
TRY_EFFORT = 50_000  # the cost of setting up a try
PARENT_EFFORT = 40  # the cost of each position that a try gets by taking a jump back

Pattern = tuple[Hole, ...]


class Designed(NamedTuple):
    puzzle: Puzzle
    solution: Jumps  # with the fewest moves
    chance: float


def pattern_of(pegs: Position, lattice: str) -> Pattern:
    return min(tuple(sorted(image)) for image in turned(tuple(pegs), lattice_maps(lattice)))


def graph_for(setting: Puzzle, budget: Budget) -> GameGraph:
    encoding = encoding_for(setting)
    return GameGraph(encoding.layout, encoding.encode(setting.goal.holes), budget)


class Judge:
    def __init__(self, brief: Brief, play: BackwardPlay, width: int, dice: Dice, budget: Budget) -> None:
        self._brief, self._play, self.width, self._dice, self._budget = brief, play, width, dice, budget
        self.graph = graph_for(play.setting, budget)
        self.chances: dict[int, float] = {}  # of the positions that passed the latest rating
        self.effort = 0
        self.graph_is_full = False
        self.has_dropped = False  # while False, the try has kept every position that could lead to a puzzle

    def run(self, is_blind: bool = False, stop_at_drop: bool = False) -> list[int]:
        """The positions kept at the last step, which have the brief's pegs. Some may be too easy."""
        steps = self._brief.pegs - self._play.setting.goal.pegs_left
        images = group_of_board_and_goal(self._play.setting).images
        most_kept = min(BLIND_PER_WIDTH * self.width, WIDEST_BLIND) if is_blind else self.width
        level = self._cut(self._dice.shuffled(self._play.goals), most_kept)
        odds: dict[int, int] = {}  # against random play making exactly the jumps that were taken back
        wants_easier = is_blind
        for step in range(1, steps + 1):
            if stop_at_drop and self.has_dropped:
                return []
            child_of = self._play.parents(self._in_time(level))
            self.effort += PARENT_EFFORT * len(child_of)
            # The candidates are the parents in a random order, with one of each set of mirror images.
            parents = self._dice.shuffled(self._in_time(child_of))
            candidates = list({min(images(each)): each for each in self._in_time(parents)}.values())
            choices = self.graph.choices
            odds = {each: odds.get(child_of[each], 1) * choices(each) for each in self._in_time(candidates)}
            if wants_easier:  # short odds promise a high chance, and cost no rating
                noisy = {each: odds[each] << self._dice.below(NOISE) for each in self._in_time(candidates)}
                candidates.sort(key=noisy.__getitem__)
            if is_blind and step < steps:
                level = self._cut(candidates, most_kept)
                continue
            # The *course* is the range of chances to aim at now, if each jump adds an equal difficulty.
            low, high = (bound ** (step / steps) for bound in self._brief.chances)
            level = self._nearest(candidates, 0 if wants_easier else low, high)
            wants_easier = max(self.chances.values(), default=1) < low  # even the easiest is too hard
        return level

    def run_on_shapes(self, is_new: Callable[[Position], bool]) -> list[int]:
        """As `run`, for symmetric starts."""
        brief, setting, dice, self.has_dropped = self._brief, self._play.setting, self._dice, True
        spreads = self.width >= SPREAD_FROM[brief.difficulty]
        shapes, pegs, level = Shapes(setting.board, dice, is_loose=spreads), brief.pegs, list[int]()
        if spreads:
            pegs = dice.choose([n for n in SMALL_SHAPES if n <= pegs and n % 2 == pegs % 2] or [pegs])
        for shape in dict.fromkeys(shapes.starts(pegs, SHAPES_PER_TRY, must_balance=not brief.setting)):
            self._budget.check()
            # Rating a lost start is slow, so a narrow beam must win it first.
            problem = problem_of(setting._replace(pegs=shape))
            if problem and Beam(problem, self._budget, is_narrow=True).run(BEAM_WIDTH)[0] == "solved":
                level += problem.starts
        for _ in range(pegs, brief.pegs, 2):
            parents = dice.shuffled(self._play.twin_parents(level, shapes.mirror))
            self.effort += PARENT_EFFORT * len(parents)
            level = sorted(parents, key=self.graph.choices)[:SHAPES_PER_TRY]
        for start in level:
            is_rated = is_new(self._play.puzzle(start).pegs) and self._nearest([start], 0, 1)
            if is_rated and self.design(start, is_new):
                return [start]
        return []

    def design(self, start: int, is_new: Callable[[Position], bool]) -> Designed | None:
        """The puzzle for a start of the latest rating, if it is new and has the brief's difficulty."""
        self._budget.check()
        puzzle, chance = self._play.puzzle(start), self.chances[start]
        low, high = self._brief.chances
        if not (low <= chance < high and is_new(puzzle.pegs)):
            return None
        if self._brief.difficulty and difficulty_of(puzzle, chance) != self._brief.difficulty:
            return None
        return Designed(puzzle, confirmed(puzzle, puzzle.board.jumps_at(self.graph.shortest(start))), chance)

    def _nearest(self, candidates: list[int], low: float, high: float) -> list[int]:
        """Rates candidates in order until `width` are on the course. Keeps the `width` nearest to it."""
        self.chances = chances = {}
        on_course = 0
        for position in self._in_time(self._cut(candidates, RATED_PER_WIDTH * self.width)):
            rating = self.graph.rate(position, min(GRAPH_PER_WIDTH * self.width, LARGEST_GRAPH))
            if rating is None:
                self.graph_is_full = self.has_dropped = True
                break
            chance, is_unique = rating
            if chance < self._brief.chances[0] or (self._brief.unique and not is_unique):
                continue  # not a drop: as the head of this file shows, no puzzle needs such a position
            chances[position] = chance
            if low <= chance <= high:
                on_course += 1
            if on_course == self.width:
                self.has_dropped = True
                break
        ranked = sorted(chances, key=lambda each: max(1, chances[each] / high, low / chances[each]))
        return self._cut(ranked, self.width)

    def _in_time(self, positions: Iterable[int]) -> Iterator[int]:
        """Checks the limits along the way, since a wide step may have a million positions."""
        for place, position in enumerate(positions):
            if place % CHECK_EVERY == 0:
                self._budget.check()
            yield position

    def _cut(self, positions: list[int], most: int) -> list[int]:
        """Keeps the first `most` positions, and notes whether that dropped any."""
        self.has_dropped |= len(positions) > most
        return positions[:most]


def designs(
    brief: Brief, is_new: Callable[[Position], bool], dice: Dice, budget: Budget
) -> Iterator[Designed]:
    """Yields puzzles whose pegs pass `is_new`, until a whole series of tries finds none."""
    while True:
        for judge, starts in _tries(brief, is_new, dice, budget):
            found = filter(None, (judge.design(start, is_new) for start in dice.shuffled(starts)))
            if first := next(found, None):
                yield first
                if brief.setting:  # or else the next puzzle gets another made-up board
                    yield from islice(found, judge.width // 8)  # a wide try is dear, and its puzzles vary
                break
        else:
            return


def _tries(
    brief: Brief, is_new: Callable[[Position], bool], dice: Dice, budget: Budget
) -> Iterator[tuple[Judge, list[int]]]:
    """Yields each try's judge and starts, until the effort is spent or every puzzle was seen."""
    given = brief.setting and BackwardPlay(brief.setting)
    effort = MOST_EFFORT // (PREFERRED_SHARE if brief.is_preference else 1)
    graphs_are_vast = False
    for width, is_blind in [*TRIES, LAST_TRY] if given and not brief.symmetric else cycle(TRIES):
        # Easy puzzles have small game graphs, and need no blind tries. Vast graphs allow only blind ones.
        is_useless = brief.difficulty == "easy" if is_blind else graphs_are_vast
        if is_useless and not brief.symmetric:
            continue
        if not (setting := brief.setting or made_up_setting(brief, dice)):
            return
        judge = Judge(brief, given or BackwardPlay(setting), width, dice, budget)
        yield judge, judge.run_on_shapes(is_new) if brief.symmetric else judge.run(is_blind)
        effort -= TRY_EFFORT + judge.effort + judge.graph.positions
        graphs_are_vast |= judge.graph_is_full
        if effort < 0 or (given and not judge.has_dropped):
            return


def are_few(brief: Brief, most: int, budget: Budget) -> bool:
    """Whether a quick try shows that the brief's board has no more than `most` such puzzles."""
    assert brief.setting
    judge = Judge(brief, BackwardPlay(brief.setting), 4 * most, Dice(0), budget)
    starts = judge.run(stop_at_drop=True)
    return not judge.has_dropped and sum(bool(judge.design(each, bool)) for each in starts) <= most


def made_up_setting(brief: Brief, dice: Dice) -> Puzzle | None:
    """Pegs that lie far apart leave a player few choices, so an easy puzzle gets a larger board."""
    board: Board | None
    if brief.symmetric:
        board = symmetric_board(brief.lattice, brief.pegs, brief.size, dice)
    else:
        area = (3 if brief.difficulty == "easy" else 2) * brief.pegs + 4 + dice.below(brief.pegs // 2 + 3)
        board = compact_board(brief.lattice, brief.pegs, min(area, MOST_AREA), brief.size, dice)
    return Puzzle(board, frozenset(), ANYWHERE) if board else None


def hints_of(puzzle: Puzzle, budget: Budget) -> tuple[int, ...]:
    """The positions on any of the puzzle's solutions, sorted, with bit i for hole i."""
    import numpy as np

    encoding, graph = encoding_for(puzzle), graph_for(puzzle, budget)
    graph.rate(encoding.encode(puzzle.pegs), NEVER)
    words = np.frombuffer(b"".join([pegs.to_bytes(16, "little") for pegs in graph.winning()]), np.uint64)
    rows = np.packbits(encoding.unpacked(words.reshape(-1, 2)), axis=1, bitorder="little")
    return tuple(sorted(int.from_bytes(row.tobytes(), "little") for row in rows))
