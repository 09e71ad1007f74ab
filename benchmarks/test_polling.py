"""The longest that each question goes without a poll, on large boards. The promise is 0.2 s.

A time limit or Ctrl-C takes effect at a poll. `progress` hears of one every 0.05 s, which is the floor here.
The time from the last poll to the return counts too.
"""

import time
from contextlib import suppress
from itertools import pairwise

import pytest

import pegsol

SECONDS = 4
ROWS = ". .o o.o ..oo ...o. ...... o...o.. ..o....o o.....oo. o...o...o. o.....o.o.o oo.o..o....o"
ROWS += " .ooooo..o.ooo ...o..o.o..ooo o.o.ooooooooooo"
MIDGAME = [row.ljust(15, "#") for row in ROWS.split()]
BOARDS = {
    "wiegleb": {"board": "wiegleb", "vacancy": "e1", "goal": "e1"},
    "sweep": {"board": "rectangle:6x6", "vacancy": "a1", "goal": "a1"},
    "hexagon": {"board": "hexagon:7", "vacancy": "a2"},
    "diagonal": {"board": "rectangle:11x11", "vacancy": "a1", "goal": "a1", "lattice": "diagonal"},
    "midgame": {"board": MIDGAME, "lattice": "triangular"},
}
QUESTIONS = {
    "solve": pegsol.solve,
    "solve-recursive": lambda puzzle, **limits: pegsol.solve(puzzle, method="recursive", **limits),
    "solutions": lambda puzzle, **limits: sum(1 for _ in pegsol.solutions(puzzle, **limits)),
    "fewest-pegs": pegsol.fewest_pegs,
    "hints": pegsol.hints,
    "check": lambda puzzle, **limits: pegsol.check(puzzle, puzzle.legal_jumps()[:1], **limits),
    "count": lambda puzzle, **limits: pegsol.count(puzzle, threads=1, **limits),
    "count-threads": lambda puzzle, **limits: pegsol.count(puzzle, threads=2, **limits),
    "census": lambda puzzle, **limits: pegsol.census(puzzle, games=True, threads=1, **limits),
    "tablebase": lambda puzzle, **limits: pegsol.tablebase(puzzle, threads=2, **limits),
    "census-disk": lambda puzzle, **limits: pegsol.census(puzzle, workdir="work", **limits),
    "fewest-moves": lambda puzzle, **limits: pegsol.fewest_moves(puzzle, threads=1, **limits),
    "generate": lambda puzzle, **limits: pegsol.generate(
        puzzle, pegs=22, seed=1, difficulty="easy", **limits
    ),
}


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.slow
def test_longest_gap(measure, benchmark, question, board, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    puzzle, polls = pegsol.load(**BOARDS[board]), []

    def poll(progress):
        polls.append((time.perf_counter(), progress.nodes))

    def ask():
        polls.append((time.perf_counter(), 0))
        with suppress(pegsol.LimitReached, pegsol.PuzzleError):
            QUESTIONS[question](puzzle, time_limit=SECONDS, memory_limit=1 << 30, progress=poll)
        polls.append((time.perf_counter(), polls[-1][1]))
        gap = max(after - before for (before, _), (after, _) in pairwise(polls))
        benchmark.extra_info["note"] = f"longest gap {gap:.2f} s"

    measure(ask, nodes=lambda _: polls[-1][1], rounds=1)
