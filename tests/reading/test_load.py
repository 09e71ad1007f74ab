"""Names, shapes, goals, and the errors for bad ones."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest
from samples import DATA

import pegsol


def rows(*arguments, **keywords):
    return "/".join(pegsol.load(*arguments, **keywords).to_dict()["board"])


@pytest.mark.parametrize(
    ("shape", "expected", "lattice"),
    [
        ("cross:5/1", "#ooo#/ooooo/oo.oo/ooooo/#ooo#", "square"),
        ("cross:4/1", "#oo#/o.oo/oooo/#oo#", "square"),
        ("diamond:3", "#o#/o.o/#o#", "square"),
        ("triangle:3", ".##/oo#/ooo", "triangular"),
        ("hexagon:2", "oo#/o.o/#oo", "triangular"),
        ("rectangle:2x3", "o.o/ooo", "square"),
        ("line:4", "o.oo", "square"),
    ],
)
def test_shapes(shape, expected, lattice):
    assert (rows(shape), pegsol.load(shape).lattice, pegsol.load(shape).goal.kind) == (
        expected,
        lattice,
        "any",
    )


@pytest.mark.parametrize(
    ("name", "holes", "pegs"),
    [
        ("english", 33, 32),
        ("french", 37, 36),
        ("wiegleb", 45, 44),
        ("asymmetric", 39, 38),
        ("diamond-41", 41, 40),
        ("cracker-barrel", 15, 14),
        ("latin-cross", 33, 6),
        ("plus", 33, 9),
        ("fireplace", 33, 11),
        ("arrow", 33, 17),
        ("pyramid", 33, 16),
        ("diamond-pattern", 33, 24),
    ],
)
def test_names(name, holes, pegs):
    assert (len(pegsol.load(name).holes), len(pegsol.load(name).pegs)) == (holes, pegs)


def test_the_centre_is_the_goal_unless_a_vacancy_is_given():
    assert pegsol.load("english").goal.holes == pegsol.load("plus").goal.holes == {(3, 3)}
    assert pegsol.load("english", vacancy="c1").goal.is_anywhere
    assert rows("plus", vacancy=(3, 3)) == rows("english")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("english.txt", "##ooo##/##ooo##/ooooooo/ooo.ooo/ooooooo/##ooo##/##ooo##"),
        ("diamond.txt", "###o###/##ooo##/#ooooo#/ooo.ooo/#ooooo#/##ooo##/###o###"),
        ("line.txt", "oo.o."),
        ("tricky-doors.txt", ".o.....#/..oo.o../.o.oo.../o.oo.oo./.o..o..#"),
    ],
)
def test_pictures(name, expected):
    path = DATA / "boards" / name
    assert rows(path) == rows(path.read_text()) == rows(path.read_text().splitlines()) == expected


def test_holes_count_from_the_first_row_and_column_that_hold_one():
    assert pegsol.load(["#####", "#oo.#"], goal="c1") == pegsol.load("oo.", goal=(0, 2))


def test_a_goal_picture_uses_the_legend_of_the_start():
    assert pegsol.load("XX-X-", goal="--XX-", legend="X-#").goal.holes == {(0, 2), (0, 3)}
    assert pegsol.load("oo.o.", goal=["....o"]).to_dict()["goal"] == "e1"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"board": "englsh"}, "did you mean english"),
        ({"board": "cros:7/2"}, "did you mean cross:7/2"),
        ({"board": "hexagon"}, "hexagon:N"),
        ({"board": "level.txt"}, "Path"),
        ({"board": Path("missing.txt")}, "missing.txt"),
        ({"board": ["###"]}, "no holes"),
        ({"board": ""}, "no holes"),
        ({"board": "line:0"}, "no holes"),
        ({"board": "..."}, "no pegs"),
        ({"board": "cross:7/4"}, "less than half"),
        ({"board": "cross:7"}, "write cross:N/M"),
        ({"board": "diamond:4"}, "odd"),
        ({"board": "cross:99999999/1"}, "128 holes"),
        ({"board": "line:" + "9" * 5000}, "128 holes"),
        ({"board": "rectangle:12x12"}, "144 holes"),
        ({"board": "o" * 129}, "129 holes"),
        ({"board": 7.5}, "a board is"),
        ({"goal": "a1"}, "goal a1 is off the board"),
        ({"goal": (3, -1)}, "off the board"),
        ({"goal": (1.5, 2)}, "goal must be"),
        ({"goal": "oo."}, "same holes"),
        ({"board": "oo.", "goal": "..."}, "goal has no pegs"),
        ({"vacancy": "z9"}, "vacancy z9 is off the board"),
        ({"lattice": "round"}, "unknown lattice"),
        ({"board": "oo.", "legend": "oo#"}, "each need a symbol of their own"),
        ({"board": "oo.\no?.", "legend": "o.#"}, "row 2"),
        ({"method": "magic"}, "unknown method"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.solve(**arguments)


def page_link(**game):
    return f"https://example.invalid/pegs/#{quote(json.dumps(game))}"


def test_a_link_of_the_page_gives_the_position_after_its_jumps(cli):
    link = page_link(**pegsol.load().to_dict(), played=["d2-d4"], undone=["f3-d3"], reading={"notes": []})
    assert pegsol.load(link) == pegsol.load(f" {link}\n") == pegsol.load("english", after="d2-d4")
    code, output, _ = cli("solve", link)
    assert (code, "Solved: 30 jumps" in output) == (0, True)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (page_link(board="english")[:-9], "cut off"),
        (page_link(board="english", drawing={"cells": {}}), "not finished"),
        (page_link(board="english", played=["d1-d3"]), "d3 is not empty"),
    ],
)
def test_a_link_that_holds_no_position_says_why(link, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.load(link)
