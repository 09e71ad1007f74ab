"""A pack of puzzles for a game. What users read calls them levels."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from pegsol.making.boards import ANY_SIZE
from pegsol.making.brief import checked_brief, checked_pegs
from pegsol.making.curve import rounds_of
from pegsol.making.dice import checked_seed
from pegsol.making.rounds import PackRequest, Rounds
from pegsol.making.symmetric import mirrors_of
from pegsol.model import (
    ANYWHERE,
    Limit,
    Puzzle,
    PuzzleError,
    listed,
    quoted,
    read_size,
    read_span,
    warn,
    whole_number,
)
from pegsol.model.packs import DIFFICULTIES, Pack, PackLevel, easiest_first
from pegsol.runtime.limits import Stopping
from pegsol.runtime.team import Team

USUAL_PEGS = range(5, 13)  # the default, as far as the board and the goal allow
MOST_PUZZLES = 1_000_000  # in one pack, which is held in memory


def checked_request(
    setting: Puzzle | None,
    lattice: object,
    count: object,
    pegs: object,
    seed: object,
    difficulty: object,
    unique: object,
    max_size: object,
    hints: object,
    symmetric: object,
    curve: object,
    excluded: Iterable[Puzzle],
) -> PackRequest:
    size = ANY_SIZE if max_size is None else read_size(max_size, "max_size")
    brief = checked_brief(setting, lattice, difficulty, size)._replace(
        unique=bool(unique), symmetric=bool(symmetric)
    )
    if symmetric and setting and not mirrors_of(setting.board):
        raise PuzzleError("this board is not its own mirror image, so it has no symmetric levels")
    if curve is not None and difficulty is not None:
        raise PuzzleError("a curve sets the share of each difficulty, so it cannot go with a difficulty")
    possible = brief.possible_pegs
    usual = sorted({min(max(n, possible[0]), possible[-1]) for n in USUAL_PEGS})
    span: Sequence[int] = usual if pegs is None else read_span(pegs, "pegs")
    for end in span[0], span[-1]:
        checked_pegs(brief, end, "a level's chance")
    count = whole_number(count, "count", 1, MOST_PUZZLES)
    return PackRequest(brief, span, count, checked_seed(seed), bool(hints), _shares(curve), excluded)


def _shares(curve: Any) -> tuple[float, ...] | None:
    if curve is None:
        return None
    with suppress(TypeError, ValueError):
        shares = tuple(map(float, re.split(r"[:,/]", curve) if isinstance(curve, str) else curve))
        if len(shares) == len(DIFFICULTIES) and min(shares) >= 0 and 0 < sum(shares) < 1e15:
            return shares
    raise PuzzleError(
        f"a curve is the shares of easy, medium and hard levels, such as 2:2:1, not {quoted(curve)}"
    )


def pack(request: PackRequest, team: Team) -> Pack:
    parts, brief = list[Rounds](), request.brief
    with Stopping(at_ctrl_c=True) as stop:
        for rounds in rounds_of(request, team):
            parts.append(rounds)
            rounds.run()
    made = [PackLevel(*each.design, each.hints, request.seed, 0) for rounds in parts for each in rounds.made]
    goal = brief.setting.goal if brief.setting else ANYWHERE
    if fell_back := {len(each.puzzle.pegs) for each in made if each.puzzle.goal != goal}:
        asked = brief._replace(difficulty="easy or medium") if request.curve else brief
        warn(asked.fallback_warning(_in_words(fell_back)))
    if shortfall := _shortfall(request, parts, stop.limit):
        warn(shortfall)
    elif spent := request.curve is None and parts[0].spent:
        warn(f"found too few {brief.kind}s with {_in_words(spent)} pegs, so other numbers make up the pack")
    return Pack(easiest_first(made), request.seed, team.budget.stats(stop.limit), shortfall)


def _shortfall(request: PackRequest, parts: list[Rounds], limit: Limit | None) -> str | None:
    made = sum(len(rounds.made) for rounds in parts)
    if made >= request.puzzles:
        return None
    so_far = f"made {made:,} of {request.puzzles:,} levels"
    if limit == "interrupt":
        return f"{so_far} before the interruption"
    if limit:
        return f"{so_far} before the {limit} limit was reached: raise it, or ask for fewer pegs"
    last_of_each = {rounds.request.brief.difficulty: rounds for rounds in parts}.values()
    short = next(rounds for rounds in last_of_each if len(rounds.made) < rounds.request.puzzles)
    brief = short.request.brief._replace(pegs=request.pegs[0])
    return f"{so_far}, and {brief.none_found(made)}. {brief.advice()}"


def _in_words(pegs: Iterable[int]) -> str:
    return listed(list(map(str, sorted(pegs))))
