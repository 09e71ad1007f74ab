"""What only a Python with 32 bits and no threads can show. test_pyodide.py runs these."""

import sys

import numpy as np
import pytest
from samples import LOST

import pegsol


def test_threads_and_large_limits_are_taken_as_the_most_there_is():
    assert pegsol.count("english", threads=4, memory_limit=1 << 40).solutions == 40_861_647_040_079_968
    assert len(pegsol.pack(count=4, seed=1, threads=4)) == 4
    assert pegsol.survey("triangle:5", threads=4).status == "solved"
    assert len(pegsol.explain("english").steps) == 6


def test_a_tablebase_is_saved_and_opened(tmp_path):
    pegsol.tablebase("english").save(tmp_path / "english")
    starts = np.array([pegsol.load("english", vacancy=hole).to_array() for hole in ("d4", "d1", "d2")])
    assert pegsol.open_tablebase(tmp_path / "english").wins(starts).tolist() == [True, True, False]


def test_what_needs_4_gib_or_more_is_refused():
    with pytest.raises(pegsol.LimitReached, match="memory"):
        pegsol.tablebase("diamond-41", memory_limit=1 << 40)
    assert pegsol.count("wiegleb", memory_limit=20 << 20).stats.limit == "memory"


def test_a_work_folder_is_refused(tmp_path):
    with pytest.raises(pegsol.PuzzleError, match="needs threads"):
        pegsol.count("plus", workdir=tmp_path)


def test_highs_gives_proofs_that_hold():
    for vacancy, goal, kind in (("e4", "e6", "pagoda"), ("d2", "f8", "cases")):
        result = pegsol.solve("diamond:9", vacancy=vacancy, goal=goal)
        assert (result.proof.kind, bool(pegsol.verify(result))) == (kind, True)


def test_without_highs_the_answers_stay_right(monkeypatch):
    monkeypatch.setitem(sys.modules, "pegsol.search.bounds.highs", None)
    with pytest.warns(RuntimeWarning, match="HiGHS did not load"):
        assert pegsol.solve(LOST[0], goal=LOST[1]).status == "impossible"
