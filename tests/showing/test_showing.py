"""What an answer shows in Python, and that a board has one notation wherever it is shown."""

import re

import pandas
import pytest
from PIL import Image
from samples import texts

import pegsol

GAME = "4-1 6-4 1-6 7-2 13-4 10-8 2-7"


def timeless(text):
    return re.sub(r"[\d.]+ m?s\b", "", text).strip()


@pytest.mark.parametrize(
    ("command", "ask"),
    [
        (["solve"], pegsol.solve),
        (["solve", "--fewest-pegs"], pegsol.fewest_pegs),
        (["solve", "--fewest-moves"], pegsol.fewest_moves),
        (["explain"], pegsol.explain),
        (["hints"], pegsol.hints),
        (["count"], pegsol.count),
        (["census"], pegsol.census),
        (["check", GAME], lambda board: pegsol.check(board, GAME)),
    ],
)
def test_printing_an_answer_shows_what_the_command_does(cli, command, ask):
    output = cli(command[0], "cracker-barrel", *command[1:])[1]
    assert timeless(str(ask("cracker-barrel"))) == timeless(output.partition("For fewer moves")[0])
    assert not re.search(r"\b[a-e][1-5]\b", output)  # its holes go by number


def test_printing_a_proof_and_the_advice(cli):
    result = pegsol.solve("cracker-barrel", goal=2)
    output = cli("solve", "cracker-barrel", "--goal", 2)[1]
    assert timeless(f"{result}\n\n{pegsol.advise(result)}") == timeless(output)
    assert "Only 1, 5, 7, 10 or 13 fits" in " ".join(str(result.proof).split())
    assert str(pegsol.verify(result)).startswith("Verified. ")


def test_directions_are_labelled_as_they_count(cli):
    output = cli("solve", "oo.o.", "--goal", "e1", "--notation", "directions", "--steps")[1]
    assert "   0 1 2 3 4\n0  o o . o .\nGoal: one peg in (0,4)" in output
    assert "1. 0,0 right right" in output


def test_pictures_use_the_boards_notation(cli, tmp_path):
    result = pegsol.solve("triangle", goal=1)
    shown = texts(result._repr_svg_())
    assert {"1. 4-1", "15"} < set(shown)
    assert "a" not in shown
    cli("solve", "oo.", "--notation", "directions", "-o", tmp_path / "out.svg")
    assert {"1. 0,0 right", "0", "2"} < set(texts((tmp_path / "out.svg").read_text()))


def test_a_puzzle_is_saved_as_a_picture(cli, tmp_path):
    for name in ("board.svg", "board.gif", "board.html"):
        assert cli("show", "plus", "-o", tmp_path / name)[0] == 0
    assert (tmp_path / "board.svg").read_text() == pegsol.load("plus")._repr_svg_()
    assert "Leave one peg in d4" in (tmp_path / "board.html").read_text("utf-8")
    with Image.open(tmp_path / "board.gif") as image:
        assert image.n_frames == 1


def test_every_answer_shows_itself_in_jupyter():
    assert {"These win", "These lose"} < set(
        texts(pegsol.hints(pegsol.load(after="d2-d4 d5-d3 b4-d4 e4-c4 g4-e4"))._repr_svg_())
    )
    review = pegsol.check("english", "d2-d4 d5-d3 b4-d4 e4-c4 g4-e4 d7-d5")
    assert {"This is lost", "Jump 6 lost: d7-d5"} < set(texts(review._repr_svg_()))
    assert "This is lost" in texts(pegsol.check("oo..o", "a1-c1")._repr_svg_())  # with no way back
    assert "<td>13</td><td>16,128</td>" in pegsol.count("triangle")._repr_html_()
    assert "<td>all</td><td></td><td>3,016</td>" in pegsol.census("triangle")._repr_html_()


def test_a_census_goes_straight_into_pandas(cli):
    frame = pandas.DataFrame(pegsol.census("triangle").levels)
    assert frame.to_csv(index=False, lineterminator="\n") == cli("census", "triangle", "--csv")[1]


def test_a_result_lists_its_moves():
    result = pegsol.solve("oo.o.", goal="e1")
    assert [list(map(str, run)) for run in result.runs] == [["a1-c1", "c1-e1"]]
