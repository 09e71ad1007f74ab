"""The searches against the naive solver and against labelled puzzles."""

from concurrent.futures import ThreadPoolExecutor

import naive
import pytest
from hypothesis import given, settings
from oracle import assert_solve_right
from samples import LATTICES, LOST, labelled, load_record, puzzles, random_puzzle

import pegsol
from pegsol.model import NAMED
from pegsol.search.encoding import encoding_for, encoding_of
from pegsol.search.solver import Solver
from pegsol.search.turns import Outcome

METHODS = ["auto", "recursive", "beam"]


@pytest.mark.parametrize("lattice", LATTICES)
def test_agrees_with_the_naive_solver(lattice, scale):
    @settings(max_examples=75 * scale)
    @given(puzzles(lattice=lattice))
    def check(puzzle):
        for method in METHODS:
            result = assert_solve_right(puzzle, method=method)
            outcomes.add(result.proof.kind if result.proof else result.status)

    outcomes = set()
    check()
    assert {"solved", "exhaustive"} <= outcomes


@pytest.mark.parametrize("holes", [62, 63, 64, 65, 66, 127, 128])
def test_agrees_at_the_edges_of_both_widths(holes, scale):
    for seed in range(10 * scale):
        puzzle = random_puzzle(seed, holes=holes, pegs=9)
        assert encoding_for(puzzle).layout.wide == (holes > 64)
        for method in METHODS:
            assert_solve_right(puzzle, method=method)


@pytest.mark.parametrize("board", ["line:64", "line:128", "rectangle:8x8", "rectangle:8x16"])
def test_every_bit_can_hold_the_last_peg_and_no_jump_wraps_round(board):
    holes = pegsol.load(board).holes
    for jump in pegsol.load(board).board.jumps:
        puzzle = pegsol.load(board, pegs_at=[jump.source, jump.over], goal=jump.target)
        assert pegsol.solve(puzzle, method="recursive").jumps == (jump,)
    ends = pegsol.load(board, pegs_at=[holes[0], holes[-1]])
    assert pegsol.solve(ends).status == "impossible"


@pytest.mark.parametrize("board", ["wiegleb", "diamond:11", "rectangle:8x8"])
def test_boards_of_up_to_64_holes_fit_one_word(board):
    assert not encoding_of(pegsol.load(board).board, False).layout.wide


@pytest.mark.parametrize("method", METHODS)
def test_labelled_puzzles(method):
    for record in labelled("exact"):
        assert pegsol.solve(load_record(record), method=method).status == record["status"], record["name"]


@pytest.mark.parametrize("name", [*NAMED, "rectangle:9x9", "triangle:10", "rectangle:10x12"])
def test_named_and_large_boards_can_be_won(name):
    puzzle = pegsol.load(name, vacancy="a2" if name == "triangle:10" else None)
    game = naive.Game(puzzle)
    assert game.is_goal(game.after(pegsol.solve(puzzle).jumps))


def test_the_default_is_the_english_central_game():
    result = pegsol.solve()
    assert (len(result.jumps), result.final.pegs) == (31, {(3, 3)})


@pytest.mark.parametrize(
    ("board", "goal", "status", "kind"),
    [
        ("o", "any", "solved", None),
        ("o..", "a1", "solved", None),
        ("o...", "d1", "impossible", "exhaustive"),
        ("oo.", "oo.", "solved", None),
        ("oo..", "ooo.", "impossible", "exhaustive"),
        ("o.o.", "any", "impossible", "exhaustive"),
        ("oo", "any", "impossible", "exhaustive"),
        ("oo.", "a1", "impossible", "class"),
        ("english", "d3", "impossible", "class"),
    ],
)
def test_trivial_puzzles(board, goal, status, kind):
    result = pegsol.solve(board, goal=goal)
    assert (result.status, result.jumps, result.proof and result.proof.kind) == (status, (), kind)


def test_one_puzzle_gets_one_answer_in_any_thread():
    def answer(_):
        results = [pegsol.solve("wiegleb", goal="e5"), pegsol.solve(LOST[0], goal=LOST[1])]
        return [(result.jumps, result.proof, result.stats.nodes) for result in results]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, range(12))) == [answer(0)] * 12


@pytest.mark.parametrize("spoil", [lambda path: path[:-1], lambda path: path[1:]])
def test_a_wrong_solution_is_never_returned(monkeypatch, spoil):
    path = pegsol.solve().jumps
    monkeypatch.setattr(Solver, "decide", lambda *_: Outcome("solved", 0, spoil(path)))
    with pytest.raises(RuntimeError, match="pegsol has a bug"):
        pegsol.solve()
