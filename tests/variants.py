"""Seeded random puzzles by other people's rules, and each question's answer beside the naive solver's."""

import json
import random
from itertools import combinations, islice

import naive
import pytest
from samples import SYMMETRIC, grown_holes, picture, texts

import pegsol

LABELS = [int, str, "node {}".format, lambda i: (i // 3, i % 3), '<{}>,"-'.format]


def random_board(rng, spare):
    """Its holes, its lines, and a function from keywords to the puzzle. Spare holes are on no line."""
    kind = rng.choice(["lines", "graph", "grid", "grid", "shape", "hoppers"])
    if kind in ("lines", "graph"):
        holes = list(map(rng.choice(LABELS), range(rng.randint(4, 11))))
        record = {"holes": holes + [f"spare{i}" for i in range(spare)]}
        if kind == "lines":
            record["lines"] = lines = [rng.sample(holes, 3) for _ in range(rng.randint(2, 16))]
        else:
            record["edges"] = [rng.sample(holes, 2) for _ in range(rng.randint(3, 16))]
            near = {a: {b for edge in record["edges"] for b in edge if a in edge} - {a} for a in holes}
            lines = [(a, b, c) for b in holes for a, c in combinations(near[b], 2)]
        return record["holes"], lines, record
    lattice = rng.choice([*naive.STEPS, "mirrored-triangular"])
    if kind == "grid":
        holes = pegsol.load(
            picture(*[grown_holes(rng, rng.randint(5, 22) + spare)] * 2), lattice="square"
        ).holes
    else:
        shape = pegsol.load(
            "hoppers" if kind == "hoppers" else rng.choice(SYMMETRIC.get(lattice, ["4x4"])[:3])
        )
        holes, lattice = shape.holes, shape.lattice if kind == "hoppers" else lattice
    return (
        holes,
        naive.lines(holes, lattice),
        {"format": 2, "board": picture(holes, holes), "lattice": lattice},
    )


def random_variant(seed, spare=0):
    """A puzzle, and the naive solver's game for it. Most are made by playing backwards."""
    rng = random.Random(seed)
    holes, lines, record = random_board(rng, spare)
    used = [hole for hole in holes if any(hole in line for line in lines)] or list(holes)
    kind = rng.choice(["any", "exact", "one-of", "at-most", "reach", "reach", "complement"])
    last = set(rng.sample(used, 1 if kind in ("any", "one-of") else rng.randint(1, 3)))
    pegs, ways = set(last), sorted(naive.Variant(holes, lines, (), None).lines, key=str)
    for _ in range(rng.randint(3, 7)):
        pegs ^= set(rng.choice([way for way in ways if pegs & set(way) == {way[2]}] or [()]))
    if rng.random() < 0.4:
        pegs ^= set(rng.choice([way for way in ways if 0 < len(pegs & set(way)) < 3] or [()]))
    pegs |= set(rng.sample(used, rng.choice([0, 0, 0, 1, 2])))
    keep = rng.choice(sorted(pegs, key=str)) if rng.random() < 0.4 else None
    named = sorted(last | set(rng.sample(used, 2 * (kind == "one-of"))), key=str)
    words = ",".join(map(pegsol.load(record, pegs_at=[True] * len(holes)).board.word, named))
    empty = set(holes) - pegs
    goal, is_met = {
        "any": ("any", lambda now: len(now) == 1),
        "exact": (words, lambda now: now == last),
        "one-of": (f"one-of:{words}", lambda now: len(now) == 1 and now <= set(named)),
        "at-most": (f"at-most:{len(last)}", lambda now: len(now) <= len(last)),
        "reach": (f"reach:{words}", lambda now: now >= last),
        "complement": ("complement", lambda now: now == empty),
    }[kind if empty else "any"]
    puzzle = pegsol.load(record, pegs_at=[hole in pegs for hole in holes], goal=goal, keep=keep)
    return puzzle, naive.Variant(holes, lines, pegs, is_met, keep)


def assert_solution(game, jumps):
    """It meets the goal with its last jump, and not before."""
    assert [game.is_goal(game.after(jumps[:n])) for n in range(len(jumps) + 1)] == [False] * len(jumps) + [
        True
    ]


def assert_decided_right(puzzle, game, **arguments):
    for method in ("auto", "recursive", "beam"):
        result = pegsol.solve(puzzle, method=method, **arguments)
        assert result.status == game.status()
        if result.status == "solved":
            assert_solution(game, result.jumps)
    saved = json.dumps(result.to_dict())
    assert pegsol.verify(saved)
    assert pegsol.load(json.loads(saved)) == puzzle
    assert result.status.title() in str(result).replace("Already solved", "Solved")
    assert texts(result._repr_svg_())
    verdicts = {line: "wins" if game.wins(child) else "loses" for line, child in game.children(game.start)}
    assert {jump[:3]: verdict for jump, verdict in pegsol.hints(puzzle).verdicts.items()} == verdicts
    fewest = pegsol.fewest_pegs(puzzle)
    assert game.after(fewest.jumps) in game.levels()[-1]


def assert_solutions_right(puzzle, game):
    found = [result.jumps for result in islice(pegsol.solutions(puzzle), 20)]
    assert len(set(found)) == len(found) == min(20, game.solutions(game.start))
    for jumps in found:
        assert_solution(game, jumps)


def assert_check_right(puzzle, game):
    rng, now, played = random.Random(0), puzzle, []
    while (jumps := now.legal_jumps()) and not now.is_solved and rng.random() < 0.9:
        played.append(rng.choice(jumps))
        now = now.apply(str(played[-1]))
    lost = [made for made in range(len(played) + 1) if not game.wins(game.after(played[:made]))]
    review = pegsol.check(puzzle, " ".join(map(str, played)))
    assert (review.jumps, review.lost_after) == (tuple(played), min(lost, default=None))
    if review.lost_after != 0:
        assert_solution(game, [*played[: len(played) - len(lost)], *review.continuation])


def assert_levels_right(puzzle, game, **arguments):
    count = pegsol.count(puzzle, **arguments)
    assert (count.solutions, count.status) == (game.solutions(game.start), game.status())
    assert count.by_finish is None or sum(count.by_finish.values()) == count.solutions
    if puzzle.keep is not None:
        return
    fewest = pegsol.fewest_moves(puzzle, **arguments)
    assert fewest.status == game.status()
    if fewest.status == "solved":
        assert_solution(game, fewest.jumps)
        assert fewest.moves == game.moves(game.start)
        assert "jumps" in pegsol.verify(fewest).checked
        assert pegsol.verify(fewest).outcome != "rejected"
    for games in (False, True):
        census = pegsol.census(puzzle, games=games, **arguments)
        assert [level.reachable.positions for level in census.levels] == list(map(len, game.levels()))
        assert [level.winning.positions for level in census.levels] == list(map(len, game.winning_levels()))
        assert set(census.winning_positions()) == set().union(*game.winning_levels())
    assert census.games_by_pegs_left == game.games_by_pegs_left()
    assert census.win_chance == pytest.approx(game.chance(game.start), rel=1e-12)
    worst = pegsol.most_pegs(puzzle, **arguments)
    assert (worst.pegs_left, game.children(game.after(worst.jumps))) == (max(census.games_by_pegs_left), [])
    assert "jumps" in pegsol.verify(worst.to_dict()).checked
    assert pegsol.verify(worst).outcome != "rejected"


def assert_tablebase_right(puzzle, game):
    if puzzle.keep is None and len(puzzle.holes) <= 10:
        every = [frozenset(pegs) for size in range(1, 11) for pegs in combinations(puzzle.holes, size)]
        tablebase, wins = pegsol.tablebase(puzzle), list(map(game.wins, every))
        assert tablebase.wins([[hole in pegs for hole in puzzle.holes] for pegs in every]).tolist() == wins
        assert tablebase.positions == sum(wins)


def assert_all_right(seed, spare=0, **arguments):
    puzzle, game = random_variant(seed, spare)
    print(seed, repr(puzzle))  # pytest shows it on a failure
    assert_decided_right(puzzle, game, **arguments)
    assert_solutions_right(puzzle, game)
    assert_check_right(puzzle, game)
    assert_levels_right(puzzle, game, **arguments)
    assert_tablebase_right(puzzle, game)
    return game.status()
