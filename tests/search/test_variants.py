"""Any lines, other goals and a kept peg, beside the naive solver and the published results."""

from collections import Counter
from itertools import combinations, product

import naive
import pytest
import variants

import pegsol
from pegsol.search import guesses, learning, solver

ARMIES = {
    1: "o/o",
    2: "ooo/o..",
    3: "ooooo/ooo..",
    4: "ooooooooo/..oooo.../.ooooo.../...oo....",
}


def test_random_puzzles(build, scale):
    seeds = range(24 * scale)
    statuses = Counter(variants.assert_all_right(seed, [0, 0, 0, 0, 50, 90][seed % 6]) for seed in seeds)
    assert min(statuses["solved"], statuses["impossible"]) > 6 * scale


def test_with_the_means_of_long_searches(tiny_levels, eager_sweeps, monkeypatch, scale):
    monkeypatch.setattr(learning, "SCOUTS_FROM", 1)
    monkeypatch.setattr(learning, "ROUND_NODES", 16)
    monkeypatch.setattr(solver, "LEARN_AFTER", 0)
    monkeypatch.setattr(guesses, "PLAIN_NODES", -1)
    monkeypatch.setattr(guesses, "LEARN_FROM", 0)
    monkeypatch.setattr(guesses, "FIRST_NODES", 50)
    for seed in range(1000, 1000 + 10 * scale):
        variants.assert_all_right(seed, threads=1 + seed % 2)


@pytest.mark.thorough
def test_the_levels_alone_find_the_fewest_moves_on_a_graph(monkeypatch):
    """There a move can end in a hole that it has jumped over, and a hole can have more than 32 jumps."""
    monkeypatch.setattr(guesses.Guesses, "take_turn", lambda *_: None)
    for seed in range(2000, 2050):
        variants.assert_levels_right(*variants.random_variant(seed))
    lines = list(combinations(range(9), 3)) + [(0, b, a) for a, b in combinations(range(1, 9), 2)]
    game = naive.Variant(range(9), lines, range(1, 9), lambda pegs: pegs == {4})
    variants.assert_levels_right(pegsol.from_lines(lines, vacancy=0, goal=4), game)


@pytest.mark.parametrize(("rows", "column"), [(1, "a"), (2, "a"), (3, "c"), (4, "e")])
def test_the_smallest_armies(rows, column):
    army = ARMIES[rows].split("/")
    puzzle = pegsol.load(["." * len(army[0])] * rows + army, goal=f"reach:{column}1", legend="o.#")
    assert (len(puzzle.pegs), pegsol.solve(puzzle).status) == ([2, 4, 8, 20][rows - 1], "solved")
    for peg in puzzle.pegs:
        smaller = pegsol.solve(puzzle._replace(pegs=puzzle.pegs - {peg}))
        assert (smaller.proof.kind, pegsol.verify(smaller).outcome) == ("pagoda", "verified")


def test_no_army_reaches_the_fifth_row():
    result = pegsol.solve(["." * 9] * 5 + ["o" * 9] * 9, goal="reach:e1")
    assert (result.proof.kind, pegsol.verify(result.to_dict()).outcome) == ("pagoda", "verified")


def can_be_won(edges):
    holes = {hole for edge in edges for hole in edge}
    return any(pegsol.solve(pegsol.from_graph(edges, vacancy=hole)).status == "solved" for hole in holes)


@pytest.mark.parametrize("size", range(3, 13))
def test_paths_cycles_and_stars(size):
    """Beeler and Hoilman, 2011."""
    path = [(i, i + 1) for i in range(size - 1)]
    assert can_be_won(path) == can_be_won([*path, (size - 1, 0)]) == (size == 3 or size % 2 == 0)
    assert not can_be_won([(0, ray + 1) for ray in range(size)])


def test_a_cube_and_the_largest_complete_graph():
    cells = list(product(range(4), repeat=3))
    cube = [
        (a, b) for a, b in combinations(cells, 2) if sum(abs(x - y) for x, y in zip(a, b, strict=True)) == 1
    ]
    for edges, lines in ((cube, 528), (list(combinations(range(17), 2)), 2040)):
        puzzle = pegsol.from_graph(edges, vacancy=edges[0][1])
        assert len(puzzle.to_dict()["lines"]) == lines
        assert pegsol.solve(puzzle).final.is_solved
        assert pegsol.solve(puzzle, method="recursive", goal="at-most:14").final.is_solved


def test_the_worst_games():
    assert pegsol.most_pegs("english").pegs_left == 26
    assert pegsol.most_pegs("cracker-barrel", vacancy="b3").pegs_left == 10
    cut_short = pegsol.most_pegs("french", memory_limit=300_000)
    assert (cut_short.status, cut_short.final.legal_jumps()) == ("unknown", [])


def test_every_solution_of_the_triangle_leaves_some_peg():
    full = pegsol.load("cracker-barrel")
    assert sum(pegsol.count(pegsol.load(full, keep=peg)).solutions for peg in full.pegs) == 29760


@pytest.mark.parametrize("holes", [58, 59, 64, 65, 121])
def test_a_kept_peg_at_the_edges_of_a_word(holes):
    puzzle = pegsol.load(f"line:{holes}", pegs_at=f"{holes - 3};{holes - 1};{holes}", keep=holes)
    assert pegsol.solve(puzzle).final.keep == (0, holes - 5)
    assert pegsol.count(puzzle).solutions == 1


def test_a_tablebase_shares_a_bitmap_only_by_a_symmetry_of_the_whole_goal():
    holes = pegsol.load("line:5").holes
    for goal in (set(each) for size in (2, 3, 4) for each in combinations(holes, size)):
        game = naive.Variant(
            holes, naive.lines(holes, "square"), (), lambda pegs, goal=goal: len(pegs) == 1 and pegs <= goal
        )
        variants.assert_tablebase_right(
            pegsol.load("line:5", goal=f"one-of:{','.join(map(str, goal))}"), game
        )
