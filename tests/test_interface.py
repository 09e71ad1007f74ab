"""What a program that imports pegsol sees: its names, its warnings and its jumps."""

import subprocess
import sys

import pytest

import pegsol


def test_dir_lists_every_public_name_before_any_is_used():
    command = [sys.executable, "-c", "import pegsol; print(*dir(pegsol))"]
    assert set(subprocess.check_output(command, text=True).split()) >= set(pegsol.__all__)


def test_a_shortfall_points_at_the_caller():
    with pytest.warns(pegsol.PuzzleWarning, match="made 0 of") as caught:
        pegsol.pack(time_limit=0)
    assert {each.filename for each in caught} == {__file__}


@pytest.mark.parametrize("line", [(1, 2, 3), ("ab", "cd", "ef"), ((0, 0), (1, 0), (2, 0))])
@pytest.mark.parametrize("name", ["row", "column"])
def test_a_jump_on_a_board_of_lines_has_no_row_or_column(line, name):
    (jump,) = pegsol.from_lines([line], vacancy=[line[2]]).legal_jumps()
    with pytest.raises(AttributeError, match="a board of lines has no rows or columns"):
        getattr(jump, name)
