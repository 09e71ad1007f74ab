"""Samples of each kind of notation, and the odd cases among them."""

import json
import re
import shlex
from itertools import product

import pytest
from hypothesis import given
from samples import DATA, puzzles
from writers import random_rows, written

import pegsol
from pegsol.showing.text import Writer

EXPECTED = json.loads((DATA / "boards/expected.json").read_text())


def rows_of(*arguments, **keywords):
    return pegsol.load(*arguments, **keywords).to_dict()["board"]


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    expected = dict(EXPECTED[name])
    may_refuse = expected.pop("may_refuse")
    try:
        read = pegsol.load(DATA / "boards" / name).to_dict()
    except pegsol.PuzzleError:
        if not may_refuse:
            raise
    else:
        assert {key: read[key] for key in expected} == expected


@pytest.mark.parametrize("legend", [("X", "O", None), ("●", "○", "+"), ("1", "2", "-1")])
def test_a_refusal_shows_both_readings_and_their_exact_legends(cli, legend):
    rows = random_rows(1, start=False)
    text = written(rows, legend, "spaced")
    code, _, errors = cli("show", "-", stdin=text)
    offers = re.findall(r"  (--legend=.*?) \(.*\n((?:    .*\n)+)", errors)
    assert (code, len(offers)) == (2, 2)
    assert rows in [shown.split() for _, shown in offers]
    for option, shown in offers:
        assert (
            json.loads(cli("show", "-", "--json", *shlex.split(option), stdin=text)[1])["board"]
            == shown.split()
        )


@pytest.mark.parametrize("shape", ["triangle:4", "triangle:7", "hexagon:3", "hexagon:5"])
@pytest.mark.parametrize(("peg", "empty", "gap"), [("x", "o", " "), ("1", "0", "   "), ("🔴", "⚪", "  ")])
def test_triangular_boards_drawn_centred(shape, peg, empty, gap):
    puzzle = pegsol.load(shape, vacancy="b3")
    rows = [
        row.strip("#").replace("o", "P").replace(".", empty).replace("P", peg) for row in str(puzzle).split()
    ]
    half = (len(gap) + (2 if peg == "🔴" else 1)) // 2
    text = "\n".join(" " * half * (max(map(len, rows)) - len(row)) + gap.join(row) for row in rows)
    assert pegsol.load(text) == puzzle


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("B = [1 1 0; 0 1 1; 1 0 0];", "oo./.oo/o.."),
        ("{1,1,0,\n 0,1,1,\n 1,0,0}", "oo./.oo/o.."),
        ("[1, 1, 0]\n[0, 1, 1]\n[1, 0, 0]", "oo./.oo/o.."),
        ("[[1. 1. 0.]\n [0. 1. 1.]\n [1. 0. 0.]]", "oo./.oo/o.."),
        ("[[True, True, False], [None, True, False]]", "oo./#o."),
        ("[[Cell.PEG, Cell.PEG, Cell.EMPTY], [Cell.INVALID, Cell.PEG, Cell.EMPTY]]", "oo./#o."),
        ("[o][o][ ]\n   [o][ ]", "oo./#o."),
        ("o-o-.\n| | |\n.-o-o", "oo./.oo"),
        ("XX-\n---\n-X-", "oo./.../.o."),
        ("---\nXX-\n---", ".../oo./..."),
        ("##ooo##\nooo ooo\n##ooo##", "##ooo##/ooo.ooo/##ooo##"),
        ("x   x\noo o \n     ", "#...#/oo.o./....."),
        ("\tO O\nO O O O O .\n\tO O O .", None),
        ("1.0e+00 1.0e+00 0.0e+00\n-1.0e+00 1.0e+00 0.0e+00", "oo./#o."),
        ("about 1,1,0,1\n0,1,1,0\n1,0,0,1", None),
        ("XX_X  my mistake\nX__X\n_XX_", None),
        ("[[1], [[[], 0]]]", None),
        ("[[1]*4,[1,0,1,1],[1]*4]", None),
        ('["*"*5,"**.**","*"*5]', None),
        ('["  "+"***","*****","**.**"]', None),
        ("[[1,1,0]] * 3", None),
        ("vec![vec![1;4], vec![1,0,1,1], vec![1;4]]", None),
        ("[[1,1,0,1] for _ in range(4)]", None),
        ("let b: [[u8; 3]; 2] = [[1,1,0], [0,1,0]];", "oo./.o."),
        ("*****/*#*#*/**.**/*#*#*/*****", "ooooo/o#o#o/oo.oo/o#o#o/ooooo"),
        ("*##/##./#.*", "o##/##./#.o"),
        ("*****/**#**/*-***/*****", "ooooo/oo#oo/o.ooo/ooooo"),
        ("XXXXX/XX+XX/XOXXX/XXXXX", None),
        ("5     1\n4   1 1 1\n3 1 1 0 1 1\n2   1 1 1\n1     1\n  a b c d e", "##o##/#ooo#/oo.oo/#ooo#/##o##"),
        ("7 7\n  ***\n  ***\n*******\n***.***\n*******\n  ***", None),
        ("1 1111\n2 1011\n3 1111", "oooo/o.oo/oooo"),
        ("\t.\t\n*\t\t\n\t*\t*", "#.#/o##/#oo"),
        ("# 8 8 #\n8 8 0 8\n# 8 8 #", "#oo#/oo.o/#oo#"),
        ("1 1 1\n0 0 0", "ooo/..."),
        ("  a b c d\n1 X X X X\n2 X O X X\n3 X X X X", "oooo/o.oo/oooo"),
        ("a b c d e\no o . o o", "oo.oo"),
        ("| I | . | I | I |", "o.oo"),
        ("1 5\n1 1 0 1 1", "oo.oo"),
        ("oo.\n\n.oo\noo.", None),
        ("o x o\nx x o\no o x", None),
        ("oo.o\noo?o\no!.#", None),
        ("a = [[1,1,0],[0,1,1]]\nb = [[0,0,1],[0,0,0]]", None),
        ("[[1,1,0],[0,1,1],[1,", None),
        ("  o o o\no o  . o o\n  o o o", None),
        ("xxx\nxxxx\nxxoxx\nxxxx\nxxx", None),
    ],
)
def test_odd_cases_are_read_or_refused(text, expected):
    if expected:
        assert "/".join(rows_of(text)) == expected
    else:
        with pytest.raises(pegsol.PuzzleError):
            pegsol.load(text)


def test_rows_of_cells_and_numpy_arrays():
    import numpy as np

    matrix = [[1, 1, 0], [-1, 1, 0]]
    assert (
        rows_of(matrix) == rows_of(np.array(matrix)) == rows_of(matrix, legend=(1, 0, -1)) == ["oo.", "#o."]
    )


def test_code_is_never_evaluated(tmp_path):
    with pytest.raises(pegsol.PuzzleError):
        pegsol.load(f"[open({str(tmp_path / 'made')!r}, 'w')]")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("mark", "encoding"),
    list(product(["", "\ufeff"], ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])),
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(tmp_path, mark, encoding, line_end):
    rows = random_rows(1, start=True)
    text = f"\n\n{written(rows, ('•', 'o', None), 'non-breaking')}\n \n".replace("\n", line_end)
    (tmp_path / "board.txt").write_bytes((mark + text).encode(encoding))
    assert rows_of(tmp_path / "board.txt") == rows


@pytest.mark.parametrize("data", [b"", "".encode("utf-8-sig"), "".encode("utf-16")])
def test_an_empty_file_is_refused_and_logs_nothing(tmp_path, caplog, data):
    (tmp_path / "board.txt").write_bytes(data)
    with pytest.raises(pegsol.PuzzleError, match="no holes"):
        pegsol.load(tmp_path / "board.txt")
    assert not caplog.records


def test_a_file_with_a_terminals_colours(tmp_path):
    puzzle = pegsol.load("plus")
    (tmp_path / "log").write_text("\n".join(Writer(puzzle.board, colour=True).puzzle(puzzle)))
    assert pegsol.load(tmp_path / "log") == puzzle


@given(puzzles())
def test_what_pegsol_writes_reads_back(puzzle):
    for notation in ("letters", "numbers", "directions"):
        assert pegsol.load("\n".join(Writer(puzzle.board, notation, colour=True).puzzle(puzzle))) == puzzle
    assert (
        pegsol.load(json.dumps(puzzle.to_dict()))
        == pegsol.load(json.dumps(pegsol.solve(puzzle).to_dict()))
        == puzzle
    )
    if 1 < len(puzzle.pegs) < len(puzzle.holes):
        assert str(pegsol.load(pegsol.load(puzzle, lattice="square").tatham_id())) == str(puzzle)


def test_a_numbered_drawing_with_a_row_of_no_holes_reads_back():
    puzzle = pegsol.load("oo./###/o.o")
    assert pegsol.load("\n".join(Writer(puzzle.board, "numbers").puzzle(puzzle))) == puzzle


@pytest.mark.parametrize(("notation", "row"), [("letters", 3), ("numbers", 1)])
def test_an_empty_line_that_pegsol_never_draws_is_no_row(notation, row):
    puzzle = pegsol.load("oo./o.o")
    lines = list(Writer(puzzle.board, notation).puzzle(puzzle))
    with pytest.raises(pegsol.PuzzleError, match="does not show the 6 holes"):
        pegsol.load("\n".join([*lines[:row], "", *lines[row:]]))


@pytest.mark.parametrize("board", ["line:40", "triangle:15", "rectangle:2x30"])
@pytest.mark.parametrize("lattice", ["square", "triangular"])
def test_wide_drawings_read_back(cli, board, lattice):
    assert pegsol.load(cli("show", board, "--lattice", lattice)[1]) == pegsol.load(board, lattice=lattice)


def test_guesses_are_shown(cli):
    assert "Read with --legend='XO ': 'X' is a peg" in cli("solve", DATA / "boards/x-o-compact.txt")[1]
    assert "--legend='XO '" in cli("solve", DATA / "boards/x-o-compact.txt", "--json")[2]
    assert pegsol.load("oo.o.").notes == ()


def test_a_lone_symbol_in_a_goal_is_a_peg():
    assert pegsol.load("line:5", goal="_ _ _ _ O").goal.holes == {(0, 4)}
