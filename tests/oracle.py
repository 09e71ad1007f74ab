"""Each question's answer, compared with the naive solver's."""

import random

import naive
import pytest

import pegsol


def assert_solve_right(puzzle, **arguments):
    game, result = naive.Game(puzzle), pegsol.solve(puzzle, **arguments)
    assert result.status == game.status(), repr(puzzle)
    if result.status == "solved":
        assert game.is_goal(game.after(result.jumps))
    assert (result.proof is None) == (result.status == "solved")
    return result


def assert_fewest_pegs_right(puzzle):
    game, result = naive.Game(puzzle), pegsol.fewest_pegs(puzzle)
    assert result.status == "solved"
    assert len(game.after(result.jumps)) == result.pegs_left == len(game.levels()[-1].pop())
    assert "jumps" in pegsol.verify(result).checked
    assert pegsol.verify(result).outcome != "rejected"


def assert_hints_right(puzzle):
    game, hints = naive.Game(puzzle), pegsol.hints(puzzle)
    expected = {line: "wins" if game.wins(child) else "loses" for line, child in game.children(puzzle.pegs)}
    assert {jump[:3]: verdict for jump, verdict in hints.verdicts.items()} == expected
    assert hints.status == game.status()


def assert_check_right(puzzle):
    rng, game = random.Random(0), naive.Game(puzzle)
    positions, played = [puzzle], []
    while (jumps := positions[-1].legal_jumps()) and rng.random() < 0.9:
        played.append(rng.choice(jumps))
        positions.append(positions[-1].apply(played[-1]))
    lost = [made for made, position in enumerate(positions) if not game.wins(position.pegs)]
    review = pegsol.check(puzzle, played)
    assert review.status == ("impossible" if lost else "solved")
    assert review.lost_after == min(lost, default=None)
    if review.lost_after != 0:
        assert review.take_back == len(lost)
        assert game.is_goal(game.after([*played[: len(played) - len(lost)], *review.continuation]))


def assert_fewest_moves_right(puzzle, **arguments):
    game, result = naive.Game(puzzle), pegsol.fewest_moves(puzzle, **arguments)
    assert result.status == game.status(), repr(puzzle)
    if result.status == "solved":
        assert game.is_goal(game.after(result.jumps))
        assert result.moves == result.lower_bound == game.moves(puzzle.pegs), repr(puzzle)
    else:
        assert result.proof


def assert_counts_right(puzzle, **arguments):
    game, count = naive.Game(puzzle), pegsol.count(puzzle, **arguments)
    assert (count.solutions, count.status) == (game.solutions(puzzle.pegs), game.status()), repr(puzzle)
    if puzzle.goal.is_anywhere:
        finishes = [min(pegs) for pegs in game.levels()[-1] if len(pegs) == 1]
        ways = {hole: naive.Game(pegsol.load(puzzle, goal=hole)).solutions(puzzle.pegs) for hole in finishes}
        assert count.by_finish == ways


def assert_census_right(puzzle, games=True, **arguments):
    game, census = naive.Game(puzzle), pegsol.census(puzzle, games=games, **arguments)
    ends = [end for end in (puzzle.pegs, puzzle.goal.holes) if end]
    every = [
        dict(zip(puzzle.holes, (puzzle.holes[i] for i in each), strict=True))
        for each in puzzle.board.symmetries()
    ]
    group = [s for s in every if all({s[hole] for hole in end} == end for end in ends)]

    def tally(level):
        return len(level), len(
            {min(tuple(sorted(s[hole] for hole in pegs)) for s in group) for pegs in level}
        )

    for name, levels in (("reachable", game.levels()), ("winning", game.winning_levels())):
        tallies = [getattr(level, name) for level in census.levels]
        assert [(each.positions, each.up_to_symmetry) for each in tallies] == list(map(tally, levels)), repr(
            puzzle
        )
    assert set(census.winning_positions()) == set().union(*game.winning_levels())
    assert census.status == game.status()
    if games:
        assert census.games == game.games(puzzle.pegs)
        assert census.win_chance == pytest.approx(game.chance(puzzle.pegs), rel=1e-12)
