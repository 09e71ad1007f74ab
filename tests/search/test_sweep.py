"""The sweep against the level engine and the naive solver, in each question that can use it."""

import random
import re
import signal
import threading
from itertools import combinations

import naive
import numpy as np
import oracle
import pytest
from samples import grown_holes, picture, random_puzzle

import pegsol
from pegsol.search.levels import engine
from pegsol.search.sweep import closure, contents


@pytest.fixture
def sweeps(monkeypatch):
    """For each sweep that was made, whether it went backward."""
    made, fill = [], closure.fill

    def counted_fill(*arguments, **keywords):
        made.append(keywords["backward"])
        fill(*arguments, **keywords)

    monkeypatch.setattr(closure, "fill", counted_fill)
    return made


def crowded_puzzle(seed):
    """A nearly full board: ragged, or symmetric, or with many more holes that are out of reach."""
    rng = random.Random(seed)
    lattice = rng.choice(list(naive.STEPS))
    holes = grown_holes(rng, rng.randint(6, {"square": 27, "triangular": 23, "diagonal": 19}[lattice]))
    if seed % 3 == 0:
        holes = holes[:10]
        holes = sorted({*holes, *((c, r) for r, c in holes)})
    empty = [hole for hole in holes if hole[0] == hole[1]][:1] if seed % 3 == 0 else []
    rows = picture(holes, set(holes) - set(empty or rng.sample(holes, rng.randint(1, 2))))
    rows += ["#", ".#" * 30, "#", "o#" * (seed % 2) + ".#" * 30] if seed % 7 == 0 else []
    width = max(map(len, rows))
    return pegsol.load([row.ljust(width, "#") for row in rows], goal="any", lattice=lattice)


def all_of(census):
    arrays = [
        census.winning_array(jumps, up_to_symmetry=folded).tolist()
        for jumps in (0, 2, len(census.levels) // 2, len(census.levels) - 1, 99)
        for folded in (False, True)
    ]
    return census.status, census.levels, arrays


@pytest.mark.filterwarnings("ignore::pegsol.PuzzleWarning")
@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("count", [15, pytest.param(40, marks=pytest.mark.thorough)])
def test_both_engines_give_one_census_and_one_count(build, request, sweeps, threads, count):
    puzzles = [crowded_puzzle(seed) for seed in range(100 * threads, 100 * threads + count)]
    by_levels = [(all_of(pegsol.census(each, games=True)), pegsol.count(each).by_finish) for each in puzzles]
    request.getfixturevalue("eager_sweeps")
    sweeps.clear()
    for puzzle, (census, by_finish) in zip(puzzles, by_levels, strict=True):
        assert all_of(pegsol.census(puzzle, threads=threads)) == census, repr(puzzle)
        assert pegsol.count(puzzle, threads=threads).by_finish == by_finish, repr(puzzle)
    assert min(sweeps.count(False), sweeps.count(True)) >= count // 5


@pytest.mark.parametrize(
    ("puzzle", "limbs", "is_own_reverse"),
    [
        ({"board": "triangle:6", "vacancy": "a3", "goal": "a3"}, 1, True),  # an odd number of jumps
        ({"board": "rectangle:4x6", "vacancy": "b1", "goal": "b1"}, 1, True),  # and an even number
        ({"board": "rectangle:4x6", "vacancy": "b1", "goal": "e1"}, 1, True),  # after a reflection
        ({"board": "rectangle:4x6", "vacancy": "b1", "goal": "any"}, 1, False),
        ({"board": {"lines": list(combinations(range(15), 3))}, "vacancy": 0}, 2, False),
    ],
)
def test_counts_by_rank_agree_with_the_levels(build, request, monkeypatch, puzzle, limbs, is_own_reverse):
    monkeypatch.setattr(closure, "SMALL_LEVEL", float("inf"))
    by_levels, stages, real = pegsol.count(**puzzle), [], contents.Stage
    request.getfixturevalue("eager_sweeps")
    monkeypatch.setattr(contents, "PATH_TILES", 64)
    monkeypatch.setattr(contents, "Stage", lambda *given: stages.append(real(*given)) or stages[-1])
    by_rank = pegsol.count(**puzzle, threads=2)
    assert (by_rank.solutions, by_rank.by_finish) == (by_levels.solutions, by_levels.by_finish)
    assert (stages[-1].limbs, len(stages) < len(by_rank.puzzle.pegs)) == (limbs, is_own_reverse)


def test_a_count_that_will_not_fit_says_so(monkeypatch):
    monkeypatch.setattr(engine, "GUESS_FROM", 10_000)
    count = pegsol.count("wiegleb", goal="e5", memory_limit=20 << 20)
    assert (count.status, count.stats.limit) == ("unknown", "memory")
    assert re.search(r"needs about [\d.,]+ [GT]iB.* 20.0 MiB: give it a work folder", str(count))
    assert count.to_dict()["stats"]["advice"] in str(count)


@pytest.mark.parametrize("puzzles", [40, pytest.param(150, marks=pytest.mark.thorough)])
def test_every_question_agrees_with_the_naive_solver(eager_sweeps, sweeps, puzzles):
    for seed in range(puzzles):
        puzzle = random_puzzle(seed, holes=4 + seed % 20, pegs=9)
        oracle.assert_census_right(puzzle, games=False)
        oracle.assert_counts_right(puzzle)
    assert sweeps.count(False) > puzzles // 3


@pytest.mark.parametrize(
    ("board", "vacancy", "goal"),
    [
        ("triangle:5", "a1", "a1"),
        ("triangle:5", "b3", "any"),
        ("rectangle:4x4", "b2", "any"),
        ("diamond:5", "c3", "c3"),
    ],
)
def test_symmetric_puzzles(eager_sweeps, sweeps, board, vacancy, goal):
    oracle.assert_census_right(pegsol.load(board, vacancy=vacancy, goal=goal), games=False)
    assert sweeps


@pytest.mark.parametrize(
    ("board", "vacancy"),
    [("rectangle:4x7", "b1"), pytest.param("rectangle:5x6", "a1", marks=pytest.mark.thorough)],
)
def test_many_threads_on_many_slabs(build, eager_sweeps, board, vacancy):
    puzzle = pegsol.load(board, vacancy=vacancy, goal="any")
    one, many = (pegsol.census(puzzle, threads=threads) for threads in (1, 5))
    assert (one.levels, one.stats.nodes) == (many.levels, many.stats.nodes)
    assert one.winning.positions > 1_000_000


def test_with_room_for_one_bitmap_the_winning_positions_take_levels(eager_sweeps, sweeps, monkeypatch):
    roomy = all_of(pegsol.census("triangle:5"))
    monkeypatch.setattr("pegsol.questions.census.fits", lambda *_: False)
    assert all_of(pegsol.census("triangle:5")) == roomy
    assert sweeps == [False, True, False]


@pytest.mark.thorough
def test_the_english_census_with_room_for_one_bitmap(sweeps):
    cramped = pegsol.census("english", memory_limit=125 << 20, threads=1)
    assert sweeps == [False]
    assert (cramped.winning.positions, cramped.winning.up_to_symmetry) == (13_428_122, 1_679_072)
    assert np.array_equal(cramped.winning_array(9), pegsol.census("english").winning_array(9))
    assert sweeps == [False, False, True]


def test_few_pegs_a_work_folder_or_too_little_memory_keep_to_levels(sweeps, tmp_path):
    few_pegs = pegsol.load("french", pegs_at="c3,d3,e3,c4,d4,e4,c5,d5,e5,d2,d6,b4,f4,b2,b3,c2")
    assert pegsol.census(few_pegs).levels
    assert pegsol.census("triangle:6", workdir=tmp_path).reachable.positions == 291_987
    assert pegsol.census("english", memory_limit=30 << 20).stats.limit == "memory"
    assert not sweeps


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_and_a_limit_in_a_sweep(threads):
    def stop_in_the_sweep(progress):
        callers.add(threading.get_ident())
        if progress.activity.startswith("sweeping"):
            raise pegsol.LimitReached("time")

    callers = set()
    census = pegsol.census("rectangle:5x7", vacancy="a1", threads=threads, progress=stop_in_the_sweep)
    assert (census.status, census.stats.limit, callers) == ("unknown", "time", {threading.get_ident()})
    assert [level.reachable.positions for level in census.levels[:2]] == [1, 2]


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_in_a_sweep(threads):
    def interrupt(progress):
        if progress.activity.startswith("sweeping"):
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        pegsol.census("rectangle:5x7", vacancy="a1", threads=threads, progress=interrupt)
