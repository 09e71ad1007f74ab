"""Puzzles by luck: plays random games backwards, and keeps the puzzles that have the right difficulty."""

from collections.abc import Callable, Iterator

from pegsol._core import Budget
from pegsol.making.backward import BackwardPlay
from pegsol.making.boards import Game, grow_board
from pegsol.making.brief import Brief
from pegsol.making.design import count_easy_enough, graph_for
from pegsol.making.dice import Dice
from pegsol.model import Jumps, Puzzle, confirmed
from pegsol.runtime.team import Team
from pegsol.search.encoding import problem_of
from pegsol.search.levels.engine import engine_for
from pegsol.search.levels.forward import win_chance

# Luck gives up at either limit. Both count from the last new puzzle. Lower limits would lose released seeds.
MOST_GAMES = 3000
MOST_EFFORT = 30_000_000  # in rough steps of work, which are the same on every machine
DOUBT_AFTER = 100  # games with no puzzle at all, after which a proof that there is none is worth its time
WIDEST = 256  # positions kept at each step. The width starts at 1, and doubles whenever a game gets stuck
LARGEST_GRAPH = 1 << 20  # positions. A puzzle that reaches more is rated by a breadth-first search
GRAPH_BYTES = 256  # the most that a game graph takes for each position


def lucky(
    brief: Brief, is_new: Callable[[Puzzle], bool], dice: Dice, budget: Budget
) -> Iterator[tuple[Puzzle, float | None]]:
    """Yields new puzzles until luck gives up, each with its chance if the brief has a difficulty."""
    play, pegs = brief.setting and BackwardPlay(brief.setting), brief.pegs
    width = 1
    games = effort = 0
    has_found = False
    while games < MOST_GAMES and effort <= MOST_EFFORT:
        if games == DOUBT_AFTER and not has_found and count_easy_enough(brief, budget) == 0:
            return
        budget.check()
        found = _game(play, pegs, width, dice, budget) if play else grow_board(brief.lattice, pegs, dice)
        games += 1
        effort += width * pegs * len(play.setting.board.jumps) // 2 if play else 500 * pegs
        if found is None:
            width = min(2 * width, WIDEST)
            continue
        puzzle, solution = found
        chance, positions = _rated(puzzle, budget) if brief.difficulty else (None, 0)
        if chance is not None and not brief.allows(chance):
            effort += 2 * positions + 5000
        elif is_new(puzzle):
            confirmed(puzzle, solution)
            games = effort = 0
            has_found = True
            yield puzzle, chance


def _game(play: BackwardPlay, pegs: int, width: int, dice: Dice, budget: Budget) -> Game | None:
    """None if it gets stuck. At width 1 it plays at random, and otherwise it favours positions with room."""
    goal = play.setting.goal
    goals = [dice.choose(play.goals) for _ in range(width)] if goal.is_anywhere else play.goals
    level: dict[int, Jumps] = dict.fromkeys(goals, ())  # each position, with its solution
    for _ in range(pegs - goal.pegs_left):
        budget.check()
        parents = play.parents(level)
        if width == 1:
            order = dice.shuffled(parents)
        else:
            order = sorted(parents, key=lambda parent: dice.below(3) - play.room(parent))
        level = {each: (play.jump(each, parents[each]), *level[parents[each]]) for each in order[:width]}
    if not level:
        return None
    start = dice.choose(list(level))
    return play.puzzle(start), level[start]


def _rated(puzzle: Puzzle, budget: Budget) -> tuple[float, int]:
    """The chance, and at most the number of positions that the puzzle reaches, up to symmetry.

    A game graph is far quicker on a small puzzle. But it holds every position, and not just two levels.
    """
    problem, graph = problem_of(puzzle), graph_for(puzzle, budget)
    assert problem
    if rating := graph.rate(problem.starts[0], min(LARGEST_GRAPH, budget.memory_left // GRAPH_BYTES)):
        return rating[0], (graph.positions - 1) // len(puzzle.symmetries())
    del graph  # to give its memory back
    with engine_for(puzzle, Team(budget)) as engine:
        return win_chance(engine, problem)
