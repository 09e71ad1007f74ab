"""The model: holes, stepping by hand, and values."""

import pickle

import naive
import pytest
from hypothesis import given
from samples import puzzles

import pegsol
from pegsol.model.holes import hole_name, parse_hole
from pegsol.model.symmetry import symmetries


@pytest.mark.parametrize(
    ("name", "hole"), [("a1", (0, 0)), ("z3", (2, 25)), ("aa1", (0, 26)), ("dx12", (11, 127))]
)
def test_hole_names(name, hole):
    assert (parse_hole(name), parse_hole(name.upper()), hole_name(hole)) == (hole, hole, name)


def test_the_opening_jumps():
    jumps = [(str(j), j.row, j.column, j.direction) for j in pegsol.load("english").legal_jumps()]
    assert jumps == [
        ("d2-d4", 1, 3, "down"),
        ("b4-d4", 3, 1, "right"),
        ("f4-d4", 3, 5, "left"),
        ("d6-d4", 5, 3, "up"),
    ]


def test_triangular_directions_are_as_drawn():
    jumps = {str(jump): jump.direction for jump in pegsol.load("triangle:5").legal_jumps()}
    assert jumps == {"a3-a1": "up-right", "c3-a1": "up-left"}


@given(puzzles())
def test_stepping_follows_the_rules(puzzle):
    expected = dict(naive.Game(puzzle).children(puzzle.pegs))
    assert {jump[:3]: puzzle.apply(jump).pegs for jump in puzzle.legal_jumps()} == expected


def test_a_jump_may_be_written_three_ways():
    start = pegsol.load("english")
    assert start.apply("d2-d4") == start.apply(((1, 3), "d4")) == start.apply(start.legal_jumps()[0]) != start


@pytest.mark.parametrize(
    ("jump", "why"),
    [
        ("d4-d2", "no peg in d4"),
        ("d3-d5", "no peg in d4 to jump over"),
        ("d1-d3", "d3 is not empty"),
        ("c1-a1", "a1 is off the board"),
        ("d1-d4", "not two holes apart"),
        ("b3-d5", "not two holes apart"),
        (pegsol.Jump((1, 3), (0, 3), (3, 3), "down"), "the hole between them is d3"),
    ],
)
def test_an_illegal_jump_says_why(jump, why):
    with pytest.raises(pegsol.IllegalJump, match=why):
        pegsol.load("english").apply(jump)


def test_a_peg_cannot_jump_a_gap():
    with pytest.raises(pegsol.IllegalJump, match="no hole at b1"):
        pegsol.load("o#.").apply("a1-c1")


@pytest.mark.parametrize("jump", ["d2", "d2-x", 7, None])
def test_an_unreadable_jump_is_a_different_error(jump):
    with pytest.raises(pegsol.PuzzleError) as caught:
        pegsol.load("english").apply(jump)
    assert not isinstance(caught.value, pegsol.IllegalJump)


@given(puzzles())
def test_a_puzzle_is_a_value(puzzle):
    assert eval(repr(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert hash(eval(repr(puzzle))) == hash(puzzle)
    with pytest.raises(AttributeError):
        puzzle.pegs = frozenset()


@pytest.mark.parametrize(
    ("values", "named"),
    [((1.0,), {}), ((1.0, 2, None, 4), {}), ((1.0, 2), {"limt": "time"}), ((1.0, 2), {"nodes": 2})],
)
def test_a_value_takes_its_own_fields_once_each(values, named):
    assert pegsol.Stats(1.0, nodes=2) == pegsol.Stats(1.0, 2, None)
    with pytest.raises(TypeError, match="seconds, nodes, limit"):
        pegsol.Stats(*values, **named)


def test_results_and_errors_cross_processes():
    for result in (pegsol.solve(), pegsol.solve(goal="d3")):
        assert pickle.loads(pickle.dumps(result)) == result
    assert pickle.loads(pickle.dumps(pegsol.LimitReached("time"))).limit == "time"


@pytest.mark.parametrize(
    ("board", "count"),
    [
        ("english", 8),
        ("asymmetric", 2),
        ("triangle:5", 6),
        ("hexagon:3", 12),
        ("rectangle:3x4", 4),
        ("line:5", 2),
    ],
)
def test_symmetries(board, count):
    assert len(symmetries(pegsol.load(board).board)) == count
