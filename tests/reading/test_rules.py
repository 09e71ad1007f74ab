"""One small input for each rule of reading that the larger tests do not happen to need."""

import io

import pytest

import pegsol
from pegsol.reading.batches import entries
from pegsol.showing.text import Writer

TRIANGLE = ".###/oo##/ooo#/oooo"


@pytest.mark.parametrize(
    ("text", "rows", "settings"),
    [
        ("Map:\nXX_\n_X_", "oo./.o.", {}),
        ("L1\nXX_\n_X_", "oo./.o.", {"legend": "X_ "}),
        ("XOO\n...", "o..", {"legend": "XO."}),
        ("#ooo#\noo oo\n#ooo#", "#ooo#/oo.oo/#ooo#", {}),
        ("O.#/OO.", "o.#/oo.", {}),
        ("   _\n  X X\n X X X\nX X X X", TRIANGLE, {}),
        ("_\nX X\nX X X\nX X X X", TRIANGLE, {}),
        ("100\n", "o..", {}),
        ("11-", "oo.", {}),
        ("XXxX", "oo.o", {}),
        ("  oo.\n  #o.", "oo./#o.", {}),
        ("[o][o][ ]", "oo.", {}),
        ('[["XX_"],["_X_"]]', "oo./.o.", {}),
        (r'board = "XX_\n_X_"', "oo./.o.", {}),
        ("┌───┐\n│XX_│\n└───┘", "oo.", {}),
        ("+---+\n|XX-|\n+---+", "oo.", {}),
        ("((.)/.(((", "oo.#/.ooo", {"legend": "(.)"}),
        ("X#X#X/#X#X#/X#_#X/#X#X#/X#X#X", "o#o#o/#o#o#/o#.#o/#o#o#/o#o#o", {"legend": "X_#"}),
    ],
)
def test_a_rule_reads_its_example(text, rows, settings):
    assert "/".join(pegsol.load(text, **settings).to_dict()["board"]) == rows


@pytest.mark.parametrize(
    ("board", "cause", "settings"),
    [
        ("", "no holes", {"legend": "xo "}),
        ("|", "no holes", {}),
        ("oo.\x1b[", "not text: line 1", {}),
        ("oR./.o.", "unknown symbol 'R'", {"legend": "o.#"}),
        ([[1, 1, 0], 5], "rows are strings", {}),
        ([[1, 1, {}]], "cells are symbols", {}),
        ("o" + " " * 200 + "o\noo", "too many holes", {"legend": "o #"}),
    ],
)
def test_a_rule_refuses_its_example(board, cause, settings):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.load(board, **settings)


def test_a_goal_may_have_other_symbols_than_its_start():
    assert (
        pegsol.load("XX_", goal="..o").goal.holes == pegsol.load("XX_", goal="0 0 1").goal.holes == {(0, 2)}
    )


def test_the_drawing_of_a_board_of_lines_is_refused():
    puzzle = pegsol.from_lines([("a", "b", "c")], vacancy="c")
    with pytest.raises(pegsol.PuzzleError, match="does not hold its lines"):
        pegsol.load("\n".join(Writer(puzzle.board).start(puzzle)))


@pytest.mark.parametrize(("text", "boards"), [("", []), ("33\n\nfrench\n", ["33\n", "french\n"])])
def test_a_batch_that_begins_with_no_count(text, boards):
    assert [entry.text for entry in entries(io.BufferedReader(io.BytesIO(text.encode())))] == boards
