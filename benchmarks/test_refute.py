"""Proving "no", and the questions that a stuck player asks next."""

import random
from functools import partial

import pytest
from samples import load_record

import pegsol


def english_game(seed, keep_winning):
    """The positions of a whole game: random among all jumps, or among those that still win."""
    rng, puzzle, positions = random.Random(seed), pegsol.load("english"), []
    while jumps := puzzle.legal_jumps():
        positions.append(puzzle)
        if keep_winning:
            jumps = [jump for jump, verdict in pegsol.hints(puzzle).verdicts.items() if verdict == "wins"]
        puzzle = puzzle.apply(rng.choice(jumps))
    return positions


def test_hard(measure, puzzle_set):
    records = puzzle_set("hard")
    results = measure(lambda: [pegsol.solve(load_record(record)) for record in records], rounds=3)
    assert [result.status for result in results] == [record["status"] for record in records]


@pytest.mark.slow
@pytest.mark.parametrize("index", range(14))
def test_frontier(measure, puzzle_set, index):
    record = puzzle_set("frontier")[index]
    result = measure(
        lambda: pegsol.solve(load_record(record), time_limit=300, memory_limit=20 << 30), rounds=1
    )
    if result.status == "unknown":
        pytest.xfail(f"{record['name']} is undecided after 300 s")
    assert result.status == "impossible"


@pytest.mark.parametrize("seconds", [1, pytest.param(30, marks=pytest.mark.slow)])
def test_a_way_back_from_random_games(measure, benchmark, puzzle_set, seconds):
    games = puzzle_set("games")
    ask = partial(pegsol.check, time_limit=seconds)
    reviews = measure(lambda: [ask(load_record(game), game["played"]) for game in games], rounds=1)
    for game, review in zip(games, reviews, strict=True):
        assert len(game["played"]) - review.take_back >= game["won_after"] - 1
    benchmark.extra_info["note"] = (
        f"{sum(not each.mistake for each in reviews)} of {len(games)} are not proved"
    )


@pytest.mark.slow
def test_large_midgames(measure, benchmark, puzzle_set):
    records = puzzle_set("undecided")
    results = measure(lambda: [pegsol.solve(load_record(each), time_limit=10) for each in records], rounds=1)
    assert all(
        r.status != "impossible" for r, x in zip(results, records, strict=True) if x["status"] == "solved"
    )
    benchmark.extra_info["note"] = (
        f"{sum(each.status != 'unknown' for each in results)} of {len(records)} decided"
    )


@pytest.mark.slow
@pytest.mark.parametrize("threads", [1, 2])
def test_a_long_refutation(measure, puzzle_set, threads):
    (game,) = (game for game in puzzle_set("games") if game["name"] == "wiegleb-3")
    puzzle = pegsol.load(load_record(game), after=game["played"][:11])
    assert measure(lambda: pegsol.solve(puzzle, threads=threads), rounds=1).status == "impossible"


def test_fewest_pegs(measure, puzzle_set):
    records = puzzle_set("midgame")
    results = measure(lambda: [pegsol.fewest_pegs(load_record(record)) for record in records], rounds=3)
    assert [result.pegs_left for result in results] == [record["fewest_pegs"] for record in records]


@pytest.mark.parametrize("games", ["won", "lost"])
def test_hints_along_ten_english_games(measure, benchmark, games):
    positions = [puzzle for seed in range(10) for puzzle in english_game(seed, games == "won")]
    answers = measure(lambda: [pegsol.hints(puzzle) for puzzle in positions], rounds=1)
    assert not any("unknown" in hints.verdicts.values() for hints in answers)
    seconds = sorted(hints.stats.seconds for hints in answers)
    benchmark.extra_info["note"] = (
        f"{len(seconds)} positions: median {seconds[len(seconds) // 2] * 1000:.1f} ms, "
        f"slowest {seconds[-1] * 1000:.0f} ms, {sum(each > 0.1 for each in seconds)} over 0.1 s"
    )
