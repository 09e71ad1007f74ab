"""Making, opening and reading the English tablebase. For a look-up, the nodes are the positions labelled."""

import numpy as np
import pytest

import pegsol

MILLIONS = 4


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    pegsol.tablebase("english").save(path := tmp_path_factory.mktemp("tablebase") / "english")
    return path


@pytest.mark.parametrize("threads", [1, 2])
def test_make(measure, threads):
    assert measure(lambda: pegsol.tablebase("english", threads=threads)).positions == 187_636_299


def test_make_for_one_peg_anywhere(measure):
    assert measure(lambda: pegsol.tablebase("english", goal="any", threads=1), rounds=2).by_pegs[1] == 33


def test_open(measure, saved):
    assert measure(lambda: pegsol.open_tablebase(saved), rounds=50).positions == 187_636_299


@pytest.mark.parametrize("form", ["packed", "rows"])
def test_wins(measure, benchmark, saved, form):
    """All are of the goal's class, and in a random order, so that each one costs a read of memory."""
    tablebase, half = pegsol.open_tablebase(saved), MILLIONS * 500_000
    rows = np.vstack([tablebase.sample(half, pegs=17, winning=each, seed=1) for each in (True, False)])
    given = rows if form == "rows" else rows @ (np.uint64(1) << np.arange(33, dtype=np.uint64))
    labels = measure(lambda: tablebase.wins(given), nodes=len)
    assert labels.tolist() == [True] * half + [False] * half
    if benchmark.stats:
        benchmark.extra_info["note"] = f"{MILLIONS / benchmark.stats.stats.min:.0f} million a second"


def test_sample(measure, saved):
    tablebase = pegsol.open_tablebase(saved)
    assert tablebase.wins(measure(lambda: tablebase.sample(100_000, pegs=17), nodes=len)).all()
