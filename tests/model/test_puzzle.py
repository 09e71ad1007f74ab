"""The model: holes, stepping by hand, and values."""

import pickle

import naive
import pytest
from hypothesis import given, settings
from samples import puzzles

import pegsol
from pegsol.model import hole_name, parse_hole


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


@settings(max_examples=20)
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


@settings(max_examples=20)
@given(puzzles())
def test_a_puzzle_is_a_value(puzzle):
    assert eval(repr(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert hash(eval(repr(puzzle))) == hash(puzzle)
    with pytest.raises(AttributeError):
        puzzle.pegs = frozenset()


@pytest.mark.thorough
@given(puzzles())
def test_stepping_and_values_on_more_puzzles(puzzle):
    test_stepping_follows_the_rules.hypothesis.inner_test(puzzle)
    test_a_puzzle_is_a_value.hypothesis.inner_test(puzzle)


@pytest.mark.parametrize(
    ("values", "named"),
    [((1.0,), {}), ((1.0, 2, None, None, 5), {}), ((1.0, 2), {"limt": "time"}), ((1.0, 2), {"nodes": 2})],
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
    puzzle = pegsol.load(board)
    found, lines = puzzle.symmetries("board"), set(naive.lines(puzzle.holes, puzzle.lattice))
    assert len({tuple(image.values()) for image in found}) == len(found) == count
    assert found[0] == {hole: hole for hole in puzzle.holes}
    assert all({tuple(map(image.get, line)) for line in lines} == lines for image in found)


@pytest.mark.parametrize(
    ("keywords", "counts"),
    [
        ({}, [8, 8, 8]),
        ({"after": "d2-d4"}, [2, 8, 8]),
        ({"vacancy": "d4", "goal": "d1"}, [2, 2, 8]),
        ({"vacancy": "a4", "goal": "d1"}, [1, 2, 8]),
        ({"vacancy": "d4", "goal": "one-of:a4,g4"}, [4, 4, 8]),
        ({"keep": "c3"}, [2, 8, 8]),
    ],
)
def test_a_symmetry_keeps_what_it_is_asked_to(keywords, counts):
    puzzle = pegsol.load("english", **keywords)
    assert [len(puzzle.symmetries(*part)) for part in ((), ["goal"], ["board"])] == counts
    with pytest.raises(pegsol.PuzzleError, match="choose puzzle, goal or board"):
        puzzle.symmetries("pegs")


@pytest.mark.parametrize("kind", ["", "one-of:", "reach:"])
def test_mirror_images_have_one_canonical_puzzle(kind):
    images = [
        pegsol.load("oo.o/#ooo", goal=f"{kind}a1,c2", keep="d1"),
        pegsol.load("o.oo/ooo#", goal=f"{kind}d1,b2", keep="a1"),
        pegsol.load("o#/oo/.o/oo", goal=f"{kind}a1,b3", keep="a4"),
    ]
    (canonical,) = {puzzle.canonical() for puzzle in images}
    assert canonical == canonical.canonical() == pegsol.load(canonical.to_dict())
    others = [pegsol.load(images[0], **change) for change in ({"keep": "d2"}, {"goal": f"{kind}a1,b2"})]
    assert canonical not in [puzzle.canonical() for puzzle in others]
