"""A pack with set shares of easy, medium and hard puzzles. Each difficulty gets `Rounds` of its own."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from pegsol.making.rating import DIFFICULTIES
from pegsol.making.rounds import PackRequest, Rounds, spread
from pegsol.runtime.team import Team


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
