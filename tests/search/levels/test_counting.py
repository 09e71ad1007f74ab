"""The level-by-level engine against the naive solver."""

import gc
import signal
import threading
from math import factorial

import naive
import pytest
from oracle import assert_census_right, assert_counts_right
from samples import ENDLESS, labelled, load_record, random_puzzle

import pegsol
from pegsol._core import Worker
from pegsol.runtime.limits import unlimited
from pegsol.runtime.team import Team
from pegsol.search.encoding import problem_of
from pegsol.search.levels.bidirectional import JumpSearch
from pegsol.search.levels.engine import engine_for
from pegsol.search.levels.level import LevelStep


@pytest.mark.parametrize("puzzles", [40, pytest.param(300, marks=pytest.mark.thorough)])
def test_random_puzzles(puzzles):
    for seed in range(puzzles):
        assert_counts_right(random_puzzle(seed, pegs=9))
        assert_census_right(random_puzzle(seed, pegs=9))


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("puzzles", [5, pytest.param(60, marks=pytest.mark.thorough)])
def test_with_shards_rounds_and_pruning(tiny_levels, threads, puzzles):
    for seed in range(puzzles):
        puzzle = random_puzzle(seed, holes=[None, 63, 64, 65, 128][seed % 5], pegs=8)
        assert_counts_right(puzzle, threads=threads)
        assert_census_right(puzzle, threads=threads)


@pytest.mark.parametrize(
    ("board", "vacancy", "goal"),
    [
        ("triangle:5", "a1", "a1"),  # its own reverse, with an odd number of jumps
        ("rectangle:3x4", "a1", "a1"),  # and with an even number
        ("triangle:4", "a2", "any"),
        ("hexagon:2", "a1", "any"),
        ("o", None, "any"),
        ("o..", None, "a1"),
        ("o...", None, "d1"),
        ("oo.", None, "c1"),
        ("ooo", None, "any"),
        (".....", "a1", "any"),
        ("#.o.#/..o../oo.oo/..o../#.o.#", None, "any"),
    ],
)
def test_symmetric_and_trivial_puzzles(tiny_levels, board, vacancy, goal):
    for lattice in naive.STEPS:
        puzzle = pegsol.load(board, vacancy=vacancy, goal=goal, lattice=lattice)
        assert_counts_right(puzzle, threads=2)
        assert_census_right(puzzle, threads=2)


@pytest.mark.parametrize("most_positions", [20_000, pytest.param(300_000, marks=pytest.mark.thorough)])
def test_labelled_puzzles(most_positions):
    records = [record for record in labelled("exact") if record["positions"] < most_positions]
    assert records
    for record in records:
        puzzle = load_record(record)
        assert pegsol.count(puzzle).solutions == record["solutions"], record["name"]
        assert pegsol.census(puzzle).reachable.positions == record["positions"], record["name"]


def test_counts_past_128_bits():
    """Sums and products of numbers of several limbs, against Python's."""
    puzzle, ahead, behind = pegsol.load("triangle:5", goal="a1"), 2**190 - 1, 2**127 + 1
    with engine_for(puzzle, Team(unlimited(), 2)) as engine:
        search = JumpSearch(engine, problem_of(puzzle), False, (ahead, behind))
        search.approach(keep_backward=False)
        level = engine.step("last", search.forward.frontier, LevelStep(count_paths=True))
        assert engine.join(level, search.backward.frontier) == 6816 * ahead * ahead  # the sides are mirrored
        assert level.limbs == 4


@pytest.mark.parametrize("size", [1000, 50 << 20])
def test_a_buckets_rows_outlive_the_next_step(size):
    puzzle = pegsol.load("english")
    with engine_for(puzzle, Team(unlimited(), 1)) as engine:
        worker = Worker(engine.group, engine.budget)
        level = engine.seed(problem_of(puzzle).starts)
        worker.open("jump", False, 0, 0, 1000)
        worker.expand(level.shard(0, engine.budget), 0)
        view, rows = worker.bucket(0), list(worker.bucket(0))
        worker.open("complement", False, 0, 0, size)
        worker.expand(level.shard(0, engine.budget), 0)
        assert (len(rows), list(view)) == (4, rows)


def test_separate_jumps_can_be_made_in_any_order():
    count = pegsol.count("oo.#" * 21, goal="..o#" * 21)
    assert count.solutions == factorial(21) > 2**64
    assert count.to_dict()["solutions"] == "51090942171709440000"


def test_a_level_as_an_array():
    census = pegsol.census("cracker-barrel")
    array, holes = census.winning_array(3), census.puzzle.holes
    assert array.shape == (census.levels[3].winning.positions, 15)
    assert [{hole for hole, peg in zip(holes, row, strict=True) if peg} for row in array] == list(
        census.winning_positions(3)
    )
    assert len(census.winning_array(3, up_to_symmetry=True)) == census.levels[3].winning.up_to_symmetry
    assert census.winning_array(99).shape == (0, 15)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("limits", [{"memory_limit": 3_000_000}, {"time_limit": 0.1}])
def test_a_limit_gives_unknown_and_the_levels_so_far(threads, limits):
    census, count = (ask(**ENDLESS, threads=threads, **limits) for ask in (pegsol.census, pegsol.count))
    assert census.status == count.status == "unknown"
    assert census.stats.limit == count.stats.limit == next(iter(limits)).split("_")[0]
    assert (census.reachable, count.solutions, census.levels[0].winning) == (None, None, None)
    assert [level.reachable.positions for level in census.levels[:2]] == [1, 1]


@pytest.mark.parametrize("ask", [pegsol.count, pegsol.census])
def test_no_memory_at_all(ask):
    assert ask(memory_limit=0).status == "unknown"


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c(threads):
    gc.collect()  # Python drops a Ctrl-C that arrives while it frees the threads of earlier tests
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        pegsol.census(**ENDLESS, threads=threads, time_limit=30)
    timer.join()


@pytest.mark.parametrize("threads", [0, -1, 1.5, "2"])
def test_bad_threads(threads):
    with pytest.raises(pegsol.PuzzleError, match="threads"):
        pegsol.count("oo.", threads=threads)
