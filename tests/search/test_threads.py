"""Long searches share their work among threads, and still give one answer."""

import signal
import threading
from functools import partial

import oracle
import pytest
from samples import ENDLESS, LOST, random_puzzle

import pegsol
from pegsol._core import Budget
from pegsol.model import OutOfMemory
from pegsol.questions.solve import result_for
from pegsol.runtime.limits import unlimited
from pegsol.runtime.team import Team
from pegsol.search import beams, learning, solver

GAME = "f4-d4 e2-e4 c2-e2 d4-d2 g3-e3 b4-d4 g5-g3 d5-d3 d3-f3 b3-d3 b5-d5 d6-d4 e1-e3 d4-f4"
# Only beams that learn from each other solve these two soon.
WALLED = [
    "oo.oo.o.o",
    "ooooooooo",
    "o.##o##oo",
    "o#..#..#o",
    "oo#...#oo",
    ".oo#.#ooo",
    "oooo#oooo",
    "oo.ooo.o.",
]
STRANDED = (
    "o###########/..##########/...#########/oo..########/....o#######/......######/"
    ".o.....#####/oooo..oo####/o.o.o...o###/o.o.oo.ooo##/oooo...oo..#/oooo.oooo.oo"
)


@pytest.fixture
def early_threads(monkeypatch):
    """Makes short searches take the paths of long ones: scouts, and the beams that meet."""
    monkeypatch.setattr(beams, "THREADS_FROM", 0)
    monkeypatch.setattr(learning, "SCOUTS_FROM", 1)
    monkeypatch.setattr(learning, "ROUND_NODES", 64)
    monkeypatch.setattr(solver, "LEARN_AFTER", 200)
    monkeypatch.setattr(solver, "SCHEDULE", solver.Schedule(first_width=0.3, narrow_runs=0, meets_from=0))
    monkeypatch.setattr(beams, "MEETING_WIDTH", 1)


def all_but_the_time(answer):
    return answer.to_dict() | {"stats": answer.stats.nodes}


@pytest.mark.parametrize("board", ["o......", "...o...", "......o"])
def test_a_game_that_is_won_at_its_start_is_not_searched_from_its_goals(early_threads, board):
    assert pegsol.check(board, []).status == "solved"


def test_scouts_and_meeting_beams_agree_with_the_naive_solver(build, early_threads, scale):
    for seed in range(15 * scale):
        puzzle = random_puzzle(seed, holes=[None, 64, 90][seed % 3], pegs=10)
        for method in ("auto", "recursive", "beam"):
            oracle.assert_solve_right(puzzle, method=method, threads=1 + seed % 3)
        oracle.assert_fewest_pegs_right(puzzle)
        oracle.assert_hints_right(puzzle)
        oracle.assert_check_right(puzzle)


@pytest.mark.parametrize(
    ("ask", "board", "settings"),
    [
        (pegsol.solve, LOST[0], {"goal": LOST[1]}),
        (pegsol.solve, "english", {"method": "recursive"}),
        pytest.param(pegsol.solve, "french", {"method": "recursive"}, marks=pytest.mark.thorough),
        (pegsol.solve, "diamond-41", {}),
        (pegsol.fewest_pegs, "diamond:7", {}),
        (pegsol.hints, "diamond-pattern", {}),
        (pegsol.check, "english", {"moves": GAME}),
    ],
)
def test_one_answer_on_any_number_of_threads(early_threads, ask, board, settings):
    one, *others = (all_but_the_time(ask(board, **settings, threads=threads)) for threads in (1, 2, 5))
    assert others == [one, one]
    assert one["status"] != "unknown"


def helpers():
    return sum(thread.name.startswith("pegsol") for thread in threading.enumerate())


def test_only_a_long_search_starts_threads():
    def stop_once_they_run(progress):
        if helpers():
            raise pegsol.LimitReached("time")

    result = pegsol.solve(**ENDLESS, method="recursive", threads=3, progress=stop_once_they_run)
    assert (result.status, result.stats.nodes > 300_000, helpers()) == ("unknown", True, 0)


def test_ctrl_c_stops_every_thread():
    def interrupt(_):
        if helpers():
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        pegsol.solve(**ENDLESS, threads=2, progress=interrupt)
    assert helpers() == 0


def test_a_team_can_go_on_after_a_job_runs_out_of_memory():
    def job():
        raise OutOfMemory

    with Team(unlimited(), 2) as team:
        with pytest.raises(pegsol.LimitReached):
            team.each([job, job])
        assert team.map(abs, [-1, -2]) == [1, 2]


@pytest.mark.parametrize(
    ("board", "settings"),
    [
        (WALLED, {"goal": "d7"}),
        ([f"...#{row}" for row in WALLED], {"goal": "h7"}),
        (STRANDED, {"lattice": "triangular"}),
    ],
    ids=["64 bits", "128 bits", "triangular"],
)
def test_beams_that_meet_win_where_wide_beams_do_not(build, board, settings):
    one, two = (pegsol.solve(board, **settings, method="beam", threads=threads) for threads in (1, 2))
    assert (one.status, one.stats.nodes < 1_500_000) == ("solved", True)
    assert all_but_the_time(one) == all_but_the_time(two)


def test_beams_meet_on_a_board_of_lines():
    walled = pegsol.load(WALLED)
    lines = [[walled.holes[i] for i in line] for line in walled.board.lines]
    result = pegsol.solve(pegsol.from_lines(lines, pegs_at=list(walled.pegs), goal=(6, 3)), method="beam")
    assert (result.status, result.stats.nodes < 1_500_000) == ("solved", True)


@pytest.mark.parametrize("ask", [pegsol.solve, pegsol.hints, pegsol.fewest_pegs])
def test_bad_threads(ask):
    with pytest.raises(pegsol.PuzzleError, match="threads"):
        ask("oo.", threads=0)


def test_jobs_side_by_side_share_the_memory_and_add_up_their_nodes():
    seen = []

    def job(need, team):
        seen.append((need, team.budget.memory_limit, team.size))
        team.budget.nodes += 1
        if need > team.budget.memory_limit:
            raise OutOfMemory

    with Team(Budget(None, 1000), 4) as team:
        team.side_by_side([partial(job, 100), partial(job, 900)])
        assert (sorted(seen), team.budget.nodes) == ([(100, 500, 2), (900, 500, 2), (900, 1000, 4)], 3)
        with pytest.raises(pegsol.LimitReached, match="memory"):
            team.side_by_side([partial(job, 2000), partial(job, 600)])
        assert seen[-1] == (600, 1000, 4)


def test_ctrl_c_stops_jobs_side_by_side():
    def interrupt(progress):
        raise KeyboardInterrupt

    with Team(Budget(None, 1 << 28, interrupt), 2) as team, pytest.raises(KeyboardInterrupt):
        team.side_by_side([partial(result_for, pegsol.load(**ENDLESS))] * 3)
