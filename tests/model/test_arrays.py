"""A puzzle's positions and jumps as arrays."""

import numpy as np
import pytest
from samples import random_puzzle

import pegsol


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 10), marks=pytest.mark.thorough)], ids=str)
@pytest.mark.parametrize("holes", [3, 8, 33, 64, 65, 128])
def test_rows_jumps_and_masks_agree_with_the_plain_rules(holes, seeds):
    for seed in seeds:
        puzzle = random_puzzle(seed, holes=holes, pegs=30)
        row, table = puzzle.to_array(), puzzle.jump_table()
        assert puzzle.with_pegs(row) == puzzle.with_pegs(row.tolist()) == puzzle
        legal = [tuple(puzzle.holes[i] for i in jump) for jump in table[puzzle.legal_mask(row)]]
        assert legal == [jump[:3] for jump in puzzle.legal_jumps()]
        assert puzzle.legal_mask([row, ~row, row]).shape == (3, len(table))
        if holes <= 64:
            packed = sum(1 << i for i in range(holes) if row[i])
            assert puzzle.with_pegs(packed) == puzzle
            assert np.array_equal(puzzle.legal_mask(np.array([packed], np.uint64)), puzzle.legal_mask([row]))


def test_another_position_keeps_even_a_default_goal():
    puzzle = pegsol.load("english")
    assert pegsol.solve(puzzle.with_pegs(np.roll(puzzle.to_array(), 1))).puzzle.goal.holes == {(3, 3)}


@pytest.mark.parametrize(
    ("board", "position", "message"),
    [
        ("oo.", np.ones((2, 3), bool), "one position"),
        ("oo.", [False] * 3, "no pegs"),
        ("oo.", [True] * 4, "each of the 3 holes"),
        ("rectangle:9x9", 5, "holds 64 holes"),
    ],
)
def test_bad_positions(board, position, message):
    with pytest.raises(pegsol.PuzzleError, match=message):
        pegsol.load(board).with_pegs(position)
