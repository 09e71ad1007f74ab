"""An input gives the one puzzle that it can mean, or a question. What a question offers can be typed."""

import json
import pickle
import random
import re
import shlex

import pytest

import pegsol

ENGLISH = "##ooo##/##ooo##/ooooooo/ooo.ooo/ooooooo/##ooo##/##ooo##"
TRIANGLE = ".####/oo###/ooo##/oooo#/ooooo"
SLANT = "*\n *\n  .\n   *\n"


def rows_of(puzzle):
    return "/".join(puzzle.to_dict()["board"])


def offered(board, **settings):
    with pytest.raises(pegsol.AmbiguousPuzzle) as question:
        pegsol.load(board, **settings)
    return question.value.readings


def digits(rows):
    return rows.translate(str.maketrans("o.#/", "100\n"))


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("XXO/OXO", "oo./.o. ..o/o.o"),
        ("000/010/000", "ooo/o.o/ooo .../.o./..."),
        ("oo*o", "oo.o ..o."),
        ("* o *\no o *", "o.o/..o .o./oo."),
        ("# . peg, o empty\no o .\n. o o", "oo./.oo ..o/o.."),
        ("1100011\n1100011\n0000000\n0001000\n0000000\n1100011\n1100011", ENGLISH),
        ("XXX/XXXX/XX_XX/XXXX/XXX", "ooo##/oooo#/oo.oo/#oooo/##ooo"),
        (". o . .\n. . . .\n. . o .", ".o../..../..o. o.oo/oooo/oo.o"),
        ("X is empty, _ is a peg\nX X _\n_ X _", "oo./.o. ..o/o.o"),
        ("0110/1111/1011/0110", "#oo#/oooo/o.oo/#oo# .oo./oooo/o.oo/.oo."),
        ("| |X|X| |\n|X| |X|X|\n| |X|X| |", ".oo./o.oo/.oo. #oo#/o.oo/#oo#"),
        ("    ooo\n    o o\n    ooo", "ooo/o.o/ooo ....ooo/....o.o/....ooo"),
        (" o x \noo x \n", ".o./oo. .o.#./oo.#."),
        ("xo o\noo\nx  ox", "#o.o./oo.../#..o#"),
        ("oo.o/ooooo/oooo/oooo", "oo.o#/ooooo/oooo#/oooo#"),
        ("XX_\n    _XX\n    X_X", "oo./.oo/o.o"),
        (".\n   * *\n  * * *\n * * * *\n* * * * *", TRIANGLE),
        ("XX_X\nX _ X X\n_ X X _", "oo.o###/o#.#o#o/.#o#o#."),
        ("XX_  _XX\n_X_  XX_", "oo.##.oo/.o.##oo."),
        ("  ***\n  ***\n*******\n***.*\n*******\n  ***\n  ***", ENGLISH.replace("ooo.ooo", "ooo.o##")),
        ("." + "o" * 14, f"{TRIANGLE} .{'o' * 14}"),
        ("1" * 16 + "0" + "1" * 16, ENGLISH),
        ("oo.##o##.", "oo./##o/##. oo.##o##."),
    ],
)
def test_a_question_offers_the_likeliest_reading_first(text, readings):
    first, *others = readings.split()
    found = list(map(rows_of, offered(text)))
    assert found[0] == first
    assert set(others) <= set(found)


@pytest.mark.parametrize(
    ("text", "settings", "rows"),
    [
        (ENGLISH.replace("#", "."), {}, ENGLISH.replace("#", ".")),
        ("..oo.oo..", {}, "..oo.oo.."),
        ("\ufeff  o###\r\n  #o## \r\n  ##.#\r\n\r\n", {}, "o##/#o#/##."),
        (digits(ENGLISH), {}, ENGLISH),
        (" o   \noo o \n", {}, ".o.../oo.o."),
        ("oo o \n #   \n     \n", {}, "oo.o./.#.../....."),
        ("oo o \n- #  \n-   -\n", {"legend": "o #-"}, "oo.o./#.#../#...#"),
        ("123\n111\n121\n", {"legend": "123"}, "o.#/ooo/o.o"),
        ("1,1E+00,-1,\n0,1,1,\n        \n", {}, "oo#/.oo"),
        ("1. oo.\n2. .oo\n3. o.o", {}, "oo./.oo/o.o"),
        ("A,B,C\n1,1,0\n0,1,1", {}, "oo./.oo"),
        ("| |o|-|\n|-|-|-|\n|o|o|o|", {}, "#o./.../ooo"),
        ("XXO/OXO", {"legend": "X,O"}, "oo./.o."),
        ("XXO/+XO", {"legend": "X O +"}, "oo./#o."),
        ("o o .\n. o o\no . o   # bottom row here\n", {}, "oo./.oo/o.o"),
        ("\u3000\uff58\uff58\uff0e\n\uff58\uff0e\uff58\uff58", {}, "#oo./o.oo"),
        ("XXO/OXO", {"vacancy": "a1"}, ".oo/ooo"),
    ],
)
def test_one_meaning_needs_no_question(text, settings, rows):
    assert rows_of(pegsol.load(text, **settings)) == rows


@pytest.mark.parametrize(
    ("board", "settings", "cause"),
    [
        (ENGLISH.replace("ooo.ooo", "ooo.o"), {}, "row 4 has 5 cells"),
        (ENGLISH.replace("ooooooo", "oo0oooo"), {}, "unknown symbol '0'"),
        ("x e e\no o E", {"legend": "oex"}, "unknown symbol 'E'"),
        ("XXX_+\nXXYX+\nXX__+", {}, "unknown symbol 'Y'"),
        ("XX_X  my mistake\nX__X\n_XX_", {}, "may be a row"),
        ("#N/A,1,0\n1,1,0\n0,1,1", {}, "cannot read '#N/A'"),
        ("oo.o\n.ooo\no.oo(stuck)", {}, "may be a row"),
        ("Board:oo.o\n      .ooo\n      o.oo", {}, "may be a row"),
        ("o o . o\n. o o o\n# o o .  hmm", {}, "row 3"),
        ("```1101\n0111\n1011\n```", {}, "row 1 has 7 cells"),
        ("# level 1\noo.\n.oo\n# level 2\no.o\nooo\n", {}, "parts the picture"),
        ("\u7ec8\u70b9d4\noo.o\n.ooo\noooo\noooo", {}, "a part of the puzzle"),
        ("goal: d3\nXX_", {}, "a part of the puzzle"),
        ("last peg in 17\nXX_", {}, "a part of the puzzle"),
        ("b = [[1,1,0],[0,1,1]]\nb[mid][mid] = 0", {}, "a part of the puzzle"),
        ("b = 1 - np.array([[1,1,0],[0,1,1]])", {}, "runs no code"),
        ("np.transpose([[1,1,0],[0,1,1]])", {}, "runs no code"),
        ("int b[2][3] = {1,1,0,0,1,1};", {}, "declared"),
        ('{"grid": [[1,1,0],[0,1,1]]}', {}, 'with a "board"'),
        ("|---|---|", {}, "no holes"),
        ("0\n", {"legend": "o #"}, "unknown symbol"),
        ({"board": "english", "emptyHole": 5}, {}, "'emptyhole'"),
        ({"board": "english", "allow_diagonals": True}, {}, "'allow_diagonals'"),
        ({"board": "english", "options": {"goal": "d3"}}, {}, "'options'"),
        ({"board": "english", "note": "finish in d3"}, {}, "'note'"),
        ("X X O  O = empty\nX O X\nO X X", {"legend": "XO"}, "plain form"),
        ("all\n2\nXX_\n_X_", {}, "unknown symbol"),
        ("goal: a1\n\noo.", {}, "'goal: a1' may be a part of the puzzle"),
        ("X X _   <- finish at (0, 2)\n_ X _", {}, "may be a part of the puzzle"),
        ("# end in the centre\nenglish", {}, "may be a part of the puzzle"),
        ('Vacancy: c1\n```\n{"board": "english"}\n```', {}, "may be a part of the puzzle"),
        ("b = [[1,1,0],[0,1,1]]\nb[0][1] = 0", {}, "runs no code"),
        ({"board": "english", "gaol": "d3"}, {}, "'gaol': did you mean 'goal'"),
        ({"board": "english", "target": 17}, {}, "did you mean 'goal'"),
        ({"board": "english", "last_peg": "d3"}, {}, "'last_peg' seems to name"),
        ({"board": "english", "open": [[3, 3]]}, {}, "'open' seems to name"),
        ({"puzzle": {"board": "english"}, "goal": "d3"}, {}, 'inside the "puzzle"'),
        ({"board": "oo.", "lines": [[1, 2, 3]]}, {}, "not both"),
        ("o-o-o\n|\\|/|\no-.-o", {}, "follow no regular pattern"),
    ],
)
def test_nothing_is_dropped_or_padded(board, settings, cause):
    with pytest.raises(pegsol.PuzzleError, match=re.escape(cause)):
        pegsol.load(board, **settings)


def test_other_keys_are_passed_over():
    assert (
        pegsol.load(
            {"board": "english", "name": "d3", "id": 7, "start_date": "2027-01-01", "size": [7, 7], "v": "v2"}
        )
        == pegsol.load()
    )


def test_rows_that_count_upward_keep_their_names():
    text = "3 * * .\n2 . . .\n1 . * .\n  a b c\n"
    puzzle = pegsol.load(text, goal="c3", after="1. a3-c3")
    assert puzzle == pegsol.load(".o./.../..o", goal="c3")
    for settings in ({"goal": 3}, {"vacancy": (0, 1)}, {"after": "a3 down"}, {"goal": "..o/.../..."}):
        with pytest.raises(pegsol.PuzzleError, match=r"own labels|count upward"):
            pegsol.load(text, **settings)


@pytest.mark.parametrize(
    ("text", "bad", "good"),
    [
        ("  1 2 3\nA * * .\nB . * .\nC . * *", "b1", 2),
        ("  a b c\n0 * * .\n1 . * .\n2 . * *", "b1", 2),
        ("  a b c d\n1 # * * .\n2 # . * .", "b1", 2),
        ("  1 2 3\n1 * * .\n2 . * .\n3 . * *", "(1,1)", "b1"),
    ],
)
def test_a_form_that_goes_against_the_labels_is_refused(text, bad, good):
    assert pegsol.load(text, goal=good).goal.holes == {(0, 1)}
    with pytest.raises(pegsol.PuzzleError, match="own labels"):
        pegsol.load(text, goal=bad)


def test_a_lattice_settles_the_plain_form():
    assert [each.lattice for each in offered(TRIANGLE)] == ["triangular", "square"]
    assert pegsol.solve(TRIANGLE, lattice="square").status == "impossible"
    assert rows_of(pegsol.load("." + "o" * 14, lattice="square")) == "." + "o" * 14


def test_a_peg_with_no_neighbour_makes_the_lattice_a_question():
    assert [each.lattice for each in offered(SLANT)] == ["diagonal", "triangular", "square"]
    assert pegsol.solve(SLANT, lattice="square").status == "impossible"
    assert pegsol.solve("o###/#o##/##.#/###o").status == "impossible"  # the plain form is literal
    assert pegsol.solve("3x3:POOOPOOOH").status == "impossible"  # the format names the lattice
    assert pegsol.solve("**.#/####/###*").status == "impossible"  # no lattice would join the last peg


@pytest.mark.parametrize("question", ["solve", "solutions", "hints", "count", "fewest_pegs", "survey"])
def test_no_question_is_answered_while_a_peg_is_on_no_line(question):
    puzzle = pegsol.load("* * #\n# * .\n# # .")
    with pytest.raises(pegsol.AmbiguousPuzzle, match="could ever touch a1") as error:
        getattr(pegsol, question)(puzzle)
    assert getattr(pegsol, question)(error.value.readings[-1]) is not None


def test_two_numbers_may_be_one_hole_or_two():
    starts = [pegsol.load(vacancy=holes) for holes in ("e4", "d3", "3;4")]
    assert (
        list(offered("english", vacancy="3,4")) == list(offered("english", vacancy="\uff13\t4,\n")) == starts
    )
    assert [len(each.pegs) for each in offered("english", pegs_at=[2, 3])] == [1, 2]
    assert len(pegsol.load(vacancy="9,10").pegs) == 31  # there is no row 9


def test_a_new_start_asks_which_peg_to_keep():
    assert [each.keep for each in offered("hoppers", pegs_at="b2,d4")] == [(3, 3), None, (1, 1)]


def test_a_goal_matrix_fits_a_board_whose_corners_were_cut():
    goal = digits("0000000/" * 3 + "0001000" + "/0000000" * 3)
    assert pegsol.load(digits(ENGLISH), goal=goal) == pegsol.load()


def test_the_readings_carry_the_settings_and_survive_a_pickle():
    with pytest.raises(pegsol.AmbiguousPuzzle) as question:
        pegsol.load("XXO/OXO", goal="c1")
    copy = pickle.loads(pickle.dumps(question.value))
    assert (str(copy), [each.goal.holes for each in copy.readings]) == (str(question.value), [{(0, 2)}] * 2)


def test_the_words_of_each_reading_give_that_reading(cli):
    rng, followed = random.Random(0), 0
    for _ in range(300):
        symbols = rng.sample([*"xoO10.-+#*:a ", "-1", "peg"], rng.choice([2, 3]))
        gap, width = rng.choice(["", " ", ","]), rng.randint(2, 9)
        text = "\n".join(gap.join(rng.choices(symbols, k=width)) for _ in range(rng.randint(1, 4)))
        for words, rows in re.findall(
            r"(?m)^  (\S.*?) \(.*\):\n((?:    .*\n)+)", cli("show", "-", stdin=text)[2]
        ):
            board = ["-"] if words.startswith("--") else []
            code, output, _ = cli("show", *board, *shlex.split(words), "--json", stdin=text)
            assert (code, json.loads(output or "{}").get("board")) == (0, rows.split()), (text, words)
            followed += 1
    assert followed > 200


@pytest.mark.parametrize(
    ("typed", "code", "said"), [("2\n", 0, "6 pegs"), ("1\n", 0, "3 pegs"), ("\n", 2, "")]
)
def test_at_a_terminal_a_reading_is_picked_by_its_number(cli, monkeypatch, typed, code, said):
    monkeypatch.setattr("pegsol.cli.main._is_at_terminal", lambda: True)
    found, output, errors = cli("solve", "XXO/OOO", "--legend", "XO", "--vacancy", "1,2", stdin="\n")
    assert (found, "  3. --vacancy '1;2'" in errors) == (2, True)
    found, output, errors = cli("show", "XXO/OXO/OOO", stdin=typed)
    assert (found, said in output) == (code, True)
    assert "  2. " in errors


@pytest.mark.parametrize("encoding", ["cp1252", "tis-620", "shift-jis"])
def test_other_bytes_may_stand_only_in_a_line_that_is_passed_over(cli, tmp_path, encoding):
    word = {"cp1252": "Café", "tis-620": "\u0e01\u0e02", "shift-jis": "\u554f\u984c"}[encoding]
    path = tmp_path / "board"
    path.write_bytes(f"{word}\n\nXX_X_\n_X_XX\n".encode(encoding))
    assert rows_of(pegsol.load(path)) == "oo.o./.o.oo"
    assert json.loads(cli("batch", path, "--threads", 1)[1].splitlines()[-1])["puzzle"]["board"][0] == "oo.o."
    lines, named = {"lines": [[word, "b", "c"]]}, {"board": "oo.", "name": word}
    for text in (
        f"{word[-1] * 2}.\n.{word[-1]}.",
        *(json.dumps(x, ensure_ascii=False) for x in (lines, named)),
    ):
        path.write_bytes(text.encode(encoding))
        assert "save the file as UTF-8" in cli("show", path)[2]
        assert "save the file as UTF-8" in cli("batch", path, "--threads", 1)[1]
        assert "save the file as UTF-8" in cli("pack", "--from", path)[2]
