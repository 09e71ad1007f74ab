"""Packs of levels."""

import pytest

import pegsol


@pytest.mark.parametrize(
    "request_",
    [
        {"count": 100, "pegs": "5..18"},
        {"count": 100, "pegs": "5..18", "max_size": "7x7", "hints": True},
        {"count": 100, "pegs": "5..18", "board": "english"},
        {"count": 100, "pegs": "5..18", "lattice": "triangular"},
        {"count": 50, "pegs": "5..12", "unique": True},
        {"count": 50, "pegs": "5..14", "difficulty": "easy"},
    ],
    ids=["made up", "hints", "english", "triangular", "unique", "easy"],
)
def test_pack(measure, request_):
    pack = measure(lambda: pegsol.pack(seed=1, **request_), rounds=2)
    assert len({level.puzzle.canonical() for level in pack}) == request_["count"]
    for level in pack[::10]:
        assert level.par == pegsol.fewest_moves(level.puzzle).moves
        assert level.win_chance == pytest.approx(pegsol.census(level.puzzle, games=True).win_chance)
