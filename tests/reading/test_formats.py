"""Game IDs, drawn lines, headers, JSON, and the notations for moves."""

import pytest
from hypothesis import given
from samples import puzzles

import pegsol
from pegsol.model import NOTATIONS
from pegsol.reading.moves import read_moves
from pegsol.showing.text import Writer


def test_a_game_id_is_width_by_height():
    puzzle = pegsol.load("3x2:PPHOPH")
    assert (str(puzzle), puzzle.tatham_id()) == ("oo.\n#o.", "3x2:PPHOPH")


@pytest.mark.parametrize(
    ("text", "cause"), [("3x2:PPH", "6 cells, not 3"), ("3x1:PXH", "not X"), ("7x7cross#123", "seed")]
)
def test_a_bad_game_id(text, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.load(text)


@pytest.mark.parametrize("text", ["2:PPHO", "2x2random:ppho", "https://example.org/pegs.html#2x2%3APPHO"])
def test_short_ids_and_links(text):
    assert str(pegsol.load(text)) == "oo\n.#"


@pytest.mark.parametrize("board", ["o..", "ooo"])
def test_an_id_that_pegs_rejects_is_not_written(board):
    with pytest.raises(pegsol.PuzzleError, match="two pegs or more, and an empty hole"):
        pegsol.load(board).tatham_id()


def saved_game(position, *states, game="Pegs"):
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("GAME", game),
        ("PARAMS", "7x7cross"),
    ]
    records += [("CPARAMS", "5x2random"), ("DESC", "PPHPHOOOOP"), ("STATEPOS", str(position)), *states]
    return "".join(f"{key:8}:{len(value)}:{value}\r\n" for key, value in records)


def test_a_saved_game_opens_at_its_current_move():
    states = [("MOVE", "0,0-2,0"), ("MOVE", "3,0-1,0"), ("RESTART", "PPHPHOOOOP"), ("MOVE", "0,0-2,0")]
    tops = [str(pegsol.load(saved_game(position, *states)))[:5] for position in range(1, 6)]
    assert tops == ["oo.o.", "..oo.", ".o...", "oo.o.", "..oo."]
    for text, cause in [
        (saved_game(3, states[0]), "cut short"),
        (saved_game(2, states[1]), "move '3,0-1,0' is illegal"),
        (saved_game(1, game="Mines"), "'Mines', not of Pegs"),
    ]:
        with pytest.raises(pegsol.PuzzleError, match=cause):
            pegsol.load(text)


@pytest.mark.parametrize(
    ("text", "lattice"),
    [
        ("o\u2500o\u2500o\n\u2502 \u2502 \u2502\no\u2500.\u2500o", "square"),
        ("o - o - o\n| X | X |\no - . - o", "diagonal"),
        ("o-o-o\n|\\|\\|\no-.-o", "triangular"),
    ],
)
def test_lines_drawn_between_the_holes_give_the_lattice(text, lattice):
    assert pegsol.load(text) == pegsol.load("ooo/o.o", lattice=lattice)


def test_lines_of_a_triangle():
    centred = "    .\n   / \\\n  o---o\n / \\ / \\\no---o---o"
    assert pegsol.load(centred) == pegsol.load("triangle:3")


@pytest.mark.parametrize("legend", [None, "X_ "])
@pytest.mark.parametrize(
    "around", ["1\n2 3\n{}", "2 3 0\n{}\nThe end", "L1\n{}", "// v2\n{}\n0 0", "Easy\n====\n{}"]
)
def test_headers_footers_and_comments(around, legend):
    assert str(pegsol.load(around.format("XX_\n_X_"), legend=legend)) == "oo.\n.o."


@pytest.mark.parametrize("around", ["[{}]", "# mine\n{}", "See:\n```json\n{}\n```\nThanks"])
def test_json_as_people_have_it(around):
    text = around.format('{"Board": "oo.", "Goal": "C1", "lattice": " Diagonal"}')
    assert pegsol.load(text) == pegsol.load("oo.", goal="c1", lattice="diagonal")


@given(puzzles())
def test_moves_read_back_in_every_notation(puzzle):
    jumps = pegsol.fewest_pegs(puzzle).jumps
    for notation in NOTATIONS if jumps else ():
        writer = Writer(puzzle.board, notation)
        assert (
            read_moves(puzzle, writer.one_line(jumps))
            == read_moves(puzzle, writer.game(puzzle, jumps))
            == jumps
        )


@pytest.mark.parametrize(
    "text",
    [
        "D2-D4, F3-D3",
        "1. d2 to d4\n2) f3 -> d3  # again",
        "5-17 12-10",
        "(1, 3) down; 2 5 LEFT",
        "d2 down f3 left",
        "5-10-17 12-11-10",
        "From d2 over d3 to centre, then f3 to d3 over e3.",
        "24-44 36-34",
        "e-x l-j",
        "ex,lj",
        "d2d4 f3 d3",
        "5 10 17\n12 11 10",
        "[(5, 17), (12, 10)]",
        "1,3-3,3 2,5-2,3",
        "2 4 4 4 3 6 3 4",
        "(2, 4) to (4, 4), (3, 6) to (3, 4)",
        "d2:d4,f3:d3",
        "Move #1: d2-d4\n#2 f3-d3",
        "d2-d4 > f3-d3",
        "d2 >> d4; f3>d3",
        "d2 over d3, f3 over e3",
        [(5, 17), {"from": [2, 5], "over": [2, 4], "to": [2, 3]}],
    ],
)
def test_moves_as_people_type_them(text):
    assert list(map(str, read_moves(pegsol.load("english"), text))) == ["d2-d4", "f3-d3"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d2-d4 d5", "move 2, 'd5': write a move"),
        ("5-34", "from 1 to 33"),
        ("1,3 down-left", "pegs jump up"),
        ("42-44 23-44", "move 2, '23-44': c2-d4 is illegal"),
        ("5-4-17", "the hole between them is d3"),
        ("hello", "write a move"),
        ("1 1 1 3", "tried as hole names or numbers, .* rows and columns from 1"),
        ("d2-" * 10_000, "too long"),
    ],
    ids=range(8),
)
def test_bad_moves(text, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        read_moves(pegsol.load("english"), text)


def test_moves_that_are_legal_in_two_notations_are_asked_about():
    puzzle = pegsol.load("rectangle:4x5", pegs_at="a1,b1,a3,b3")
    with pytest.raises(pegsol.PuzzleError, match=r"or numbers: a3-c3\n.*digits: a1-c1"):
        read_moves(puzzle, "11-13")
    assert str(*read_moves(pegsol.load(puzzle, pegs_at="a1,b1"), "11-13")) == "a1-c1"


def test_the_triangle_of_15_defaults_to_its_numbers(cli):
    assert "  4-1  up-right" in cli("show", "cracker-barrel")[1]
    assert "  a3-a1  up-right" in cli("show", "cracker-barrel", "--notation", "letters")[1]
    assert "  1,3 down\n" in cli("show", "english", "--notation", "directions")[1]
