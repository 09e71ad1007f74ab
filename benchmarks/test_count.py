"""Counting, in memory and on disk. Every run checks its answer against a published figure."""

import json
import subprocess
import sys

import pytest
from samples import load_record

import pegsol

# A process of its own, so that its peak memory is its own.
CENSUS = """
import json, os, resource, sys, pegsol
settings, peak = json.loads(sys.argv[1]), [0]
def watch(_):
    try:
        peak[0] = max(peak[0], sum(file.stat().st_size for file in os.scandir(settings["workdir"])))
    except (OSError, KeyError):
        pass
census = pegsol.census(**settings, progress=watch).to_dict()
memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss << 10
print(json.dumps(census | {"disk": peak[0], "memory": memory}))
"""


def census_apart(measure, benchmark, **settings):
    def run():
        return json.loads(subprocess.check_output([sys.executable, "-c", CENSUS, json.dumps(settings)]))

    census = measure(run, nodes=lambda census: census["stats"]["nodes"], rounds=1)
    benchmark.extra_info["note"] = (
        f"peak memory {census['memory'] / 1e9:.2f} GB, disk {census['disk'] / 1e9:.1f} GB"
    )
    return census


@pytest.mark.parametrize("threads", [1, 2])
def test_english_count(measure, threads):
    assert measure(lambda: pegsol.count(threads=threads), rounds=7).solutions == 40_861_647_040_079_968


@pytest.mark.parametrize("threads", [1, 2])
def test_english_census(measure, threads):
    census = measure(lambda: pegsol.census(threads=threads), rounds=3)
    assert (census.reachable.positions, census.winning.positions) == (187_636_299, 13_428_122)


def test_english_winners_as_arrays(measure):
    census = pegsol.census()
    sizes = measure(lambda: [len(census.winning_array(jumps)) for jumps in range(32)], nodes=sum, rounds=2)
    assert sum(sizes) == 13_428_122


def test_small_counts(measure, puzzle_set):
    records = puzzle_set("exact")
    counts = measure(lambda: [pegsol.count(load_record(record)) for record in records], rounds=3)
    assert [count.solutions for count in counts] == [record["solutions"] for record in records]


@pytest.mark.slow
@pytest.mark.parametrize("threads", [1, 2])
def test_french_census_from_d3(measure, benchmark, threads):
    census = census_apart(measure, benchmark, board="french", vacancy="d3", threads=threads)
    assert census["reachable"]["positions"] == "2990375067"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("vacancy", "positions"), [("e1", 13_975_565_325), ("d2", 23_055_659_092), ("e3", 26_521_227_887)]
)
def test_diamond_census(measure, benchmark, vacancy, positions):
    """Takes 17 GiB. These figures are not published, but a separate program agrees."""
    census = census_apart(measure, benchmark, board="diamond:9", vacancy=vacancy, memory_limit=20 << 30)
    assert census["reachable"]["positions"] == str(positions)


@pytest.mark.slow
def test_french_census_from_d4_on_disk(measure, benchmark, tmp_path):
    settings = {"workdir": str(tmp_path), "memory_limit": 1 << 30}
    census = census_apart(measure, benchmark, board="french", vacancy="d4", **settings)
    assert (census["reachable"]["up_to_symmetry"], census["levels"][-1]["pegs"]) == ("374349517", 2)


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
def test_english_census_on_dask(measure, tmp_path, workers):
    from distributed import Client, LocalCluster

    settings = {"n_workers": workers, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings) as cluster, Client(cluster) as client:
        census = measure(
            lambda: pegsol.census(workdir=tmp_path, executor=client, memory_limit=1 << 28), rounds=1
        )
    assert census.reachable.positions == 187_636_299
