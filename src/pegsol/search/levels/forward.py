"""Plays forward from the start, a level at a time, and recovers a game's jumps from the levels."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import repeat
from typing import Literal

from pegsol._core import MAX_TOTAL
from pegsol.model import Jump, Jumps, OutOfMemory
from pegsol.search.encoding import Encoding, Problem
from pegsol.search.levels.engine import VAST, Engine
from pegsol.search.levels.level import MOST_BRANCHING, Bounds, Level, LevelStep
from pegsol.search.proving import finest_within

WonAndLive = tuple[Level, Level]  # the positions at one depth: those that have just won, and the *live* ones

Kind = Literal["jump", "move"]


def levels_from(
    engine: Engine,
    level: Level,
    name: str,
    steps: Iterable[LevelStep],
    *,
    drop: bool = False,
    doing: str = "",
) -> Iterator[Level]:
    """Yields `level`, and then the level after each step, up to the first that is empty.

    The new levels are called NAME-1, NAME-2 and so on. With `drop`, a level is freed once the next is made.
    Progress reports begin with the words `doing`.
    """
    yield level
    for made, step in enumerate(steps, 1):
        engine.budget.activity = f"{doing}level {made}, from {len(level):,} positions"
        source, level = level, engine.step(f"{name}-{made}", level, step)
        if drop:
            engine.store.drop(source)
        yield level
        if not len(level):
            return


def play_forward(
    problem: Problem, engine: Engine, step: LevelStep, name: str, paths: int = 0
) -> Iterator[WonAndLive]:
    """The stage at each depth, while any position is live. It serves problems that cannot be reversed.

    Some positions that can never win are left out. If the goals are listed, every position at the last depth
    counts as won, and the caller picks the goals out.
    """
    (start,) = problem.starts
    first, nothing = engine.seed([start], paths), engine.seed([])
    is_won = problem.goals[0] & ~start == 0 if problem.partial else problem.length == 0
    if is_won:
        yield first, nothing
    elif problem.partial or step.kind == "move":  # a game can end at any depth
        winning, going_on = (step._replace(bounds=bounds) for bounds in _goal_bounds(problem))
        won = nothing
        for made, live in enumerate(levels_from(engine, first, name, repeat(going_on)), 1):
            yield won, live
            if len(live):
                won = engine.step(f"{name}-won-{made}", live, winning)
    else:
        sizes: list[int] = []
        for level in levels_from(engine, first, name, _pruned_steps(problem, engine, step, sizes)):
            yield (level, nothing) if len(sizes) == problem.length else (nothing, level)
            sizes.append(len(level))


def _pruned_steps(problem: Problem, engine: Engine, step: LevelStep, sizes: list[int]) -> Iterator[LevelStep]:
    """One step for each jump. The caller adds to the level `sizes`, and once a sweep pays, it prunes."""
    winning = None
    for _ in range(problem.length):
        winning = winning or engine.sweep_back(problem, sizes)
        yield step._replace(among=winning)


def _goal_bounds(problem: Problem) -> tuple[Bounds, Bounds]:
    """Bounds that pass the won positions, and bounds that pass the live ones.

    A position has won if it weighs `enough`. For a partial goal, each peg of the goal weighs 1. For a goal of
    few enough pegs, every peg weighs -1.
    """
    encoding = problem.encoding
    masks = encoding.mask.values()
    if problem.partial:
        (goal,) = problem.goals
        weights = [int(mask & goal > 0) for mask in masks]
        enough = goal.bit_count()
        pagodas = finest_within(encoding.board, encoding.decode(goal), MAX_TOTAL // len(masks))
    else:
        weights = [-1] * len(masks)
        enough = problem.length - (problem.starts[0] & encoding.layout.full).bit_count()
        pagodas = []
    goal_weights = [sum(w * in_goal for w, in_goal in zip(each, weights, strict=True)) for each in pagodas]
    live = Bounds((), [[-weight for weight in weights], *pagodas], [1 - enough, *goal_weights])
    return Bounds((), [weights], [enough]), live


def win_chance(engine: Engine, problem: Problem, winning: Sequence[Level] = ()) -> tuple[float, int]:
    """The chance that random play wins, and the keys that it took. Given `winning` levels, it stays in them.

    Chances are path counts in fixed point, where the order of additions cannot matter. No game is rarer
    than one in (lines ** jumps), and 96 more bits make the rounding errors negligible.
    """
    one = 1 << (problem.length + 1) * len(problem.encoding.board.lines).bit_length() + 96
    step = LevelStep("shared jump", count_paths=True)
    if not problem.is_reversible:
        stages = list(play_forward(problem, engine, step, "chance", one))
        return sum(won.statistics.total for won, _ in stages) / one, sum(len(live) for _, live in stages)
    allowed: Sequence[Level | None] = winning or [*[None] * problem.length, engine.seed(problem.goals)]
    steps = (step._replace(within=within) for within in allowed[1:])
    start = engine.seed(problem.starts, one)
    levels = list(levels_from(engine, start, "chance", steps, drop=True, doing="playing at random, "))
    return levels[-1].statistics.total / one, sum(map(len, levels[1:]))


def trace(
    engine: Engine, start: int, before: Sequence[Level], key: int, after: Sequence[Level], kind: Kind
) -> Jumps:
    """A game from the start through the levels `before`, the key, and the levels `after`."""
    moves = _Moves(engine.encoding).between

    def neighbour(key: int, level: Level, backward: bool) -> int:
        """The least key of the level that is one step from `key`."""
        seed = engine.seed([key])
        with suppress(OutOfMemory):
            step = engine.probed(seed, LevelStep(kind, backward, within=level), MOST_BRANCHING + len(level))
            if step.branching < VAST:
                return min(engine.scratch_step(seed, step).rows(engine.budget))[0]
        # The key's moves are too many to list, so try each key of the level. A move fills at most one hole.
        images = engine.group.images(key)
        pairs = ((other, image) for other, _ in level.rows(engine.budget) for image in images)
        ways = ((other, other, image) if backward else (other, image, other) for other, image in pairs)
        likely = [(other, pegs, later) for other, pegs, later in ways if (later & ~pegs).bit_count() <= 1]
        for other, pegs, later in sorted(likely):
            engine.budget.check()
            if any(moves(pegs, later)):
                return other
        raise RuntimeError("pegsol has a bug: a position of a level has no parent")

    keys = [key]
    for level in reversed(before):
        keys.insert(0, neighbour(keys[0], level, backward=True))
    for level in after:
        keys.append(neighbour(keys[-1], level, backward=False))
    # The game passes through some image of each key.
    pegs = start
    jumps: Jumps = ()
    for key in keys[1:]:
        pegs, move = next((image, m) for image in engine.group.images(key) for m in moves(pegs, image))
        jumps += move
    return jumps


class _Moves:
    """Finds the moves between two positions without listing all moves. Holes are masks here."""

    def __init__(self, encoding: Encoding) -> None:
        self._from: dict[int, list[tuple[Jump, int, int]]] = {mask: [] for mask in encoding.mask.values()}
        for jump, source, over, target in encoding.jumps:
            self._from[source].append((jump, over, target))
        self._prey: dict[int, int] = {}  # for each hole, the holes that its peg could ever jump over
        self._range: dict[int, int] = {}  # for each hole, the holes that its peg could ever stand in
        for holes in set(encoding.board.ranges.values()):
            reach = list(map(encoding.mask.__getitem__, holes))
            prey = sum({over for source in reach for _, over, _ in self._from[source]})
            self._prey |= dict.fromkeys(reach, prey)
            self._range |= dict.fromkeys(reach, sum(reach))

    def between(self, pegs: int, after: int) -> Iterator[Jumps]:
        """The moves that turn the position `pegs` into `after`."""
        landed, gone = after & ~pegs, pegs & ~after  # if no peg landed, the move ended where a peg had been
        if landed.bit_count() > 1:
            return
        for source in filter((gone if landed else pegs).__and__, self._from):
            if not gone & ~source & ~self._prey[source]:
                yield from self._going_on(source, pegs, after, 0 if landed else self._range[source])

    def _going_on(self, source: int, pegs: int, after: int, ends: int) -> Iterator[Jumps]:
        """The ways for the peg in `source` to finish the move. It takes only pegs that `after` lacks.

        The exception is on a board of lines, where a move can take a peg and later end in that peg's hole.
        `ends` has the holes where that may still happen.
        """
        for jump, over, target in self._from[source]:
            if pegs & over & (~after | ends) and not pegs & target:
                child = pegs ^ source ^ over ^ target
                if child == after:
                    yield (jump,)
                else:
                    for rest in self._going_on(target, child, after, 0 if over & after else ends):
                        yield jump, *rest
