"""Input as people post it, which a careless reader would take for another puzzle."""

import json
import subprocess
import sys

import pytest

import pegsol


@pytest.mark.parametrize(
    ("text", "rows", "lattice"),
    [
        ("  |o|o|.|\n|.|.|.|o|\n  |.|.|.|", "#oo./...o/#...", "square"),
        ("    | X | X |   |\n|   |   |   | X |\n    |   |   |   |", "#oo./...o/#...", "square"),
        ("  ┌─┬─┬─┐\n  │*│*│ │\n┌─┼─┼─┼─┤\n│ │ │ │*│\n└─┴─┴─┴─┘", "#oo./...o", "square"),
        ("   |🔴|🔴|⚪|\n|🔴|🔴|🔴|🔴|", "#oo./oooo", "square"),
        ("1   |X|X|_|\n2 |_|_|_|X|\n3   |_|_|_|", "#oo./...o/#...", "square"),
        ("  | |\n |X|X|\n|X|X|X|", ".##/oo#/ooo", "triangular"),
        ("| |\n|X|X|\n|X|X|X|", ".##/oo#/ooo", "triangular"),
        ("+---+---+---+\n| X | X |   |\n+---+---+---+\n|   |   | X |\n+---+---+---+", "oo./..o", "square"),
        ("  |o|o|.|\n|.|.|.|o|\n  |.|\n  |.|\n  |.|", "#oo./...o/#.##/#.##/#.##", "square"),
        ("  |X X _|\n|_ _ _ X|\n  |_ _ _|", "#oo./...o/#...", "square"),
        (" |oo.|\n|...o|\n |...|", "#oo./...o/#...", "square"),
        (" X | X |   \n---+---+---\n   |   |   \n---+---+---\n X |   |   ", "oo./.../o..", "square"),
        ("1, 1, 0,\n   0, 1, 1,\n   1, 0, 1", "oo./.oo/o.o", "square"),
        ("|o| |x|\n|o| |o|", "o.#/o.o", "square"),
        ("|X|X| |", "oo.", "square"),
        ("| |X|X| |\n| | | | |\n| |X| | |", ".oo./..../.o..", "square"),
        ("| | | |\n|-|-|-|\n|X|X| |\n| | |X|", "oo./..o", "square"),
    ],
)
def test_cells_between_bars_keep_their_places(text, rows, lattice):
    assert pegsol.load(text) == pegsol.load(rows, lattice=lattice)


def test_a_legend_may_call_a_blank_box_an_empty_hole():
    assert pegsol.load("  |X|X| |\n| | | |X|", legend="X #") == pegsol.load("#oo./...o")


@pytest.mark.parametrize("side", [3, 4, 5, 6, 7, 8, 9])
def test_a_square_in_one_string_is_offered(side):
    rows = ["#" + "o" * (side - 1), *["o" * side] * (side - 2), "." + "o" * (side - 2) + "#"]
    digits = "".join(rows).translate(str.maketrans("o.#", "120"))
    with pytest.raises(pegsol.AmbiguousPuzzle) as question:
        pegsol.load(digits, legend="120")
    assert question.value.readings[0] == pegsol.load(rows)


@pytest.mark.parametrize(
    "name",
    [
        "marble solitaire",
        "Peg Solitaire",
        "Solo Noble",
        "Senku",
        "Solitär",
        "Resta Um",
        "solo test",
        "孔明棋",
        "ペグ・ソリティア",
    ],
)
def test_the_game_itself_is_the_english_board(name):
    assert pegsol.load(name) == pegsol.load("english")


@pytest.mark.parametrize(
    "moves",
    [
        "6 over 3, 13 over 9",
        "5-0 12-5",
        "5 2 0\n12 8 5",
        "(5, 0), (12, 5)",
        [(5, 2, 0), (12, 8, 5)],
        "FCA MIF",
        "fa mf",
        "F-A, M->F",
        "F over C to A; M over I to F",
        "F C A\nM I F",
        "[('F', 'C', 'A'), ('M', 'I', 'F')]",
        [("F", "A"), ("M", "F")],
        "[hop(6, 3, 1), hop(13, 9, 6)]",
        "[Move(from=5, over=2, to=0), Move(from=12, over=8, to=5)]",
        "Moves = [hop(6,3,1),hop(13,9,6)].",
        "new Move{5,2,0}; board.move(12,8,5);",
        "Jump[5,2,0] Jump[12,8,5]",
        "make_move(f, c, a). make_move(m, i, f).",
    ],
)
def test_the_triangles_notations(moves):
    assert pegsol.load("triangle", after=moves) == pegsol.load("triangle", after="6-1 13-6")


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("5-0 12-4", "move 2.*numbered from 0"),
        ("F-A Z-F", "letters run from A to O"),
        ("5-0 15-5", "no hole 15: they run from 0 to 14"),
        ("FCA MIB", "move 2, 'MIB'.* illegal"),
        ("to", "write a move as"),
        ("open()", "write a move as"),
    ],
)
def test_a_bad_move_in_those_notations_is_named(moves, why):
    with pytest.raises(pegsol.PuzzleError, match=why):
        pegsol.load("triangle", after=moves)


def test_numbers_from_1_win_where_both_numberings_are_legal():
    assert pegsol.load("triangle", vacancy="2;3", after="7-2") == pegsol.load("triangle", vacancy="3;4;7")


def test_a_short_list_may_be_legal_from_0_by_chance():
    with pytest.raises(pegsol.PuzzleError, match="numbered from 0: for that, write"):
        pegsol.load("triangle", vacancy=4, after="12-3")


def test_a_triangles_holes_by_letter():
    assert pegsol.load("triangle", vacancy="E", goal="m") == pegsol.load("triangle", vacancy=5, goal=13)
    with pytest.raises(pegsol.PuzzleError, match="the vacancy must be"):
        pegsol.load("english", vacancy="E")


@pytest.mark.parametrize(
    "lines",
    [
        "?wieglb english plus",
        "english ?wieglb plus",
        "english ?nonsense plus",
        "?nonsense ?rubbish english plus",
        "english ?nonsense",
        "english plus ?wieglb ?nonsense oo./#o. ?triangle:x ?123456 plus",
        "english plus oo. plus",
        "english ?34 plus plus",
        "english ?x plus",
        "english plus ?34 ?35 plus",
        "33 ?38 37 45",
        "oo./#o. oo.#o. oo./.oo",
    ],
)
def test_every_line_of_a_list_gets_its_own_answer(lines, cli, tmp_path):
    """A ? marks each line that is bad."""
    lines = lines.split()
    (tmp_path / "list").write_text("".join(line.lstrip("?") + "\n" for line in lines))
    answers = list(map(json.loads, cli("batch", str(tmp_path / "list"), "--threads", "1")[1].splitlines()))
    assert [(answer["line"], answer["status"] == "error") for answer in answers] == [
        (number, line[0] == "?") for number, line in enumerate(lines, 1)
    ]


@pytest.mark.parametrize("title", ["Peg Solitaire\nEnglish", "Cross\nPlus 1", "English"])
def test_a_title_begins_no_list(title, cli, tmp_path):
    (tmp_path / "list").write_text(f"{title}\nXX_\n_XX")
    assert json.loads(cli("batch", tmp_path / "list", "--threads", 1)[1])["puzzle"]["board"] == ["oo.", ".oo"]


def test_a_mistyped_name_does_not_stall_a_stream():
    command = [sys.executable, "-m", "pegsol", "batch", "--threads", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as batch:
        statuses = []
        for lines in (["english", "wieglb"], ["nonsense"], ["34"], ["???", "plus"]):
            print(*lines, sep="\n", file=batch.stdin, flush=True)
            statuses += [json.loads(batch.stdout.readline())["status"] for _ in lines]
    assert statuses == ["solved", *["error"] * 4, "solved"]
