"""Boards, holes and options in the words that people use."""

import json
import pickle
import shlex

import numpy as np
import pytest
from samples import DATA

import pegsol

COMMANDS = [json.loads(line) for line in (DATA / "commands.jsonl").read_text("utf-8").splitlines()]


def contains(seen, part):
    if isinstance(part, dict):
        return all(contains(seen.get(key), value) for key, value in part.items())
    if isinstance(part, list):
        return len(seen) == len(part) and all(map(contains, seen, part))
    return seen == part


@pytest.mark.parametrize("case", COMMANDS, ids=[" ".join(case["args"]) for case in COMMANDS])
def test_what_people_type(cli, tmp_path, case):
    arguments = case["args"]
    if arguments[0] == "batch":
        (tmp_path / "input").write_text(case["stdin"])
        code, output, errors = cli("batch", tmp_path / "input", *arguments[2:], "--threads", 1)
    else:
        code, output, errors = cli(*arguments, "--json", stdin=case.get("stdin", ""))
    if not (code == 2 and case.get("may_refuse")):
        assert code == case["exit"]
        assert contains([json.loads(line) for line in output.splitlines()], case.get("prints", []))
    assert case.get("says", "") in errors


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("english", ["Hi Q", "HI-Q", "Brainvita", "the English Board", "33", "33-hole", "english 33"]),
        ("french", ["European", " continental ", "37 holes", "French (37 holes)", 37, "octagon"]),
        ("wiegleb", ["German", "Wiegleb's board", "45"]),
        (
            "cracker-barrel",
            ["Cracker Barrel peg game", "cracker_barrel", "Triangle", "15", "15-hole triangle"],
        ),
        ("diamond-41", ["41", "Diamond 41", "41 hole diamond"]),
        ("rectangle:4x6", ["4x6", "4 X 6", "4\u00d76 board", "4 by 6"]),
        ("triangle:6", ["triangle 6", "21", "Triangle: 6", "triangle 21"]),
        ("cross:7/2", ["Cross 7/2", "```\ncross:7/2\n```"]),
    ],
)
def test_a_board_by_any_usual_name(name, words):
    for text in words:
        assert pegsol.load(text) == pegsol.load(name), text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "unknown board") for text in ["32", "333", "0x0:", "foo", "noon", "None", "d4", "d2-d4"]),
        ("36", r"triangle:8 .* or rectangle:6x6"),
        ("triangle 15", r"triangle:15 .* or cracker-barrel"),
        ("diamond", "diamond-41, diamond-pattern or diamond:N"),
        ("eurpean", "did you mean french"),
        ("?", "no empty hole"),
        ("0x0", "no holes"),
    ],
)
def test_text_that_is_no_board_is_never_a_picture(text, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.load(text)


def test_short_pictures_are_still_pictures():
    assert {str(pegsol.load(text)) for text in ["1101", "AABA", "BB.B", "peg peg empty peg", "xx-x"]} == {
        "oo.o"
    }
    assert str(pegsol.load("33", legend="3.#")) == "oo"


def test_commands_as_people_type_them(cli):
    assert cli("english", "--json")[1][:500] == cli("SOLVE", "english", "board", "--json")[1][:500]
    assert "Start: 15 holes" in cli("cracker", "barrel")[1]
    assert "After 1 legal jump" in cli("check", "cracker", "barrel", "4", "2", "1")[1]
    assert cli("slove", "english") == (2, "", "pegsol: unknown command 'slove': did you mean solve?\n")
    assert "did you mean english" in cli("englsh")[2]
    assert "diagonal lattice" in cli("show", "--lattice", "Diagonal")[1]


def test_help_shows_a_board_and_examples_that_work(cli, capsys):
    for command in ("solve", "check"):
        with pytest.raises(SystemExit):
            cli(command, "--help")
        shown = capsys.readouterr().out
        assert "\n  ".join(str(pegsol.load("latin-cross")).split()) in shown
        examples = [line.split(None, 1)[1] for line in shown.partition("examples:\n")[2].splitlines()]
        assert [cli(*shlex.split(example))[0] for example in examples if ".txt" not in example][:2] == [0, 0]


@pytest.mark.parametrize(
    "hole", [17, "17", np.int8(17), "Centre", "center", "(3,3)", " (3, 3) ", (3, 3), [3, 3]]
)
def test_a_hole_everywhere_that_one_is_taken(hole):
    english = pegsol.load("english")
    assert pegsol.load("english", vacancy=hole, goal=hole) == english
    assert isinstance(hole, list) or pegsol.load("english", pegs_at=hole).pegs == {(3, 3)}
    assert english.apply((5, hole)) == english.apply("d2-d4")


@pytest.mark.parametrize(
    "holes",
    ["d2,c3", "d2 c3", "5, 9", "(1,3) (2,2)", ["d2", "c3"], ["5", 9], {(1, 3), (2, 2)}, [[1, 3], [2, 2]]],
)
def test_several_holes(holes):
    puzzle, both = pegsol.load("english", vacancy=holes, goal=holes), {(1, 3), (2, 2)}
    assert (
        set(puzzle.holes) - puzzle.pegs
        == puzzle.goal.holes
        == pegsol.load("english", pegs_at=holes).pegs
        == both
    )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"vacancy": 0}, "from 1 to 33"),
        ({"goal": "34"}, "from 1 to 33"),
        ({"goal": "centr"}, "goal must be a name"),
        ({"vacancy": "9,9"}, "named twice"),
        ({"vacancy": ""}, "no vacancy"),
        ({"pegs_at": [True] * 5}, "5 booleans, for 33 holes"),
        ({"vacancy": "d4", "pegs_at": "d4"}, "not both"),
        ({"board": "triangle", "goal": "centre"}, "choose 5, 8 or 9"),
        ({"after": "d2-d4 d2-d4"}, "move 2"),
        ({"board": {"goal": "d4"}}, 'with a "board"'),
    ],
)
def test_bad_holes(settings, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.load(**settings)


@pytest.mark.parametrize("move", [(5, 17), ["d2", "d4"], {"from": [1, 3], "to": [3, 3]}, "Step 1: d2-d4"])
def test_one_move_needs_no_list(move):
    assert pegsol.load(after=move) == pegsol.load().apply("d2-d4")


def test_positions_from_programs():
    plus = pegsol.load("plus")
    row = np.array([hole in plus.pegs for hole in plus.holes])
    assert pegsol.load("english", pegs_at=row, goal="d4") == pegsol.load(plus.to_dict()) == plus
    assert pegsol.load(pegsol.solve(plus).to_dict()) == plus
    assert (
        pegsol.load("english", goal=plus).goal.holes
        == pegsol.load("english", goal=row).goal.holes
        == plus.pegs
    )
    assert pegsol.load([True, True, False]) == pegsol.load(np.array([[1, 1, 0]], bool)) == pegsol.load("oo.")
    assert pegsol.load({"board": "english", "after": "d2-d4"}, after="f3-d3") == pegsol.load(
        after="d2-d4 f3-d3"
    )


def test_a_names_own_goal_goes_with_its_start():
    for board in ("english", pegsol.load("english"), pickle.loads(pickle.dumps(pegsol.load(after="d2-d4")))):
        assert pegsol.solve(board, vacancy="c2").status == "solved"
        assert pegsol.load(board, pegs_at="c2 c3").goal.is_anywhere
    assert (
        pegsol.load(after="d2-d4").goal.holes
        == pegsol.load(pegsol.load(goal="d4"), vacancy="c2").goal.holes
        == {(3, 3)}
    )


def test_a_typed_english_position_is_told_of_the_centre(cli):
    rows = "/".join(str(pegsol.load("plus")).split())
    assert "--goal d4 asks for the centre" in cli("solve", rows)[1] + cli("show", "--pegs-at", "d4")[1]
    assert (
        "--goal d4"
        not in cli("solve", rows, "--goal", "any")[1] + cli("solve")[1] + cli("solve", "french")[1]
    )


def test_an_option_given_twice_is_combined_or_refused(cli):
    assert "30 pegs" in cli("show", "--after", "d2-d4", "--after", "f3-d3")[1]
    assert "3 pegs" in cli("show", "--pegs-at", "d2", "--pegs-at", "c3,d3")[1]
    assert cli("show", "--goal", "d4", "--goal", "d4")[0] == 0
    for twice in (
        ["batch", "--ask", "count", "--ask", "hints"],
        ["solve", "--method", "beam", "--method=auto"],
    ):
        code, _, errors = cli(*twice)
        assert (code, "is given twice" in errors) == (2, True)


def test_a_picture_may_start_with_a_dash(cli):
    output = cli("show", "--oo-/-o-o-", "--goal", "----o/-----", "--json")[1]
    assert (json.loads(output)["board"], json.loads(output)["goal"]) == (["..oo.", ".o.o."], "e1")
