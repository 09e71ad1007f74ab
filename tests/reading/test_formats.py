"""Game IDs, PDDL, and the notations for moves."""

import re

import naive
import pytest
from hypothesis import given
from samples import puzzles

import pegsol
from pegsol.model.notation import NOTATIONS
from pegsol.reading.moves import read_moves
from pegsol.showing.text import Writer


def pddl_problem(puzzle, name="p{}_{}".format):
    def facts(pegs):
        return " ".join(f"({'occupied' if hole in pegs else 'free'} {name(*hole)})" for hole in puzzle.holes)

    lines = [" ".join(name(*hole) for hole in line) for line in naive.lines(puzzle.holes, puzzle.lattice)]
    return f"""; A comment (with a bracket
        (define (problem test) (:domain pegsolitaire-sequential)
          (:init (= (total-cost) 0) (move-ended) {" ".join(f"(IN-LINE {line})" for line in lines)}
                 {facts(puzzle.pegs)})
          (:goal (and {facts(puzzle.goal)})) (:metric minimize (total-cost)))"""


def test_a_game_id_is_width_by_height():
    puzzle = pegsol.load("3x2:PPHOPH")
    assert (str(puzzle), puzzle.tatham_id()) == ("oo.\n#o.", "3x2:PPHOPH")


@pytest.mark.parametrize(
    ("text", "cause"), [("3x2:PPH", "6 cells, not 3"), ("3x1:PXH", "not X"), ("7x7cross#123", "seed")]
)
def test_a_bad_game_id(text, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.load(text)


@pytest.mark.parametrize("lattice", naive.STEPS)
def test_a_pddl_problem_gives_a_plan_in_its_own_names(lattice):
    puzzle = pegsol.load("plus" if lattice != "triangular" else "triangle:5", lattice=lattice)
    puzzle = pegsol.load(puzzle, goal="a1" if lattice == "triangular" else "d4")
    read = pegsol.load(pddl_problem(puzzle, lambda r, c: f"at-{r + 5}-{c + 1}"))
    assert read == puzzle

    result = pegsol.solve(read)
    *actions, cost = result.pddl_plan().splitlines()
    landed, played = None, []
    for action in actions:
        holes = [(int(r) - 5, int(c) - 1) for r, c in re.findall(r"at-(\d+)-(\d+)", action)]
        assert landed == (None if "jump-new-move" in action else holes[0])
        landed = None if "end-move" in action else holes[2]
        played += [tuple(holes)] if landed else []
    assert (played, landed, cost) == ([jump[:3] for jump in result.jumps], None, f"; cost = {result.moves}")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("(IN-LINE p0_0 p0_1 p0_2)", "", "IN-LINE"),
        ("(and (free p0_0)", "(and", "free or occupied"),
        ("(move-ended)", "(free p0_0)", "unclear"),
        ("(move-ended)", "(on a b)", "not a pegsol problem"),
        ("p0_1", "middle", "row and column"),
        ("(:goal", "(:aim", "no :init and :goal"),
        ("(total-cost)))", "", "brackets"),
    ],
)
def test_a_pddl_problem_that_is_not_quite_ours_is_refused(old, new, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.load(pddl_problem(pegsol.load("oo.", goal="c1")).replace(old, new))


@given(puzzles())
def test_moves_read_back_in_every_notation(puzzle):
    jumps = pegsol.fewest_pegs(puzzle).jumps
    for notation in NOTATIONS if jumps else ():
        writer = Writer(puzzle.board, notation)
        assert read_moves(puzzle, writer.one_line(jumps)) == read_moves(puzzle, writer.moves(jumps)) == jumps


@pytest.mark.parametrize(
    "text",
    [
        "D2-D4, F3-D3",
        "1. d2 to d4\n2) f3 -> d3  # again",
        "5-17 12-10",
        "(1, 3) down; 2 5 LEFT",
        "d2 down f3 left",
    ],
)
def test_moves_as_people_type_them(text):
    assert list(map(str, read_moves(pegsol.load("english"), text))) == ["d2-d4", "f3-d3"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("d2-d4 d5", "move 2, 'd5': write a move"), ("5-34", "from 1 to 33"), ("1,3 down-left", "pegs jump up")],
)
def test_bad_moves(text, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        read_moves(pegsol.load("english"), text)


def test_the_triangle_of_15_defaults_to_its_numbers(cli):
    assert "  4-1  up-right" in cli("show", "cracker-barrel")[1]
    assert "  a3-a1  up-right" in cli("show", "cracker-barrel", "--notation", "letters")[1]
    assert "  1,3 down\n" in cli("show", "english", "--notation", "directions")[1]
