"""Solutions in few steps, against those that a plain beam found."""

import pytest

import pegsol


@pytest.mark.parametrize("number", range(8))
def test_explain(measure, puzzle_set, number):
    record = puzzle_set("steps")[number]
    puzzle = pegsol.load(record["board"], goal=record["goal"])
    answer = measure(
        record["name"],
        lambda: pegsol.explain(puzzle),
        rounds=3,
        note=lambda answer: f"{len(answer.steps)} steps; a plain beam found {record['steps']}",
    )
    assert (answer.status, len(answer.steps) <= record["steps"]) == ("solved", True)
