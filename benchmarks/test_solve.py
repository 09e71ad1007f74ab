"""How long `solve` takes to find a solution, with all the Python around the search."""

import pytest
from samples import DATA, load_record, picture

import pegsol

BOARDS = {
    "French": {"board": "french"},
    "Wiegleb's, centre to centre": {"board": "wiegleb", "goal": "e5"},
    "41-hole diamond": {"board": "diamond-41"},
    "Triangle of 15": {"board": "cracker-barrel"},
    "Triangle of 55": {"board": "triangle:10", "vacancy": "a2"},
    "Square of 81": {"board": "rectangle:9x9"},
    "An irregular board, read from its file": {"board": DATA / "boards/tricky-doors.txt"},
}
# The turns and reflections that keep the directions of the square, diagonal and triangular lattices alike.
ORIENTATIONS = [
    lambda row, column: (row, column),
    lambda row, column: (column, row),
    lambda row, column: (-row, -column),
    lambda row, column: (-column, -row),
]


def oriented(puzzle, turn):
    """The turned puzzle as a record. Timing several turns keeps lucky tie-breaks from deciding a figure."""
    holes = [turn(*hole) for hole in puzzle.holes]

    def rows(pegs):
        return picture(holes, {turn(*peg) for peg in pegs})

    goal = "any" if puzzle.goal.is_anywhere else rows(puzzle.goal.holes)
    return pegsol.load(rows(puzzle.pegs), goal=goal, lattice=puzzle.lattice).to_dict()


@pytest.mark.parametrize("name", BOARDS)
def test_board(measure, name):
    assert measure(name, lambda: pegsol.solve(**BOARDS[name]), rounds=50).status == "solved"


@pytest.mark.parametrize("name", ["solvable", "classic"])
def test_set(measure, puzzle_set, name):
    puzzles = [load_record(record) for record in puzzle_set(name, "solved")]
    records = [oriented(puzzle, turn) for puzzle in puzzles for turn in ORIENTATIONS]
    label = f"`{name}`: all {len(puzzles)} puzzles, each in four orientations"
    results = measure(label, lambda: [pegsol.solve(load_record(record)) for record in records])
    assert {result.status for result in results} == {"solved"}


@pytest.mark.parametrize("threads", [1, 2])
def test_tight_levels(measure, puzzle_set, threads):
    puzzles = list(map(load_record, puzzle_set("tight")))
    label = f"`tight`: all {len(puzzles)} hard levels with walls, with `threads={threads}`"
    results = measure(label, lambda: [pegsol.solve(each, threads=threads) for each in puzzles], rounds=1)
    assert {result.status for result in results} == {"solved"}
