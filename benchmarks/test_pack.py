"""Making packs of puzzles for a game."""

import pytest

import pegsol

HUNDRED = {"count": 100, "pegs": "5..18"}
PACKS = {
    "100 levels of 5 to 18 pegs, on made-up boards": HUNDRED,
    "100 such levels within 7 by 7, with hints": HUNDRED | {"max_size": "7x7", "hints": True},
    "100 such levels on the English board": HUNDRED | {"board": "english"},
    "100 such levels on made-up triangular boards": HUNDRED | {"lattice": "triangular"},
    "200 symmetric levels of 6 to 18 pegs": {"count": 200, "pegs": "6..18", "symmetric": True},
    "200 levels of 6 to 18 pegs on the curve 2:2:1": {"count": 200, "pegs": "6..18", "curve": (2, 2, 1)},
    "50 unique levels of 5 to 12 pegs": {"count": 50, "pegs": "5..12", "unique": True},
    "50 easy levels of 5 to 14 pegs": {"count": 50, "pegs": "5..14", "difficulty": "easy"},
}


@pytest.mark.filterwarnings("ignore:found too few symmetric puzzles with 6 or 7 pegs")
@pytest.mark.parametrize("name", PACKS)
def test_pack(measure, name):
    pack = measure(name, lambda: pegsol.pack(seed=1, **PACKS[name]), rounds=2)
    assert len({entry.puzzle.canonical() for entry in pack}) == PACKS[name]["count"]
    for entry in pack[::10]:
        assert entry.par == pegsol.fewest_moves(entry.puzzle).moves
        assert entry.win_chance == pytest.approx(pegsol.census(entry.puzzle, games=True).win_chance)
