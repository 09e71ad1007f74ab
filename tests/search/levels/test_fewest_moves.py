"""The search for the fewest moves: its levels, its bounds and its traceback."""

import random
import time

import naive
import pytest
from oracle import assert_fewest_moves_right
from samples import labelled, load_record, random_puzzle

import pegsol
from pegsol._core import Budget, Worker
from pegsol.model import as_moves
from pegsol.runtime.limits import unlimited
from pegsol.runtime.team import Team
from pegsol.search import guesses
from pegsol.search.bounds.potentials import features_of
from pegsol.search.encoding import encoding_for, problem_of
from pegsol.search.levels import bidirectional
from pegsol.search.levels.engine import engine_for
from pegsol.search.levels.forward import trace
from pegsol.search.levels.level import LevelStep

SECONDS = 2  # enough to find a first solution, even on an emulator


@pytest.fixture
def no_beams(monkeypatch):
    """Leaves all the improving to the levels, which a bound that is too high would then mislead."""
    monkeypatch.setattr(guesses.Guesses, "take_turn", lambda *_: None)


@pytest.mark.parametrize("puzzles", [40, pytest.param(300, marks=pytest.mark.thorough)])
def test_random_puzzles(puzzles):
    for seed in range(puzzles):
        assert_fewest_moves_right(random_puzzle(seed))


@pytest.mark.parametrize("puzzles", [6, pytest.param(150, marks=pytest.mark.thorough)])
def test_with_shards_and_learned_bounds(tiny_levels, no_beams, puzzles):
    for seed in range(puzzles):
        puzzle = random_puzzle(seed, holes=[None, None, None, 64, 70][seed % 5])
        assert_fewest_moves_right(puzzle, threads=1 + seed % 2)


def test_choosing_bounds_while_other_threads_expand_changes_nothing(tiny_levels, no_beams):
    one, three = (pegsol.fewest_moves("triangle:5", goal="a1", threads=threads) for threads in (1, 3))
    assert (one.moves, one.jumps, one.stats.nodes) == (10, three.jumps, three.stats.nodes)
    assert "was not checked" in pegsol.verify(one).explanation


@pytest.mark.parametrize("puzzles", [12, pytest.param(80, marks=pytest.mark.thorough)])
def test_with_beams_that_a_network_guides(build, monkeypatch, puzzles):
    monkeypatch.setattr(guesses, "PLAIN_NODES", -1)
    monkeypatch.setattr(guesses, "LEARN_FROM", 0)
    monkeypatch.setattr(guesses, "FIRST_NODES", 200)
    for seed in range(puzzles):
        assert_fewest_moves_right(random_puzzle(seed, holes=[None, None, 70][seed % 3]), threads=1 + seed % 2)


def first_round(puzzle, threads):
    with Team(unlimited(), threads) as team:
        return next(guesses.learned_rounds(problem_of(puzzle), team))


def test_a_network_learns_the_same_on_any_number_of_threads(monkeypatch):
    monkeypatch.setattr(guesses, "FIRST_NODES", 2000)
    puzzle = pegsol.load("triangle:6", vacancy="a3")
    found = first_round(puzzle, threads=1)
    assert found.jumps
    assert found == first_round(puzzle, threads=2)


@pytest.mark.thorough
def test_a_network_learns_a_last_move_of_fifteen_jumps():
    """The published best on the triangle of 45. Beams with no network stay at 18."""
    puzzle = pegsol.load("triangle:9", vacancy="a2", goal="a8")
    found = first_round(puzzle, threads=1)
    assert found == first_round(puzzle, threads=2)
    assert len(as_moves(found.jumps)) == 16


def test_no_potential_rises_by_more_than_it_claims():
    """So no bound can exceed the truth. This holds for any weights: the linear program is not trusted."""
    rng, tight = random.Random(0), 0
    for seed in range(200):
        puzzle = random_puzzle(seed, holes=rng.randint(6, 20))
        encoding, game = encoding_for(puzzle), naive.Game(puzzle)
        features = features_of(encoding, True)
        weights = [rng.choice([0, 0, -1, -2, 1]) for _ in features.masks]
        heights = [rng.randint(-1, 1) * (seed % 2) for _ in puzzle.holes]
        for _ in range(10):
            pegs = frozenset(rng.sample(puzzle.holes, rng.randint(2, len(puzzle.holes) - 1)))
            ends = list(game.children(pegs))
            for line, end in ends:
                ends += [(on, child) for on, child in game.children(end) if on[0] == line[2]]
            for potential in (*features.obvious(), features.certify(weights, heights)):
                before = features.weigh(potential, encoding.encode(pegs))
                rise = max(
                    (features.weigh(potential, encoding.encode(end)) - before for _, end in ends), default=0
                )
                assert rise <= potential.rise
                tight += rise == potential.rise > 0
    assert tight > 500


@pytest.mark.parametrize("most_positions", [20_000, pytest.param(1_000_000, marks=pytest.mark.thorough)])
def test_labelled_puzzles(no_beams, most_positions):
    records = [
        each for each in labelled("exact") if each["fewest_moves"] and each["positions"] < most_positions
    ]
    assert records
    for record in records:
        assert pegsol.fewest_moves(load_record(record)).moves == record["fewest_moves"], record["name"]


@pytest.mark.thorough
def test_the_english_record_on_any_number_of_threads():
    one, three = (pegsol.fewest_moves(threads=threads) for threads in (1, 3))
    assert (one.status, one.moves, one.jumps) == ("solved", 18, three.jumps)
    assert "was not checked" in pegsol.verify(one).explanation


def test_one_position_with_more_moves_than_the_buckets_hold(no_beams):
    """The peg in a1 can jump round the whole grid in thousands of ways."""
    puzzle = goal = pegsol.load(["oo.o.o.o.", *["o.o.o.o.o", ".o.o.o.o."] * 3])
    for jump in ["a1-c1", "c1-e1", "e1-e3", "e3-c3", "c3-c5"]:
        goal = goal.apply(jump)
    assert pegsol.fewest_moves(puzzle, goal=str(goal)).moves == 1
    with engine_for(puzzle, Team(unlimited(), 1)) as engine:
        start = engine.seed([encoding_for(puzzle).encode(puzzle.pegs)])
        cramped, roomy = (
            engine.scratch_step(start, LevelStep("move", branching=guess)) for guess in (1, 4000)
        )
    assert len(cramped) == len(roomy) > 1000


def test_a_limit_is_heard_among_one_positions_moves():
    """A peg here has billions of moves. Without polls, it would fill the buckets and return."""
    rows = ".o.o.o.o.o./oooooooooo./.o.o.o...../oooo.oooooo/.o.o.o.o.oo/oo.oooooooo/.o.o.o.o.o./.o..oo.oooo/"
    puzzle = pegsol.load(f"{rows}...o.o.o.o./...ooooooo./...o.o.o...", lattice="diagonal", goal="e5")
    polls = []

    def stop_at_the_second(progress):
        polls.extend(polls[:1])
        if len(polls) > 2:
            raise pegsol.LimitReached("time")

    budget = Budget(None, 1 << 30, stop_at_the_second)
    with engine_for(puzzle, Team(budget, 1)) as engine:
        worker, start = Worker(engine.group, budget), engine.seed(problem_of(puzzle).starts)
        worker.open("move", False, 0, 0, 400 << 20)
        polls.append("counting from here")
        with pytest.raises(pegsol.LimitReached):
            worker.expand(start.shard(0, budget), 0)


def test_the_traceback_needs_no_memory_of_its_own(monkeypatch):
    rows, traced, solved = "##..o##/##o.o##/oooo.oo/oooooo./.o.o..o/##...##/##...##", [], []
    monkeypatch.setattr(bidirectional, "trace", lambda *levels: traced.append(memory) or trace(*levels))
    for memory in range(250_000, 400_000, 10_000):
        result = pegsol.fewest_moves(rows, goal="d4", threads=1, memory_limit=memory)
        solved += [memory] * ((result.status, result.moves) == ("solved", 8))
    assert 3 < len(traced) < 15
    assert set(traced) <= set(solved)


@pytest.mark.parametrize("limit", ["time", "memory", "interrupt"])
def test_a_limit_or_ctrl_c_gives_the_best_so_far_and_the_bound(limit):
    def press_ctrl_c(progress):
        if "lower bound" in progress.activity:
            raise KeyboardInterrupt

    def wait_out_the_time(progress):
        time.sleep(max(0, SECONDS - progress.seconds) * ("lower bound" in progress.activity))

    settings = {
        "time": {"time_limit": SECONDS, "progress": wait_out_the_time},
        "memory": {"memory_limit": 2_000_000},
    }
    result = pegsol.fewest_moves("wiegleb", goal="e5", **settings.get(limit, {"progress": press_ctrl_c}))
    assert (result.status, result.stats.limit, result.final.is_solved) == ("unknown", limit, True)
    assert 10 < result.lower_bound <= 22 <= result.moves
