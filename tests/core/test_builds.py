"""Every build of the core that this CPU runs, at both widths: its node signature, and its answers."""

import json
import os
import random
import re
import subprocess
import sys
from functools import cache

import naive
import oracle
import pytest
import signature
from samples import random_puzzle

import pegsol
from pegsol.search import solver

WIDTHS = {"64 bits": 40, "128 bits": 90}


def test_the_environment_chooses_the_build(build):
    program = "import pegsol, sys; print(*(name for name in sys.modules if name.endswith('.beam')))"
    output = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PEGSOL_CPU": build})
    assert re.findall(r"_core\.(\w+)\.beam", output.decode()) == [build]


@pytest.mark.thorough
def test_the_node_signature_on_every_build(build):
    test_the_node_signature()


def test_the_node_signature():
    recorded = json.loads(signature.FILE.read_text())
    assert recorded.keys() == signature.CASES.keys()
    if sys.platform == "emscripten":  # it has no work folders, and an older HiGHS that picks other optima
        for name in ("count on disk", "census on disk", "refute by counts"):
            del recorded[name]
    assert {name: signature.measure(name) for name in recorded} == recorded


@pytest.mark.parametrize("width", WIDTHS)
def test_every_question_agrees_with_the_naive_solver(build, width, tiny_levels, monkeypatch, scale):
    monkeypatch.setattr(solver, "LEARN_AFTER", 5)
    for seed in range(7 * scale):
        puzzle = random_puzzle(1000 + seed, holes=WIDTHS[width], pegs=9)
        for method in ("auto", "recursive", "beam"):
            oracle.assert_solve_right(puzzle, method=method)
        oracle.assert_fewest_pegs_right(puzzle)
        oracle.assert_hints_right(puzzle)
        oracle.assert_check_right(puzzle)
        oracle.assert_fewest_moves_right(puzzle)
        oracle.assert_counts_right(puzzle)
        oracle.assert_census_right(puzzle)


@cache
def midgames():
    """After nine random jumps on the English board: each position, and the holes where it can end."""
    found = []
    for seed in range(5):
        rng, puzzle = random.Random(seed), pegsol.load("english", goal="any")
        for _ in range(9):
            puzzle = puzzle.apply(rng.choice(puzzle.legal_jumps()))
        found.append((puzzle, {min(pegs) for pegs in naive.last_level(puzzle) if len(pegs) == 1}))
    return found


@pytest.mark.thorough
@pytest.mark.parametrize("width", WIDTHS)
def test_puzzles_large_enough_that_learning_starts(build, width):
    learned = set()
    for puzzle, finishes in midgames():
        rows = str(puzzle).split()
        rows = signature.widened(rows) if width == "128 bits" else rows
        for row, column in [(0, 3), (3, 0), (3, 3), (3, 6), (6, 3)]:
            result = pegsol.solve(rows, goal=(row, column + len(rows[0]) - 7), method="recursive")
            assert (result.status == "solved") == ((row, column) in finishes), repr(result.puzzle)
            if result.stats.nodes > solver.LEARN_AFTER:
                learned.add(result.status)
    assert learned == {"solved", "impossible"}
