"""HiGHS is shared with the user's program."""

from concurrent.futures import ThreadPoolExecutor

import highspy
import pytest
from samples import LOST

import pegsol
from pegsol.search import bounds

PAGODA = {"board": "diamond:9", "vacancy": "e4", "goal": "e6"}


def users_model(threads):
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", threads)
    highs.addVar(0, 1)
    return highs.run() == highspy.HighsStatus.kOk


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("user_first", [False, True])
def test_either_may_come_first(threads, user_first):
    def both():
        assert not user_first or users_model(threads)
        assert pegsol.solve(**PAGODA).proof.kind == "pagoda"
        assert users_model(threads)

    with ThreadPoolExecutor(1) as fresh:  # HiGHS has a pool for each thread
        fresh.submit(both).result()


def test_a_failure_is_said_aloud_and_changes_no_answer(monkeypatch):
    monkeypatch.setattr(highspy.Highs, "run", lambda _: highspy.HighsStatus.kError)
    with pytest.warns(RuntimeWarning, match="HiGHS failed"):
        assert pegsol.solve(LOST[0], goal=LOST[1]).status == "impossible"


def test_a_program_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr("pegsol.search.bounds.highs.MOST_RUNS", 3)
    monkeypatch.setattr(highspy.Highs, "getModelStatus", lambda _: highspy.HighsModelStatus.kIterationLimit)
    assert pegsol.solve(LOST[0], goal=LOST[1]).status == "impossible"


def test_ctrl_c_while_it_loads_is_not_taken_for_a_missing_package(monkeypatch):
    def interrupted(_):
        raise ImportError("initialization failed") from KeyboardInterrupt()

    monkeypatch.setattr(bounds, "import_module", interrupted)
    with pytest.raises(KeyboardInterrupt):
        bounds.has_highs()
