"""Puzzles by design: ever wider tries, in which a `Judge` steers backward play towards the brief."""

from collections.abc import Iterator
from itertools import chain, cycle, product
from typing import NamedTuple

from pegsol._core import Budget
from pegsol.making.backward_play import BackwardPlay
from pegsol.making.boards import compact_board
from pegsol.making.brief import Brief
from pegsol.making.dice import Dice
from pegsol.making.judge import Judge
from pegsol.making.symmetric import symmetric_board
from pegsol.model import ANYWHERE, Board, Jumps, Puzzle, confirmed

TRIES = list(product([1, 2, 4, 8, 16, 32, 64], [False, True]))  # each try's width, and whether it is blind
LAST_TRY = 4096, False  # only on the user's board. It is often wide enough to see every position
QUICK_WIDTH = 256  # of the try that `count_easy_enough` makes
TRIAL_SEEDS = 12
# Effort counts work and not seconds, so that a seed gives up at the same point on every machine.
MOST_EFFORT = 16_000_000  # where a position of a game graph costs 1
TRY_EFFORT = 50_000  # the cost of setting up a try
PARENT_EFFORT = 40  # the cost of each position that a try gets by taking a jump back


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
