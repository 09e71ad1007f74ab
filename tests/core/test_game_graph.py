import naive
import pytest
from samples import random_puzzle

import pegsol
from pegsol.making.design import graph_for
from pegsol.model import as_moves
from pegsol.runtime.limits import NEVER, make_budget, unlimited
from pegsol.search.encoding import encoding_for


@pytest.mark.parametrize(("puzzles", "pegs"), [(30, 6), pytest.param(150, 8, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("holes", [None, 70])
def test_it_agrees_with_the_naive_solver(holes, puzzles, pegs):
    seen = set()
    for seed in range(puzzles):
        puzzle = random_puzzle(seed, holes, pegs=pegs)
        game, encoding, graph = naive.Game(puzzle), encoding_for(puzzle), graph_for(puzzle, unlimited())
        start = encoding.encode(puzzle.pegs)
        chance, is_unique = graph.rate(start, NEVER)
        assert chance == pytest.approx(game.chance(puzzle.pegs)), puzzle
        assert is_unique == (len(game.ways(puzzle.pegs)) == 1), puzzle
        assert graph.choices(start) == len(puzzle.legal_jumps())
        assert set(map(encoding.decode, graph.winning())) == set().union(*game.winning_levels())
        if chance:
            jumps = puzzle.board.jumps_at(graph.shortest(start))
            assert game.is_goal(game.after(jumps))
            assert len(as_moves(jumps)) == game.moves(puzzle.pegs), puzzle
        seen.add((chance > 0, is_unique, game.solutions(puzzle.pegs) > 1))
    assert seen == {(False, False, False), (True, False, True), (True, True, False), (True, True, True)}


def test_a_large_graph_agrees_with_the_levels_and_gives_its_memory_back():
    puzzle, budget = pegsol.generate("english", pegs=17, seed=2), unlimited()
    start, graph = encoding_for(puzzle).encode(puzzle.pegs), graph_for(puzzle, budget)
    assert graph.rate(start, 1000) is None
    assert graph.positions == 1000
    census = pegsol.census(puzzle, games=True)
    assert graph.rate(start, NEVER)[0] == pytest.approx(census.win_chance, rel=1e-12)
    assert len(graph.winning()) == census.winning.positions
    assert graph.positions > 20_000
    del graph
    assert budget.memory_used == 0


@pytest.mark.parametrize(
    ("limits", "limit"), [({"time_limit": 0.01}, "time"), ({"memory_limit": 100_000}, "memory")]
)
def test_limits(limits, limit):
    puzzle = pegsol.load("french", vacancy="c1")
    with pytest.raises(pegsol.LimitReached, match=limit):
        graph_for(puzzle, make_budget(limits)).rate(encoding_for(puzzle).encode(puzzle.pegs), NEVER)
