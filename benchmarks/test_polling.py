"""Checks the promise of docs/questions.md, that a limit or Ctrl-C takes effect within 0.2 s.

A search notices both only when it polls its budget. A poll that looks for Ctrl-C also calls `progress`, so
the longest gap between two calls is the longest that Ctrl-C could wait. The calls are at least 0.05 s apart.
These are wall-clock times, so they need an otherwise idle machine.
"""

import gc
import time
from functools import partial
from itertools import pairwise

import highspy  # noqa: F401 (the promise leaves out the first import of HiGHS and NumPy)
import pytest

import pegsol

PROMISE = 0.2  # seconds
TRIANGLE = ". .o o.o ..oo ...o. ...... o...o.. ..o....o o.....oo. o...o...o. o.....o.o.o oo.o..o....o"
TRIANGLE += " .ooooo..o.ooo ...o..o.o..ooo o.o.ooooooooooo"
RAGGED = "###o###### ###o###### ###oo##### ##ooooo### ##ooooo### oooo.##o## ##.o....## #o.o.oo.o#"
RAGGED += " #ooooo.o.o #o..o..o## #...o.o### ##.oo..### #.o....### #o.....### ##.o.##### oooo######"
BOARDS = {
    "wiegleb": {"board": "wiegleb", "vacancy": "e1", "goal": "e1"},
    "6x6": {"board": "rectangle:6x6", "vacancy": "a1", "goal": "a1"},  # small enough for a sweep
    "hexagon": {"board": "hexagon:7", "vacancy": "a2"},
    "diagonal": {"board": "rectangle:11x11", "vacancy": "a1", "goal": "a1", "lattice": "diagonal"},
    "triangle": {"board": [row.ljust(15, "#") for row in TRIANGLE.split()], "lattice": "triangular"},
    "ragged": {"board": RAGGED.split(), "lattice": "square", "goal": "any"},
}
HARD = ["wiegleb", "ragged"]  # `solve` decides the other boards at once, or within seconds
COUNTED = ["wiegleb", "6x6"]  # on the other boards, a count soon sees that no memory would do


def all_solutions(puzzle, **limits):
    for _ in pegsol.solutions(puzzle, **limits):
        pass


def count_with_room(puzzle, **limits):
    """A count stops early if it foresees that it will not fit in its memory."""
    return pegsol.count(puzzle, **limits | {"memory_limit": 1 << 50})


def check_one_jump(puzzle, **limits):
    return pegsol.check(puzzle, puzzle.legal_jumps()[:1], **limits)


# For each question: how to ask it, and the boards on which it outlasts the time limit.
QUESTIONS = {
    "solve": (pegsol.solve, HARD),
    "solve, recursive": (partial(pegsol.solve, method="recursive"), [*HARD, "hexagon", "diagonal"]),
    "solutions": (all_solutions, [*BOARDS]),
    "fewest_pegs": (pegsol.fewest_pegs, ["ragged"]),
    "hints": (pegsol.hints, HARD),
    "check": (check_one_jump, ["wiegleb", "triangle"]),
    "count": (partial(count_with_room, threads=1), COUNTED),
    "count, two threads": (partial(count_with_room, threads=2), COUNTED),
    "census": (partial(pegsol.census, games=True, threads=1), [*BOARDS]),
    "census on disk": (partial(pegsol.census, workdir="work"), [*BOARDS]),
    "fewest_moves": (partial(pegsol.fewest_moves, threads=1), [name for name in BOARDS if name != "6x6"]),
    "tablebase": (partial(pegsol.tablebase, threads=2), ["6x6"]),
    "generate": (partial(pegsol.generate, pegs=22, seed=1, difficulty="easy"), ["hexagon"]),
}


def cases():
    """Each question gets one second on its first board. With --slow, it gets longer on all its boards."""
    for question, (_, boards) in QUESTIONS.items():
        yield question, boards[0], 1
        if question != "tablebase":  # which ends by itself within a few seconds
            yield from (pytest.param(question, board, 4, marks=pytest.mark.slow) for board in boards)


@pytest.mark.parametrize(("question", "board", "seconds"), list(cases()))
def test_a_limit_is_noticed_in_time(measure, question, board, seconds, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ask, _ = QUESTIONS[question]
    puzzle = pegsol.load(**BOARDS[board])
    moments = []  # when the question was asked, each call of `progress`, and when the question stopped

    def note_the_time(progress=None):
        moments.append(time.perf_counter())

    def run_into_the_limit():
        note_the_time()
        try:
            limit = ask(puzzle, time_limit=seconds, memory_limit=4 << 30, progress=note_the_time).stats.limit
        except pegsol.LimitReached as error:
            limit = error.limit
        if question == "census on disk":
            # The promise leaves out deleting a half-made level's files, so count only up to the limit.
            moments.append(moments[0] + seconds)
        else:
            note_the_time()
        return limit

    def longest_gap():
        return max(after - before for before, after in pairwise(moments))

    gc.collect()  # or the garbage of earlier benchmarks might be collected during this one
    label = f"{question} ({board})"
    limit = measure(label, run_into_the_limit, rounds=1, note=lambda _: f"Longest gap {longest_gap():.2f} s")
    assert limit == "time"
    assert seconds - 0.01 < max(moments) - moments[0] < seconds + PROMISE
    assert longest_gap() < PROMISE
