"""Time, memory, interruption and the GIL."""

import gc
import signal
import threading

import pytest
from samples import ENDLESS, LOST, labelled, load_record

import pegsol
from pegsol._core import Budget
from pegsol.questions.solve import result_for
from pegsol.runtime.team import Team

METHODS = ["auto", "recursive", "beam"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("limit", "value"), [("time", 0), ("time", 0.05), ("memory", 0), ("memory", 100)])
def test_a_limit_gives_unknown(method, limit, value):
    result = pegsol.solve(**ENDLESS, method=method, **{f"{limit}_limit": value})
    assert (result.status, result.stats.limit, result.jumps, result.proof) == ("unknown", limit, (), None)


def test_a_beam_that_cannot_widen_gives_unknown():
    result = pegsol.solve(LOST[0], goal=LOST[1], method="beam", memory_limit=200_000)
    assert (result.status, result.stats.limit) == ("unknown", "memory")


def test_a_table_that_overflows_changes_no_verdict():
    roomy = cramped = 0
    for record in labelled("exact"):
        puzzle = load_record(record)
        if len(puzzle.holes) <= 33:
            result = pegsol.solve(puzzle, method="recursive", memory_limit=100_000)
            assert result.status == record["status"], record["name"]
            cramped += result.stats.nodes
            roomy += pegsol.solve(puzzle, method="recursive").stats.nodes
    assert cramped > roomy


@pytest.mark.parametrize("method", METHODS)
def test_all_memory_is_given_back(method):
    budget = Budget(0.05, 1 << 30)
    assert result_for(pegsol.load(**ENDLESS), Team(budget), method).status == "unknown"
    assert budget.memory_used == 0


def test_a_small_puzzle_needs_little_memory():
    assert pegsol.solve("cracker-barrel", method="recursive", memory_limit=30_000).status == "solved"


@pytest.mark.parametrize("method", METHODS)
def test_another_thread_runs_and_can_interrupt(method):
    gc.collect()  # Python drops a Ctrl-C that arrives while it frees the threads of earlier tests
    timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        pegsol.solve(**ENDLESS, method=method, time_limit=60)
    timer.join()


def test_progress_is_reported_and_can_cancel():
    reports = []

    def watch(progress):
        reports.append(progress)
        if len(reports) == 3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        pegsol.solve(**ENDLESS, progress=watch)
    assert reports[0].nodes < reports[2].nodes


@pytest.mark.parametrize("name", ["time_limit", "memory_limit"])
@pytest.mark.parametrize("value", [-1, float("nan"), "five", True])
def test_a_bad_limit_is_refused(name, value):
    with pytest.raises(pegsol.PuzzleError, match=name):
        pegsol.solve(**{name: value})


def test_a_huge_limit_is_no_limit():
    assert pegsol.solve(time_limit=10**400, memory_limit=float("inf")).status == "solved"


def ring(holes):
    """A board with no symmetry and one position class, so that its survey has every pair of holes."""
    lines = [(i, (i + 1) % holes, (i + k) % holes) for i in range(holes) for k in (2, 3, 5)]
    return pegsol.from_lines(lines, vacancy=0)


def test_with_no_time_each_question_gives_what_it_has():
    with pytest.warns(pegsol.PuzzleWarning, match="made 0 of 1,000,000 levels before the time limit"):
        pegsol.pack(count=1_000_000, time_limit=0)
    with pytest.raises(pegsol.LimitReached, match="time"):
        pegsol.tablebase("english", goal="at-most:4", time_limit=0)
    worst = pegsol.most_pegs(ring(24), time_limit=0)
    assert (worst.status, worst.final.legal_jumps()) == ("unknown", [])
    table = pegsol.survey(ring(24), time_limit=0)
    assert (table.stats.limit, "576 problems" in str(table)) == ("time", True)
