"""Puzzles by design: ever wider tries, in which a `Judge` steers backward play towards the brief.

A *try* is a game played backwards, where a judge keeps a few positions at each step.

To *rate* a position is to ask the game graph for the chance that random play wins, and whether its solution
is unique, apart from the order of its jumps. A child is one jump nearer the goal. A chance is the mean of the
children's chances, so an easy position has an easy child. Likewise, every winning child of a position with a
unique solution has a unique solution. So each step can reject positions that are too hard, or not unique.

Rating is slow where game graphs are vast. So a *blind* try rates only its last step. Until then it keeps the
positions that leave a player the fewest choices, which tend to be easy and to have small graphs.

Backward play would almost never end on a symmetric position. So for such a brief, the judge is handed shapes.
"""

from collections.abc import Iterator
from itertools import chain, cycle, product
from typing import NamedTuple

from pegsol._core import Beam, Budget, GameGraph
from pegsol.making.backward import BackwardPlay
from pegsol.making.boards import Shapes, compact_board, symmetric_board
from pegsol.making.brief import Brief
from pegsol.making.dice import Dice
from pegsol.model import ANYWHERE, Board, Jumps, Puzzle, confirmed
from pegsol.search.encoding import encoding_for, group_of_board_and_goal, problem_of

# A try's *width* is how many rated positions it keeps at each step. These limits bound its time and memory.
RATED_PER_WIDTH = 12  # positions rated in one step
GRAPH_PER_WIDTH = 1 << 19  # positions in the game graph
LARGEST_GRAPH = 1 << 23  # the same, at any width
BLIND_PER_WIDTH = 16  # positions kept in a step that rates none
WIDEST_BLIND = 1024  # the same, at any width
FEWEST_SHAPES = 16  # a try is handed this many symmetric starts, plus its width
SHAPE_COST = 200  # of growing and trying one of those, in parents
BEAM_WIDTH = 64

TRIES = list(product([1, 2, 4, 8, 16, 32, 64], [False, True]))  # each try's width, and whether it is blind
LAST_TRY = 4096, False  # only on the user's board. It is often wide enough to see every position
QUICK_WIDTH = 256  # of the try that `count_easy_enough` makes
TRIAL_SEEDS = 12
# Effort counts work and not seconds, so that a seed gives up at the same point on every machine.
MOST_EFFORT = 16_000_000  # where a position of a game graph costs 1
TRY_EFFORT = 50_000  # the cost of setting up a try
PARENT_EFFORT = 40  # the cost of each position that a try gets by taking a jump back


def graph_for(setting: Puzzle, budget: Budget) -> GameGraph:
    encoding = encoding_for(setting)
    return GameGraph(encoding.layout, encoding.encode(setting.goal.holes), budget)


class Judge:
    def __init__(self, brief: Brief, play: BackwardPlay, width: int, dice: Dice, budget: Budget) -> None:
        self._brief, self._play, self._width, self._dice, self._budget = brief, play, width, dice, budget
        self.graph = graph_for(play.setting, budget)
        self.chances: dict[int, float] = {}  # of the positions that passed the latest rating
        self.parents_seen = 0
        self.graph_is_full = False
        self.has_dropped = False  # while False, the try has kept every position that could lead to a puzzle

    def run(self, *, is_blind: bool = False, stop_at_drop: bool = False) -> list[int]:
        """The positions kept at the last step, which have the brief's pegs. Some may be too easy."""
        steps = self._brief.pegs - self._play.setting.goal.pegs_left
        images = group_of_board_and_goal(self._play.setting).images
        most_kept = min(BLIND_PER_WIDTH * self._width, WIDEST_BLIND) if is_blind else self._width
        level = self._cut(self._dice.shuffled(self._play.goals), most_kept)
        odds: dict[int, int] = {}  # against random play making exactly the jumps that were taken back
        wants_easier = is_blind
        for step in range(1, steps + 1):
            self._budget.check()
            if stop_at_drop and self.has_dropped:
                return []
            child_of = self._play.parents(level)
            self.parents_seen += len(child_of)
            # The candidates are the parents in a random order, with one of each set of mirror images.
            candidates = list({min(images(each)): each for each in self._dice.shuffled(child_of)}.values())
            odds = {each: odds.get(child_of[each], 1) * self.graph.choices(each) for each in candidates}
            if wants_easier:  # short odds promise a high chance, and cost no rating
                candidates.sort(key=odds.__getitem__)
            if is_blind and step < steps:
                level = self._cut(candidates, most_kept)
                continue
            # The *course* is the range of chances to aim at now, if each jump adds an equal difficulty.
            low, high = (bound ** (step / steps) for bound in self._brief.chances)
            level = self._nearest(candidates, 0 if wants_easier else low, high)
            wants_easier = max(self.chances.values(), default=1) < low  # even the easiest is too hard
        return level

    def run_on_shapes(self) -> Iterator[int]:
        """As `run`, for symmetric starts. Rating a lost one is slow, so a narrow beam must win it first."""
        setting, self.has_dropped = self._play.setting, True
        shapes = Shapes(setting.board, self._dice).starts(
            self._brief.pegs, FEWEST_SHAPES + self._width, must_balance=self._brief.setting is None
        )
        for pegs in shapes:
            self.parents_seen += SHAPE_COST
            problem = problem_of(setting._replace(pegs=pegs))
            if problem and Beam(problem, self._budget, is_narrow=True).run(BEAM_WIDTH)[0] == "solved":
                yield from self._nearest([problem.starts[0]], 0, 1)

    def _nearest(self, candidates: list[int], low: float, high: float) -> list[int]:
        """Rates candidates in order until `width` are on the course. Keeps the `width` nearest to it."""
        self.chances = chances = {}
        on_course = 0
        for position in self._cut(candidates, RATED_PER_WIDTH * self._width):
            rating = self.graph.rate(position, min(GRAPH_PER_WIDTH * self._width, LARGEST_GRAPH))
            if rating is None:
                self.graph_is_full = self.has_dropped = True
                break
            chance, is_unique = rating
            if chance < self._brief.chances[0] or (self._brief.unique and not is_unique):
                continue  # not a drop: as the head of this file shows, no puzzle needs such a position
            chances[position] = chance
            if low <= chance <= high:
                on_course += 1
            if on_course == self._width:
                self.has_dropped = True
                break
        ranked = sorted(chances, key=lambda each: max(1, chances[each] / high, low / chances[each]))
        return self._cut(ranked, self._width)

    def _cut(self, positions: list[int], most: int) -> list[int]:
        """Keeps the first `most` positions, and notes whether that dropped any."""
        self.has_dropped |= len(positions) > most
        return positions[:most]


class Designed(NamedTuple):
    puzzle: Puzzle
    solution: Jumps  # with the fewest moves
    chance: float


def tries(brief: Brief, dice: Dice, budget: Budget) -> Iterator[Iterator[Designed]]:
    """Yields each try's puzzles, which may repeat, until the effort is spent or every puzzle was seen."""
    given = brief.setting and BackwardPlay(brief.setting)
    effort = 0
    graphs_are_vast = False
    for width, is_blind in [*TRIES, LAST_TRY] if given and not brief.symmetric else cycle(TRIES):
        # Easy puzzles have small game graphs, and need no blind tries. Vast graphs allow only blind ones.
        if not brief.symmetric and (
            (is_blind and brief.difficulty == "easy") or (graphs_are_vast and not is_blind)
        ):
            continue
        if not (setting := brief.setting or _made_up_setting(brief, dice)):
            return
        play = given or BackwardPlay(setting)
        judge = Judge(brief, play, width, dice, budget)
        found = judge.run_on_shapes() if brief.symmetric else judge.run(is_blind=is_blind)
        designs = (
            _designed(play, judge, start, budget) for start in found if brief.allows(judge.chances[start])
        )
        yield (design for design in designs if brief.suits_greedy_player(design.puzzle))
        effort += TRY_EFFORT + PARENT_EFFORT * judge.parents_seen + judge.graph.positions
        graphs_are_vast |= judge.graph_is_full
        if effort > MOST_EFFORT or (given and not judge.has_dropped):
            return


def count_easy_enough(brief: Brief, budget: Budget) -> int | None:
    """The puzzles on the brief's board that are not too hard for it. None if a quick try cannot see all."""
    if brief.setting is None or brief.chances[0] == 0:  # no puzzle is too hard for such a brief
        return None
    judge = Judge(brief, BackwardPlay(brief.setting), QUICK_WIDTH, Dice(0), budget)
    starts = judge.run(stop_at_drop=True)
    return None if judge.has_dropped else len(starts)


def repeats_itself(brief: Brief, budget: Budget) -> bool:
    """Whether a few other seeds fail to give a new puzzle each. Steering can lead all to the same few."""
    seen = set()
    for seed in range(TRIAL_SEEDS if brief.setting else 0):
        first = next(chain.from_iterable(tries(brief, Dice(seed), budget)), None)
        if first is None or first.puzzle.canonical() in seen:
            return True
        seen.add(first.puzzle.canonical())
    return False


def _designed(play: BackwardPlay, judge: Judge, start: int, budget: Budget) -> Designed:
    budget.check()
    puzzle, jumps = play.puzzle(start), judge.graph.shortest(start)
    return Designed(puzzle, confirmed(puzzle, puzzle.board.jumps_at(jumps)), judge.chances[start])


def _made_up_setting(brief: Brief, dice: Dice) -> Puzzle | None:
    """Pegs that lie far apart leave a player few choices, so an easy puzzle gets a larger board."""
    board: Board | None
    if brief.symmetric:
        board = symmetric_board(brief.lattice, brief.pegs, brief.size, dice)
    else:
        area = (3 if brief.difficulty == "easy" else 2) * brief.pegs + 4 + dice.below(brief.pegs // 2 + 3)
        board = compact_board(brief.lattice, brief.pegs, area, brief.size, dice)
    return Puzzle(board, frozenset(), ANYWHERE) if board else None
