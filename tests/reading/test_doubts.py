"""Doubt is said aloud, and what an error or a warning offers can be read."""

import random
import re
import shlex
import warnings

import pytest

import pegsol

ENGLISH = "##ooo##/##ooo##/ooooooo/ooo.ooo/ooooooo/##ooo##/##ooo##"
SQUARE = ENGLISH.replace("#", ".")


def rows_of(text):
    return pegsol.load(text).to_dict()["board"]


def digits(rows):
    return rows.translate(str.maketrans("o.#/", "100\n"))


@pytest.mark.parametrize(
    ("text", "taken", "other"),
    [
        (SQUARE, SQUARE, ENGLISH),
        (digits(ENGLISH.replace("o.o", "...")), ENGLISH.replace("o.o", "..."), SQUARE.replace("o.o", "...")),
        ("0110/1111/1011/0110", ".oo./oooo/o.oo/.oo.", "#oo#/oooo/o.oo/#oo#"),
        ("000/010/000", "ooo/o.o/ooo", ".../.o./..."),
        ("**o*", "oo.o", None),
        ("oo*o", "oo.o", "..o."),
        (". o . .\n. . . .\n. . o .", ".o../..../..o.", "o.oo/oooo/oo.o"),
        ("0" + "1" * 14, "." + "o" * 14, ".####/oo###/ooo##/oooo#/ooooo"),
        ("1" * 16 + "0" + "1" * 16, "o" * 16 + "." + "o" * 16, ENGLISH),
        ("#oo#/o.o/#oo#", "#oo/o.o/#oo", "#oo#/o.oo/#oo#"),
        ("oo.o/ooooo/oooo/oooo", "oo.o#/ooooo/oooo#/oooo#", "oo.o/oooo/oooo/oooo"),
        ("1,1,0\n1,l,1\n0,1,1", "oo#/o.o/#oo", "oo./ooo/.oo"),
        (" o   \noo o \n", ".o.../oo.o.", ".o../oo.o"),
        (digits(ENGLISH), ENGLISH, None),
        (digits(".####/oo###/ooo##/oooo#/ooooo"), ".####/oo###/ooo##/oooo#/ooooo", None),
        (" o x \noo x \n", ".o./oo.", None),
        (ENGLISH, ENGLISH, None),
    ],
)
def test_the_reading_that_is_taken_and_the_one_that_is_shown(text, taken, other):
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert "/".join(rows_of(text)) == taken
    assert [re.search(r"give it as (\S+)", str(each.message))[1] for each in caught] == [other] * bool(other)


def test_a_goal_matrix_fits_a_board_whose_corners_were_cut():
    assert (
        pegsol.load(digits(ENGLISH), goal=digits("0000000/" * 3 + "0001000" + "/0000000" * 3))
        == pegsol.load()
    )


@pytest.mark.parametrize(
    ("text", "legend", "blamed"),
    [
        (ENGLISH.replace("ooooooo", "oo0oooo"), None, "'0'"),
        ("XXX_\nX?XX\nXX__", "o_#", "'?'"),
        ("XXX_+\nXXYX+\nXX__+", None, "'Y'"),
    ],
)
def test_an_error_blames_the_rare_symbol(text, legend, blamed):
    with pytest.raises(pegsol.PuzzleError, match=f"unknown symbol {re.escape(blamed)}"):
        pegsol.load(text, legend=legend)


@pytest.mark.filterwarnings("ignore::pegsol.PuzzleWarning")
def test_what_is_recommended_is_not_refused(cli):
    rng, followed = random.Random(0), 0
    for _ in range(400):
        symbols = rng.sample([*"xO10.-+#*,:;'a", "-1", "22", "peg"], rng.choice([2, 3]))
        gap, width = rng.choice(["", " ", ","]), rng.randint(2, 6)
        text = "\n".join(gap.join(rng.choices(symbols, k=width)) for _ in range(rng.randint(1, 4)))
        errors = cli("show", "-", stdin=text)[2]
        for option in re.findall(r"^  (--legend=.*?) \(['\"]", errors, re.MULTILINE):
            assert cli("show", "-", *shlex.split(option), stdin=text)[0] == 0, (text, option)
            assert pegsol.load(text, legend=option)  # as it may be pasted into the page
            followed += 1
        for advice in re.findall(r"give it as (.*)", errors):
            assert cli("show", *advice.replace(" with ", " ").split())[0] == 0, (text, advice)
            followed += 1
    assert followed > 100
